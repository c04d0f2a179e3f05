//! Says of most small boxes that nothing is there, from half a cache line and without a branch.

use glam::{IVec2, IVec4, Vec4};
use prefetch_index::prefetch_index;

use super::BATCH;
use crate::sim::math::Bounds;

/// A cell is this many units wide. It knows what lies within twice that of its corner, which fits in seven bits.
const UNITS: i32 = 64;
const FARTHEST: i32 = 2 * UNITS - 1;
const EMPTY: u8 = FARTHEST as u8;
const SHARED_LANE: usize = 7;

/// Rounded copies of the boxes in a grid. It errs only towards saying that something may be there.
#[derive(Clone, Debug)]
pub struct Sieve {
    units_per_px: f32,
    last: IVec2,
    cells: Vec<Cell>,
}

/// Eight boxes by their four sides, the far ones counted from the far end. The last stands for all that do not fit.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Cell([[u8; 8]; 4]);

/// A box as the cell under its first corner sees it.
#[derive(Clone, Copy, Default)]
struct Question {
    cell: usize,
    own: IVec4,
}

impl Sieve {
    pub fn new(cells_per_px: f32, last: IVec2) -> Self {
        let cells = vec![Cell([[EMPTY; 8]; 4]); (last + 1).element_product() as usize];
        Self { units_per_px: cells_per_px * UNITS as f32, last, cells }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }

    pub fn clear(&mut self) {
        self.cells.fill(Cell([[EMPTY; 8]; 4]));
    }

    pub fn insert(&mut self, bounds: Bounds) {
        self.for_cells_near(bounds, |Cell(sides), own| {
            let lane = lane_with(sides, [EMPTY; 4]).unwrap_or(SHARED_LANE);
            sides.iter_mut().zip(own).for_each(|(side, value)| side[lane] = side[lane].min(value));
        });
    }

    /// Says whether no trace of it is left.
    pub fn remove(&mut self, bounds: Bounds) -> bool {
        let mut is_gone = true;
        self.for_cells_near(bounds, |Cell(sides), own| match lane_with(sides, own) {
            Some(lane) => sides.iter_mut().for_each(|side| side[lane] = EMPTY),
            None => is_gone = false,
        });
        is_gone
    }

    /// Each cell that knows of a box, with the box's sides as that has them.
    fn for_cells_near(&mut self, bounds: Bounds, mut change: impl FnMut(&mut Cell, [u8; 4])) {
        let corners = self.corners(bounds);
        let cells = corners / UNITS;
        for row in (cells.y - 1).max(0)..cells.w + 1 {
            for column in (cells.x - 1).max(0)..cells.z + 1 {
                let own =
                    (corners - IVec4::new(column, row, column, row) * UNITS).clamp(IVec4::ZERO, IVec4::splat(FARTHEST));
                let sides = [own.x, own.y, FARTHEST - own.z, FARTHEST - own.w].map(|side| side as u8);
                change(&mut self.cells[(row * (self.last.x + 1) + column) as usize], sides);
            }
        }
    }

    #[inline]
    pub fn may_meet(&self, bounds: Bounds) -> bool {
        self.answer(self.question(bounds))
    }

    /// A bit for each of a batch of boxes.
    #[inline]
    pub fn may_meet_each(&self, boxes: impl Iterator<Item = Bounds>) -> u64 {
        let (mut questions, mut count) = ([Question::default(); BATCH], 0);
        for (question, bounds) in questions.iter_mut().zip(boxes) {
            (*question, count) = (self.question(bounds), count + 1);
            prefetch_index(&self.cells, question.cell);
        }
        (0..count).fold(0, |bits, bit| bits | u64::from(self.answer(questions[bit])) << bit)
    }

    #[inline]
    fn question(&self, bounds: Bounds) -> Question {
        let corners = self.corners(bounds);
        let (column, row) = (corners.x >> UNITS.ilog2(), corners.y >> UNITS.ilog2());
        let own = corners - IVec4::new(column, row, column, row) * UNITS;
        Question { cell: (row * (self.last.x + 1) + column) as usize, own }
    }

    #[inline]
    fn answer(&self, Question { cell, own }: Question) -> bool {
        const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);
        const HIGH_BITS: u64 = LOW_BITS << 7;
        let Cell(sides) = self.cells[cell];
        // A lane keeps its high bit through the subtraction if its side is within the limit.
        let within = |(side, limit): ([u8; 8], i32)| {
            ((limit as u64).wrapping_mul(LOW_BITS) | HIGH_BITS).wrapping_sub(u64::from_ne_bytes(side))
        };
        let limits = [own.z, own.w, FARTHEST - own.x, FARTHEST - own.y];
        let lanes = sides.into_iter().zip(limits).map(within).fold(HIGH_BITS, |all, side| all & side);
        (lanes != 0) | ((own.z | own.w) > FARTHEST)
    }

    /// In units. What lies outside is moved to the border, which keeps boxes that meet meeting.
    #[inline]
    fn corners(&self, bounds: Bounds) -> IVec4 {
        let most = ((self.last + 1) * UNITS - 1).as_vec2();
        let units = (bounds.corners() * self.units_per_px).clamp(Vec4::ZERO, Vec4::from((most, most)));
        // Adding 2²³ leaves the rounded number in the low bits, which is much quicker than four casts.
        IVec4::from_array((units + 8_388_608.0).to_array().map(|units| (units.to_bits() & 0xffff) as i32))
    }
}

/// The first that has just this box, other than the shared one.
fn lane_with(sides: &[[u8; 8]; 4], wanted: [u8; 4]) -> Option<usize> {
    let differences = sides
        .iter()
        .zip(wanted)
        .fold(0, |all, (&side, value)| all | u64::from_le_bytes(side) ^ u64::from_le_bytes([value; 8]));
    differences.to_le_bytes()[..SHARED_LANE].iter().position(|&difference| difference == 0)
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::sim::math::Dice;

    #[test]
    fn it_never_misses_a_box_and_rules_out_most_empty_places() {
        let mut dice = Dice::new(1);
        let mut some_box = |largest: f32| {
            let [x, y] = [(); 2].map(|()| dice.between(-60.0, 860.0));
            let half = Vec2::new(dice.between(0.5, largest), dice.between(0.5, largest));
            Bounds::swept(Vec2::new(x, y), Vec2::new(x, y), half)
        };
        for count in [10, 100, 1000] {
            let mut boxes: Vec<_> = (0..2 * count).map(|_| some_box(12.0)).collect();
            let mut sieve = Sieve::new(1.0 / 48.0, IVec2::splat(16));
            boxes.iter().for_each(|&bounds| sieve.insert(bounds));
            boxes.drain(count..).for_each(|bounds| _ = sieve.remove(bounds));
            let mut false_alarms = 0;
            for largest in [8.0, 8.0, 8.0, 70.0].repeat(2000) {
                let probe = some_box(largest);
                let meets = boxes.iter().any(|bounds| bounds.meets(probe));
                assert!(!meets || sieve.may_meet(probe), "{probe:?}");
                assert_eq!(
                    sieve.may_meet_each([boxes[0], probe].into_iter()),
                    1 | u64::from(sieve.may_meet(probe)) << 1
                );
                false_alarms += usize::from(largest == 8.0 && !meets && sieve.may_meet(probe));
            }
            assert!(count > 100 || false_alarms < 600, "{false_alarms} of 6000");
        }
    }
}
