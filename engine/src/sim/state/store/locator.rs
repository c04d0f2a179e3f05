//! Finds the members of an archetype by their places.

use std::sync::{
    RwLock, RwLockReadGuard,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use glam::Vec2;

use super::{Archetype, Body};
use crate::sim::math::Bounds;
use crate::sim::space::{Bins, Nearest};

/// Looking at this many is quicker than anything cleverer.
const FEW: usize = 12;
/// Sorting an entity into bins takes as long as looking at this many.
const COST_OF_SORTING: usize = 12;

/// It sorts them into bins once searches without those have cost as much as that does. So a crowd that is seldom
/// searched costs nothing. Searches only read a world, hence the lock; it never changes what they find.
#[derive(Debug, Default)]
pub struct Locator {
    index: RwLock<Index>,
    wasted: AtomicUsize,
}

#[derive(Debug, Default)]
struct Index {
    bins: Bins,
    is_usable: bool,
    /// The rows that have changed since the bins were filled, each once.
    loose: Vec<usize>,
    is_loose: Vec<bool>,
}

/// An archetype that is ready to be searched.
pub struct Located<'a> {
    bodies: &'a [Body],
    index: Option<RwLockReadGuard<'a, Index>>,
}

impl Clone for Locator {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Locator {
    pub fn all_moved(&mut self) {
        *self.wasted.get_mut() = 0;
        self.index.get_mut().into_iter().for_each(|index| index.is_usable = false);
    }

    /// After a row has come, gone or been given another place.
    #[inline]
    pub fn row_changed(&mut self, row: usize) {
        let Some(Index { bins, loose, is_loose, .. }) = self.index.get_mut().ok().filter(|index| index.is_usable)
        else {
            return;
        };
        is_loose.resize(is_loose.len().max(row + 1), false);
        if !std::mem::replace(&mut is_loose[row], true) {
            bins.take_out(row);
            loose.push(row);
        }
    }

    fn index(&self, bodies: &[Body], searches: usize) -> Option<RwLockReadGuard<'_, Index>> {
        let mut index = self.index.read().ok()?;
        let wasted =
            self.wasted.load(Relaxed) + searches * if index.is_usable { index.loose.len() } else { bodies.len() };
        self.wasted.store(wasted, Relaxed);
        if wasted > COST_OF_SORTING * bodies.len() {
            drop(index);
            // This fails within a search of the same crowd, which then goes on as it is.
            if let Ok(mut index) = self.index.try_write() {
                index.bins.refill(bodies.iter().map(|body| body.position));
                index.is_usable = true;
                index.loose.clear();
                index.is_loose.clear();
                self.wasted.store(0, Relaxed);
            }
            index = self.index.read().ok()?;
        }
        index.is_usable.then_some(index)
    }
}

impl Archetype {
    /// For about this many searches.
    #[inline]
    pub fn located(&self, searches: usize) -> Located<'_> {
        let bodies = &self.bodies[..];
        Located { bodies, index: if bodies.len() > FEW { self.locator.index(bodies, searches) } else { None } }
    }
}

impl Located<'_> {
    /// Whether `accepts` says so of a member whose centre is in a box. It gets their rows, in no particular order.
    #[inline]
    pub fn any_in(&self, bounds: Bounds, mut accepts: impl FnMut(usize, Vec2) -> bool) -> bool {
        let Some(index) = &self.index else {
            return self
                .bodies
                .iter()
                .enumerate()
                .any(|(row, body)| bounds.holds(body.position) && accepts(row, body.position));
        };
        index.bins.any_in(bounds, &mut accepts)
            || self.loose(index).any(|(row, at)| bounds.holds(at) && accepts(row, at))
    }

    /// The nearest eligible member, if that is nearer than a limit. Of several, it is the one in the first row.
    #[inline]
    pub fn nearest(&self, to: Vec2, limit: Nearest, is_eligible: impl Fn(usize) -> bool) -> Option<Nearest> {
        let limit = limit.as_limit();
        let better = |best: Nearest, (row, at): (usize, Vec2)| {
            if is_eligible(row) { best.min(Nearest::new(at.distance_squared(to), row)) } else { best }
        };
        let best = match &self.index {
            Some(index) => self.loose(index).fold(index.bins.nearest(to, limit, &is_eligible), better),
            None => self.bodies.iter().map(|body| body.position).enumerate().fold(limit, better),
        };
        (best < limit).then_some(best)
    }

    #[inline]
    fn loose(&self, index: &Index) -> impl Iterator<Item = (usize, Vec2)> {
        index.loose.iter().filter_map(|&row| Some((row, self.bodies.get(row)?.position)))
    }
}
