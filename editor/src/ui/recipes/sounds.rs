//! Sounds and tunes to start from.

use mortar_engine::text::quote;

use super::define;
use crate::project::{Place, Project, Subject};

pub struct Preset {
    pub name: &'static str,
    tones: &'static [&'static str],
}

pub(super) const CHIME: Preset = Preset {
    name: "Chime",
    tones: &["(wave: Triangle, pitch: 988, length: 0.1)", "(wave: Triangle, pitch: 1319, start: 0.07, length: 0.35)"],
};

pub const PRESETS: [Preset; 8] = [
    Preset { name: "Blip", tones: &["(wave: Square, pitch: 660, length: 0.08)"] },
    CHIME,
    Preset { name: "Zap", tones: &["(wave: Saw, pitch: 1500, to: 180, length: 0.2)"] },
    Preset {
        name: "Thud",
        tones: &["(pitch: 160, to: 50, length: 0.18)", "(wave: Noise, pitch: 900, length: 0.05, volume: 0.4)"],
    },
    Preset {
        name: "Blast",
        tones: &["(wave: Noise, pitch: 1400, to: 70, length: 0.7)", "(pitch: 90, to: 30, length: 0.5)"],
    },
    Preset { name: "Rise", tones: &["(wave: Square, pitch: 260, to: 1050, length: 0.45, attack: 0.03)"] },
    Preset { name: "Fall", tones: &["(wave: Triangle, pitch: 520, to: 90, length: 0.55)"] },
    Preset {
        name: "Fanfare",
        tones: &[
            "(wave: Square, pitch: 523, length: 0.15)",
            "(wave: Square, pitch: 659, start: 0.1, length: 0.15)",
            "(wave: Square, pitch: 784, start: 0.2, length: 0.5)",
        ],
    },
];

impl Preset {
    /// As a list in RON.
    pub fn tones(&self) -> String {
        format!("[\n{}]", self.tones.iter().map(|tone| format!("    {tone},\n")).collect::<String>())
    }

    pub(super) fn create(&self, project: &mut Project, name: &str) -> Subject {
        define(
            project,
            "sounds",
            name,
            &["volume: 0.3".into(), "vary: 0.05".into(), format!("tones: {}", self.tones())],
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Hurt,
    Died,
    Either,
}

pub struct HitSound {
    pub kind: Subject,
    pub moment: Moment,
    /// A place in [`PRESETS`].
    pub preset: usize,
}

impl HitSound {
    /// Returns the sound.
    pub fn make(&self, project: &mut Project) -> Subject {
        let sound = PRESETS[self.preset].create(project, &format!("{}_hit", self.kind.name()));
        let cue = define(project, "cues", sound.name(), &[format!("sound: {}", quote(sound.name()))]);
        let triggers: &[&str] = match self.moment {
            Moment::Hurt => &["Hurt"],
            Moment::Died => &["Died"],
            Moment::Either => &["Hurt", "Died"],
        };
        let rules: Vec<_> =
            triggers.iter().map(|on| format!("(on: {on}, then: [Cue({})])", quote(cue.name()))).collect();
        let file = project.file_for(&self.kind);
        project.push(&file, &Place::field("rules"), &rules);
        sound
    }
}

pub struct Instrument {
    pub name: &'static str,
    fields: &'static str,
}

pub const INSTRUMENTS: [Instrument; 6] = [
    Instrument { name: "Lead", fields: "wave: Square, volume: 0.4, cutoff: 3500, echo: 0.25" },
    Instrument { name: "Pluck", fields: "wave: Triangle, sustain: 0, echo: 0.3" },
    Instrument {
        name: "Pad",
        fields: "wave: Saw, volume: 0.25, attack: 0.3, release: 0.5, cutoff: 1200, detune: 0.15",
    },
    Instrument { name: "Bass", fields: "wave: Triangle, volume: 0.7, sustain: 0.7, transpose: -24" },
    Instrument { name: "Drum", fields: "volume: 0.8, decay: 0.15, sustain: 0, slide: 0.3, transpose: -12" },
    Instrument { name: "Cymbal", fields: "wave: Noise, volume: 0.2, decay: 0.06, sustain: 0, transpose: 48" },
];

impl Instrument {
    /// A part in RON.
    pub fn playing(&self, bars: &[&str]) -> String {
        let bars: String = bars.iter().map(|bar| format!("        {},\n", quote(bar))).collect();
        format!("(\n    name: {},\n    {},\n    bars: [\n{bars}    ],\n)", quote(self.name), self.fields)
    }
}

/// Four empty bars for a melody, over a beat.
pub fn tune(project: &mut Project, name: &str) -> Subject {
    let [lead, .., drum, _] = &INSTRUMENTS;
    let parts = [lead.playing(&["."; 4]), drum.playing(&["C4 C4 C4 C4"])];
    let parts: String = parts.iter().map(|part| format!("    {},\n", part.replace('\n', "\n    "))).collect();
    define(project, "music", name, &["volume: 0.35".into(), "tempo: 120".into(), format!("parts: [\n{parts}]")])
}
