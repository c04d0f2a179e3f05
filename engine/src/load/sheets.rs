//! What a sprite's picture says of itself.

use std::sync::Arc;

use super::catalog::Sources;
use crate::{
    Diagnostic, PackFile,
    text::{Node, Source, parse},
};

/// A definition's asset, cut up by any JSON, and the fields that it brings. A damaged picture is left to the program's
/// [`AssetCheck`](crate::AssetCheck), since those in a replay are empty.
pub(super) fn open(sources: &Sources, problems: &mut Vec<Diagnostic>) -> (Option<Arc<PackFile>>, Option<Node>) {
    let Sources { pack, asset: Some(plain), cuts, .. } = sources else { return (None, None) };
    let asset = cuts.as_ref().map_or(plain.clone(), |json| plain.cut_by(json).into());
    match (asset.sheet(), cuts) {
        (Some(Ok(sheet)), _) => {
            if sheet.has_tilemaps {
                let warning = Diagnostic::warning(&asset.span(pack), "the tilemap layers of this file are not drawn");
                problems.push(warning.with_help("convert them to ordinary layers"));
            }
            // In brackets, as a built-in file's name is, since no text at these places can be edited.
            let fields = parse(&Source::new(format!("<{}>", asset.name), pack, sheet.as_sprite()));
            (Some(asset), Some(fields.root))
        }
        (Some(Err(error)), Some(json)) => {
            let warning = Diagnostic::warning(&json.span(pack), error.to_string());
            problems.push(warning.with_help("export the sheet again; until then its picture is one frame"));
            (Some(plain.clone()), None)
        }
        _ => (Some(asset), None),
    }
}
