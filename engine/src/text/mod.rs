//! RON text as people save it: decoding, parsing with positions, and edits that leave the rest of a file alone.
//!
//! The `ron` crate stops at the first fault and forgets positions and enum names. Diagnostics, merging and
//! write-back need all three, so content is read by the parser here.

pub(crate) mod diagnostic;
mod edit;
mod members;
mod node;
mod parse;
mod scan;
mod source;

#[cfg(feature = "import")]
pub(crate) use self::edit::newline_of;
pub use edit::{Edit, quote, quote_char};
pub use node::{Entry, Node, Value};
pub use parse::{Parsed, parse};
pub(crate) use scan::{Token, tokens};
pub use source::{Encoding, Source, Span};

/// Replaces control characters, so that text from a pack cannot send codes to a terminal.
pub fn printable(text: &str) -> String {
    let steers_terminal = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if steers_terminal(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// The form in which names are compared, so that neither case nor the way a file system stores accents matters.
pub(crate) fn fold(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfc().flat_map(char::to_lowercase).collect() }
}
