//! Lines that entities travel along.

use std::sync::OnceLock;

use super::prelude::*;
use crate::limits;

/// A line through points. An entity that is not on it yet flies to its start first.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "smooth end relative"))]
pub struct Path {
    /// The points, in order.
    #[schemars(length(min = 1, max = limits::PATH_POINTS))]
    pub points: Vec<Point>,
    /// Whether the points count from where the entity appeared, not from the corner of the field.
    #[serde(default)]
    pub relative: bool,
    /// Whether it curves through the points.
    #[serde(default)]
    pub smooth: bool,
    /// What happens at the last point.
    #[serde(default)]
    pub end: PathEnd,
    #[serde(skip)]
    line: OnceLock<Vec<Milestone>>,
}

/// What an entity does at the end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum PathEnd {
    /// It flies straight on.
    #[default]
    Continue,
    /// It stays there.
    Stop,
    /// It goes on to the first point, and round again.
    Loop,
    /// It goes back the way it came, and out again.
    Return,
}

#[derive(Clone, Copy, Debug)]
struct Milestone {
    point: Vec2,
    distance: f32,
}

impl Path {
    /// The length of one pass.
    pub fn length(&self) -> f32 {
        self.line().last().map_or(0.0, |last| last.distance)
    }

    /// The corners of its line, of which a smooth one has many.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.line().iter().map(|milestone| milestone.point)
    }

    /// The distance after which a path that repeats is back at its start.
    pub(crate) fn lap(&self) -> Option<f32> {
        match self.end {
            PathEnd::Loop => Some(self.length()),
            PathEnd::Return => Some(2.0 * self.length()),
            PathEnd::Continue | PathEnd::Stop => None,
        }
        .filter(|&lap| lap > 0.0)
    }

    /// The point reached after travelling a distance from the start.
    pub fn point_at(&self, distance: f32) -> Vec2 {
        let (line, length) = (self.line(), self.length());
        let distance = match self.lap() {
            Some(lap) => length - (distance % lap - length).abs(),
            None if self.end == PathEnd::Continue => distance,
            None => distance.min(length),
        };
        if line.len() < 2 {
            return line[0].point;
        }
        let next = line.partition_point(|milestone| milestone.distance <= distance).clamp(1, line.len() - 1);
        let (from, to) = (line[next - 1], line[next]);
        from.point.lerp(to.point, (distance - from.distance) / (to.distance - from.distance))
    }

    fn line(&self) -> &[Milestone] {
        self.line.get_or_init(|| {
            let pieces = if self.smooth { 12 } else { 1 };
            let segments = self.points.len() - usize::from(self.end != PathEnd::Loop);
            let mut line = vec![Milestone { point: self.points[0].0, distance: 0.0 }];
            for (segment, piece) in (0..segments).flat_map(|segment| (1..=pieces).map(move |piece| (segment, piece))) {
                let (last, point) = (line[line.len() - 1], self.curve(segment, piece as f32 / pieces as f32));
                let distance = last.distance + last.point.distance(point);
                if distance > last.distance {
                    line.push(Milestone { point, distance });
                }
            }
            line
        })
    }

    /// A Catmull-Rom spline between one point and the next.
    fn curve(&self, segment: usize, t: f32) -> Vec2 {
        let count = self.points.len() as isize;
        let [a, b, c, d] = [-1, 0, 1, 2].map(|step| {
            let index = segment as isize + step;
            let index = if self.end == PathEnd::Loop { index.rem_euclid(count) } else { index.clamp(0, count - 1) };
            self.points[index as usize].0
        });
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}
