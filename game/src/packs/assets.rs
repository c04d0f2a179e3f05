//! Checks the files that the engine only carries: pictures, recordings and typefaces.

use ggez::graphics::FontData;
use mortar_engine::{Diagnostic, Pack, PackFile, defs::DefType, text::Span};
use rodio::Decoder;

use crate::art::{Picture, PictureError};

/// Decodes an asset, for [`Library::check_assets_with`](mortar_engine::Library::check_assets_with).
pub(super) fn check(def_type: DefType, file: &PackFile, whole: &Span) -> Option<Diagnostic> {
    let cause = match def_type {
        DefType::Sprite => match Picture::decode(file) {
            Err(error @ PictureError::TooLarge(..)) => {
                return Some(Diagnostic::error(whole, error.to_string()).with_help("make it smaller"));
            }
            decoded => decoded.err().map(|error| error.to_string()),
        },
        DefType::Sound => Decoder::new(std::io::Cursor::new(file.bytes.clone()))
            .err()
            .map(|error| format!("this is not a usable WAV or OGG Vorbis: {error}")),
        DefType::Font => {
            FontData::from_vec(file.bytes.to_vec()).err().map(|_| "this is not a usable TTF or OTF".to_owned())
        }
        _ => None,
    };
    if let Some(cause) = cause {
        return Some(Diagnostic::error(whole, cause).with_help("export it again from the program that made it"));
    }
    let uses = |element: &[u8]| file.bytes.windows(element.len()).any(|window| window == element);
    let (_, ignored, help) =
        UNDRAWN.iter().find(|(element, ..)| file.path.to_lowercase().ends_with(".svg") && uses(element))?;
    Some(Diagnostic::warning(whole, ignored).with_help(help))
}

/// Why a file could not be used as an asset, if it were at this path in a pack.
pub fn asset_fault(def_type: DefType, path: &str, bytes: &[u8]) -> Option<String> {
    let pack = Pack::from_files("", [(path, bytes)]);
    let problem = check(def_type, pack.file(path)?, &Span::of_file(path, ""))?;
    problem.is_error().then_some(problem.message)
}

/// The elements of an SVG that are left out, with what to say of each.
const UNDRAWN: [(&[u8], &str, &str); 2] = [
    (b"<image", "pictures inside an SVG are not drawn", "use a PNG sprite instead"),
    (b"<text", "text inside an SVG is not drawn", "convert it to paths"),
];
