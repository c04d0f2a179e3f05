//! Turns the shapes of definitions into geometry.

use glam::Vec2;

use crate::defs::{Kind, Path, Shape, Stats};
use crate::sim::math::{Bounds, Figure, Outline};

impl Kind {
    /// The width and height of its shape, in a grid with cells of this size. For one that turns, however it is turned.
    pub fn size(&self, cell: Vec2) -> Vec2 {
        geometry(self.shape, cell, &self.stats, None).0.half() * 2.0
    }
}

/// A chain without a path is a dot.
pub fn geometry(shape: Shape, cell: Vec2, stats: &Stats, path: Option<&Path>) -> (Outline, Option<Figure>) {
    let stretch = Vec2::new(stats.stretch / 2.0, 0.0);
    let boxed = |size: Vec2| Outline { core: (size * stats.size / 2.0 + stretch).max(Vec2::splat(0.5)), radius: 0.0 };
    let figure = match (shape, path) {
        (Shape::Cell, _) => return (boxed(cell), None),
        (Shape::Box(width, height), _) => return (boxed(Vec2::new(width.0, height.0)), None),
        (Shape::Circle(radius), _) => {
            return (Outline { core: stretch.max(Vec2::ZERO), radius: (radius.0 * stats.size).max(0.5) }, None);
        }
        (Shape::Slope(left, right), _) => Figure::slope(boxed(cell).core * 2.0, left.0, right.0),
        (Shape::Capsule(from, to, radius), _) => {
            Figure::line([from.0 * stats.size, to.0 * stats.size].into_iter(), radius.0 * stats.size, true)
        }
        (Shape::Chain(radius), Some(path)) => {
            let pivot = pivot_of(path).unwrap_or_default();
            Figure::line(path.corners().map(|corner| corner - pivot), radius.0 * stats.size, path.relative)
        }
        (Shape::Chain(radius), None) => Figure::line([Vec2::ZERO].into_iter(), radius.0 * stats.size, false),
    };
    (figure.outline(), Some(figure))
}

/// Where a chain along a path has its position, unless its placement says.
pub fn pivot_of(path: &Path) -> Option<Vec2> {
    let around = Bounds::around(path.corners());
    (!path.relative).then(|| (around.min() + around.max()) / 2.0)
}
