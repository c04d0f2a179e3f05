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
    pub turned: f32,
    pub rate: f32,
    pub goal: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Footing {
    /// It may also stand on the bottom edge of the field.
    pub is_grounded: bool,
    pub ground: Option<EntityId>,
    /// For how many more ticks it could jump, and would like to.
    pub may_jump: u32,
    pub would_jump: u32,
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
    pub pace: Option<f32>,
    /// The distance that it could not use in the tick in which it arrived.
    pub spare: f32,
    /// What the player's axes were at, and the last way asked for that it has not taken yet.
    pub pushed: Vec2,
    pub asked: Vec2,
    /// In a mode that takes turns, whether it may keep going.
    pub has_turn: bool,
}

impl Stance {
    /// Whether it is the default bit for bit, which `==` would not tell of -0.0.
    pub fn is_blank(&self) -> bool {
        let Self { course, turning, stride, .. } = *self;
        let vectors = [course, stride.pushed, stride.asked].into_iter().flat_map(|vector| vector.to_array());
        let mut numbers = vectors.chain([turning.rotation, turning.turned, turning.rate, stride.spare]);
        *self == Self::default() && numbers.all(f32::is_sign_positive)
    }
}

impl Turning {
    pub fn advance(&mut self, time: f32) {
        let most = self.rate.abs() * time;
        self.turned = self.goal.map_or(self.rate * time, |goal| (goal - self.rotation).clamp(-most, most));
        self.rotation += self.turned;
        if self.goal.is_none() {
            self.rotation %= 360.0;
        }
    }

    /// A share of the way through the last tick.
    pub fn rotation_at(&self, share: f32) -> f32 {
        self.rotation - self.turned * (1.0 - share)
    }
}
