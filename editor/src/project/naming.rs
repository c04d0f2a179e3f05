//! How this pack's files refer to definitions.

use std::sync::Arc;

use mortar_engine::{
    Definition, Pack,
    defs::{DefType, Namespace, WordType},
    schema::Mention,
    text::{Node, Value, quote},
};

use super::{FilePath, Folder, MANIFEST, Place, Project};

impl Project {
    /// The definitions of a type that this pack can use without making a circle of dependencies.
    pub fn usable(&self, def_type: DefType) -> impl Iterator<Item = &Arc<Definition>> {
        let mut dependents = vec![self.id()];
        for pack in self.content().packs() {
            if pack.dependencies().any(|id| dependents.contains(&&*id)) {
                dependents.push(pack.id());
            }
        }
        self.content()
            .definitions()
            .filter(move |found| found.def_type == def_type && !dependents[1..].contains(&found.pack()))
    }

    /// Whether a pack is of the same game: this one can see it, or they build on the same one.
    pub fn is_same_game(&self, other: &str) -> bool {
        let mut packs = self.content().packs().iter().filter(|pack| pack.id() == other);
        self.can_see(other) || packs.any(|pack| pack.dependencies().any(|needed| self.can_see(&needed)))
    }

    /// The usable definitions that are in a folder.
    pub fn usable_in(&self, folder: Folder) -> impl Iterator<Item = &Arc<Definition>> {
        self.usable(folder.def_type).filter(move |found| folder.holds(&found.file.path))
    }

    /// Those of a type in the order in which they are offered: this pack's, then those of the packs that it requires.
    pub fn nearest_first(&self, def_type: DefType) -> Vec<Arc<Definition>> {
        let mut usable: Vec<_> = self.usable(def_type).cloned().collect();
        usable.sort_by_cached_key(|definition| (definition.pack() != self.id(), !self.can_see(definition.pack())));
        usable
    }

    /// The words of a type that a file can choose from.
    pub fn words(&self, file: &FilePath, word_type: WordType) -> Vec<String> {
        if word_type == WordType::PathName
            // Each level has paths of its own.
            && let Some(paths) = self.definition(file).and_then(|definition| definition.tree.field("paths"))
        {
            return paths.entries().iter().filter_map(|entry| entry.key.text()).map(str::to_owned).collect();
        }
        self.draft.index.words_in_use(word_type).into_iter().map(str::to_owned).collect()
    }

    /// The RON that refers to a definition: its bare name where that cannot be mistaken. If it is in another pack,
    /// that pack is added to those that this one requires.
    pub fn reference(&mut self, def_type: DefType, id: &str) -> String {
        quote(&self.name_for(def_type, id))
    }

    fn name_for(&mut self, def_type: DefType, id: &str) -> String {
        let Some((pack, name)) = id.split_once(':') else { return id.to_owned() };
        self.require(pack);
        let is_rival = |other: &Arc<Definition>| {
            other.def_type == def_type && other.name() == name && other.pack() != pack && self.can_see(other.pack())
        };
        let is_clear = !self.is_taken(def_type, name) && !self.content().definitions().any(is_rival);
        if pack == self.id() || is_clear { name } else { id }.to_owned()
    }

    /// A value from any pack as RON for this one, given the names in it.
    pub fn transcribe(&mut self, node: &Node, names: &[Mention]) -> String {
        const LONGEST_LINE: usize = 72;
        let items: Vec<_> = node.items().iter().map(|item| self.transcribe(item, names)).collect();
        let entries = node.entries().iter();
        let entries =
            entries.map(|entry| [&entry.key, &entry.value].map(|part| self.transcribe(part, names)).join(": "));
        let members: Vec<_> = items.into_iter().chain(entries).collect();
        let mut inner = members.join(", ");
        if inner.len() > LONGEST_LINE && !matches!(node.value, Value::Tuple(..)) {
            let lines = members.iter().map(|member| format!("    {},\n", member.replace('\n', "\n    ")));
            inner = format!("\n{}", lines.collect::<String>());
        }
        match node.value {
            Value::List(_) => format!("[{inner}]"),
            Value::Map(_) => format!("{{{inner}}}"),
            Value::Tuple(..) | Value::Record(..) => format!("{}({inner})", node.word().unwrap_or_default()),
            _ => self.replacement_for(node, names).unwrap_or_else(|| node.to_string()),
        }
    }

    /// Another way to write a string, if a name in it would mean something else here than where it was written.
    fn replacement_for(&mut self, string: &Node, names: &[Mention]) -> Option<String> {
        let mut text = string.text()?.to_owned();
        for mention in names.iter().rev().filter(|mention| std::ptr::eq(mention.node, string)) {
            let Namespace::Def(def_type) = mention.namespace else { continue };
            let meaning = |pack| Some(self.content().resolve(def_type, mention.name(), pack, None)?.id.clone());
            if let Some(id) = meaning(&string.span.source().pack).filter(|id| Some(id) != meaning(self.id()).as_ref()) {
                text.replace_range(mention.range(), &self.name_for(def_type, &id));
            }
        }
        Some(quote(&text))
    }

    /// Whether this pack is that one, or needs it at any remove.
    pub fn can_see(&self, pack: &str) -> bool {
        self.visible_from(vec![self.id()]).contains(&pack)
    }

    /// Of the packs that are there, those that one requires or can use.
    fn needs(&self, pack: &Pack) -> impl Iterator<Item = &str> {
        pack.dependencies().filter_map(|id| self.content().packs().iter().map(|it| it.id()).find(|own| *own == id))
    }

    /// Those packs, and all that they need.
    fn visible_from<'a>(&'a self, mut seen: Vec<&'a str>) -> Vec<&'a str> {
        // Each pack comes after those that it needs.
        for other in self.content().packs().iter().rev() {
            if seen.contains(&other.id()) {
                seen.extend(self.needs(other));
            }
        }
        seen
    }

    /// Takes a pack out of `requires`, unless something here is found through it.
    pub fn release(&mut self, pack: &str) {
        let used = self.packs_in_use();
        let without = self.visible_from(self.needs(self.pack()).filter(|other| *other != pack).collect());
        let is_spare = used.iter().all(|used| used != pack && (used == self.id() || without.contains(&&**used)));
        if is_spare && !self.diagnostics().iter().any(|problem| problem.is_error()) {
            self.remove(MANIFEST, &Place::field("requires").key(pack));
        }
    }

    pub fn require(&mut self, pack: &str) {
        let version = self.content().packs().iter().find(|other| other.id() == pack).and_then(|other| other.manifest());
        let Some(version) = version.map(|manifest| manifest.version.0.clone()).filter(|_| pack != self.id()) else {
            return;
        };
        let manifest = self.parsed(MANIFEST).root;
        let listed = |field| Place::field(field).key(pack).find(&manifest).is_some();
        if !listed("requires") && !listed("optional") {
            self.set(
                MANIFEST,
                &Place::field("requires").key(pack),
                &quote(&format!("{}.{}", version.major, version.minor)),
            );
        }
    }
}
