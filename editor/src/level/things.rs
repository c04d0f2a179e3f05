//! What a level has besides its grids: placements, paths and spawners.

use glam::Vec2;
use mortar_engine::{
    defs::{DefType, Id, Kind, Motion, Namespace, Shape, WordType},
    text::Node,
};

use super::LevelView;
use crate::project::{Place, Project};

/// One of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    /// By its place among the placements in the level's own file.
    Thing(usize),
    Spawner(usize),
    Path(String),
}

impl Item {
    pub fn place(&self) -> Place {
        match self {
            Self::Thing(index) => Place::field("things").index(*index),
            Self::Spawner(index) => Place::field("spawners").index(*index),
            Self::Path(name) => Place::field("paths").key(name),
        }
    }
}

/// Where a placement or a spawner is on the canvas.
pub struct Marker {
    pub item: Item,
    pub at: Vec2,
    pub size: Vec2,
    pub kind: Option<Id<Kind>>,
    /// One that starts on a path, or at a computed place, is where that puts it.
    pub movable: bool,
    /// In degrees.
    pub rotation: f32,
}

pub fn point_text(point: Vec2) -> String {
    let rounded = (point * 100.0).round() / 100.0 + 0.0;
    format!("({}, {})", rounded.x, rounded.y)
}

/// Whether a player's controls move it.
pub fn is_steered(kind: &Kind) -> bool {
    kind.motion.iter().any(Motion::is_steered)
}

impl LevelView {
    pub(super) fn is_computed(&self, place: &Place) -> bool {
        let node = place.find(&self.about().tree);
        node.is_some_and(|node| node.text().is_some() || node.items().iter().any(|part| part.text().is_some()))
    }

    /// What is written of an item. The file's placements come after those that it inherits.
    pub(super) fn written(&self, project: &mut Project, item: &Item) -> Option<Node> {
        item.place().find(&project.parsed(&self.file).root).or(item.place().find(&self.about().tree)).cloned()
    }

    /// The name itself, or else with the first number that no path has.
    pub(super) fn free_path_name(&self, project: &mut Project, name: &str) -> String {
        let root = project.parsed(&self.file).root;
        let is_free = |name: &String| {
            [&root, &self.about().tree].iter().all(|tree| Item::Path(name.clone()).place().find(tree).is_none())
        };
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
        names.find(is_free).expect("the names never run out")
    }

    /// Also wherever the file follows it. Says whether the path is the file's own and the name was free.
    pub fn rename_path(&self, project: &mut Project, old: &str, new: &str) -> bool {
        let is_own = Item::Path(old.to_owned()).place().find(&project.parsed(&self.file).root).is_some();
        let can_be = is_own && self.free_path_name(project, new) == new;
        project.respell(&self.file, DefType::Level, |mention| {
            let is_it =
                mention.namespace == Namespace::Word(WordType::PathName) && mention.name().to_lowercase() == old;
            (can_be && is_it).then(|| new.to_owned())
        });
        can_be
    }

    pub fn markers(&self) -> Vec<Marker> {
        let (content, level, cell) = (self.content(), self.level(), self.lattice().cell.0);
        let path = |name| level.paths.get(name).filter(|path| !path.relative);
        let nodes = self.about().tree.items_of("things");
        let mut own: Vec<_> = nodes
            .iter()
            .zip(&level.script.things)
            .filter(|(node, _)| node.span.source().name == self.about().file.name)
            .collect();
        own.sort_by_key(|(node, _)| node.span.range().start);
        let things = own.into_iter().enumerate().map(|(index, (_, thing))| {
            let on_path = thing.path.and_then(path).map(|path| path.point_at(thing.along.0 * path.length()));
            let (at, size) = (on_path.unwrap_or(thing.at.0), content[thing.kind].size(cell));
            Marker {
                item: Item::Thing(index),
                at,
                size,
                kind: Some(thing.kind),
                movable: on_path.is_none(),
                rotation: thing.rotation.0,
            }
        });
        let spawners = level.spawners.iter().enumerate().map(|(index, spawner)| {
            let pattern = &spawner.pattern;
            let on_path = pattern.path.and_then(path).map(|path| path.points[0]).filter(|_| pattern.at.is_none());
            let kind = pattern.candidates(content).next().map(|(kind, _)| kind);
            let at = pattern.at.or(on_path).map_or(self.field() / 2.0, |at| at.0);
            Marker {
                item: Item::Spawner(index),
                at,
                size: kind.map_or(cell, |kind| content[kind].size(cell)),
                kind,
                movable: on_path.is_none() && !self.is_computed(&Item::Spawner(index).place().then("at")),
                rotation: 0.0,
            }
        });
        things.chain(spawners).collect()
    }

