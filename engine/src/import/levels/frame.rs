//! How a map lies in the field.

use glam::{IVec2, Vec2};

use super::{check_size, game::Game};
use crate::{
    defs::Mode,
    import::{
        files::{Refusal, refusal},
        model::{Layer, LayerContents, Map},
        writing::{FURTHEST, pair},
    },
};

/// A map that would have to shrink to less than this keeps its size, and scrolls.
const LEAST_SCALE: f32 = 0.5;

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The size of a tile in the map.
    pub tile: Vec2,
    pub scale: f32,
    pub first_cell: IVec2,
    pub cells: IVec2,
    origin: Vec2,
    /// If that is larger than the view.
    pub field: Option<Vec2>,
    /// Whether the map is only where the mode has its grid, with the rest of the field around it.
    pub is_inset: bool,
}

impl Frame {
    pub fn new(map: &Map, game: &Game) -> Result<Self, Refusal> {
        let mut frame = Self { tile: map.tile_size, scale: 1.0, ..Self::default() };
        let filled = map.layers.iter().flat_map(|layer| {
            let cells = if let LayerContents::Cells(cells) = &layer.holds { &cells[..] } else { &[] };
            cells.iter().map(move |(cell, _)| cell + frame.whole_cells_of(layer))
        });
        let corners = filled.chain(map.cells.into_iter().flat_map(|cells| [IVec2::ZERO, cells - 1]));
        let bounds = corners.map(|cell| (cell, cell)).reduce(|(min, max), (cell, _)| (min.min(cell), max.max(cell)));
        let (min, max) = bounds.unwrap_or_default();
        (frame.first_cell, frame.cells) = (min, max - min + 1);
        check_size(frame.cells.as_uvec2(), &map.place)?;
        frame.fit(game);
        if frame.cell().min_element() < 1.0 || frame.field.is_some_and(|field| field.max_element() > FURTHEST) {
            let message = format!("tiles of {} × {} px do not fit in a level", frame.tile.x, frame.tile.y);
            return Err(refusal(&map.place, message, "give them another size"));
        }
        Ok(frame)
    }

    fn fit(&mut self, game: &Game) {
        let (size, view, lattice) = (self.tile * self.cells.as_vec2(), game.mode.field.0, game.mode.lattice);
        if size == view {
            return;
        }
        if game.walls.is_some() {
            // A tile is a cell, so that the game's jumps and speeds suit the map.
            self.scale = lattice.cell.0.y / self.tile.y;
            let field = view.max(size * self.scale);
            (self.origin, self.field) = (((field - size * self.scale) / 2.0).floor(), (field != view).then_some(field));
            return;
        }
        let room = lattice.cell.0 * Vec2::new(lattice.columns.0 as f32, lattice.rows.0 as f32);
        let fitting = (room / size).min_element().min(1.5 * lattice.cell.0.x / self.tile.x);
        let scrolls = (room / size).min_element() < LEAST_SCALE && size.cmpgt(view).any();
        // Whole pixels keep the seams between cells clean.
        let width = Some((fitting * self.tile.x).floor()).filter(|&width| width >= 8.0);
        self.scale = if scrolls { 1.0 } else { width.map_or(fitting, |width| width / self.tile.x) };
        let spare = (room - size * self.scale).max(Vec2::ZERO);
        self.origin = lattice.origin.0 + Vec2::X * spare.x / 2.0;
        self.field = scrolls.then(|| view + (size - room).max(Vec2::ZERO));
        self.is_inset = true;
    }

    /// The size of a tile in the field.
    pub fn cell(&self) -> Vec2 {
        self.tile * self.scale
    }

    /// How far a layer's offset moves its tiles.
    pub fn whole_cells_of(&self, layer: &Layer) -> IVec2 {
        (layer.appearance.offset / self.tile).round().as_ivec2()
    }

    /// A point of the map as one of the field.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.origin + (point - self.first_cell.as_vec2() * self.tile) * self.scale
    }

    /// What keeps a mode's own things where they are from the middle of the bottom edge, if the field has grown.
    pub fn shift_of_own_things(&self, mode: &Mode) -> Option<Vec2> {
        let field = self.field.filter(|_| self.is_inset && mode.script.things.iter().any(|it| !it.name.is_empty()))?;
        Some((field - mode.field.0) * Vec2::new(0.5, 1.0))
    }

    pub fn lattice(&self) -> String {
        let IVec2 { x, y } = self.cells;
        format!("(origin: {}, cell: {}, columns: {x}, rows: {y})", pair(self.origin), pair(self.cell()))
    }
}
