//! Where the parts of a panel lie.

use std::ops::Range;

use glam::Vec2;

use super::{Choice, Cursor, Line, PAGER, Panel, Spot};
use crate::draw::{Rect, Viewport};

/// Panels are laid out on a stage of this size, which is scaled to the window. A wide one widens it.
const STAGE: Vec2 = Vec2::new(800.0, 640.0);
const PADDING: f32 = 24.0;
const GAP: f32 = 8.0;
const ARROW_HEIGHT: f32 = 24.0;
const ROW_HEIGHT: f32 = 44.0;
const DIAL_WIDTH: f32 = 230.0;

pub(super) struct Layout {
    pub frame: Rect,
    pub lines: Vec<Rect>,
    pub spots: Vec<(Spot, Rect)>,
}

pub(in crate::screens) fn stage(size: Vec2) -> Viewport {
    Viewport::fitting(Rect::at(Vec2::ZERO, STAGE), size)
}

/// The part of a button that its dial takes.
pub(super) fn dial_of(choice: &Choice, rect: Rect) -> Rect {
    if choice.label.is_empty() { rect } else { Rect { min: rect.min.with_x(rect.max.x - DIAL_WIDTH), ..rect } }
}

/// One of several equal parts of a row.
pub(super) fn share(row: Rect, index: usize, count: usize) -> Rect {
    let step = (row.size().x + GAP) / count as f32;
    row.part(index as f32 * step, 0.0, step - GAP, row.size().y)
}

impl Panel {
    pub(super) fn view(&self, size: Vec2) -> Viewport {
        let view = Viewport::fitting(Rect::around(STAGE / 2.0, STAGE.with_x(STAGE.x.max(self.width + 32.0))), size);
        let left = (STAGE.x - self.width) / 2.0 - PADDING;
        if self.aside { Viewport { origin: view.origin.with_x((-left * view.scale).round()), ..view } } else { view }
    }

    /// The buttons of each row, from the top down.
    pub(super) fn rows(&self) -> Vec<Range<usize>> {
        let (listed, columns) = (self.list.len(), self.grid.columns);
        let end = listed + self.row.len();
        let list = (0..listed).step_by(columns).map(|first| first..listed.min(first + columns));
        let rows = self.pager.iter().map(|_| PAGER..PAGER + 1).chain(list).chain(std::iter::once(listed..end));
        rows.filter(|row| !row.is_empty()).collect()
    }

    /// Which of the list's rows show.
    pub(super) fn window(&self, scroll: usize) -> Range<usize> {
        let bars = usize::from(self.pager.is_some()) + usize::from(!self.row.is_empty());
        let lines: f32 = self.lines.iter().map(|line| self.height_of(line) + GAP).sum();
        let room = STAGE.y - 16.0 - 2.0 * PADDING - lines - bars as f32 * (ROW_HEIGHT + GAP);
        let fitting = |room: f32| ((room / (self.grid.height + GAP)) as usize).max(1);
        let rows = self.list.len().div_ceil(self.grid.columns);
        let shown = if rows <= fitting(room) { rows } else { fitting(room - ARROW_HEIGHT - GAP) };
        let first = scroll.min(rows - shown);
        first..first + shown
    }

    /// Which of its buttons those are.
    pub(super) fn shown(&self, scroll: usize) -> Range<usize> {
        let (window, columns) = (self.window(scroll), self.grid.columns);
        window.start * columns..self.list.len().min(window.end * columns)
    }

    fn height_of(&self, line: &Line) -> f32 {
        let wrapped = |text: &str, height: f32| {
            let per_row = (self.width - 2.0 * PADDING) / (0.44 * height);
            let rows: f32 = text.lines().map(|line| (line.chars().count() as f32 / per_row).ceil().max(1.0)).sum();
            rows.min(7.0) * height
        };
        match line {
            Line::Title(_) | Line::Field(_) => 48.0,
            Line::Picture(_, height) => *height,
            Line::Text(text, _) => wrapped(text, 20.0),
            Line::Note(text, _) => wrapped(text, 16.0),
            Line::Cells(..) => 26.0,
            Line::Medals(_) => 96.0,
        }
    }

    pub(super) fn layout(&self, cursor: Cursor) -> Layout {
        let (shown, columns) = (self.shown(cursor.scroll), self.grid.columns);
        let mut y = PADDING;
        let mut next = |height: f32| {
            y += height + GAP;
            Rect::new(PADDING, y - height - GAP, self.width - 2.0 * PADDING, height)
        };
        let lines: Vec<_> = self.lines.iter().map(|line| next(self.height_of(line))).collect();
        next(0.0);
        let mut buttons = Vec::from_iter(self.pager.iter().map(|_| (PAGER, next(ROW_HEIGHT))));
        for first in shown.clone().step_by(columns) {
            let row = next(self.grid.height);
            buttons.extend((first..shown.end.min(first + columns)).map(|at| (at, share(row, at - first, columns))));
        }
        let mut spots = Vec::new();
        if shown.len() < self.list.len() {
            let row = next(ARROW_HEIGHT);
            spots.extend([(Spot::Earlier, share(row, 0, 2)), (Spot::Later, share(row, 1, 2))]);
        }
        if !self.row.is_empty() {
            let row = next(ROW_HEIGHT);
            buttons.extend((0..self.row.len()).map(|at| (self.list.len() + at, share(row, at, self.row.len()))));
        }
        for (index, rect) in buttons {
            spots.push((Spot::Choice(index), rect));
            let dial = self.choice(index).filter(|choice| choice.dial.is_some()).map(|choice| dial_of(choice, rect));
            spots.extend(dial.map(|dial| (Spot::Less(index), share(dial, 0, 3))));
        }
        let frame = Rect::around(STAGE / 2.0, Vec2::new(self.width, y - GAP + PADDING));
        let placed = |rect: Rect| Rect::at(rect.min + frame.min, rect.size());
        Layout {
            frame,
            lines: lines.into_iter().map(placed).collect(),
            spots: spots.into_iter().map(|(spot, rect)| (spot, placed(rect))).collect(),
        }
    }
}
