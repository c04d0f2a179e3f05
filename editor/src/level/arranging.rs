//! Moving, aligning and flipping placements, spawners and paths.

use glam::Vec2;
use mortar_engine::text::{Node, quote};

use super::{Item, LevelView, Marker, point_text};
use crate::project::{Place, Project};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    LeftToRight,
    TopToBottom,
}

impl Flip {
    /// The place of the coordinate that it changes.
    fn axis(self) -> usize {
        usize::from(self == Self::TopToBottom)
    }

    fn point(self, mut point: Vec2, middle: Vec2) -> Vec2 {
        point[self.axis()] = 2.0 * middle[self.axis()] - point[self.axis()];
        point
    }

    /// In degrees clockwise from up.
    fn heading(self, heading: f32) -> f32 {
        (if self == Self::LeftToRight { -heading } else { 180.0 - heading }).rem_euclid(360.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Centre,
    Right,
    Top,
    Middle,
    Bottom,
}

impl Alignment {
    /// The place of the coordinate that it changes, and how far across a box its line is.
    fn line(self) -> (usize, f32) {
        (self as usize / 3, (self as usize % 3) as f32 / 2.0)
    }
}

impl LevelView {
    pub fn markers_of(&self, items: &[Item]) -> Vec<Marker> {
        self.markers().into_iter().filter(|marker| items.contains(&marker.item)).collect()
    }

    /// The corners of the box around those that can be moved.
    pub fn bounds(&self, items: &[Item]) -> Option<[Vec2; 2]> {
        let movable = self.markers_of(items).into_iter().filter(|marker| marker.movable);
        let boxes = movable.map(|marker| [marker.at - marker.size / 2.0, marker.at + marker.size / 2.0]);
        boxes.reduce(|[min, max], [other_min, other_max]| [min.min(other_min), max.max(other_max)])
    }

    /// The points of the field that say where these are, each with its place in the file.
    pub fn anchors(&self, items: &[Item]) -> Vec<(Place, Vec2)> {
        let markers = self.markers_of(items).into_iter().filter(|marker| marker.movable);
        markers.map(|marker| (marker.item.place().then("at"), marker.at)).chain(self.points(items, false)).collect()
    }

    fn points(&self, items: &[Item], relative: bool) -> Vec<(Place, Vec2)> {
        let mut points = Vec::new();
        for (name, path, _) in self.paths().filter(|(_, path, _)| path.relative == relative) {
            let item = Item::Path(name.to_owned());
            let numbered = path.points.iter().enumerate().filter(|_| items.contains(&item));
            points.extend(numbered.map(|(index, point)| (item.place().then("points").index(index), point.0)));
        }
        points
    }

    pub fn move_anchors(&self, project: &mut Project, anchors: &[(Place, Vec2)], to: impl Fn(Vec2) -> Vec2) {
        for (place, point) in anchors {
            project.set(&self.file, place, &point_text(to(*point)));
        }
    }

    pub fn align(&self, project: &mut Project, items: &[Item], alignment: Alignment) {
        let (Some([min, max]), (axis, share)) = (self.bounds(items), alignment.line()) else { return };
        for Marker { item, mut at, size, .. } in self.markers_of(items).into_iter().filter(|marker| marker.movable) {
            at[axis] = min.lerp(max, share)[axis] + (0.5 - share) * size[axis];
            project.set(&self.file, &item.place().then("at"), &point_text(at));
        }
    }

    /// The path that a placement or a spawner follows.
    pub(super) fn path_of(&self, project: &mut Project, item: &Item) -> Option<Item> {
        Some(Item::Path(self.written(project, item)?.field("path")?.text()?.to_lowercase()))
    }

    /// Mirrors them about a point, with their paths and the way that they set off.
    pub fn flip(&mut self, project: &mut Project, items: &[Item], flip: Flip, middle: Vec2) {
        let items = self.with_paths_of_their_own(project, items);
        self.move_anchors(project, &self.anchors(&items), |point| flip.point(point, middle));
        self.move_anchors(project, &self.points(&items, true), |point| flip.point(point, Vec2::ZERO));
        for marker in self.markers_of(&items) {
            let Some(written) = self.written(project, &marker.item) else { continue };
            let kind = marker.kind.map(|kind| &self.content()[kind]).filter(|kind| kind.stats.speed > 0.0);
            let usual = kind.map(|kind| kind.heading.0).filter(|_| written.field("path").is_none());
            let changes = match marker.item {
                Item::Spawner(_) => flipped_spawner(&written, usual, flip),
                _ => flipped_thing(&written, usual, flip),
            };
            for (within, value) in changes {
                let place = within.steps().iter().fold(marker.item.place(), |place, step| place.with(step.clone()));
                project.set(&self.file, &place, &value);
            }
        }
    }

    /// Adds the paths that they follow. A path that others follow too is copied first, so that those stay as they are.
    fn with_paths_of_their_own(&mut self, project: &mut Project, chosen: &[Item]) -> Vec<Item> {
        let followers: Vec<_> =
            self.markers().into_iter().filter_map(|it| Some((self.path_of(project, &it.item)?, it.item))).collect();
        let mut items = chosen.to_vec();
        for (name, ..) in self.paths().filter(|(name, ..)| !chosen.contains(&Item::Path((*name).to_owned()))) {
            let path = Item::Path(name.to_owned());
            let following = followers.iter().filter(|(followed, _)| *followed == path).map(|(_, item)| item);
            let (ours, others): (Vec<_>, Vec<_>) = following.partition(|item| chosen.contains(item));
            if ours.is_empty() {
                continue;
            }
            let own = if others.is_empty() { Some(path) } else { self.duplicate(project, &path, 0.0) };
            if let Some(Item::Path(name)) = &own {
                ours.iter().for_each(|item| project.set(&self.file, &item.place().then("path"), &quote(name)));
            }
            items.extend(own);
        }
        self.catch_up(project);
        items
    }
}

/// The fields that change, and their new values. `usual` is the heading that it has unless it says otherwise.
fn flipped_thing(thing: &Node, usual: Option<f32>, flip: Flip) -> Vec<(Place, String)> {
    let heading = thing.field("heading").and_then(Node::number).map(|heading| heading as f32).or(usual);
    let heading = heading.filter(|&old| flip.heading(old) != old.rem_euclid(360.0)).map(|old| flip.heading(old));
    let heading = heading.map(|heading| (Place::field("heading"), heading.to_string()));
    heading.into_iter().chain(negated(thing, Place::field("rotation"))).collect()
}

fn flipped_spawner(spawner: &Node, usual: Option<f32>, flip: Flip) -> Vec<(Place, String)> {
    let (formation, axis) = (Place::field("formation"), flip.axis());
    let mut signed = vec![Place::field("spin"), Place::field("offset").index(axis)];
    match formation.find(spawner).map(|node| (node.word(), node.items())) {
        Some((Some("Line" | "Wedge"), _)) => signed.push(formation.index(axis)),
        Some((_, [list])) => signed.extend((0..list.items().len()).map(|at| formation.index(0).index(at).index(axis))),
        _ => {}
    }
    let mut changes: Vec<_> = signed.into_iter().filter_map(|place| negated(spawner, place)).collect();
    let (aim, turn) =
        (spawner.field("aim").and_then(Node::word), spawner.field("turn").map_or(Some(0.0), Node::number));
    match (aim, usual.zip(turn)) {
        (None, Some((usual, turn))) => {
            let new = (flip.heading(usual + turn as f32) - usual + 180.0).rem_euclid(360.0) - 180.0;
            changes.extend((new != turn as f32).then(|| (Place::field("turn"), new.to_string())));
        }
        _ => changes.extend(negated(spawner, Place::field("turn"))),
    }
    let opposite = [("Up", "Down"), ("Down", "Up")].into_iter().find(|(way, _)| axis == 1 && aim == Some(way));
    changes.extend(opposite.map(|(_, way)| (Place::field("aim"), way.to_owned())));
    changes
}

fn negated(holder: &Node, place: Place) -> Option<(Place, String)> {
    let number = place.find(holder)?.number().filter(|number| *number != 0.0)?;
    Some((place, (-number).to_string()))
}
