//! Reads a map's XML files for the `tiled` crate, which trusts them: it would take any amount of memory, panic on a
//! short layer, and cannot say where a fault is. Nor does it read tiles that are written as elements.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
    path::Path,
    sync::Arc,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::{Document, Node, ParsingOptions};

use crate::{
    Diagnostic,
    import::{Original, read_text},
    limits,
    text::{Source, Span},
};

const MOST_TILES: u64 = 1 << 16;
/// In all layers together.
const MOST_CELLS: u64 = 20 * (limits::GRID_SIDE * limits::GRID_SIDE) as u64;
const FURTHEST: f64 = 1e6;

/// Where the map's layers and objects are written, by their ids.
pub(super) struct Places {
    pub map: Span,
    pub layers: BTreeMap<u32, Span>,
    pub objects: BTreeMap<u32, Span>,
}

#[derive(Default)]
struct Files {
    places: Option<Places>,
    cells: u64,
    fault: Option<Box<Diagnostic>>,
    /// The file that was last handed over.
    latest: String,
}

pub(super) fn load(original: &Original) -> Result<(tiled::Map, Places), Box<Diagnostic>> {
    let mut loader = tiled::Loader::with_reader(Files::default());
    let loaded = loader.load_tmx_map(original.path);
    let files = loader.into_inner().1;
    match (loaded, files.fault, files.places) {
        (_, Some(fault), _) => Err(fault),
        (Ok(map), _, Some(places)) => Ok((map, places)),
        (loaded, ..) => {
            let cause = loaded.err().map_or(String::new(), |error| error.to_string());
            let message = format!("this map, or its file {}, is not as Tiled writes it: {cause}", files.latest);
            Err(original.error(message, "open it in Tiled and save it again"))
        }
    }
}

impl tiled::ResourceReader for Files {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        self.latest = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        read_text(path).and_then(|source| self.prepare(&source, path)).map(Cursor::new).map_err(|fault| {
            self.fault = Some(fault);
            io::ErrorKind::InvalidData.into()
        })
    }
}

impl Files {
    fn prepare(&mut self, source: &Arc<Source>, path: &Path) -> Result<String, Box<Diagnostic>> {
        let fault = |at: usize, message: String| {
            Diagnostic::error(&Span::new(source, at..at), message).with_help("open it in Tiled and save it again")
        };
        if let Some(at) = too_deep(&source.text) {
            return Err(fault(at, format!("elements lie more than {} deep", limits::NESTING)).into());
        }
        let options = ParsingOptions { allow_dtd: !source.text.contains("<!ENTITY"), ..ParsingOptions::default() };
        let document = Document::parse_with_options(&source.text, options).map_err(|error| {
            let line_start: usize =
                source.text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
            let within =
                source.text[line_start..].char_indices().nth(error.pos().col as usize - 1).map_or(0, |(at, _)| at);
            fault(line_start + within, format!("this is not well-formed XML: {error}"))
        })?;
        if self.places.is_some() && document.root_element().has_tag_name("map") {
            return Err(fault(0, "this is a map, where a tileset or a template belongs".to_owned()).into());
        }
        let mut text = source.text.clone();
        for node in document.descendants().filter(Node::is_element).collect::<Vec<_>>().into_iter().rev() {
            if let Some(plain) = self.vet(node).map_err(|cause| fault(node.range().start, cause))? {
                text.replace_range(node.range(), &plain);
            }
            text.insert_str(node.range().start + 1 + node.tag_name().name().len(), &implied_attributes(node, path));
        }
        let head =
            |node: Node| Span::new(source, node.range().start..node.range().start + 1 + node.tag_name().name().len());
        let by_id = |is_object| {
            let nodes =
                document.descendants().filter(|node| node.is_element() && node.has_tag_name("object") == is_object);
            let nodes = nodes.filter(|node| {
                !node.has_tag_name("tile") && !node.ancestors().any(|above| above.has_tag_name("tileset"))
            });
            nodes.filter_map(|node| Some((node.attribute("id")?.parse().ok()?, head(node)))).collect()
        };
        self.places.get_or_insert_with(|| Places {
            map: head(document.root_element()),
            layers: by_id(false),
            objects: by_id(true),
        });
        Ok(text)
    }

    /// Returns what is to take an element's place, if anything.
    fn vet(&mut self, node: Node) -> Result<Option<String>, String> {
        for name in [
            "x",
            "y",
            "width",
            "height",
            "offsetx",
            "offsety",
            "rotation",
            "tilewidth",
            "tileheight",
            "margin",
            "spacing",
        ] {
            if let Some(written) =
                node.attribute(name).filter(|text| !text.parse().is_ok_and(|value: f64| value.abs() <= FURTHEST))
            {
                return Err(format!("`{name}` is `{written}`, and not a number up to {FURTHEST}"));
            }
        }

        match node.tag_name().name() {
            "tileset" if number(node, "tilecount") > MOST_TILES => {
                Err(format!("the tileset has more than the limit of {MOST_TILES} tiles"))
            }
            "tileset" if node.has_attribute("firstgid") && number(node, "firstgid") == 0 => {
                Err("`firstgid` must be 1 or more".into())
            }
            "object"
                if node.has_attribute("template") && node.ancestors().any(|above| above.has_tag_name("template")) =>
            {
                Err("a template cannot be made from a template".into())
            }
            "layer" if !node.children().any(|child| child.has_tag_name("data")) => {
                Err("this layer has no `data`".into())
            }
            "data" if node.parent().is_some_and(|parent| parent.has_tag_name("layer")) => self.vet_tiles(node),
            _ => Ok(None),
        }
    }

