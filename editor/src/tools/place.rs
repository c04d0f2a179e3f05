//! Placing things freely, and moving them and spawners.

use glam::Vec2;

use super::{Bench, Pointer, Tool};
use crate::level::point_text;

#[derive(Default)]
pub struct Placer {
    /// While something is held: from the pointer to its middle, where it was pressed, and what the gesture is called.
    grip: Option<(Vec2, Vec2, &'static str)>,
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
            self.grip = marker.movable.then_some((marker.at - pointer.at, pointer.at, "Move"));
            bench.selection.item = Some(marker.item);
        } else if let Some(kind) = bench.kit.kind().cloned() {
            let at = bench.snapped(pointer.at, pointer.alt);
            bench.project.begin("Place");
            bench.selection.item = Some(bench.level.add_thing(bench.project, &kind, at));
            self.grip = Some((Vec2::ZERO, pointer.at, "Place"));
        }
    }

    fn drag(&mut self, bench: &mut Bench, pointer: Pointer) {
        let (Some((offset, pressed, label)), Some(item)) = (&mut self.grip, &bench.selection.item) else { return };
        // A click that trembles is not a move.
        if pointer.at.distance(*pressed) > pointer.reach / 2.0 {
            *pressed = Vec2::INFINITY;
            let at = bench.snapped(pointer.at + *offset, pointer.alt);
            bench.project.begin(*label);
            bench.project.set(&bench.level.file, &item.place().then("at"), &point_text(at));
        }
    }

    fn release(&mut self, _: &mut Bench, _: Pointer) {
        self.grip = None;
    }
}
