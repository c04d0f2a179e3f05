//! The content packs that ship with Mortar, embedded so that an installed binary needs no files.

use include_dir::{Dir, include_dir};

static PACKS: &[(&str, Dir)] = &[
    ("base", include_dir!("$CARGO_MANIFEST_DIR/base")),
    ("classic", include_dir!("$CARGO_MANIFEST_DIR/classic")),
    ("lbreakout", include_dir!("$CARGO_MANIFEST_DIR/lbreakout")),
    ("skywar", include_dir!("$CARGO_MANIFEST_DIR/skywar")),
    ("voyage", include_dir!("$CARGO_MANIFEST_DIR/voyage")),
];

/// One file of a pack: its path within the pack, and its contents.
pub type File = (String, &'static [u8]);

/// Each shipped pack's id and files.
pub fn packs() -> impl Iterator<Item = (&'static str, Vec<File>)> {
    PACKS.iter().map(|(id, folder)| (*id, files(folder)))
}

/// The files that a new pack starts with. Its id there is `starter`, and its name `Starter`.
pub fn starter() -> Vec<File> {
    static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");
    files(&STARTER)
}

fn files(folder: &'static Dir) -> Vec<File> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    own.chain(folder.dirs().flat_map(files)).collect()
}
