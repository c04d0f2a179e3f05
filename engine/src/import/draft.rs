//! The pack that an import is putting together.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::{
    Original,
    notes::Notes,
    writing::{lines, record},
};
use crate::{
    defs::{MANIFEST, PACK_FORMAT},
    text::{printable, quote},
};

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
        if original.options.existing_pack.as_ref().is_none_or(|own| own.id() != pack) {
            self.requires.insert(pack.to_owned());
        }
    }

    /// All that the import makes. In a pack that its author began, that is no manifest, and no campaign of one level.
    pub fn take_files(&mut self, original: &Original) -> Files {
        let name = format!("name: {}", quote(&original.title()));
        let levels = format!("levels: {}", lines('[', self.levels.iter().map(|level| quote(level))));
        let campaign = record("Campaign", &[&self.campaign[..], &[name.clone(), levels]].concat());
        let texts = match original.adds_to_another_pack() {
            true => Vec::from_iter((self.levels.len() > 1).then(|| (original.added_campaign(), campaign))),
            false => {
                vec![(MANIFEST.to_owned(), self.manifest(name, original)), ("campaigns/main.ron".into(), campaign)]
            }
        };
        std::mem::take(&mut self.files)
            .into_iter()
            .chain(texts.into_iter().map(|(path, text)| (path, text.into_bytes())))
            .collect()
    }

    /// Unless there is nothing to say.
    pub fn notes_as_text(&mut self) -> Option<String> {
        self.notes.sort();
        let matches = self.classes.iter().filter_map(|(class, kind)| Some((class, kind.as_ref()?)));
        let matches =
            matches.map(|(class, kind)| printable(&format!("The class `{class}` is the kind `{kind}`.")) + "\n");
        Some(self.notes.as_text() + &String::from_iter(matches)).filter(|notes| !notes.is_empty())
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
