//! A panel: some lines above some buttons. Every menu and dialog of the game is one.

use std::{ops::Range, sync::Arc};

use glam::Vec2;
use mortar_engine::{
    Content,
    defs::{Align, Font, Id, Sprite},
};

use super::Command;
use crate::draw::{Label, Rect, Scene, Tint, Viewport, theme};

/// Panels are laid out on a stage of this size, which is scaled to the window.
const STAGE: Vec2 = Vec2::new(800.0, 640.0);
const PADDING: f32 = 26.0;
const GAP: f32 = 10.0;
const ARROW_HEIGHT: f32 = 26.0;

pub(super) struct Panel {
    /// Tells panels apart, so that a new one starts at its first button.
    pub name: &'static str,
    pub content: Arc<Content>,
    pub font: Option<Id<Font>>,
    pub width: f32,
    pub lines: Vec<Line>,
    /// Buttons in a column, which scrolls.
    pub list: Vec<Choice>,
    /// Buttons side by side beneath that.
    pub row: Vec<Choice>,
    /// What Escape does.
    pub back: Option<Command>,
}

pub(super) enum Line {
    Title(String),
    Picture(Id<Sprite>, f32),
    Text(String, Tint),
    /// Small print, set to the left.
    Note(String, Tint),
}

pub(super) struct Choice {
    pub label: String,
    pub detail: String,
    /// A word at its right end.
    pub badge: Option<(&'static str, Tint)>,
    pub command: Command,
}

impl Choice {
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self { label: label.into(), detail: String::new(), badge: None, command }
    }
}

/// Where the player is on a panel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    /// Among the list's buttons and then the row's.
    pub focus: usize,
    /// The first of the list's buttons that shows.
    pub scroll: usize,
}

/// Something on a panel that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spot {
    Choice(usize),
    Earlier,
    Later,
}

struct Layout {
    frame: Rect,
    lines: Vec<Rect>,
    spots: Vec<(Spot, Rect)>,
}

impl Panel {
    pub fn new(name: &'static str, content: &Arc<Content>, lines: Vec<Line>) -> Self {
        Self {
            name,
            content: content.clone(),
            font: None,
            width: 440.0,
            lines,
            list: Vec::new(),
            row: Vec::new(),
            back: None,
        }
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.list.iter().chain(&self.row)
    }

    /// Which of the list's buttons show.
    pub fn window(&self, scroll: usize) -> Range<usize> {
        let fixed: f32 = self.lines.iter().map(|line| self.height_of(line) + GAP).sum::<f32>() + 2.0 * PADDING + 60.0;
        let fitting = |room: f32| ((room / (self.choice_height() + GAP)) as usize).max(1);
        let room = STAGE.y - 16.0 - fixed;
        let shown = if self.list.len() <= fitting(room) { self.list.len() } else { fitting(room - ARROW_HEIGHT - GAP) };
        let first = scroll.min(self.list.len() - shown);
        first..first + shown
    }

    pub fn spot_at(&self, pixel: Vec2, size: Vec2, cursor: Cursor) -> Option<Spot> {
        let point = stage(size).to_point(pixel);
        self.layout(cursor).spots.into_iter().find(|(_, rect)| rect.contains(point)).map(|(spot, _)| spot)
    }

    fn choice_height(&self) -> f32 {
        if self.list.iter().any(|choice| !choice.detail.is_empty()) { 60.0 } else { 46.0 }
    }

    fn height_of(&self, line: &Line) -> f32 {
        let wrapped = |text: &str, height: f32| {
            let per_row = (self.width - 2.0 * PADDING) / (0.44 * height);
            text.lines().map(|line| (line.chars().count() as f32 / per_row).ceil().max(1.0)).sum::<f32>().min(7.0)
                * height
        };
        match line {
            Line::Title(_) => 48.0,
            Line::Picture(_, height) => *height,
            Line::Text(text, _) => wrapped(text, 20.0),
            Line::Note(text, _) => wrapped(text, 16.0),
        }
    }

