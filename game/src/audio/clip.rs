//! A sound that is ready to play.

use std::{io::Cursor, num::NonZero, sync::Arc};

use mortar_engine::{
    Content,
    defs::{Id, Sound},
};
use rodio::{Decoder, Source, buffer::SamplesBuffer, decoder::DecoderError};

use super::{synth, tune};

/// A recording stays packed and is decoded as it plays, so that a small file cannot unpack to a huge one.
pub(crate) enum Clip {
    Recorded(Arc<[u8]>),
    Synthesised(SamplesBuffer),
}

impl Clip {
    pub fn of(content: &Content, sound: Id<Sound>) -> Self {
        let (rate, recipe) = (const { NonZero::new(synth::SAMPLE_RATE).unwrap() }, &content[sound]);
        match &content.about(sound).asset {
            Some(file) => Self::Recorded(file.bytes.clone()),
            None if recipe.parts.is_empty() => {
                Self::Synthesised(SamplesBuffer::new(NonZero::<u16>::MIN, rate, synth::render(&recipe.tones)))
            }
            None => {
                Self::Synthesised(SamplesBuffer::new(const { NonZero::new(2).unwrap() }, rate, tune::render(recipe)))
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

/// The loudness of a sound over time, for drawing it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Waveform {
    /// The greatest sample in each of up to 400 equal stretches of it.
    pub peaks: Vec<f32>,
    /// How much of it they cover: all, or the first minute.
    pub seconds: f32,
}

impl Waveform {
    /// That of a sound, at its volume. One that cannot be decoded has no peaks.
    pub fn of(content: &Content, sound: Id<Sound>) -> Self {
        let Ok(source) = Clip::of(content, sound).source() else { return Self::default() };
        let rate = source.sample_rate().get() as usize * usize::from(source.channels().get());
        let samples: Vec<_> = source.take(60 * rate.min(192_000)).collect();
        let peak = |stretch: &[f32]| stretch.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        let stretches = samples.chunks(samples.len().div_ceil(400).max(1));
        let peaks = stretches.map(|stretch| peak(stretch) * content[sound].volume.0).collect();
        Self { peaks, seconds: samples.len() as f32 / rate as f32 }
    }
}
