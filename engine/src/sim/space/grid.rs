//! Finds what stands still near a place.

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

/// Only the cells from the first that has been used to the last, so that empty field costs nothing.
#[derive(Clone, Debug, Default)]
struct Row {
    first: usize,
    cells: Vec<Cell>,
}

/// A uniform grid over the field. Whatever lies outside is filed under the nearest cell.
///
/// Its cells and their order settle ties in the first simulation, and so must stay as they are.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    cells_per_px: f32,
    last: UVec2,
    rows: Vec<Row>,
    /// What would cover too many cells, and so is looked at in every search.
    large: Vec<Occupant>,
    /// Around everything that has been filed.
    extent: Bounds,
    /// Made only once a crowd searches the grid. It keeps some of what has been removed, which is counted.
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

impl Row {
    #[inline]
    fn between(&self, left: usize, right: usize) -> &[Cell] {
        let end = (right + 1).saturating_sub(self.first).min(self.cells.len());
        &self.cells[left.saturating_sub(self.first).min(end)..end]
    }

    fn widened_to(&mut self, left: usize, right: usize) -> &mut [Cell] {
        if self.cells.is_empty() {
            self.first = left;
        } else if left < self.first {
            self.cells.splice(..0, std::iter::repeat_n(Cell::default(), self.first - left));
            self.first = left;
        }
        self.cells.resize_with(self.cells.len().max(right + 1 - self.first), Cell::default);
        &mut self.cells[left - self.first..=right - self.first]
    }
}

impl Grid {
    const SMALLEST_CELL: f32 = 48.0;
    const MOST_CELLS_COVERED: f32 = 32.0;
    const MOST_CELLS_A_SIDE: f32 = 512.0;

    pub fn new(field: Vec2) -> Self {
        let cells_per_px = 1.0 / (field.max_element() / Self::MOST_CELLS_A_SIDE).max(Self::SMALLEST_CELL);
        let last = (field * cells_per_px).as_uvec2();
        Self { cells_per_px, last, rows: vec![Row::default(); last.y as usize + 1], ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        let spilled = |Cell(cell): &Cell| if cell.len() > 2 { cell.len().next_power_of_two() } else { 0 };
        let cells = self.rows.iter().flat_map(|row| &row.cells);
        self.sieve.as_ref().map_or(0, Sieve::bytes)
            + size_of_val(&self.rows[..])
            + cells.map(|cell| size_of::<Cell>() + spilled(cell) * size_of::<Occupant>()).sum::<usize>()
    }

    pub fn insert(&mut self, occupant: Occupant) {
        self.extent = self.extent.join(occupant.bounds());
        if self.is_large(&occupant) {
            return self.large.push(occupant);
        }
        self.filed += 1;
        self.sieve.iter_mut().for_each(|sieve| sieve.insert(occupant.bounds()));
        self.cells_under(occupant.bounds()).for_each(|Cell(cell)| cell.push(occupant));
    }

    pub fn remove(&mut self, occupant: Occupant) {
        let find = |among: &[Occupant]| among.iter().rposition(|other| other.id == occupant.id);
        if self.is_large(&occupant) {
            if let Some(at) = find(&self.large) {
                self.large.swap_remove(at);
            }
            return;
        }
        self.filed -= 1;
        self.removed += usize::from(self.sieve.as_mut().is_some_and(|sieve| !sieve.remove(occupant.bounds())));
        for Cell(cell) in self.cells_under(occupant.bounds()) {
            if let Some(at) = find(cell) {
                cell.swap_remove(at);
            }
        }
    }

    /// How many lie in a pile with one of its occupants.
    pub fn pile_at(&self, occupant: &Occupant) -> usize {
        let [left, top, ..] = self.corner_cells(occupant.bounds());
        let cell = self.rows[top].between(left, left).first();
        if self.is_large(occupant) { self.large.len() } else { cell.map_or(0, |Cell(cell)| cell.len()) }
    }

    /// The cell in which a search of a box would first come on an occupant, by row and column; none for one that it
    /// would come on before any cell.
    pub fn first_meeting(&self, occupant: &Occupant, bounds: Bounds) -> Option<(usize, usize)> {
        let ([left, top, ..], [own_left, own_top, ..]) =
            (self.corner_cells(bounds), self.corner_cells(occupant.bounds()));
        (!self.is_large(occupant)).then_some((top.max(own_top), left.max(own_left)))
    }

    fn is_large(&self, occupant: &Occupant) -> bool {
        (occupant.half * 2.0 * self.cells_per_px + 1.0).element_product() > Self::MOST_CELLS_COVERED
    }

    pub fn extent(&self) -> Bounds {
        self.extent
    }

    /// Gets ready for very many searches.
    pub fn expect_crowd(&mut self) {
        let is_stale = self.removed > self.filed / 3 + (self.last + 1).element_product() as usize / 64;
        if self.sieve.is_none() || is_stale {
            let mut sieve = self.sieve.take().unwrap_or_else(|| Sieve::new(self.cells_per_px, self.last.as_ivec2()));
            sieve.clear();
            for (top, Row { first, cells }) in self.rows.iter().enumerate() {
                for (left, Cell(cell)) in (*first..).zip(cells) {
                    let begins_here = |occupant: &&Occupant| self.corner_cells(occupant.bounds())[..2] == [left, top];
                    cell.iter().filter(begins_here).for_each(|occupant| sieve.insert(occupant.bounds()));
                }
            }
            (self.sieve, self.removed) = (Some(sieve), 0);
        }
    }

    /// If not, [`visit`](Self::visit) finds nothing.
    #[inline]
    fn may_meet(&self, bounds: Bounds) -> bool {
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
        let [left, top, right, bottom] = self.corner_cells(bounds);
        for Row { first, cells } in [&self.rows[top], &self.rows[bottom]] {
            prefetch_index(cells, left.wrapping_sub(*first));
            prefetch_index(cells, right.wrapping_sub(*first));
        }
    }

    /// Visits every occupant whose box meets this one. One that spans cells may be visited more than once.
    #[inline]
    pub fn visit(&self, bounds: Bounds, mut visit: impl FnMut(&Occupant)) {
        if !bounds.meets(self.extent) {
            return;
        }
        let [left, top, right, bottom] = self.corner_cells(bounds);
        let mut cells = self.rows[top..=bottom].iter().flat_map(|row| row.between(left, right));
        let mut occupants = &self.large[..];
        // One loop with one call, so that `visit` is inlined into it.
        loop {
            occupants.iter().filter(|occupant| occupant.bounds().meets(bounds)).for_each(&mut visit);
            let Some(Cell(next)) = cells.next() else { return };
            occupants = next;
        }
    }

    fn cells_under(&mut self, bounds: Bounds) -> impl Iterator<Item = &mut Cell> {
        let [left, top, right, bottom] = self.corner_cells(bounds);
        self.rows[top..=bottom].iter_mut().flat_map(move |row| row.widened_to(left, right))
    }

    /// Left, top, right and bottom.
    #[inline]
    fn corner_cells(&self, bounds: Bounds) -> [usize; 4] {
        (bounds.corners() * self.cells_per_px)
            .as_uvec4()
            .min((self.last, self.last).into())
            .to_array()
            .map(|cell| cell as usize)
    }
}
