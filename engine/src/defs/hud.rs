//! What is written and shown around the play.

use super::prelude::*;

/// One part of the HUD.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "show at"))]
pub struct HudPart {
    /// A part with the name of an inherited one changes that one.
    #[serde(default)]
    pub name: String,
    /// Where its top edge is, in the field's coordinates. The margins lie outside the field.
    pub at: Point,
    /// Which part of it lies at that x.
    #[serde(default)]
    pub align: Align,
    /// What it shows.
    pub show: Widget,
    /// The colour of its text or bar.
    pub color: Option<Color>,
    /// It is shown only while all of these hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// It shows this player's counters, statuses and health, and is left out of a game that has no such player.
    #[schemars(extend("since" = 2))]
    pub player: Option<Seat>,
    /// Whether entities of layer 0 and above pass in front of it, so that in the field it hides nothing.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub behind: bool,
}

/// Which part of something lies at the x given for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// What a part of the HUD shows.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Widget {
    /// Text of this height. `{level}` stands for the level's number, `{name}` for its name, `{author}` and
    /// `{description}` likewise, `{key:launch}` for what the player works the action or axis `launch` with, and the name of a counter
    /// in braces for its value without any fraction. In format 2, so does an expression after `=`, as in `{=60 - time}`.
    /// `{use:launch}` is as `{key:launch}`, but names the mouse while that steers; and `{best}` is a line on the score to beat.
    #[schemars(extend("fills" = true))]
    Text(String, #[schemars(range(max = 200))] Extent),
    /// A picture of this size.
    Picture(Id<Sprite>, Size),
    /// A picture for each unit of a counter, or one and a number if they do not fit.
    #[non_exhaustive]
    Icons {
        /// What is counted.
        counter: Counter,
        /// The picture.
        sprite: Id<Sprite>,
        /// The room for the row. Each picture is as wide as the row is high.
        size: Size,
    },
    /// A bar of this size, filled as far as a counter is from its `min` to its `max`, or to 100 if it has none.
    Meter(Counter, Size),
    /// A bar of this size for the health of all entities with a tag, shown while there are any.
    Health(Tag, Size),
    /// A column, of at most this size, of the world's named statuses, with a bar for the time each has left.
    Statuses(Size),
    /// A column, this wide, of tickets for the open orders.
    Orders(Extent),
    /// A bar of this size, filled as far as an expression is from 0 to 1.
    #[schemars(extend("since" = 2))]
    Bar(#[schemars(extend("gives" = ValueType::Number))] Expression, Size),
    /// One frame of a picture, counted from 0, at this size.
    #[schemars(extend("since" = 2))]
    Frame(Id<Sprite>, #[schemars(extend("gives" = ValueType::Number))] Expression, Size),
}

/// The words on the panels. They may hold the same placeholders as `Text` on the HUD.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Texts {
    /// Under the title on the start panel: how to play.
    pub help: String,
    /// More on how to play, for the first page of Help: a sentence or two under each heading.
    #[schemars(extend("since" = 2))]
    pub guide: Table<String, String>,
    /// The button that starts the game.
    #[default("Start Game")]
    pub start: String,
    /// Before the difficulty, on the button that changes it.
    #[default("Difficulty:")]
    pub difficulty: String,
    /// The button that leaves a panel.
    #[default("Quit")]
    pub quit: String,
    /// That button where it only leads back to another panel. Otherwise it is `quit` if that has been changed, or "Back".
    #[schemars(extend("since" = 2))]
    pub back: Option<String>,
    /// The button that starts again after the end.
    #[default("Play Again")]
    pub again: String,
    /// The title of the pause panel.
    #[default("Paused")]
    pub paused: String,
    /// The button that ends the pause.
    #[default("Resume")]
    pub resume: String,
    /// The banner between levels.
    #[default("Level {level}")]
    pub interlude: String,
    /// The title of the end panel after the last level.
    #[default("You Win")]
    pub won: String,
    /// The title of the end panel after a loss.
    #[default("Game Over")]
    pub lost: String,
    /// That title, and the banner after a level, if there is a winner. `{winner}` stands for that player's number.
    #[default("Player {winner} Wins")]
    #[schemars(extend("since" = 2))]
    pub winner: String,
    /// Under the title of the end panel.
    pub summary: String,
    /// Before the high score.
    #[default("Best")]
    pub best: String,
    /// The title of an offer.
    pub offer: String,
    /// The button that buys the offer.
    #[default("YES")]
    pub yes: String,
    /// The button that declines it.
    #[default("NO")]
    pub no: String,
    /// In the place of the price of an offer that has none.
    #[default("Free")]
    pub free: String,
    /// Before what an offer needs but does not take.
    #[default("Needs")]
    pub needs: String,
    /// Shown when a purchase is refused. `{counter}` stands for the name of what is lacking.
    #[default("Not Enough {counter}")]
    pub lacking: String,
    /// On an offer that cannot be afforded. `{amount}` stands for how much is missing, and `{counter}` for the counter's name.
    #[default("You are {amount} {counter} short")]
    #[schemars(extend("since" = 2))]
    pub short: String,
    /// Above the medals of a level that was won. Here `{level}` and `{name}` are those of that level.
    #[default("Level {level} cleared")]
    #[schemars(extend("since" = 2))]
    pub cleared: String,
    /// What Help calls the page for a folder, in the place of that folder's name.
    #[schemars(extend("since" = 2))]
    pub headings: Table<String, String>,
}

/// The action or axis that a placeholder names, if it is one that does.
pub(crate) fn control_in(stand_in: &str) -> Option<&str> {
    stand_in.strip_prefix("key:").or(stand_in.strip_prefix("use:"))
}
