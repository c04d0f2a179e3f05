//! Maps of the editor Tiled, as XML or as JSON.

mod cells;
mod element;
mod json;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use glam::{BVec2, IVec2, Vec2, Vec4};

use self::{
    element::Element,
    objects::Template,
    properties::properties_of,
    tilesets::{Tileset, Tilesets},
};
use super::{
    Draft, Original,
    art::{Art, Flip},
    files::{Refusal, damaged},
    levels,
    model::{Appearance, Layer, LayerContents, Map, Project, TileId},
    notes::Notes,
};
use crate::limits;

/// In the tilesets and templates of one map.
const MOST_BYTES: usize = 2 * limits::FILE_BYTES as usize;

struct Reader<'a> {
    path: &'a Path,
    project: Project,
    notes: Notes,
    /// The map's, in tiles.
    size: Vec2,
    tile_size: Vec2,
    is_infinite: bool,
    is_orthogonal: bool,
    tilesets: Tilesets,
    tileset_files: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    /// By the address of the tileset, and the id there.
    tiles: BTreeMap<(usize, u32, Flip), TileId>,
    bytes_read: usize,
    cells_read: u64,
    objects_read: usize,
}

pub(super) fn recognises(text: &str) -> bool {
    match text.trim_start().chars().next() {
        Some('<') => text.contains("<map"),
        Some('{') => text.contains("\"layers\"") && text.contains("\"tilewidth\""),
        _ => false,
    }
}

pub(super) fn convert(original: &Original) -> Result<Draft, Refusal> {
    let root = Element::read(&original.source, "map")?;
    let mut reader = Reader {
        path: original.path,
        project: Project::default(),
        notes: Notes::default(),
        size: root.pair(["width", "height"], Vec2::ONE)?,
        tile_size: root.pair(["tilewidth", "tileheight"], Vec2::ONE)?.max(Vec2::ONE),
        is_infinite: root.truth("infinite", false),
        is_orthogonal: matches!(root.text("orientation"), "" | "orthogonal"),
        tilesets: Tilesets::default(),
        tileset_files: BTreeMap::new(),
        templates: BTreeMap::new(),
        tiles: BTreeMap::new(),
        bytes_read: 0,
        cells_read: 0,
        objects_read: 0,
    };
    reader.tilesets = reader.tilesets_of(&root, original.path)?;
    let map = Map {
        title: original.title(),
        place: root.place.clone(),
        tile_size: reader.tile_size,
        cells: (!reader.is_infinite).then(|| reader.size.as_ivec2().max(IVec2::ONE)),
        background: root.color("backgroundcolor"),
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        properties: properties_of(&root),
        layers: reader.layers(&root, Appearance::PLAIN)?,
    };
    reader.leave_out_projection(&root);
    reader.project.maps.push(map);
    levels::convert(original, reader.project, reader.notes)
}

impl Reader<'_> {
    fn open(&mut self, path: &Path, expected: &str) -> Result<Element, Refusal> {
        let root = Element::open(path, expected)?;
        self.bytes_read += root.place.source().text.len();
        if self.bytes_read > MOST_BYTES {
            let message = format!("the map's files are larger than the limit of {} MiB in all", MOST_BYTES >> 20);
            return Err(damaged(&root.place, message));
        }
        Ok(root)
    }

    /// Those that show, out of their groups.
    fn layers(&mut self, group: &Element, outer: Appearance) -> Result<Vec<Layer>, Refusal> {
        let mut layers = Vec::new();
        let is_layer = |it: &&Element| matches!(&*it.name, "layer" | "objectgroup" | "imagelayer" | "group");
        for element in group.children.iter().filter(is_layer) {
            let (name, place) = (element.text("name").to_owned(), element.place.clone());
            let label = format!("the layer `{name}`");
            if !element.truth("visible", true) {
                self.notes.leave_out(&place, label, "it is hidden");
                continue;
            }
            if !matches!(element.text("mode"), "" | "normal") {
                self.notes.leave_out(&place, format!("the blend mode of {label}"), "it is drawn over what is beneath");
            }
            self.leave_out_properties(element, &label);
            let mut appearance = appearance_of(element, outer)?;
            let holds = match &*element.name {
                "layer" => Some(LayerContents::Cells(self.cells(element)?)),
                "objectgroup" => Some(LayerContents::Objects(self.objects(element)?)),
                "imagelayer" => {
                    // As before Tiled 0.15.
                    appearance.offset += element.pair(["x", "y"], Vec2::ZERO)?;
                    self.picture(element, &label)
                }
                _ => {
                    layers.extend(self.layers(element, appearance)?);
                    None
                }
            };
            let (class, is_decoration) = (element.class().to_owned(), appearance.parallax != Vec2::ONE);
            layers.extend(holds.map(|holds| Layer { name, class, place, appearance, is_decoration, holds }));
        }
        Ok(layers)
    }

    fn picture(&mut self, layer: &Element, label: &str) -> Option<LayerContents> {
        let image = self.image(layer.child("image")?, self.path);
        let stamp =
            image.map_err(|cause| self.notes.leave_out(&layer.place, format!("the picture of {label}"), &cause));
        let repeats = BVec2::new(layer.truth("repeatx", false), layer.truth("repeaty", false));
        stamp.ok().map(|stamp| LayerContents::Picture { art: Art::of(stamp), size: stamp.size().as_vec2(), repeats })
    }

    fn leave_out_properties(&mut self, element: &Element, owner: &str) {
        for name in properties_of(element).keys() {
            let what = format!("the property `{name}` of {owner}");
            self.notes.leave_out(&element.place, what, "there is no such field for it");
        }
    }

    fn leave_out_projection(&mut self, map: &Element) {
        if !self.is_orthogonal {
            let what = format!("the {} orientation", map.text("orientation"));
            self.notes.leave_out(&map.place, what, "the tiles are put in plain rows and columns");
        }
        let overhangs = self.project.tiles.iter().any(|tile| tile.area.size.cmpgt(self.tile_size).any());
        if overhangs && !matches!(map.text("renderorder"), "" | "right-down") {
            self.notes.leave_out(&map.place, "the render order", "tiles are drawn in reading order");
        }
    }
}

fn appearance_of(layer: &Element, outer: Appearance) -> Result<Appearance, Refusal> {
    let tint = layer.color("tintcolor").map_or(Vec4::ONE, |color| Vec4::from(color.0.map(f32::from)) / 255.0);
    Ok(Appearance {
        offset: outer.offset + layer.pair(["offsetx", "offsety"], Vec2::ZERO)?,
        parallax: (outer.parallax * layer.pair(["parallaxx", "parallaxy"], Vec2::ONE)?).clamp_length_max(1e4),
        tint: outer.tint * tint * Vec4::ONE.with_w(layer.number("opacity", 1.0)?.clamp(0.0, 1.0)),
    })
}