    fn layout(&self, cursor: Cursor) -> Layout {
        let (width, window) = (self.width - 2.0 * PADDING, self.window(cursor.scroll));
        let mut y = PADDING;
        let mut next = |height: f32| {
            y += height + GAP;
            Rect::new(PADDING, y - height - GAP, width, height)
        };
        let lines: Vec<_> = self.lines.iter().map(|line| next(self.height_of(line))).collect();
        next(-2.0);
        let mut spots: Vec<_> = window.clone().map(|index| (Spot::Choice(index), next(self.choice_height()))).collect();
        let side_by_side = |row: Rect, index: usize, count: usize| {
            let step = (width + GAP) / count as f32;
            row.part(index as f32 * step, 0.0, step - GAP, row.size().y)
        };
        if window.len() < self.list.len() {
            let row = next(ARROW_HEIGHT);
            spots.extend([(Spot::Earlier, side_by_side(row, 0, 2)), (Spot::Later, side_by_side(row, 1, 2))]);
        }
        if !self.row.is_empty() {
            let row = next(46.0);
            spots.extend(
                (0..self.row.len())
                    .map(|at| (Spot::Choice(self.list.len() + at), side_by_side(row, at, self.row.len()))),
            );
        }
        let frame = Rect::around(STAGE / 2.0, Vec2::new(self.width, y - GAP + PADDING));
        let placed = |rect: Rect| Rect::at(rect.min + frame.min, rect.size());
        Layout {
            frame,
            lines: lines.into_iter().map(placed).collect(),
            spots: spots.into_iter().map(|(spot, rect)| (spot, placed(rect))).collect(),
        }
    }

    pub fn draw(&self, scene: &mut Scene, cursor: Cursor) {
        let layout = self.layout(cursor);
        scene.veil(theme::SURROUND.faded(0.45));
        scene.set_view(stage(scene.size()));
        scene.set_font(&self.content, self.font);
        scene.slab(layout.frame.grown(6.0), 24.0, theme::TROUGH.faded(0.35));
        scene.card(layout.frame, 18.0, theme::PANEL, theme::EDGE);
        for (line, rect) in self.lines.iter().zip(layout.lines) {
            match line {
                Line::Title(text) => scene.text(text, rect, Label::centred(44.0, theme::TEXT)),
                Line::Picture(sprite, _) => scene.icon(&self.content, *sprite, rect),
                Line::Text(text, tint) => scene.text(text, rect, Label::centred(20.0, *tint)),
                Line::Note(text, tint) => scene.text(text, rect, Label::centred(16.0, *tint).aligned(Align::Left)),
            }
        }
        let window = self.window(cursor.scroll);
        for (spot, rect) in layout.spots {
            let (arrow, more) = match spot {
                Spot::Choice(index) => {
                    self.choices()
                        .skip(index)
                        .take(1)
                        .for_each(|choice| draw_choice(scene, choice, rect, index == cursor.focus));
                    continue;
                }
                Spot::Earlier => ("↑", window.start),
                Spot::Later => ("↓", self.list.len() - window.end),
            };
            if more > 0 {
                scene.slab(rect, 8.0, theme::BUTTON.faded(0.6));
                scene.text(format!("{arrow} {more} more"), rect, Label::centred(16.0, theme::FAINT));
            }
        }
    }
}

fn draw_choice(scene: &mut Scene, choice: &Choice, rect: Rect, focused: bool) {
    let (fill, strong, faint) = if focused {
        (theme::ACCENT, theme::ON_ACCENT, theme::ON_ACCENT.faded(0.8))
    } else {
        (theme::BUTTON, theme::TEXT, theme::FAINT)
    };
    scene.slab(rect, 10.0, fill);
    let inner = Rect { min: rect.min + Vec2::new(16.0, 6.0), max: rect.max - Vec2::new(16.0, 6.0) };
    if choice.detail.is_empty() && choice.badge.is_none() {
        return scene.text(&choice.label, inner, Label::centred(24.0, strong));
    }
    let width = inner.size().x - if choice.badge.is_some() { 96.0 } else { 0.0 };
    scene.text(&choice.label, inner.part(0.0, 1.0, width, 26.0), Label::centred(24.0, strong).aligned(Align::Left));
    scene.text(&choice.detail, inner.part(0.0, 28.0, width, 18.0), Label::centred(16.0, faint).aligned(Align::Left));
    if let Some((word, tint)) = choice.badge {
        let pill = inner.part(width + 8.0, 11.0, 88.0, 26.0);
        scene.slab(pill, 13.0, theme::PANEL);
        scene.text(word, pill, Label::centred(16.0, tint));
    }
}

pub(super) fn stage(size: Vec2) -> Viewport {
    Viewport::fitting(Rect::at(Vec2::ZERO, STAGE), size)
}