    fn vet_tiles(&mut self, data: Node) -> Result<Option<String>, String> {
        let is_infinite = data.document().root_element().attribute("infinite") == Some("1");
        let chunks = data.children().filter(|child| child.has_tag_name("chunk")).map(|chunk| (chunk, chunk));
        let blocks: Vec<_> =
            if is_infinite { chunks.collect() } else { data.parent().map(|layer| (layer, data)).into_iter().collect() };
        let mut plain = String::new();
        for (sized, block) in blocks {
            let [width, height] = ["width", "height"].map(|name| number(sized, name));
            self.cells += (width * height).max(256);
            if width.max(height) > limits::GRID_SIDE as u64 || self.cells > MOST_CELLS {
                return Err(format!(
                    "the layers are larger than the limit of {0} × {0} tiles each, or {MOST_CELLS} in all",
                    limits::GRID_SIDE
                ));
            }
            let gids = gids(data, block, width * height)?;
            if gids.len() as u64 != width * height {
                return Err(format!(
                    "this should hold {width} × {height} tiles, and holds {}",
                    if gids.len() as u64 > width * height { "more" } else { "fewer" }
                ));
            }
            let csv = gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            let [x, y] = ["x", "y"].map(|name| block.attribute(name).unwrap_or("0"));
            plain += &if is_infinite {
                format!(r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{csv}</chunk>"#)
            } else {
                csv
            };
        }
        Ok(Some(format!(r#"<data encoding="csv">{plain}</data>"#)))
    }
}

/// What older versions of Tiled leave out, since a picture can tell it.
fn implied_attributes(node: Node, file: &Path) -> String {
    let size = |image: Node| {
        let measured = || super::pictures::measure(&file.with_file_name(image.attribute("source")?));
        let written = Some([number(image, "width"), number(image, "height")]).filter(|size| !size.contains(&0));
        written.or_else(measured).unwrap_or([1, 1])
    };
    let implied = match (node.tag_name().name(), node.children().find(|child| child.has_tag_name("image"))) {
        ("image", _) => [("width", size(node)[0]), ("height", size(node)[1])],
        ("tileset", image) if !node.has_attribute("source") => {
            let ([width, height], spacing) = (image.map_or([0, 0], size), number(node, "spacing"));
            let fitting = |side: u64, tile| {
                (side + spacing).saturating_sub(number(node, "margin")) / (number(node, tile) + spacing).max(1)
            };
            let (columns, rows) = (fitting(width, "tilewidth"), fitting(height, "tileheight"));
            [("columns", columns), ("tilecount", (columns * rows).min(MOST_TILES))]
        }
        _ => return String::new(),
    };
    implied
        .iter()
        .filter(|(name, _)| !node.has_attribute(*name))
        .map(|(name, value)| format!(r#" {name}="{value}""#))
        .collect()
}

fn number(node: Node, name: &str) -> u64 {
    node.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0)
}

/// The tiles in a layer's data or in a chunk of that. No more than one beyond those expected is unpacked.
fn gids(data: Node, block: Node, expected: u64) -> Result<Vec<u32>, String> {
    let (text, gid) = (block.text().unwrap_or_default(), |text: &str| {
        text.trim().parse().map_err(|_| format!("`{}` is no tile", text.trim()))
    });
    match data.attribute("encoding") {
        None => block
            .children()
            .filter(|child| child.has_tag_name("tile"))
            .map(|tile| gid(tile.attribute("gid").unwrap_or("0")))
            .collect(),
        Some("csv") => text.trim().trim_end_matches(',').split(',').map(gid).collect(),
        Some("base64") => {
            let damaged = |cause: &dyn std::fmt::Display| format!("the tiles cannot be unpacked: {cause}");
            let packed =
                BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).map_err(|error| damaged(&error))?;
            let reader: Box<dyn Read> = match data.attribute("compression") {
                None | Some("") => Box::new(&packed[..]),
                Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                Some("zstd") => {
                    Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?)
                }
                Some(other) => return Err(format!("there is no compression `{other}`")),
            };
            let mut bytes = Vec::new();
            reader.take(4 * (expected + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
            Ok(bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
        }
        Some(other) => Err(format!("there is no encoding `{other}`")),
    }
}

/// Where elements first lie deeper than a parser's stack should be trusted with.
fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let is_too_deep = |&(at, _): &(usize, &str)| {
        match &text.as_bytes()[at..] {
            [b'<', b'/', ..] | [b'/', b'>', ..] => depth = depth.saturating_sub(1),
            [b'<', b'!' | b'?', ..] | [b'/', ..] => {}
            _ => depth += 1,
        }
        depth > limits::NESTING
    };
    text.match_indices(['<', '/']).find(is_too_deep).map(|(at, _)| at)
}
