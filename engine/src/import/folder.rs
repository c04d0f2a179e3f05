//! Writes an imported pack to disk: all of it, or nothing.

use std::{
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use super::Import;

impl Import {
    /// Writes the pack to a folder that is empty or not there yet. With `replace`, the folder may hold a pack, which
    /// is then deleted. If this fails, nothing has changed.
    pub fn write(&self, folder: &Path, replace: bool) -> io::Result<()> {
        let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
        let is_empty = !folder.exists() || fs::read_dir(&folder)?.next().is_none();
        match (is_empty, replace) {
            (false, false) => return Err(io::Error::new(ErrorKind::AlreadyExists, "the folder is not empty")),
            (false, true) if !folder.join("pack.ron").is_file() => {
                return Err(io::Error::other("the folder holds something other than a pack, so it is not replaced"));
            }
            _ => {}
        }
        // The topmost folder that is missing appears in one move, with all that is in it.
        let top = folder.ancestors().take_while(|above| !above.exists()).last().unwrap_or(&folder);
        let workshop =
            tempfile::Builder::new().prefix(".import").tempdir_in(top.parent().ok_or(ErrorKind::InvalidInput)?)?;
        let (new, old) = (workshop.path().join("new"), workshop.path().join("old"));
        let root = new.join(folder.strip_prefix(top).map_err(io::Error::other)?);
        for file in self.pack.files() {
            let path = root.join(&file.path);
            fs::create_dir_all(path.parent().unwrap_or(&root))?;
            fs::write(path, &file.bytes)?;
        }
        if !top.exists() {
            return fs::rename(new, top);
        }
        // The folder itself stays, since a shell may be in it.
        fs::create_dir(&old)?;
        let swapped = move_all(top, &old).and_then(|()| move_all(&new, top).inspect_err(|_| drop(move_all(top, &new))));
        if swapped.is_err() && move_all(&old, top).is_err() {
            let kept = workshop.keep();
            return Err(io::Error::other(format!("it could not be replaced; what it held is in {}", kept.display())));
        }
        swapped
    }
}

fn move_all(from: &Path, to: &Path) -> io::Result<()> {
    let names: Vec<_> = fs::read_dir(from)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.iter().try_for_each(|name| fs::rename(from.join(name), to.join(name)))
}
