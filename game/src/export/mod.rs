//! Makes a stand-alone game of a pack: a ready-built player, with the packs that it needs beside it.

mod destination;
mod letters;
mod licences;
mod players;

use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::UVec2;
use mortar_engine::{Content, Diagnostic, Library, Pack, Setup};
use mortar_player::{Bundle, Options, Picture};

use crate::desktop::mortar_icon;

/// What a game is exported for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Target {
    /// Static files for a web server, with `index.html` at the top.
    Web,
    /// A program for Linux.
    Linux,
    /// A program for 64-bit Windows.
    Windows,
}

impl Target {
    /// As the command line has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Web => "web",
            Self::Linux => "linux",
            Self::Windows => "windows",
        }
    }

    /// Whether its player is installed.
    pub fn check_player(self) -> Result<(), ExportError> {
        players::find(self).map(drop)
    }
}

/// Why a game was not exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The target's player is not installed. These folders were looked in.
    #[error("{}", players::advice(*.0, .1))]
    NoPlayer(Target, Vec<PathBuf>),
    /// The pack is not loaded, or does not play with only the packs that it requires.
    #[error("`{0}` cannot be exported: {1}")]
    Pack(String, String),
    /// A file could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
}

/// A stand-alone game that is ready to be written.
pub struct Export {
    /// What its player's folders are called.
    pub id: String,
    /// What its author should know.
    pub warnings: Vec<Diagnostic>,
    files: Vec<File>,
}

struct File {
    path: String,
    bytes: Vec<u8>,
    is_program: bool,
}

impl Export {
    /// The game of one of the loaded packs or, without an id, Mortar's own game with all of them.
    pub fn new(content: &Content, pack: Option<&str>, target: Target) -> Result<Self, ExportError> {
        let refuse = |cause: String| ExportError::Pack(pack.unwrap_or("mortar").to_owned(), cause);
        let main = pack.map(|id| content.packs().iter().find(|pack| pack.id() == id));
        let main =
            main.map(|found| found.ok_or_else(|| refuse("no pack with this id is loaded".into()))).transpose()?;
        let packs = main.map_or(content.packs().to_vec(), |main| needed_by(main, content));
        // As the game will load them.
        let loaded = Library::from_iter(packs.iter().map(|pack| shipped_part(pack))).load();
        if let Some(error) = loaded.errors().next() {
            return Err(refuse(format!("with only the packs that it requires, {} ({})", error.message, error.span)));
        }
        let content = loaded.content;
        pack.map(|id| Setup::find(&content, id).map_err(|error| refuse(error.to_string()))).transpose()?;

        let mut bundle = Bundle::default();
        let Options { app_id, name, .. } = Options::default();
        (bundle.id, bundle.name) = main.map_or((app_id, name), |main| (main.id().to_owned(), main.name().to_owned()));
        bundle.mortar_version = env!("CARGO_PKG_VERSION").to_owned();
        bundle.author = main.and_then(|main| main.manifest()?.authors.first().cloned()).unwrap_or_default();
        bundle.main_pack = pack.map(str::to_owned);
        bundle.packs = content.packs().iter().map(|pack| pack.id().to_owned()).collect();

        let mut files = players::files(target, &bundle)?;
        let has_notices = files.iter().any(|file| file.path == players::NOTICES);
        for pack in content.packs() {
            let zip = pack.to_zip().map_err(|error| refuse(error.to_string()))?;
            files.push(File::new(Bundle::path_of(pack.id()), zip));
        }
        let is_fetched = |file: &&File| file.path.ends_with(".zip") || file.path.ends_with(".wasm");
        bundle.download_bytes = files.iter().filter(is_fetched).map(|file| file.bytes.len() as u64).sum();
        files.push(File::new("icon.png", icon(&bundle.options(), &content)));
        files.push(File::new("LICENSES.txt", licences::text(&bundle, &content, has_notices)));
        files.push(File::new(Bundle::FILE, serde_json::to_vec_pretty(&bundle).expect("it is plain data")));
        let mut warnings = letters::warnings(&content, target);
        warnings.extend((!has_notices).then(|| licences::warning(&bundle)));
        Ok(Self { id: bundle.id, warnings, files })
    }

    /// Writes a zip if the path ends in `.zip`, and else a folder. Only an earlier export is ever replaced.
    pub fn write(&self, path: &Path) -> Result<(), ExportError> {
        destination::write(&self.files, path).map_err(|error| ExportError::File(path.to_owned(), error))
    }
}

impl File {
    fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), is_program: false }
    }
}

/// A pack, and those that it requires, at any remove.
fn needed_by(main: &Arc<Pack>, content: &Content) -> Vec<Arc<Pack>> {
    let mut needed = vec![main.clone()];
    // A pack is loaded after those that it requires.
    for pack in content.packs().iter().rev() {
        let mut required = needed.iter().filter_map(|pack| pack.manifest()).flat_map(|manifest| &*manifest.requires);
        if required.any(|(id, _)| id.to_lowercase() == pack.id()) {
            needed.push(pack.clone());
        }
    }
    needed
}

fn shipped_part(pack: &Pack) -> Pack {
    let left_out = pack.left_out();
    let files = pack.files().filter(|file| !left_out.contains(&&*file.path));
    let origin = pack.location().map_or(format!("<{}>", pack.id()), |place| place.display().to_string());
    Pack::from_files(&origin, files.map(|file| (&file.path, &file.bytes)))
}

fn icon(options: &Options, content: &Content) -> Vec<u8> {
    const SIDE: u32 = 192;
    let picture: Picture = options.icon(content).unwrap_or_else(mortar_icon);
    let (pixels, mut png) = (picture.rasterise(UVec2::splat(SIDE)).into_straight_alpha(), Cursor::new(Vec::new()));
    image::write_buffer_with_format(&mut png, &pixels, SIDE, SIDE, image::ColorType::Rgba8, image::ImageFormat::Png)
        .expect("a PNG can be written to memory");
    png.into_inner()
}
