//! The players of a game.

use schemars::json_schema;

use super::{prelude::*, values::described_as};
use crate::limits;

/// One of the players, who are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
#[serde(into = "u8")]
pub struct Seat(u8);

described_as!(Seat, |_| json_schema!({"type": "integer", "unit": "", "minimum": 1, "maximum": limits::PLAYERS}));

impl Seat {
    /// Player one.
    pub const FIRST: Self = Self(1);

    /// The player with this number, if there can be one.
    pub fn numbered(number: usize) -> Option<Self> {
        (1..=limits::PLAYERS).contains(&number).then_some(Self(number as u8))
    }

    /// Those of a game for this many.
    pub fn up_to(count: usize) -> impl Iterator<Item = Self> + Clone {
        (1..=count).map_while(Self::numbered)
    }

    /// From 1.
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// From 0.
    pub fn index(self) -> usize {
        self.number() - 1
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::numbered(number.into()).ok_or("there is no player with this number")
    }
}

impl From<Seat> for u8 {
    fn from(Seat(number): Seat) -> Self {
        number
    }
}
