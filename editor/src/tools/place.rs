//! Placing things freely, and selecting and moving them, spawners and paths.

use egui::Key;
use egui_phosphor::regular as icon;
use glam::Vec2;

use super::{Grip, Pointer, Tool, ToolContext, ToolInfo};
use crate::{
    level::{Item, LevelView, Marker},
    project::Place,
};

pub const PLACE: &ToolInfo = &ToolInfo {
    name: "Place",
    icon: icon::MAP_PIN,
    key: Key::T,
    hint: "Click to place the kind freely. Drag a thing or a wave to move it, and with Shift to turn it. Alt turns snapping off.",
    uses_brush: true,
    aims_at_cells: false,
    make: || Box::new(Mover { places: true, drag: None }),
};

pub const ARRANGE: &ToolInfo = &ToolInfo {
    name: "Arrange",
    icon: icon::CURSOR,
    key: Key::V,
    hint: "Click things, waves and paths, or drag a frame around them; Shift adds. Drag to move them. X and Y flip them.",
    uses_brush: false,
    aims_at_cells: false,
    make: || Box::new(Mover { places: false, drag: None }),
};

/// Degrees.
const NOTCH: f32 = 15.0;

struct Mover {
    /// Whether a click on nothing puts a thing there. Otherwise it begins a frame.
    places: bool,
    drag: Option<(Grip, Drag)>,
}

enum Drag {
    Moving {
        /// What the history calls it.
        label: &'static str,
        /// The point that snaps.
        held: Vec2,
        anchors: Vec<(Place, Vec2)>,
    },
    /// Shift is held on an item: a drag turns it, and a click adds it to the selection or takes it out.
    Turning(Item, Option<Marker>),
    /// Adding to these.
    Framing(Vec<Item>),
}

impl Tool for Mover {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        let (Some(level), snapped) = (cx.surface.level(), cx.snapped(pointer.at, pointer.alt)) else { return };
        let selection = &mut *cx.selection;
        selection.cells.clear();
        let marker = marker_under(level, &selection.items, pointer);
        let path = || path_under(level, pointer).filter(|_| !self.places);
        let drag = match (marker.as_ref().map(|marker| marker.item.clone()).or_else(path), cx.options.kind()) {
            (Some(item), _) if pointer.shift => Drag::Turning(item, marker),
            (Some(item), _) => {
                if !selection.items.contains(&item) {
                    selection.choose([item]);
                }
                let held = marker.map_or(snapped, |marker| marker.at);
                Drag::Moving { label: "Move", held, anchors: level.anchors(&selection.items) }
            }
            (None, Some(kind)) if self.places => {
                cx.project.begin("Place");
                let item = level.add_thing(cx.project, kind, snapped);
                let anchors = vec![(item.place().then("at"), snapped)];
                selection.choose([item]);
                Drag::Moving { label: "Place", held: snapped, anchors }
            }
            (None, _) => {
                selection.items.retain(|_| pointer.shift);
                Drag::Framing(selection.items.clone())
            }
        };
        self.drag = Some((Grip::at(pointer), drag));
    }

    fn drag(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        let (Some((grip, drag)), Some(level)) = (&mut self.drag, cx.surface.level()) else { return };
        match drag {
            _ if !grip.moves(pointer) => {}
            Drag::Moving { label, held, anchors } => {
                let shift = cx.snapped(*held + pointer.at - grip.pressed, pointer.alt) - *held;
                cx.project.begin(*label);
                level.move_anchors(cx.project, anchors, |at| at + shift);
            }
            Drag::Turning(item @ Item::Thing(_), Some(Marker { at, rotation, .. })) => {
                let degrees =
                    *rotation + ((pointer.at - *at).to_angle() - (grip.pressed - *at).to_angle()).to_degrees();
                let notch = if cx.options.snap && !pointer.alt { NOTCH } else { 1.0 };
                cx.project.begin("Turn");
                level.turn_to(cx.project, item, (degrees / notch).round() * notch);
                cx.selection.choose([item.clone()]);
            }
            Drag::Turning(..) => {}
            Drag::Framing(kept) => {
                let framed = within(level, grip.pressed.min(pointer.at), grip.pressed.max(pointer.at));
                cx.selection.choose(kept.iter().cloned().chain(framed.filter(|item| !kept.contains(item))));
            }
        }
    }

    fn release(&mut self, cx: &mut ToolContext, _: Pointer) {
        if let Some((Grip { has_moved: false, .. }, Drag::Turning(item, _))) = self.drag.take() {
            let items = &mut cx.selection.items;
            match items.iter().position(|other| *other == item) {
                Some(place) => drop(items.remove(place)),
                None => items.push(item),
            }
        }
    }

    fn marquee(&self) -> Option<Vec2> {
        self.drag.as_ref().filter(|(_, drag)| matches!(drag, Drag::Framing(_))).map(|(grip, _)| grip.pressed)
    }
}

/// Of several in one place, a selected one stays selected.
fn marker_under(level: &LevelView, selected: &[Item], pointer: Pointer) -> Option<Marker> {
    let is_under =
        |it: &Marker| (pointer.at - it.at).abs().cmple((it.size / 2.0).max(Vec2::splat(pointer.reach))).all();
    level.markers().into_iter().filter(is_under).max_by_key(|marker| selected.contains(&marker.item))
}

fn path_under(level: &LevelView, pointer: Pointer) -> Option<Item> {
    let (name, ..) = level.paths().find(|(_, path, origin)| {
        let dots = (path.length() / pointer.reach).clamp(1.0, 4000.0) as usize;
        let mut along = (0..=dots).map(|dot| path.point_at(path.length() * dot as f32 / dots as f32));
        along.any(|point| (*origin + point).distance(pointer.at) <= pointer.reach)
    })?;
    Some(Item::Path(name.to_owned()))
}

/// The markers whose middles are in a box, and the paths that have a point in it.
fn within(level: &LevelView, min: Vec2, max: Vec2) -> impl Iterator<Item = Item> {
    let is_in = move |point: Vec2| point.cmpge(min).all() && point.cmple(max).all();
    let markers = level.markers().into_iter().filter(move |marker| is_in(marker.at)).map(|marker| marker.item);
    let paths = level.paths().filter(move |(_, path, origin)| path.points.iter().any(|point| is_in(*origin + point.0)));
    markers.chain(paths.map(|(name, ..)| Item::Path(name.to_owned())))
}
