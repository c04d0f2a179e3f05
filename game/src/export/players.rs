//! Finds the ready-built player of a target.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use mortar_player::Bundle;

use super::{ExportError, File, Target};

/// The licences of the crates that a player holds.
pub(super) const NOTICES: &str = "LICENSE-THIRD-PARTY.txt";

/// The file that a target's player is known by, and the folder that it is in.
pub(super) fn find(target: Target) -> Result<PathBuf, ExportError> {
    let own = env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    let own = own.parent().unwrap_or(Path::new("."));
    let folders: Vec<_> = match env::var_os("MORTAR_PLAYERS").filter(|folder| !folder.is_empty()) {
        Some(chosen) => vec![Path::new(&chosen).join(target.name())],
        None => {
            // In the zip for Windows, in the archive, and in a checkout.
            let above = own.parent().unwrap_or(own);
            let shelves = [own.join("players"), above.join("share/mortar/players"), above.join("players")];
            // Cargo puts the player for its own system beside this program.
            let beside = (target.name() == env::consts::OS).then(|| own.to_owned());
            shelves.iter().map(|shelf| shelf.join(target.name())).chain(beside).collect()
        }
    };
    let found = folders.iter().map(|folder| folder.join(main_file(target))).find(|file| file.is_file());
    found.ok_or(ExportError::NoPlayer(target, folders))
}

pub(super) fn advice(target: Target, folders: &[PathBuf]) -> String {
    let (name, folders) = (target.name(), folders.iter().map(|folder| folder.display().to_string()));
    format!(
        "the player for `{name}` is not installed. In a checkout of Mortar, `./run export` builds it and then exports, and \
         `./run dist` makes an archive that has it. Or set MORTAR_PLAYERS to a folder with a `{name}` folder in it. \
         Looked in: {}",
        folders.collect::<Vec<_>>().join(", ")
    )
}

/// The player's files, under the names that they have in a game.
pub(super) fn files(target: Target, bundle: &Bundle) -> Result<Vec<File>, ExportError> {
    let main = find(target)?;
    let read = |path: &Path| fs::read(path).map_err(|error| ExportError::File(path.to_owned(), error));
    let mut files = vec![match target {
        Target::Web => {
            File::new("index.html", String::from_utf8_lossy(&read(&main)?).replace("{{name}}", &html(&bundle.name)))
        }
        Target::Windows => File::new(format!("{}.exe", bundle.id), read(&main)?),
        // Or it would take the name of the folder of packs.
        Target::Linux if bundle.id == "packs" => File { is_program: true, ..File::new("play", read(&main)?) },
        Target::Linux => File { is_program: true, ..File::new(&bundle.id, read(&main)?) },
    }];
    let beside = main.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut names: Vec<_> = beside.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| name == NOTICES || target == Target::Web && (name.ends_with(".js") || name.ends_with(".wasm")));
    names.sort();
    for name in names {
        files.push(File::new(&name, read(&main.with_file_name(&name))?));
    }
    Ok(files)
}

fn main_file(target: Target) -> &'static str {
    match target {
        Target::Web => "index.html",
        Target::Linux => "mortar-player",
        Target::Windows => "mortar-player.exe",
    }
}

/// Text that stays text, in an element or in an attribute.
fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
