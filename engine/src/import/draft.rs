//! The pack that an import is putting together.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::{Original, notes::Notes};
use crate::{
    defs::{MANIFEST, PACK_FORMAT},
    text::{fold, printable, quote, quote_char},
};

pub(super) const NOTES: &str = "import-notes.txt";

/// By their paths.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

#[derive(Default)]
pub(super) struct Draft {
    pub version: Option<semver::Version>,
    pub authors: IndexSet<String>,
    pub requires: IndexSet<String>,
    /// The campaign's fields, other than its name and its levels, as RON.
    pub campaign: Vec<String>,
    /// The names of the levels, in order.
    pub levels: Vec<String>,
    pub mode: Option<String>,
    /// The id of the kind that each has matched.
    pub classes: IndexMap<String, Option<String>>,
    pub files: Files,
    pub notes: Notes,
}

impl Draft {
    pub fn add_level(&mut self, stem: String, fields: &[String]) {
        self.files.insert(format!("levels/{stem}.ron"), record("Level", fields).into_bytes());
        self.levels.push(stem);
    }

    pub fn require(&mut self, pack: &str, original: &Original) {
        if original.options.earlier.as_ref().is_none_or(|own| own.id() != pack) {
            self.requires.insert(pack.to_owned());
        }
    }

    /// All that the import makes. In a pack that its author began, that is no manifest, and no campaign of one level.
    pub fn take_files(&mut self, original: &Original) -> Files {
        let name = format!("name: {}", quote(&original.title()));
        let levels = format!("levels: {}", lines('[', self.levels.iter().map(|level| quote(level))));
        let campaign = record("Campaign", &[&self.campaign[..], &[name.clone(), levels]].concat());
        let texts = match original.is_a_guest() {
            true => Vec::from_iter((self.levels.len() > 1).then(|| (original.guests_campaign(), campaign))),
            false => {
                vec![(MANIFEST.to_owned(), self.manifest(name, original)), ("campaigns/main.ron".into(), campaign)]
            }
        };
        self.notes.sort();
        let matches = self.classes.iter().filter_map(|(class, kind)| Some((class, kind.as_ref()?)));
        let matches =
            matches.map(|(class, kind)| printable(&format!("The class `{class}` is the kind `{kind}`.")) + "\n");
        let notes = Some(self.notes.as_text() + &String::from_iter(matches)).filter(|notes| !notes.is_empty());
        let texts = texts.into_iter().chain(notes.map(|notes| (NOTES.to_owned(), notes)));
        std::mem::take(&mut self.files).into_iter().chain(texts.map(|(path, text)| (path, text.into_bytes()))).collect()
    }

    fn manifest(&self, name: String, original: &Original) -> String {
        let version_of = |pack: &str| {
            let manifest =
                original.content.packs().iter().find(|other| other.id() == pack).and_then(|pack| pack.manifest());
            manifest
                .map_or("*".to_owned(), |manifest| format!("{}.{}", manifest.version.0.major, manifest.version.0.minor))
        };
        let requires: Vec<_> =
            self.requires.iter().map(|pack| format!("{}: {}", quote(pack), quote(&version_of(pack)))).collect();
        let fields = [
            format!("format: {PACK_FORMAT}"),
            format!("id: {}", quote(original.id)),
            name,
            format!("version: \"{}\"", self.version.clone().unwrap_or(semver::Version::new(1, 0, 0))),
            format!("authors: {}", lines('[', self.authors.iter().map(|author| quote(author)))),
            format!("requires: {{{}}}", requires.join(", ")),
        ];
        record("Pack", &fields)
    }
}

/// A definition's file, given each field as RON.
pub(super) fn record(name: &str, fields: &[String]) -> String {
    format!("{name}{}\n", lines('(', fields.iter().cloned()))
}

/// Members in brackets, each on a line of its own.
pub(super) fn lines(opener: char, members: impl Iterator<Item = String>) -> String {
    let closer = match opener {
        '(' => ')',
        '[' => ']',
        _ => '}',
    };
    let body: String = members.map(|member| format!("    {},\n", member.replace('\n', "\n    "))).collect();
    format!("{opener}{}{body}{closer}", if body.is_empty() { "" } else { "\n" })
}

pub(super) fn grid(rows: &[String]) -> String {
    lines('[', rows.iter().map(|row| quote(row)))
}

pub(super) fn legend<'a>(entries: impl Iterator<Item = (char, &'a str)>) -> String {
    lines('{', entries.map(|(symbol, kind)| format!("{}: {}", quote_char(symbol), quote(kind))))
}

/// The words of a title as part of a file's name. It may be empty.
pub(super) fn slug(title: &str) -> String {
    let title = fold(title);
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_").chars().take(40).collect::<String>().trim_end_matches('_').to_owned()
}

/// `PlayerStart` as `player_start`.
pub(super) fn snake_case(name: &str) -> String {
    let pairs = [' '].into_iter().chain(name.chars()).zip(name.chars());
    let parted = pairs
        .flat_map(|(last, next)| (last.is_lowercase() && next.is_uppercase()).then_some('_').into_iter().chain([next]));
    slug(&String::from_iter(parted))
}
