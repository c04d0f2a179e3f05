//! How this pack's files refer to definitions.

use std::sync::Arc;

use mortar_engine::{Definition, defs::DefType, text::quote};

use super::{FilePath, MANIFEST, Place, Project};

impl Project {
    /// The definition that a file of this pack holds, unless it has errors.
    pub fn definition(&self, file: &FilePath) -> Option<&Arc<Definition>> {
        self.content()
            .definitions()
            .find(|definition| definition.file.path == file && definition.pack() == self.pack().id())
    }

    /// The definitions of a type that this pack can use without making a circle of dependencies.
    pub fn usable(&self, def_type: DefType) -> impl Iterator<Item = &Arc<Definition>> {
        let mut dependents = vec![self.pack().id()];
        for pack in self.content().packs() {
            let mut needs =
                pack.manifest().into_iter().flat_map(|manifest| manifest.requires.iter().chain(&*manifest.optional));
            if needs.any(|(id, _)| dependents.contains(&id.as_str())) {
                dependents.push(pack.id());
            }
        }
        self.content()
            .definitions()
            .filter(move |found| found.def_type == def_type && !dependents[1..].contains(&found.pack()))
    }

    /// The RON that refers to a definition: its bare name where that cannot be mistaken. If it is in another pack,
    /// that pack is added to those that this one requires.
    pub fn reference(&mut self, def_type: DefType, id: &str) -> String {
        let Some((pack, name)) = id.split_once(':') else { return quote(id) };
        self.require(pack);
        let namesakes =
            self.content().definitions().filter(|other| other.def_type == def_type && other.name() == name).count();
        quote(if pack == self.pack().id() || namesakes == 1 { name } else { id })
    }

    /// Whether this pack is that one, or requires it.
    pub fn can_see(&self, pack: &str) -> bool {
        pack == self.pack().id()
            || self.pack().manifest().is_some_and(|own| own.requires.iter().any(|(id, _)| id == pack))
    }

    pub fn require(&mut self, pack: &str) {
        let version = self.content().packs().iter().find(|other| other.id() == pack).and_then(|other| other.manifest());
        let Some(version) = version.map(|manifest| manifest.version.0.clone()).filter(|_| pack != self.pack().id())
        else {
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
