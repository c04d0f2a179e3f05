//! What a file's path says about it.

use crate::{
    defs::{DefType, MANIFEST},
    text,
};

const PATCHES: &str = "patches";

/// What a file is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Manifest,
    /// The RON text of the definition with this name.
    Text(DefType, String),
    /// The picture, recording or typeface of the definition with this name.
    Asset(DefType, String),
    /// JSON that says where the frames lie in the PNG with this name.
    Cuts(String),
    Patch,
    /// RON in a folder that means nothing.
    Stray,
    /// In a folder that is loaded, but not of a format that is loaded from there.
    Unloadable,
    /// A licence, a read-me, an artist's source file and the like: never loaded.
    Other,
}

impl Role {
    pub fn of(path: &str) -> Self {
        let path = text::fold(path);
        let (folder, (stem, extension)) = (path.split('/').next().unwrap_or_default(), stem_and_extension(&path));
        match DefType::ALL.iter().find(|def_type| def_type.folders().contains(&folder)) {
            Some(&def_type) if extension == "ron" => Self::Text(def_type, stem.to_owned()),
            Some(&def_type) if def_type.asset_extensions().contains(&extension) => {
                Self::Asset(def_type, stem.to_owned())
            }
            Some(DefType::Sprite) if extension == "json" && !is_note(&path) => Self::Cuts(stem.to_owned()),
            Some(def_type) if !def_type.asset_extensions().is_empty() && !is_note(&path) => Self::Unloadable,
            _ if path == MANIFEST => Self::Manifest,
            _ if extension == "ron" && folder == PATCHES => Self::Patch,
            _ if extension == "ron" => Self::Stray,
            _ if Self::folders().any(|known| known == folder) && folder != "tests" && looks_loadable(&path) => {
                Self::Unloadable
            }
            _ => Self::Other,
        }
    }

    pub fn is_text(&self) -> bool {
        !matches!(self, Self::Asset(..) | Self::Cuts(_) | Self::Unloadable | Self::Other)
    }

    pub fn folders() -> impl Iterator<Item = &'static str> {
        DefType::ALL.iter().flat_map(|def_type| def_type.folders()).copied().chain([PATCHES])
    }
}

/// Whether a file was probably meant as a definition or an asset, as opposed to a note or an artist's source file.
fn looks_loadable(path: &str) -> bool {
    const DATA: &str =
        "txt rtf json toml yaml svg svgz png jpg jpeg gif bmp webp wav ogg mp3 flac m4a opus ttf otf woff woff2";
    DATA.split(' ').any(|known| known.eq_ignore_ascii_case(stem_and_extension(path).1)) && !is_note(path)
}

fn is_note(path: &str) -> bool {
    stem_and_extension(path).0 == "notes" || is_notice(path)
}

pub(crate) fn is_aseprite(path: &str) -> bool {
    ["aseprite", "ase"].iter().any(|ending| ending.eq_ignore_ascii_case(stem_and_extension(path).1))
}

/// Whether a file is a read-me or a licence: at the top of the pack, beside what it loads, or in a folder of licences.
pub(super) fn is_notice(path: &str) -> bool {
    const WORDS: &str =
        "readme license licence licenses licences unlicense copying copyright notice ofl credits authors";
    // The last three are as in `COPYING.LESSER`.
    const FORMATS: [&str; 12] =
        ["", "txt", "md", "markdown", "rst", "adoc", "rtf", "html", "pdf", "lesser", "mit", "apache"];
    let path = text::fold(path);
    let says_so =
        |name: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.split(' ').any(|it| it == word));
    let (stem, extension) = stem_and_extension(&path);
    let is_document = FORMATS.contains(&extension) || extension.bytes().all(|byte| byte.is_ascii_digit());
    is_document
        && match path.split_once('/') {
            None => says_so(stem),
            Some((folder, _)) => says_so(folder) || says_so(stem) && Role::folders().any(|known| known == folder),
        }
}

/// Whether a pack can do without a file if that is too large, as without an artist's source file or an earlier zip.
pub(super) fn is_working_file(path: &str) -> bool {
    (matches!(Role::of(path), Role::Other | Role::Unloadable) || is_aseprite(path))
        && !looks_loadable(path)
        && !is_notice(path)
}

fn stem_and_extension(path: &str) -> (&str, &str) {
    let file = path.rsplit('/').next().unwrap_or_default();
    file.rsplit_once('.').unwrap_or((file, ""))
}

/// Whether a file or folder is one that editors, version control and file managers leave lying about.
pub(crate) fn is_clutter(name: &str) -> bool {
    const ENDINGS: [&str; 9] = ["~", ".swp", ".swo", ".swx", ".bak", ".tmp", ".orig", "___jb_tmp___", "___jb_old___"];
    name.starts_with(['.', '#', '~'])
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        // Vim makes a file called 4913 to see whether it may write.
        || ["__MACOSX", "Thumbs.db", "desktop.ini", "4913"].contains(&name)
}
