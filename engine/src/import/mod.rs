//! Turns other tools' levels into an ordinary pack. Each format has a folder of its own. Those of map editors are read
//! into one [`model`], of which [`levels`] makes the pack.

mod art;
mod draft;
mod files;
mod lbreakout;
mod ldtk;
mod ledger;
mod levels;
mod model;
mod names;
mod notes;
mod original;
mod tiled;
mod update;
mod writing;

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::Path,
    sync::Arc,
};

use self::{
    draft::{Draft, Files},
    files::{Refusal, read_text},
    ledger::{Entry, LEDGER, Ledger, fingerprints_of_all},
    original::Original,
};
use crate::{Content, Definition, Diagnostic, Library, Loaded, Pack, atomic::write_folder, text::fold};

/// Another tool's file, as a pack that loads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The pack, in memory.
    pub pack: Pack,
    /// What the file was, such as `LBreakout set`.
    pub format: &'static str,
    /// How many levels the file has.
    pub levels: usize,
    /// What was unclear or could not carry over, at its place in the file. A text file in the pack has them too.
    pub warnings: Vec<Diagnostic>,
    /// The id of the mode that a map's levels are for.
    pub mode: Option<String>,
    /// What can be matched to a kind, in the order in which it comes.
    pub classes: Vec<ImportedClass>,
    /// The pack as it was, if this updates one.
    earlier: Option<Pack>,
    made_before: BTreeSet<String>,
}

/// A class, an IntGrid value or a layer's name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedClass {
    /// As the file has it.
    pub name: String,
    /// The id of the kind that it has matched.
    pub kind: Option<String>,
}

/// What an author can choose. Importing again remembers the mode and the matches.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The game that the levels are for, by a mode's id or name.
    pub mode: Option<String>,
    /// The name of a kind for each class. Without one, the class makes no entity.
    pub matches: BTreeMap<String, Option<String>>,
    /// The pack that is in the folder already. It is updated if it was made of a file of this name, or has the `mode`.
    pub existing_pack: Option<Pack>,
}

struct Format {
    name: &'static str,
    recognises: fn(&str) -> bool,
    convert: fn(&Original) -> Result<Draft, Refusal>,
}

const FORMATS: [Format; 3] = [
    Format { name: "LDtk project", recognises: ldtk::recognises, convert: ldtk::convert },
    Format { name: "Tiled map", recognises: tiled::recognises, convert: tiled::convert },
    Format { name: "LBreakout set", recognises: lbreakout::recognises, convert: lbreakout::convert },
];

impl Import {
    /// Reads a file, whose format is told by its contents, into a pack with an id that builds on `content`.
    pub fn read(path: &Path, id: &str, content: &Content) -> Result<Self, Box<Diagnostic>> {
        Self::read_with(path, id, content, ImportOptions::default())
    }

    /// The same, as an author has chosen. A pack that is updated keeps its own id.
    pub fn read_with(
        path: &Path,
        id: &str,
        content: &Content,
        mut options: ImportOptions,
    ) -> Result<Self, Box<Diagnostic>> {
        let source = read_text(path)?;
        let mut ledger = options.existing_pack.as_ref().map_or(Ok(Ledger::default()), Ledger::of)?;
        options.existing_pack.take_if(|pack| !original::is_updated_by(pack, &ledger, path, options.mode.as_deref()));
        let (earlier, last) = (options.existing_pack.clone(), ledger.imports.remove(&Ledger::key_of(path)));
        if let Some(last) = &last {
            options.mode = options.mode.or(last.mode.clone());
            let is_kept = |(old, _): &(String, _)| options.matches.keys().all(|new| fold(new) != fold(old));
            options.matches.extend(Vec::from_iter(last.matches.clone().into_iter().filter(is_kept)));
        }
        let with_earlier = earlier.as_ref().map(|pack| load_beside(content, pack)).transpose()?;
        let content = with_earlier.as_deref().unwrap_or(content);
        let id = earlier.as_ref().map_or(id, Pack::id);
        let original = Original { path, source, id, content, options, last: last.as_ref() };
        let Some(format) = FORMATS.iter().find(|format| (format.recognises)(&original.source.text)) else {
            return Err(unrecognised(&original));
        };
        let mut draft = (format.convert)(&original)?;
        check_needs(&draft, &original)?;
        let pack = assemble(&mut draft, &original, if earlier.is_some() { ledger } else { Ledger::default() })?;
        Ok(Self {
            pack,
            format: format.name,
            levels: draft.levels.len(),
            warnings: draft.notes.warnings,
            mode: draft.mode,
            classes: draft.classes.into_iter().map(|(name, kind)| ImportedClass { name, kind }).collect(),
            earlier,
            made_before: last.into_iter().flat_map(|last| last.files.into_keys()).collect(),
        })
    }

