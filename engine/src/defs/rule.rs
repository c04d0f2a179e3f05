//! The vocabulary of behaviour: when this happens, if that holds, do these.

use super::prelude::*;

/// Behaviour. A rule runs on one entity, "it", and may involve "the other": whatever touched, hurt, signalled or
/// spawned it. The rules of modes, levels and the world's statuses run on the world, which sits mid-field.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rule {
    /// A rule with the name of an inherited one changes the fields that it gives and keeps the others, `when`
    /// included. Patches find it by this name too.
    #[serde(default)]
    pub name: String,
    /// Gives one of the world's rules to every entity with this tag instead. On an entity, the rule applies
    /// only while it has this tag.
    pub of: Option<Tag>,
    /// What sets it off.
    pub on: Trigger,
    /// What must all hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// What then happens, in order.
    pub then: Vec<Effect>,
}

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Trigger {
    /// The entity appears, the level starts or restarts, or the status or stage with this rule begins.
    Started,
    /// The status or stage with this rule ends.
    Ended,
    /// Again and again, this far apart.
    Every(Seconds),
    /// Once, this long after the rule began to apply.
    After(Seconds),
    /// As soon as the conditions hold, but only once this long, times the `reload` stat, has passed since it last
    /// ran. This makes an emitter: a gun.
    Ready(Seconds),
    /// Each time the conditions turn true.
    Whenever,
    /// It begins to overlap, or rebounds from, or is rebounded from by, an entity with this tag. Two things that
    /// never move do not touch.
    Touched(Tag),
    /// It rebounds from an edge of the field.
    Rebounded,
    /// It leaves the field, which is not a death.
    Left,
    /// It loses health and survives.
    Hurt,
    /// It runs out of health, or is destroyed.
    Died,
    /// The player presses this action.
    Pressed(Action),
    /// The player clicks or taps it.
    Clicked,
    /// It is sent this signal.
    Signal(Signal),
    /// An order is finished. For the world's rules.
    OrderFinished,
    /// An order runs out of time. For the world's rules.
    OrderExpired,
}

/// Something that holds or does not.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Condition {
    /// Holds with this probability.
    Chance(Share),
    /// The counter is this or more.
    AtLeast(Counter, Amount),
    /// The counter is this or less.
    AtMost(Counter, Amount),
    /// No entity has this tag.
    NoneLeft(Tag),
    /// Some entity has this tag.
    AnyLeft(Tag),
    /// Fewer than this many entities have this tag.
    Fewer(Tag, Count),
    /// Every spawner of the level has finished.
    SpawnersDone,
    /// The level has run for this long.
    Elapsed(Seconds),
    /// The player holds this action.
    Held(Action),
    /// The status is held: by it if the status is personal, else by the world.
    Has(Id<Status>),
    /// The status is held at least this many times over.
    Stacked(Id<Status>, Count),
    /// It has this tag.
    Tagged(Tag),
    /// It is attached to another entity.
    Attached,
    /// It moved in this tick.
    Moving,
    /// Its centre is in the field.
    Inside,
    /// The level gave it a drop.
    Carrying,
    /// The other is on this side of it.
    From(Side),
    /// There is an offer that has not been bought.
    Offering,
    /// There is an offer, and the player has what it takes.
    Affordable,
    /// One of these entities meets all the conditions.
    Check(Who, Vec<Condition>),
    /// At least one of these holds.
    Any(Vec<Condition>),
    /// This does not hold.
    Not(Box<Condition>),
}

/// Which entities are meant. A search by tag never finds the entity that searches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Who {
    /// The other entity.
    Other,
    /// The world, whose rules are those of the mode, the level and its statuses.
    World,
    /// What it is attached to.
    Parent,
    /// What is attached to it.
    Parts,
    /// Every entity with this tag.
    All(Tag),
    /// Every entity with this tag whose outline is within this distance of its own.
    Near(Tag, Length),
    /// The nearest entity with this tag, other than the other.
    Nearest(Tag),
    /// An entity with this tag, other than the other, drawn at random.
    Random(Tag),
}

