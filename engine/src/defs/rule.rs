//! The vocabulary of behaviour: when this happens, if that holds, do these.

use super::prelude::*;

/// Behaviour. A rule runs on one entity, "it", and may involve "the other": whatever touched, hurt, signalled or
/// spawned it. The rules of modes, levels and the world's statuses run on the world, which sits mid-field.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "on when then"))]
pub struct Rule {
    /// A rule with the name of an inherited one changes the fields that it gives and keeps the others, `when`
    /// included. Patches find it by this name too.
    #[serde(default)]
    pub name: String,
    /// Gives one of the world's rules to every entity with this tag instead. On an entity, the rule applies
    /// only while it has this tag.
    #[schemars(title = "For each")]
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
    /// Again and again, this far apart.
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
    Touched(Tag),
    /// It rebounds from an edge of the field.
    #[schemars(title = "it rebounds from an edge")]
    Rebounded,
    /// It leaves the field, which is not a death.
    #[schemars(title = "it leaves the field")]
    Left,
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
}

/// Something that holds or does not.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Condition {
    /// Holds with this probability.
    #[schemars(title = "a chance of {0} comes up")]
    Chance(Share),
    /// The counter is this or more.
    #[schemars(title = "{0} is at least {1}")]
    AtLeast(Counter, Amount),
    /// The counter is this or less.
    #[schemars(title = "{0} is at most {1}")]
    AtMost(Counter, Amount),
    /// No entity has this tag.
    #[schemars(title = "there is no {0}")]
    NoneLeft(Tag),
    /// Some entity has this tag.
    #[schemars(title = "there is some {0}")]
    AnyLeft(Tag),
    /// Fewer than this many entities have this tag.
    #[schemars(title = "there are fewer than {1} of {0}")]
    Fewer(Tag, Count),
    /// Every spawner of the level has finished.
    #[schemars(title = "the spawners are done")]
    SpawnersDone,
    /// The level has run for this long.
    #[schemars(title = "the level has run for {0}")]
    Elapsed(Seconds),
    /// The player holds this action.
    #[schemars(title = "the player holds {0}")]
    Held(Action),
    /// The status is held: by it if the status is personal, else by the world.
    #[schemars(title = "it has the status {0}")]
    Has(Id<Status>),
    /// The status is held at least this many times over.
    #[schemars(title = "{0} is stacked up to {1}")]
    Stacked(Id<Status>, Count),
    /// It has this tag.
    #[schemars(title = "it has the tag {0}")]
    Tagged(Tag),
    /// It is attached to another entity.
    #[schemars(title = "it is attached")]
    Attached,
    /// It moved in this tick.
    #[schemars(title = "it is moving")]
    Moving,
    /// Its centre is in the field.
    #[schemars(title = "it is in the field")]
    Inside,
    /// The level gave it a drop.
    #[schemars(title = "it carries a drop")]
    Carrying,
    /// The other is on this side of it.
    #[schemars(title = "the other is at its {0}")]
    From(Side),
    /// There is an offer that has not been bought.
    #[schemars(title = "there is an offer")]
    Offering,
    /// There is an offer, and the player has what it takes.
    #[schemars(title = "the offer is affordable")]
    Affordable,
    /// One of these entities meets all the conditions.
    #[schemars(title = "for {0} {1}")]
    Check(Who, Vec<Condition>),
    /// At least one of these holds.
    #[schemars(title = "any of {0}")]
    Any(Vec<Condition>),
    /// This does not hold.
    Not(Box<Condition>),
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
    All(Tag),
    /// Every entity with this tag whose outline is within this distance of its own.
    #[schemars(title = "every {0} within {1}")]
    Near(Tag, Length),
    /// The nearest entity with this tag, other than the other.
    #[schemars(title = "the nearest {0}")]
    Nearest(Tag),
    /// An entity with this tag, other than the other, drawn at random.
    #[schemars(title = "a random {0}")]
    Random(Tag),
}

/// Something that a rule does.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Effect {
    /// Adds to a counter, within its bounds.
    #[schemars(title = "add {1} to {0}")]
    Add(Counter, Amount),
    /// Sets a counter, within its bounds.
    #[schemars(title = "set {0} to {1}")]
    Set(Counter, Amount),
    /// Brings new entities into the world.
    Spawn(Box<Pattern>),
    /// Deals its `damage` stat to the other.
    #[schemars(title = "strike the other")]
    Strike,
    /// It takes this much damage, less its armour.
    #[schemars(title = "take damage of {0}")]
    Damage(HitPoints),
    /// It regains health, up to its full health.
    #[schemars(title = "heal by {0}")]
    Heal(HitPoints),
    /// Its health becomes this, without hurting it.
    #[schemars(title = "set its health to {0}")]
    SetHealth(HitPoints),
    /// It dies, whatever its health.
    #[schemars(title = "destroy it")]
    Destroy,
    /// It vanishes without dying.
    #[schemars(title = "remove it")]
    Remove,
    /// Starts a status, or stacks it.
    Grant(Id<Status>),
    /// Ends a status.
    Revoke(Id<Status>),
    /// Takes one stack off a status.
    Weaken(Id<Status>),
    /// Ends every status of the world in this group.
    #[schemars(title = "revoke every status in {0}")]
    RevokeAll(Group),
    /// Adds time to every timed status of the world in this group.
    #[schemars(title = "prolong every status in {0} by {1}")]
    Prolong(Group, Seconds),
    /// Sends it off in a direction, and frees it if it is attached or on a path of the level.
    Launch(Launch),
    /// Sets its velocity, by x and y, unless the level has put it on a path.
    #[schemars(title = "set its velocity to {0} and {1}")]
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
    #[schemars(title = "send it the signal {0}")]
    Signal(Signal),
    /// Starts the time of its `Every` and `After` rules again.
    #[schemars(title = "reset its timers")]
    ResetTimers,
    /// Shows and plays a cue where it is.
    #[schemars(title = "play the cue {0}")]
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
    #[schemars(title = "restart the level")]
    Restart,
    /// Deals a random order of this group that the level can still fulfil, if the mode has room for one.
    #[schemars(title = "deal an order from {0}")]
    DealOrder(Group),
    /// Draws a random upgrade of this group as the offer, in the place of any earlier one.
    #[schemars(title = "draw an offer from {0}")]
    DrawOffer(Group),
    /// Stops time and asks the player whether to buy the offer, if there is one.
    #[schemars(title = "open the offer")]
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
