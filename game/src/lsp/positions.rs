//! Between bytes and the protocol's lines and UTF-16 units.

use std::ops::Range;

use lsp_types::Position;

/// A place past the end of its line, or of the text, is that end.
pub fn offset_of(text: &str, position: Position) -> usize {
    let start = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let is_before = |symbol: &char| {
        units += symbol.len_utf16();
        units <= position.character as usize && !matches!(symbol, '\r' | '\n')
    };
    start + text[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
}

pub fn range_of(text: &str, bytes: Range<usize>) -> lsp_types::Range {
    let position = |offset: usize| {
        let line = text[..offset].rsplit('\n').next().unwrap_or_default();
        Position::new(text[..offset].matches('\n').count() as u32, line.encode_utf16().count() as u32)
    };
    lsp_types::Range::new(position(bytes.start), position(bytes.end))
}
