//! Finds and rewrites the names that refer to a definition.

use mortar_engine::{
    defs::{DefType, Namespace},
    schema::mentions,
    text::{Source, Span, parse, quote},
};

use super::{Project, Subject, is_text};

/// A name in one of the pack's files.
pub struct Use {
    pub file: String,
    /// The string, with its quotes.
    pub span: Span,
}

impl Project {
    /// Where this pack's files refer to a definition. Those with errors are searched too.
    pub fn uses(&mut self, subject: &Subject) -> Vec<Use> {
        let mut found = self.mentions_of(subject.def_type, subject.name());
        found.retain(|(mention, heir)| {
            let written = mention.span.text().trim_matches('"').to_lowercase();
            match self.content().resolve(subject.def_type, &written, self.id(), heir.as_deref()) {
                // A bare name means this pack first, even while the file of that name has errors.
                _ if subject.pack() == self.id() && !written.contains(':') => heir.as_ref() != Some(&subject.id),
                Some(meant) => meant.id == subject.id,
                None => written == subject.id,
            }
        });
        found.into_iter().map(|(mention, _)| mention).collect()
    }

    /// Where other packs refer to a definition.
    pub fn foreign_uses(&self, subject: &Subject) -> Vec<Span> {
        let definition = subject.find(self.content());
        let all = definition.map_or(Vec::new(), |definition| self.content().references(definition));
        all.into_iter().filter(|span| *span.source().pack != *self.id()).collect()
    }

    /// Has the references to one of the pack's definitions name another.
    pub(super) fn redirect(&mut self, subject: &Subject, name: &str) {
        for Use { file, span } in self.uses(subject).into_iter().rev() {
            let new = if span.text().contains(':') { format!("{}:{name}", subject.pack()) } else { name.to_owned() };
            self.splice(&file, span.range(), &quote(&new));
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
            self.splice(&file, span.range(), &quote(&borrowed.id));
        }
    }

    /// Each mention of a name, with or without a pack, in reading order. One after `like` comes with the heir's id.
    fn mentions_of(&mut self, def_type: DefType, name: &str) -> Vec<(Use, Option<String>)> {
        self.refresh();
        let mut found = Vec::new();
        for file in self.pack().files().filter(|file| is_text(&file.path)) {
            let source = Source::decode(&file.path, self.id(), &file.bytes);
            let Some(owner) = self.subject(&file.path).filter(|_| source.text.to_lowercase().contains(name)) else {
                continue;
            };
            let root = parse(&source).root;
            let mut all = mentions(owner.def_type, &root);
            all.sort_by_key(|mention| mention.node.span.range().start);
            for mention in all.iter().filter(|mention| mention.namespace == Namespace::Def(def_type)) {
                if mention.node.text().unwrap_or_default().to_lowercase().rsplit(':').next() == Some(name) {
                    let is_like = root.field("like").is_some_and(|like| std::ptr::eq(like, mention.node));
                    let span = mention.node.span.clone();
                    found.push((Use { file: file.path.clone(), span }, is_like.then(|| owner.id.clone())));
                }
            }
        }
        found
    }
}
