//! Sound: synthesis, decoding and playing.

mod clip;
mod speaker;
mod synth;

use clip::Clip;
pub use clip::Waveform;
pub use speaker::Speaker;
