//! Writes an exported game, and loses nothing that was there.

use std::{
    fs,
    io::{self, Cursor, ErrorKind, Read, Write},
    path::Path,
};

use mortar_engine::{is_valid_name, write_atomically};
use mortar_player::Bundle;
use zip::{DateTime, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::File;

pub(super) fn write(files: &[File], path: &Path) -> io::Result<()> {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        zip(files, path)
    } else {
        folder(files, path)
    }
}

fn zip(files: &[File], path: &Path) -> io::Result<()> {
    let is_export = || bundle_in(ZipArchive::new(fs::File::open(path).ok()?).ok()?.by_name(Bundle::FILE).ok()?);
    if path.exists() && !(path.is_file() && is_export().is_some()) {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "this is not an exported game, so it is not overwritten"));
    }
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        zip.start_file(&file.path, options.unix_permissions(if file.is_program { 0o755 } else { 0o644 }))?;
        zip.write_all(&file.bytes)?;
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, &zip.finish()?.into_inner())
}

fn folder(files: &[File], folder: &Path) -> io::Result<()> {
    let earlier = fs::File::open(folder.join(Bundle::FILE)).ok().and_then(bundle_in);
    if earlier.is_none() && folder.exists() && fs::read_dir(folder)?.next().is_some() {
        let cause = "this folder is neither empty nor an exported game, so nothing is written in it";
        return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
    }
    // The bundle is last, and is written first, so that an export that was cut short can be made again.
    for file in files.iter().rev() {
        let path = folder.join(&file.path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(&path, &file.bytes)?;
        #[cfg(unix)]
        if file.is_program {
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    let old_packs = earlier.iter().flat_map(|bundle| &bundle.packs).filter(|id| is_valid_name(id));
    for stale in old_packs.map(|id| Bundle::path_of(id)).filter(|path| files.iter().all(|file| file.path != *path)) {
        fs::remove_file(folder.join(stale)).ok();
    }
    Ok(())
}

/// Other programs have files of that name too.
fn bundle_in(json: impl Read) -> Option<Bundle> {
    serde_json::from_reader(json.take(1 << 20)).ok().filter(|bundle: &Bundle| !bundle.mortar_version.is_empty())
}
