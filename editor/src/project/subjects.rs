//! Which definition a file is about, and which file a definition is edited in.

use std::{collections::BTreeSet, sync::Arc};

use mortar_engine::{
    Content, Definition, PackFile,
    defs::DefType,
    text::{Node, Source, parse, quote},
};

use super::{FilePath, Folder, Project, is_text};

/// The definition that a file holds or patches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub def_type: DefType,
    pub id: String,
}

impl Subject {
    pub fn of(definition: &Definition) -> Self {
        Self { def_type: definition.def_type, id: definition.id.clone() }
    }

    /// The one, in any pack, whose file has this [`name`](PackFile::name).
    pub fn in_file(content: &Content, name: &str) -> Option<Self> {
        content.definitions().find(|definition| definition.file.name == name).map(|definition| Self::of(definition))
    }

    /// Its definition, unless that has errors.
    pub fn find<'c>(&self, content: &'c Content) -> Option<&'c Arc<Definition>> {
        content.definition(self.def_type, &self.id)
    }

    pub fn pack(&self) -> &str {
        self.id.split_once(':').map_or("", |(pack, _)| pack)
    }

    pub fn name(&self) -> &str {
        self.id.rsplit(':').next().unwrap_or_default()
    }
}

/// A file that is shown as if it were there, and is made by its first edit: a patch, or the RON beside an asset.
#[derive(Clone)]
pub(super) struct PendingFile {
    pub subject: Subject,
    pub text: String,
}

impl PendingFile {
    fn patch_of(subject: &Subject) -> Self {
        let text = format!("{}(\n    patch: {},\n)\n", subject.def_type.name(), quote(&subject.id));
        Self { subject: subject.clone(), text }
    }
}

impl Project {
    pub(super) fn own(&self, def_type: DefType, name: &str) -> Subject {
        Subject { def_type, id: format!("{}:{name}", self.id()) }
    }

    /// The pack's own definitions in a folder, those with errors too.
    pub fn subjects_in(&self, folder: Folder) -> Vec<Subject> {
        let files = self.pack().files().filter(|file| folder.holds(&file.path));
        let ids: BTreeSet<_> = files.filter_map(|file| Some(self.subject(&file.path)?.id)).collect();
        ids.into_iter().map(|id| Subject { def_type: folder.def_type, id }).collect()
    }

    pub fn subject(&self, file: &FilePath) -> Option<Subject> {
        let own = PackFile::defined_at(file);
        own.map(|(def_type, name)| self.own(def_type, &name)).or_else(|| {
            self.draft.patches.get(file).or(self.pending_files.get(file).map(|pending| &pending.subject)).cloned()
        })
    }

    /// The definition that a file holds or patches, unless that has errors.
    pub fn definition(&self, file: &FilePath) -> Option<&Arc<Definition>> {
        self.subject(file)?.find(self.content())
    }

    /// The pack's own picture, recording or typeface that belongs with a file.
    pub fn own_asset(&self, file: &FilePath) -> Option<&FilePath> {
        self.own_file(&self.definition(file)?.asset.as_ref()?.name)
    }

    /// What a file's own values are laid over: the definition that it is `like`, or the one that it patches.
    pub fn beneath(&self, file: &FilePath, own: &Node) -> Option<Node> {
        if PackFile::is_patch_at(file) {
            let name = self.pack().file(file).map_or("", |patch| &patch.name);
            return Some(self.definition(file)?.beneath(name).clone());
        }
        let (Subject { def_type, id }, like) = (self.subject(file)?, own.field("like")?.text()?);
        let parent = self.content().resolve(def_type, like, self.id(), Some(&id))?;
        (parent.id != id).then(|| parent.tree.clone())
    }

    /// How many definitions one inherits from.
    pub fn ancestry(&self, subject: &Subject) -> usize {
        let definition = subject.find(self.content());
        std::iter::successors(definition, |heir| self.content().parent(heir)).skip(1).count()
    }

    /// The pack's own files that make up a definition: its text, its asset or both.
    pub fn files_of(&self, subject: &Subject) -> Vec<String> {
        let folders = subject.def_type.folders();
        let is_near = |path: &&String| folders.iter().any(|folder| path.to_lowercase().starts_with(folder));
        let paths = self.pack().files().map(|file| &file.path).filter(is_near);
        paths.filter(|path| self.subject(path).as_ref() == Some(subject)).cloned().collect()
    }

    /// The text file in which a definition is edited. For another pack's, that is a patch.
    pub fn file_for(&mut self, subject: &Subject) -> String {
        if subject.pack() != self.id() {
            return self.patch_for(subject);
        }
        let files = self.files_of(subject);
        if let Some(text) = files.iter().find(|file| is_text(file)) {
            return text.clone();
        }
        let usual = format!("{}/{}", Folder::usual(subject.def_type).name, subject.name());
        let file =
            format!("{}.ron", files.first().and_then(|asset| asset.rsplit_once('.')).map_or(&*usual, |(stem, _)| stem));
        let text = format!("{}(\n)\n", subject.def_type.name());
        self.pending_files.insert(file.clone(), PendingFile { subject: subject.clone(), text });
        file
    }

    /// Whether there is anything to show for a file: itself, or a definition that its first edit will change.
    pub fn can_show(&self, file: &FilePath) -> bool {
        let awaits =
            |pending: &PendingFile| self.definition(file).is_some() || !self.files_of(&pending.subject).is_empty();
        self.exists(file) || self.pending_files.get(file).is_some_and(awaits)
    }

    /// Deletes a patch that changes nothing, unless it has comments, and leaves a pending file in its place.
    pub fn drop_patch(&mut self, file: &FilePath) {
        if let Some(subject) = self.subject(file).filter(|_| !self.text(file).contains('/')) {
            self.put(file, None);
            self.pending_files.insert(file.to_owned(), PendingFile::patch_of(&subject));
        }
    }

    fn patch_for(&mut self, subject: &Subject) -> String {
        let pending_files = self.pending_files.iter().filter(|(file, _)| !self.draft.patches.contains_key(*file));
        let mut known = self.draft.patches.iter().chain(pending_files.map(|(file, pending)| (file, &pending.subject)));
        if let Some((file, _)) = known.find(|(_, target)| *target == subject) {
            return file.clone();
        }
        let stems = [subject.name().to_owned(), format!("{}_{}", subject.name(), subject.def_type.noun())];
        let stems = stems.into_iter().chain((2..).map(|number| format!("{}_{number}", subject.name())));
        let mut files = stems.map(|stem| format!("patches/{stem}.ron"));
        let file = files.find(|file| !self.exists(file) && !self.pending_files.contains_key(file)).unwrap_or_default();
        self.pending_files.insert(file.clone(), PendingFile::patch_of(subject));
        file
    }

    /// What a patch's file says that it changes.
    pub(super) fn target_of(&self, patch: &PackFile) -> Option<Subject> {
        let root = parse(&Source::decode("", "", &patch.bytes)).root;
        let def_type = *DefType::ALL.iter().find(|def_type| root.word() == Some(def_type.name()))?;
        let name = root.field("patch")?.text()?;
        let found = self.content().resolve(def_type, name, self.id(), None);
        Some(Subject { def_type, id: found.map_or(name.to_owned(), |found| found.id.clone()) })
    }
}
