//! One level's layout and script.

use super::outcome::Outcome;
use super::prelude::*;
use crate::limits;

/// A level: what stands where, what arrives when, and what ends it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "name author mode"))]
pub struct Level {
    /// What players see it called.
    #[serde(default)]
    pub name: String,
    /// A sentence on it, for the banner before it and for `{description}`.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub description: String,
    /// Whether it is only there for others to be `like`, so that no menu lists it. This is not inherited.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub template: bool,
    /// Who made it.
    #[serde(default)]
    pub author: String,
    /// The game that it is a level of.
    pub mode: Id<Mode>,
    /// The size of its field. That of the mode is then the size of the view, which a camera moves.
    #[schemars(extend("since" = 2))]
    pub field: Option<Size>,
    /// Takes the place of the mode's backdrop.
    #[serde(default)]
    pub backdrop: Vec<Backdrop>,
    /// Takes the place of the mode's music.
    pub music: Option<Id<Sound>>,
    /// Takes the place of the mode's lattice.
    pub lattice: Option<Lattice>,
    /// The kind that each character of the grids stands for. `.` and space are empty.
    #[serde(default)]
    pub legend: Table<char, Id<Kind>>,
    /// The layout, one string a row from the top. Rows may differ in length.
    #[serde(default)]
    #[schemars(length(max = limits::GRID_SIDE))]
    pub grid: Vec<String>,
    /// What the entity in each cell of `grid` leaves behind when it dies.
    #[serde(default)]
    #[schemars(length(max = limits::GRID_SIDE))]
    pub drops: Vec<String>,
    /// More grids, laid over the first.
    #[serde(default)]
    #[schemars(length(max = limits::LAYERS))]
    pub layers: Vec<Layer>,
    /// Paths for placements and spawns to follow.
    #[serde(default)]
    #[schemars(extend("declares" = true))]
    pub paths: Table<PathName, Path>,
    /// What arrives during play.
    #[serde(default)]
    pub spawners: Vec<Spawner>,
    /// Parts of the HUD, which are added to the mode's.
    #[serde(default)]
    #[schemars(extend("joins" = true, "since" = 2))]
    pub hud: Vec<HudPart>,
    /// What the level adds to its mode.
    #[serde(flatten)]
    pub script: Script,
}

/// A further grid of a level.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Layer {
    /// What the editor and patches call it.
    pub name: String,
    /// The layout, with the level's legend.
    #[schemars(length(max = limits::GRID_SIDE))]
    pub grid: Vec<String>,
    /// Whether its cells are only drawn, with the looks of their kinds. They then cost no entities.
    #[schemars(extend("since" = 2))]
    pub decoration: bool,
    /// How far a decoration moves as the camera does, in x and y. Below 1 it seems far off.
    #[default((Factor(1.0), Factor(1.0)))]
    #[schemars(extend("since" = 2))]
    pub parallax: (Factor, Factor),
    /// How far a decoration lies from where it would.
    #[schemars(extend("since" = 2))]
    pub offset: Point,
    /// Decoration that is placed freely. It is drawn in this order, over the grid.
    #[schemars(extend("since" = 2))]
    pub ornaments: Vec<Ornament>,
}

/// One piece of decoration, with the look of a kind.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Ornament {
    /// What it looks like.
    pub kind: Id<Kind>,
    /// Where its centre is.
    #[serde(default)]
    pub at: Point,
    /// How far it is turned.
    #[serde(default)]
    pub rotation: Degrees,
}

/// One entity, placed freely.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "kind at drop path"))]
pub struct Placement {
    /// A placement with the name of one that is inherited through `like` changes that one.
    #[serde(default)]
    pub name: String,
    /// What it is.
    pub kind: Id<Kind>,
    /// Where its centre is. With a path, it starts on that instead, and a relative one counts from here.
    #[serde(default)]
    pub at: Point,
    /// Takes the place of the kind's heading.
    pub heading: Option<Degrees>,
    /// How far its picture, and a capsule or a chain, is turned.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub rotation: Degrees,
    /// The player who owns it. It is left out of a game that has no such player.
    #[schemars(extend("since" = 2))]
    pub player: Option<Seat>,
    /// What it leaves behind when it dies.
    pub drop: Option<Id<Kind>>,
    /// A path of the level for it to follow or, for a chain, to have as its shape.
    pub path: Option<PathName>,
    /// How far along that path it starts.
    #[serde(default)]
    pub along: Share,
    /// Other starting values for its kind's variables.
    #[serde(default)]
    #[schemars(title = "Variables", extend("since" = 2))]
    #[schemars(extend("maxItems" = crate::limits::VARIABLES))]
    pub vars: Table<Variable, Literal>,
    /// How this one differs from its kind.
    pub with: Option<Box<Changes>>,
}

/// A place in a grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Level {
    /// Whether a character of a grid stands for an empty cell.
    pub fn is_blank(symbol: char) -> bool {
        symbol == '.' || symbol.is_whitespace()
    }

    /// The size of its own field or, if it has none, of its mode's.
    pub fn field_in(&self, mode: &Mode) -> Vec2 {
        self.field.unwrap_or(mode.field).0
    }

    /// Its own backdrop or, if it has none, that of its mode.
    pub fn backdrop_in<'a>(&'a self, mode: &'a Mode) -> &'a [Backdrop] {
        if self.backdrop.is_empty() { &mode.backdrop } else { &self.backdrop }
    }

    /// Its mode's parts of the HUD, and then its own.
    pub fn hud_in<'a>(&'a self, mode: &'a Mode) -> impl Iterator<Item = &'a HudPart> {
        mode.hud.iter().chain(&self.hud)
    }

    /// The conditions for an outcome: its own or, if it has none, those of its mode.
    pub(crate) fn ending<'a>(&'a self, mode: &'a Mode, outcome: Outcome) -> &'a [Condition] {
        let [own, usual] = [&self.script, &mode.script].map(|script| match outcome {
            Outcome::Won => &script.win,
            Outcome::Lost => &script.lose,
        });
        if own.is_empty() { usual } else { own }
    }

    /// The filled cells of one of this level's grids, in reading order.
    pub fn cells<'a>(&'a self, grid: &'a [String]) -> impl Iterator<Item = (Cell, Id<Kind>)> {
        grid.iter().enumerate().flat_map(move |(row, text)| {
            let cell = move |(column, symbol)| Some((Cell { row, column }, *self.legend.get(symbol)?));
            text.chars().enumerate().filter_map(cell)
        })
    }

    /// The kind in one cell of one of this level's grids.
    pub fn kind_at(&self, grid: &[String], cell: Cell) -> Option<Id<Kind>> {
        self.legend.get(grid.get(cell.row)?.chars().nth(cell.column)?).copied()
    }
}
