//! The input that a test's steps make.

use glam::Vec2;

use crate::{
    Answer, Bot, Input, Inputs, Skill, World,
    defs::{Action, Seat, TestStep},
    limits,
};

pub struct ScriptedInput {
    seed: u64,
    /// The player that steps are for.
    seat: Seat,
    inputs: Inputs,
    /// The actions that are let go after the next tick, as bits.
    pressed: u32,
    bots: [Option<Bot>; limits::PLAYERS],
}

impl ScriptedInput {
    pub fn new(seed: u64) -> Self {
        Self { seed, seat: Seat::FIRST, inputs: Inputs::default(), pressed: 0, bots: Default::default() }
    }

    /// Returns the ticks that the step takes, or why it cannot be taken.
    pub fn take(&mut self, step: &TestStep, world: &World) -> Result<u32, String> {
        let (input, content) = (&mut self.inputs[self.seat], world.content());
        let lacking = |noun, name| format!("this mode has no {noun} `{name}`");
        let bit = |action: Action| {
            world.action(action).map(|slot| 1 << slot).ok_or(lacking("action", content.spelling(action)))
        };
        match *step {
            TestStep::Hold(action) => input.actions |= bit(action)?,
            TestStep::Release(action) => input.actions &= !bit(action)?,
            TestStep::Press(action) => {
                self.pressed = bit(action)?;
                input.actions |= self.pressed;
            }
            TestStep::Push(axis, amount) => {
                *input = input.pushing(world.axis(axis).ok_or(lacking("axis", content.spelling(axis)))?, amount);
            }
            TestStep::Point(x, y) => *input = input.pointing(Vec2::new(x.0, y.0)),
            TestStep::StopPointing => input.pointer = None,
            TestStep::Click(x, y) => *input = input.clicking(Vec2::new(x.0, y.0)),
            TestStep::Accept | TestStep::Decline | TestStep::Choose(_) if world.offer().is_none() => {
                return Err("no offer or shop is open".into());
            }
            TestStep::Accept => input.answer = Some(Answer::Yes),
            TestStep::Decline => input.answer = Some(Answer::No),
            TestStep::Choose(number) => *input = input.choosing(number.0 as usize - 1),
            TestStep::Autopilot(is_on) => {
                self.bots[self.seat.index()] = is_on.then(|| Bot::new(Skill::Expert, self.seed).in_seat(self.seat));
            }
            TestStep::Player(seat) if world.seats().any(|taken| taken == seat) => self.seat = seat,
            TestStep::Player(seat) => return Err(format!("there is no player {}; set `players`", seat.number())),
            _ => unreachable!("it is no input"),
        }
        Ok(match step {
            TestStep::Press(_) => 2,
            TestStep::Click(..) | TestStep::Accept | TestStep::Decline | TestStep::Choose(_) => 1,
            _ => 0,
        })
    }

    pub fn next(&mut self, world: &World) -> Inputs {
        let seats = self.bots.iter_mut().zip(self.inputs.0);
        let inputs = seats.map(|(bot, input)| bot.as_mut().map_or(input, |bot| bot.decide(world))).collect();
        let own = &mut self.inputs[self.seat];
        let actions = own.actions & !std::mem::take(&mut self.pressed);
        *own = Input { actions, click: None, answer: None, choice: None, ..*own };
        inputs
    }
}
