//! The brush and the eraser.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Brush, Pointer, Strokes, Tool, ToolContext, ToolInfo, shapes::line};
use crate::level::Cell;

pub const BRUSH: &ToolInfo = &ToolInfo {
    name: "Brush",
    icon: icon::PAINT_BRUSH,
    key: Key::B,
    hint: "Drag to paint. Shift-click draws a line from the last cell. Right-click picks.",
    uses_brush: true,
    aims_at_cells: true,
    make: || Box::new(Paint::new(false)),
};

pub const ERASER: &ToolInfo = &ToolInfo {
    name: "Eraser",
    icon: icon::ERASER,
    key: Key::E,
    hint: "Drag to erase. Shift-click erases a line from the last cell.",
    uses_brush: false,
    aims_at_cells: true,
    make: || Box::new(Paint::new(true)),
};

struct Paint {
    erases: bool,
    last: Option<Cell>,
}

impl Paint {
    fn new(erases: bool) -> Self {
        Self { erases, last: None }
    }

    fn strokes(&self, cx: &ToolContext, from: Cell, to: Cell) -> Strokes {
        cx.mirrored(match &cx.options.brush {
            _ if self.erases => line(from, to).map(|cell| (cell, None)).collect(),
            Brush::Stamp(stamp) => line(from, to).flat_map(|cell| stamp.at(cell - stamp.size / 2)).collect(),
            _ => cx.inked(line(from, to), to),
        })
    }

    fn apply(&mut self, cx: &mut ToolContext, strokes: Strokes, to: Cell) {
        cx.paint(if self.erases { "Erase" } else { "Paint" }, strokes);
        self.last = Some(to);
    }
}

impl Tool for Paint {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        self.apply(cx, self.preview(cx, pointer), pointer.cell);
    }

    fn drag(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        // A quick drag skips cells between one frame and the next.
        if let Some(last) = self.last.filter(|&last| last != pointer.cell) {
            self.apply(cx, self.strokes(cx, last, pointer.cell), pointer.cell);
        }
    }

    fn preview(&self, cx: &ToolContext, pointer: Pointer) -> Strokes {
        self.strokes(cx, self.last.filter(|_| pointer.shift).unwrap_or(pointer.cell), pointer.cell)
    }
}
