//! Takes the place of the sound device, and measures what it is given.

use std::{f32::consts::TAU, ops::Range};

use mortar_engine::Vec2;
use mortar_player::Mixer;

use crate::support::Sitting;

/// A jolt of this size is heard as a click. The noise of the lossy codecs stays below it.
pub const CLICK: f32 = 0.05;

pub struct Listener {
    pub sitting: Sitting,
    mixer: Mixer,
    rate: u32,
}

impl Listener {
    pub fn new(sitting: Sitting, rate: u32) -> Self {
        Self { sitting, mixer: Mixer::new(|job| job()), rate }
    }

    /// Lets the game run, as the window does, and returns what it sounded like.
    pub fn hear(&mut self, seconds: f32) -> Vec<Vec2> {
        let frame_of_play = |_| {
            self.sitting.wait(0.05);
            self.sitting.game.sound(&mut self.mixer);
            self.take(self.rate as usize / 20)
        };
        (0..(seconds * 20.0).round() as u32).flat_map(frame_of_play).collect()
    }

    pub fn take(&self, count: usize) -> Vec<Vec2> {
        let mut frames = vec![Vec2::ZERO; count];
        self.mixer.output().fill(&mut frames, self.rate);
        frames
    }
}

/// From the first frame that is not silent to the last.
pub fn audible(frames: &[Vec2]) -> Range<usize> {
    let is_loud = |frame: &Vec2| frame.abs().max_element() > 0.02;
    frames.iter().position(is_loud).expect("something is heard")..frames.iter().rposition(is_loud).unwrap() + 1
}

/// In hertz, by the rising crossings of zero.
pub fn pitch(samples: &[f32], rate: u32) -> f32 {
    let rises: Vec<_> = (1..samples.len()).filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0).collect();
    (rises.len() - 1) as f32 * rate as f32 / (rises[rises.len() - 1] - rises[0]) as f32
}

/// The height of a sine of the same power.
pub fn loudness(samples: &[f32]) -> f32 {
    (2.0 * samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// How far any sample is from where the two before it say that a sine of this pitch goes on.
pub fn worst_jolt(samples: &[f32], pitch: f32, rate: u32) -> f32 {
    let turn = 2.0 * (TAU * pitch / rate as f32).cos();
    samples.windows(3).map(|three| (three[2] - (turn * three[1] - three[0])).abs()).fold(0.0, f32::max)
}
