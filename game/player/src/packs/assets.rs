//! Checks the files that the engine only carries: pictures, recordings and typefaces.

use mortar_engine::{
    Diagnostic, Pack, PackFile,
    defs::DefType,
    text::{Source, Span},
};

use crate::{
    art::{Omission, Picture},
    audio::recording_fault,
    text::is_usable_typeface,
};

/// Decodes an asset, for [`Library::check_assets_with`](mortar_engine::Library::check_assets_with).
pub(super) fn check(def_type: DefType, file: &PackFile, whole: &Span) -> Option<Diagnostic> {
    match def_type {
        DefType::Sprite => picture(file, whole),
        DefType::Sound => recording(file, whole),
        DefType::Font if !is_usable_typeface(&file.bytes) => Some(
            Diagnostic::error(whole, "this is not a usable TTF or OTF")
                .with_help("export it again from the program that made it"),
        ),
        _ => None,
    }
}

fn recording(file: &PackFile, whole: &Span) -> Option<Diagnostic> {
    let (fault, path) = (recording_fault(&file.bytes)?, file.path.to_lowercase());
    // Release 0.1.0 passed over these, and a pack that loaded then still has to.
    let problem =
        if path.ends_with(".mp3") || path.ends_with(".flac") { Diagnostic::warning } else { Diagnostic::error };
    Some(problem(whole, fault.to_string()).with_help(fault.cure()))
}

fn picture(file: &PackFile, whole: &Span) -> Option<Diagnostic> {
    let omissions = match Picture::decode(file).and_then(Picture::inspect) {
        Ok(omissions) => omissions,
        Err(error) => return Some(Diagnostic::error(whole, error.to_string()).with_help(error.cure())),
    };
    let first = omissions.first()?;
    let source = Source::decode(&whole.source().name, &whole.source().pack, &file.bytes);
    let place = |omission: &Omission| Span::within(&source, omission.place.clone()).unwrap_or_else(|| whole.clone());
    let warning = Diagnostic::warning(&place(first), &first.message).with_help(first.cure);
    Some(match omissions.iter().find(|other| other.message != first.message) {
        Some(other) => warning.with_related(&place(other), &other.message),
        None => warning,
    })
}

/// Why a file could not be used as an asset, if it were at this path in a pack.
pub fn asset_fault(def_type: DefType, path: &str, bytes: &[u8]) -> Option<String> {
    let pack = Pack::from_files("", [(path, bytes)]);
    let problem = check(def_type, pack.file(path)?, &Span::of_file(path, ""))?;
    problem.is_error().then_some(problem.message)
}
