//! The file that says whose work an exported game is.

use mortar_engine::{Content, text::Source};
use mortar_player::Bundle;

use super::players::NOTICES;

pub(super) fn text(bundle: &Bundle, content: &Content, has_notices: bool) -> String {
    let mut text = format!("{} is made of these packs, and of Mortar's player.\n", bundle.name);
    for pack in content.packs() {
        let (authors, licence) =
            pack.manifest().map(|it| (it.authors.join(", "), it.license.clone())).unwrap_or_default();
        let or_unsaid = |value: String| if value.is_empty() { "not given".to_owned() } else { value };
        text += &format!("\n==== {}\nBy: {}\nLicence: {}\n", pack.title(), or_unsaid(authors), or_unsaid(licence));
        let is_licence = |path: &str| ["licen", "copying", "ofl", "credits"].iter().any(|word| path.contains(word));
        for file in pack.files().filter(|file| is_licence(&file.path.to_lowercase())) {
            if mortar_engine::PackFile::defined_at(&file.path).is_none() {
                text += &format!("\n---- {}\n{}\n", file.path, Source::decode("", "", &file.bytes).text);
            }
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
