//! What a file of any sort holds, and how two versions of it differ.

use std::{hash::Hasher, sync::Arc, time::Duration};

use mortar_engine::text::{Source, printable};
use similar::{ChangeTag, TextDiff};

use super::{FilePath, is_text};

/// Texts are the same whatever their encodings.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Contents {
    Text(String),
    Asset(Arc<[u8]>),
}

impl Contents {
    pub fn decode(file: &FilePath, bytes: &[u8]) -> Self {
        if is_text(file) { Self::Text(Source::decode(file, "", bytes).text.clone()) } else { Self::Asset(bytes.into()) }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Asset(bytes) => bytes,
        }
    }

    pub fn hash(&self) -> u64 {
        stable_hash([self.bytes()])
    }
}

/// FNV-1a. Recovery files hold these, so it must not change.
pub(super) fn stable_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    parts.into_iter().for_each(|part| hasher.write(part));
    hasher.finish()
}

/// A line in a comparison of the editor's version of a file with one from outside.
#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Mine(String),
    Theirs(String),
    Shared(String),
    /// Stands for shared lines that are left out.
    Gap,
}

impl Difference {
    pub(super) fn between(mine: Option<&Contents>, theirs: Option<&Contents>) -> Vec<Self> {
        const CONTEXT_LINES: usize = 2;
        /// After this the comparison is coarser, but still right.
        const PATIENCE: Duration = Duration::from_millis(200);
        let texts = [mine, theirs].map(|side| side.map_or(Some(""), |side| str::from_utf8(side.bytes()).ok()));
        let [Some(my_text), Some(their_text)] = texts else {
            let size =
                |side: Option<&Contents>| side.map_or("no file".into(), |side| format!("{} bytes", side.bytes().len()));
            return vec![Self::Mine(size(mine)), Self::Theirs(size(theirs))];
        };
        // Other line ends would have every line differ, and hide those that matter.
        let [my_lines, their_lines] = [my_text, their_text].map(|text| text.lines().collect::<Vec<_>>());
        let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&my_lines, &their_lines);
        let groups = diff.grouped_ops(CONTEXT_LINES).into_iter().map(|group| {
            let changes = group.iter().flat_map(|op| diff.iter_changes(op));
            changes.map(|change| Self::line(change.tag(), change.value())).collect::<Vec<_>>()
        });
        groups.collect::<Vec<_>>().join(&Self::Gap)
    }

    fn line(tag: ChangeTag, text: &str) -> Self {
        let text = printable(&text.replace('\t', "    "));
        match tag {
            ChangeTag::Delete => Self::Mine(text),
            ChangeTag::Insert => Self::Theirs(text),
            ChangeTag::Equal => Self::Shared(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Difference::*, *};

    #[test]
    fn texts_differ_by_lines_whatever_their_line_ends() {
        let [mine, theirs] =
            ["a\n1\n2\n3\n4\n5\n", "b\r\n1\r\n2\r\n3\r\n4\r\n5\r\nc"].map(|it| Contents::Text(it.into()));
        let shared = |line: &str| Shared(line.into());
        let (first, last) = ([Mine("a".into()), Theirs("b".into())], Theirs("c".into()));
        let rest = [shared("1"), shared("2"), Gap, shared("4"), shared("5"), last];
        assert_eq!(Difference::between(Some(&mine), Some(&theirs)), [&first[..], &rest].concat());
    }

    #[test]
    fn other_files_differ_by_size() {
        let picture = Contents::Asset([0x89, 0, 0].into());
        assert_eq!(Difference::between(None, Some(&picture)), [Mine("no file".into()), Theirs("3 bytes".into())]);
    }
}
