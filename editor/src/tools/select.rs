//! Selecting cells, and moving them.

use std::collections::HashSet;

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Pointer, Strokes, Tool, ToolContext, ToolInfo, shapes::block};
use crate::level::Cell;

pub const SELECT: &ToolInfo = &ToolInfo {
    name: "Select",
    icon: icon::SELECTION,
    key: Key::S,
    hint: "Drag to select; Shift adds. Drag a selection to move it.",
    uses_brush: false,
    aims_at_cells: true,
    make: || Box::new(Select::default()),
};

pub const SELECT_BY_KIND: &ToolInfo = &ToolInfo {
    name: "Select by kind",
    icon: icon::MAGIC_WAND,
    key: Key::W,
    hint: "Click to select every cell of a kind or a colour; Shift adds.",
    uses_brush: false,
    aims_at_cells: true,
    make: || Box::new(SelectByKind),
};

#[derive(Default)]
enum Select {
    #[default]
    Idle,
    /// From a corner, adding to these cells.
    Framing(Cell, HashSet<Cell>),
    /// Held by this cell.
    Moving(Cell),
}

impl Tool for Select {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        cx.selection.items.clear();
        *self = match &cx.selection.cells {
            cells if pointer.shift => Self::Framing(pointer.cell, cells.clone()),
            cells if cells.contains(&pointer.cell) => Self::Moving(pointer.cell),
            _ => Self::Framing(pointer.cell, HashSet::new()),
        };
        self.drag(cx, pointer);
    }

    fn drag(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        if let Self::Framing(corner, kept) = self {
            cx.selection.cells = block(cx, *corner, pointer.cell).chain(kept.iter().copied()).collect();
        }
    }

    fn release(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        if let Self::Moving(held) = std::mem::take(self) {
            let shift = shift(cx, held, pointer);
            if shift != Cell::ZERO {
                cx.carry("Move", false, |cell| cell + shift);
            }
        }
    }

    fn preview(&self, cx: &ToolContext, pointer: Pointer) -> Strokes {
        let Self::Moving(held) = *self else { return Strokes::new() };
        let Some((stamp, corner)) = cx.lift(cx.selection.layer) else { return Strokes::new() };
        stamp.at(corner + shift(cx, held, pointer)).collect()
    }
}

/// How far the selection follows the pointer without any of it leaving the grid.
fn shift(cx: &ToolContext, held: Cell, pointer: Pointer) -> Cell {
    let Some((stamp, corner)) = cx.lift(cx.selection.layer) else { return Cell::ZERO };
    (pointer.cell - held).min(cx.surface.grid().size - stamp.size - corner).max(-corner)
}

struct SelectByKind;

impl Tool for SelectByKind {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        let (surface, selection) = (&cx.surface, &mut *cx.selection);
        let (layer, ink) = (selection.layer, surface.ink_at(selection.layer, pointer.cell));
        selection.items.clear();
        selection.cells.retain(|_| pointer.shift);
        selection
            .cells
            .extend(surface.grid().cells().filter(|&cell| ink.is_some() && surface.ink_at(layer, cell) == ink));
    }
}
