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
    /// The picture on its card in the menu, 4 wide to 3 high. Otherwise that shows its first level.
    pub picture: Option<Id<Sprite>>,
    /// Campaigns with a higher rank come first on the menu.
    #[serde(default)]
    pub rank: Count,
    /// The levels, in order.
    #[schemars(length(min = 1))]
    pub levels: Vec<Id<Level>>,
    /// What the player can choose between.
    #[serde(default)]
    pub difficulties: Vec<Difficulty>,
    /// Its parts, which the list of levels shows one at a time. With any, a lost level can be tried again.
    #[serde(default)]
    pub chapters: Vec<Chapter>,
    /// Has it go on for ever, round after round, in an order that the seed decides.
    pub endless: Option<Endless>,
    /// Where it goes on other than with the next level. The first that applies is taken.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub branches: Vec<Branch>,
}

/// A way from one level of a campaign to another.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Branch {
    /// The level that has been won.
    pub after: Id<Level>,
    /// What must all hold as that ends.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// One of the campaign's levels. Without one, the campaign is won.
    pub to: Option<Id<Level>>,
}

/// A stretch of a campaign.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Chapter {
    /// What the list of levels calls it.
    pub name: String,
    /// Its first level.
    pub from: Id<Level>,
}

/// How an endless campaign deals its levels.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Endless {
    /// A level comes up to this many places from where it is listed, so that easy ones still come first.
    pub shuffle: Count,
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
    pub(crate) fn usual_difficulty(&self) -> usize {
        self.difficulties.iter().position(|difficulty| difficulty.usual).unwrap_or(0)
    }
}
