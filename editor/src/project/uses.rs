//! Finds and rewrites the names that refer to a definition.

use std::collections::BTreeSet;

use mortar_engine::{
    defs::{DefType, Namespace},
    is_valid_name,
    schema::{Mention, mentions},
    text::{Source, Span, parse, quote},
};

use super::{MANIFEST, Place, Project, Subject, is_text};

/// A name in one of the pack's files.
pub struct Use {
    pub file: String,
    /// The string with its quotes, or the name within an expression.
    pub span: Span,
}

/// A name, before it is known what it refers to.
struct Found {
    place: Use,
    def_type: DefType,
    /// In lower case, with or without a pack.
    name: String,
    /// For one after `like`, the id of the definition that it is in.
    heir: Option<String>,
}

impl Project {
    /// Where this pack's files refer to a definition. Those with errors are searched too.
    pub fn uses(&mut self, subject: &Subject) -> Vec<Use> {
        let mut found = self.names_with(subject.name());
        found.retain(|found| {
            found.def_type == subject.def_type && found.name.rsplit(':').next() == Some(subject.name())
        });
        found.retain(|Found { name: written, heir, .. }| {
            match self.content().resolve(subject.def_type, written, self.id(), heir.as_deref()) {
                // A bare name means this pack first, even while the file of that name has errors.
                _ if subject.pack() == self.id() && !written.contains(':') => heir.as_ref() != Some(&subject.id),
                Some(meant) => meant.id == subject.id,
                None => *written == subject.id,
            }
        });
        found.into_iter().map(|found| found.place).collect()
    }

    /// Where other packs refer to a definition.
    pub fn foreign_uses(&self, subject: &Subject) -> Vec<Span> {
        let all = self.draft.index.references(subject.def_type, &subject.id);
        all.into_iter().filter(|span| *span.source().pack != *self.id()).collect()
    }

    /// The packs whose definitions this one names or patches.
    pub(super) fn packs_in_use(&mut self) -> BTreeSet<String> {
        let names = self.names_with("");
        let meant = |it: &Found| self.content().resolve(it.def_type, &it.name, self.id(), it.heir.as_deref());
        let named = names.iter().filter_map(meant).map(|definition| definition.pack());
        named.chain(self.draft.patches.values().map(Subject::pack)).map(str::to_owned).collect()
    }

    /// Has the references to one of the pack's definitions name another.
    pub(super) fn redirect(&mut self, subject: &Subject, name: &str) {
        for Use { file, span } in self.uses(subject).into_iter().rev() {
            let new = if span.text().contains(':') { format!("{}:{name}", subject.pack()) } else { name.to_owned() };
            self.splice(&file, span.range(), &Mention::replacement_for(&span, &new));
        }
    }

    /// Before the pack takes a name that it borrows from another, has its files say which pack they mean.
    pub(super) fn make_room(&mut self, def_type: DefType, name: &str) {
        self.refresh();
        let Some(borrowed) = self.content().resolve(def_type, name, self.id(), None).map(|found| Subject::of(found))
        else {
            return;
        };
        for Use { file, span } in self.uses(&borrowed).into_iter().rev() {
            self.splice(&file, span.range(), &Mention::replacement_for(&span, &borrowed.id));
        }
    }

    /// Whether the pack can have an id. It cannot have that of a pack that it needs.
    pub fn can_take_id(&self, id: &str) -> bool {
        let id = id.to_lowercase();
        is_valid_name(&id) && (id == self.id() || !self.can_see(&id))
    }

    /// Changes the pack's id, in the manifest and in every `id:name` of its files.
    pub fn set_id(&mut self, id: &str) {
        self.refresh();
        let prefix = format!("{}:", self.id());
        // While the manifest has errors, there is no telling which names mean this pack.
        let names = if self.pack().manifest().is_some() { self.names_with(&prefix) } else { Vec::new() };
        for Found { place: Use { file, span }, name, .. } in names.into_iter().rev() {
            if let Some(bare) = name.strip_prefix(&prefix) {
                self.splice(
                    &file,
                    span.range(),
                    &Mention::replacement_for(&span, &format!("{}:{bare}", id.to_lowercase())),
                );
            }
        }
        self.set(MANIFEST, &Place::field("id"), &quote(id));
    }

    /// The names of definitions in the pack's files that contain a text, in reading order.
    fn names_with(&mut self, part: &str) -> Vec<Found> {
        self.refresh();
        let mut found = Vec::new();
        for file in self.pack().files().filter(|file| is_text(&file.path)) {
            let source = Source::decode(&file.path, self.id(), &file.bytes);
            let Some(owner) = self.subject(&file.path).filter(|_| source.text.to_lowercase().contains(part)) else {
                continue;
            };
            let root = parse(&source).root;
            let mut all = mentions(owner.def_type, &root);
            all.sort_by_key(|mention| mention.span().range().start);
            for mention in all {
                let name = mention.name().to_lowercase();
                if let Namespace::Def(def_type) = mention.namespace
                    && name.contains(part)
                {
                    let is_like = root.field("like").is_some_and(|like| std::ptr::eq(like, mention.node));
                    let place = Use { file: file.path.clone(), span: mention.span() };
                    found.push(Found { place, def_type, name, heir: is_like.then(|| owner.id.clone()) });
                }
            }
        }
        found
    }
}
