//! One file of a pack.

use std::sync::{Arc, OnceLock};

use super::role::{Role, is_aseprite, is_notice};
use crate::{
    defs::DefType,
    sheet::{Sheet, SheetError},
    text::{self, Parsed, Source, Span},
};

/// A file of a pack, held in memory.
#[derive(Debug)]
#[non_exhaustive]
pub struct PackFile {
    /// Its path within the pack, with `/` between folders.
    pub path: String,
    /// Its path as shown to people.
    pub name: String,
    /// Its contents.
    pub bytes: Arc<[u8]>,
    pub(crate) role: Role,
    parsed: OnceLock<Parsed>,
    sheet: OnceLock<Option<Result<Arc<Sheet>, SheetError>>>,
    /// The JSON that a PNG has been cut up by.
    pub(crate) cuts: Option<Arc<PackFile>>,
    /// What the program's [`AssetCheck`](crate::AssetCheck) made of it.
    pub(crate) verdict: OnceLock<Option<crate::Diagnostic>>,
}

impl PackFile {
    pub(super) fn new(origin: &str, path: &str, bytes: Arc<[u8]>) -> Self {
        let name = format!("{}/{path}", origin.trim_end_matches(['/', '\\']));
        Self {
            path: path.to_owned(),
            name,
            bytes,
            role: Role::of(path),
            parsed: OnceLock::new(),
            sheet: OnceLock::new(),
            cuts: None,
            verdict: OnceLock::new(),
        }
    }

    /// The type and name of the definition that a file at this path would be the RON text or the asset of.
    pub fn defined_at(path: &str) -> Option<(DefType, String)> {
        match Role::of(path) {
            Role::Text(def_type, name) | Role::Asset(def_type, name) => Some((def_type, name)),
            Role::Cuts(name) => Some((DefType::Sprite, name)),
            _ => None,
        }
    }

    /// Whether a file at this path would be a patch.
    pub fn is_patch_at(path: &str) -> bool {
        Role::of(path) == Role::Patch
    }

    /// How it is cut up and played, if it says that itself or has JSON that does.
    #[doc(hidden)]
    pub fn sheet(&self) -> Option<Result<Arc<Sheet>, SheetError>> {
        let read = || match &self.cuts {
            Some(json) => Some(Sheet::of_json(&Source::decode("", "", &json.bytes).text)),
            None => is_aseprite(&self.path).then(|| Sheet::of_aseprite(&self.bytes)),
        };
        self.sheet.get_or_init(|| read().map(|sheet| sheet.map(Arc::new))).clone()
    }

    /// The same picture, cut up as some JSON says.
    pub(crate) fn cut_by(&self, json: &Arc<Self>) -> Self {
        Self { name: self.name.clone(), cuts: Some(json.clone()), ..Self::new("", &self.path, self.bytes.clone()) }
    }

    /// Whether it belongs in the pack's zip.
    pub(super) fn is_shipped(&self) -> bool {
        !matches!(self.role, Role::Stray | Role::Unloadable | Role::Other) || is_notice(&self.path)
    }

    /// The same file for another purpose.
    pub(super) fn in_role(&self, origin: &str, role: Role) -> Self {
        Self { role, ..Self::new(origin, &self.path, self.bytes.clone()) }
    }

    pub(crate) fn parsed(&self, pack: &str) -> &Parsed {
        self.parsed.get_or_init(|| text::parse(&Source::decode(&self.name, pack, &self.bytes)))
    }

    pub(crate) fn span(&self, pack: &str) -> Span {
        Span::of_file(&self.name, pack)
    }
}
