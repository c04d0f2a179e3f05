//! A player made of code. It sees what a person could, acts only through [`Input`], and knows a game only by its
//! mode's [`Hints`](crate::defs::Hints).

mod autoplay;
mod dodge;
mod intercept;
mod pilot;
mod steer;

use std::str::FromStr;

pub use autoplay::{Attempt, LevelReport, autoplay};
use glam::Vec2;

use crate::{Answer, Entity, Input, World, defs::Motion, sim::Dice};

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

impl Skill {
    /// The ticks between one look at the world and the next.
    fn reaction(self) -> u64 {
        match self {
            Self::Novice => 42,
            Self::Average => 24,
            Self::Expert => 4,
        }
    }

    /// How far from where it means to be it may end up, in px.
    fn wobble(self) -> f32 {
        match self {
            Self::Novice => 48.0,
            Self::Average => 26.0,
            Self::Expert => 0.0,
        }
    }
}

impl FromStr for Skill {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "novice" => Ok(Self::Novice),
            "average" => Ok(Self::Average),
            "expert" => Ok(Self::Expert),
            _ => Err("use novice, average or expert"),
        }
    }
}

/// Plays any mode that has hints.
#[derive(Clone, Debug)]
pub struct Bot {
    skill: Skill,
    dice: Dice,
    decisions: u64,
    /// Where it is moving to, or for a pilot the way it wants to face.
    goal: Vec2,
    thrusting: bool,
    /// Where the controlled entity first stood.
    home: Option<Vec2>,
    plan: Option<intercept::Plan>,
}

impl Bot {
    /// The seed decides its choices and its mistakes.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, dice: Dice::new(!seed), decisions: 0, goal: Vec2::ZERO, thrusting: false, home: None, plan: None }
    }

    /// Its input for the next step.
    pub fn decide(&mut self, world: &World) -> Input {
        if let Some(offer) = world.offer() {
            return Input::default().answering(if offer.lacking.is_none() { Answer::Yes } else { Answer::No });
        }
        let me = world.controlled_entities().next();
        let input = self.buttons(world, me);
        let looks = self.decisions.is_multiple_of(self.skill.reaction());
        self.decisions += 1;
        let Some(me) = me else { return input };
        me.motion().iter().fold(input, |input, motion| match *motion {
            Motion::Control(control) => self.steer(world, me, control, looks, input),
            Motion::Pilot(pilot) => self.pilot(world, me, pilot, looks, input),
            _ => input,
        })
    }

    fn buttons(&self, world: &World, me: Option<Entity>) -> Input {
        /// It taps about four times a second.
        const TAP_EVERY: u64 = 32;
        let hints = &world.mode().autoplay;
        let taps = if self.decisions % TAP_EVERY == TAP_EVERY - 1 { &hints.tap[..] } else { &[] };
        let wanted =
            hints.hold.iter().chain(taps).filter(|(_, when)| me.map_or_else(|| world.holds(when), |me| me.meets(when)));
        wanted.filter_map(|&(action, _)| world.action(action)).fold(Input::default(), Input::holding)
    }
}
