//! What a mode tells the bot.

use super::prelude::*;

/// What the bot should do in a mode. It steers whichever entity the player controls.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Hints {
    /// Entities that it must get in the way of, and sends back towards the targets.
    pub intercept: Vec<Tag>,
    /// Entities that it tries to hit.
    pub targets: Vec<Tag>,
    /// Entities that it touches when it can.
    pub collect: Vec<Tag>,
    /// Entities that it keeps clear of.
    pub avoid: Vec<Tag>,
    /// The kind that it shoots, by whose speed it leads moving targets.
    pub shot: Option<Id<Kind>>,
    /// The counter that goes down when the player fails, by which a report counts lives lost.
    pub lives: Option<Counter>,
    /// The actions that it holds, each while all of its conditions hold. They are checked on the controlled entity.
    pub hold: Table<Action, Vec<Condition>>,
    /// The actions that it taps, likewise.
    pub tap: Table<Action, Vec<Condition>>,
}
