//! Moving among solids: on foot, and from cell to cell.

use super::prelude::*;

/// What an entity cannot pass. It slides along that, stands and rides on it, and is pushed by it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "by"))]
pub struct Blocked {
    /// Entities with any of these tags are in its way.
    pub by: Vec<Tag>,
    /// The share of its speed into a solid with which it comes back, unless the solid's own is higher.
    pub restitution: Share,
    /// How hard it grips what it slides along. With 0.5, it stays put on a slope of up to 26°.
    #[schemars(range(max = 10))]
    pub friction: Factor,
}

/// Running, jumping and climbing, at the `speed` stat. Without an `axis` it follows its `course`, which starts as its heading.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "axis jump jump_height"))]
pub struct Walk {
    /// The axis that the player moves it with.
    pub axis: Option<Axis>,
    /// The action that makes it jump. Letting go early cuts the jump short.
    pub jump: Option<Action>,
    /// The axis that takes it up and down ladders. Down with a jump drops it through a one-way floor.
    pub climb: Option<Axis>,
    /// The tag of what it can climb. While it does, it passes through one-way floors.
    #[schemars(extend("seeks" = true))]
    pub ladders: Option<Tag>,
    /// How high a full jump takes it.
    #[default(Length(112.0))]
    pub jump_height: Length,
    /// What pulls it down.
    #[default(Acceleration(1900.0))]
    #[schemars(range(min = 0))]
    pub gravity: Acceleration,
    /// It falls no faster than this.
    #[default(Speed(760.0))]
    #[schemars(range(min = 0))]
    pub fall_speed: Speed,
    /// How long it takes to reach its speed, or to stop, on ground with a `friction` of 1.
    #[default(0.1.into())]
    #[schemars(range(max = 10))]
    pub run_up: Seconds,
    /// Its grip in the air, next to that on the ground.
    #[default(Share(0.65))]
    pub air_control: Share,
    /// A jump counts for this long after it has left the ground, and is remembered for as long before it lands.
    #[default(0.1.into())]
    #[schemars(range(max = 10))]
    pub jump_grace: Seconds,
    /// Where one that no player moves turns round.
    pub turns: TurnsAt,
}

/// Where something that walks by itself turns round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum TurnsAt {
    /// Only where rules set its `course`.
    Never,
    /// At walls.
    #[default]
    AtWalls,
    /// At walls, and before it would fall.
    AtLedges,
}

/// Travel from the middle of one cell of the grid to the next, at the `speed` stat. In each cell it goes the way that
/// rules have set as its `course`, or else the way that the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Step {
    /// The axis that the player moves it sideways with.
    pub x: Option<Axis>,
    /// The axis that moves it up and down.
    pub y: Option<Axis>,
    /// It goes straight on, and remembers a turn until that can be taken. At a wall, one that no player moves takes the
    /// first way that is open of up, left, down and right, and turns back last.
    pub keeps_going: bool,
    /// Whether the player, and `way_to`, may turn it back outside a dead end.
    #[default(true)]
    pub reverses: bool,
    /// It pushes along what is in its way and has this tag, if that has a `Step` too and room to go.
    #[schemars(extend("seeks" = true))]
    pub pushes: Option<Tag>,
}
