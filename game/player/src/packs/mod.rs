//! Which packs a game has, and whether another may join them.

mod assets;

use std::collections::BTreeSet;

use mortar_engine::{Diagnostic, Library, Loaded, Pack, PackState, text::Span};

pub use self::assets::asset_fault;
use crate::Store;

impl Store {
    /// Makes a game's packs ready to load. Each of `extra` takes the place of any other with its id. Those that the user
    /// has switched off are left out, unless they are among `extra` or needed by one that is.
    pub fn library(&self, mut library: Library, extra: impl IntoIterator<Item = Pack>) -> Library {
        library.check_assets_with(assets::check);
        let mut needed = Vec::new();
        for pack in extra {
            needed.push(pack.id().to_owned());
            library.add(pack);
        }
        let (packs, mut off) = (library.packs(), self.settings().packs_off.clone());
        let mut seen = BTreeSet::new();
        while let Some(id) = needed.pop() {
            off.remove(&id);
            let manifest = packs.iter().find(|pack| pack.id() == id).and_then(|pack| pack.manifest());
            let needs = manifest.iter().flat_map(|manifest| &*manifest.requires).map(|(id, _)| id.to_lowercase());
            needed.extend(needs.filter(|id| seen.insert(id.clone())));
        }
        library.switch_off(off);
        library
    }
}

/// Refuses a pack that has errors, or lacks what it needs, in a library that has it.
pub fn vet_pack(pack: &Pack, mut library: Library) -> Result<(), Vec<Diagnostic>> {
    let errors = match pack.several_in_zip() {
        Some(several) => vec![several],
        None => library.load().errors().filter(|error| error.pack() == pack.id()).cloned().collect(),
    };
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Refuses a pack, which came from the file `origin`, if one that loads in the library would not load beside it. The
/// first problem says so, and the rest say why.
pub fn vet_addition(pack: &Pack, origin: &str, mut library: Library) -> Result<(), Vec<Diagnostic>> {
    let before = library.load();
    library.add(pack.clone());
    let after = library.load();
    let is_active = |loaded: &Loaded, id: &str| {
        loaded.packs.iter().any(|(other, state)| other.id() == id && *state == PackState::Active)
    };
    let lost: Vec<_> = before.content.packs().iter().map(|it| it.id()).filter(|id| !is_active(&after, id)).collect();
    if lost.is_empty() {
        return Ok(());
    }
    let names = lost.iter().map(|id| format!("`{id}`")).collect::<Vec<_>>().join(", ");
    let refusal = Diagnostic::error(&Span::of_file(origin, pack.id()), format!("it would stop {names} from loading"))
        .with_help(format!("to have it all the same, first uninstall or switch off {names}"));
    Err([refusal].into_iter().chain(after.errors().filter(|error| lost.contains(&error.pack())).cloned()).collect())
}