/// Something that a rule does.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Effect {
    /// Adds to a counter, within its bounds.
    Add(Counter, Amount),
    /// Sets a counter, within its bounds.
    Set(Counter, Amount),
    /// Brings new entities into the world.
    Spawn(Box<Pattern>),
    /// Deals its `damage` stat to the other.
    Strike,
    /// It takes this much damage, less its armour.
    Damage(HitPoints),
    /// It regains health, up to its full health.
    Heal(HitPoints),
    /// Its health becomes this, without hurting it.
    SetHealth(HitPoints),
    /// It dies, whatever its health.
    Destroy,
    /// It vanishes without dying.
    Remove,
    /// Starts a status, or stacks it.
    Grant(Id<Status>),
    /// Ends a status.
    Revoke(Id<Status>),
    /// Takes one stack off a status.
    Weaken(Id<Status>),
    /// Ends every status of the world in this group.
    RevokeAll(Group),
    /// Adds time to every timed status of the world in this group.
    Prolong(Group, Seconds),
    /// Sends it off in a direction, and frees it if it is attached or on a path of the level.
    Launch(Launch),
    /// Sets its velocity, by x and y, unless the level has put it on a path.
    Velocity(Between<Speed>, Between<Speed>),
    /// Reverses its sideways motion.
    TurnRound,
    /// Fixes it to another entity until it is launched.
    Attach {
        /// What to fix it to.
        to: Who,
        /// Where, from that entity's centre. Otherwise it stays where it is.
        offset: Option<Point>,
    },
    /// Puts it where another entity is, without touching that one.
    MoveTo(Who),
    /// Sends it a signal, whose rules run after those already set off. To signal others, put this inside `For`.
    #[schemars(extend("declares" = true))]
    Signal(Signal),
    /// Starts the time of its `Every` and `After` rules again.
    ResetTimers,
    /// Shows and plays a cue where it is.
    Cue(Id<Cue>),
    /// The rest of this list runs later. It is dropped if the entity dies in between or the level restarts.
    Wait(Seconds),
    /// Runs effects several times, as in a burst of fire.
    Repeat {
        /// How often.
        times: Count,
        /// The time between one and the next.
        #[serde(default)]
        every: Seconds,
        /// What to repeat.
        then: Vec<Effect>,
    },
    /// Runs effects on other entities. In them, "it" is each of those and "the other" is this one.
    For(Who, Vec<Effect>),
    /// Chooses between effects.
    If {
        /// What must all hold.
        when: Vec<Condition>,
        /// What happens if they do.
        #[serde(default)]
        then: Vec<Effect>,
        /// What happens if they do not.
        #[serde(default)]
        otherwise: Vec<Effect>,
    },
    /// Lays the level out afresh at the end of the tick. Counters, orders and the world's statuses stay.
    Restart,
    /// Deals a random order of this group that the level can still fulfil, if the mode has room for one.
    DealOrder(Group),
    /// Draws a random upgrade of this group as the offer, in the place of any earlier one.
    DrawOffer(Group),
    /// Stops time and asks the player whether to buy the offer, if there is one.
    OpenOffer,
    /// Buys an upgrade at its price, or says what is lacking.
    Buy(Id<Upgrade>),
}

impl Effect {
    /// One of the lists of effects inside this one, by number.
    pub(crate) fn branch(&self, number: usize) -> Option<&[Effect]> {
        match (self, number) {
            (Self::Repeat { then, .. } | Self::For(_, then) | Self::If { then, .. }, 0) => Some(then),
            (Self::If { otherwise, .. }, 1) => Some(otherwise),
            _ => None,
        }
    }
}

/// A new direction and speed.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Launch {
    /// The direction.
    pub aim: Aim,
    /// Added to the direction.
    pub turn: Degrees,
    /// It turns at random by up to this much, either way.
    pub scatter: Degrees,
    /// The speed. Otherwise it keeps its own or, from rest, takes the `speed` stat.
    pub speed: Option<Between<Speed>>,
}
