//! Writes a pack's folder.
//!
//! The files are first written to a scratch folder, which then takes its place in one move. A folder that cannot be
//! moved has its contents changed instead, in steps that whoever finds them interrupted can [`settle`].

use std::{
    ffi::OsString,
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use super::scratch::{Scratch, clear_abandoned, is_scratch};
use crate::defs::MANIFEST;

/// Paths within the pack, and contents.
type Files<'a> = &'a [(&'a str, &'a [u8])];

/// Within a scratch folder: what is to be moved in.
const NEW: &str = "new";
/// What is being moved out.
const LEAVING: &str = "leaving";
/// The same, once all of it is out.
const REPLACED: &str = "replaced";

/// Writes a pack to a folder that is empty or not there yet or, with `replace`, that holds a pack.
pub(crate) fn write_folder(files: Files, folder: &Path, replace: bool) -> io::Result<()> {
    let folder = &folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    // The topmost folder that is missing appears with all that is in it.
    let top = folder.ancestors().take_while(|above| !above.exists()).last().unwrap_or(folder);
    let parent = top.parent().ok_or(ErrorKind::InvalidInput)?;
    clear_abandoned(parent);
    if !top.exists() {
        let scratch = stage(files, parent, folder.strip_prefix(top).map_err(io::Error::other)?)?;
        return fs::rename(scratch.path().join(NEW), top);
    }
    let was_interrupted = clear_abandoned(folder);
    let is_written = || files.iter().all(|(path, bytes)| fs::read(folder.join(path)).is_ok_and(|it| it == *bytes));
    match (contents(folder)?.is_empty(), replace) {
        (false, false) if was_interrupted && is_written() => return Ok(()),
        (false, false) => return Err(io::Error::new(ErrorKind::AlreadyExists, "the folder is not empty")),
        (false, true) if !folder.join(MANIFEST).is_file() => {
            return Err(io::Error::other("the folder holds something other than a pack, so it is not replaced"));
        }
        _ => {}
    }
    // A shell that is in the folder would be left in the old one.
    let is_stood_in = std::env::current_dir().and_then(fs::canonicalize).is_ok_and(|here| here.starts_with(folder));
    if !is_stood_in && swap(files, folder, parent).is_ok() { Ok(()) } else { refill(files, folder) }
}

/// A scratch folder in `place`, with the pack's files in the folder `inner` of its [`NEW`].
fn stage(files: Files, place: &Path, inner: &Path) -> io::Result<Scratch> {
    let scratch = Scratch::within(place)?;
    let root = scratch.path().join(NEW).join(inner);
    for (path, bytes) in files {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&root))?;
        fs::write(path, bytes)?;
    }
    Ok(scratch)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn swap(files: Files, folder: &Path, parent: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    let scratch = stage(files, parent, Path::new(""))?;
    let new = scratch.path().join(NEW);
    fs::set_permissions(&new, folder.metadata()?.permissions())?;
    Ok(renameat_with(CWD, &new, CWD, folder, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn swap(_: Files, _: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

fn refill(files: Files, folder: &Path) -> io::Result<()> {
    let scratch = stage(files, folder, Path::new(""))?;
    let [new, leaving, replaced] = [NEW, LEAVING, REPLACED].map(|name| scratch.path().join(name));
    fs::create_dir(&leaving)?;
    move_out(folder, &leaving)?;
    fs::rename(&leaving, &replaced)?;
    // After a failure, dropping the scratch folder puts back what is leaving.
    move_in(&new, folder).or_else(|error| {
        move_out(folder, &new)?;
        fs::rename(&replaced, &leaving).and(Err(error))
    })
}

/// Takes a [`refill`] that was interrupted back to its start or on to its end.
pub(super) fn settle(scratch: &Path) -> io::Result<()> {
    let Some(folder) = scratch.parent() else { return Ok(()) };
    let remainder = scratch.join(if scratch.join(REPLACED).exists() { NEW } else { LEAVING });
    // A link, which a pack from elsewhere could hold, would have files moved in from wherever it points.
    if remainder.is_dir() && !remainder.is_symlink() { move_in(&remainder, folder) } else { Ok(()) }
}

/// The manifest goes first, so that a part of a pack is never taken for one.
fn move_out(folder: &Path, to: &Path) -> io::Result<()> {
    contents(folder)?.iter().try_for_each(|name| fs::rename(folder.join(name), to.join(name)))
}

/// The manifest comes last. Nothing that has been put in the folder meanwhile is overwritten.
fn move_in(from: &Path, folder: &Path) -> io::Result<()> {
    contents(from)?.iter().rev().try_for_each(|name| match folder.join(name) {
        taken if taken.symlink_metadata().is_ok() => Err(ErrorKind::AlreadyExists.into()),
        free => fs::rename(from.join(name), free),
    })
}

/// The names in a folder, the manifest first.
fn contents(folder: &Path) -> io::Result<Vec<OsString>> {
    let mut names: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.retain(|name| !is_scratch(name));
    names.sort_by_key(|name| name != MANIFEST);
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files of a folder in which a refill was killed, after the next writer has been there.
    fn settled(files: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for file in files.iter().chain(&[".mortar-a.lock"]) {
            let path = folder.path().join(file.replace("scratch", ".mortar-a.tmp"));
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, "")).unwrap();
        }
        assert!(clear_abandoned(folder.path()));
        let entries = fs::read_dir(folder.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[cfg(unix)]
    #[test]
    fn settling_follows_no_link() {
        let [scratch, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let scratch = scratch.path().join("scratch");
        fs::create_dir(&scratch).and_then(|()| fs::write(elsewhere.path().join("mine"), "")).unwrap();
        std::os::unix::fs::symlink(&elsewhere, scratch.join(LEAVING)).unwrap();
        settle(&scratch).unwrap();
        assert!(elsewhere.path().join("mine").exists());
    }

    #[test]
    fn a_refill_that_was_killed_at_any_step_settles_as_old_or_new() {
        let (old, new) = (["old_1", "old_2"], ["new_1", "new_2"]);
        assert_eq!(settled(&["old_1", "old_2", "scratch/new/new_1"]), old);
        assert_eq!(settled(&["old_1", "scratch/leaving/old_2", "scratch/new/new_1", "scratch/new/new_2"]), old);
        assert_eq!(settled(&["new_1", "scratch/new/new_2", "scratch/replaced/old_1", "scratch/replaced/old_2"]), new);
        assert_eq!(settled(&["new_1", "new_2", "scratch/replaced/old_2"]), new);
    }
}
