//! What the pointer does on a level or a picture. Each tool is one small type.

mod context;
mod fill;
mod objects;
mod paint;
mod path;
mod pick;
mod place;
#[cfg(test)]
mod random_edits;
mod select;
mod shapes;
mod stamp;
mod surface;

use egui::Key;
use glam::Vec2;

pub use self::{
    context::{Brush, Selection, ToolContext, ToolOptions},
    paint::{BRUSH, ERASER},
    path::PATH,
    pick::pick,
    place::{ARRANGE, PLACE},
    select::SELECT,
    stamp::{Stamp, Turn},
    surface::{Ink, Surface},
};
use crate::level::Cell;

/// In the order of the toolbar.
pub const TOOLS: &[&ToolInfo] = &[
    BRUSH,
    ERASER,
    shapes::LINE,
    shapes::RECTANGLE,
    shapes::ELLIPSE,
    fill::FILL,
    pick::PICKER,
    SELECT,
    select::SELECT_BY_KIND,
    ARRANGE,
    PLACE,
    PATH,
];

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
pub type Strokes = Vec<(Cell, Option<Ink>)>;

pub trait Tool {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer);

    fn drag(&mut self, _: &mut ToolContext, _: Pointer) {}

    fn release(&mut self, _: &mut ToolContext, _: Pointer) {}

    /// What a click or a release here would do.
    fn preview(&self, _: &ToolContext, _: Pointer) -> Strokes {
        Vec::new()
    }

    /// Where the frame that it is drawing began.
    fn marquee(&self) -> Option<Vec2> {
        None
    }
}

/// How a tool is shown and reached.
#[derive(Debug)]
pub struct ToolInfo {
    pub name: &'static str,
    pub icon: &'static str,
    pub key: Key,
    pub hint: &'static str,
    /// Whether it puts down the kind that is chosen in the palette.
    pub uses_brush: bool,
    /// Whether it works on cells, and so on pixels too.
    pub aims_at_cells: bool,
    pub make: fn() -> Box<dyn Tool>,
}

impl Default for &ToolInfo {
    fn default() -> Self {
        BRUSH
    }
}

impl PartialEq for ToolInfo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Where the button went down on something that can be dragged. A click that trembles is not a move.
struct Grip {
    pressed: Vec2,
    has_moved: bool,
}

impl Grip {
    fn at(pointer: Pointer) -> Self {
        Self { pressed: pointer.at, has_moved: false }
    }

    fn moves(&mut self, pointer: Pointer) -> bool {
        self.has_moved |= pointer.at.distance(self.pressed) > pointer.reach / 2.0;
        self.has_moved
    }
}
