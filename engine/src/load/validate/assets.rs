//! Pictures, recordings and typefaces, which the program decodes for the engine.

use crate::{AssetCheck, Diagnostic, Pack, PackFile, limits, packs::Role};

/// A pack with too many pixels is refused before any is decoded. One that is installed was let in, and still plays.
pub(in crate::load) fn assets(pack: &Pack, is_installed: bool, check: Option<AssetCheck>) -> Vec<Diagnostic> {
    let assets = || {
        pack.files()
            .filter_map(|file| if let Role::Asset(def_type, _) = file.role { Some((file, def_type)) } else { None })
    };
    let pixels: u64 = assets().map(|(file, _)| pixels_in(file)).sum();
    if let Some((largest, _)) =
        assets().max_by_key(|(file, _)| pixels_in(file)).filter(|_| pixels > limits::PACK_PIXELS)
    {
        let [has, limit] = [pixels, limits::PACK_PIXELS].map(|pixels| pixels / 1_000_000);
        let message =
            format!("the pictures of this pack have {has} million pixels, more than the limit of {limit} million");
        let place = largest.span(pack.id());
        let problem =
            if is_installed { Diagnostic::warning(&place, message) } else { Diagnostic::error(&place, message) };
        return vec![problem.with_help("save them at the size at which they are drawn; none is larger than this one")];
    }
    let Some(check) = check else { return Vec::new() };
    assets()
        .filter_map(|(file, def_type)| {
            file.verdict.get_or_init(|| check(def_type, file, &file.span(pack.id()))).clone()
        })
        .collect()
}

/// What a picture's header says. One that is too large by itself gets an error of its own.
fn pixels_in(file: &PackFile) -> u64 {
    if let Some(Ok(sheet)) = file.sheet() {
        return sheet.size().element_product().into();
    }
    let sides = file.bytes.strip_prefix(b"\x89PNG").and_then(|rest| rest.get(12..20)).unwrap_or_default();
    match *sides.as_chunks().0 {
        [width, height] => {
            [width, height].map(|side| u64::from(u32::from_be_bytes(side).min(limits::IMAGE_SIDE))).iter().product()
        }
        _ => 0,
    }
}
