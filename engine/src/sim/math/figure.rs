//! Shapes that are no rounded boxes: slopes, capsules and chains.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Bounds, Impact, Outline, UP, sweep_circle, turned};
use crate::defs::Degrees;

/// Convex pieces, all grown by one radius.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub pieces: Vec<SmallVec<[Vec2; 4]>>,
    pub radius: f32,
    pub turns: bool,
}

impl Figure {
    pub fn line(corners: impl Iterator<Item = Vec2> + Clone, radius: f32, turns: bool) -> Self {
        let mut pieces: Vec<_> = corners.clone().zip(corners.clone().skip(1)).map(|(a, b)| [a, b][..].into()).collect();
        pieces.extend(corners.take(usize::from(pieces.is_empty())).map(|only| [only, only][..].into()));
        Self { pieces, radius, turns }
    }

    /// The shares of its height at the left and the right.
    pub fn slope(size: Vec2, left: f32, right: f32) -> Self {
        let corners = [(-0.5, 0.5), (-0.5, 0.5 - left), (0.5, 0.5 - right), (0.5, 0.5)];
        Self { pieces: vec![corners.map(|corner| Vec2::from(corner) * size).into()], ..Self::default() }
    }

    /// A box that holds it, however it is turned.
    pub fn outline(&self) -> Outline {
        let reach = |corner: &Vec2| if self.turns { Vec2::splat(corner.length()) } else { corner.abs() };
        Outline {
            core: self.pieces.iter().flatten().map(reach).fold(Vec2::splat(0.5), Vec2::max) + self.radius,
            radius: 0.0,
        }
    }

    /// What multiplies its corners to turn them.
    pub fn rotor(&self, rotation: f32) -> Vec2 {
        turned(Vec2::X, Degrees(if self.turns { rotation } else { 0.0 }))
    }
}

/// The places that one shape's centre must stay out of for it to be clear of another.
#[derive(Clone, Copy)]
pub struct Obstacle<'f> {
    pub centre: Vec2,
    /// The sum of both or, with a figure, just that of the one that moves.
    outline: Outline,
    /// With its rotor.
    figure: Option<(&'f Figure, Vec2)>,
}

impl<'f> Obstacle<'f> {
    #[inline]
    pub fn of_outline(own: Outline, centre: Vec2, mover: Outline) -> Self {
        Self { centre, outline: mover.plus(own), figure: None }
    }

    pub fn of_figure(own: &'f Figure, centre: Vec2, rotation: f32, mover: Outline) -> Self {
        Self { centre, outline: mover, figure: Some((own, own.rotor(rotation))) }
    }

    /// About how many simple tests one of it costs.
    #[inline]
    pub fn cost(&self) -> usize {
        self.figure.map_or(1, |(figure, _)| 4 + figure.pieces.len() / 4)
    }

    /// The distance to a place; negative inside.
    #[inline]
    pub fn gap(&self, place: Vec2) -> f32 {
        if self.figure.is_none() { self.outline.gap(place - self.centre) } else { self.nearest(place).0 }
    }

    /// The outward direction at the part that is nearest to a place.
    #[inline]
    pub fn normal(&self, place: Vec2) -> Vec2 {
        if self.figure.is_none() { self.outline.normal(place - self.centre) } else { self.nearest(place).1 }
    }

    /// As [`Outline::sweep`].
    #[inline]
    pub fn sweep(&self, from: Vec2, step: Vec2) -> Option<Impact> {
        let from = from - self.centre;
        match self.figure {
            None => self.outline.sweep(from, step),
            Some((figure, rotor)) => self.sweep_pieces(figure, rotor, from, step),
        }
    }

    /// As [`Outline::first_overlap`].
    #[inline]
    pub fn first_overlap(&self, from: Vec2, step: Vec2) -> Option<Impact> {
        if self.gap(from) < 0.0 {
            return Some(Impact { time: 0.0, normal: self.normal(from), on_corner: false });
        }
        self.sweep(from, step)
    }

    #[inline(never)]
    fn sweep_pieces(&self, figure: &Figure, rotor: Vec2, from: Vec2, step: Vec2) -> Option<Impact> {
        let way = Bounds::swept(from, from + step, self.outline.half() + figure.radius + 0.5);
        let near =
            figure.pieces.iter().filter(|piece| Bounds::around(piece.iter().map(|&it| rotor.rotate(it))).meets(way));
        near.filter_map(|piece| self.hull(figure, rotor, piece).sweep(from, step))
            .min_by(|a, b| a.time.total_cmp(&b.time))
    }

