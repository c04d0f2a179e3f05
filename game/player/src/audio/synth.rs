//! Turns tones into samples.

use std::f32::consts::TAU;

use mortar_engine::defs::{Tone, Wave};

use crate::dice::Dice;

pub(super) const SAMPLE_RATE: u32 = 44_100;

pub(super) fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

pub(super) struct Oscillator {
    phase: f32,
    noise: f32,
    hiss: Dice,
}

impl Oscillator {
    pub fn new(seed: u64) -> Self {
        Self { phase: 0.0, noise: 0.0, hiss: Dice::new(seed) }
    }

    pub fn next(&mut self, wave: Wave, pitch: f32) -> f32 {
        let step = (pitch / SAMPLE_RATE as f32).clamp(1e-5, 0.5);
        self.phase += step;
        self.phase -= f32::from(self.phase >= 1.0);
        let phase = self.phase;
        match wave {
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Square => 0.6 * (saw(phase, step) - saw(phase + if phase < 0.5 { 0.5 } else { -0.5 }, step)),
            Wave::Saw => 0.7 * saw(phase, step),
            Wave::Noise => {
                let smoothing = (TAU * step).min(1.0);
                self.noise += smoothing * (self.hiss.between(-1.0, 1.0) - self.noise);
                self.noise / smoothing.sqrt()
            }
            _ => (TAU * phase).sin(),
        }
    }
}

/// Mixes tones into one channel that stays within -1 to 1.
pub(super) fn render(tones: &[Tone]) -> Vec<f32> {
    let length = tones.iter().map(|tone| samples_in(tone.start.get()) + samples_in(tone.length.get())).max();
    let mut mix = vec![0.0; length.unwrap_or(0)];
    for (seed, tone) in (0..).zip(tones) {
        let count = samples_in(tone.length.get());
        // Even the sharpest attack takes a moment, or it would click.
        let attack = samples_in(tone.attack.get().max(0.002)) as f32;
        let slide = (tone.to.unwrap_or(tone.pitch).0 / tone.pitch.0).powf(1.0 / count.max(1) as f32);
        let (mut pitch, mut oscillator) = (tone.pitch.0, Oscillator::new(seed));
        for (index, sample) in mix[samples_in(tone.start.get())..][..count].iter_mut().enumerate() {
            let value = oscillator.next(tone.wave, pitch);
            pitch *= slide;
            let envelope = (index as f32 / attack).min(1.0) * (1.0 - index as f32 / count as f32).powi(2);
            *sample += value * envelope * tone.volume.0;
        }
    }
    let peak = mix.iter().fold(1.0f32, |peak, sample| peak.max(sample.abs()));
    mix.iter().map(|sample| sample / peak).collect()
}

/// A sawtooth with its jump rounded off, which keeps high notes from aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = match phase {
        _ if phase < step => -(1.0 - phase / step).powi(2),
        _ if phase > 1.0 - step => (1.0 + (phase - 1.0) / step).powi(2),
        _ => 0.0,
    };
    2.0 * phase - 1.0 - rounding
}

#[cfg(test)]
mod tests {
    use mortar_engine::defs::Hertz;

    use super::*;

    fn tone(wave: Wave) -> Tone {
        let mut tone = Tone::default();
        (tone.wave, tone.pitch, tone.length) = (wave, Hertz(500.0), 1.0.into());
        tone
    }

    #[test]
    fn every_pitched_wave_has_its_pitch_and_length() {
        for wave in [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw] {
            let samples = render(&[tone(wave)]);
            let cycles = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
            assert_eq!(samples.len(), SAMPLE_RATE as usize);
            assert!((498..=501).contains(&cycles), "{wave:?} has {cycles} cycles");
        }
    }

    #[test]
    fn many_tones_at_once_do_not_clip() {
        let peak = render(&[tone(Wave::Noise); 40]).iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
        assert_eq!(peak, 1.0);
    }
}
