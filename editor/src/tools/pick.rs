//! The picker.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Brush, Pointer, Tool, ToolContext, ToolInfo};

pub const PICKER: &ToolInfo = &ToolInfo {
    name: "Picker",
    icon: icon::EYEDROPPER,
    key: Key::I,
    hint: "Click a cell to paint with its kind.",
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

/// Takes up the kind under the pointer: that of the layer being edited, or else of any other.
pub fn pick(cx: &mut ToolContext, pointer: Pointer) {
    let mut layers = [cx.selection.layer].into_iter().chain(cx.level.sheet.layers());
    if let Some(kind) = layers.find_map(|layer| cx.level.sheet.name_at(layer, pointer.cell)) {
        cx.options.brush = Brush::Kinds(vec![(kind.clone(), 1.0)]);
    }
}
