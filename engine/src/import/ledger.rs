//! What each import wrote into a pack, so that the next can tell what the author has changed since.

use std::{collections::BTreeMap, hash::Hasher};

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::{
    draft::Files,
    files::{Refusal, refusal},
};
use crate::{
    Pack,
    text::{Node, Source, parse},
};

pub(super) const LEDGER: &str = "import.json";
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    format: u32,
    /// By the name of the file.
    pub imports: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub mode: Option<String>,
    pub matches: BTreeMap<String, String>,
    pub files: BTreeMap<String, Prints>,
}

/// A fingerprint of each field of a file of RON. Any other file has one, with no name.
pub(super) type Prints = BTreeMap<String, String>;

impl Ledger {
    pub fn of(pack: &Pack) -> Result<Self, Refusal> {
        let Some(file) = pack.file(LEDGER) else { return Ok(Self::default()) };
        let fault = |message: String| refusal(&file.span(""), message, "import into a new folder, or replace this one");
        match serde_json::from_str::<Self>(&Source::decode("", "", &file.bytes).text) {
            Ok(ledger) if ledger.format > FORMAT => Err(fault("this was written by a newer Mortar".to_owned())),
            read => read.map_err(|error| fault(format!("this record of earlier imports cannot be read: {error}"))),
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        serde_json::to_vec_pretty(&Self { format: FORMAT, ..self }).expect("its keys are texts")
    }
}

pub(super) fn prints_of_all(files: &Files) -> BTreeMap<String, Prints> {
    files.iter().map(|(path, bytes)| (path.clone(), prints(path, bytes))).collect()
}

pub(super) fn prints(path: &str, bytes: &[u8]) -> Prints {
    match tree(path, bytes) {
        Some(tree) => {
            fields(&tree).map(|(name, value)| (name.to_owned(), print(value.to_string().as_bytes()))).collect()
        }
        None => [(String::new(), print(bytes))].into(),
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

pub(super) fn print(bytes: &[u8]) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
