//! Warnings about the files that a pack loads without.

use crate::{
    Diagnostic,
    defs::DefType,
    limits,
    packs::{Pack, PackFile, Role, is_aseprite},
    text::{Span, fold},
};

const NOT_LOADED: &str = "this file is not loaded";

pub(super) fn unloadable(file: &PackFile, pack: &Pack) -> Diagnostic {
    let (own, warning) = (Role::of(&file.path), Diagnostic::warning(&file.span(pack.id()), NOT_LOADED));
    if is_aseprite(&file.path) && own != Role::Unloadable {
        let Some(used) = pack.files().find(|other| other.role == own) else { return too_new(file, pack, 2) };
        return warning.with_help(format!("{} is used in its place; delete or move one of them", used.path));
    }
    let folder = fold(file.path.split('/').next().unwrap_or_default());
    let owner = DefType::ALL.iter().find(|def_type| def_type.folders().contains(&&*folder));
    let endings = owner.iter().flat_map(|def_type| def_type.asset_extensions()).chain(&["ron"]);
    let endings = Vec::from_iter(endings.map(|ending| format!(".{ending}"))).join(" or ");
    warning.with_help(format!("files in `{folder}/` must end in {endings}; rename, convert or move it"))
}

/// It meant nothing in the pack's format, so the pack must still play.
pub(super) fn too_new(file: &PackFile, pack: &Pack, format: u32) -> Diagnostic {
    let what = if file.role.is_text() { "its folder" } else { "it" };
    let problem =
        Diagnostic::warning(&file.span(pack.id()), format!("{NOT_LOADED}, since {what} needs format {format}"));
    Diagnostic { needs_format: Some(format), ..problem.with_help(format!("raise `format` to {format} in pack.ron")) }
}

pub(super) fn stray(file: &PackFile, pack: &Pack) -> Diagnostic {
    let folder = file.path.split('/').next().unwrap_or_default();
    Diagnostic::warning(&file.span(pack.id()), "this file is not in a folder that is loaded")
        .suggesting(folder, Role::folders())
}

pub(super) fn cuts_without_picture(file: &PackFile, pack: &Pack) -> Diagnostic {
    Diagnostic::warning(&file.span(pack.id()), NOT_LOADED)
        .with_help("the JSON of an exported sheet needs its PNG beside it, with the same name")
}

pub(super) fn too_large(place: &Span) -> Diagnostic {
    let message = format!("{NOT_LOADED}, since it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
    Diagnostic::warning(place, message).with_help("make it smaller, or move it to a folder of your own")
}
