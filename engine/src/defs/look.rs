//! How entities are drawn. The simulation carries this along and never reads it.

use super::prelude::*;

/// How an entity is drawn. A stage or status changes only the fields that it sets.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "sprite tint badge"))]
pub struct Look {
    /// The picture, stretched over the shape unless `scale` is set. Without one, nothing is drawn.
    pub sprite: Option<Id<Sprite>>,
    /// Multiplies the picture's colours.
    pub tint: Option<Color>,
    /// Drains the picture's own colours first and keeps its shading, so that the `tint` comes out as it is.
    #[schemars(extend("since" = 2))]
    pub bleached: Option<bool>,
    /// Draws the picture at its own size times this.
    pub scale: Option<Factor>,
    /// A second picture, drawn over the first and not tinted.
    pub badge: Option<Id<Sprite>>,
    /// From 0, unseen, to 1.
    pub opacity: Option<Share>,
    /// Higher layers are drawn over lower ones. The usual one is 0, and particles are drawn just under 5.
    #[schemars(range(min = -100, max = 100))]
    pub layer: Option<i8>,
    /// Turns the picture, drawn pointing up, to where the entity is heading.
    pub turns: Option<bool>,
    /// Spins the picture.
    pub spin: Option<TurnRate>,
    /// A halo of this colour.
    pub glow: Option<Color>,
    /// A fading tail of this colour.
    pub trail: Option<Color>,
    /// Pulses between faint and solid.
    pub blinks: Option<bool>,
    /// Shows this much of its way ahead, rebounds included, as a dotted line. It ends at what it is `blocked` by.
    #[schemars(range(max = 5000))]
    pub guide: Option<Length>,
    /// Which of the sprite's `animations` plays.
    #[schemars(extend("gives" = ValueType::Name(Namespace::Word(WordType::AnimationName)), "since" = 2))]
    pub animation: Option<Expression>,
    /// Which frame shows, of the animation or else of the sprite, counted from 0 and round again. Otherwise they play.
    #[schemars(extend("gives" = ValueType::Number, "since" = 2))]
    pub frame: Option<Expression>,
    /// Whether the picture is mirrored left to right.
    #[schemars(extend("gives" = ValueType::Truth, "since" = 2))]
    pub flip: Option<Expression>,
    /// Turns the picture clockwise by this many degrees.
    #[schemars(extend("gives" = ValueType::Number, "since" = 2))]
    pub angle: Option<Expression>,
    /// Multiplies the size at which the picture is drawn. It is sharpest at 1.
    #[schemars(extend("gives" = ValueType::Number, "since" = 2))]
    pub zoom: Option<Expression>,
    /// Picks one of 16 frames by which of the cells beside it hold something with this tag, or are off the field: 1 for
    /// that above, plus 2 for the right, 4 for below and 8 for the left.
    #[schemars(extend("seeks" = true, "since" = 2))]
    pub autotile: Option<Tag>,
    /// With `false`, what is off the field does not count for that.
    #[schemars(extend("since" = 2))]
    pub autotile_edges: Option<bool>,
}

impl Look {
    pub(crate) fn under(self, over: &Self) -> Self {
        Self {
            sprite: over.sprite.or(self.sprite),
            tint: over.tint.or(self.tint),
            bleached: over.bleached.or(self.bleached),
            scale: over.scale.or(self.scale),
            badge: over.badge.or(self.badge),
            opacity: over.opacity.or(self.opacity),
            layer: over.layer.or(self.layer),
            turns: over.turns.or(self.turns),
            spin: over.spin.or(self.spin),
            glow: over.glow.or(self.glow),
            trail: over.trail.or(self.trail),
            blinks: over.blinks.or(self.blinks),
            guide: over.guide.or(self.guide),
            animation: over.animation.or(self.animation),
            frame: over.frame.or(self.frame),
            flip: over.flip.or(self.flip),
            angle: over.angle.or(self.angle),
            zoom: over.zoom.or(self.zoom),
            autotile: over.autotile.or(self.autotile),
            autotile_edges: over.autotile_edges.or(self.autotile_edges),
        }
    }
}

/// One layer of what is drawn behind the field.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(extend("common" = "sprite speed"))]
pub struct Backdrop {
    /// What patches call it.
    #[serde(default)]
    pub name: String,
    /// The picture, stretched over the view. One that scrolls should join up top to bottom.
    pub sprite: Id<Sprite>,
    /// Multiplies the picture's colours.
    pub tint: Option<Color>,
    /// How fast it scrolls down.
    #[serde(default)]
    pub speed: Speed,
    /// Multiplies the speed by this counter.
    #[schemars(title = "Times")]
    pub speed_counter: Option<Counter>,
    /// How far it moves as the camera does, in x and y. It repeats in a direction that it moves in.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub parallax: (Factor, Factor),
}

/// A TTF or OTF file.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Font {}
