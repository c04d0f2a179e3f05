//! Tunes, written as notes.

use super::prelude::*;
use crate::limits;

/// One instrument of a tune, and what it plays.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "wave volume decay sustain bars"))]
pub struct Part {
    /// What the editor calls it.
    #[schemars(extend("since" = 2))]
    pub name: String,
    /// Its timbre.
    pub wave: Wave,
    /// How loud it is next to the others.
    #[default(Share(0.5))]
    pub volume: Share,
    /// How long a note takes to swell.
    #[schemars(range(max = 10))]
    pub attack: Seconds,
    /// How long it then takes to fall to its `sustain`.
    #[default(0.3.into())]
    #[schemars(range(max = 10))]
    pub decay: Seconds,
    /// How loud it stays while it is held. With 0 it is a pluck or a drum.
    #[default(Share(0.5))]
    pub sustain: Share,
    /// How long it takes to die away once it is let go.
    #[default(0.1.into())]
    #[schemars(range(max = 4))]
    pub release: Seconds,
    /// Multiplies a note's pitch by the end of its decay, as a drum's falls.
    #[default(Factor(1.0))]
    #[schemars(range(min = 0.01, max = 16))]
    pub slide: Factor,
    /// Dulls what is above this pitch.
    pub cutoff: Option<Hertz>,
    /// Doubles each note, this share of a semitone apart, which makes it fuller.
    pub detune: Share,
    /// How loud its echo is, three quarters of a beat later.
    #[schemars(range(max = 0.8))]
    pub echo: Share,
    /// From -1, on the left, to 1.
    #[schemars(range(min = -1, max = 1))]
    pub pan: f32,
    /// Shifts its notes by this many semitones.
    #[schemars(range(min = -48, max = 48))]
    pub transpose: i8,
    /// Each bar is split evenly among its words: a note such as `F#4`, a chord such as `C4+Eb4`, `-` to hold on or `.`
    /// to rest. A part with fewer bars than another repeats.
    #[schemars(length(max = limits::PART_BARS))]
    pub bars: Vec<String>,
}

/// One word of a bar.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stroke {
    /// Notes start, each given in semitones from the A at 440 Hz.
    Notes(Vec<i8>),
    /// What was sounding goes on.
    Hold,
    /// Silence.
    Rest,
}

impl Stroke {
    /// Reads a word, unless it is none.
    pub fn parse(word: &str) -> Option<Self> {
        match word {
            "-" => Some(Self::Hold),
            "." => Some(Self::Rest),
            chord => chord
                .split('+')
                .map(note)
                .collect::<Option<Vec<_>>>()
                .filter(|notes| notes.len() <= limits::CHORD_NOTES)
                .map(Self::Notes),
        }
    }

    /// The word for one note.
    pub fn name_of(note: i8) -> String {
        const NAMES: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];
        let from_middle_c = i32::from(note) + 9;
        format!("{}{}", NAMES[from_middle_c.rem_euclid(12) as usize], 4 + from_middle_c.div_euclid(12))
    }
}

fn note(name: &str) -> Option<i8> {
    let (letter, shift, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let from_c =
        b"C D EF G A B".iter().position(|known| *known == letter.to_ascii_uppercase() && letter != b' ')? as i8;
    octave.is_ascii_digit().then(|| 12 * ((octave - b'0') as i8 - 4) + from_c + shift - 9)
}
