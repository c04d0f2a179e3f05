//! Turns a tune into samples that loop.

use std::{
    f32::consts::{FRAC_PI_4, TAU},
    ops::Range,
};

use mortar_engine::defs::{Part, Sound, Stroke};

use super::synth::{Oscillator, SAMPLE_RATE, samples_in};

/// Left and right by turns, with the loudest sample at 1. What rings on past the end is heard at the start.
pub(super) fn render(sound: &Sound) -> Vec<f32> {
    let (bar, bars) =
        (samples_in(sound.bar_seconds()), sound.parts.iter().map(|part| part.bars.len()).max().unwrap_or(0));
    let mut mix = vec![0.0; 2 * bar * bars];
    for part in sound.parts.iter().filter(|part| !part.bars.is_empty()) {
        let mut track = vec![0.0; bar * bars];
        for chord in chords(part, bar, bars) {
            chord.notes.iter().for_each(|&note| play(part, &chord, note, &mut track));
        }
        if let Some(cutoff) = part.cutoff {
            (0..2).for_each(|_| dull(&mut track, cutoff.0));
        }
        add(part, &track, samples_in(45.0 / sound.tempo), &mut mix);
    }
    let peak = mix.iter().fold(1e-3f32, |peak, sample| peak.max(sample.abs()));
    mix.iter_mut().for_each(|sample| *sample /= peak);
    mix
}

struct Chord {
    /// The samples for which it is held.
    held: Range<usize>,
    notes: Vec<i8>,
}

fn chords(part: &Part, bar: usize, bars: usize) -> Vec<Chord> {
    let mut chords: Vec<Chord> = Vec::new();
    for (number, text) in part.bars.iter().cycle().take(bars).enumerate() {
        let count = text.split_whitespace().count();
        for (index, word) in text.split_whitespace().enumerate() {
            let [start, end] = [index, index + 1].map(|edge| number * bar + edge * bar / count);
            match (Stroke::parse(word), chords.last_mut()) {
                (Some(Stroke::Notes(notes)), _) => chords.push(Chord { held: start..end, notes }),
                (Some(Stroke::Hold), Some(last)) if last.held.end == start => last.held.end = end,
                _ => {}
            }
        }
    }
    chords
}

fn play(part: &Part, chord: &Chord, note: i8, track: &mut [f32]) {
    let (start, held) = (chord.held.start, chord.held.len());
    let semitones = f32::from(note) + f32::from(part.transpose);
    let volume = part.volume.0 / (chord.notes.len() as f32).sqrt();
    // Even the sharpest edge takes a moment, or it would click.
    let [attack, decay, release] =
        [part.attack, part.decay, part.release].map(|time| samples_in(time.get().max(0.003)));
    let length = if part.sustain.0 == 0.0 { (attack + decay).min(held + release) } else { held + release };
    // A long ring of quick notes must not take for ever to make.
    let length = length.min(16 * held).min(track.len());
    let detunes = if part.detune.0 > 0.0 { &[-0.5, 0.5][..] } else { &[0.0] };
    for detune in detunes {
        let (mut pitch, mut oscillator) =
            (440.0 * ((semitones + detune * part.detune.0) / 12.0).exp2(), Oscillator::new(start as u64));
        let slide = part.slide.0.powf(1.0 / (attack + decay) as f32);
        for index in 0..length {
            let fallen = (1.0 - index.saturating_sub(attack) as f32 / decay as f32).max(0.0);
            let level =
                (index as f32 / attack as f32).min(1.0) * (part.sustain.0 + (1.0 - part.sustain.0) * fallen * fallen);
            let fade = ((length - index) as f32 / length.saturating_sub(held).max(100) as f32).min(1.0);
            let at = if start + index < track.len() { start + index } else { start + index - track.len() };
            track[at] += oscillator.next(part.wave, pitch) * level * fade * volume / detunes.len() as f32;
            pitch *= if index < attack + decay { slide } else { 1.0 };
        }
    }
}

fn dull(track: &mut [f32], cutoff: f32) {
    let share = 1.0 - (-TAU * cutoff / SAMPLE_RATE as f32).exp();
    // It starts as it ends, so that the loop has no seam.
    let mut level =
        track[track.len().saturating_sub(2000)..].iter().fold(0.0, |level, sample| level + share * (sample - level));
    for sample in track {
        level += share * (*sample - level);
        *sample = level;
    }
}

/// Each echo comes from the other side.
fn add(part: &Part, track: &[f32], delay: usize, mix: &mut [f32]) {
    let echoes = (0..4).map(|number| (number as usize, part.echo.0.powi(number))).filter(|(_, volume)| *volume > 0.01);
    for (number, volume) in echoes {
        let pan = if number == 0 { part.pan } else { [0.6, -0.6][number % 2] };
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        let (early, late) = track.split_at(track.len() - number * delay % track.len());
        for (frame, sample) in mix.as_chunks_mut::<2>().0.iter_mut().zip(late.iter().chain(early)) {
            (frame[0], frame[1]) = (frame[0] + sample * volume * left, frame[1] + sample * volume * right);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_have_their_pitch_their_place_and_their_length() {
        let (mut sound, mut part) = (Sound::default(), Part::default());
        (part.bars, part.release) = (vec!["A4 - . A5".to_owned()], 0.0.into());
        sound.parts.push(part);
        let left: Vec<_> = render(&sound).into_iter().step_by(2).collect();
        let cycles = |beat: &[f32]| beat.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        let beats: Vec<_> = left.chunks(SAMPLE_RATE as usize / 2).map(|beat| (cycles(beat) + 5) / 10 * 10).collect();
        assert_eq!(beats, [220, 220, 0, 440]);
    }
}
