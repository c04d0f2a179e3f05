//! The file that is being imported, and the pack that it goes into.

use std::{path::Path, sync::Arc};

use super::{
    ImportOptions,
    files::{Refusal, name_of, refusal},
    ledger::{Entry, Ledger},
};
use crate::{
    Content, Definition, Pack,
    defs::{DefType, MANIFEST},
    import::names::slug,
    text::{Source, Span, fold},
};

pub(super) struct Original<'a> {
    pub path: &'a Path,
    pub source: Arc<Source>,
    /// Of the pack.
    pub id: &'a str,
    /// The packs that it can build on, and itself as it was.
    pub content: &'a Content,
    /// With what was chosen the last time, where nothing is chosen now.
    pub options: ImportOptions,
    /// What the last import of this file made.
    pub last: Option<&'a Entry>,
}

impl<'a> Original<'a> {
    pub fn place(&self) -> Span {
        Span::of_file(&self.source.name, "")
    }

    pub fn error(&self, message: impl AsRef<str>, help: &str) -> Refusal {
        refusal(&self.place(), message, help)
    }

    /// Its file's name, without any extension that is one.
    pub fn title(&self) -> String {
        const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "xml", "json", "ldtk", "txt"];
        let name = name_of(self.path);
        name.rsplit_once('.')
            .filter(|(_, ending)| EXTENSIONS.contains(&&*fold(ending)))
            .map_or(&*name, |it| it.0)
            .to_owned()
    }

    /// Whether the pack was begun by its author or by another import.
    pub fn adds_to_another_pack(&self) -> bool {
        self.options.existing_pack.is_some() && self.last.is_none_or(|last| !last.files.contains_key(MANIFEST))
    }

    pub fn added_campaign(&self) -> String {
        format!("campaigns/{}.ron", slug(&format!("{} levels", self.title())))
    }

    pub fn notes_file(&self) -> String {
        match self.adds_to_another_pack() {
            true => format!("{}.txt", slug(&format!("import notes {}", self.title())).replacen('_', "-", 2)),
            false => "import-notes.txt".to_owned(),
        }
    }

    pub fn has_made(&self, definition: &Definition) -> bool {
        definition.pack() == self.id
            && self.last.is_some_and(|last| definition.files().any(|file| last.files.contains_key(&file.path)))
    }

    pub fn is_an_earlier_import(&self, pack: &Pack) -> bool {
        pack.id() == self.id && !self.adds_to_another_pack()
    }

    pub fn has_own_level(&self, name: &str) -> bool {
        self.content.definition(DefType::Level, &format!("{}:{name}", self.id)).is_some_and(|it| !self.has_made(it))
    }

    /// An id without the pack's own, so that the pack can be renamed.
    pub fn name_in_pack<'i>(&self, id: &'i str) -> &'i str {
        id.split_once(':').filter(|(pack, _)| *pack == self.id).map_or(id, |(_, name)| name)
    }

    /// A bare name is the pack's own, or else that of `base` or of any other.
    pub fn find_mode(&self, name: &str, place: &Span) -> Result<&'a Arc<Definition>, Refusal> {
        let packs = [self.id, "base"].into_iter().chain(self.content.packs().iter().map(|pack| pack.id()));
        let mut ids = [name.to_owned()].into_iter().chain(packs.map(|pack| format!("{pack}:{name}")));
        ids.find_map(|id| self.content.definition(DefType::Mode, &id)).ok_or_else(|| {
            let help = match self.content.suggest(name, &[DefType::Mode]) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "`mortar list` shows the modes; `--pack` adds a pack that is not installed".to_owned(),
            };
            refusal(place, format!("there is no mode `{name}`"), &help)
        })
    }
}

/// A pack takes a file that it was made of, and any whose levels are for one of its own modes.
pub(super) fn is_updated_by(pack: &Pack, ledger: &Ledger, file: &Path, mode: Option<&str>) -> bool {
    let has_mode = |mode: &str| {
        let mode = fold(mode);
        let name = mode.strip_prefix(&format!("{}:", pack.id())).unwrap_or(&mode);
        pack.files().any(|file| file.role == crate::packs::Role::Text(DefType::Mode, name.to_owned()))
    };
    ledger.imports.contains_key(&Ledger::key_of(file)) || mode.is_some_and(has_mode)
}