    #[inline(never)]
    fn nearest(&self, place: Vec2) -> (f32, Vec2) {
        let (point, mut best) = (place - self.centre, (f32::INFINITY, UP));
        let Some((figure, rotor)) = self.figure else { return best };
        let reach = self.outline.core.length() + self.outline.radius + figure.radius;
        for piece in &figure.pieces {
            let around = Bounds::around(piece.iter().map(|&corner| rotor.rotate(corner)));
            let distance = point.distance(point.max(around.min()).min(around.max()));
            if distance == 0.0 || distance - reach < best.0 {
                let own = self.hull(figure, rotor, piece).nearest(point);
                best = if own.0 < best.0 { own } else { best };
            }
        }
        best
    }

    fn hull(&self, figure: &Figure, rotor: Vec2, piece: &[Vec2]) -> Hull {
        let Outline { core, radius } = self.outline;
        let offsets = [core, -core, core.with_x(-core.x), core.with_y(-core.y)];
        let offsets = &offsets[..if core == Vec2::ZERO { 1 } else { 4 }];
        let points = piece.iter().flat_map(|&corner| offsets.iter().map(move |offset| rotor.rotate(corner) + offset));
        Hull::around(points.collect(), radius + figure.radius)
    }
}

/// A convex polygon, a segment or a point, grown by a radius.
struct Hull {
    corners: SmallVec<[Vec2; 18]>,
    radius: f32,
}

impl Hull {
    /// Andrew's monotone chain.
    fn around(mut points: SmallVec<[Vec2; 16]>, radius: f32) -> Self {
        points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
        let mut corners = SmallVec::<[Vec2; 18]>::new();
        for _ in 0..2 {
            let start = corners.len();
            for &point in &points {
                while matches!(corners[start..], [.., a, b] if (b - a).perp_dot(point - a) <= 1e-4) {
                    corners.pop();
                }
                corners.push(point);
            }
            corners.pop();
            points.reverse();
        }
        Self { corners, radius }
    }

    /// Each as its start, its way from there, and its outward normal.
    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2, Vec2)> {
        let ends = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(ends).map(|(&a, &b)| (a, b - a, -(b - a).perp().normalize_or_zero()))
    }

    /// The distance to a point, and the outward direction there.
    fn nearest(&self, point: Vec2) -> (f32, Vec2) {
        let (mut face, mut away) = ((f32::NEG_INFINITY, UP), Vec2::INFINITY);
        for (start, edge, normal) in self.edges() {
            let offset = point - start;
            if offset.dot(normal) > face.0 && normal != Vec2::ZERO {
                face = (offset.dot(normal), normal);
            }
            let own = offset - edge * (offset.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
            away = if own.length_squared() < away.length_squared() { own } else { away };
        }
        let is_inside = self.corners.len() > 2 && face.0 <= 0.0;
        let (distance, normal) = if is_inside { face } else { (away.length(), away.normalize_or(face.1)) };
        (distance - self.radius, normal)
    }

    fn sweep(&self, from: Vec2, step: Vec2) -> Option<Impact> {
        /// Neighbouring faces overlap by this much, so that rounding leaves no crack between them.
        const LAP: f32 = 0.01;
        let (gap, normal) = self.nearest(from);
        if gap < 0.0 {
            return (normal.dot(step) < 0.0).then_some(Impact { time: 0.0, normal, on_corner: false });
        }
        let faces = self.edges().filter_map(|(start, edge, normal)| {
            let (height, closing) = ((from - start).dot(normal) - self.radius, -step.dot(normal));
            let time = height.max(0.0) / closing;
            let along = (from + step * time - start).dot(normal.perp());
            let meets = closing > 0.0 && height >= -LAP && time <= 1.0 && (-LAP..=edge.length() + LAP).contains(&along);
            meets.then_some(Impact { time, normal, on_corner: false })
        });
        let corners = self.corners.iter().filter(|_| self.radius > 0.0);
        let corners = corners.filter_map(|&corner| sweep_circle(from - corner, step, self.radius));
        faces.chain(corners.filter(|impact| impact.normal.dot(step) < 0.0)).min_by(|a, b| a.time.total_cmp(&b.time))
    }
}
