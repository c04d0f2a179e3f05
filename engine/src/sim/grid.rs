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
    /// What would cover too many cells, and so is looked at in every search.
    large: Vec<Occupant>,
    /// The most that any cell has held since the last clearing.
    fullest: usize,
    /// Around everything filed since the last clearing.
    min: Vec2,
    max: Vec2,
}

impl Grid {
    const SMALLEST_CELL: f32 = 48.0;
    const MOST_CELLS_COVERED: u32 = 32;
    const MOST_CELLS_A_SIDE: f32 = 512.0;

    pub fn new(field: Vec2) -> Self {
        let cells_per_px = 1.0 / (field.max_element() / Self::MOST_CELLS_A_SIDE).max(Self::SMALLEST_CELL);
        let last = (field * cells_per_px).as_uvec2();
        let cells = vec![SmallVec::new(); (last + 1).element_product() as usize];
        Self { cells_per_px, last, cells, large: Vec::new(), fullest: 0, min: Vec2::INFINITY, max: Vec2::NEG_INFINITY }
    }

    pub fn bytes(&self) -> usize {
        let spilled = self.cells.iter().filter(|cell| cell.len() > 1).map(|cell| cell.len().next_power_of_two());
        size_of_val(&self.cells[..]) + spilled.sum::<usize>() * size_of::<Occupant>()
    }

    pub fn insert(&mut self, occupant: Occupant) {
        let (min, max) = (occupant.centre - occupant.half, occupant.centre + occupant.half);
        (self.min, self.max) = (self.min.min(min), self.max.max(max));
        if self.is_large(&occupant) {
            return self.large.push(occupant);
        }
        for cell in self.under(min, max) {
            self.cells[cell].push(occupant);
            self.fullest = self.fullest.max(self.cells[cell].len());
        }
    }

    pub fn remove(&mut self, occupant: Occupant) {
        let find = |among: &[Occupant]| among.iter().rposition(|other| other.slot == occupant.slot);
        if self.is_large(&occupant) {
            if let Some(at) = find(&self.large) {
                self.large.swap_remove(at);
            }
            return;
        }
        for cell in self.under(occupant.centre - occupant.half, occupant.centre + occupant.half) {
            if let Some(at) = find(&self.cells[cell]) {
                self.cells[cell].swap_remove(at);
            }
        }
    }

    /// How many occupants a search of one place may have to look at.
    pub fn crowding(&self) -> usize {
        self.fullest + self.large.len()
    }

    /// The same for a search of a box, which may cover so many cells that they count too.
    pub fn crowding_within(&self, half: Vec2) -> usize {
        let cells = (half * 2.0 * self.cells_per_px + 1.0).as_uvec2().min(self.last + 1).element_product();
        self.crowding() + if cells > Self::MOST_CELLS_COVERED { cells as usize * (self.fullest + 1) } else { 0 }
    }

    fn is_large(&self, occupant: &Occupant) -> bool {
        (occupant.half * 2.0 * self.cells_per_px + 1.0).element_product() > Self::MOST_CELLS_COVERED as f32
    }

    pub fn clear(&mut self) {
        if self.min.x <= self.max.x {
            self.under(self.min, self.max).for_each(|cell| self.cells[cell].clear());
        }
        self.large.clear();
        (self.min, self.max, self.fullest) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0);
    }

    /// Visits every occupant whose box meets this one. One that spans cells may be visited more than once.
    #[inline]
    pub fn visit(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(&Occupant)) {
        if min.cmpgt(self.max).any() || max.cmplt(self.min).any() {
            return;
        }
        let mut visit_those_that_meet = |occupants: &[Occupant]| {
            let meets = |o: &&Occupant| (o.centre - o.half).cmple(max).all() && (o.centre + o.half).cmpge(min).all();
            occupants.iter().filter(meets).for_each(&mut visit);
        };
        visit_those_that_meet(&self.large);
        self.under(min, max).for_each(|cell| visit_those_that_meet(&self.cells[cell]));
    }

    #[inline]
    fn under(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> + use<> {
        let [from, to] = [min, max].map(|corner| (corner * self.cells_per_px).as_uvec2().min(self.last));
        let columns = self.last.x + 1;
        (from.y..to.y + 1).flat_map(move |row| (row * columns + from.x) as usize..(row * columns + to.x + 1) as usize)
    }
}
