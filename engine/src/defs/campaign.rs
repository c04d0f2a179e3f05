//! Levels played in a row.

use super::prelude::*;

/// Levels played one after another. Counters and statuses say for themselves whether they carry over.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "name description levels difficulties"))]
pub struct Campaign {
    /// What the menu calls it.
    pub name: String,
    /// A sentence for the menu.
    #[serde(default)]
    pub description: String,
    /// The picture that stands for its name on the start panel.
    pub logo: Option<Id<Sprite>>,
    /// Campaigns with a higher rank come first on the menu.
    #[serde(default)]
    pub rank: Count,
    /// The levels, in order.
    #[schemars(length(min = 1))]
    pub levels: Vec<Id<Level>>,
    /// What the player can choose between.
    #[serde(default)]
    pub difficulties: Vec<Difficulty>,
}

/// A way to make a campaign easier or harder.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "name usual"))]
pub struct Difficulty {
    /// What the start panel calls it.
    pub name: String,
    /// Whether it is the one chosen at first. If none is, the first is.
    #[serde(default)]
    pub usual: bool,
    /// Statuses that the world holds in every level, and which scale stats.
    #[serde(default)]
    pub statuses: Vec<Id<Status>>,
    /// Other starting values for counters.
    #[serde(default)]
    pub counters: Table<Counter, Amount>,
}

impl Campaign {
    /// The place in `difficulties` of the one chosen at first.
    pub fn usual_difficulty(&self) -> usize {
        self.difficulties.iter().position(|difficulty| difficulty.usual).unwrap_or(0)
    }
}
