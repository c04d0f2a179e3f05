//! Which part of a large field is in view.

use super::prelude::*;

/// What moves the view over a field that is larger than the mode's. It draws back to keep several in sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Camera {
    /// It follows the entities with this tag. Otherwise it follows whatever the players control.
    #[schemars(extend("seeks" = true))]
    pub follow: Option<Tag>,
    /// The width and height of the middle of the view, within which they can move while it stays still.
    pub dead_zone: (Length, Length),
    /// How far it looks ahead of their motion, in x and y.
    pub look_ahead: (Length, Length),
    /// About how long it takes to catch up.
    #[schemars(range(max = 10))]
    pub lag: Seconds,
    /// It moves steadily at this speed, in x and y. Along a direction that has one, it follows nothing.
    pub scroll: (Speed, Speed),
    /// Two opposite corners of what it may show. Otherwise that is the field.
    pub bounds: Option<(Point, Point)>,
}

impl Camera {
    pub(crate) const USUAL: Self = Self {
        follow: None,
        dead_zone: (Length(48.0), Length(128.0)),
        look_ahead: (Length(64.0), Length(0.0)),
        lag: Seconds { ticks: 18 },
        scroll: (Speed(0.0), Speed(0.0)),
        bounds: None,
    };
}

impl Default for Camera {
    fn default() -> Self {
        Self::USUAL
    }
}
