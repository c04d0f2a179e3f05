//! What an entity is.

use super::prelude::*;

/// A sort of entity. Anything in the field is of some kind.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "name description look shape health speed tags motion stages rules"))]
pub struct Kind {
    /// What players and the editor call it. A kind without a name is a template, which the palette leaves out.
    pub name: String,
    /// One sentence on what it does.
    pub description: String,
    /// What rules know it by.
    #[schemars(extend("joins" = true, "declares" = true))]
    pub tags: Vec<Tag>,
    /// What it collides with. Only a capsule or a chain turns with its `rotation`.
    pub shape: Shape,
    /// How it is drawn.
    pub look: Look,
    /// Its numbers.
    #[serde(flatten)]
    pub stats: Stats,
    /// The direction in which it sets off, unless whatever spawns it aims it.
    #[default(Degrees(180.0))]
    pub heading: Degrees,
    /// How it moves. With none, it keeps its velocity.
    pub motion: Vec<Motion>,
    /// What happens at the edges of the field.
    pub edges: Edges,
    /// What it rebounds from.
    pub bounce: Bounce,
    /// What it cannot pass.
    #[schemars(extend("since" = 2))]
    pub blocked: Blocked,
    /// How it treats what rebounds from it or is blocked by it.
    pub surface: Surface,
    /// In a level with a camera, it neither moves nor runs timed rules while it is further than this from the view.
    #[schemars(extend("since" = 2))]
    pub wakes_within: Option<Length>,
    /// How it changes as it loses health.
    pub stages: Vec<Stage>,
    /// Values that each of its entities keeps for itself, and what they start as.
    #[schemars(title = "Variables", extend("declares" = true, "since" = 2))]
    #[schemars(extend("maxItems" = crate::limits::VARIABLES))]
    pub vars: Table<Variable, Literal>,
    /// What it does.
    #[schemars(extend("joins" = true))]
    pub rules: Vec<Rule>,
    /// How often a spawn of `any` tag picks this kind, next to the others with that tag. With 0, never.
    pub weight: Factor,
    /// Warnings that are wrong for it.
    #[schemars(extend("joins" = true, "since" = 2))]
    pub allow: Vec<Lint>,
}

/// The outline that an entity collides with, centred on its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Shape {
    /// Fills one cell of the level's grid.
    #[default]
    #[schemars(title = "one cell")]
    Cell,
    /// A box of this width and height.
    #[schemars(title = "a box of {0} by {1}")]
    Box(Extent, Extent),
    /// A circle of this radius.
    #[schemars(title = "a circle of radius {0}")]
    Circle(Extent),
    /// The lower part of one cell: this share of its height at the left, and this at the right.
    #[schemars(title = "a slope from {0} to {1}", extend("since" = 2))]
    Slope(Share, Share),
    /// All that is within a radius of the line between two points, which count from its position. With 0, a segment.
    #[schemars(title = "a capsule from {0} to {1} of radius {2}", extend("since" = 2))]
    Capsule(Point, Point, Length),
    /// All that is within a radius of the `path` of its placement, which it does not follow. Only a relative one turns.
    #[schemars(title = "a chain of radius {0}", extend("since" = 2))]
    Chain(Length),
}

/// What an entity does at each edge of the field.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Edges {
    /// At the left edge.
    pub left: Edge,
    /// At the right edge.
    pub right: Edge,
    /// At the top edge.
    pub top: Edge,
    /// At the bottom edge.
    pub bottom: Edge,
    /// Whether these are the edges of the camera's view instead. Unless it walks, it also moves along as that scrolls.
    #[schemars(extend("since" = 2))]
    pub of_view: bool,
}

/// What an entity does at an edge of the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Edge {
    /// It is removed once it is wholly outside and heading away, which triggers `LeftField`.
    #[default]
    Leave,
    /// It rebounds, which triggers `Rebounded`.
    Bounce,
    /// It goes no further.
    Stop,
    /// It comes back in on the far side.
    Wrap,
    /// It carries on outside.
    Ignore,
}

/// What an entity rebounds from.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Bounce {
    /// Entities with any of these tags are solid to it.
    pub off: Vec<Tag>,
    /// After a rebound it travels at least this far from horizontal, so that it never crawls sideways.
    #[schemars(range(min = 0, max = 80))]
    pub min_angle: Degrees,
    /// Takes the place of horizontal in that.
    #[schemars(extend("since" = 2))]
    pub away_from: Orientation,
}

/// How a solid treats what meets it.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Surface {
    /// If set, the place of contact decides the rebound: straight from the middle, at this angle from either end.
    #[schemars(range(min = 0, max = 85))]
    pub steer: Option<Degrees>,
    /// If any are listed, only these sides are solid; from the others, things pass through.
    pub only: Vec<Side>,
    /// A `Strike` on these sides does no damage.
    pub guarded: Vec<Side>,
    /// What it blocks comes back with at least this share of its speed. Above 1, that gains speed.
    #[schemars(range(max = 3), extend("since" = 2))]
    pub restitution: Factor,
    /// Multiplies the grip of what it blocks. Ice has about 0.1.
    #[default(Factor(1.0))]
    #[schemars(range(max = 10), extend("since" = 2))]
    pub friction: Factor,
}

/// A side of an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Side {
    /// Facing left.
    Left,
    /// Facing right.
    Right,
    /// Facing up.
    Top,
    /// Facing down.
    Bottom,
}

impl Side {
    /// The side that faces most nearly in a direction.
    pub fn facing(direction: Vec2) -> Self {
        match direction {
            Vec2 { x, y } if x.abs() > y.abs() && x < 0.0 => Self::Left,
            Vec2 { x, y } if x.abs() > y.abs() => Self::Right,
            Vec2 { y, .. } if y < 0.0 => Self::Top,
            _ => Self::Bottom,
        }
    }
}

/// A damaged look or a phase of a fight. An entity is in one stage at a time: the lowest that its health has reached.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "health look scale rules"))]
pub struct Stage {
    /// What patches call it.
    #[serde(default)]
    pub name: String,
    /// It applies at this health and below. If statuses change the entity's full health, this changes in step.
    pub health: HitPoints,
    /// What is different in it.
    #[serde(flatten)]
    pub changes: Changes,
}
