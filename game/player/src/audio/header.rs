//! What the headers of a recording say that the decoder does not pass on.

use std::sync::Arc;

/// The name of a recording's codec, if it is one that cannot be played.
pub(super) fn unplayable_codec(bytes: &[u8]) -> Option<String> {
    if let Some(wav) = WavHeader::of(bytes) {
        return wav.unplayable_codec();
    }
    let (.., name) = SIGNATURES.iter().find(|(at, mark, _)| bytes.get(*at..).is_some_and(|it| it.starts_with(mark)))?;
    Some((*name).to_owned())
}

/// How many frames an OGG holds, by its last page. The decoder leaves the padding on one that fits a single page.
pub(super) fn ogg_frames(bytes: &[u8]) -> Option<u64> {
    let stream = bytes.strip_prefix(b"OggS").and(field::<4>(bytes, 14))?;
    let last = bytes.windows(18).rfind(|page| page.starts_with(b"OggS") && page.ends_with(&stream))?;
    field(last, 6).map(u64::from_le_bytes).filter(|&frames| frames > 0)
}

/// An MP3 or FLAC without its tags and pictures. The decoder takes as much memory as a damaged one asks for.
pub(super) fn without_tags(file: &Arc<[u8]>) -> Arc<[u8]> {
    let mut rest = &file[..];
    while let Some(length) = rest.strip_prefix(b"ID3").and(field::<4>(rest, 6)) {
        let length = length.into_iter().fold(0, |length, digit| length << 7 | usize::from(digit & 0x7f));
        rest = rest.get(10 + length..).unwrap_or_default();
    }
    match bare_flac(rest) {
        Some(flac) => flac.into(),
        None if rest.len() < file.len() => rest.into(),
        None => file.clone(),
    }
}

/// `None` unless it is a FLAC with more blocks than the first, which gives its format.
fn bare_flac(bytes: &[u8]) -> Option<Vec<u8>> {
    const LAST_BLOCK: u8 = 0x80;
    let (format, mut rest) = bytes.strip_prefix(b"fLaC\0")?.split_at_checked(3 + 34)?;
    while let Some([kind, high, middle, low]) = field(rest, 0) {
        rest = rest.get(4 + u32::from_be_bytes([0, high, middle, low]) as usize..).unwrap_or_default();
        if kind & LAST_BLOCK != 0 {
            break;
        }
    }
    Some([b"fLaC", &[LAST_BLOCK][..], format, rest].concat())
}

/// Where in a file a mark stands, the mark, and what it tells. An OGG's first packet begins at byte 28.
const SIGNATURES: [(usize, &[u8], &str); 10] = [
    (28, b"OpusHead", "Opus"),
    (28, b"Speex", "Speex"),
    (4, b"ftyp", "MP4 (AAC or ALAC)"),
    (0, b"\xff\xf1", "AAC"),
    (0, b"\xff\xfd", "MP2"),
    (8, b"AIF", "AIFF"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (0, b"\x30\x26\xb2\x75", "WMA"),
    (0, b"MThd", "MIDI"),
    (0, b"RF64", "RF64"),
];

const MS_ADPCM: u16 = 0x02;
const IMA_ADPCM: u16 = 0x11;
/// As many as the decoder has names for.
const MOST_CHANNELS: u16 = 26;

pub(super) struct WavHeader {
    codec: u16,
    channels: u16,
    rate: u32,
    pub bytes_per_second: u32,
    pub block_bytes: u16,
    /// How many frames were recorded. ADPCM pads them to whole blocks.
    pub frames: Option<u32>,
}

impl WavHeader {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let format = chunk(bytes, b"fmt ")?;
        Some(Self {
            codec: u16::from_le_bytes(field(format, 0)?),
            channels: u16::from_le_bytes(field(format, 2)?),
            rate: u32::from_le_bytes(field(format, 4)?),
            bytes_per_second: u32::from_le_bytes(field(format, 8)?),
            block_bytes: u16::from_le_bytes(field(format, 12)?),
            frames: chunk(bytes, b"fact").and_then(|fact| field(fact, 0)).map(u32::from_le_bytes),
        })
    }

    /// Whether its numbers fit together. The decoder trusts them, and would panic or waste memory.
    pub fn is_consistent(&self) -> bool {
        let has_blocks = || self.channels <= 2 && (8 * self.channels..=8192).contains(&self.block_bytes);
        self.rate > 0
            && (1..=MOST_CHANNELS).contains(&self.channels)
            && match self.codec {
                MS_ADPCM => has_blocks(),
                IMA_ADPCM => has_blocks() && self.block_bytes.is_multiple_of(4 * self.channels),
                _ => self.block_bytes <= 8 * self.channels,
            }
    }

    fn unplayable_codec(&self) -> Option<String> {
        let name = match self.codec {
            // The numbers are PCM, float, A-law, µ-law and the extensible header.
            MS_ADPCM | IMA_ADPCM | 0x01 | 0x03 | 0x06 | 0x07 | 0xfffe => return None,
            0x20 => "Yamaha ADPCM",
            0x31 => "GSM",
            0x45 => "G.726",
            0x50 => "MP2",
            0x55 => "MP3",
            0xff => "AAC",
            0x160..=0x163 => "WMA",
            0x2000 => "AC-3",
            other => return Some(format!("codec {other:#06x} inside a WAV")),
        };
        Some(format!("{name} inside a WAV"))
    }
}

/// A WAV from the contents of a chunk onwards.
fn chunk<'a>(wav: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = wav.strip_prefix(b"RIFF")?.get(4..)?.strip_prefix(b"WAVE")?;
    loop {
        let (length, contents) = (u32::from_le_bytes(field(rest, 4)?), rest.get(8..)?);
        if rest.starts_with(name) {
            return Some(contents);
        }
        rest = contents.get(length.checked_next_multiple_of(2)? as usize..)?;
    }
}

fn field<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<[u8; BYTES]> {
    bytes.get(at..)?.first_chunk().copied()
}
