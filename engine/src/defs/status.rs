//! Passing changes to entities and to the world.

use super::prelude::*;
use crate::limits;

/// A power-up, curse or upgrade: changes that hold while it lasts and leave no trace when it ends.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "name icon duration stacking affects add scale rules"))]
pub struct Status {
    /// What the HUD calls it. A status without a name is not shown.
    pub name: String,
    /// Its picture on the HUD.
    pub icon: Option<Id<Sprite>>,
    /// The colour of its timer bar.
    pub color: Option<Color>,
    /// How long it lasts. Without a time, it lasts until it is revoked or the level ends.
    pub duration: Option<Seconds>,
    /// Whether it goes on into the next level.
    pub carries: bool,
    /// What granting it again does.
    pub stacking: Stacking,
    /// Labels for `RevokeAll` and `Prolong`.
    #[schemars(extend("joins" = true, "declares" = true))]
    pub groups: Vec<Group>,
    /// Granting it ends every other status that is exclusive in the same group.
    #[schemars(extend("declares" = true))]
    pub exclusive: Option<Group>,
    /// Whether the entity that it is granted to holds it alone. Otherwise the world holds it. Only the world's
    /// statuses use `affects`, `carries`, `overlay` and the multipliers of gains, durations, orders and prices.
    pub personal: bool,
    /// Whether the world holds it for each player apart. It then changes only what that player owns, and its rules
    /// concern that player.
    #[schemars(extend("since" = 2))]
    pub per_player: bool,
    /// While the world holds it, it changes all entities that were made with any of these tags, later ones too.
    /// Its rules run on the world, unless they say `of`.
    pub affects: Vec<Tag>,
    /// What it changes.
    #[serde(flatten)]
    pub changes: Changes,
    /// Multiplies what `Add` gives to these counters. Losses are not multiplied.
    pub gains: Table<Counter, Factor>,
    /// Multiplies the `duration` of statuses in these groups that are granted while it lasts.
    pub durations: Table<Group, Factor>,
    /// Multiplies what orders pay.
    #[default(Factor(1.0))]
    pub order_pay: Factor,
    /// Multiplies how fast orders count down.
    #[default(Factor(1.0))]
    pub order_pace: Factor,
    /// Multiplies the prices of upgrades.
    #[default(Factor(1.0))]
    pub prices: Factor,
    /// A veil over the field.
    pub overlay: Option<Overlay>,
    /// Plays in the place of the level's while the world holds it.
    #[schemars(extend("since" = 2))]
    pub music: Option<Id<Sound>>,
    /// Warnings that are wrong for it.
    #[schemars(extend("joins" = true, "since" = 2))]
    pub allow: Vec<Lint>,
}

/// What happens when a status is granted while it is already held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Stacking {
    /// Its time is made up to its duration.
    #[default]
    Refresh,
    /// Its duration is added to the time left.
    Extend,
    /// It applies once more, up to this many times, and its time is made up to its duration.
    #[schemars(title = "stack up to {0}")]
    Stack(#[schemars(range(min = 1, max = limits::STACKS))] Count),
}

/// A colour laid over the field.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "color"))]
pub struct Overlay {
    /// The colour, usually part transparent.
    pub color: Color,
    /// Entities with these tags are drawn above it.
    #[serde(default)]
    pub reveals: Vec<Tag>,
}

/// Differences from an entity's kind. A stat is its base plus every `add`, times every `scale`, unless it is `set`.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Changes {
    /// Tags that it gains.
    #[schemars(extend("joins" = true, "declares" = true))]
    pub tags: Vec<Tag>,
    /// Tags that it loses.
    pub untag: Vec<Tag>,
    /// Added to its stats, once for each stack.
    #[schemars(title = "Add to stats")]
    pub add: StatChanges,
    /// Multiplies its stats, once for each stack.
    #[schemars(title = "Multiply stats")]
    pub scale: StatChanges,
    /// Takes the place of its stats.
    #[schemars(title = "Set stats")]
    pub set: StatChanges,
    /// Its stats are at least this, whatever is added, multiplied or set.
    #[schemars(title = "Lowest stats")]
    pub min: StatChanges,
    /// Its stats are at most this, whatever else applies.
    #[schemars(title = "Highest stats")]
    pub max: StatChanges,
    /// The parts of its look that differ.
    pub look: Look,
    /// Each takes the place of a motion of the same sort, or is added.
    pub motion: Vec<Motion>,
    /// Takes the place of what it rebounds from.
    pub bounce: Option<Bounce>,
    /// Takes the place of what it cannot pass.
    #[schemars(extend("since" = 2))]
    pub blocked: Option<Blocked>,
    /// Extra rules.
    #[schemars(extend("joins" = true))]
    pub rules: Vec<Rule>,
}
