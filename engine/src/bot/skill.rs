//! What sets a good player apart from a poor one.

use std::{fmt, str::FromStr};

/// How well the bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Slow to react, and wide of the mark.
    Novice,
    /// In between.
    Average,
    /// As good as the bot gets.
    #[default]
    Expert,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ability {
    /// The ticks between one look at the world and the next.
    pub glance: u64,
    /// The ticks between a look and acting on it; fewer than `glance`.
    pub lag: u64,
    /// The standard deviation of where it ends up from where it means to be, in px.
    pub wobble: f32,
    /// How far from its middle it dares to take a rebound, as a share of its reach.
    pub daring: f32,
    /// How fast it moves the pointer, in px/s.
    pub hand: f32,
}

impl Skill {
    /// From the worst to the best.
    pub const ALL: &[Self] = &[Self::Novice, Self::Average, Self::Expert];

    pub(super) fn ability(self) -> Ability {
        match self {
            Self::Novice => Ability { glance: 40, lag: 32, wobble: 26.0, daring: 0.5, hand: 900.0 },
            Self::Average => Ability { glance: 24, lag: 20, wobble: 18.0, daring: 0.65, hand: 1400.0 },
            Self::Expert => Ability { glance: 4, lag: 0, wobble: 0.0, daring: 0.8, hand: f32::INFINITY },
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Novice => "novice",
            Self::Average => "average",
            Self::Expert => "expert",
        })
    }
}

impl FromStr for Skill {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.iter().copied().find(|skill| skill.to_string() == name).ok_or("use novice, average or expert")
    }
}
