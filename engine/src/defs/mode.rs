//! What the levels of one game share.

use super::prelude::*;
use crate::limits;

/// The rules of a game: its field, controls, counters and HUD, and how its levels are won and lost.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "name field backdrop music counters things rules win lose"))]
pub struct Mode {
    /// What the editor calls it.
    pub name: String,
    /// A sentence on it, for whoever chooses a mode for a level.
    #[schemars(extend("since" = 2))]
    pub description: String,
    /// The size of the view, and of the field unless a level has its own.
    #[default(Size(Vec2::new(800.0, 600.0)))]
    pub field: Size,
    /// Room around the field for the HUD.
    pub margins: Margins,
    /// Where the grid of a level lies.
    pub lattice: Lattice,
    /// What is drawn behind the field, from back to front, unless the level has its own.
    pub backdrop: Vec<Backdrop>,
    /// The sound that loops during play, unless the level has its own.
    pub music: Option<Id<Sound>>,
    /// The typeface of the HUD and the panels.
    pub font: Option<Id<Font>>,
    /// The buttons.
    #[schemars(extend("declares" = true))]
    #[schemars(extend("maxItems" = limits::ACTIONS))]
    pub actions: Table<Action, ActionBinding>,
    /// The analogue controls.
    #[schemars(extend("declares" = true))]
    #[schemars(extend("maxItems" = limits::AXES))]
    pub axes: Table<Axis, AxisBinding>,
    /// When the mouse steers.
    pub pointer: PointerUse,
    /// The fewest and the most players.
    #[default((Seat::FIRST, Seat::FIRST))]
    #[schemars(extend("since" = 2))]
    pub players: (Seat, Seat),
    /// Whether play waits for a move. A player's `Step` starts only once all others are at rest, and sets off `Turn`.
    /// What keeps going by itself then takes one step.
    #[schemars(extend("since" = 2))]
    pub takes_turns: bool,
    /// What the mode adds to each of its levels.
    #[serde(flatten)]
    pub script: Script,
    /// The counter whose best value is kept as the high score.
    pub score: Option<Counter>,
    /// What a player can earn in each level.
    #[schemars(length(max = 5), extend("joins" = true))]
    pub medals: Vec<Medal>,
    /// What is shown over and around the field.
    #[schemars(extend("joins" = true))]
    pub hud: Vec<HudPart>,
    /// The words on the panels.
    #[schemars(extend("fills" = true))]
    pub texts: Texts,
    /// The cues for things that no rule brings about.
    pub cues: ModeCues,
    /// How long the banner before each level but the first is shown.
    #[default(3.0.into())]
    pub interlude: Seconds,
    /// How much of that passes before the banner shows, so that a win can be seen. A shop that a win opens waits as long.
    #[schemars(extend("since" = 2))]
    pub banner_delay: Seconds,
    /// How `OpenShop` shows the upgrades of each group.
    #[schemars(extend("since" = 2))]
    pub shops: Table<Group, Shop>,
    /// How many orders can be open at once.
    #[default(Count(2))]
    #[schemars(range(max = 16))]
    pub order_slots: Count,
    /// How many entities can be alive at once. Spawns beyond that are dropped, with a warning.
    #[default(Count(50_000))]
    pub max_entities: Count,
    /// What the bot needs to know to play it.
    pub autoplay: Hints,
}

/// What both modes and levels can put into a world.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Script {
    /// The numbers that the world keeps. A level's take the place of the mode's of the same name, whole. One that
    /// neither declares has no bounds, and passes on to the next level.
    #[schemars(extend("declares" = true))]
    pub counters: Table<Counter, CounterSpec>,
    /// The world's variables, which every rule can read and set. They start afresh when the level does.
    #[schemars(title = "Variables", extend("declares" = true, "since" = 2))]
    #[schemars(extend("maxItems" = crate::limits::VARIABLES))]
    pub vars: Table<Variable, Literal>,
    /// Entities placed freely at the start. The mode's come first.
    #[schemars(extend("joins" = true))]
    pub things: Vec<Placement>,
    /// The world's rules. The mode's come first.
    #[schemars(extend("joins" = true))]
    pub rules: Vec<Rule>,
    /// The level is won when all of these hold. A level's list, unless it is empty, takes the place of the mode's.
    pub win: Vec<Condition>,
    /// The level is lost when all of these hold, even if it is won in the same tick. A level's list, unless it is
    /// empty, takes the place of the mode's.
    pub lose: Vec<Condition>,
    /// The number of the player who has won, once the level is over; 0 for none. A level's takes the place of the mode's.
    #[schemars(extend("gives" = ValueType::Number, "since" = 2))]
    pub winner: Option<Expression>,
    /// What moves the view. A level's takes the place of the mode's, and one with a `field` has the usual one at least.
    #[schemars(extend("since" = 2))]
    pub camera: Option<Camera>,
    /// Warnings that are wrong for it. A mode's go for its levels too.
    #[schemars(extend("joins" = true, "since" = 2))]
    pub allow: Vec<Lint>,
}

