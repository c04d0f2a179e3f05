//! The vocabulary of behaviour: when this happens, if that holds, do these.

use super::prelude::*;

/// Behaviour. A rule runs on one entity, "it", and may involve "the other": whatever touched, hurt, signalled or
/// spawned it. The rules of modes, levels and the world's statuses run on the world, which sits mid-field.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "on when then", "computes" = true))]
pub struct Rule {
    /// A rule with the name of an inherited one changes the fields that it gives and keeps the others, `when`
    /// included. Patches find it by this name too.
    #[serde(default)]
    pub name: String,
    /// Gives one of the world's rules to every entity with this tag instead. On an entity, the rule applies
    /// only while it has this tag.
    #[schemars(title = "For each")]
    #[schemars(extend("seeks" = true))]
    pub of: Option<Tag>,
    /// What sets it off.
    #[schemars(title = "When")]
    pub on: Trigger,
    /// What must all hold.
    #[serde(default)]
    #[schemars(title = "If")]
    pub when: Vec<Condition>,
    /// What then happens, in order.
    #[schemars(title = "Then")]
    pub then: Vec<Effect>,
    #[serde(default)]
    #[schemars(skip)]
    pub(crate) computed: Arguments,
}

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Trigger {
    /// The entity appears, the level starts or restarts, or the status or stage with this rule begins.
    #[schemars(title = "it starts")]
    Started,
    /// The status or stage with this rule ends.
    #[schemars(title = "it ends")]
    Ended,
    /// Again and again, this far apart. A computed time is worked out afresh for each round, here and below.
    #[schemars(title = "{0} have passed, each time")]
    Every(Seconds),
    /// Once, this long after the rule began to apply.
    #[schemars(title = "{0} have passed, once")]
    After(Seconds),
    /// As soon as the conditions hold, but only once this long, times the `reload` stat, has passed since it last
    /// ran. This makes an emitter: a gun.
    #[schemars(title = "it has reloaded for {0}")]
    Ready(Seconds),
    /// Each time the conditions turn true.
    #[schemars(title = "the conditions turn true")]
    Whenever,
    /// It begins to overlap, or rebounds from, or is rebounded from by, an entity with this tag. Two things that
    /// never move do not touch.
    #[schemars(title = "it touches {0}")]
    #[schemars(extend("seeks" = true))]
    Touched(Tag),
    /// It rebounds from an edge of the field.
    #[schemars(title = "it rebounds from an edge")]
    Rebounded,
    /// It leaves the field, which is not a death.
    #[schemars(title = "it leaves the field")]
    LeftField,
    /// It loses health and survives.
    #[schemars(title = "it is hurt")]
    Hurt,
    /// It runs out of health, or is destroyed.
    #[schemars(title = "it dies")]
    Died,
    /// The player presses this action.
    #[schemars(title = "the player presses {0}")]
    Pressed(Action),
    /// The player clicks or taps it.
    #[schemars(title = "it is clicked")]
    Clicked,
    /// It is sent this signal.
    #[schemars(title = "it gets the signal {0}")]
    Signal(Signal),
    /// An order is finished. For the world's rules.
    #[schemars(title = "an order is finished")]
    OrderFinished,
    /// An order runs out of time. For the world's rules.
    #[schemars(title = "an order expires")]
    OrderExpired,
    /// A solid presses it against another. Without a rule for this, it slips out at the nearest free place.
    #[schemars(title = "it is squashed", extend("since" = 2))]
    Squashed,
    /// Its `Step` reaches the middle of a cell.
    #[schemars(title = "it arrives in a cell", extend("since" = 2))]
    Arrived,
    /// In a mode that takes turns, a player starts a move. The other is what that player moves.
    #[schemars(title = "a player makes a move", extend("since" = 2))]
    Turn,
    /// The level is won. It ends once any shop that this opens has closed. For the world's rules.
    #[schemars(title = "the level is won", extend("since" = 2))]
    Won,
}

/// Which entities are meant. A search by tag never finds the entity that searches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Who {
    /// The other entity.
    #[schemars(title = "the other")]
    Other,
    /// The world, whose rules are those of the mode, the level and its statuses.
    #[schemars(title = "the world")]
    World,
    /// What it is attached to.
    #[schemars(title = "its parent")]
    Parent,
    /// What is attached to it.
    #[schemars(title = "its parts")]
    Parts,
    /// Every entity with this tag.
    #[schemars(title = "every {0}")]
    #[schemars(extend("seeks" = true))]
    All(Tag),
    /// Every entity with this tag whose outline is within this distance of its own.
    #[schemars(title = "every {0} within {1}")]
    #[schemars(extend("seeks" = true))]
    Near(Tag, Length),
    /// The nearest entity with this tag, other than the other.
    #[schemars(title = "the nearest {0}")]
    #[schemars(extend("seeks" = true))]
    Nearest(Tag),
    /// An entity with this tag, other than the other, drawn at random.
    #[schemars(title = "a random {0}")]
    #[schemars(extend("seeks" = true))]
    Random(Tag),
    /// The entity or entities that an expression gives. The expression alone will do.
    #[schemars(title = "those of {0}", extend("implied" = true, "since" = 2))]
    Those(#[schemars(extend("gives" = ValueType::Entities))] Expression),
}
