//! Finds the points of a crowd that are in a box, or nearest to a place.

use glam::{UVec2, Vec2};

use crate::sim::math::Bounds;

/// Points sorted into grids that fit them: as large as they are spread, and as fine as they are many. So empty field
/// costs nothing. Where they bunch, the bunch gets a finer grid of its own.
#[derive(Clone, Debug, Default)]
pub struct Bins {
    layers: Vec<Layer>,
    /// By layer and then by cell, so that a row of cells is one slice.
    points: Vec<Point>,
    /// Where each cell's points begin.
    starts: Vec<u32>,
    /// Where each number is among the points.
    places: Vec<u32>,
    unfiled: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    at: Vec2,
    number: u32,
}

#[derive(Clone, Copy, Debug)]
struct Layer {
    bounds: Bounds,
    cells_per_px: f32,
    last: UVec2,
    first_cell: usize,
    /// The layers of its bunches follow it, up to this one.
    end: usize,
    has_points: bool,
}

/// The best so far in a search for the nearest. Of two that are as near, the lower number is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nearest(u64);

impl Nearest {
    pub const NONE: Self = Self((f32::INFINITY.to_bits() as u64) << 32);

    #[inline]
    pub fn new(distance_squared: f32, number: usize) -> Self {
        Self(u64::from(distance_squared.to_bits()) << 32 | number as u64)
    }

    pub fn number(self) -> usize {
        self.0 as u32 as usize
    }

    /// To be beaten only by one that is nearer.
    pub fn as_limit(self) -> Self {
        Self::new(self.distance_squared(), 0)
    }

