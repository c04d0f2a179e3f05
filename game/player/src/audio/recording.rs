//! Decodes a WAV, OGG Vorbis, MP3 or FLAC file.

use std::{io::Cursor, sync::Arc};

use mortar_engine::limits;
use rodio::{Decoder, Source, decoder::DecoderError};

use super::{
    Frame,
    header::{self, WavHeader},
};

/// The frames of a file, decoded as they are asked for.
pub(super) struct Recording {
    /// What is being decoded, which is the quickest to open again.
    pub file: Arc<[u8]>,
    decoder: Decoder<Cursor<Arc<[u8]>>>,
    channels: u16,
    pub rate: u32,
    frames_left: u64,
}

/// Why a recording cannot be played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordingFault {
    #[error("this recording is in {0}, which cannot be played")]
    Codec(String),
    #[error("this recording lasts {0:.0} s, more than the limit of {limit}", limit = limits::RECORDING_SECONDS)]
    TooLong(f64),
    #[error("this recording has {0} samples a second, more than the limit of {limit}", limit = limits::SAMPLE_RATE)]
    Rate(u32),
    #[error("this is not a usable WAV or OGG, nor an MP3 or FLAC: {0}")]
    Damaged(#[from] DecoderError),
}

impl RecordingFault {
    pub fn cure(&self) -> &'static str {
        match self {
            Self::Codec(_) => "convert it to OGG Vorbis, MP3, FLAC or a WAV of plain PCM; renaming it is not enough",
            Self::TooLong(_) => "cut it shorter; music loops by itself",
            Self::Rate(_) => "resample it to 44,100 or 48,000",
            Self::Damaged(_) => "export it again from the program that made it",
        }
    }
}

/// Why a file cannot be played, if it cannot. Only its first samples are decoded.
pub(crate) fn recording_fault(bytes: &Arc<[u8]>) -> Option<RecordingFault> {
    Recording::open(bytes).err()
}

impl Recording {
    pub fn open(bytes: &Arc<[u8]>) -> Result<Self, RecordingFault> {
        let bytes = &header::without_tags(bytes);
        if let Some(codec) = header::unplayable_codec(bytes) {
            return Err(RecordingFault::Codec(codec));
        }
        let wav = WavHeader::of(bytes);
        if wav.as_ref().is_some_and(|wav| !wav.is_consistent()) {
            return Err(DecoderError::DecodeError("its header is damaged").into());
        }
        // An OGG tells its length at its end. An MP3 that could be searched would be cut to a guess at its length.
        let builder = Decoder::builder().with_data(Cursor::new(bytes.clone())).with_byte_len(bytes.len() as u64);
        let decoder = builder.with_seekable(bytes.starts_with(b"OggS")).build()?;
        let (channels, rate) = (decoder.channels().get(), decoder.sample_rate().get());
        if rate > limits::SAMPLE_RATE {
            return Err(RecordingFault::Rate(rate));
        }
        let mut seconds = decoder.total_duration().unwrap_or_default().as_secs_f64();
        // A file that does not tell its length, or tells it wrongly, stops at the limit.
        let mut frames_left = u64::from(limits::RECORDING_SECONDS) * u64::from(rate);
        frames_left = frames_left.min(header::ogg_frames(bytes).unwrap_or(u64::MAX));
        if let Some(wav) = wav {
            // One that was written to a pipe claims the greatest length there is.
            seconds = seconds.min(bytes.len() as f64 / f64::from(wav.bytes_per_second));
            let padding = |frames: u32| seconds * f64::from(rate) - f64::from(frames);
            let recorded =
                wav.frames.filter(|&frames| (0.5..2.0 * f64::from(wav.block_bytes)).contains(&padding(frames)));
            frames_left = recorded.map_or(frames_left, u64::from);
        }
        if seconds > f64::from(limits::RECORDING_SECONDS) {
            return Err(RecordingFault::TooLong(seconds));
        }
        Ok(Self { file: bytes.clone(), decoder, channels, rate, frames_left })
    }

    /// A file of floats can hold anything, and one NaN would silence the whole mix.
    fn sample(&mut self) -> Option<f32> {
        self.decoder.next().map(|sample| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 })
    }
}

impl Iterator for Recording {
    type Item = Frame;

    /// Channels past the second are heard in the middle.
    fn next(&mut self) -> Option<Frame> {
        self.frames_left = self.frames_left.checked_sub(1)?;
        let left = self.sample()?;
        let sides = Frame::new(left, if self.channels > 1 { self.sample()? } else { left });
        (2..self.channels).try_fold(sides, |frame, _| Some(frame + 0.5 * self.sample()?))
    }
}