    /// Each path's name, and its points where they are drawn. A relative one is drawn from the first thing that
    /// follows it, or else from the middle of the field.
    pub fn paths(&self) -> impl Iterator<Item = (&str, &mortar_engine::defs::Path, Vec2)> {
        self.level().paths.iter().map(|(name, path)| {
            let things =
                self.level().script.things.iter().filter(|thing| thing.path == Some(*name)).map(|thing| thing.at);
            let spawns = self
                .level()
                .spawners
                .iter()
                .filter(|spawner| spawner.pattern.path == Some(*name))
                .filter_map(|s| s.pattern.at);
            let origin = things.chain(spawns).next().map_or(self.field() / 2.0, |at| at.0);
            (self.content().spelling(*name), path, if path.relative { origin } else { Vec2::ZERO })
        })
    }

    /// The last path, if nothing follows it yet.
    pub fn unused_path(&self) -> Option<&str> {
        let level = self.level();
        let &(last, _) = level.paths.last()?;
        let things = level.script.things.iter().map(|thing| thing.path);
        let mut followed = things.chain(level.spawners.iter().map(|spawner| spawner.pattern.path));
        followed.all(|path| path != Some(last)).then(|| self.content().spelling(last))
    }

    pub fn add_thing(&self, project: &mut Project, kind: &str, at: Vec2) -> Item {
        let text = format!("(kind: {}, at: {})", project.reference(DefType::Kind, kind), point_text(at));
        Item::Thing(project.push(&self.file, &Place::field("things"), &[text]))
    }

    /// A wave of five that comes in from the top, or along a path.
    pub fn add_spawner(&self, project: &mut Project, kind: &str, start: f32, path: Option<&str>) -> Item {
        let from = match path {
            Some(path) => format!("path: {}", mortar_engine::text::quote(path)),
            None => format!("at: {}", point_text(Vec2::new(self.field().x / 2.0, -24.0))),
        };
        let text =
            format!("(kind: {}, start: {start}, every: 0.5, times: 5, {from})", project.reference(DefType::Kind, kind));
        Item::Spawner(project.push(&self.file, &Place::field("spawners"), &[text]))
    }

    pub fn add_path(&self, project: &mut Project, start: Vec2) -> Item {
        let mut names = (1..).map(|number| format!("path_{number}"));
        let item = Item::Path(names.find(|name| self.paths().all(|(taken, ..)| taken != name)).unwrap_or_default());
        project.set(&self.file, &item.place(), &format!("(points: [{}], smooth: true)", point_text(start)));
        item
    }

    /// A new path, and a placement of a kind that has it as its shape.
    pub fn add_chain(&self, project: &mut Project, kind: &str, start: Vec2) -> Item {
        let item = self.add_path(project, start);
        if let Item::Path(name) = &item {
            project.remove(&self.file, &item.place().then("smooth"));
            let text = format!(
                "(kind: {}, path: {})",
                project.reference(DefType::Kind, kind),
                mortar_engine::text::quote(name)
            );
            project.push(&self.file, &Place::field("things"), &[text]);
        }
        item
    }

    pub fn is_chain(&self, kind: &str) -> bool {
        self.content().find::<Kind>(kind).is_some_and(|kind| matches!(self.content()[kind].shape, Shape::Chain(_)))
    }

    /// Gives a placement a rotation, in whole degrees.
    pub fn turn_to(&self, project: &mut Project, item: &Item, degrees: f32) {
        let place = item.place().then("rotation");
        match ((degrees + 180.0).rem_euclid(360.0) - 180.0).round() {
            0.0 => project.remove(&self.file, &place),
            degrees => project.set(&self.file, &place, &degrees.to_string()),
        }
    }

    /// A copy of a placement so far to one side, or of a spawner a little later.
    pub fn duplicate(&self, project: &mut Project, item: &Item, aside: f32) -> Option<Item> {
        let text = self.written(project, item)?.to_string();
        let (copy, field, value) = match item {
            Item::Thing(_) => {
                let at = self.markers().into_iter().find(|marker| marker.item == *item)?.at + aside * Vec2::X;
                (Item::Thing(project.push(&self.file, &Place::field("things"), &[text])), "at", point_text(at))
            }
            Item::Spawner(index) => {
                let start = self.level().spawners.get(*index)?.start.get() + 3.0;
                (
                    Item::Spawner(project.push(&self.file, &Place::field("spawners"), &[text])),
                    "start",
                    start.to_string(),
                )
            }
            Item::Path(name) => {
                let copy = Item::Path(self.free_path_name(project, name));
                project.set(&self.file, &copy.place(), &text);
                return Some(copy);
            }
        };
        project.set(&self.file, &copy.place().then(field), &value);
        project.remove(&self.file, &copy.place().then("name"));
        Some(copy)
    }

    /// Removes one. Whatever followed a path that is removed no longer does.
    pub fn delete(&self, project: &mut Project, item: &Item) {
        if let Item::Path(name) = item {
            let root = project.parsed(&self.file).root;
            for list in ["things", "spawners"].map(Place::field) {
                let followers = (0..list.find(&root).map_or(0, |node| node.items().len()))
                    .map(|index| list.index(index).then("path"));
                followers
                    .filter(|place| place.find(&root).and_then(Node::text).is_some_and(|it| it.to_lowercase() == *name))
                    .for_each(|place| project.remove(&self.file, &place));
            }
        }
        project.remove(&self.file, &item.place());
    }
}
