//! Warns of letters that a game brings no typeface for.

use mortar_engine::{
    Content, Diagnostic,
    text::{self, Node, Source},
};
use mortar_player::missing_letters;

use super::Target;

/// One for each file, at the first text in it that has such letters.
pub(super) fn warnings(content: &Content, target: Target) -> Vec<Diagnostic> {
    let files = content.packs().iter().flat_map(|pack| pack.files().map(move |file| (pack, file)));
    let mut texts = Vec::new();
    for (pack, file) in files.filter(|(_, file)| file.path.to_lowercase().ends_with(".ron")) {
        collect(&text::parse(&Source::decode(&file.name, pack.id(), &file.bytes)).root, &mut texts);
    }
    let missing = missing_letters(content, texts.iter().filter_map(Node::text));
    let lacking = |node: &Node| {
        missing
            .iter()
            .filter(|&&letter| node.text().is_some_and(|text| text.contains(letter)))
            .take(20)
            .collect::<String>()
    };
    texts.retain(|node| !lacking(node).is_empty());
    texts.dedup_by(|a, b| a.span.source().name == b.span.source().name);
    let result = match target {
        Target::Web => "a browser will show boxes",
        _ => "they show only where the player's system has one",
    };
    let warning = |node: &Node| {
        Diagnostic::warning(&node.span, format!("no typeface in the game has the letters {}; {result}", lacking(node)))
            .with_help("put a TTF or OTF that has them in the pack's `fonts` folder")
    };
    texts.iter().map(warning).collect()
}

/// The texts that are not plain ASCII. A level's grid is never shown as text.
fn collect(node: &Node, texts: &mut Vec<Node>) {
    texts.extend(node.text().filter(|text| !text.is_ascii()).map(|_| node.clone()));
    let fields = node.entries().iter().filter(|entry| !matches!(entry.key.word(), Some("grid" | "drops")));
    fields.map(|entry| &entry.value).chain(node.items()).for_each(|inner| collect(inner, texts));
}
