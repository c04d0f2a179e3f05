//! Making, copying, renaming and deleting definitions. Like any edit, these reach the disk with the next save.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

use mortar_engine::{
    Content, Definition, Pack, PackFile,
    defs::{DefType, Namespace},
    limits,
    schema::{Form, Mention, mentions},
    text::{Node, Value, printable},
};

use super::{FilePath, Folder, Place, Project, Subject, is_text};

/// What a file is called, given what people call its definition.
pub fn stem_of(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("_").chars().take(60).collect() }
}

impl Project {
    pub fn is_taken(&self, def_type: DefType, stem: &str) -> bool {
        !self.files_of(&self.own(def_type, stem)).is_empty()
    }

    /// Adds a definition, under a name that is still free, and returns its file.
    pub fn create(&mut self, folder: Folder, name: &str, text: &str) -> String {
        let file = format!("{}/{}.ron", folder.name, self.claim(folder.def_type, name));
        self.rewrite(&file, text);
        self.refresh();
        file
    }

    /// Copies a definition of any pack into this one, comments and patches and all, and returns the copy.
    pub fn duplicate(&mut self, original: &Definition, name: &str) -> Subject {
        self.require(original.pack());
        self.refresh();
        let before = self.content().clone();
        let stem = self.claim(original.def_type, name);
        for file in original.files() {
            self.put(&with_stem(&file.path, &stem), Some(file.bytes.clone()));
        }
        self.refresh();
        let copy = self.own(original.def_type, &stem);
        if is_text(&original.file.path) {
            self.keep_meanings(&with_stem(&original.file.path, &stem), original, &before, &copy);
        }
        if !original.patches.is_empty() {
            self.copy_patched_fields(&Subject::of(original), &copy);
        }
        copy
    }

    /// Gives one of the pack's definitions another name, which must be free, and updates every reference to it.
    pub fn rename(&mut self, subject: &Subject, stem: &str) -> Subject {
        self.make_room(subject.def_type, stem);
        self.redirect(subject, stem);
        for file in self.files_of(subject) {
            self.put(&with_stem(&file, stem), self.contents(&file));
            self.put(&file, None);
        }
        self.refresh();
        self.own(subject.def_type, stem)
    }

    /// Deletes a patch, or all the files of a definition.
    pub fn delete(&mut self, file: &FilePath) {
        let subject = self.subject(file).filter(|_| !PackFile::is_patch_at(file));
        for file in subject.map_or(vec![file.to_owned()], |subject| self.files_of(&subject)) {
            self.put(&file, None);
        }
        self.refresh();
    }

