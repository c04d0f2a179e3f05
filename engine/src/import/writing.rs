//! Values as RON.

use glam::Vec2;

use crate::text::{quote, quote_char};

pub(super) const FURTHEST: f32 = 1e5;

/// A definition's file, given each field as RON.
pub(super) fn record(name: &str, fields: &[String]) -> String {
    format!("{name}{}\n", lines('(', fields.iter().cloned()))
}

/// Members in brackets, each on a line of its own.
pub(super) fn lines(opener: char, members: impl Iterator<Item = String>) -> String {
    let closer = match opener {
        '(' => ')',
        '[' => ']',
        _ => '}',
    };
    let body: String = members.map(|member| format!("    {},\n", member.replace('\n', "\n    "))).collect();
    format!("{opener}{}{body}{closer}", if body.is_empty() { "" } else { "\n" })
}

pub(super) fn grid(rows: &[String]) -> String {
    lines('[', rows.iter().map(|row| quote(row)))
}

pub(super) fn legend<'a>(entries: impl Iterator<Item = (char, &'a str)>) -> String {
    lines('{', entries.map(|(symbol, kind)| format!("{}: {}", quote_char(symbol), quote(kind))))
}

pub(super) fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

pub(super) fn pair(pair: Vec2) -> String {
    let Vec2 { x, y } = pair.map(|it| if it.is_nan() { 0.0 } else { rounded(it.clamp(-FURTHEST, FURTHEST)) });
    format!("({x}, {y})")
}

/// The same for a size, which cannot be 0.
pub(super) fn size(size: Vec2) -> String {
    pair(size.max(Vec2::ONE))
}
