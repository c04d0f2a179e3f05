//! The content packs that ship with Mortar, embedded so that an installed binary needs no files.

use include_dir::{Dir, include_dir};

static PACKS: &[(&str, Dir)] = &[
    ("arcade_blocks", include_dir!("$CARGO_MANIFEST_DIR/arcade_blocks")),
    ("arcade_bombs", include_dir!("$CARGO_MANIFEST_DIR/arcade_bombs")),
    ("arcade_bubbles", include_dir!("$CARGO_MANIFEST_DIR/arcade_bubbles")),
    ("arcade_maze", include_dir!("$CARGO_MANIFEST_DIR/arcade_maze")),
    ("arcade_pinball", include_dir!("$CARGO_MANIFEST_DIR/arcade_pinball")),
    ("arcade_platformer", include_dir!("$CARGO_MANIFEST_DIR/arcade_platformer")),
    ("arcade_pusher", include_dir!("$CARGO_MANIFEST_DIR/arcade_pusher")),
    ("arcade_survivor", include_dir!("$CARGO_MANIFEST_DIR/arcade_survivor")),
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
    TEMPLATES[0].files()
}

/// A small playable pack of one genre, for a new pack to start as.
#[derive(Debug)]
#[non_exhaustive]
pub struct Template {
    /// What the command line calls it.
    pub name: &'static str,
    /// A sentence on it.
    pub description: &'static str,
}

/// The usual one comes first.
pub static TEMPLATES: &[Template] = &[
    Template { name: "bricks", description: "A brick breaker, with all of Mortar's bricks and pickups to hand." },
    Template { name: "shooter", description: "Waves of enemies and a ship, on Mortar's own shooter." },
    Template { name: "platformer", description: "Run, jump and stomp through a level that scrolls." },
    Template { name: "maze", description: "Clear a maze with a hunter on your heels." },
    Template { name: "blocks", description: "Turn falling pieces, and clear full rows." },
    Template { name: "bubbles", description: "Aim, shoot, and pop groups of one colour." },
    Template { name: "pinball", description: "A table with flippers, a plunger and bumpers." },
    Template { name: "survivor", description: "Hold out against a crowd, and choose upgrades." },
    Template { name: "bombs", description: "Blast crates and slimes in an arena." },
    Template { name: "pusher", description: "Push boxes on to their marks, by turns and with undo." },
];

impl Template {
    /// Its id in them is `starter`, and its name `Starter`.
    pub fn files(&self) -> Vec<File> {
        static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
        let own = |(path, bytes): File| Some((path.strip_prefix(self.name)?.strip_prefix('/')?.to_owned(), bytes));
        files(&FOLDER).into_iter().filter_map(own).collect()
    }
}

fn files(folder: &'static Dir) -> Vec<File> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    own.chain(folder.dirs().flat_map(files)).collect()
}