    /// Copies a picture, a recording or a typeface into the pack.
    pub fn add_asset(&mut self, path: &Path) -> Result<Subject, String> {
        let refusal = |cause: String| printable(&format!("{} was not added: {cause}.", path.display()));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(&def_type) = DefType::ALL.iter().find(|def_type| def_type.asset_extensions().contains(&&*extension))
        else {
            let known: Vec<_> = DefType::ALL.iter().flat_map(|def_type| def_type.asset_extensions()).copied().collect();
            return Err(refusal(format!("a pack takes files that end in .{}", known.join(", ."))));
        };
        let about = fs::metadata(path).map_err(|error| refusal(error.to_string()))?;
        if !about.is_file() {
            return Err(refusal("it is not an ordinary file".to_owned()));
        }
        if about.len() > limits::FILE_BYTES {
            return Err(refusal(format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)));
        }
        let bytes: Arc<[u8]> = fs::read(path).map_err(|error| refusal(error.to_string()))?.into();
        let folder = Folder::usual(def_type).name;
        if let Some(fault) = mortar_player::asset_fault(def_type, &format!("{folder}/new.{extension}"), &bytes) {
            return Err(refusal(fault));
        }
        Ok(self.create_asset(def_type, &path.file_stem().unwrap_or_default().to_string_lossy(), &extension, bytes))
    }

    /// Adds a picture, a recording or a typeface, under a name that is still free.
    pub fn create_asset(&mut self, def_type: DefType, name: &str, extension: &str, bytes: Arc<[u8]>) -> Subject {
        let stem = self.claim(def_type, name);
        self.put(&format!("{}/{stem}.{extension}", Folder::usual(def_type).name), Some(bytes));
        self.refresh();
        self.own(def_type, &stem)
    }

    /// Copies in the definitions of some types from a pack that is not loaded, and returns the copies. One whose name
    /// is taken gets a prefix.
    pub fn adopt(&mut self, pack: &Pack, is_wanted: impl Fn(DefType) -> bool, prefix: &str) -> Vec<Subject> {
        let defined = |file: &PackFile| PackFile::defined_at(&file.path).filter(|(def_type, _)| is_wanted(*def_type));
        let mut stems = BTreeMap::new();
        for (def_type, name) in pack.files().filter_map(|file| defined(file)) {
            let wanted = if self.is_taken(def_type, &name) { format!("{prefix}_{name}") } else { name.to_string() };
            stems.insert((def_type, name.to_string()), self.claim(def_type, &wanted));
        }
        for (file, (def_type, name)) in pack.files().filter_map(|file| Some((file, defined(file)?))) {
            let path = with_stem(&file.path, &stems[&(def_type, name.to_string())]);
            self.put(&path, Some(file.bytes.clone()));
            if is_text(&path) {
                self.respell(&path, def_type, |mention| match mention.namespace {
                    Namespace::Def(def_type) => stems.get(&(def_type, mention.name().to_owned())).cloned(),
                    _ => None,
                });
            }
        }
        let required = pack.manifest().into_iter().flat_map(|manifest| manifest.requires.iter());
        required.for_each(|(id, _)| self.require(id));
        self.refresh();
        stems.iter().map(|((def_type, _), stem)| self.own(*def_type, stem)).collect()
    }

    /// Gives each name in a file another spelling, if there is one for it.
    pub fn respell(&mut self, file: &FilePath, def_type: DefType, spelling: impl Fn(&Mention) -> Option<String>) {
        let root = self.parsed(file).root;
        let mut names = mentions(def_type, &root);
        names.sort_by_key(|mention| std::cmp::Reverse(mention.span().range().start));
        for (span, name) in names.iter().filter_map(|mention| Some((mention.span(), spelling(mention)?))) {
            self.splice(file, span.range(), &Mention::replacement_for(&span, &name));
        }
    }

    /// A free stem for a new definition, which no file of the pack uses for something else.
    fn claim(&mut self, def_type: DefType, name: &str) -> String {
        self.refresh();
        let wanted = stem_of(name);
        let mut stems = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
        let stem = stems.find(|stem| !self.is_taken(def_type, stem)).expect("the names never run out");
        self.make_room(def_type, &stem);
        stem
    }

    /// Gives a copy the fields that patches have changed in the original, which are not in the original's file.
    fn copy_patched_fields(&mut self, original: &Subject, copy: &Subject) -> Option<()> {
        let original = original.find(self.content())?.clone();
        let (patched, unpatched) = (&original.tree, original.beneath(&original.patches.first()?.source().name));
        let Form::Record(record) = Form::of(copy.def_type).present() else { return None };
        let (file, names) = (self.file_for(copy), Form::of(copy.def_type).mentions(patched));
        let inherits = self.parsed(&file).root.field("like").is_some();
        for field in &record.fields {
            let [before, after] = [unpatched, patched].map(|tree| tree.field(&field.name));
            if before.map(Node::to_string) != after.map(Node::to_string) {
                let value = after.map_or("None".to_owned(), |value| self.transcribe(value, &names));
                // The value has all that it inherits already.
                let would_merge = inherits
                    && (field.joins
                        || after.is_some_and(|value| matches!(value.value, Value::Record(..) | Value::Map(_))));
                self.set(
                    &file,
                    &Place::field(&field.name),
                    &if would_merge { format!("Only({value})") } else { value },
                );
            }
        }
        self.refresh();
        Some(())
    }

    /// Has the names in a copy mean what they did in the original, before the copy took a name.
    fn keep_meanings(&mut self, file: &FilePath, original: &Definition, before: &Content, copy: &Subject) {
        let (root, content) = (self.parsed(file).root, self.content().clone());
        self.respell(file, copy.def_type, |mention| {
            let (Namespace::Def(def_type), name) = (mention.namespace, mention.name()) else { return None };
            let is_like = root.field("like").is_some_and(|like| like.span.range() == mention.node.span.range());
            let was = before.resolve(def_type, name, original.pack(), is_like.then_some(&original.id))?;
            let now = content.resolve(def_type, name, copy.pack(), is_like.then_some(&copy.id));
            now.is_none_or(|now| now.id != was.id).then(|| was.id.clone())
        });
        self.refresh();
    }
}

fn with_stem(path: &FilePath, stem: &str) -> String {
    let (folder, extension) =
        (path.rsplit_once('/').unwrap_or_default().0, path.rsplit('.').next().unwrap_or_default());
    format!("{folder}/{stem}.{extension}")
}
