//! Finds the entities near a place.

use glam::{UVec2, Vec2};
use smallvec::SmallVec;

/// An entity's bounding box, kept in the cell itself so that most misses touch no other memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occupant {
    pub centre: Vec2,
    pub half: Vec2,
    pub slot: u32,
    pub squad: u32,
}

/// A uniform grid over the field. Whatever lies outside is filed under the nearest cell.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    cells_per_px: f32,
    last: UVec2,
    cells: Vec<SmallVec<[Occupant; 1]>>,
    /// Around everything filed since the last clearing.
    min: Vec2,
    max: Vec2,
}

impl Grid {
    const SMALLEST_CELL: f32 = 48.0;
    const MOST_CELLS_A_SIDE: f32 = 512.0;

    pub fn new(field: Vec2) -> Self {
        let cells_per_px = 1.0 / (field.max_element() / Self::MOST_CELLS_A_SIDE).max(Self::SMALLEST_CELL);
        let last = (field * cells_per_px).as_uvec2();
        let cells = vec![SmallVec::new(); (last + 1).element_product() as usize];
        Self { cells_per_px, last, cells, min: Vec2::INFINITY, max: Vec2::NEG_INFINITY }
    }

    pub fn insert(&mut self, occupant: Occupant) {
        let (min, max) = (occupant.centre - occupant.half, occupant.centre + occupant.half);
        (self.min, self.max) = (self.min.min(min), self.max.max(max));
        self.under(min, max).for_each(|cell| self.cells[cell].push(occupant));
    }

    pub fn remove(&mut self, occupant: Occupant) {
        for cell in self.under(occupant.centre - occupant.half, occupant.centre + occupant.half) {
            self.cells[cell].retain(|other| other.slot != occupant.slot);
        }
    }

    pub fn clear(&mut self) {
        if self.min.x <= self.max.x {
            self.under(self.min, self.max).for_each(|cell| self.cells[cell].clear());
        }
        (self.min, self.max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
    }

    /// Visits every occupant whose box meets this one. One that spans cells may be visited more than once.
    #[inline]
    pub fn visit(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(&Occupant)) {
        if min.cmpgt(self.max).any() || max.cmplt(self.min).any() {
            return;
        }
        for cell in self.under(min, max) {
            for occupant in &self.cells[cell] {
                if (occupant.centre - occupant.half).cmple(max).all()
                    && (occupant.centre + occupant.half).cmpge(min).all()
                {
                    visit(occupant);
                }
            }
        }
    }

    #[inline]
    fn under(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> + use<> {
        let [from, to] = [min, max].map(|corner| (corner * self.cells_per_px).as_uvec2().min(self.last));
        let columns = self.last.x + 1;
        (from.y..to.y + 1).flat_map(move |row| (row * columns + from.x) as usize..(row * columns + to.x + 1) as usize)
    }
}
