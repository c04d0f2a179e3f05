//! Placing things freely, and moving them and spawners.

use egui::Key;
use egui_phosphor::regular as icon;
use glam::Vec2;

use super::{Bench, Grip, Pointer, Tool, ToolInfo};
use crate::level::point_text;

pub const PLACE: &ToolInfo = &ToolInfo {
    name: "Place",
    icon: icon::MAP_PIN,
    key: Key::T,
    hint: "Click to place the kind freely. Drag a thing or a spawner to move it. Alt turns snapping off.",
    uses_brush: true,
    aims_at_cells: false,
    make: || Box::new(Placer::default()),
};

#[derive(Default)]
struct Placer {
    held: Option<Held>,
}

struct Held {
    grip: Grip,
    /// From the pointer to its middle.
    offset: Vec2,
    /// What the history calls the gesture.
    label: &'static str,
}

impl Tool for Placer {
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) {
        bench.selection.cells.clear();
        let is_under =
            |at: Vec2, size: Vec2| (pointer.at - at).abs().cmple((size / 2.0).max(Vec2::splat(pointer.reach))).all();
        let mut under: Vec<_> =
            bench.level.markers().into_iter().filter(|marker| is_under(marker.at, marker.size)).collect();
        // Of several in one place, the selected one stays selected.
        under.sort_by_key(|marker| Some(&marker.item) == bench.selection.item.as_ref());
        if let Some(marker) = under.pop() {
            let held = Held { grip: Grip::at(pointer), offset: marker.at - pointer.at, label: "Move" };
            self.held = marker.movable.then_some(held);
            bench.selection.item = Some(marker.item);
        } else if let Some(kind) = bench.kit.kind().cloned() {
            let at = bench.snapped(pointer.at, pointer.alt);
            bench.project.begin("Place");
            bench.selection.item = Some(bench.level.add_thing(bench.project, &kind, at));
            self.held = Some(Held { grip: Grip::at(pointer), offset: Vec2::ZERO, label: "Place" });
        }
    }

    fn drag(&mut self, bench: &mut Bench, pointer: Pointer) {
        let (Some(Held { grip, offset, label }), Some(item)) = (&mut self.held, &bench.selection.item) else { return };
        if grip.moves(pointer) {
            let at = bench.snapped(pointer.at + *offset, pointer.alt);
            bench.project.begin(*label);
            bench.project.set(&bench.level.file, &item.place().then("at"), &point_text(at));
        }
    }

    fn release(&mut self, _: &mut Bench, _: Pointer) {
        self.held = None;
    }
}
