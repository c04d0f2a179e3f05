//! Makes a new pack.

use std::{
    io::{self, ErrorKind},
    path::Path,
};

use mortar_content::{TEMPLATES, Template};
use mortar_engine::{Pack, is_valid_name, text::quote};

/// Makes a small playable pack in a folder that is empty or not there yet. Its id is the folder's name, which is
/// returned. If this fails, nothing is left behind.
pub fn create_pack(folder: &Path) -> io::Result<String> {
    create_pack_from(&TEMPLATES[0], folder)
}

/// The same from any template.
pub fn create_pack_from(template: &Template, folder: &Path) -> io::Result<String> {
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let id = id_for(&folder)?;
    pack_from(template, &folder.file_name().unwrap_or_default().to_string_lossy()).write_to(&folder).map(|()| id)
}

/// The pack that a template makes in a folder of this name.
pub fn pack_from(template: &Template, name: &str) -> Pack {
    let id = name.to_lowercase();
    let named = |(path, bytes): mortar_content::File| {
        let text = String::from_utf8_lossy(bytes).replace("\"starter\"", &quote(&id));
        (path, text.replace("\"Starter\"", &quote(&name.replace('_', " "))))
    };
    Pack::from_files(&id, template.files().into_iter().map(named))
}

/// The id of a new pack in a folder.
pub(super) fn id_for(folder: &Path) -> io::Result<String> {
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if !is_valid_name(&name) {
        let advice = "the folder's name becomes the pack's id, so use only letters, digits, `_` and `-` in it";
        return Err(io::Error::new(ErrorKind::InvalidInput, advice));
    }
    let id = name.to_lowercase();
    if mortar_content::packs().any(|(shipped, _)| shipped == id) {
        return Err(io::Error::new(
            ErrorKind::InvalidInput,
            format!("a shipped pack has the id `{id}`; choose another name"),
        ));
    }
    Ok(id)
}
