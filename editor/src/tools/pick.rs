//! The picker.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Bench, Brush, Pointer, Tool, ToolInfo};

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
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) {
        pick(bench, pointer);
    }
}

/// Takes up the kind under the pointer: that of the layer being edited, or else of any other.
pub fn pick(bench: &mut Bench, pointer: Pointer) {
    let mut layers = [bench.selection.layer].into_iter().chain(bench.level.sheet.layers());
    if let Some(kind) = layers.find_map(|layer| bench.level.sheet.name_at(layer, pointer.cell)) {
        bench.kit.brush = Brush::Kinds(vec![(kind.clone(), 1.0)]);
    }
}
