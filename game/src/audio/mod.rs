//! Sound: synthesis, decoding and playing.

mod clip;
mod speaker;
mod synth;
mod tune;

use clip::Clip;
pub use clip::Waveform;
pub use speaker::{SoundRequest, Speaker};
