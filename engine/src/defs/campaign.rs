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
    /// Statuses that the world holds in every level of a run, but not in a level that is played on its own. Their rules
    /// suit what comes between levels.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub statuses: Vec<Id<Status>>,
    /// Shown between levels, and with a shop whose upgrades lead to different ones.
    #[schemars(extend("since" = 2))]
    pub map: Option<Map>,
    /// Whether the date decides its seed, so that all who play it on one day get the same game. It has high scores for
    /// each day.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub daily: bool,
    /// What the player chooses before a run.
    #[serde(default)]
    #[schemars(length(max = 8), extend("joins" = true, "since" = 2))]
    pub gear: Vec<GearSlot>,
    /// What is counted over all of a player's runs. The campaigns of a pack share those that have one name.
    #[serde(default)]
    #[schemars(extend("joins" = true, "since" = 2))]
    pub statistics: Vec<Statistic>,
    /// What a player can earn once. These are shared likewise.
    #[serde(default)]
    #[schemars(extend("joins" = true, "since" = 2))]
    pub achievements: Vec<Achievement>,
}

/// A picture of where a campaign's levels lie. The ways between them are drawn on it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Map {
    /// What it looks like.
    pub picture: Id<Sprite>,
    /// The size that its places are given in.
    pub size: Size,
    /// Where each level is.
    #[serde(default)]
    pub places: Table<Id<Level>, Point>,
    /// What stands for the player.
    pub marker: Option<Id<Sprite>>,
}

/// Something of which the player chooses one before a run.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GearSlot {
    /// What it is called, and what the choice is kept by.
    pub name: String,
    /// What there is. The first is chosen at first, and is never locked.
    #[schemars(length(min = 1), extend("joins" = true))]
    pub items: Vec<Gear>,
}

/// One of the choices of a slot.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Gear {
    /// What it is called.
    pub name: String,
    /// What it does, in a sentence.
    #[serde(default)]
    pub description: String,
    /// Its picture.
    pub icon: Option<Id<Sprite>>,
    /// It is locked until the player has this many of the medals of the campaign's levels.
    #[serde(default)]
    pub medals: Count,
    /// What the world holds as the run begins. To last, a status has to say that it `carries`.
    #[serde(default)]
    pub statuses: Vec<Id<Status>>,
}

/// A number that is kept from run to run.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Statistic {
    /// What it is called, and what it is kept by.
    pub name: String,
    /// What a level comes to, as it is won or lost.
    #[schemars(extend("gives" = ValueType::Number))]
    pub value: Expression,
    /// What is kept of those.
    #[serde(default)]
    pub keeps: Aggregate,
}

/// How the values of many levels make one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Aggregate {
    /// Their sum.
    #[default]
    Total,
    /// The highest.
    Best,
}

/// A feat. Each level that would earn a medal brings it nearer, if it meets the conditions.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "name description icon when"))]
pub struct Achievement {
    /// What it is called, and what it is kept by.
    pub name: String,
    /// How to earn it.
    #[serde(default)]
    pub description: String,
    /// Its picture.
    pub icon: Option<Id<Sprite>>,
    /// The only level that counts. Otherwise all do.
    pub level: Option<Id<Level>>,
    /// What must all hold as the level ends.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// How much nearer that brings it. Otherwise 1.
    #[schemars(extend("gives" = ValueType::Number))]
    pub gain: Option<Expression>,
    /// How much it takes. Otherwise 1.
    #[schemars(range(min = 1))]
    pub goal: Option<Count>,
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
    /// What it changes, in a sentence.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub description: String,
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
    /// The levels that can follow one of its own, unless it is endless.
    pub fn ways_from(&self, level: Id<Level>) -> impl Iterator<Item = Id<Level>> {
        let own = self.branches_after(level);
        let always = own.clone().position(|branch| branch.when.is_empty());
        let next = self.levels.iter().copied().skip_while(move |&other| other != level).nth(1);
        let branches = own.take(always.map_or(usize::MAX, |last| last + 1));
        branches.filter_map(|branch| branch.to).chain(next.filter(|_| always.is_none()))
    }

    /// Without those to a level that it lacks, which a campaign with levels of its own may inherit.
    pub(crate) fn branches_after(&self, level: Id<Level>) -> impl Iterator<Item = &Branch> + Clone {
        let leads_on = |branch: &&Branch| branch.to.is_none_or(|to| self.levels.contains(&to));
        self.branches.iter().filter(move |branch| branch.after == level).filter(leads_on)
    }

    /// The place in `difficulties` of the one chosen at first.
    pub(crate) fn usual_difficulty(&self) -> usize {
        self.difficulties.iter().position(|difficulty| difficulty.usual).unwrap_or(0)
    }
}
