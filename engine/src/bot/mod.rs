//! A player made of code. It sees what a person could, acts only through [`Input`], and knows a game only by its
//! mode's [`Hints`](crate::defs::Hints).

mod attempt;
mod dodge;
mod frame;
mod intercept;
mod pilot;
mod preferences;
mod report;
mod roam;
mod run_report;
mod skill;
mod steer;
mod trial;

use glam::Vec2;

use self::skill::Ability;
pub use self::{
    attempt::Attempt,
    preferences::BotPreferences,
    report::{LevelReport, TargetReport},
    run_report::RunReport,
    skill::Skill,
    trial::Trial,
};
use crate::{
    Entity, Input, World,
    defs::{Motion, Seat},
    sim::Dice,
};

/// Plays any mode that has hints.
#[derive(Clone, Debug)]
pub struct Bot {
    ability: Ability,
    seat: Seat,
    preferences: BotPreferences,
    dice: Dice,
    decisions: u64,
    /// What it made of its last look, and what it is acting on, which lags behind.
    intended: Intent,
    doing: Intent,
    /// Where the controlled entity first stood.
    home: Option<Vec2>,
    plan: Option<intercept::Plan>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Intent {
    /// Where it is moving to, or else the way that it wants to face or step.
    goal: Vec2,
    thrusting: bool,
}

impl Bot {
    /// The seed decides its choices and its mistakes.
    pub fn new(skill: Skill, seed: u64) -> Self {
        let (ability, still) = (skill.ability(), Intent::default());
        Self {
            ability,
            seat: Seat::FIRST,
            preferences: BotPreferences::default(),
            dice: Dice::new(!seed),
            decisions: 0,
            intended: still,
            doing: still,
            home: None,
            plan: None,
        }
    }

    /// The same for another player than the first.
    #[must_use]
    pub fn in_seat(self, seat: Seat) -> Self {
        Self { seat, ..self }
    }

    /// The same with preferences among upgrades. Without any, it takes the first that it can afford.
    #[must_use]
    pub fn with_preferences(self, preferences: BotPreferences) -> Self {
        Self { preferences, ..self }
    }

    /// Its input for the next step. Only player one answers what is asked of all.
    pub fn decide(&mut self, world: &World) -> Input {
        if let Some(offer) = world.offer() {
            let shop_view = world.shop();
            return match &shop_view {
                _ if shop_view.as_ref().and_then(|shop_view| shop_view.player).unwrap_or(Seat::FIRST) != self.seat => {
                    Input::default()
                }
                Some(shop_view) => self.preferences.choose(world.content(), shop_view),
                None => self.preferences.answer(world.content(), &offer),
            };
        }
        let me = world.controlled_by(self.seat).next();
        let input = self.buttons(world, me);
        let since_look = self.decisions % self.ability.glance;
        self.decisions += 1;
        let Some(me) = me else { return input };
        let is_first = self.home.is_none();
        self.home.get_or_insert(me.position());
        for motion in me.motion().iter().filter(|_| since_look == 0 || is_first) {
            match *motion {
                Motion::Control(control) => self.intended.goal = self.choose_goal(world, me, control),
                Motion::Pilot(pilot) => self.intended = self.choose_course(world, me, pilot),
                Motion::Walk(_) => self.intended.goal = roam::destination(world, me).unwrap_or(me.position()),
                Motion::Step(_) => self.intended.goal = self.choose_step(world, me),
                _ => {}
            }
        }
        if since_look == self.ability.lag || is_first {
            self.doing = self.intended;
        }
        me.motion().iter().fold(input, |input, motion| match *motion {
            Motion::Control(control) => self.steer(world, me, control, input),
            Motion::Pilot(pilot) => self.pilot(world, me, pilot, input),
            Motion::Walk(walk) => self.walk(world, me, walk, input),
            Motion::Step(step) => self.step(world, step, input),
            _ => input,
        })
    }

    /// An error of aim, in px. Small ones are the likeliest.
    fn wobble(&mut self) -> f32 {
        (0..3).map(|_| self.dice.either_way(self.ability.wobble)).sum()
    }

    fn buttons(&self, world: &World, me: Option<Entity>) -> Input {
        /// It taps about four times a second.
        const TAP_EVERY: u64 = 32;
        let hints = &world.mode().autoplay;
        let taps = if self.decisions % TAP_EVERY == TAP_EVERY - 1 { &hints.tap[..] } else { &[] };
        let wanted = hints
            .hold
            .iter()
            .chain(taps)
            .filter(|(_, when)| me.map_or_else(|| world.seen_by(Some(self.seat)).holds(when), |me| me.meets(when)));
        wanted.filter_map(|&(action, _)| world.action(action)).fold(Input::default(), Input::holding)
    }
}