    /// Whether it updates the [`existing_pack`](ImportOptions::existing_pack).
    pub fn is_update(&self) -> bool {
        self.earlier.is_some()
    }

    /// Whether a definition of the pack that it updates came of importing this file before.
    #[doc(hidden)]
    pub fn has_made(&self, definition: &Definition) -> bool {
        definition.pack() == self.pack.id() && definition.files().any(|file| self.made_before.contains(&file.path))
    }

    /// Writes the pack to a folder that is empty or not there yet. With `replace`, the folder may hold a pack, which
    /// is then deleted. If this fails, nothing has changed. An update is written a file at a time instead.
    pub fn write(&self, folder: &Path, replace: bool) -> io::Result<()> {
        let real = |path: &Path| path.canonicalize().ok();
        let is_there = |pack: &&Pack| pack.location().and_then(real).is_some_and(|own| Some(own) == real(folder));
        match self.earlier.as_ref().filter(is_there) {
            Some(earlier) => update::write(earlier, &self.pack, folder),
            None => write_folder(&self.pack.contents(), folder, replace),
        }
    }
}

fn load_with(content: &Content, pack: &Pack) -> Loaded {
    content.packs().iter().map(|pack| (**pack).clone()).chain([pack.clone()]).collect::<Library>().load()
}

/// A pack with errors is not updated, since what its author has made of it cannot be told.
fn load_beside(content: &Content, pack: &Pack) -> Result<Arc<Content>, Refusal> {
    let loaded = load_with(content, pack);
    let problem = loaded.errors().find(|problem| problem.pack() == pack.id()).cloned();
    problem.map_or(Ok(loaded.content), |problem| Err(problem.into()))
}

fn check_needs(draft: &Draft, original: &Original) -> Result<(), Refusal> {
    for pack in &draft.requires {
        let help = match () {
            () if pack == original.id => "give the new pack another name",
            () if original.content.packs().iter().all(|it| it.id() != pack) => {
                "switch it on in the game's Packs screen"
            }
            () if original.adds_to_another_pack() && !original.content.sees(original.id, pack) => {
                "add it to `requires` in pack.ron"
            }
            () => continue,
        };
        return Err(original.error(format!("the levels need the pack `{pack}`"), help));
    }
    Ok(())
}

/// The whole pack, which is loaded to see that it does.
fn assemble(draft: &mut Draft, original: &Original, mut ledger: Ledger) -> Result<Pack, Refusal> {
    let (made, ImportOptions { mode, matches, existing_pack: earlier }) =
        (draft.take_files(original), original.options.clone());
    let mut entry = Entry { mode, matches, files: fingerprints_of_all(&made) };
    let mut stale = original.last.map(|last| last.files.clone()).unwrap_or_default();
    let mut files = match &earlier {
        Some(earlier) => update::merged(earlier, &stale, made, &mut draft.notes),
        None => made,
    };
    files.remove(&original.notes_file());
    files.extend(draft.notes_as_text().map(|notes| (original.notes_file(), notes.into_bytes())));
    let pack_of = |files: &Files| Pack::from_files(original.id, files);
    let pack = pack_of(&files);
    let loaded = load_with(original.content, &pack);
    if let Some(problem) = loaded.errors().find(|problem| problem.pack() == original.id) {
        let help = problem.help.as_deref().unwrap_or("change that in the file");
        return Err(
            original.error(format!("it would not load as a pack: {} at {}", problem.message, problem.span), help)
        );
    }
    stale.retain(|path, _| !entry.files.contains_key(path));
    update::unused_files(&stale, &pack, &loaded.content).iter().for_each(|path| drop(files.remove(path)));
    entry.files.extend(stale.into_iter().filter(|(path, _)| files.contains_key(path)));
    ledger.imports.insert(Ledger::key_of(original.path), entry);
    files.insert(LEDGER.to_owned(), ledger.into_bytes());
    Ok(pack_of(&files))
}

fn unrecognised(original: &Original) -> Refusal {
    let text = original.source.text.trim_start();
    let help = match () {
        () if text.is_empty() => return original.error("the file is empty", "choose a map, a project or a set"),
        () if text.starts_with("PK") => "if it is a pack, install it instead",
        () if text.contains("<tileset") || text.starts_with('{') && text.contains("\"tilewidth\"") => {
            "this is a tileset; choose a map that uses it"
        }
        () => "those are TMX or JSON files, .ldtk files, and files with lines `Level:` and `Bricks:`",
    };
    original.error("this is no Tiled map, LDtk project or LBreakout set", help)
}
