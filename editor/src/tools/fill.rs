//! The bucket.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Pointer, Strokes, Tool, ToolContext, ToolInfo};
use crate::level::Cell;

pub const FILL: &ToolInfo = &ToolInfo {
    name: "Fill",
    icon: icon::PAINT_BUCKET,
    key: Key::F,
    hint: "Click to fill a patch of like cells. A selection bounds it.",
    uses_brush: true,
    aims_at_cells: true,
    make: || Box::new(Fill),
};

struct Fill;

impl Tool for Fill {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        cx.paint("Fill", self.preview(cx, pointer));
    }

    fn preview(&self, cx: &ToolContext, pointer: Pointer) -> Strokes {
        let (grid, selection) = (cx.surface.grid(), &*cx.selection);
        let like = |cell: Cell| (cx.surface.ink_at(selection.layer, cell), selection.cells.contains(&cell));
        let (mut patch, mut frontier, wanted) = (Vec::new(), vec![pointer.cell], like(pointer.cell));
        let mut seen = vec![false; grid.size.element_product() as usize];
        let mut is_new = |cell: Cell| !std::mem::replace(&mut seen[(cell.y * grid.size.x + cell.x) as usize], true);
        while let Some(cell) = frontier.pop() {
            if grid.contains(cell) && is_new(cell) && like(cell) == wanted {
                patch.push(cell);
                frontier.extend([Cell::X, Cell::NEG_X, Cell::Y, Cell::NEG_Y].map(|step| cell + step));
            }
        }
        cx.mirrored(cx.inked(patch, pointer.cell))
    }
}
