//! One sound while it plays: brought to the output's rate, and faded so that no change clicks.

use super::{Frame, Frames};

/// A change from silence to full volume takes this many seconds.
const FADE: f32 = 0.01;
/// The most frames that are read for each one that is put out, which bounds the work.
const LONGEST_STRIDE: f64 = 64.0;

pub(super) struct Voice {
    frames: Frames,
    /// Frames to play in a second.
    rate: f64,
    /// The last four that were read. What is heard lies between the middle two.
    window: [Frame; 4],
    /// How far between those it lies.
    phase: f64,
    /// How many frames have been asked for since they ran out.
    overrun: usize,
    gain: f32,
    /// What the gain is on its way to. At 0 the voice stands still.
    pub volume: f32,
}

impl Voice {
    pub fn new(frames: Frames, rate: f64, volume: f32) -> Self {
        Self { frames, rate, window: [Frame::ZERO; 4], phase: 3.0, overrun: 0, gain: volume, volume }
    }

    pub fn is_silent(&self) -> bool {
        self.overrun >= self.window.len() || self.gain == 0.0 && self.volume == 0.0
    }

    pub fn add_to(&mut self, mix: &mut [Frame], mix_rate: u32) {
        let (stride, fade) = ((self.rate / f64::from(mix_rate)).min(LONGEST_STRIDE), 1.0 / (FADE * mix_rate as f32));
        for frame in mix {
            if self.is_silent() {
                return;
            }
            while self.phase >= 1.0 {
                self.read_frame();
                self.phase -= 1.0;
            }
            self.gain = self.volume.clamp(self.gain - fade, self.gain + fade);
            *frame += catmull_rom(self.window, self.phase as f32) * self.gain;
            self.phase += stride;
        }
    }

    fn read_frame(&mut self) {
        let next = if self.overrun == 0 { self.frames.next() } else { None };
        let [_, a, b, c] = self.window;
        self.window = [a, b, c, next.unwrap_or_default()];
        self.overrun += usize::from(next.is_none());
    }
}

/// A smooth curve through four frames, at a share of the way from the second to the third.
fn catmull_rom([a, b, c, d]: [Frame; 4], share: f32) -> Frame {
    b + 0.5 * share * (c - a + share * (2.0 * a - 5.0 * b + 4.0 * c - d + share * (3.0 * (b - c) + d - a)))
}
