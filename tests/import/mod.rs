//! Other tools' levels, as packs.

mod again;
mod lbreakout;
pub mod ldtk;
mod places;
mod scenery;
mod tiled;
mod tiled_json;

use std::sync::{Arc, LazyLock};

use mortar_engine::{
    Content, Import, ImportOptions, Library, Pack, World,
    defs::{Id, Level},
};

use crate::support::{Sandbox, content_folder};

struct Imported {
    import: Import,
    content: Arc<Content>,
}

/// A file of the sandbox as the pack `new`, or why it is refused, as `line: cause`.
fn import(sandbox: &Sandbox, file: &str) -> Result<Imported, String> {
    import_with(sandbox, file, ImportOptions::default())
}

/// The same for the platformer template, with some classes matched.
fn import_for_walking(sandbox: &Sandbox, file: &str, matches: &[(&str, &str)]) -> Result<Imported, String> {
    let mut options = ImportOptions::default();
    options.mode = Some("starter:platformer".to_owned());
    options.matches =
        matches.iter().map(|(class, kind)| (class.to_string(), (!kind.is_empty()).then(|| kind.to_string()))).collect();
    import_with(sandbox, file, options)
}

fn import_with(sandbox: &Sandbox, file: &str, options: ImportOptions) -> Result<Imported, String> {
    static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
        ["base", "lbreakout", "templates/platformer"].map(|it| Pack::open(content_folder().join(it))).into()
    });
    let mut library = Library::from_iter(PACKS.clone());
    let read = Import::read_with(&sandbox.path(file), "new", &library.load().content, options);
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

    fn picture(&self, sprite: &str) -> image::RgbaImage {
        let file = self.import.pack.file(&format!("sprites/{sprite}.png"));
        image::load_from_memory(&file.unwrap_or_else(|| panic!("there is no {sprite}")).bytes).unwrap().into_rgba8()
    }

    fn text(&self, file: &str) -> &str {
        str::from_utf8(&self.import.pack.file(file).unwrap_or_else(|| panic!("there is no {file}")).bytes).unwrap()
    }
}
