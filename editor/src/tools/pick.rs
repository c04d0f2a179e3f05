//! The picker.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Brush, Ink, Pointer, Tool, ToolContext, ToolInfo};

pub const PICKER: &ToolInfo = &ToolInfo {
    name: "Picker",
    icon: icon::EYEDROPPER,
    key: Key::I,
    hint: "Click to paint with the kind or the colour that is there.",
    uses_brush: false,
    aims_at_cells: true,
    make: || Box::new(Picker),
};

struct Picker;

impl Tool for Picker {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        pick(cx, pointer);
    }
}

/// Takes up what is under the pointer: in the layer being edited, or else in any other.
pub fn pick(cx: &mut ToolContext, pointer: Pointer) {
    let others = cx.surface.level().into_iter().flat_map(|level| level.grids.layers());
    match [cx.selection.layer].into_iter().chain(others).find_map(|layer| cx.surface.ink_at(layer, pointer.cell)) {
        Some(Ink::Kind(kind)) => cx.options.brush = Brush::Kinds(vec![(kind, 1.0)]),
        Some(Ink::Colour(colour)) => cx.options.brush = Brush::Colour(colour),
        None => {}
    }
}
