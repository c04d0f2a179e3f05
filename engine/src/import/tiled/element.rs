//! One tree for Tiled's XML and its JSON, in the words of the former.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use glam::Vec2;

use super::{json, xml};
use crate::{
    defs::Color,
    import::files::{Refusal, damaged, read_text},
    text::{Source, Span},
};

/// In one file, not counting the tiles of its layers.
const MOST_ELEMENTS: usize = 500_000;
const FURTHEST: f64 = 1e6;

/// Elements that only hold others, such as `properties`, are left out, and a layer has what is in its `data`.
#[derive(Clone)]
pub(super) struct Element {
    pub name: String,
    pub place: Span,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
}

/// How many more elements a file may have.
pub(super) struct Room(usize);

impl Room {
    pub fn element(&mut self, name: &str, place: Span) -> Result<Element, Refusal> {
        let too_many = || damaged(&place, format!("the file has more than the limit of {MOST_ELEMENTS} elements"));
        self.0 = self.0.checked_sub(1).ok_or_else(too_many)?;
        Ok(Element { name: name.to_owned(), place, attributes: BTreeMap::new(), children: Vec::new() })
    }
}

impl Element {
    /// `expected` is the name of its root.
    pub fn read(source: &Arc<Source>, expected: &str) -> Result<Self, Refusal> {
        let (is_json, room) = (source.text.trim_start().starts_with('{'), &mut Room(MOST_ELEMENTS));
        let root = if is_json { json::read(source, expected, room) } else { xml::read(source, room) }?;
        match root.name == expected {
            true => Ok(root),
            false => Err(damaged(&root.place, format!("this is a {}, where a {expected} belongs", root.name))),
        }
    }

    pub fn open(path: &Path, expected: &str) -> Result<Self, Refusal> {
        Self::read(&read_text(path)?, expected)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.insert(name.to_owned(), value.into());
    }

    pub fn all<'e>(&'e self, name: &'e str) -> impl DoubleEndedIterator<Item = &'e Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Empty if it is not there.
    pub fn text(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    /// Tiled 1.9 has another word for it than the versions before and after.
    pub fn class(&self) -> &str {
        if self.text("class").is_empty() { self.text("type") } else { self.text("class") }
    }

    pub fn truth(&self, name: &str, usual: bool) -> bool {
        self.attributes.get(name).map_or(usual, |written| !matches!(&**written, "0" | "false"))
    }

    pub fn number(&self, name: &str, usual: f32) -> Result<f32, Refusal> {
        self.attributes.get(name).map_or(Ok(usual), |written| self.as_number(name, written))
    }

    pub fn as_number(&self, name: &str, written: &str) -> Result<f32, Refusal> {
        let number = written.trim().parse().ok().filter(|number: &f32| f64::from(number.abs()) <= FURTHEST);
        number
            .ok_or_else(|| damaged(&self.place, format!("`{name}` is `{written}`, and not a number up to {FURTHEST}")))
    }

    pub fn pair(&self, [x, y]: [&str; 2], usual: Vec2) -> Result<Vec2, Refusal> {
        Ok(Vec2::new(self.number(x, usual.x)?, self.number(y, usual.y)?))
    }

    pub fn whole(&self, name: &str) -> Result<Option<u32>, Refusal> {
        let fault = |written| damaged(&self.place, format!("`{name}` is `{written}`, and not a whole number"));
        self.attributes.get(name).map(|written| whole_number(written).ok_or_else(|| fault(written))).transpose()
    }

    /// Tiled puts the alpha first.
    pub fn color(&self, name: &str) -> Option<Color> {
        let digits = self.text(name).trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Color([red, green, blue, if digits.len() > 6 { alpha } else { u8::MAX }]))
    }
}

/// A script that makes a map may write `3.0` for `3`.
pub(super) fn whole_number(written: &str) -> Option<u32> {
    written.trim().trim_end_matches(".0").parse().ok()
}
