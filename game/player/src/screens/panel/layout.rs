//! Where the parts of a panel lie.

use std::ops::Range;

use glam::Vec2;

use super::{Choice, Cursor, Line, Mounting, PAGER, Panel, Spot};
use crate::{
    draw::{Display, Rect},
    screens::stage::{FINGER, Stage},
};

const PADDING: f32 = 24.0;
const GAP: f32 = 8.0;
const ARROW_HEIGHT: f32 = 24.0;
const ROW_HEIGHT: f32 = 44.0;
const DIAL_WIDTH: f32 = 230.0;

pub(super) struct Layout {
    pub frame: Rect,
    pub lines: Vec<Rect>,
    pub spots: Vec<(Spot, Rect)>,
    pub caption: Rect,
}

/// The part of a button that its dial takes.
pub(super) fn dial_of(choice: &Choice, rect: Rect) -> Rect {
    let width = if choice.label.is_empty() { rect.size().x } else { DIAL_WIDTH.min(0.56 * rect.size().x) };
    Rect { min: rect.min.with_x(rect.max.x - width), ..rect }
}

/// One of several equal parts of a row.
pub(super) fn share(row: Rect, index: usize, count: usize) -> Rect {
    let step = (row.size().x + GAP) / count as f32;
    row.part(index as f32 * step, 0.0, step - GAP, row.size().y)
}

fn chunks(places: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    places.clone().step_by(length).map(move |first| first..places.end.min(first + length))
}

impl Panel {
    /// Puts it on a display, as large as the player wants text or else as it can be, and smaller than usual if it must.
    pub fn staged(mut self, display: Display) -> Self {
        let (usual, width, grid) = (Stage::at_least(self.width + 32.0, display), self.width, self.grid);
        let enlarged = (0..).map(|step| display.text_size - 0.05 * step as f32).take_while(|&factor| factor > 1.01);
        let shrunk = (1..=10).map(|step| 1.0 - 0.05 * step as f32);
        for factor in enlarged.chain([1.0]).chain(shrunk) {
            let stage = if factor == 1.0 { usual } else { usual.enlarged(factor, display) };
            (self.stage, self.width, self.grid) = (stage, width, grid);
            self.reflow(factor > 1.0);
            let shows_enough = || self.window(0).len() >= self.list.len().div_ceil(self.grid.columns).min(2);
            if (factor <= 1.0 || shows_enough()) && self.layout(Cursor::default()).frame.min.y >= 0.0 {
                break;
            }
        }
        self
    }

    /// Where room is short it is narrower and has fewer columns, and on a tall stage its buttons are made for fingers.
    fn reflow(&mut self, is_enlarged: bool) {
        let Stage { size, view, is_tall } = &mut self.stage;
        if *is_tall || is_enlarged {
            let (cell, width) = (self.width / self.grid.columns as f32, self.width.min(size.x - 12.0));
            let least_cell = (0.75 * cell).max(FINGER + GAP);
            self.grid.columns = self.grid.columns.min(((width - PADDING) / least_cell) as usize).max(1);
            self.width = width;
        }
        if *is_tall {
            let has_details = self.list.iter().any(|choice| !choice.detail.is_empty());
            // Cards that no longer stand side by side become rows.
            let is_row = has_details && self.grid.columns == 1 && self.mounting == Mounting::Framed;
            self.grid.height =
                if is_row { 96.0 } else { self.grid.height.max(if has_details { 88.0 } else { FINGER }) };
        } else if self.mounting == Mounting::Aside {
            view.origin.x = ((PADDING - (size.x - self.width) / 2.0) * view.scale).round();
        }
    }

    /// The buttons of each row, from the top down.
    pub(super) fn rows(&self) -> Vec<Range<usize>> {
        let list = chunks(0..self.list.len(), self.grid.columns);
        self.pager.iter().map(|_| PAGER..PAGER + 1).chain(list).chain(self.bottom_rows()).collect()
    }

