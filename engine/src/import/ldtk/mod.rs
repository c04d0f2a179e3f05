//! Projects of the editor LDtk.

mod entities;
mod schema;
mod tiles;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use glam::{BVec2, UVec2, Vec2, Vec4};
use indexmap::IndexMap;

use self::schema::{Definitions, Header, LayerSort, Level, Root, text};
use super::{
    Draft, Original,
    art::{Art, Stamp},
    files::{Refusal, damaged, place_of, read_json, read_text, refusal},
    levels,
    model::{Appearance, Layer, LayerContents, Map, Project, TileId},
    notes::Notes,
};
use crate::{
    defs::Color,
    limits,
    text::{Source, Span},
};

const MOST_LEVELS: usize = 2000;
/// In the files of all levels.
const MOST_BYTES: usize = 8 * limits::FILE_BYTES as usize;

struct Reader<'a> {
    path: &'a Path,
    definitions: &'a Definitions,
    project: Project,
    notes: Notes,
    /// By what is drawn in a cell.
    stacks: IndexMap<Vec<Stamp>, TileId>,
    /// By the layer's definition, the value, and whether tiles cover it.
    values: BTreeMap<(i64, u32, bool), TileId>,
    cells_filled: usize,
}

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('{') && (text.contains("\"jsonVersion\"") || text.contains("\"layerInstances\""))
}

pub(super) fn convert(original: &Original) -> Result<Draft, Refusal> {
    check_version(original)?;
    let Root { defs, levels, worlds } = read_json(&original.source)?;
    let levels = Vec::from_iter(levels.iter().chain(worlds.iter().flat_map(|world| &world.levels)));
    if !(1..=MOST_LEVELS).contains(&levels.len()) {
        let message = format!("the project has {} levels, and not from 1 to {MOST_LEVELS}", levels.len());
        return Err(original.error(message, "add a level, or split the project"));
    }
    let mut reader = Reader {
        path: original.path,
        definitions: &defs,
        project: Project { is_typed: true, ..Project::default() },
        notes: Notes::default(),
        stacks: IndexMap::new(),
        values: BTreeMap::new(),
        cells_filled: 0,
    };
    let mut bytes = 0;
    for level in levels {
        let place = place_of(&original.source, level.identifier);
        if !level.neighbours.is_empty() {
            reader.notes.leave_out(&place, "how the levels adjoin", "they are played in a row, in the project's order");
        }
        let map = match level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()) {
            Some(file) => {
                let source = read_text(&original.path.with_file_name(file))?;
                bytes += source.text.len();
                if bytes > MOST_BYTES {
                    return Err(damaged(
                        &place,
                        format!("the levels are larger than the limit of {} MiB", MOST_BYTES >> 20),
                    ));
                }
                reader.map(&read_json(&source)?, &source)?
            }
            None => reader.map(level, &original.source)?,
        };
        reader.project.maps.push(map);
    }
    for tileset in defs.tilesets.iter().filter(|it| !it.custom_data.is_empty() || !it.enum_tags.is_empty()) {
        let what = format!("what the tileset `{}` says of its tiles", tileset.identifier);
        reader.notes.leave_out(&Span::new(&original.source, 0..0), what, "tiles are only decoration");
    }
    levels::convert(original, reader.project, reader.notes)
}

fn check_version(original: &Original) -> Result<(), Refusal> {
    let Some(written) = read_json::<Header>(&original.source)?.json_version else {
        return Err(original.error("this is one level of an LDtk project", "choose the project's .ldtk file"));
    };
    match text(written) {
        version if version.starts_with("1.") => Ok(()),
        version => Err(refusal(
            &place_of(&original.source, written),
            format!("this project is from LDtk {}", if version.is_empty() { written.get() } else { &version }),
            "open it in LDtk 1.0 or a later 1.x, and save it again",
        )),
    }
}

