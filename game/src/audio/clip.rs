//! A sound that is ready to play.

use std::{io::Cursor, num::NonZero, sync::Arc};

use mortar_engine::{
    Content,
    defs::{Id, Sound},
};
use rodio::{Decoder, Source, buffer::SamplesBuffer, decoder::DecoderError};

use super::synth;

/// A recording stays packed and is decoded as it plays, so that a small file cannot unpack to a huge one.
pub(crate) enum Clip {
    Recorded(Arc<[u8]>),
    Synthesised(SamplesBuffer),
}

impl Clip {
    pub fn of(content: &Content, sound: Id<Sound>) -> Self {
        match &content.about(sound).asset {
            Some(file) => Self::Recorded(file.bytes.clone()),
            None => {
                let rate = const { NonZero::new(synth::SAMPLE_RATE).unwrap() };
                Self::Synthesised(SamplesBuffer::new(NonZero::<u16>::MIN, rate, synth::render(&content[sound].tones)))
            }
        }
    }

    pub fn source(&self) -> Result<Box<dyn Source + Send>, DecoderError> {
        Ok(match self {
            Self::Recorded(bytes) => Box::new(Decoder::new(Cursor::new(bytes.clone()))?),
            Self::Synthesised(samples) => Box::new(samples.clone()),
        })
    }
}
