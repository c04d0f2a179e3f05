//! What a map editor's files say, whichever editor it is. Lengths are in the map's own px.

use std::collections::BTreeMap;

use glam::{BVec2, IVec2, Vec2, Vec4};

use super::art::{Art, Pictures};
use crate::{defs::Color, text::Span};

#[derive(Default)]
pub(super) struct Project {
    pub maps: Vec<Map>,
    pub tiles: Vec<Tile>,
    pub pictures: Pictures,
    /// Whether its objects' classes and fields are declared, and so are worth kinds and variables of their own.
    pub is_typed: bool,
}

pub(super) struct Map {
    pub title: String,
    pub place: Span,
    pub tile_size: Vec2,
    /// `None` if it is as large as its tiles reach.
    pub cells: Option<IVec2>,
    pub background: Option<Color>,
    /// With the middle of the view here, parallax has moved no layer.
    pub parallax_origin: Vec2,
    pub properties: Properties,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub place: Span,
    pub appearance: Appearance,
    pub is_decoration: bool,
    pub holds: LayerContents,
}

/// How a layer is shown, with what its groups add.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub offset: Vec2,
    pub parallax: Vec2,
    /// The last is its opacity.
    pub tint: Vec4,
}

pub(super) enum LayerContents {
    /// In reading order.
    Cells(Vec<(IVec2, TileId)>),
    /// In the order in which they are drawn.
    Objects(Vec<Object>),
    Picture {
        art: Art,
        size: Vec2,
        repeats: BVec2,
    },
}

/// A place in a project's tiles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileId(pub usize);

pub(super) struct Tile {
    /// What notes, the palette and its files call it.
    pub label: String,
    pub name: String,
    pub stem: String,
    pub class: String,
    pub properties: Properties,
    /// Or why it has none.
    pub art: Result<Art, String>,
    /// Where that is drawn, from the corner of a cell.
    pub area: Area,
    /// Its collision shapes.
    pub outlines: Vec<Outline>,
    /// Whether other tiles are drawn in its place.
    pub is_covered: bool,
}

pub(super) struct Outline {
    /// In shares of the picture's width and height.
    pub points: Vec<Vec2>,
    /// Whether it is the ellipse within those.
    pub is_round: bool,
}

pub(super) struct Object {
    pub id: String,
    pub label: String,
    pub name: String,
    pub class: String,
    pub place: Span,
    /// With those of its tile.
    pub properties: Properties,
    /// What it turns about, and what its area and its points count from.
    pub anchor: Vec2,
    pub area: Area,
    /// The point that a kind of another size shares with it, in shares of their sizes.
    pub pivot: Vec2,
    pub degrees: f32,
    pub opacity: f32,
    pub figure: Figure,
    pub tile: Option<TileId>,
}

pub(super) enum Figure {
    Box,
    Ellipse,
    Line { points: Vec<Vec2>, is_closed: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

/// The members of a class are there as `class.member`.
pub(super) type Properties = BTreeMap<String, Property>;

#[derive(Clone)]
pub(super) enum Property {
    Truth(bool),
    Number(f64),
    Text(String),
    Color(Color),
    Point(Vec2),
    /// By its id.
    Object(String),
    List(Vec<Property>),
    Other,
}

impl Project {
    pub fn add(&mut self, tile: Tile) -> TileId {
        self.tiles.push(tile);
        TileId(self.tiles.len() - 1)
    }
}

impl Layer {
    pub fn label(&self) -> String {
        format!("the layer `{}`", self.name)
    }

    pub fn holds_drops(&self) -> bool {
        self.is_called("drops")
    }

    pub fn is_called(&self, word: &str) -> bool {
        [&self.name, &self.class].iter().any(|own| own.eq_ignore_ascii_case(word))
    }
}

impl Appearance {
    pub const PLAIN: Self = Self { offset: Vec2::ZERO, parallax: Vec2::ONE, tint: Vec4::ONE };
}

impl Outline {
    pub fn whole() -> Self {
        Self { points: Area::of(Vec2::ONE).corners().into(), is_round: false }
    }
}

impl Area {
    pub fn of(size: Vec2) -> Self {
        Self { corner: Vec2::ZERO, size }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let grown = |(min, max): (Vec2, Vec2), point| (min.min(point), max.max(point));
        let (min, max) = points.into_iter().fold((Vec2::MAX, Vec2::MIN), grown);
        Self { corner: min, size: max - min }
    }

    /// The point at these shares of its width and height.
    pub fn at(self, shares: Vec2) -> Vec2 {
        self.corner + self.size * shares
    }

    pub fn centre(self) -> Vec2 {
        self.at(Vec2::splat(0.5))
    }

    pub fn corners(self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|shares| self.at(shares))
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.centre() - other.centre()).abs().cmplt((self.size + other.size) / 2.0 - 0.5).all()
    }
}
