//! Finds the entities near a place.

use glam::{UVec2, Vec2};
use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::{EntityId, Sieve};
use crate::sim::math::Bounds;

/// An entity's bounding box, kept in the cell itself so that most misses touch no other memory.
#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub centre: Vec2,
    pub half: Vec2,
    pub id: EntityId,
    pub archetype: u32,
}

/// One cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Cell(SmallVec<[Occupant; 2]>);

/// A uniform grid over the field. Whatever lies outside is filed under the nearest cell.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    cells_per_px: f32,
    last: UVec2,
    cells: Vec<Cell>,
    /// What would cover too many cells, and so is looked at in every search.
    large: Vec<Occupant>,
    /// The most that any cell has held since the last clearing.
    fullest: usize,
    /// Around everything filed since the last clearing.
    extent: Bounds,
    /// Made only once a crowd searches the grid. It keeps what has been removed, which is counted.
    sieve: Option<Sieve>,
    filed: usize,
    removed: usize,
}

impl Occupant {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.centre - self.half, self.centre + self.half)
    }
}

impl Grid {
    const SMALLEST_CELL: f32 = 48.0;
    const MOST_CELLS_COVERED: u32 = 32;
    const MOST_CELLS_A_SIDE: f32 = 512.0;

    pub fn new(field: Vec2) -> Self {
        let cells_per_px = 1.0 / (field.max_element() / Self::MOST_CELLS_A_SIDE).max(Self::SMALLEST_CELL);
        let last = (field * cells_per_px).as_uvec2();
        let cells = vec![Cell::default(); (last + 1).element_product() as usize];
        Self { cells_per_px, last, cells, ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        let spilled =
            self.cells.iter().filter(|Cell(cell)| cell.len() > 2).map(|Cell(cell)| cell.len().next_power_of_two());
        self.sieve.as_ref().map_or(0, Sieve::bytes)
            + size_of_val(&self.cells[..])
            + spilled.sum::<usize>() * size_of::<Occupant>()
    }

    pub fn insert(&mut self, occupant: Occupant) {
        self.extent = self.extent.join(occupant.bounds());
        if self.is_large(&occupant) {
            return self.large.push(occupant);
        }
        self.filed += 1;
        self.sieve.iter_mut().for_each(|sieve| sieve.insert(occupant.bounds()));
        for cell in self.under(occupant.bounds()) {
            self.cells[cell].0.push(occupant);
            self.fullest = self.fullest.max(self.cells[cell].0.len());
        }
    }

    pub fn remove(&mut self, occupant: Occupant) {
        let find = |among: &[Occupant]| among.iter().rposition(|other| other.id == occupant.id);
        if self.is_large(&occupant) {
            if let Some(at) = find(&self.large) {
                self.large.swap_remove(at);
            }
            return;
        }
        self.removed += 1;
        for cell in self.under(occupant.bounds()) {
            if let Some(at) = find(&self.cells[cell].0) {
                self.cells[cell].0.swap_remove(at);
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

    pub fn extent(&self) -> Bounds {
        self.extent
    }

    /// Gets ready for very many searches.
    pub fn expect_crowd(&mut self) {
        let is_stale = self.removed > self.filed / 8 + self.cells.len() / 64;
        if self.sieve.is_none() || is_stale {
            let sieve = self.sieve.get_or_insert_with(|| Sieve::new(self.cells_per_px, self.last.as_ivec2()));
            sieve.clear();
            for (index, Cell(cell)) in self.cells.iter().enumerate() {
                let is_first = |occupant: &&Occupant| {
                    cells_under(occupant.bounds(), self.cells_per_px, self.last).next() == Some(index)
                };
                cell.iter().filter(is_first).for_each(|occupant| sieve.insert(occupant.bounds()));
            }
            (self.filed, self.removed) = (self.filed.saturating_sub(self.removed), 0);
        }
    }

    /// If not, [`visit`](Self::visit) finds nothing.
    #[inline]
    pub fn may_meet(&self, bounds: Bounds) -> bool {
        match &self.sieve {
            Some(sieve) => sieve.may_meet(bounds) | self.large.iter().any(|occupant| occupant.bounds().meets(bounds)),
            None => bounds.meets(self.extent),
        }
    }

    /// The same for each of a batch of boxes, as a bit.
    #[inline]
    pub fn may_meet_each(&self, boxes: impl DoubleEndedIterator<Item = Bounds>) -> u64 {
        match &self.sieve {
            Some(sieve) if self.large.is_empty() => sieve.may_meet_each(boxes),
            _ => boxes.rev().fold(0, |bits, bounds| bits << 1 | u64::from(self.may_meet(bounds))),
        }
    }

    /// Has the cells that a search of a small box will read brought into the cache meanwhile.
    #[inline]
    pub fn fetch(&self, bounds: Bounds) {
        let [left, top, right, bottom] = corner_cells(bounds, self.cells_per_px, self.last);
        for row in [top, bottom].map(|row| row * (self.last.x as usize + 1)) {
            prefetch_index(&self.cells, row + left);
            prefetch_index(&self.cells, row + right);
        }
    }

    pub fn clear(&mut self) {
        if self.extent.meets(self.extent) {
            self.under(self.extent).for_each(|cell| self.cells[cell].0.clear());
        }
        self.large.clear();
        (self.extent, self.fullest, self.sieve, self.filed) = (Bounds::NONE, 0, None, 0);
    }

    /// Visits every occupant whose box meets this one. One that spans cells may be visited more than once.
    #[inline]
    pub fn visit(&self, bounds: Bounds, mut visit: impl FnMut(&Occupant)) {
        if !bounds.meets(self.extent) {
            return;
        }
        let [left, top, right, bottom] = corner_cells(bounds, self.cells_per_px, self.last);
        let columns = self.last.x as usize + 1;
        let (mut occupants, mut row, mut column) = (&self.large[..], top, left);
        // One loop with one call, so that `visit` is inlined into it.
        loop {
            for occupant in occupants {
                if occupant.bounds().meets(bounds) {
                    visit(occupant);
                }
            }
            if row > bottom {
                return;
            }
            occupants = &self.cells[row * columns + column].0;
            (row, column) = if column < right { (row, column + 1) } else { (row + 1, left) };
        }
    }

    fn under(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        cells_under(bounds, self.cells_per_px, self.last)
    }
}

#[inline]
fn corner_cells(bounds: Bounds, cells_per_px: f32, last: UVec2) -> [usize; 4] {
    (bounds.corners() * cells_per_px).as_uvec4().min((last, last).into()).to_array().map(|cell| cell as usize)
}

#[inline]
fn cells_under(bounds: Bounds, cells_per_px: f32, last: UVec2) -> impl Iterator<Item = usize> {
    let ([left, top, right, bottom], columns) = (corner_cells(bounds, cells_per_px, last), last.x as usize + 1);
    (top..bottom + 1).flat_map(move |row| row * columns + left..row * columns + right + 1)
}
