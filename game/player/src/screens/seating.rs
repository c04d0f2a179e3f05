//! Who plays in which seat.

use std::ops::RangeInclusive;

use mortar_engine::defs::Seat;

use super::{Page, Player, Screen, panel::around, play::State};
use crate::controls::Controller;

impl Player {
    /// Has the bot in any seats that a game needs beyond those of its people.
    pub(super) fn make_up_numbers(&mut self, seats: RangeInclusive<usize>) {
        self.seats.make_up(self.options.players.max(1), *seats.start());
    }

    pub(super) fn turn_players(&mut self, step: isize) {
        let Screen::Play(play) = &mut self.screen else { return };
        let (range, now) = (play.run().setup().seats(play.content()), play.run().world().seats().count());
        self.options.players = range.start() + around(now.saturating_sub(*range.start()), step, range.clone().count());
        play.change_setup(|setup| setup.players = self.options.players);
    }

    pub(super) fn turn_controller(&mut self, seat: Seat, step: isize) {
        let others = || self.run().into_iter().flat_map(|run| run.world().seats()).filter(|&other| other != seat);
        let own = self.seats.controller(seat);
        let devices = [Controller::LeftKeys, Controller::RightKeys, Controller::Pointer]
            .into_iter()
            .chain(self.seats.known_pads().map(Controller::Pad));
        let mut free: Vec<_> =
            devices.filter(|&device| others().all(|other| self.seats.controller(other) != device)).collect();
        free.push(Controller::Bot);
        let place = free.iter().position(|&controller| controller == own).unwrap_or(0);
        self.seats.assign(seat, free[around(place, step, free.len())]);
    }

    /// On the page for that, a gamepad that has no seat takes the first that has no gamepad. Says whether it did.
    pub(super) fn join(&mut self, pad: usize) -> bool {
        let Some(play) = self.play_screen().filter(|_| self.pages.last() == Some(&Page::Seats)) else { return false };
        let (seated, may_grow) = (play.run().world().seats().count(), play.state == State::AtStart);
        let most = if may_grow { *play.run().setup().seats(play.content()).end() } else { seated };
        let is_seated = Seat::up_to(seated).any(|seat| self.seats.controller(seat) == Controller::Pad(pad));
        let has_pad =
            |seat: &Seat| seat.number() <= seated && matches!(self.seats.controller(*seat), Controller::Pad(_));
        let Some(seat) = Seat::up_to(most).find(|seat| !has_pad(seat)).filter(|_| !is_seated) else { return false };
        self.seats.assign(seat, Controller::Pad(pad));
        if seat.number() > seated {
            self.turn_players(1);
        }
        true
    }
}
