//! Sounds, recorded or synthesised.

use super::prelude::*;

/// A WAV, OGG, FLAC or MP3 file, a recipe of tones, or a tune. A RON file beside a recording can set its volume.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "volume vary tones"))]
pub struct Sound {
    /// How loud it is.
    #[default(Share(0.5))]
    pub volume: Share,
    /// Each time it plays, its pitch is off at random by up to this share.
    #[schemars(range(max = 0.5))]
    pub vary: Share,
    /// The tones, which are mixed together.
    #[schemars(length(max = 64))]
    pub tones: Vec<Tone>,
    /// The beats in a minute of a tune.
    #[default(120.0)]
    #[schemars(range(min = 20, max = 400))]
    pub tempo: f32,
    /// The beats in a bar.
    #[default(Count(4))]
    #[schemars(range(min = 1, max = 16))]
    pub beats: Count,
    /// The parts of a tune, which take the place of the tones. It is made to loop.
    #[schemars(length(max = crate::limits::TUNE_PARTS))]
    pub parts: Vec<Part>,
}

impl Sound {
    /// How long a bar of its tune lasts, in seconds.
    pub fn bar_seconds(&self) -> f32 {
        60.0 * self.beats.0 as f32 / self.tempo
    }
}

/// One synthesised note.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "wave pitch to length volume"))]
pub struct Tone {
    /// Its timbre.
    pub wave: Wave,
    /// Its pitch at first.
    #[default(Hertz(440.0))]
    pub pitch: Hertz,
    /// The pitch that it slides to.
    pub to: Option<Hertz>,
    /// When it begins.
    #[schemars(range(max = 20))]
    pub start: Seconds,
    /// How long it lasts, dying away.
    #[default(0.15.into())]
    #[schemars(range(max = 10))]
    pub length: Seconds,
    /// How long it takes to swell.
    pub attack: Seconds,
    /// How loud it is next to the others.
    #[default(Share(1.0))]
    pub volume: Share,
}

/// The timbre of a tone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    #[default]
    Sine,
    /// Soft.
    Triangle,
    /// Hollow.
    Square,
    /// Bright.
    Saw,
    /// A hiss or, at a low pitch, a rumble.
    Noise,
}
