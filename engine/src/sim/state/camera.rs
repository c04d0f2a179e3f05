//! Where the camera is.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Scenario;

/// The names here are part of the snapshot's format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraState {
    pub center: Vec2,
    pub previous: Vec2,
    /// How many times the usual width and height it shows.
    pub view_scale: f32,
    /// How far it is looking ahead.
    pub look_ahead: Vec2,
}

/// The part of the field that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Its top left corner.
    pub corner: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl View {
    /// A share of the way from the last tick to this one.
    pub(crate) fn of(camera: Option<CameraState>, scenario: Scenario, share: f32) -> Self {
        let usual = scenario.mode.field.0;
        camera.map_or(
            Self { corner: Vec2::ZERO, size: usual },
            |CameraState { center, previous, view_scale, .. }| {
                let size = usual * view_scale.max(1.0);
                Self { corner: previous.lerp(center, share) - size / 2.0, size }
            },
        )
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.corner + self.size / 2.0
    }
}
