//! A sound that is ready to play.

use std::{iter, sync::Arc};

use mortar_engine::{
    Content,
    defs::{Id, Sound},
};

use super::{Frame, Frames, recording::Recording, synth, tune};

/// A recording of up to this many frames is decoded once, and not each time that it plays.
const SHORT: usize = 1 << 16;

#[derive(Clone)]
pub(super) struct Clip {
    /// Frames in a second.
    pub rate: u32,
    store: Store,
}

#[derive(Clone)]
enum Store {
    Frames(Arc<[Frame]>),
    /// Decoded as it plays, so that a small file cannot unpack to a huge one.
    File(Arc<[u8]>),
}

impl Clip {
    /// A recording that cannot be played is empty.
    pub fn of(content: &Content, sound: Id<Sound>) -> Self {
        match content.about(sound).asset.as_ref().map(|file| Recording::open(&file.bytes)) {
            Some(Ok(recording)) => Self::recorded(recording),
            Some(Err(_)) => Self { rate: synth::SAMPLE_RATE, store: Store::Frames(Arc::default()) },
            None => Self::synthesised(&content[sound]),
        }
    }

    pub fn synthesised(recipe: &Sound) -> Self {
        let frames = match recipe.parts.is_empty() {
            true => synth::render(&recipe.tones).into_iter().map(Frame::splat).collect(),
            false => tune::render(recipe).chunks_exact(2).map(Frame::from_slice).collect(),
        };
        Self { rate: synth::SAMPLE_RATE, store: Store::Frames(frames) }
    }

    fn recorded(mut recording: Recording) -> Self {
        let start = Vec::from_iter(recording.by_ref().take(SHORT + 1));
        let Recording { rate, file, .. } = recording;
        Self { rate, store: if start.len() > SHORT { Store::File(file) } else { Store::Frames(start.into()) } }
    }

    pub fn once(&self) -> Frames {
        match self.store.clone() {
            Store::Frames(frames) => Box::new((0..frames.len()).map(move |index| frames[index])),
            Store::File(bytes) => Box::new(Recording::open(&bytes).into_iter().flatten()),
        }
    }

    pub fn looped(&self) -> Frames {
        match self.store.clone() {
            Store::Frames(frames) => Box::new((0..frames.len()).cycle().map(move |index| frames[index])),
            Store::File(bytes) => Box::new(iter::from_fn(move || Recording::open(&bytes).ok()).flatten()),
        }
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
        let clip = Clip::of(content, sound);
        let levels: Vec<_> = clip.once().take(60 * clip.rate as usize).map(|frame| frame.abs().max_element()).collect();
        let stretches = levels.chunks(levels.len().div_ceil(400).max(1));
        let peaks = stretches.map(|stretch| stretch.iter().copied().fold(0.0, f32::max) * content[sound].volume.0);
        Self { peaks: peaks.collect(), seconds: levels.len() as f32 / clip.rate as f32 }
    }
}
