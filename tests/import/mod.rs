//! Other tools' levels, as packs.

mod lbreakout;
mod places;
mod tiled;

use std::sync::Arc;

use mortar_engine::{
    Content, Import, Library, World,
    defs::{Id, Level},
};

use crate::support::Sandbox;

struct Imported {
    import: Import,
    content: Arc<Content>,
}

/// A file of the sandbox as the pack `new`, or why it is refused, as `line: cause`.
fn import(sandbox: &Sandbox, file: &str) -> Result<Imported, String> {
    let mut library = Library::from_iter(mortar_game::shipped_packs());
    let read = Import::read(&sandbox.path(file), "new", &library.load().content);
    let import = read.map_err(|problem| format!("{}: {}", problem.span.line(), problem.message))?;
    library.add(import.pack.clone());
    Ok(Imported { import, content: library.load().content })
}

impl Imported {
    fn ids(&self) -> &[Id<Level>] {
        &self.content[self.content.find::<mortar_engine::defs::Campaign>("new:main").unwrap()].levels
    }

    fn levels(&self) -> Vec<&Level> {
        self.ids().iter().map(|&id| &self.content[id]).collect()
    }

    fn world(&self) -> World {
        World::new(self.content.clone(), self.ids()[0], 0)
    }

    /// Each as `line: cause`.
    fn warnings(&self) -> Vec<String> {
        self.import.warnings.iter().map(|warning| format!("{}: {}", warning.span.line(), warning.message)).collect()
    }

    fn text(&self, file: &str) -> &str {
        str::from_utf8(&self.import.pack.file(file).unwrap_or_else(|| panic!("there is no {file}")).bytes).unwrap()
    }
}
