//! How new entities are brought into the world: one shot, a ring of them, a drop or a whole wave.

use super::prelude::*;

/// What to spawn, where, and how it sets off. Give one of `kind`, `table`, `any` and `kind_of`.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("one-of" = ["kind", "table", "any", "kind_of"]))]
pub struct Pattern {
    /// The kind to spawn.
    pub kind: Option<Id<Kind>>,
    /// Kinds with their weights, which need not add up to anything. Each entity is drawn separately.
    pub table: Table<Id<Kind>, Factor>,
    /// Draws from all kinds with this tag, in any pack, by their `weight`.
    #[schemars(extend("draws" = true))]
    pub any: Option<Tag>,
    /// Spawns the kind of this entity, or nothing if there is none.
    #[schemars(extend("gives" = ValueType::Entity, "since" = 2))]
    pub kind_of: Option<Expression>,
    /// How many at once.
    #[default(Count(1))]
    pub count: Count,
    /// Where, in the field. Otherwise at the start of a `path` that is not relative, or else where the spawning entity is.
    pub at: Option<Point>,
    /// Added to the place.
    pub offset: Point,
    /// Each is moved at random by up to this much, either way, in x and y.
    pub jitter: Point,
    /// How several are arranged.
    pub formation: Formation,
    /// A place is skipped if something with one of these tags is in the way.
    pub unless_on: Vec<Tag>,
    /// The direction. Otherwise that of the kind's `heading`.
    pub aim: Option<Aim>,
    /// Added to the direction.
    pub turn: Degrees,
    /// Several fan out evenly over this angle. 360 makes a ring.
    pub arc: Degrees,
    /// Each turns at random by up to this much, either way.
    pub scatter: Degrees,
    /// The direction turns with the age of the spawning entity, which makes a spiral.
    pub spin: TurnRate,
    /// The starting speed of what is neither attached nor on a `path`. Otherwise the kind's `speed`, or 0 if it has
    /// the motion `Control`, `Pilot`, `Follow` or `Orbit`.
    pub speed: Option<Between<Speed>>,
    /// Adds the spawning entity's velocity, times these factors for x and y.
    pub inherit: (Factor, Factor),
    /// A path of the level for them to follow.
    pub path: Option<PathName>,
    /// Fixes them to the spawning entity until they are freed. They die with it, and vanish if it goes in another way.
    pub attach: bool,
    /// Runs on each as it is made, before its `Started` rules. The spawning entity is the other, and `index` counts them.
    #[schemars(extend("since" = 2))]
    pub then: Vec<Effect>,
}

/// How the entities of one spawn are arranged.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Formation {
    /// All in one place.
    #[default]
    Together,
    /// In a line centred on the place, this far apart in x and y.
    Line(Point),
    /// In a V with its tip at the place, each rank this much further out in x and y.
    Wedge(Point),
    /// Round a circle of this radius.
    Circle(Length),
    /// One at each of these offsets, whatever the `count`.
    Offsets(Vec<Point>),
    /// One in each of the eight cells of the grid around the place, with the drop that the level left there.
    Neighbors,
    /// As `Offsets`, but counted in cells of the grid.
    #[schemars(extend("since" = 2))]
    Cells(Vec<Point>),
}

/// A direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Aim {
    /// The way this entity is heading.
    #[default]
    Ahead,
    /// Straight up.
    Up,
    /// Straight down.
    Down,
    /// At the nearest entity with this tag, or down if there is none.
    #[schemars(extend("seeks" = true))]
    At(Tag),
    /// Straight out from the surface of the other entity.
    Away,
    /// At a place, or down if it is there already.
    #[schemars(extend("since" = 2))]
    Toward(#[schemars(extend("gives" = ValueType::Vector))] Expression),
}

/// Spawns entities over the course of a level.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("one-of" = ["kind", "table", "any", "kind_of"]))]
#[schemars(extend("common" = "start every times count formation path", "computes" = true))]
pub struct Spawner {
    /// What patches call it.
    pub name: String,
    /// It sleeps until all of these hold.
    pub when: Vec<Condition>,
    /// The time from waking to its first spawn.
    pub start: Seconds,
    /// The time between spawns.
    #[default(1.0.into())]
    pub every: Seconds,
    /// How often it spawns; `None` for no end.
    #[default(Some(Count(1)))]
    pub times: Option<Count>,
    /// While there are this many entities with this tag, a spawn is put off until the next is due.
    pub cap: Option<(Tag, Count)>,
    /// It stops for good once all of these hold.
    pub until: Vec<Condition>,
    /// What it spawns.
    #[serde(flatten)]
    pub pattern: Pattern,
    #[schemars(skip)]
    pub(crate) computed: Arguments,
}
