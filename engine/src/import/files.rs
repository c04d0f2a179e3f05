//! Reads the files of an import, and says where they are at fault.

use std::{fs, io::Read, path::Path, sync::Arc};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    Diagnostic, limits,
    text::{Source, Span},
};

/// Why a file is not imported.
pub(super) type Refusal = Box<Diagnostic>;

pub(super) fn refusal(place: &Span, message: impl AsRef<str>, help: &str) -> Refusal {
    Diagnostic::error(place, message).with_help(help).into()
}

pub(super) fn damaged(place: &Span, message: impl AsRef<str>) -> Refusal {
    refusal(place, message, "open it in the program that made it, and save it again")
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path).map_err(|error| error.to_string())?.is_file() {
        return Err("it is not an ordinary file".to_owned());
    }
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| error.to_string())? as u64 {
        size if size > limits::FILE_BYTES => {
            Err(format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20))
        }
        _ => Ok(bytes),
    }
}

pub(super) fn read_text(path: &Path) -> Result<Arc<Source>, Refusal> {
    let name = path.display().to_string();
    let bytes = read_bytes(path)
        .map_err(|cause| Diagnostic::error(&Span::of_file(&name, ""), format!("cannot be read: {cause}")))?;
    Ok(Source::decode_by_line(name, &bytes))
}

/// The place at a line and at so many bytes into it, both from 1.
pub(super) fn place_at(source: &Arc<Source>, line: usize, column: usize) -> Span {
    let line_start: usize = source.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let at = source.text.floor_char_boundary(line_start + column.saturating_sub(1));
    Span::new(source, at..at)
}

/// Where a value that was read from a source begins.
pub(super) fn place_of(source: &Arc<Source>, value: &RawValue) -> Span {
    let at = value.get().as_ptr().addr() - source.text.as_ptr().addr();
    Span::new(source, at..at + 1)
}

pub(super) fn read_json<'s, T: Deserialize<'s>>(source: &'s Arc<Source>) -> Result<T, Refusal> {
    if let Some(at) = too_deep(&source.text) {
        return Err(damaged(&Span::new(source, at..at), format!("brackets lie more than {} deep", limits::NESTING)));
    }
    serde_json::from_str(&source.text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        damaged(&place_at(source, error.line(), error.column()), format!("this JSON cannot be read: {cause}"))
    })
}

fn too_deep(json: &str) -> Option<usize> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0usize, false, false);
    json.bytes().position(|byte| {
        match (byte, is_quoted, std::mem::take(&mut is_escaped)) {
            (b'\\', true, false) => is_escaped = true,
            (b'"', _, false) => is_quoted = !is_quoted,
            (b'[' | b'{', false, _) => depth += 1,
            (b']' | b'}', false, _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limits::NESTING
    })
}
