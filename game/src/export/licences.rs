//! The file that says whose work an exported game is.

use mortar_engine::{
    Content, Diagnostic, PackFile,
    text::{Source, Span},
};
use mortar_player::Bundle;

use super::players::NOTICES;

pub(super) fn text(bundle: &Bundle, content: &Content, has_notices: bool) -> String {
    let mut text = format!("{} is made of these packs, and of Mortar's player.\n", bundle.name);
    for pack in content.packs() {
        let (authors, licence) =
            pack.manifest().map(|it| (it.authors.join(", "), it.license.clone())).unwrap_or_default();
        let or_unsaid = |value: String| if value.is_empty() { "not given".to_owned() } else { value };
        text += &format!("\n==== {}\nBy: {}\nLicence: {}\n", pack.title(), or_unsaid(authors), or_unsaid(licence));
        // Of the files that are shipped, those that are not loaded are read-mes and licences.
        let is_loaded = |path: &str| path.to_lowercase().ends_with(".ron") || PackFile::defined_at(path).is_some();
        for file in pack.files().filter(|file| !is_loaded(&file.path) && !file.path.to_lowercase().contains("readme")) {
            let words = Source::decode("", "", &file.bytes).text.clone();
            let is_text = !words.contains('\0') && !words.starts_with("%PDF");
            let words = if is_text { words } else { format!("It is in {}.", Bundle::path_of(pack.id())) };
            text += &format!("\n---- {}\n{words}\n", file.path);
        }
    }
    let notices =
        if has_notices { format!("are in {NOTICES}") } else { "are printed by Mortar's `packaging/licences`".into() };
    text + &format!(
        "\n==== Mortar\nThe player and Mortar's own packs are under MIT or Apache-2.0, as you choose. The licences of the \
         crates and typefaces in the player {notices}.\n\n{}",
        include_str!("../../LICENSE-MIT")
    )
}

/// For a player that Cargo has installed.
pub(super) fn warning(bundle: &Bundle) -> Diagnostic {
    let message = "this player comes without the licences of the crates and typefaces in it";
    Diagnostic::warning(&Span::of_file(NOTICES, &bundle.id), message)
        .with_help("before you publish the game, put what Mortar's `packaging/licences` prints in a file of this name")
}
