//! Lines, rectangles and ellipses.

use egui::Key;
use egui_phosphor::regular as icon;
use glam::IVec2;

use super::{Pointer, Strokes, Tool, ToolContext, ToolInfo};
use crate::level::{Cell, cells_between};

pub const LINE: &ToolInfo = &ToolInfo {
    name: "Line",
    icon: icon::LINE_SEGMENT,
    key: Key::L,
    hint: "Drag from one end to the other.",
    uses_brush: true,
    aims_at_cells: true,
    make: || Box::new(Shape::new(ShapeKind::Line)),
};

pub const RECTANGLE: &ToolInfo = &ToolInfo {
    name: "Rectangle",
    icon: icon::RECTANGLE,
    key: Key::R,
    hint: "Drag from corner to corner. Hold Shift for the outline alone.",
    uses_brush: true,
    aims_at_cells: true,
    make: || Box::new(Shape::new(ShapeKind::Rectangle)),
};

pub const ELLIPSE: &ToolInfo = &ToolInfo {
    name: "Ellipse",
    icon: icon::CIRCLE,
    key: Key::O,
    hint: "Drag from corner to corner. Hold Shift for the outline alone.",
    uses_brush: true,
    aims_at_cells: true,
    make: || Box::new(Shape::new(ShapeKind::Ellipse)),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ShapeKind {
    Line,
    Rectangle,
    Ellipse,
}

struct Shape {
    kind: ShapeKind,
    start: Option<Cell>,
}

impl Shape {
    fn new(kind: ShapeKind) -> Self {
        Self { kind, start: None }
    }
}

impl Tool for Shape {
    fn press(&mut self, _: &mut ToolContext, pointer: Pointer) {
        self.start = Some(pointer.cell);
    }

    fn release(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        cx.paint(&format!("{:?}", self.kind), self.preview(cx, pointer));
        self.start = None;
    }

    fn preview(&self, cx: &ToolContext, pointer: Pointer) -> Strokes {
        let (from, to) = (self.start.unwrap_or(pointer.cell), pointer.cell);
        let (min, max) = (from.min(to), from.max(to));
        let (centre, radii) = ((min + max).as_vec2() / 2.0, (max - min + 1).as_vec2() / 2.0 - 0.1);
        let inside = |cell: Cell| {
            let in_box = cell.cmpge(min).all() && cell.cmple(max).all();
            in_box && (self.kind == ShapeKind::Rectangle || ((cell.as_vec2() - centre) / radii).length() <= 1.0)
        };
        let on_rim =
            |cell: Cell| [IVec2::X, IVec2::Y].into_iter().any(|step| !inside(cell + step) || !inside(cell - step));
        let cells: Vec<_> = match self.kind {
            ShapeKind::Line => line(from, to).collect(),
            _ => block(cx, from, to).filter(|&cell| inside(cell) && (!pointer.shift || on_rim(cell))).collect(),
        };
        cx.mirrored(cx.inked(cells, min))
    }
}

pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (to - from).abs().max_element();
    (0..=steps).map(move |step| from + ((to - from).as_vec2() * step as f32 / steps.max(1) as f32).round().as_ivec2())
}

/// The cells of the grid between two corners.
pub fn block(cx: &ToolContext, a: Cell, b: Cell) -> impl Iterator<Item = Cell> + use<> {
    let (min, max) = (a.min(b).max(Cell::ZERO), a.max(b).min(cx.surface.grid().size - 1));
    cells_between(min, max)
}
