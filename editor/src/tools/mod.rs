//! What the pointer does on the canvas. Each tool is one small type.

mod bench;
mod fill;
mod paint;
mod path;
mod pick;
mod place;
mod select;
mod shapes;

use egui::Key;
use egui_phosphor::regular as icon;
use glam::Vec2;

pub use self::{
    bench::{Bench, Brush, Kit, Selection},
    pick::pick,
};
use crate::level::{Cell, KindName};

/// Where the pointer is, and what is held with it.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Vec2,
    pub cell: Cell,
    pub shift: bool,
    pub alt: bool,
    /// How near counts as on something, in the field's px.
    pub reach: f32,
}

/// Cells as they would be after an edit; `None` empties one.
pub type Strokes = Vec<(Cell, Option<KindName>)>;

pub trait Tool {
    fn press(&mut self, bench: &mut Bench, pointer: Pointer);

    fn drag(&mut self, _: &mut Bench, _: Pointer) {}

    fn release(&mut self, _: &mut Bench, _: Pointer) {}

    /// What a click or a release here would do.
    fn preview(&self, _: &Bench, _: Pointer) -> Strokes {
        Vec::new()
    }
}

/// How a tool is shown and reached.
pub struct ToolInfo {
    pub name: &'static str,
    pub icon: &'static str,
    pub key: Key,
    pub hint: &'static str,
    /// Whether it puts down the kind that is chosen in the palette.
    pub uses_brush: bool,
    pub make: fn() -> Box<dyn Tool>,
}

pub const BRUSH: usize = 0;
pub const ERASER: usize = 1;
pub const SELECT: usize = 7;
pub const PLACE: usize = 9;
pub const PATH: usize = 10;

pub const TOOLS: [ToolInfo; 11] = [
    ToolInfo {
        name: "Brush",
        icon: icon::PAINT_BRUSH,
        key: Key::B,
        hint: "Drag to paint. Shift-click draws a line from the last cell. Right-click picks.",
        uses_brush: true,
        make: || Box::new(paint::Paint::new(false)),
    },
    ToolInfo {
        name: "Eraser",
        icon: icon::ERASER,
        key: Key::E,
        hint: "Drag to erase. Shift-click erases a line from the last cell.",
        uses_brush: false,
        make: || Box::new(paint::Paint::new(true)),
    },
    ToolInfo {
        name: "Line",
        icon: icon::LINE_SEGMENT,
        key: Key::L,
        hint: "Drag from one end to the other.",
        uses_brush: true,
        make: || Box::new(shapes::Shape::new(shapes::Figure::Line)),
    },
    ToolInfo {
        name: "Rectangle",
        icon: icon::RECTANGLE,
        key: Key::R,
        hint: "Drag from corner to corner. Hold Shift for the outline alone.",
        uses_brush: true,
        make: || Box::new(shapes::Shape::new(shapes::Figure::Rectangle)),
    },
    ToolInfo {
        name: "Ellipse",
        icon: icon::CIRCLE,
        key: Key::O,
        hint: "Drag from corner to corner. Hold Shift for the outline alone.",
        uses_brush: true,
        make: || Box::new(shapes::Shape::new(shapes::Figure::Ellipse)),
    },
    ToolInfo {
        name: "Fill",
        icon: icon::PAINT_BUCKET,
        key: Key::F,
        hint: "Click to fill a patch of like cells. A selection bounds it.",
        uses_brush: true,
        make: || Box::new(fill::Fill),
    },
    ToolInfo {
        name: "Picker",
        icon: icon::EYEDROPPER,
        key: Key::I,
        hint: "Click a cell to paint with its kind.",
        uses_brush: false,
        make: || Box::new(pick::Picker),
    },
    ToolInfo {
        name: "Select",
        icon: icon::SELECTION,
        key: Key::S,
        hint: "Drag to select; Shift adds. Drag a selection to move it.",
        uses_brush: false,
        make: || Box::new(select::Select::default()),
    },
    ToolInfo {
        name: "Select by kind",
        icon: icon::MAGIC_WAND,
        key: Key::W,
        hint: "Click to select every cell of a kind; Shift adds.",
        uses_brush: false,
        make: || Box::new(select::SelectByKind),
    },
    ToolInfo {
        name: "Place",
        icon: icon::MAP_PIN,
        key: Key::T,
        hint: "Click to place the kind freely. Drag a thing or a spawner to move it. Alt turns snapping off.",
        uses_brush: true,
        make: || Box::new(place::Placer::default()),
    },
    ToolInfo {
        name: "Path",
        icon: icon::PATH,
        key: Key::P,
        hint: "Click to add points, and drag them to move them. Shift-click removes one. Escape ends the path.",
        uses_brush: false,
        make: || Box::new(path::PathPen::default()),
    },
];
