//! What each import wrote into a pack, so that the next can tell what the author has changed since.

use std::{collections::BTreeMap, hash::Hasher, path::Path};

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::{
    draft::Files,
    files::{Refusal, name_of, refusal},
};
use crate::{
    Pack,
    text::{Node, Source, fold, parse},
};

pub(super) const LEDGER: &str = "import.json";
pub(super) const WHOLE_FILE: &str = "*";
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    format: u32,
    /// By the name of the file.
    pub imports: BTreeMap<String, Entry>,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub mode: Option<String>,
    pub matches: BTreeMap<String, Option<String>>,
    #[serde(rename = "fingerprints")]
    pub files: BTreeMap<String, Fingerprints>,
}

/// A fingerprint of each field of a file of RON. Any other file has one, under [`WHOLE_FILE`].
///
/// A field is taken as a node displays it, so that is part of the format.
pub(super) type Fingerprints = BTreeMap<String, String>;

impl Ledger {
    pub fn of(pack: &Pack) -> Result<Self, Refusal> {
        let Some(file) = pack.file(LEDGER) else { return Ok(Self::default()) };
        let fault = |message: String| refusal(&file.span(""), message, "import into a new folder, or replace this one");
        let text = &Source::decode("", "", &file.bytes).text;
        let unreadable = |error| fault(format!("this record of earlier imports cannot be read: {error}"));
        match serde_json::from_str(text).map_err(unreadable)? {
            Header { format } if format > FORMAT => Err(refusal(
                &file.span(""),
                format!("this is in format {format}, and this Mortar reads up to {FORMAT}"),
                "install a newer Mortar",
            )),
            _ => serde_json::from_str(text).map_err(unreadable),
        }
    }

    /// Some systems take two spellings of a name for one file.
    pub fn key_of(file: &Path) -> String {
        fold(&name_of(file))
    }

    pub fn into_bytes(self) -> Vec<u8> {
        serde_json::to_vec_pretty(&Self { format: FORMAT, ..self }).expect("its keys are texts")
    }
}

pub(super) fn fingerprints_of_all(files: &Files) -> BTreeMap<String, Fingerprints> {
    files.iter().map(|(path, bytes)| (path.clone(), fingerprints(path, bytes))).collect()
}

pub(super) fn fingerprints(path: &str, bytes: &[u8]) -> Fingerprints {
    match tree(path, bytes) {
        Some(tree) => {
            fields(&tree).map(|(name, value)| (name.to_owned(), fingerprint(value.to_string().as_bytes()))).collect()
        }
        None => [(WHOLE_FILE.to_owned(), fingerprint(bytes))].into(),
    }
}

/// If it is RON with no fault.
pub(super) fn tree(path: &str, bytes: &[u8]) -> Option<Node> {
    let parsed = path.ends_with(".ron").then(|| parse(&Source::decode(path, "", bytes)))?;
    parsed.problems.is_empty().then_some(parsed.root)
}

pub(super) fn fields(tree: &Node) -> impl Iterator<Item = (&str, &Node)> {
    tree.entries().iter().map(|entry| (entry.key.word().unwrap_or_default(), &entry.value))
}

pub(super) fn fingerprint(bytes: &[u8]) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
