//! Drawing paths, and dragging their points.

use egui::Key;
use egui_phosphor::regular as icon;
use glam::Vec2;

use super::{Grip, Pointer, Tool, ToolContext, ToolInfo};
use crate::{
    level::{Item, point_text},
    project::Place,
};

pub const PATH: &ToolInfo = &ToolInfo {
    name: "Path",
    icon: icon::PATH,
    key: Key::P,
    hint: "Click to add points, and drag them to move them. Shift-click removes one. Escape ends the path. With a chain in hand, it draws one.",
    uses_brush: false,
    aims_at_cells: false,
    make: || Box::new(PathPen::default()),
};

#[derive(Default)]
struct PathPen {
    held: Option<Held>,
}

struct Held {
    grip: Grip,
    point: Place,
    /// What the point counts from.
    origin: Vec2,
}

impl Tool for PathPen {
    fn press(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        cx.selection.cells.clear();
        cx.project.begin("Edit path");
        let (Some(level), at) = (cx.surface.level(), cx.snapped(pointer.at, pointer.alt)) else { return };
        let hit = level.paths().find_map(|(name, path, origin)| {
            let index =
                path.points.iter().position(|point| (origin + point.0).distance(pointer.at) <= pointer.reach)?;
            Some((Item::Path(name.to_owned()), index, origin, path.points.len()))
        });
        let open = level.paths().find(|(name, ..)| cx.selection.item() == Some(&Item::Path((*name).to_owned())));
        let (item, index, origin) = match (hit, open) {
            (Some((item, _, _, 1)), _) if pointer.shift => return level.delete(cx.project, &item),
            (Some((item, index, ..)), _) if pointer.shift => {
                return cx.project.remove(&level.file, &item.place().then("points").index(index));
            }
            (Some((item, index, origin, _)), _) => (item, index, origin),
            (None, Some((name, path, origin))) => {
                let item = Item::Path(name.to_owned());
                cx.project.push(&level.file, &item.place().then("points"), &[point_text(at - origin)]);
                (item, path.points.len(), origin)
            }
            (None, None) => match cx.options.kind().filter(|kind| level.is_chain(kind)) {
                Some(kind) => (level.add_chain(cx.project, kind, at), 0, Vec2::ZERO),
                None => (level.add_path(cx.project, at), 0, Vec2::ZERO),
            },
        };
        self.held = Some(Held { grip: Grip::at(pointer), point: item.place().then("points").index(index), origin });
        cx.selection.choose([item]);
    }

    fn drag(&mut self, cx: &mut ToolContext, pointer: Pointer) {
        let (Some(Held { grip, point, origin }), Some(level)) = (&mut self.held, cx.surface.level()) else { return };
        if grip.moves(pointer) {
            let at = cx.snapped(pointer.at, pointer.alt) - *origin;
            cx.project.set(&level.file, point, &point_text(at));
        }
    }

    fn release(&mut self, _: &mut ToolContext, _: Pointer) {
        self.held = None;
    }
}
