//! Sound: requests in, samples out.

mod clip;
mod header;
mod mixer;
mod recording;
mod synth;
mod tune;
mod voice;

pub(crate) use self::recording::recording_fault;
pub use self::{
    clip::Waveform,
    mixer::{Mixer, Output, SoundRequest},
};

/// One moment of sound: the left sample and the right, each from -1 to 1.
type Frame = glam::Vec2;

/// Frames that are made as they are asked for.
type Frames = Box<dyn Iterator<Item = Frame> + Send>;
