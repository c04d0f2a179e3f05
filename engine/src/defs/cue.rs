//! Sights and sounds that rules ask for. None of them affects play.

use super::prelude::*;

/// Something to see and hear at a moment of play.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "sound particles text shake"))]
pub struct Cue {
    /// What is heard.
    pub sound: Option<Id<Sound>>,
    /// Raises its pitch by a counter, as in a run of hits.
    pub rise: Option<Rise>,
    /// Pictures that fly out or play once.
    pub particles: Vec<Particles>,
    /// The entity's own picture lingers where it was, and fades.
    pub afterimage: Option<Afterimage>,
    /// Words that float up. `{kind}` stands for the name of the entity's kind and `{amount}` for what a counter gained,
    /// besides the placeholders of `Text` on the HUD, whose expressions are worked out on the world.
    #[schemars(extend("fills" = true))]
    pub text: String,
    /// Their height.
    #[default(Extent(19.0))]
    #[schemars(range(max = 100))]
    pub text_size: Extent,
    /// Words across the middle of the field, with the same placeholders as `text`.
    #[schemars(extend("fills" = true))]
    pub banner: String,
    /// A line of advice, low in the field and for long enough to be read, likewise.
    #[schemars(extend("fills" = true, "since" = 2))]
    pub hint: String,
    /// The colour of the words.
    pub color: Option<Color>,
    /// How far the field shakes.
    #[schemars(range(max = 50))]
    pub shake: Length,
    /// A colour that flashes over the field.
    pub flash: Option<Color>,
    /// How long that takes to fade. A long one makes a transition.
    #[default(0.35.into())]
    #[schemars(range(max = 5))]
    pub flash_time: Seconds,
    /// A spot of light.
    pub light: Option<Light>,
    /// The picture stands still for this long, which gives weight to a blow. Play is not changed by it.
    #[schemars(range(max = 0.5))]
    pub pause: Seconds,
}

/// A pitch that follows a counter.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rise {
    /// The counter.
    pub counter: Counter,
    /// The semitones for each 1 of it.
    #[schemars(range(min = 0, max = 12))]
    pub step: f32,
    /// The most semitones.
    #[schemars(range(min = 0, max = 36))]
    pub most: f32,
}

/// A soft spot of light that fades.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Light {
    /// Its colour; the more opaque, the brighter.
    #[default(Color([255, 255, 255, 128]))]
    pub color: Color,
    /// How far it reaches.
    #[default(Extent(80.0))]
    #[schemars(range(max = 2000))]
    pub radius: Extent,
    /// How long it takes to fade.
    #[default(0.25.into())]
    #[schemars(range(max = 10))]
    pub fade: Seconds,
}

/// Pictures that fly out from a cue and fade. An animated sprite plays once over their life.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "sprite count speed life"))]
pub struct Particles {
    /// The picture.
    pub sprite: Option<Id<Sprite>>,
    /// How many.
    #[default(Count(1))]
    #[schemars(range(max = 500))]
    pub count: Count,
    /// Multiplies the picture's colours. Otherwise they take the entity's tint.
    pub tint: Option<Color>,
    /// How fast they fly out, in all directions.
    pub speed: Between<Speed>,
    /// How long they last.
    #[default(Between(0.5.into(), 0.5.into()))]
    pub life: Between<Seconds>,
    /// Multiplies the picture's own size at first.
    #[default(Factor(1.0))]
    pub scale: Factor,
    /// Multiplies that again by the end of their life.
    #[default(Factor(1.0))]
    pub grow: Factor,
    /// Pulls them down.
    pub gravity: Acceleration,
    /// Whether they start anywhere on the entity, not at its centre.
    pub spread: bool,
    /// Whether they tumble.
    pub tumble: bool,
}

/// An entity's picture, left behind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Afterimage {
    /// Multiplies its colours.
    pub tint: Color,
    /// How long it takes to fade.
    pub fade: Seconds,
}
