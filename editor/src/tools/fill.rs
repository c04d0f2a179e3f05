//! The bucket.

use std::collections::HashSet;

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Bench, Pointer, Strokes, Tool, ToolInfo};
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
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) {
        bench.paint("Fill", self.preview(bench, pointer));
    }

    fn preview(&self, bench: &Bench, pointer: Pointer) -> Strokes {
        let (sheet, selection) = (&bench.level.sheet, &*bench.selection);
        let like = |cell: Cell| (sheet.kind_at(selection.layer, cell), selection.cells.contains(&cell));
        let (mut patch, mut seen, mut frontier) = (Vec::new(), HashSet::new(), vec![pointer.cell]);
        while let Some(cell) = frontier.pop() {
            if sheet.contains(cell) && like(cell) == like(pointer.cell) && seen.insert(cell) {
                patch.push(cell);
                frontier.extend([Cell::X, Cell::NEG_X, Cell::Y, Cell::NEG_Y].map(|step| cell + step));
            }
        }
        bench.mirrored(bench.inked(patch, pointer.cell))
    }
}
