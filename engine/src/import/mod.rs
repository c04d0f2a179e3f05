//! Turns other tools' levels into an ordinary pack. Each format has a folder of its own.

mod draft;
mod lbreakout;
mod tiled;

use std::{
    fs,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use self::draft::Draft;
use crate::{
    Content, Diagnostic, Library, Pack,
    atomic::write_folder,
    limits,
    text::{Source, Span},
};

/// Another tool's file, as a pack that loads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The pack, in memory.
    pub pack: Pack,
    /// What the file was, such as `LBreakout set`.
    pub format: &'static str,
    /// How many levels the pack has.
    pub levels: usize,
    /// What was unclear or could not carry over, at its place in the file. The pack's `import-notes.txt` has them too.
    pub warnings: Vec<Diagnostic>,
}

/// The file that is being imported.
struct Original<'a> {
    path: &'a Path,
    source: Arc<Source>,
    /// The packs that the new one can build on.
    content: &'a Content,
}

struct Format {
    name: &'static str,
    recognises: fn(&str) -> bool,
    convert: fn(&Original) -> Result<Draft, Box<Diagnostic>>,
}

const FORMATS: [Format; 2] = [
    Format { name: "Tiled map", recognises: tiled::recognises, convert: tiled::convert },
    Format { name: "LBreakout set", recognises: lbreakout::recognises, convert: lbreakout::convert },
];

impl Import {
    /// Reads a file, whose format is told by its contents, into a pack with an id that builds on `content`.
    pub fn read(path: &Path, id: &str, content: &Content) -> Result<Self, Box<Diagnostic>> {
        let original = Original { path, source: read_text(path)?, content };
        let Some(format) = FORMATS.iter().find(|format| (format.recognises)(&original.source.text)) else {
            return Err(unrecognised(&original));
        };
        let draft = (format.convert)(&original)?;
        if let Some(pack) =
            draft.requires.iter().find(|pack| *pack == id || content.packs().iter().all(|other| other.id() != *pack))
        {
            let help =
                if pack == id { "give the new pack another name" } else { "switch it on in the game's Packs screen" };
            return Err(original.error(format!("the levels need the pack `{pack}`"), help));
        }
        let (levels, pack, warnings) = (draft.levels.len(), draft.pack(id, &original), draft.warnings);
        let loaded =
            content.packs().iter().map(|pack| (**pack).clone()).chain([pack.clone()]).collect::<Library>().load();
        if let Some(problem) = loaded.errors().find(|problem| problem.pack() == id) {
            let help = problem.help.as_deref().unwrap_or("change that in the file");
            return Err(
                original.error(format!("it would not load as a pack: {} at {}", problem.message, problem.span), help)
            );
        }
        Ok(Self { pack, format: format.name, levels, warnings })
    }

    /// Writes the pack to a folder that is empty or not there yet. With `replace`, the folder may hold a pack, which
    /// is then deleted. If this fails, nothing has changed.
    pub fn write(&self, folder: &Path, replace: bool) -> io::Result<()> {
        write_folder(&self.pack.contents(), folder, replace)
    }
}

impl Original<'_> {
    fn error(&self, message: impl AsRef<str>, help: &str) -> Box<Diagnostic> {
        Diagnostic::error(&Span::of_file(&self.source.name, ""), message).with_help(help).into()
    }

    /// Its file's name, without any extension that is one.
    fn title(&self) -> String {
        let has_extension = self
            .path
            .extension()
            .is_some_and(|ending| ["tmx", "xml", "txt"].iter().any(|it| ending.eq_ignore_ascii_case(it)));
        let name = if has_extension { self.path.file_stem() } else { self.path.file_name() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path).map_err(|error| error.to_string())?.is_file() {
        return Err("it is not an ordinary file".to_owned());
    }
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| error.to_string())? as u64 {
        size if size > limits::FILE_BYTES => {
            Err(format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20))
        }
        _ => Ok(bytes),
    }
}

fn read_text(path: &Path) -> Result<Arc<Source>, Box<Diagnostic>> {
    let name = path.display().to_string();
    let bytes = read_bytes(path)
        .map_err(|cause| Diagnostic::error(&Span::of_file(&name, ""), format!("cannot be read: {cause}")))?;
    Ok(Source::decode_by_line(name, &bytes))
}

fn unrecognised(original: &Original) -> Box<Diagnostic> {
    let text = original.source.text.trim_start();
    let help = match () {
        () if text.is_empty() => return original.error("the file is empty", "choose an LBreakout set or a Tiled map"),
        () if text.starts_with("PK") => "if it is a pack, install it instead",
        () if text.starts_with('{') => "if it is a map in Tiled's JSON format, save it as TMX",
        () if text.contains("<tileset") => "this is a tileset; choose a map that uses it",
        () => "a set has lines `Level:` and `Bricks:`, and a map is a TMX file",
    };
    original.error("this is neither an LBreakout set nor a Tiled map", help)
}