    fn distance_squared(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

impl Bins {
    const POINTS_PER_CELL: f32 = 1.5;
    const FULLEST_CELL: u32 = 24;
    const DEEPEST: u32 = 12;

    /// Numbers them from 0.
    pub fn refill(&mut self, positions: impl Iterator<Item = Vec2>) {
        let mut unfiled = std::mem::take(&mut self.unfiled);
        unfiled.extend(positions.zip(0..).map(|(at, number)| Point { at, number }));
        self.layers.clear();
        self.points.clear();
        self.starts.clear();
        self.places.resize(unfiled.len(), 0);
        self.file(&mut unfiled, 0);
        self.points.iter().zip(0..).for_each(|(point, place)| self.places[point.number as usize] = place);
        unfiled.clear();
        self.unfiled = unfiled;
    }

    /// No search finds it after this.
    pub fn take_out(&mut self, number: usize) {
        if let Some(&place) = self.places.get(number) {
            self.points[place as usize].at = Vec2::NAN;
        }
    }

    pub fn extent(&self) -> Bounds {
        self.layers.first().map_or(Bounds::NONE, |layer| layer.bounds)
    }

    /// Whether `accepts` says so of a point in a box. They are offered in no particular order.
    #[inline]
    pub fn any_in(&self, bounds: Bounds, mut accepts: impl FnMut(usize, Vec2) -> bool) -> bool {
        let mut next = 0;
        while let Some(layer) = self.next_layer(&mut next, |around| around.meets(bounds)) {
            let (from, to) = (layer.cell_at(bounds.min()), layer.cell_at(bounds.max()));
            for row in from.y..to.y + 1 {
                for point in self.row(layer, row, from.x, to.x) {
                    if bounds.holds(point.at) && accepts(point.number as usize, point.at) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The nearest of those that are eligible, or `best` if none beats that.
    #[inline]
    pub fn nearest(&self, to: Vec2, mut best: Nearest, is_eligible: impl Fn(usize) -> bool) -> Nearest {
        let candidate = |point: &Point| match point.number as usize {
            number if is_eligible(number) => Nearest::new(point.at.distance_squared(to), number),
            _ => Nearest::NONE,
        };
        let (mut next, gap) = (0, |around: Bounds| to.max(around.min()).min(around.max()).distance_squared(to));
        while let Some(layer) = self.next_layer(&mut next, |around| gap(around) <= best.distance_squared()) {
            best = if layer.is_one_place() {
                self.row(layer, 0, 0, 0)
                    .iter()
                    .map(candidate)
                    .find(|&it| it < Nearest::NONE)
                    .map_or(best, |it| it.min(best))
            } else {
                self.nearest_in(layer, to, best, candidate)
            };
        }
        best
    }

    /// Passes over the bunches of one whose bounds are of no interest.
    #[inline]
    fn next_layer(&self, next: &mut usize, is_of_interest: impl Fn(Bounds) -> bool) -> Option<&Layer> {
        loop {
            let layer = self.layers.get(*next)?;
            let is_of_interest = is_of_interest(layer.bounds);
            *next = if is_of_interest { *next + 1 } else { layer.end };
            if is_of_interest && layer.has_points {
                return Some(layer);
            }
        }
    }

    #[inline]
    fn nearest_in(&self, layer: &Layer, to: Vec2, mut best: Nearest, candidate: impl Fn(&Point) -> Nearest) -> Nearest {
        let scan = |best, row, from, to| self.row(layer, row, from, to).iter().map(&candidate).fold(best, Nearest::min);
        // Far more than rounding can do.
        let slack = (layer.bounds.corners().abs().max_element() + to.abs().max_element()) * 1e-5;
        let (home, mut reach) = (layer.cell_at(to), 1);
        let (top, bottom) = loop {
            let (low, high) = (home.saturating_sub(UVec2::splat(reach)), (home + reach).min(layer.last));
            best = (low.y..high.y + 1).fold(best, |best, row| scan(best, row, low.x, high.x));
            let radius = best.distance_squared().sqrt() + slack;
            let (first, last) = (layer.cell_at(to - radius), layer.cell_at(to + radius));
            if (first.cmpge(low) & last.cmple(high)).all() {
                return best;
            }
            if radius.is_finite() {
                break (first.y, last.y);
            }
            reach *= 2;
        };
        // Whatever is nearer lies in a circle, which may only graze the layer.
        for row in top..bottom + 1 {
            let middle = layer.bounds.min().y + (row as f32 + 0.5) / layer.cells_per_px;
            let rise = ((to.y - middle).abs() - 0.5 / layer.cells_per_px - slack).max(0.0);
            let radius = best.distance_squared().sqrt() + slack;
            let half_chord = (radius * radius - rise * rise).sqrt();
            if to.x + half_chord >= layer.bounds.min().x && to.x - half_chord <= layer.bounds.max().x {
                best = scan(best, row, layer.cell_at(to - half_chord).x, layer.cell_at(to + half_chord).x);
            }
        }
        best
    }

    #[inline]
    fn row(&self, layer: &Layer, row: u32, first: u32, last: u32) -> &[Point] {
        let start_of = |column| self.starts[layer.first_cell + layer.index_of(UVec2::new(column, row))] as usize;
        &self.points[start_of(first)..start_of(last + 1)]
    }

    fn file(&mut self, points: &mut [Point], depth: u32) {
        if points.is_empty() {
            return;
        }
        let layer = Layer::around(points, self.starts.len());
        let cell_of = |point: &Point| layer.index_of(layer.cell_at(point.at));
        self.starts.resize(layer.first_cell + (layer.last + 1).element_product() as usize + 1, 0);
        let counts = &mut self.starts[layer.first_cell..];
        points.iter().for_each(|point| counts[cell_of(point)] += 1);
        let fullest = if layer.is_one_place() || depth == Self::DEEPEST { u32::MAX } else { Self::FULLEST_CELL };
        let has_bunch = counts.iter().fold(0, |most, &count| count.max(most)) > fullest;
        let (bunched, spread) = if has_bunch {
            partition(points, |point| counts[cell_of(point)] > fullest)
        } else {
            points.split_at_mut(0)
        };
        let (start, mut end) = (self.points.len(), self.points.len() as u32);
        for count in counts.iter_mut() {
            end += if *count > fullest { 0 } else { *count };
            *count = end;
        }
        self.points.resize(end as usize, Point::default());
        for point in spread.iter() {
            let place = &mut counts[cell_of(point)];
            *place -= 1;
            self.points[*place as usize] = *point;
        }
        if layer.is_one_place() {
            self.points[start..].sort_unstable_by_key(|point| point.number);
        }
        let place = self.layers.len();
        self.layers.push(Layer { has_points: !spread.is_empty(), ..layer });
        // In halves, since two bunches that are far apart would need the same grid again.
        let bounds = Bounds::around(bunched.iter().map(|point| point.at));
        let (middle, axis) = ((bounds.min() + bounds.max()) / 2.0, (bounds.max() - bounds.min()).max_position());
        let (one, other) = partition(bunched, |point| point.at[axis] < middle[axis]);
        [one, other].into_iter().for_each(|half| self.file(half, depth + 1));
        self.layers[place].end = self.layers.len();
    }
}

impl Layer {
    fn around(points: &[Point], first_cell: usize) -> Self {
        let bounds = Bounds::around(points.iter().map(|point| point.at));
        let (size, cells) = (bounds.max() - bounds.min(), points.len() as f32 / Bins::POINTS_PER_CELL);
        let cells_per_px = 1.0 / (size.element_product() / cells).sqrt().max(size.max_element() / cells).max(1e-6);
        Self { bounds, cells_per_px, last: (size * cells_per_px).as_uvec2(), first_cell, end: 0, has_points: false }
    }

    fn is_one_place(&self) -> bool {
        self.bounds.min() == self.bounds.max()
    }

    /// Or the nearest that there is.
    #[inline]
    fn cell_at(&self, place: Vec2) -> UVec2 {
        ((place - self.bounds.min()) * self.cells_per_px).as_uvec2().min(self.last)
    }

    #[inline]
    fn index_of(&self, cell: UVec2) -> usize {
        (cell.y * (self.last.x + 1) + cell.x) as usize
    }
}

/// Those of which something is true, and the others.
fn partition(points: &mut [Point], is_first: impl Fn(&Point) -> bool) -> (&mut [Point], &mut [Point]) {
    let mut count = 0;
    for at in 0..points.len() {
        let is_first = is_first(&points[at]);
        points.swap(at, count);
        count += usize::from(is_first);
    }
    points.split_at_mut(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::math::Dice;

    #[test]
    fn it_finds_what_looking_at_every_point_finds_however_they_are_spread() {
        let (mut dice, mut bins) = (Dice::new(1), Bins::default());
        let mut near =
            |centre: Vec2, reach: Vec2| centre + Vec2::new(dice.either_way(reach.x), dice.either_way(reach.y));
        let reaches = [[900.0, 500.0], [3.0, 3.0], [0.0, 0.0], [400.0, 0.0], [0.01, 0.01], [1e5, 1e5]].map(Vec2::from);
        for round in 0..216 {
            let [a, b, c] =
                [round, round / 6, round / 36].map(|at| (near(Vec2::ZERO, reaches[0] * 9.0), reaches[at % 6]));
            let mut points: Vec<_> =
                (0..round * 3).map(|at| [a, a, a, b, b, c][at % 6]).map(|(at, reach)| near(at, reach)).collect();
            bins.refill(points.iter().copied());
            for number in (0..points.len()).step_by(7) {
                bins.take_out(number);
                points[number] = Vec2::NAN;
            }
            for (centre, reach) in [a, b, c, (Vec2::ZERO, reaches[0] * 20.0)].repeat(10) {
                let (place, is_eligible) = (near(centre, reach), |number| number % 5 != 1);
                let all = points.iter().enumerate().filter(|&(number, _)| is_eligible(number));
                let expected = all.map(|(number, at)| Nearest::new(at.distance_squared(place), number));
                assert_eq!(bins.nearest(place, Nearest::NONE, is_eligible), expected.fold(Nearest::NONE, Nearest::min));

                let (bounds, mut found) = (Bounds::swept(place, place, reach / 4.0), Vec::new());
                bins.any_in(bounds, |number, _| (found.push(number), false).1);
                found.sort_unstable();
                assert!(found.into_iter().eq((0..points.len()).filter(|&number| bounds.holds(points[number]))));
            }
        }
    }

    #[test]
    fn bunches_that_are_far_apart_each_get_a_grid_that_fits_them() {
        let (mut dice, mut bins) = (Dice::new(1), Bins::default());
        bins.refill(
            (0..3000).map(|at| Vec2::new((at % 3) as f32 * 4e4 + dice.either_way(50.0), dice.either_way(50.0))),
        );
        assert!(bins.layers.len() < 16 && bins.starts.windows(2).all(|cell| cell[1] - cell[0] <= Bins::FULLEST_CELL));
    }
}
