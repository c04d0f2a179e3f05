//! Shares the devices out among several players.

use std::fmt;

use mortar_engine::{
    Bot, Inputs, Skill, World,
    defs::{Key, Seat},
    limits,
};

use super::Controls;
use crate::{
    draw::{Rect, Viewport},
    input::{Button, Device, DeviceEvent, PadEvent, is_on_the_left},
    store::Settings,
};

/// What plays in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controller {
    /// Those of a mode's keys that are on the left of the keyboard: W A S D and the letters near them, Tab and Space.
    LeftKeys,
    /// All its other keys.
    RightKeys,
    /// The mouse or a touch screen.
    Pointer,
    /// A gamepad, by its number.
    Pad(usize),
    /// The bot.
    Bot,
}

impl Controller {
    pub(crate) fn has_key(self, key: Key) -> bool {
        self == if is_on_the_left(key) { Self::LeftKeys } else { Self::RightKeys }
    }

    fn is_keys(self) -> bool {
        matches!(self, Self::LeftKeys | Self::RightKeys)
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LeftKeys => f.write_str("Left keys"),
            Self::RightKeys => f.write_str("Right keys"),
            Self::Pointer => f.write_str("Mouse"),
            Self::Pad(number) => write!(f, "Gamepad {}", number.saturating_add(1)),
            Self::Bot => f.write_str("Bot"),
        }
    }
}

/// The devices of each player. A person who is alone, or has only the bot for company, has them all.
#[derive(Debug)]
pub struct Seats {
    places: [Place; limits::PLAYERS],
    alone: Controls,
}

#[derive(Debug)]
struct Place {
    controller: Controller,
    controls: Controls,
    /// Made afresh for each level, with the tick that it last played.
    bot: Option<(Bot, u64)>,
    is_unplugged: bool,
    /// What it had before the bot made up the numbers of a game.
    set_aside: Option<Controller>,
    /// Whether its controls have the settings.
    is_set_up: bool,
}

impl Default for Seats {
    fn default() -> Self {
        let usual =
            |index| [Controller::LeftKeys, Controller::RightKeys].get(index).copied().unwrap_or(Controller::Bot);
        Self { places: std::array::from_fn(|index| Place::of(usual(index))), alone: Controls::default() }
    }
}

impl Place {
    fn of(controller: Controller) -> Self {
        Self {
            controller,
            controls: Controls::default(),
            bot: None,
            is_unplugged: false,
            set_aside: None,
            is_set_up: false,
        }
    }
}

impl Seats {
    /// What plays in a seat, when there are several players.
    pub(crate) fn controller(&self, seat: Seat) -> Controller {
        self.places[seat.index()].controller
    }

    /// A seat that had the same device gets what this one had.
    pub fn assign(&mut self, seat: Seat, controller: Controller) {
        let own = self.controller(seat);
        let put_by = self.places.iter_mut().filter_map(|place| place.set_aside.as_mut());
        put_by.filter(|other| **other == controller && controller != Controller::Bot).for_each(|other| *other = own);
        let rival =
            self.places.iter().position(|place| place.controller == controller && controller != Controller::Bot);
        match rival {
            Some(rival) => self.places.swap(rival, seat.index()),
            None => self.places[seat.index()] = Place::of(controller),
        }
    }

    /// Has the bot in the seats that a game needs beyond those of its people, and gives back any that it took before.
    pub(crate) fn make_up(&mut self, people: usize, needed: usize) {
        for (index, place) in self.places.iter_mut().enumerate() {
            if let Some(own) = place.set_aside {
                *place = Place::of(own);
            }
            if (people..needed).contains(&index) {
                *place = Place { set_aside: Some(place.controller), ..Place::of(Controller::Bot) };
            }
        }
    }

    /// The seat of the one person in a game, if the rest are the bot's.
    pub(crate) fn only_person(&self, world: &World) -> Option<Seat> {
        let is_alone = world.seats().count() == 1;
        let mut people = world.seats().filter(|&seat| is_alone || self.controller(seat) != Controller::Bot);
        people.next().filter(|_| people.next().is_none())
    }

