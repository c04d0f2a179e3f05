//! A file's text, and places in it.

use std::{fmt, ops::Range, sync::Arc};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The decoded text of one file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Source {
    /// The file's path, as shown to people.
    pub name: String,
    /// The id of the pack that holds the file. Bare names in the text are looked up from there.
    pub pack: Arc<str>,
    /// The text, without a byte-order mark and with its line endings as they were.
    pub text: String,
    /// How the text was stored.
    pub encoding: Encoding,
}

impl Source {
    /// For text that comes from no file, and would be saved as UTF-8.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, pack: &str, text: impl Into<String>) -> Arc<Self> {
        let encoding = Encoding { charset: UTF_8, marked: false };
        Arc::new(Self { name: name.into(), pack: pack.into(), text: text.into(), encoding })
    }

    /// Decodes a file saved as UTF-8, UTF-16 or Windows-1252.
    pub fn decode(name: impl Into<String>, pack: &str, bytes: &[u8]) -> Arc<Self> {
        let encoding = Encoding::detect(bytes);
        let text = encoding.charset.decode_with_bom_removal(bytes).0.into_owned();
        Arc::new(Self { name: name.into(), pack: pack.into(), text, encoding })
    }

    /// Decodes a file that was put together from the work of many authors, so that each line has its own encoding.
    #[cfg(feature = "import")]
    pub(crate) fn decode_by_line(name: String, bytes: &[u8]) -> Arc<Self> {
        let encoding = Encoding::detect(bytes);
        let text: String = if encoding.charset.is_ascii_compatible() {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').map(|line| narrow_charset(line).decode(line).0);
            lines.fold(String::new(), |text, line| text + line.trim_start_matches('\u{feff}'))
        } else {
            encoding.charset.decode_with_bom_removal(bytes).0.into_owned()
        };
        // Old Macs end their lines with a carriage return alone.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Arc::new(Self { name, pack: "".into(), text, encoding })
    }
}

/// How a text file is stored, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    marked: bool,
}

impl Encoding {
    fn detect(bytes: &[u8]) -> Self {
        if let Some((charset, _)) = encoding_rs::Encoding::for_bom(bytes) {
            return Self { charset, marked: true };
        }
        let charset = match bytes {
            [1..=127, 0, ..] => UTF_16LE,
            [0, 1..=127, ..] => UTF_16BE,
            _ => narrow_charset(bytes),
        };
        Self { charset, marked: false }
    }

    /// The bytes of `text` in this encoding, or in UTF-8 where this one cannot hold it.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.marked { format!("\u{feff}{text}") } else { text.to_owned() };
        if self.charset == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.charset == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.charset.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            _ => text.into_bytes(),
        }
    }
}

fn narrow_charset(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }
}

/// A stretch of a file.
#[derive(Clone)]
pub struct Span {
    source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        Self { source: source.clone(), start: range.start as u32, end: range.end as u32 }
    }

    /// These bytes of a file's text, if they are whole characters of it.
    pub fn within(source: &Arc<Source>, range: Range<usize>) -> Option<Self> {
        source.text.get(range.clone()).map(|_| Self::new(source, range))
    }

    /// Stands for a whole file or folder that has no text to show.
    pub fn of_file(name: impl Into<String>, pack: &str) -> Self {
        Self::new(&Source::new(name, pack, ""), 0..0)
    }

    /// The file.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The bytes of the file's text that the span covers.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text that the span covers.
    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// The line where the span starts, counted from 1.
    pub fn line(&self) -> usize {
        self.before().bytes().filter(|&byte| byte == b'\n').count() + 1
    }

    /// The column where the span starts, in characters from 1.
    pub fn column(&self) -> usize {
        self.before()[self.line_start()..].chars().count() + 1
    }

    pub(crate) fn line_start(&self) -> usize {
        self.before().rfind('\n').map_or(0, |at| at + 1)
    }

    fn before(&self) -> &str {
        &self.source.text[..self.start as usize]
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = super::printable(&self.source.name);
        if self.source.text.is_empty() { f.write_str(&name) } else { write!(f, "{name}:{}", self.line()) }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", super::printable(&self.source.name), self.line(), self.column())
    }
}
