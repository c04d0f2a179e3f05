//! What rules can ask.

use super::prelude::*;

/// Something that holds or does not.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("computes" = true))]
pub enum Condition {
    /// Holds with this probability. *Also written* `"random(0, 1) < 0.2"`.
    #[schemars(title = "a chance of {0} comes up")]
    Chance(Share),
    /// The counter is this or more. *Also written* `"score >= 10"`.
    #[schemars(title = "{0} is at least {1}", extend("denied" = "{0} is less than {1}"))]
    AtLeast(Counter, Amount),
    /// The counter is this or less. *Also written* `"lives <= 0"`.
    #[schemars(title = "{0} is at most {1}", extend("denied" = "{0} is more than {1}"))]
    AtMost(Counter, Amount),
    /// No entity has this tag. *Also written* `"not any('foe')"`.
    #[schemars(title = "there is no {0}", extend("denied" = "there is some {0}"))]
    #[schemars(extend("seeks" = true))]
    NoneLeft(Tag),
    /// Some entity has this tag. *Also written* `"any('foe')"`.
    #[schemars(title = "there is some {0}", extend("denied" = "there is no {0}"))]
    #[schemars(extend("seeks" = true))]
    AnyLeft(Tag),
    /// Fewer than this many entities have this tag. *Also written* `"count('foe') < 3"`.
    #[schemars(title = "there are fewer than {1} of {0}", extend("denied" = "there are at least {1} of {0}"))]
    #[schemars(extend("seeks" = true))]
    Fewer(Tag, Count),
    /// Every spawner of the level has finished.
    #[schemars(title = "the spawners are done", extend("denied" = "the spawners are not done"))]
    SpawnersDone,
    /// The level has run for this long. *Also written* `"time >= 30"`.
    #[schemars(title = "the level has run for {0}", extend("denied" = "the level has run for less than {0}"))]
    Elapsed(Seconds),
    /// The player holds this action. *Also written* `"held('fire')"`.
    #[schemars(title = "the player holds {0}", extend("denied" = "the player does not hold {0}"))]
    Held(Action),
    /// The status is held: by it if the status is personal, else by the world.
    #[schemars(title = "it has the status {0}", extend("denied" = "it does not have the status {0}"))]
    Has(Id<Status>),
    /// It has this tag. *Also written* `"is(it, 'foe')"`.
    #[schemars(title = "it has the tag {0}", extend("denied" = "it does not have the tag {0}"))]
    #[schemars(extend("seeks" = true))]
    Tagged(Tag),
    /// It is attached to another entity. *Also written* `"parent != none"`.
    #[schemars(title = "it is attached", extend("denied" = "it is not attached"))]
    Attached,
    /// It moved in this tick.
    #[schemars(title = "it is moving", extend("denied" = "it is not moving"))]
    Moving,
    /// Its centre is in the field.
    #[schemars(title = "it is in the field", extend("denied" = "it is not in the field"))]
    Inside,
    /// The level gave it a drop.
    #[schemars(title = "it carries a drop", extend("denied" = "it carries no drop"))]
    HasDrop,
    /// The other is on this side of it.
    #[schemars(title = "the other is at its {0}", extend("denied" = "the other is not at its {0}"))]
    From(Side),
    /// There is an offer that has not been bought.
    #[schemars(title = "there is an offer", extend("denied" = "there is no offer"))]
    Offering,
    /// There is an offer, and the player has what it takes.
    #[schemars(title = "the offer is affordable", extend("denied" = "the offer is not affordable"))]
    Affordable,
    /// One of these entities meets all the conditions.
    #[schemars(title = "{0} is such that {1}")]
    Check(Who, Vec<Condition>),
    /// At least one of these holds.
    #[schemars(title = "any of {0}")]
    Any(Vec<Condition>),
    /// This does not hold.
    #[schemars(title = "it is not so that {0}")]
    Not(Box<Condition>),
    /// An expression is true. The expression alone will do.
    #[schemars(title = "it holds that {0}", extend("implied" = true, "since" = 2))]
    Holds(#[schemars(extend("gives" = ValueType::Truth))] Expression),
    /// Any of the others, with an expression for one of its numbers.
    #[schemars(skip)]
    Computed(Box<Computed<Condition>>),
}
