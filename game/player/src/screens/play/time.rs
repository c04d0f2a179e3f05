//! Time passing for a game on the screen, and what comes of it.

use std::{sync::Arc, time::Duration};

use mortar_engine::{Event, Inputs, Phase};

use super::{Play, State, fork_in};
use crate::{
    controls::Seats,
    draw::Display,
    screens::notices::{self, Notices},
    store::{Board, Gains, PerCent, Win},
};

/// The end panel waits this long, so that the last moment is seen and a hammered key does not dismiss it.
const END_DELAY: Duration = Duration::from_millis(900);

/// What came of letting time pass.
#[derive(Default)]
pub(in crate::screens) struct Passage {
    pub ticks: u32,
    pub moved: bool,
}

impl Play {
    pub fn advance(
        &mut self,
        elapsed: Duration,
        seats: &mut Seats,
        display: Display,
        notices: &mut Notices,
    ) -> Passage {
        let (before, showing) = (self.state, self.show.is_busy());
        let is_slow = self.show.settings.factor(PerCent::Speed) < 1.0;
        match self.state {
            State::AtStart => self.board.slowed = is_slow,
            State::Running => self.board.slowed |= is_slow,
            _ => {}
        }
        match self.state {
            State::Resuming(left) => {
                // What is held goes on being held, but no press is kept for later.
                seats.read(self.run().world(), self.layout(display).view);
                self.state =
                    left.checked_sub(elapsed).filter(|left| !left.is_zero()).map_or(State::Running, State::Resuming);
            }
            State::Running
                if self.is_asking() && !self.is_delaying_shop() && seats.is_bot_asked(self.run().world()) =>
            {
                self.step(seats.read(self.run().world(), self.layout(display).view), notices);
                return Passage { ticks: 1, moved: true };
            }
            State::Running if self.is_asking() && self.run().world().is_won() => {
                let moved = showing || self.is_delaying_shop();
                self.won_for += elapsed;
                self.show.pass(elapsed.as_secs_f32());
                return Passage { moved, ..Passage::default() };
            }
            State::Running if self.pace() > 0.0 => {
                let ticks = self.clock.ticks_at(elapsed, self.pace());
                let view = self.layout(display).view;
                for _ in 0..ticks {
                    if self.state == State::Running && self.pace() > 0.0 && !self.show.takes_pause() {
                        self.step(seats.read(self.run().world(), view), notices);
                    }
                }
                return Passage { ticks, moved: true };
            }
            State::Ending(so_far) => {
                self.show.pass(elapsed.as_secs_f32());
                self.state = if so_far + elapsed < END_DELAY { State::Ending(so_far + elapsed) } else { State::Ended };
            }
            State::Running if self.is_replay() && self.run().phase() != Phase::Playing => {
                self.show.pass(elapsed.as_secs_f32())
            }
            State::Ended => self.show.pass(elapsed.as_secs_f32()),
            _ => return Passage::default(),
        }
        Passage { moved: showing || self.state != before, ..Passage::default() }
    }

    pub fn step(&mut self, inputs: Inputs, notices: &mut Notices) {
        let (content, was_playing) = (self.content().clone(), self.run().phase() == Phase::Playing);
        if let Some(log) = notices.trace.as_ref().filter(|_| self.run().world().tracing().is_none()) {
            self.session.trace(log.tracing.clone());
        }
        self.events.clear();
        self.events.extend_from_slice(self.session.step(inputs));
        if !Arc::ptr_eq(&content, self.content()) {
            self.show.forget_content();
            self.board.take_in(&Board::of(self.content(), self.run().setup()));
        }
        if was_playing && self.counts() && self.run().phase() != Phase::Playing {
            self.note_ending();
        }
        if !self.run().world().is_won() {
            self.won_for = Duration::ZERO;
        }
        self.fork = fork_in(self.run());
        self.show.follow(self.session.run(), &self.events);
        for event in &self.events {
            if let Some(log) = &notices.trace {
                self.run().world().trace_line(event).iter().for_each(|line| (log.write)(line));
            }
            if let Event::Overrun(problem) | Event::Fault(problem) = event {
                notices.warn(notices::summary(problem));
            }
        }
        if matches!(self.run().phase(), Phase::Over(_)) && !self.is_replay() {
            (self.state, self.has_just_ended) = (State::Ending(Duration::ZERO), true);
        }
    }

    fn note_ending(&mut self) {
        let (content, run) = (self.content(), self.run());
        let gains = run.setup().campaign.map(|id| Gains::of(&content[id], run.world(), self.is_accomplished()));
        let opens = matches!(run.phase(), Phase::Interlude(_)) && !self.is_endless();
        let win = self.is_accomplished().then(|| Win {
            level: content.about(run.world().level()).id.clone(),
            medals: self.medals().filter(|(_, earned)| *earned).map(|(medal, _)| medal.name.clone()).collect(),
            next: opens.then(|| content.about(run.level()).id.clone()),
        });
        self.gains.extend(gains.filter(|gains| !gains.is_empty()));
        self.wins.extend(win);
    }
}
