//! A panel: some lines above some buttons. Every menu and dialog of the game is one.

mod layout;
mod navigation;
mod paint;
mod pictures;

use std::sync::Arc;

use glam::Vec2;
use mortar_engine::{
    Content,
    defs::{Font, Id, Kind, Level, Sprite},
};

pub(super) use self::{
    navigation::{Navigation, around},
    pictures::Thumbnails,
};
use super::{Command, map::Journey, stage::Stage};
use crate::draw::Tint;

/// The pager's place among a panel's buttons, which stays the same however long the list is.
pub(super) const PAGER: usize = usize::MAX - 1;

pub(super) struct Panel {
    /// Tells panels apart, so that each keeps its own place.
    pub name: &'static str,
    pub content: Arc<Content>,
    pub font: Option<Id<Font>>,
    pub width: f32,
    /// Set last, by [`staged`](Self::staged).
    pub stage: Stage,
    pub mounting: Mounting,
    pub lines: Vec<Line>,
    /// A dial above the list that turns its pages.
    pub pager: Option<Choice>,
    /// Buttons in rows, which scroll.
    pub list: Vec<Choice>,
    pub grid: Grid,
    /// Buttons side by side beneath that.
    pub row: Vec<Choice>,
    /// The button that has the focus at first.
    pub first: usize,
    /// What Escape does.
    pub back: Option<Command>,
    pub keys: Keys,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mounting {
    Framed,
    /// Without a frame at the left of a wide window, which leaves the rest to the picture behind.
    Aside,
    /// Without a frame. Its buttons are pictures, and the detail of the one in focus stands beneath them all.
    Shelf,
}

/// What a panel makes of the keyboard and the gamepad.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keys {
    Navigate,
    /// Letters are typed, and do not move the focus.
    Type,
    /// Whatever is pressed is the answer.
    Answer,
}

/// How the list is set.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub columns: usize,
    pub height: f32,
}

impl Grid {
    pub const BUTTONS: Self = Self::rows(46.0);
    pub const ENTRIES: Self = Self::rows(60.0);

    pub const fn rows(height: f32) -> Self {
        Self { columns: 1, height }
    }
}

pub(super) enum Line {
    Title(String),
    Picture(Picture, f32),
    Text(String, Tint),
    /// Small print, set to the left.
    Note(String, Tint),
    /// A row of a table. Its second cell takes the room that the others leave.
    Cells([String; 4], Tint),
    /// Medals side by side, each above its words.
    Medals(Vec<Award>),
    /// Numbers side by side, each beneath its caption.
    Figures(Vec<[String; 2]>),
    /// The buttons of the list are the ways ahead.
    Map(Journey),
    /// What has been typed so far.
    Field(String),
}

#[derive(Clone, Copy)]
pub(super) enum Picture {
    Sprite(Id<Sprite>),
    Kind(Id<Kind>),
    Level(Id<Level>),
    Padlock,
}

pub(super) struct Award {
    pub icon: Id<Sprite>,
    pub words: String,
    pub earned: bool,
}

#[derive(Default)]
pub(super) struct Choice {
    pub label: String,
    pub detail: String,
    pub picture: Option<Picture>,
    pub awards: Vec<Award>,
    /// A word at its right end.
    pub badge: Option<(String, Tint)>,
    pub dial: Option<Dial>,
    /// Without one, it is only there to be read.
    pub command: Option<Command>,
}

/// A value between two arrows.
pub(super) struct Dial {
    pub value: String,
    pub less: Command,
    pub more: Command,
}

impl Choice {
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self { label: label.into(), command: Some(command), ..Self::default() }
    }

    /// `turn` is given -1 or 1.
    pub fn dial(label: &str, value: String, turn: impl Fn(isize) -> Command) -> Self {
        Self { dial: Some(Dial { value, less: turn(-1), more: turn(1) }), ..Self::new(label, turn(1)) }
    }
}

/// Where the player is on a panel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    /// Among the list's buttons and then the row's, or [`PAGER`].
    pub focus: usize,
    /// The first of the list's rows that shows.
    pub scroll: usize,
}

/// Something on a panel that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spot {
    Choice(usize),
    /// The arrow of a dial that turns it down.
    Less(usize),
    Earlier,
    Later,
}

impl Panel {
    pub fn new(name: &'static str, content: &Arc<Content>, lines: Vec<Line>) -> Self {
        Self {
            name,
            content: content.clone(),
            font: None,
            width: 440.0,
            stage: Stage::default(),
            mounting: Mounting::Framed,
            lines,
            pager: None,
            list: Vec::new(),
            grid: Grid::BUTTONS,
            row: Vec::new(),
            first: 0,
            back: None,
            keys: Keys::Navigate,
        }
    }

    /// One that lies over another, with a button that leads back to that.
    pub fn page(name: &'static str, content: &Arc<Content>, width: f32, lines: Vec<Line>) -> Self {
        let row = vec![Choice::new("Back", Command::Back)];
        Self { width, row, back: Some(Command::Back), ..Self::new(name, content, lines) }
    }

    pub fn choice(&self, index: usize) -> Option<&Choice> {
        if index == PAGER { self.pager.as_ref() } else { self.list.iter().chain(&self.row).nth(index) }
    }

    pub fn spot_at(&self, pixel: Vec2, cursor: Cursor) -> Option<Spot> {
        let point = self.stage.view.to_point(pixel);
        self.layout(cursor).spots.into_iter().rev().find(|(_, rect)| rect.contains(point)).map(|(spot, _)| spot)
    }
}
