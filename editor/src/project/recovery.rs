//! What a recovery file holds, which pack it is for, and how it is restored.

use std::{
    collections::BTreeMap,
    path::{Component, Path},
    time::{Duration, SystemTime},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{Conflict, Contents, FilePath, MANIFEST, Project, contents::stable_hash, is_text};

pub(super) const FORMAT: u32 = 2;

/// The names of its fields, and of those within them, are a stored format.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Recovery {
    /// The pack's folder.
    pub pack: String,
    /// Format 1 has none.
    identity: Option<Identity>,
    /// The whole text of each file that has unsaved edits.
    files: BTreeMap<String, String>,
    /// Each picture, recording and typeface that has not been saved, in base 64.
    assets: BTreeMap<String, String>,
    deleted: Vec<String>,
    /// The hash of the version of each of these that a save may replace without asking. Format 1 has none.
    replaces: Option<BTreeMap<String, u64>>,
}

/// What a pack is known by after a move. Its id is not enough: many a pack is called `mine`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Identity {
    id: String,
    /// When its folder was made, since 1970. A move within one disk keeps that.
    created: Option<Duration>,
    /// The hash of the paths and bytes of its RON files, which any move keeps.
    texts: u64,
}

impl Identity {
    pub fn of(project: &Project) -> Self {
        let texts = project.stored().files().filter(|file| is_text(&file.path));
        Self {
            id: project.stored().id().to_owned(),
            created: created(&project.root),
            texts: stable_hash(texts.flat_map(|file| [file.path.as_bytes(), &file.bytes])),
        }
    }
}

fn created(folder: &Path) -> Option<Duration> {
    folder.metadata().ok()?.created().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()
}

impl Recovery {
    pub fn of(project: &Project, identity: Identity) -> Self {
        let mut recovery = Self { pack: project.root.display().to_string(), ..Self::default() };
        for file in project.unsaved() {
            match project.edited(file) {
                Some(Contents::Text(text)) => recovery.files.extend([(file.to_owned(), text)]),
                Some(Contents::Asset(bytes)) => {
                    recovery.assets.extend([(file.to_owned(), BASE64_STANDARD.encode(bytes))])
                }
                None => recovery.deleted.push(file.to_owned()),
            }
        }
        let settled = project.unsaved().filter(|file| !project.conflicts.contains_key(*file));
        let replaces = settled.filter_map(|file| Some((file.to_owned(), project.saved(file)?.hash())));
        Self { identity: Some(identity), replaces: Some(replaces.collect()), ..recovery }
    }

    /// Those that lie within the pack and can be read, as any that the editor wrote do.
    pub fn paths(&self) -> impl Iterator<Item = &FilePath> {
        let is_within = |file: &&str| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        let texts = self.files.keys().filter(|file| is_text(file));
        let assets = self.assets.keys().filter(|file| !is_text(file) && self.contents(file).is_some());
        texts.chain(assets).chain(&self.deleted).map(String::as_str).filter(is_within)
    }

    pub fn is_empty(&self) -> bool {
        self.paths().next().is_none()
    }

    /// Whether the work was done on the pack that is in this folder, there or before it was moved there.
    pub fn is_for(&self, root: &Path, now: &Identity) -> bool {
        let old_root = Path::new(&self.pack);
        if self.pack == root.to_string_lossy() || old_root.canonicalize().is_ok_and(|real| real == root) {
            return self.identity.as_ref().is_none_or(|then| then.id == now.id || then.created == now.created);
        }
        let Some(then) = self.identity.as_ref().filter(|then| then.id == now.id) else { return false };
        let is_same_folder = then.created.is_some() && then.created == now.created;
        if old_root.join(MANIFEST).exists() {
            // Some systems give a copy the date of its original.
            is_same_folder && created(old_root) != then.created
        } else {
            is_same_folder || then.texts == now.texts
        }
    }

    pub fn would_change(&self, project: &Project) -> bool {
        self.paths().any(|file| project.edited(file) != self.contents(file))
    }

    /// Takes the work back as one undo step. A file that has changed since it was `written` is in conflict.
    pub fn restore(&self, project: &mut Project, written: Option<SystemTime>) {
        project.end_step();
        project.begin("Restore unsaved work");
        for file in self.paths() {
            let (before, mine) = (project.edited(file), self.contents(file));
            if before == mine {
                continue;
            }
            project.replace(file, mine);
            let has_changed = |theirs: &Contents| match &self.replaces {
                Some(hashes) => hashes.get(file) != Some(&theirs.hash()),
                None => modified(&project.root.join(file)) > written,
            };
            if let Some(theirs) = project.saved(file).filter(has_changed) {
                project.conflicts.insert(file.to_owned(), Conflict { theirs, is_restored: true });
            }
        }
        project.end_step();
    }

    fn contents(&self, file: &FilePath) -> Option<Contents> {
        if is_text(file) {
            self.files.get(file).cloned().map(Contents::Text)
        } else {
            Some(Contents::Asset(BASE64_STANDARD.decode(self.assets.get(file)?).ok()?.into()))
        }
    }
}

pub(super) fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