impl Mode {
    /// How many can play it.
    pub fn seats(&self) -> std::ops::RangeInclusive<usize> {
        let (one, other) = self.players;
        one.min(other).number()..=one.max(other).number()
    }
}

/// A number that the world keeps, such as a score, a purse or a meter.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "name start carries"))]
pub struct CounterSpec {
    /// What messages call it.
    pub name: String,
    /// Its picture beside a price or a reward.
    pub icon: Option<Id<Sprite>>,
    /// Its value at first, unless one is carried over or the difficulty gives one.
    pub start: Amount,
    /// It never goes below this.
    pub min: Amount,
    /// It never goes above this.
    pub max: Option<Amount>,
    /// Whether it keeps its value into the next level.
    pub carries: bool,
    /// Whether each player has one. Where no player is concerned, it reads as their sum, and a change is made to each.
    #[schemars(extend("since" = 2))]
    pub per_player: bool,
    /// Shown where an entity is whenever one of its rules adds to the counter.
    pub cue: Option<Id<Cue>>,
}

/// A mark of how well a level was won.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Medal {
    /// What it is called, and what a player's medals are kept by.
    pub name: String,
    /// How to earn it.
    #[serde(default)]
    pub description: String,
    /// Its picture.
    pub icon: Id<Sprite>,
    /// What must all hold as the level is won or, if it has no `win`, as it ends.
    #[serde(default)]
    pub when: Vec<Condition>,
}

/// Room on each side of the field.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Margins {
    /// To the left.
    pub left: Length,
    /// Above.
    pub top: Length,
    /// To the right.
    pub right: Length,
    /// Below.
    pub bottom: Length,
}

/// Where the cells of a grid lie in the field.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "origin cell columns rows"))]
pub struct Lattice {
    /// The top left corner of the first cell.
    pub origin: Point,
    /// The size of a cell.
    #[default(Size(Vec2::new(48.0, 24.0)))]
    pub cell: Size,
    /// How many columns the editor offers. A level may have more.
    #[default(Count(16))]
    #[schemars(range(min = 1, max = limits::GRID_SIDE))]
    pub columns: Count,
    /// How many rows the editor offers. A level may have more.
    #[default(Count(16))]
    #[schemars(range(min = 1, max = limits::GRID_SIDE))]
    pub rows: Count,
}

impl Lattice {
    /// The middle of a cell.
    pub fn center(&self, cell: Cell) -> Vec2 {
        self.origin.0 + (Vec2::new(cell.column as f32, cell.row as f32) + 0.5) * self.cell.0
    }

    /// The cell at a place, unless that is above or to the left of the grid.
    pub fn cell_at(&self, place: Vec2) -> Option<Cell> {
        let steps = (place - self.origin.0) / self.cell.0;
        (steps.min_element() >= 0.0).then_some(Cell { column: steps.x as usize, row: steps.y as usize })
    }
}

/// Cues for things that no rule brings about.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ModeCues {
    /// A level begins.
    pub began: Option<Id<Cue>>,
    /// A level is won.
    pub won: Option<Id<Cue>>,
    /// A level is lost.
    pub lost: Option<Id<Cue>>,
    /// An order is dealt.
    pub dealt: Option<Id<Cue>>,
    /// An upgrade is bought.
    pub bought: Option<Id<Cue>>,
    /// A purchase is refused.
    pub refused: Option<Id<Cue>>,
}
