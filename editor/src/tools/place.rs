//! Placing things freely, and moving them and spawners.

use egui::Key;
use egui_phosphor::regular as icon;
use glam::Vec2;

use super::{Grip, Pointer, Tool, ToolContext, ToolInfo};
use crate::level::{Item, point_text};

pub const PLACE: &ToolInfo = &ToolInfo {
    name: "Place",
    icon: icon::MAP_PIN,
    key: Key::T,
    hint: "Click to place the kind freely. Drag a thing or a spawner to move it, and with Shift to turn it. Alt turns snapping off.",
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
    /// The middle and the rotation of one that is being turned.
    pivot: Option<(Vec2, f32)>,
}

/// Degrees.
const NOTCH: f32 = 15.0;

impl Tool for Placer {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        cx.selection.cells.clear();
        let is_under =
            |at: Vec2, size: Vec2| (pointer.at - at).abs().cmple((size / 2.0).max(Vec2::splat(pointer.reach))).all();
        let mut under: Vec<_> =
            cx.level.markers().into_iter().filter(|marker| is_under(marker.at, marker.size)).collect();
        // Of several in one place, the selected one stays selected.
        under.sort_by_key(|marker| Some(&marker.item) == cx.selection.item.as_ref());
        if let Some(marker) = under.pop() {
            let pivot =
                (pointer.shift && matches!(marker.item, Item::Thing(_))).then_some((marker.at, marker.rotation));
            let label = if pivot.is_some() { "Turn" } else { "Move" };
            let held = Held { grip: Grip::at(pointer), offset: marker.at - pointer.at, label, pivot };
            self.held = marker.movable.then_some(held);
            cx.selection.item = Some(marker.item);
        } else if let Some(kind) = cx.options.kind().cloned() {
            let at = cx.snapped(pointer.at, pointer.alt);
            cx.project.begin("Place");
            cx.selection.item = Some(cx.level.add_thing(cx.project, &kind, at));
            self.held = Some(Held { grip: Grip::at(pointer), offset: Vec2::ZERO, label: "Place", pivot: None });
        }
    }

    fn drag(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        let (Some(Held { grip, offset, label, pivot }), Some(item)) = (&mut self.held, &cx.selection.item) else {
            return;
        };
        if grip.moves(pointer) {
            cx.project.begin(*label);
            if let Some((middle, rotation)) = *pivot {
                let degrees = rotation + ((pointer.at - middle).to_angle() - (-*offset).to_angle()).to_degrees();
                let notch = if cx.options.snap && !pointer.alt { NOTCH } else { 1.0 };
                return cx.level.turn_to(cx.project, item, (degrees / notch).round() * notch);
            }
            let at = cx.snapped(pointer.at + *offset, pointer.alt);
            cx.project.set(&cx.level.file, &item.place().then("at"), &point_text(at));
        }
    }

    fn release(&mut self, _: &mut ToolContext, _: Pointer) {
        self.held = None;
    }
}
