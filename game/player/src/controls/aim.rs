//! Holds a click back until what the player steers has reached the pointer.
//!
//! A tick hears presses before it moves anything, and a paddle takes several ticks to follow a flick of the mouse. So
//! a click that was passed on at once would shoot from where the player was, and not from where they pointed.

use std::collections::BTreeSet;

use glam::Vec2;
use mortar_engine::TICKS_PER_SECOND;

use crate::input::Button;

/// In ticks. A click for a place that is further off than this does not wait.
const LONGEST_WAIT: u32 = TICKS_PER_SECOND / 3;

#[derive(Debug, Default)]
pub(super) struct Aim {
    last: Option<Steering>,
    waiting: Option<Waiting>,
}

/// Places in the field, at the start of a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    pub pointer: Vec2,
    pub player: Vec2,
}

#[derive(Debug)]
struct Waiting {
    buttons: BTreeSet<Button>,
    /// Where the pointer was at the click.
    goal: Vec2,
    ticks_left: u32,
}

impl Aim {
    /// Once a tick: takes the mouse buttons that must wait out of the fresh presses, and puts back those that are due.
    pub fn delay(&mut self, presses: &mut BTreeSet<Button>, steering: Option<Steering>) {
        let last = std::mem::replace(&mut self.last, steering);
        let Some(now) = steering else {
            return presses.extend(self.waiting.take().into_iter().flat_map(|waiting| waiting.buttons));
        };
        let is_move_unplayed = self.waiting.is_none() && last.is_none_or(|last| last.pointer != now.pointer);
        for button in presses.extract_if(.., |button| matches!(button, Button::Mouse(_))) {
            let fresh = || Waiting { buttons: BTreeSet::new(), goal: now.pointer, ticks_left: LONGEST_WAIT };
            self.waiting.get_or_insert_with(fresh).buttons.insert(button);
        }
        let step = last.map_or(Vec2::ZERO, |last| now.player - last.player);
        let is_due = |waiting: &mut Waiting| {
            waiting.ticks_left = waiting.ticks_left.saturating_sub(1);
            let way_left = (waiting.goal - now.player).dot(step.normalize_or_zero());
            !is_move_unplayed && !(0.5..step.length() * waiting.ticks_left as f32).contains(&way_left)
        };
        presses.extend(self.waiting.take_if(is_due).into_iter().flat_map(|waiting| waiting.buttons));
    }

    pub fn holds_back(&self, button: Button) -> bool {
        self.waiting.as_ref().is_some_and(|waiting| waiting.buttons.contains(&button))
    }
}
