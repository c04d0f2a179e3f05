//! One level as the canvas sees it, and the edits that are particular to levels.

mod arranging;
mod clipboard;
mod grid;
mod grids;
mod things;

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec2;
use mortar_engine::{
    Content, Definition, PackFile, World,
    defs::{DefType, Lattice, Level},
};

pub use self::{
    arranging::{Alignment, Flip},
    grid::{Cell, Grid, cells_between},
    grids::{Grids, KindName, Layer},
    things::{Item, Marker, is_steered, point_text},
};
use crate::project::{FilePath, Project};

/// A level as of one revision of the project.
pub struct LevelView {
    pub file: String,
    /// The level as it starts, without its grids.
    pub world: World,
    pub grids: Grids,
    /// The project's revision that `grids` matches. Painting keeps the two in step without a reload.
    pub revision: u64,
    /// The kinds that have been painted over since it was last tidied.
    displaced: BTreeSet<KindName>,
}

impl LevelView {
    /// `None` unless the file is a level without errors.
    pub fn of(project: &mut Project, file: &FilePath) -> Option<Self> {
        Self::is_for(file).then(|| project.refresh());
        let definition = project.definition(file).filter(|_| Self::is_for(file))?;
        let world = World::without_grids(project.content().clone(), project.content().find(&definition.id)?);
        let (grids, revision) = (Grids::of(&world), project.revision());
        Some(Self { file: file.to_owned(), grids, world, revision, displaced: BTreeSet::new() })
    }

    /// Whether a file is one that the canvas shows.
    pub fn is_for(file: &FilePath) -> bool {
        matches!(PackFile::defined_at(file), Some((DefType::Level, _)))
    }

    pub fn content(&self) -> &Arc<Content> {
        self.world.content()
    }

    pub fn level(&self) -> &Level {
        &self.content()[self.world.level()]
    }

    pub fn about(&self) -> &Arc<Definition> {
        self.content().about(self.world.level())
    }

    pub fn lattice(&self) -> Lattice {
        self.world.lattice()
    }

    pub fn field(&self) -> Vec2 {
        self.world.field()
    }

    /// That of its first cell or, if it has none, of its first spawner.
    pub fn first_kind(&self) -> Option<KindName> {
        let mut spawned = self.level().spawners.iter().flat_map(|spawner| spawner.pattern.candidates(self.content()));
        let painted = self.grid().cells().find_map(|cell| self.grids.name_at(Layer::Main, cell)).cloned();
        painted.or_else(|| spawned.next().map(|(kind, _)| self.content().about(kind).id.as_str().into()))
    }

    pub fn grid(&self) -> Grid {
        Grid { origin: self.lattice().origin.0, cell: self.lattice().cell.0, size: self.grids.size }
    }

    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        self.lattice().origin.0 + (cell.as_vec2() + 0.5) * self.lattice().cell.0
    }
}
