//! Shapes, sweeps and angles, with the same results on every platform.

use glam::{Vec2, Vec4};

use crate::defs::Degrees;

pub const UP: Vec2 = Vec2::NEG_Y;

/// Turns a vector clockwise on the screen.
pub fn turned(vector: Vec2, angle: Degrees) -> Vec2 {
    // Right angles are exact, so that what is sent straight down does not creep sideways.
    let rotor = match angle.0 % 360.0 {
        0.0 => return vector,
        90.0 | -270.0 => Vec2::Y,
        180.0 | -180.0 => Vec2::NEG_X,
        270.0 | -90.0 => Vec2::NEG_Y,
        degrees => Vec2::new(libm::cosf(degrees.to_radians()), libm::sinf(degrees.to_radians())),
    };
    rotor.rotate(vector)
}

/// The clockwise turn, from -180° to 180°, that takes one direction to another.
pub fn angle_between(from: Vec2, to: Vec2) -> Degrees {
    Degrees(libm::atan2f(from.perp_dot(to), from.dot(to)).to_degrees())
}

/// An upright box as its least corner and the negation of its greatest, so that one comparison tests all four sides.
#[derive(Clone, Copy, Debug)]
pub struct Bounds(Vec4);

impl Default for Bounds {
    fn default() -> Self {
        Self::NONE
    }
}

impl Bounds {
    pub const NONE: Self = Self(Vec4::INFINITY);

    pub fn new(min: Vec2, max: Vec2) -> Self {
        Self(Vec4::from((min, -max)))
    }

    /// Around a box of this half size as it moves from one place to another.
    #[inline]
    pub fn swept(from: Vec2, to: Vec2, half: Vec2) -> Self {
        let lesser = |a: Vec4, b: Vec4| Vec4::select(a.cmplt(b), a, b);
        Self(lesser(Self::new(from, from).0, Self::new(to, to).0) - Vec4::from((half, half)))
    }

    pub fn around(points: impl Iterator<Item = Vec2>) -> Self {
        points.fold(Self::NONE, |bounds, point| bounds.join(Self::new(point, point)))
    }

    #[inline]
    pub fn min(self) -> Vec2 {
        Vec2::new(self.0.x, self.0.y)
    }

    #[inline]
    pub fn max(self) -> Vec2 {
        -Vec2::new(self.0.z, self.0.w)
    }

    /// The least and then the greatest.
    #[inline]
    pub fn corners(self) -> Vec4 {
        self.0 * Vec4::new(1.0, 1.0, -1.0, -1.0)
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub fn grown(self, by: Vec2) -> Self {
        Self(self.0 - Vec4::from((by, by)))
    }

    pub fn covers(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    #[inline]
    pub fn holds(self, point: Vec2) -> bool {
        self.0.cmple(Self::new(point, point).0).all()
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0.cmple(-Vec4::new(other.0.z, other.0.w, other.0.x, other.0.y)).all()
    }
}

/// A box with rounded corners. Boxes and circles are both special cases, and so is the sum of any two, so one test
/// of a point against one outline serves every pair of shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    /// Half the size of the box before it is grown by the radius.
    pub core: Vec2,
    pub radius: f32,
}

/// Where a moving point first meets an outline.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    /// The share of the move made before it.
    pub time: f32,
    pub normal: Vec2,
    pub on_corner: bool,
}

impl Outline {
    pub fn half(self) -> Vec2 {
        self.core + self.radius
    }

    /// The outline that one shape's centre must stay out of for it to be clear of the other.
    pub fn plus(self, other: Self) -> Self {
        Self { core: self.core + other.core, radius: self.radius + other.radius }
    }

    /// The distance from the outline to a point, measured from its centre; negative inside.
    pub fn gap(self, point: Vec2) -> f32 {
        let beyond = point.abs() - self.core;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - self.radius
    }

    /// The outward direction at the part of the outline nearest to a point.
    pub fn normal(self, point: Vec2) -> Vec2 {
        let beyond = point.abs() - self.core;
        let shallowest = if beyond.x > beyond.y { Vec2::X } else { Vec2::Y };
        beyond.max(Vec2::ZERO).normalize_or(shallowest) * point.signum()
    }

    /// Moves a point by `step`. One that starts inside meets the outline at once, unless it is on its way out.
    pub fn sweep(self, from: Vec2, step: Vec2) -> Option<Impact> {
        let half = self.half();
        let (mut enter, mut exit, mut normal) = (0.0f32, 1.0f32, None);
        for axis in 0..2 {
            if step[axis] == 0.0 {
                if from[axis].abs() >= half[axis] {
                    return None;
                }
                continue;
            }
            let side = half[axis].copysign(step[axis]);
            let near = (-side - from[axis]) / step[axis];
            if near >= enter {
                (enter, normal) = (near, Some(Vec2::AXES[axis] * -step[axis].signum()));
            }
            exit = exit.min((side - from[axis]) / step[axis]);
        }
        if enter > exit {
            return None;
        }
        let entry = from + step * enter;
        let impact = if self.radius > 0.0 && entry.abs().cmpgt(self.core).all() {
            sweep_circle(from - self.core * entry.signum(), step, self.radius)?
        } else {
            Impact { time: enter, normal: normal.unwrap_or_else(|| self.normal(from)), on_corner: false }
        };
        (impact.normal.dot(step) < 0.0).then_some(impact)
    }

    /// When a moving point is first inside, whichever way it is going.
    pub fn first_overlap(self, from: Vec2, step: Vec2) -> Option<Impact> {
        if self.gap(from) < 0.0 {
            return Some(Impact { time: 0.0, normal: self.normal(from), on_corner: false });
        }
        self.sweep(from, step)
    }
}

pub(super) fn sweep_circle(from: Vec2, step: Vec2, radius: f32) -> Option<Impact> {
    let length = step.length();
    let direction = step.try_normalize()?;
    // Measured from the point of closest approach, which keeps its precision over long steps.
    let closest = -from.dot(direction);
    let slack = radius * radius - (from + direction * closest).length_squared();
    if slack < 0.0 {
        return None;
    }
    let distance = (closest - slack.sqrt()).max(0.0);
    let normal = (from + direction * distance).normalize_or(-direction);
    (distance <= length).then_some(Impact { time: distance / length, normal, on_corner: true })
}

/// A velocity turned, if need be, so that it climbs or falls by at least this share of its speed.
pub fn steepened(velocity: Vec2, normal: Vec2, min_climb: f32) -> Vec2 {
    let speed = velocity.length();
    if velocity.y.abs() >= min_climb * speed {
        return velocity;
    }
    let vertical = if normal.y == 0.0 { velocity.y } else { normal.y };
    Vec2::new((1.0 - min_climb * min_climb).sqrt().copysign(velocity.x), min_climb.copysign(vertical)) * speed
}