    fn bottom_rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let count = self.row.len();
        let is_crowded = self.width / (count as f32) < if self.stage.is_tall { 110.0 } else { 125.0 };
        let length = if is_crowded { count.div_ceil(2) } else { count.max(1) };
        chunks(self.list.len()..self.list.len() + count, if self.stage.is_tall { length.min(3) } else { length })
    }

    fn padding(&self) -> f32 {
        if self.stage.is_tall || self.mounting == Mounting::Shelf { PADDING / 2.0 } else { PADDING }
    }

    fn caption_height(&self) -> Option<f32> {
        (self.mounting == Mounting::Shelf).then_some(if self.stage.is_tall { 40.0 } else { 22.0 })
    }

    fn has_arrows_by_caption(&self) -> bool {
        self.mounting == Mounting::Shelf && !self.stage.is_tall
    }

    fn touchable(&self, height: f32) -> f32 {
        if self.stage.is_tall { height.max(FINGER) } else { height }
    }

    /// Which of the list's rows show.
    pub(super) fn window(&self, scroll: usize) -> Range<usize> {
        let bars = usize::from(self.pager.is_some()) + self.bottom_rows().count();
        let lines: f32 = self.lines.iter().map(|line| self.height_of(line) + GAP).sum();
        let bars = bars as f32 * (self.touchable(ROW_HEIGHT) + GAP);
        let caption = self.caption_height().map_or(0.0, |height| height + GAP);
        let room = self.stage.size.y - 16.0 - 2.0 * self.padding() - lines - bars - caption;
        let fitting = |room: f32| ((room / (self.grid.height + GAP)) as usize).max(1);
        let rows = self.list.len().div_ceil(self.grid.columns);
        let arrows = if self.has_arrows_by_caption() { 0.0 } else { self.touchable(ARROW_HEIGHT) + GAP };
        let shown = if rows <= fitting(room) { rows } else { fitting(room - arrows) };
        let first = scroll.min(rows - shown);
        first..first + shown
    }

    /// Which of its buttons those are.
    pub fn shown(&self, scroll: usize) -> Range<usize> {
        let (window, columns) = (self.window(scroll), self.grid.columns);
        window.start * columns..self.list.len().min(window.end * columns)
    }

    fn height_of(&self, line: &Line) -> f32 {
        let wrapped = |text: &str, height: f32| {
            let per_row = (self.width - 2.0 * self.padding()) / (if self.stage.is_tall { 0.48 } else { 0.44 } * height);
            let rows: f32 = text.lines().map(|line| (line.chars().count() as f32 / per_row).ceil().max(1.0)).sum();
            rows.min(7.0) * height
        };
        match line {
            Line::Title(_) | Line::Field(_) => 48.0,
            Line::Picture(_, height) => *height,
            Line::Text(text, _) => wrapped(text, 20.0),
            Line::Note(text, _) => wrapped(text, 16.0),
            Line::Cells(..) => 26.0,
            Line::Medals(awards) => {
                if awards.iter().any(|award| award.words.contains('\n')) {
                    96.0
                } else {
                    76.0
                }
            }
            Line::Figures(_) => 54.0,
            Line::Map(_) => (0.75 * (self.width - 2.0 * self.padding())).min(340.0),
        }
    }

    pub(super) fn layout(&self, cursor: Cursor) -> Layout {
        let (shown, columns) = (self.shown(cursor.scroll), self.grid.columns);
        let padding = self.padding();
        let mut y = padding;
        let mut next = |height: f32| {
            y += height + GAP;
            Rect::new(padding, y - height - GAP, self.width - 2.0 * padding, height)
        };
        let lines: Vec<_> = self.lines.iter().map(|line| next(self.height_of(line))).collect();
        next(0.0);
        let mut buttons = Vec::from_iter(self.pager.iter().map(|_| (PAGER, next(self.touchable(ROW_HEIGHT)))));
        for first in shown.clone().step_by(columns) {
            let row = next(self.grid.height);
            buttons.extend((first..shown.end.min(first + columns)).map(|at| (at, share(row, at - first, columns))));
        }
        let mut spots = Vec::new();
        let scrolls = shown.len() < self.list.len();
        if scrolls && !self.has_arrows_by_caption() {
            let row = next(self.touchable(ARROW_HEIGHT));
            spots.extend([(Spot::Earlier, share(row, 0, 2)), (Spot::Later, share(row, 1, 2))]);
        }
        let mut caption = self.caption_height().map_or(Rect::default(), &mut next);
        if scrolls && self.has_arrows_by_caption() {
            let (earlier, later) = (share(caption, 0, 8), share(caption, 7, 8));
            spots.extend([(Spot::Earlier, earlier), (Spot::Later, later)]);
            (caption.min.x, caption.max.x) = (earlier.max.x, later.min.x);
        }
        for places in self.bottom_rows() {
            let row = next(self.touchable(ROW_HEIGHT));
            buttons.extend(places.clone().map(|at| (at, share(row, at - places.start, places.len()))));
        }
        for (index, rect) in buttons {
            spots.push((Spot::Choice(index), rect));
            let dial = self.choice(index).filter(|choice| choice.dial.is_some()).map(|choice| dial_of(choice, rect));
            spots.extend(dial.map(|dial| (Spot::Less(index), share(dial, 0, 3))));
        }
        let frame = Rect::around(self.stage.size / 2.0, Vec2::new(self.width, y - GAP + padding));
        let placed = |rect: Rect| Rect::at(rect.min + frame.min, rect.size());
        Layout {
            frame,
            caption: placed(caption),
            lines: lines.into_iter().map(placed).collect(),
            spots: spots.into_iter().map(|(spot, rect)| (spot, placed(rect))).collect(),
        }
    }
}
