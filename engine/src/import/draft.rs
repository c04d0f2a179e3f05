//! The pack that an import is putting together.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::Original;
use crate::{
    Diagnostic, Pack,
    defs::PACK_FORMAT,
    text::{fold, printable, quote, quote_char},
};

#[derive(Default)]
pub(super) struct Draft {
    pub version: Option<semver::Version>,
    pub authors: IndexSet<String>,
    pub requires: IndexSet<String>,
    /// The campaign's fields, other than its name and its levels, as RON.
    pub campaign: Vec<String>,
    /// The names of the levels, in order.
    pub levels: Vec<String>,
    pub files: BTreeMap<String, Vec<u8>>,
    pub warnings: Vec<Diagnostic>,
}

impl Draft {
    pub fn add_level(&mut self, stem: String, fields: &[String]) {
        self.files.insert(format!("levels/{stem}.ron"), record("Level", fields).into_bytes());
        self.levels.push(stem);
    }

    pub fn pack(&self, id: &str, original: &Original) -> Pack {
        let name = format!("name: {}", quote(&original.title()));
        let version_of = |pack: &str| {
            let manifest =
                original.content.packs().iter().find(|other| other.id() == pack).and_then(|pack| pack.manifest());
            manifest
                .map_or("*".to_owned(), |manifest| format!("{}.{}", manifest.version.0.major, manifest.version.0.minor))
        };
        let requires: Vec<_> =
            self.requires.iter().map(|pack| format!("{}: {}", quote(pack), quote(&version_of(pack)))).collect();
        let manifest = [
            format!("format: {PACK_FORMAT}"),
            format!("id: {}", quote(id)),
            name.clone(),
            format!("version: \"{}\"", self.version.clone().unwrap_or(semver::Version::new(1, 0, 0))),
            format!("authors: {}", lines('[', self.authors.iter().map(|author| quote(author)))),
            format!("requires: {{{}}}", requires.join(", ")),
        ];
        let levels = format!("levels: {}", lines('[', self.levels.iter().map(|level| quote(level))));
        let campaign = [&self.campaign[..], &[name, levels]].concat();
        let file = original.path.file_name().unwrap_or_default().to_string_lossy();
        let note = |warning: &Diagnostic| {
            let help = warning.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
            printable(&format!("{file}:{}: {}{help}", warning.span.line(), warning.message)) + "\n"
        };
        let notes = (!self.warnings.is_empty()).then(|| ("import-notes.txt", self.warnings.iter().map(note).collect()));
        let texts = [("pack.ron", record("Pack", &manifest)), ("campaigns/main.ron", record("Campaign", &campaign))];
        let texts = texts.into_iter().chain(notes).map(|(path, text)| (path.to_owned(), text.into_bytes()));
        Pack::from_files(id, self.files.clone().into_iter().chain(texts))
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
