//! What a player can earn and buy.

use super::prelude::*;

/// Something to buy, from an offer or with `Buy`.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "name description icon price groups then"))]
pub struct Upgrade {
    /// What the offer calls it.
    pub name: String,
    /// What it does, in a sentence.
    pub description: String,
    /// Its picture in the offer.
    pub icon: Option<Id<Sprite>>,
    /// What buying it takes from counters.
    pub price: Table<Counter, Amount>,
    /// What counters must have reached. These are not taken.
    pub needs: Table<Counter, Amount>,
    /// It can be offered or bought only while all of these hold.
    pub when: Vec<Condition>,
    /// How often it can be bought in one run.
    pub limit: Option<Count>,
    /// The groups that `DrawOffer` and `OpenShop` find it in. With none, it is never offered.
    #[schemars(extend("joins" = true, "declares" = true))]
    pub groups: Vec<Group>,
    /// How often it is drawn, next to the others.
    #[default(Factor(1.0))]
    pub weight: Factor,
    /// What buying it does. These run on the world.
    pub then: Vec<Effect>,
}

/// A choice among upgrades, for which time stands still.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "title count picks"))]
pub struct Shop {
    /// Its heading. This and the text may hold the same placeholders as `Text` on the HUD.
    #[schemars(extend("fills" = true))]
    pub title: String,
    /// What it says beneath that.
    #[schemars(extend("fills" = true))]
    pub text: String,
    /// A picture above those.
    pub picture: Option<Id<Sprite>>,
    /// Figures that it shows side by side. With any, a shop that a win opens shows the level's medals too.
    #[schemars(length(max = 5))]
    pub tally: Vec<TallyItem>,
    /// Multiplies its prices. With 0, all is free.
    #[default(Factor(1.0))]
    pub prices: Factor,
    /// How many of the upgrades that are for sale it draws, by their `weight`. Otherwise it has them all.
    #[schemars(range(min = 1, max = crate::limits::SHOP_ITEMS))]
    pub count: Option<Count>,
    /// It closes once this many have been taken.
    #[schemars(range(min = 1))]
    pub picks: Option<Count>,
    /// Whether the player has to take one, if any can be afforded.
    pub must_pick: bool,
    /// How many stand side by side.
    #[default(Count(3))]
    #[schemars(range(min = 1, max = 4))]
    pub columns: Count,
    /// The button that closes it.
    #[default("Leave")]
    pub leave: String,
}

/// A number with a caption.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TallyItem {
    /// The caption.
    pub name: String,
    /// The number.
    #[schemars(extend("gives" = ValueType::Number))]
    pub value: Expression,
}

/// A task against the clock, shown as a ticket.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "name icon task count time reward groups"))]
pub struct Order {
    /// What the ticket says.
    pub name: String,
    /// Its picture on the ticket.
    pub icon: Option<Id<Sprite>>,
    /// What counts towards it.
    pub task: Task,
    /// How much of that finishes it.
    #[schemars(range(min = 1))]
    pub count: Count,
    /// How long the player has.
    pub time: Seconds,
    /// What finishing it adds to counters.
    #[serde(default)]
    pub reward: Table<Counter, Amount>,
    /// The groups that `DealOrder` finds it in.
    #[serde(default)]
    #[schemars(extend("joins" = true, "declares" = true))]
    pub groups: Vec<Group>,
    /// It is dealt only while all of these hold.
    #[serde(default)]
    pub when: Vec<Condition>,
}

/// What counts towards an order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Task {
    /// Deaths of entities with this tag. It is dealt only if enough are there or still to be spawned.
    Destroy(Tag),
    /// Whatever rules and other orders add to this counter, after statuses have multiplied it.
    Gain(Counter),
}