    /// What hints are worded for in a seat.
    pub(crate) fn device_in(&self, seat: Seat, world: &World) -> Device {
        match self.controller(seat) {
            _ if self.only_person(world).is_some() => self.alone.device,
            Controller::LeftKeys => Device::LeftKeys,
            Controller::RightKeys => Device::RightKeys,
            Controller::Pointer if self.alone.has_touch() => Device::Touch,
            Controller::Pointer => Device::Mouse,
            Controller::Pad(_) => Device::Pad,
            Controller::Bot => self.alone.device,
        }
    }

    /// Takes in what a device did.
    pub fn handle(&mut self, event: DeviceEvent) {
        self.alone.handle(event);
        if let DeviceEvent::Gamepad(number, event) = event {
            self.keep_seat_of(number, event);
        }
        for place in &mut self.places {
            let is_own = match event {
                DeviceEvent::Pressed(Button::Key(key)) | DeviceEvent::Released(Button::Key(key)) => {
                    place.controller.has_key(key)
                }
                DeviceEvent::Gamepad(number, _) => place.controller == Controller::Pad(number),
                DeviceEvent::Focus(_) | DeviceEvent::Legend { .. } => true,
                DeviceEvent::Pressed(Button::Pad(_)) | DeviceEvent::Stick(..) => place.controller == Controller::Pad(0),
                DeviceEvent::Released(_) | DeviceEvent::PadUnplugged => true,
                _ => place.controller == Controller::Pointer,
            };
            is_own.then(|| place.controls.handle(event));
        }
    }

    /// A gamepad that comes back may have another number.
    fn keep_seat_of(&mut self, number: usize, event: PadEvent) {
        let own = self.places.iter().position(|place| place.controller == Controller::Pad(number));
        let vacant = || {
            self.places.iter().position(|place| place.is_unplugged).filter(|_| matches!(event, PadEvent::Pressed(_)))
        };
        if let Some(index) = own.or_else(vacant) {
            (self.places[index].controller, self.places[index].is_unplugged) =
                (Controller::Pad(number), event == PadEvent::Unplugged);
        }
    }

    /// Forgets the presses and mouse moves that no tick has seen, as when they were meant for a panel.
    pub fn discard_presses(&mut self) {
        self.alone.discard_presses();
        self.places.iter_mut().for_each(|place| place.controls.discard_presses());
    }

    /// The input of each player for one tick of a world whose view is shown through a viewport.
    pub fn read(&mut self, world: &World, view: Viewport) -> Inputs {
        let only_person = self.only_person(world);
        let alone = self.alone.read(only_person.unwrap_or(Seat::FIRST), world, view);
        if world.seats().count() == 1 {
            return alone.into();
        }
        let read = |(seat, place): (Seat, &mut Place)| match place.controller {
            Controller::Bot => {
                place.bot.take_if(|(_, last)| world.tick() < *last);
                let (bot, last) =
                    place.bot.get_or_insert_with(|| (Bot::new(Skill::Average, seat.number() as u64).in_seat(seat), 0));
                *last = world.tick();
                bot.decide(world)
            }
            _ => {
                // Read even if unused, so that its presses do not wait for a later tick.
                let own = place.controls.read(seat, world, view);
                if only_person.is_some() { alone } else { own }
            }
        };
        world.seats().zip(&mut self.places).map(read).collect()
    }

    /// Whether the bot is the one to answer what a world asks.
    pub fn is_bot_asked(&self, world: &World) -> bool {
        let asked = world.offer().map(|_| world.shop().and_then(|shop_view| shop_view.player).unwrap_or(Seat::FIRST));
        world.seats().count() > 1 && asked.is_some_and(|seat| self.controller(seat) == Controller::Bot)
    }

    /// All the devices as one.
    pub(crate) fn all(&self) -> &Controls {
        &self.alone
    }

    pub(crate) fn known_pads(&self) -> impl Iterator<Item = usize> {
        self.alone.pads.known.iter().copied()
    }

    pub(crate) fn set_up(&mut self, settings: &Settings, button_row: Option<Rect>) {
        let is_stale = self.alone.settings != *settings || self.places.iter().any(|place| !place.is_set_up);
        self.alone.button_row = button_row;
        for place in &mut self.places {
            place.controls.button_row = button_row;
            if is_stale {
                (place.controls.settings, place.is_set_up) = (settings.clone(), true);
                // A key that one player has chosen would take that control from the other half of the keyboard.
                place.controller.is_keys().then(|| place.controls.settings.bindings.reset());
            }
        }
        if is_stale {
            self.alone.settings = settings.clone();
        }
    }
}
