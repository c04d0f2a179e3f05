//! Numbers in all their spellings, and ranges of them.

use super::{Scanner, Value};

const INTEGER_TYPES: [&str; 10] = ["i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128"];
const FLOAT_TYPES: [&str; 2] = ["f32", "f64"];

impl Scanner<'_> {
    pub(super) fn number(&mut self) -> Value {
        let (start, rest) = (self.at, self.rest());
        let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-' | '+' | '−' | '%');
        let end = rest.char_indices().find(|&(at, c)| !is_part(c) || rest[at..].starts_with(".."));
        let written = &rest[..end.map_or(rest.len(), |(at, _)| at)];
        self.at += written.len();
        if let Some(number) = written.parse().ok().or_else(|| value_of(&written.replace('_', "").replace('−', "-"))) {
            return Value::Number(number);
        }
        let help = match written.strip_suffix('%').and_then(|percent| percent.parse::<f64>().ok()) {
            Some(percent) => format!("write it as a share of 1: `{}`", percent / 100.0),
            None => "write a number without a unit, like `3` or `0.5`".to_owned(),
        };
        self.report(start..self.at, format!("`{written}` is not a number"), help);
        Value::Broken
    }

    /// Reads a range from its dots on.
    pub(super) fn range(&mut self) -> Value {
        self.eat("..");
        self.eat("=");
        if self.rest().starts_with(|c: char| c.is_ascii_digit() || "+-.biN".contains(c)) {
            self.leaf();
        }
        Value::Foreign
    }
}

/// Whether a range can start with it.
pub(super) fn is_numeric(value: &Value) -> bool {
    match value {
        Value::Word(word) => value_of(word).is_some(),
        _ => matches!(value, Value::Number(_)),
    }
}

/// A type after the digits is dropped: the field decides what a number is.
fn value_of(written: &str) -> Option<f64> {
    let without = |types: &[&str]| types.iter().find_map(|name| written.strip_suffix(name));
    integer(without(&INTEGER_TYPES).unwrap_or(written))
        .or_else(|| without(&FLOAT_TYPES).unwrap_or(written).parse().ok())
}

fn integer(written: &str) -> Option<f64> {
    let unsigned = written.strip_prefix(['+', '-']).unwrap_or(written);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, unsigned),
    };
    let size = u128::from_str_radix(digits, radix).ok()? as f64;
    Some(if written.starts_with('-') { -size } else { size })
}
