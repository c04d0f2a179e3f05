//! What rules can do.

use super::prelude::*;

/// Something that a rule does.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("computes" = true))]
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
    /// It turns into another kind, with that kind's full health. It keeps its place, velocity, statuses and parts, and
    /// the variables that both kinds have. The old kind's `Ended` rules run, and then the new one's `Started` rules.
    #[schemars(title = "turn it into {0}", extend("since" = 2))]
    Become(Id<Kind>),
    /// Starts a status, or stacks it.
    Grant(Id<Status>),
    /// Ends a status.
    Revoke(Id<Status>),
    /// Takes one stack off a status.
    Unstack(Id<Status>),
    /// Ends every status of the world in this group.
    #[schemars(title = "revoke every status in {0}")]
    RevokeAll(Group),
    /// Adds time to every timed status of the world in this group.
    #[schemars(title = "prolong every status in {0} by {1}")]
    Prolong(Group, Seconds),
    /// Sends it off in a direction, and frees it if it is attached or on a path of the level.
    Launch(Launch),
    /// Sets its velocity, by x and y, and frees it if it is attached; unless the level has put it on a path.
    #[schemars(title = "set its velocity to {0} and {1}")]
    SetVelocity(Between<Speed>, Between<Speed>),
    /// Reverses its sideways motion. *Also written* `Let("vx", "-vx")`.
    #[schemars(title = "reverse it sideways")]
    ReverseX,
    /// Fixes it to another entity, until `Launch` or `SetVelocity` frees it.
    #[non_exhaustive]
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
    /// Plays a cue where it is: a sound, particles, words or a shake.
    #[schemars(title = "play the cue {0}")]
    Cue(Id<Cue>),
    /// The rest of this list runs later. It is dropped if the entity dies in between or the level restarts.
    Wait(Seconds),
    /// Runs effects several times, as in a burst of fire.
    #[non_exhaustive]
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
    #[non_exhaustive]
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
    RestartLevel,
    /// Deals a random order of this group that the level can still fulfil, if the mode has room for one.
    #[schemars(title = "deal an order from {0}", extend("draws" = true))]
    DealOrder(Group),
    /// Draws a random upgrade of this group as the offer, in the place of any earlier one.
    #[schemars(title = "draw an offer from {0}", extend("draws" = true))]
    DrawOffer(Group),
    /// Stops time and asks the player whether to buy the offer, if there is one.
    #[schemars(title = "open the offer")]
    OpenOffer,
    /// Buys an upgrade at its price, or says what is lacking.
    Buy(Id<Upgrade>),
    /// Sets a variable, or its `x`, `y`, `position`, `vx`, `vy`, `velocity`, `heading`, `rotation`, `course` or
    /// `player`. Setting a velocity frees it from its parent or its path.
    #[schemars(title = "let {0} be {1}", extend("sets" = true, "since" = 2))]
    Let(Target, Expression),
    /// Moves it at once, by x and y.
    #[schemars(title = "move it by {0} and {1}", extend("since" = 2))]
    MoveBy(Offset, Offset),
    /// Puts it in the middle of the cell of the grid that it is in.
    #[schemars(title = "snap it to the grid", extend("since" = 2))]
    Snap,
    /// Runs a routine.
    #[schemars(extend("since" = 2))]
    #[non_exhaustive]
    Do {
        /// Which one.
        routine: Id<Routine>,
        /// Values for its parameters.
        #[serde(default)]
        with: Table<Variable, Expression>,
    },
    /// Starts to turn it. A capsule or a chain passes that speed on to what it blocks.
    #[schemars(extend("since" = 2))]
    #[non_exhaustive]
    Rotate {
        /// The `rotation` at which it stops. Otherwise it goes on turning.
        to: Option<Degrees>,
        /// How fast.
        rate: TurnRate,
    },
    /// From now on, a restart puts what the players control where it is.
    #[schemars(title = "make its place the checkpoint", extend("since" = 2))]
    Checkpoint,
    /// In a mode that takes turns, puts everything back as it was before the last move, at the end of the tick.
    #[schemars(title = "undo the last move", extend("since" = 2))]
    Undo,
    /// Runs effects on the world for each player in turn. What they spawn is that player's.
    #[schemars(title = "for each player {0}", extend("since" = 2))]
    ForPlayers(Vec<Effect>),
    /// Stops time and lets the player choose among the upgrades of a group, as the mode's `shops` says.
    #[schemars(title = "open the shop for {0}", extend("draws" = true, "since" = 2))]
    OpenShop(Group),
    /// Writes a line to the trace, in which `{=…}` shows an expression of any type. It changes nothing.
    #[schemars(extend("logs" = true, "since" = 2))]
    Log(String),
    /// Any of the others, with an expression for one of its numbers or places.
    #[schemars(skip)]
    Computed(Box<Computed<Effect>>),
}

impl Effect {
    /// Itself, with stand-ins for whatever is computed.
    pub(crate) fn word(&self) -> &Self {
        if let Self::Computed(computed) = self { &computed.word } else { self }
    }

    /// One of the lists of effects inside this one, by number.
    pub(crate) fn branch(&self, number: usize) -> Option<&[Effect]> {
        match (self.word(), number) {
            (Self::Spawn(pattern), 0) => Some(&pattern.then),
            (Self::Repeat { then, .. } | Self::For(_, then) | Self::ForPlayers(then) | Self::If { then, .. }, 0) => {
                Some(then)
            }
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
