//! What only those that turn, stand or step need to remember. The names here are part of the snapshot's format.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::sim::space::EntityId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stance {
    /// The way that rules want it to walk or step.
    pub course: Vec2,
    pub turning: Turning,
    pub footing: Footing,
    pub stride: Stride,
}

/// In degrees, clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Turning {
    pub rotation: f32,
    /// By how much that changed in the last tick.
    pub last_change: f32,
    pub rate: f32,
    pub goal: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Footing {
    /// It may also stand on the bottom edge of the field.
    pub is_grounded: bool,
    #[serde(with = "id_as_pair")]
    pub ground: Option<EntityId>,
    /// For how many more ticks it could jump though it has left the ground, and would if it landed.
    pub coyote_ticks: u32,
    pub jump_buffer_ticks: u32,
    pub holds_jump: bool,
    pub is_jumping: bool,
    pub is_climbing: bool,
    pub is_squashed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stride {
    /// The middle of the cell that it is on its way to.
    pub to: Option<Vec2>,
    /// The speed of what is pushing it.
    pub push_speed: Option<f32>,
    /// The distance that it could not use in the tick in which it arrived.
    pub spare_distance: f32,
    /// What the player's axes were at, and the last way asked for that it has not taken yet.
    pub last_axes: Vec2,
    pub queued_direction: Vec2,
    /// In a mode that takes turns, whether it may keep going.
    pub has_turn: bool,
}

impl Stance {
    /// Whether it is the default bit for bit, which `==` would not tell of -0.0.
    pub fn is_blank(&self) -> bool {
        let Self { course, turning, stride, .. } = *self;
        let vectors =
            [course, stride.last_axes, stride.queued_direction].into_iter().flat_map(|vector| vector.to_array());
        let mut numbers = vectors.chain([turning.rotation, turning.last_change, turning.rate, stride.spare_distance]);
        *self == Self::default() && numbers.all(f32::is_sign_positive)
    }
}

impl Turning {
    pub fn advance(&mut self, time: f32) {
        let most = self.rate.abs() * time;
        self.last_change = self.goal.map_or(self.rate * time, |goal| (goal - self.rotation).clamp(-most, most));
        self.rotation += self.last_change;
        if self.goal.is_none() {
            self.rotation %= 360.0;
        }
    }

    /// A share of the way through the last tick.
    pub fn rotation_at(&self, share: f32) -> f32 {
        self.rotation - self.last_change * (1.0 - share)
    }
}

/// As every other id in a snapshot is written.
mod id_as_pair {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::EntityId;

    pub fn serialize<S: Serializer>(id: &Option<EntityId>, serializer: S) -> Result<S::Ok, S::Error> {
        id.map(|id| (id.slot, id.generation)).serialize(serializer)
    }

    pub fn deserialize<'d, D: Deserializer<'d>>(deserializer: D) -> Result<Option<EntityId>, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|(slot, generation)| EntityId { slot, generation }))
    }
}
