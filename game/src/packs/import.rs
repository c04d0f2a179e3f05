//! Imports another tool's levels: into a folder of the user's choice, or among the installed packs.

use std::{
    io,
    path::{Path, PathBuf},
};

use mortar_engine::{Content, Diagnostic, Import, ImportOptions, Library, Pack};
use mortar_player::vet_addition;

use super::starter::id_for;
use crate::Home;

/// Why a file was not imported. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// It is not one that can be imported.
    #[error("{}: {}{}", .0.span, .0.message, .0.help.as_ref().map_or(String::new(), |help| format!("; {help}")))]
    File(Box<Diagnostic>),
    /// The pack cannot go in the folder.
    #[error("{}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
}

/// Makes a pack of another tool's levels, in a folder whose name becomes its id. See [`Import::write`].
pub fn import(
    file: &Path,
    folder: &Path,
    replace: bool,
    content: &Content,
    options: ImportOptions,
) -> Result<Import, ImportError> {
    let import = read_import(file, folder, replace, content, options)?;
    import.write(folder, replace).map_err(|cause| ImportError::Folder(folder.to_owned(), cause)).map(|()| import)
}

/// The same without writing it. Unless it is to be replaced, a pack in the folder is offered
/// as the [`existing_pack`](ImportOptions::existing_pack).
pub fn read_import(
    file: &Path,
    folder: &Path,
    replace: bool,
    content: &Content,
    mut options: ImportOptions,
) -> Result<Import, ImportError> {
    let refuse = |cause| ImportError::Folder(folder.to_owned(), cause);
    options.existing_pack = (!replace && folder.join("pack.ron").is_file()).then(|| Pack::open(folder));
    let import =
        Import::read_with(file, &id_for(folder).map_err(refuse)?, content, options).map_err(ImportError::File)?;
    let holds_it =
        folder.canonicalize().ok().zip(file.canonicalize().ok()).is_some_and(|(folder, file)| file.starts_with(folder));
    if holds_it && !import.is_update() {
        return Err(refuse(io::Error::other("the file to import is in this folder")));
    }
    Ok(import)
}

/// A name for the pack of a file: the file's own, as far as an id can hold it.
pub fn name_for_import(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "imported".to_owned() } else { words.join("_").chars().take(50).collect() }
}

/// Imports a file into a new folder among the installed packs, unless just the same is in the library already.
pub(crate) fn import_to_shelf(
    file: &Path,
    home: &Home,
    library: &Library,
    content: &Content,
) -> Result<Import, ImportError> {
    let (name, packs) = (name_for_import(file), library.packs());
    let contents = |pack: &Pack| pack.files().map(|file| (file.path.clone(), file.bytes.clone())).collect::<Vec<_>>();
    for id in [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}"))) {
        let (folder, read) = (home.shelf().join(&id), || Import::read(file, &id, content));
        match packs.iter().find(|pack| pack.id() == id) {
            None if !folder.exists() => {
                let import = read().map_err(ImportError::File)?;
                vet_addition(&import.pack, &file.display().to_string(), library.clone())
                    .map_err(|mut problems| ImportError::File(problems.remove(0).into()))?;
                import.write(&folder, false).map_err(|cause| ImportError::Folder(folder, cause))?;
                return Ok(import);
            }
            Some(pack) => match read() {
                Ok(same) if contents(&same.pack) == contents(pack) => return Ok(same),
                _ => {}
            },
            None => {}
        }
    }
    unreachable!("the names never run out")
}
