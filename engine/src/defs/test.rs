//! A pack's own tests.

use super::prelude::*;
use crate::limits;

/// Some play, and what must come of it. Give a `level`, a `mode` or both. A game never loads these.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "name level mode things steps"))]
pub struct Test {
    /// What it shows.
    pub name: String,
    /// The level that is played, with whatever the fields below change in it, as if they were those of one `like` it.
    pub level: Option<Id<Level>>,
    /// The mode. Without a level, there is only what it and the fields below put in the field.
    pub mode: Option<Id<Mode>>,
    /// As in a level.
    #[schemars(extend("joins" = true))]
    pub things: Vec<Placement>,
    /// As in a level.
    pub legend: Table<char, Id<Kind>>,
    /// As in a level.
    #[schemars(length(max = limits::GRID_SIDE))]
    pub grid: Vec<String>,
    /// As in a level.
    #[schemars(length(max = limits::GRID_SIDE))]
    pub drops: Vec<String>,
    /// As in a level.
    pub spawners: Vec<Spawner>,
    /// As in a level.
    #[schemars(extend("declares" = true))]
    pub counters: Table<Counter, CounterSpec>,
    /// As in a level, for names that the pack declares outside its tests.
    #[schemars(title = "Variables", extend("declares" = true, "maxItems" = limits::VARIABLES))]
    pub vars: Table<Variable, Literal>,
    /// As in a level. One on `Started` can set counters and grant statuses.
    #[schemars(extend("joins" = true))]
    pub rules: Vec<Rule>,
    /// As in a level. `["false"]` keeps it going.
    pub win: Vec<Condition>,
    /// Decides everything that is left to chance.
    #[schemars(range(min = 0, max = u32::MAX))]
    pub seed: u32,
    /// How many play.
    #[default(Seat::FIRST)]
    pub players: Seat,
    /// One of the difficulties of the level's campaign, in the place of its usual one.
    pub difficulty: Option<String>,
    /// What is done and expected, in order.
    pub steps: Vec<TestStep>,
}

impl Test {
    /// The fields that make the level that it is played in.
    pub(crate) const LEVEL_FIELDS: [&str; 11] =
        ["name", "mode", "things", "legend", "grid", "drops", "spawners", "counters", "vars", "rules", "win"];

    /// What that level is called, given what the test is. No file can have such a name.
    pub(crate) fn level_of(name: &str) -> String {
        name.split_once(':').map_or_else(|| format!("tests/{name}"), |(pack, name)| format!("{pack}:tests/{name}"))
    }
}

/// One step of a test. Only those that say so take time.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum TestStep {
    /// Lets this long pass.
    Wait(Seconds),
    /// This must hold now.
    Expect(Condition),
    /// Lets time pass until this holds, which must take no longer.
    #[schemars(title = "within {0} expect {1}")]
    Within(Seconds, Condition),
    /// Lets this long pass, and this must hold all the while.
    #[schemars(title = "throughout {0} expect {1}")]
    Throughout(Seconds, Condition),
    /// Lets time pass until the level is won, which must take no longer.
    #[schemars(title = "expect a win within {0}")]
    Wins(Seconds),
    /// The same for a loss.
    #[schemars(title = "expect a loss within {0}")]
    Loses(Seconds),
    /// Holds an action down from now on.
    Hold(Action),
    /// Lets go of it.
    Release(Action),
    /// Holds it for a tick, and lets go for a tick.
    Press(Action),
    /// Keeps an axis pushed this far.
    #[schemars(title = "push {0} to {1}")]
    Push(Axis, #[schemars(range(min = -1, max = 1))] f32),
    /// Keeps the pointer at a place.
    #[schemars(title = "point at {0} and {1}")]
    Point(Offset, Offset),
    /// Takes the pointer away.
    StopPointing,
    /// Clicks a place, which takes a tick.
    #[schemars(title = "click at {0} and {1}")]
    Click(Offset, Offset),
    /// Says yes to the open offer, which takes a tick.
    Accept,
    /// Says no to it or leaves the shop, likewise.
    Decline,
    /// Takes the upgrade with this number, from 1, in the open shop, likewise.
    Choose(#[schemars(range(min = 1, max = limits::SHOP_ITEMS))] Count),
    /// Has the expert bot play, or stop playing.
    Autopilot(bool),
    /// The input of the steps that follow is this player's.
    Player(Seat),
}