impl Reader<'_> {
    fn map(&mut self, level: &Level, source: &Arc<Source>) -> Result<Map, Refusal> {
        let (place, own) = (place_of(source, level.identifier), level.layer_instances.as_deref().unwrap_or_default());
        // The finest IntGrid, or else the finest grid of tiles.
        let finest = own.iter().min_by_key(|layer| (layer.sort, layer.grid_size));
        let side = finest.map_or(16, |layer| u32::from(layer.grid_size.get()));
        let cells = UVec2::new(level.px_wid.div_ceil(side), level.px_hei.div_ceil(side)).max(UVec2::ONE);
        levels::check_size(cells, &place)?;
        let grid = tiles::Grid { side: side as i32, cells: cells.as_ivec2() };
        let mut layers = Vec::from_iter(self.backdrop(level, &place));
        for layer in own.iter().rev() {
            layers.extend(self.layers(layer, grid, source)?);
        }
        Ok(Map {
            title: text(level.identifier).replace('_', " "),
            place,
            tile_size: Vec2::splat(side as f32),
            cells: Some(grid.cells),
            background: level.background.as_deref().and_then(Color::parse),
            parallax_origin: UVec2::new(level.px_wid, level.px_hei).as_vec2() / 2.0,
            properties: self.properties(&level.field_instances, side as f32),
            layers,
        })
    }

    /// An IntGrid with rules makes two: its tiles, and its values.
    fn layers(
        &mut self,
        layer: &schema::Layer,
        grid: tiles::Grid,
        source: &Arc<Source>,
    ) -> Result<Vec<Layer>, Refusal> {
        let (name, place) = (text(layer.identifier), place_of(source, layer.identifier));
        let definition = self.definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid);
        let lag = definition.map_or(Vec2::ZERO, |it| Vec2::new(it.parallax_factor_x, it.parallax_factor_y));
        if lag != Vec2::ZERO && definition.is_some_and(|it| it.parallax_scaling) {
            self.notes.leave_out(&place, format!("the parallax scaling of the layer `{name}`"), "it keeps its size");
        }
        let has_tiles = !layer.grid_tiles.is_empty() || !layer.auto_layer_tiles.is_empty();
        let is_hidden = layer.visible == Some(false);
        if has_tiles && is_hidden {
            self.notes.leave_out(&place, format!("the look of the layer `{name}`"), "it is hidden");
        }
        let appearance = Appearance { parallax: 1.0 - lag.clamp(Vec2::NEG_ONE, Vec2::ONE), ..Appearance::PLAIN };
        let new = |holds, is_decoration| {
            let opacity = if is_decoration { layer.opacity.clamp(0.0, 1.0) } else { 1.0 };
            let appearance = Appearance { tint: Vec4::ONE.with_w(opacity), ..appearance };
            Layer { name: name.clone(), class: String::new(), place: place.clone(), appearance, is_decoration, holds }
        };
        let mut layers = Vec::new();
        if has_tiles && !is_hidden {
            layers.push(new(LayerContents::Cells(self.stacks(layer, grid, &place)?), true));
        }
        if let Some(definition) = definition.filter(|_| layer.sort == LayerSort::IntGrid) {
            let cells = self.values(layer, definition, grid, has_tiles || is_hidden, &place)?;
            layers.push(new(LayerContents::Cells(cells), false));
        }
        if layer.sort == LayerSort::Entities {
            let objects = layer.entity_instances.iter().map(|entity| self.entity(entity, layer, source));
            layers.push(new(LayerContents::Objects(objects.collect()), false));
        }
        Ok(layers)
    }

    fn backdrop(&mut self, level: &Level, place: &Span) -> Option<Layer> {
        let (file, position) = level.bg_rel_path.as_ref().zip(level.bg_pos.as_ref())?;
        let [x, y, width, height] = position.crop_rect.map(|number| number as u32);
        let whole = self.project.pictures.open(&self.path.with_file_name(file), None);
        let part = whole.and_then(|whole| whole.part(UVec2::new(x, y), UVec2::new(width, height)));
        let stamp = part.map_err(|cause| self.notes.leave_out(place, "the background image", &cause)).ok()?;
        let size = stamp.size().as_vec2() * Vec2::from(position.scale);
        Some(Layer {
            name: "Background".to_owned(),
            class: String::new(),
            place: place.clone(),
            appearance: Appearance { offset: position.top_left_px.into(), ..Appearance::PLAIN },
            is_decoration: true,
            holds: LayerContents::Picture { art: Art::of(stamp), size, repeats: BVec2::FALSE },
        })
    }

    /// All of a tileset's image.
    fn tileset(&mut self, uid: Option<i64>) -> Result<Stamp, String> {
        let tileset = self.definitions.tilesets.iter().find(|it| Some(it.uid) == uid).ok_or("it has no tileset")?;
        let file = tileset.rel_path.as_ref().ok_or("its tileset is built into LDtk")?;
        self.project.pictures.open(&self.path.with_file_name(file), None)
    }
}
