//! The ways in which entities move.

use super::prelude::*;

/// One influence on how an entity moves. `Follow` applies first, `Sway` last and the others in the order
/// written. What is attached obeys only `Orbit` and `Sway`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Motion {
    /// Holds its speed at the `speed` stat.
    Cruise,
    /// The player moves it with keys, a stick or the pointer, at the `speed` stat. Along a direction that has no axis, it keeps its velocity.
    Control(Control),
    /// The player turns it and thrusts with keys or a stick, up to the `speed` stat.
    Pilot(Pilot),
    /// Follows a path at the `speed` stat, unless the level gives it another.
    Follow(Path),
    /// Gains or loses speed along its heading.
    #[non_exhaustive]
    Accelerate {
        /// How fast its speed changes.
        #[schemars(range(min = 0))]
        rate: Acceleration,
        /// The speed at which it settles.
        #[schemars(range(min = 0))]
        to: Speed,
    },
    /// Is pulled steadily, by x and y.
    Gravity(Acceleration, Acceleration),
    /// Slows it, ever more gently: 0.7 halves its speed in a second, and 7 in a tenth of one.
    Drag(Factor),
    /// Turns steadily.
    Curve(TurnRate),
    /// Turns towards the nearest entity with a tag.
    #[non_exhaustive]
    Home {
        /// What it seeks.
        #[schemars(extend("seeks" = true))]
        to: Tag,
        /// How fast it can turn.
        #[schemars(range(min = 0))]
        turn_rate: TurnRate,
    },
    /// Slides towards the nearest entity with a tag, keeping its own velocity.
    #[non_exhaustive]
    Drift {
        /// What draws it.
        #[schemars(extend("seeks" = true))]
        to: Tag,
        /// How fast it slides.
        speed: Speed,
        /// The line that it slides along.
        #[serde(default)]
        #[schemars(extend("since" = 2))]
        along: Orientation,
    },
    /// Sways to and fro about its course.
    #[non_exhaustive]
    Sway {
        /// How far it swings each way, by x and y.
        by: Point,
        /// The time for one full swing.
        period: Seconds,
    },
    /// Circles what it is attached to, or else the place where it appeared.
    #[non_exhaustive]
    Orbit {
        /// The radius of the circle.
        radius: Extent,
        /// How fast it goes round.
        rate: TurnRate,
    },
    /// Runs, jumps and climbs among what it is `blocked` by: by the player's keys, or by itself.
    #[schemars(extend("since" = 2))]
    Walk(Walk),
    /// Goes from cell to cell, round what it is `blocked` by: by the player's keys, or by itself. Its other motions do not move it.
    #[schemars(extend("since" = 2))]
    Step(Step),
}

/// One of the two lines of the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Orientation {
    /// From side to side.
    #[default]
    Horizontal,
    /// Up and down.
    Vertical,
}

impl Orientation {
    /// A vector as it would be if this line were the horizontal one, and the way back from that too.
    #[inline]
    pub(crate) fn levelled(self, vector: Vec2) -> Vec2 {
        if self == Self::Horizontal { vector } else { Vec2::new(vector.y, vector.x) }
    }
}

/// Direct control of an entity's position.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Control {
    /// The axis that moves it sideways.
    pub x: Option<Axis>,
    /// The axis that moves it up and down.
    pub y: Option<Axis>,
    /// It follows the pointer along those axes at this many times its speed. With 0 it ignores the pointer.
    pub pointer: Factor,
    /// Swaps left and right, up and down.
    pub mirrored: bool,
}

impl Control {
    /// 1 along each direction that it has an axis for, and 0 along the other.
    pub(crate) fn freedom(self) -> Vec2 {
        Vec2::from([self.x, self.y].map(|axis| f32::from(axis.is_some())))
    }
}

/// Control of an entity by turning and thrusting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Pilot {
    /// The axis that turns it.
    pub axis: Axis,
    /// How fast it turns.
    pub turn_rate: TurnRate,
    /// The action that drives it forward.
    pub thrust: Action,
    /// How hard it is driven.
    pub power: Acceleration,
}

impl Motion {
    /// Whether a player's controls work it.
    pub fn is_steered(&self) -> bool {
        match self {
            Self::Control(_) | Self::Pilot(_) => true,
            Self::Walk(walk) => walk.axis.is_some() || walk.jump.is_some(),
            Self::Step(step) => step.x.or(step.y).is_some(),
            _ => false,
        }
    }
}
