//! Content with a few definitions added, for showing something that the pack has no level for.

use std::sync::Arc;

use mortar_engine::{
    Content, Library, Pack,
    defs::{Id, Level, PACK_FORMAT},
    text::quote,
};

pub const PACK: &str = "mortar-preview";
/// The fields of a level that is neither won nor lost.
pub const ENDLESS: &str = "win: [Elapsed(86400)], lose: [Elapsed(86400)]";

/// It keeps its library, so that an edit rebuilds only what it changed.
#[derive(Default)]
pub struct Scratch {
    library: Library,
    packs: Vec<Arc<Pack>>,
}

impl Scratch {
    /// With these files, in a pack that can see all others.
    pub fn load(&mut self, content: &Content, files: Vec<(&str, String)>) -> Arc<Content> {
        self.packs.iter().for_each(|pack| self.library.remove(pack.id()));
        self.packs = content.packs().to_vec();
        self.packs.iter().for_each(|pack| self.library.add((**pack).clone()));
        let required: String = self.packs.iter().map(|pack| format!("{}: \"*\", ", quote(pack.id()))).collect();
        let manifest =
            format!("Pack(format: {PACK_FORMAT}, id: {}, version: \"1.0.0\", requires: {{{required}}})", quote(PACK));
        self.library.add(Pack::from_files(PACK, files.into_iter().chain([("pack.ron", manifest)])));
        self.library.load().content
    }

    /// A level that never ends, in a mode of its own. Each is given by its fields.
    pub fn level(&mut self, content: &Content, mode: &str, level: &str) -> Option<(Arc<Content>, Id<Level>)> {
        let level = format!("Level(mode: \"stage\", {ENDLESS}, {level})");
        let content =
            self.load(content, vec![("modes/stage.ron", format!("Mode({mode})")), ("levels/stage.ron", level)]);
        content.find(&format!("{PACK}:stage")).map(|level| (content, level))
    }
}
