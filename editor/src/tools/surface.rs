//! What tools paint on, and with.

use std::{borrow::Cow, fmt};

use mortar_engine::defs::Color;

use super::Strokes;
use crate::{
    level::{Cell, Grid, KindName, Layer, LevelView},
    picture::PictureView,
    project::Project,
};

/// What one cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Kind(KindName),
    Colour(Color),
}

impl Ink {
    pub fn kind(&self) -> Option<&KindName> {
        if let Self::Kind(kind) = self { Some(kind) } else { None }
    }

    pub fn colour(&self) -> Option<Color> {
        if let Self::Colour(colour) = self { Some(*colour) } else { None }
    }

    pub(super) fn from_text(text: &str) -> Self {
        Color::try_from(Cow::from(text)).map_or_else(|_| Self::Kind(text.into()), Self::Colour)
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Kind(kind) => f.write_str(kind),
            Self::Colour(colour) => f.write_str(&String::from(*colour)),
        }
    }
}

pub enum Surface<'a> {
    Level(&'a mut LevelView),
    /// Its frame is its one layer.
    Picture(&'a mut PictureView),
}

impl Surface<'_> {
    pub fn level(&self) -> Option<&LevelView> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }

    pub fn grid(&self) -> Grid {
        match self {
            Self::Level(level) => level.grid(),
            Self::Picture(picture) => picture.grid(),
        }
    }

    pub fn takes(&self, ink: &Ink) -> bool {
        self.level().is_some() == ink.kind().is_some()
    }

    pub fn ink_at(&self, layer: Layer, cell: Cell) -> Option<Ink> {
        match self {
            Self::Level(level) => level.grids.name_at(layer, cell).cloned().map(Ink::Kind),
            Self::Picture(picture) => picture.colour_at(cell).map(Ink::Colour),
        }
    }

    /// Ink that it does not take is passed over.
    pub fn paint(&mut self, project: &mut Project, layer: Layer, mut strokes: Strokes) {
        strokes.retain(|(_, ink)| ink.as_ref().is_none_or(|ink| self.takes(ink)));
        let strokes = strokes.iter().map(|(cell, ink)| (*cell, ink.as_ref()));
        match self {
            Self::Level(level) => {
                level.paint(project, layer, strokes.map(|(cell, ink)| (cell, ink.and_then(Ink::kind).cloned())));
            }
            Self::Picture(picture) => {
                picture.paint(project, strokes.map(|(cell, ink)| (cell, ink.and_then(Ink::colour))))
            }
        }
    }
}
