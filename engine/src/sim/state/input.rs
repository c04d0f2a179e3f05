//! What a player does in one tick.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{defs::Seat, limits};

/// Everything that a player does in one tick. It is quantised, so that live play runs on exactly what a replay stores.
///
/// Actions and axes go by their place in the mode's `actions` and `axes`; see
/// [`World::action`](crate::World::action) and [`World::axis`](crate::World::axis).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) actions: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) axes: [i8; limits::AXES],
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) pointer: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) click: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) answer: Option<Answer>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) choice: Option<u8>,
}

/// What all the players do in one tick. Index it by [`Seat`]; one [`Input`] converts to that of player one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs(pub(crate) [Input; limits::PLAYERS]);

impl From<Input> for Inputs {
    #[inline]
    fn from(first: Input) -> Self {
        Self(std::array::from_fn(|seat| if seat == 0 { first } else { Input::default() }))
    }
}

/// From player one onwards.
impl FromIterator<Input> for Inputs {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut inputs = inputs.into_iter();
        Self(std::array::from_fn(|_| inputs.next().unwrap_or_default()))
    }
}

impl std::ops::Index<Seat> for Inputs {
    type Output = Input;

    fn index(&self, seat: Seat) -> &Input {
        &self.0[seat.index()]
    }
}

impl std::ops::IndexMut<Seat> for Inputs {
    fn index_mut(&mut self, seat: Seat) -> &mut Input {
        &mut self.0[seat.index()]
    }
}

impl Inputs {
    /// What one player gives or, without one, the first of them that gives anything.
    pub(crate) fn find<T>(&self, seat: Option<Seat>, read: impl Fn(&Input) -> Option<T>) -> Option<T> {
        seat.map_or_else(|| self.0.iter().find_map(&read), |seat| read(&self[seat]))
    }
}

/// The player's reply to an offer.
// A replay stores the place of the variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// Buy it.
    Yes,
    /// Do not.
    No,
}

impl Input {
    /// Holds an action down.
    #[must_use]
    pub fn holding(mut self, action: usize) -> Self {
        if action < limits::ACTIONS {
            self.actions |= 1 << action;
        }
        self
    }

    /// Pushes an axis, from -1 to 1.
    #[must_use]
    pub fn pushing(mut self, axis: usize, amount: f32) -> Self {
        if let Some(slot) = self.axes.get_mut(axis) {
            *slot = (amount.clamp(-1.0, 1.0) * 127.0).round() as i8;
        }
        self
    }

    /// Steers towards a place in the field.
    #[must_use]
    pub fn pointing(self, place: Vec2) -> Self {
        Self { pointer: Some(place.round().as_ivec2().into()), ..self }
    }

    /// Clicks or taps a place in the field.
    #[must_use]
    pub fn clicking(self, place: Vec2) -> Self {
        Self { click: Some(place.round().as_ivec2().into()), ..self }
    }

    /// Replies to the open offer.
    #[must_use]
    pub fn answering(self, answer: Answer) -> Self {
        Self { answer: Some(answer), ..self }
    }

    /// Takes the upgrade at this place in the open shop. [`Answer::No`] leaves that.
    #[must_use]
    pub fn choosing(self, place: usize) -> Self {
        Self { choice: place.try_into().ok(), ..self }
    }

    /// Whether an action is held.
    pub fn holds(&self, action: usize) -> bool {
        action < limits::ACTIONS && self.actions >> action & 1 == 1
    }

    /// How far an axis is pushed.
    pub fn axis(&self, axis: usize) -> f32 {
        self.axes.get(axis).map_or(0.0, |&amount| f32::from(amount.max(-127)) / 127.0)
    }

    /// The place steered towards.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer.map(to_place)
    }

    /// The place clicked.
    pub fn click(&self) -> Option<Vec2> {
        self.click.map(to_place)
    }

    /// The reply to the open offer.
    pub fn answer(&self) -> Option<Answer> {
        self.answer
    }
}

fn to_place([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
