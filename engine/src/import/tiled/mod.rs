//! Maps of the editor Tiled, each of which becomes a level.

mod fields;
mod files;
mod kinds;
mod layers;
mod objects;
mod pictures;

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2};
use indexmap::IndexMap;
use tiled::{Map, Orientation, PropertyValue, TileId};

use self::{
    fields::{Fields, flatten, record_of},
    files::Places,
    kinds::Variant,
    layers::Sheet,
    pictures::{Flip, Pictures},
};
use super::{
    Draft, Original,
    draft::{grid, legend, lines, slug},
};
use crate::{
    Diagnostic,
    defs::{DefType, Mode},
    limits,
    text::{Span, quote},
};

const USUAL_MODE: &str = "base:breaker";
/// Each may need a file for its kind and one for its picture.
const MOST_TILES_USED: usize = 4000;
const MOST_OBJECTS: usize = 5000;

/// A tileset, by its address, and one of its tiles.
type TileKey = (usize, TileId, Flip);

struct Converter<'a> {
    original: &'a Original<'a>,
    places: Places,
    draft: Draft,
    frame: Frame,
    pictures: Pictures,
    tiles: BTreeMap<TileKey, Variant>,
    symbols: BTreeMap<TileKey, char>,
    legend: IndexMap<char, String>,
    /// The names of the kinds that the pack has made, and of all its definitions.
    kinds: BTreeMap<Variant, String>,
    stems: BTreeSet<(DefType, String)>,
    /// By the id of the object.
    path_names: BTreeMap<u32, String>,
    /// As RON.
    paths: Vec<String>,
    things: Vec<String>,
    spawners: Vec<String>,
    reported: BTreeSet<(usize, String)>,
}

/// How the map lies in the field.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The size of a tile in the map, and in the field.
    tile: Vec2,
    cell: Vec2,
    scale: f32,
    first_cell: IVec2,
    cells: IVec2,
    origin: Vec2,
}

impl Frame {
    /// A map of the field's very size is the field. Any other is fitted to where the mode has its grid.
    fn new(mode: &Mode, tile: Vec2, first_cell: IVec2, cells: IVec2) -> Self {
        let (size, lattice) = (tile * cells.as_vec2(), mode.lattice);
        if size == mode.field.0 {
            return Self { tile, cell: tile, scale: 1.0, first_cell, cells, origin: Vec2::ZERO };
        }
        let room = lattice.cell.0 * Vec2::new(lattice.columns.0 as f32, lattice.rows.0 as f32);
        let fitting = (room / size).min_element().min(1.5 * lattice.cell.0.x / tile.x);
        // Whole pixels keep the seams between cells clean.
        let scale =
            Some((fitting * tile.x).floor()).filter(|&width| width >= 8.0).map_or(fitting, |width| width / tile.x);
        Self {
            tile,
            cell: tile * scale,
            scale,
            first_cell,
            cells,
            origin: lattice.origin.0 + Vec2::X * (room.x - size.x * scale) / 2.0,
        }
    }

    /// A point of the map as one of the field, in RON.
    fn point(&self, point: Vec2) -> String {
        pair(
            (self.origin + (point - self.first_cell.as_vec2() * self.tile) * self.scale)
                .clamp(Vec2::splat(-1e5), Vec2::splat(1e5)),
        )
    }
}

fn pair(pair: Vec2) -> String {
    let rounded = (pair * 1000.0).round() / 1000.0 + 0.0;
    format!("({}, {})", rounded.x, rounded.y)
}

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<map")
}

pub(super) fn convert(original: &Original) -> Result<Draft, Box<Diagnostic>> {
    let (map, places) = files::load(original)?;
    let mut converter = Converter {
        original,
        places,
        draft: Draft::default(),
        frame: Frame::default(),
        pictures: Pictures::default(),
        tiles: BTreeMap::new(),
        symbols: BTreeMap::new(),
        legend: IndexMap::new(),
        kinds: BTreeMap::new(),
        stems: BTreeSet::new(),
        path_names: BTreeMap::new(),
        paths: Vec::new(),
        things: Vec::new(),
        spawners: Vec::new(),
        reported: BTreeSet::new(),
    };
    let fields = converter
        .level(&map)
        .map_err(|(cause, help)| Diagnostic::error(&converter.places.map, cause).with_help(help))?;
    let stem = Some(slug(&original.title())).filter(|stem| !stem.is_empty()).unwrap_or("map".to_owned());
    converter.draft.add_level(stem, &fields.written(record_of(DefType::Level, None)));
    converter.draft.warnings.sort_by_key(|warning| warning.span.range().start);
    Ok(converter.draft)
}

/// A cause and a remedy.
type Refusal = (String, &'static str);

impl<'a> Converter<'a> {
    fn leave_out(&mut self, place: &Span, what: impl AsRef<str>, cause: &str) {
        let message = format!("{} does not carry over", what.as_ref());
        if self.reported.insert((place.range().start, message.clone())) {
            self.draft.warnings.push(Diagnostic::warning(place, message).with_help(cause));
        }
    }

    fn level(&mut self, map: &Map) -> Result<Fields, Refusal> {
        let (mut properties, place) = (flatten(&map.properties), &self.places.map.clone());
        let (mode_id, mode) = self.mode(properties.remove("mode"))?;
        let sheets = self.sheets(map.layers().collect(), Vec2::ZERO);
        let objects = sheets.iter().filter_map(|sheet| Some((sheet.layer.as_object_layer()?, sheet.offset)));
        let objects: Vec<_> =
            objects.flat_map(|(layer, offset)| layer.objects().map(move |object| (object, offset))).collect();
        if objects.len() > MOST_OBJECTS {
            return Err((
                format!("the map has more than the limit of {MOST_OBJECTS} objects"),
                "use a tile layer for some",
            ));
        }
        objects.iter().for_each(|(object, _)| self.name_path(object));

        let form = record_of(DefType::Level, None);
        let drawn = ["lattice", "legend", "grid", "drops", "layers", "paths", "things", "spawners"];
        let mut fields = self.take_fields(&mut properties, form, &drawn, place);
        self.leave_out_rest(&properties, "the map", &[form], place);
        if let Some(PropertyValue::StringValue(author)) = map.properties.get("author") {
            self.draft.authors.insert(author.clone());
        }
        fields.suggest("name", quote(&self.original.title()));
        fields.set("mode", quote(&mode_id));
        self.grids(map, mode, &sheets, &mut fields)?;
        objects.iter().for_each(|(object, offset)| self.object(object, *offset));
        let backdrop: Vec<_> = sheets.iter().filter_map(|sheet| self.backdrop(sheet)).collect();
        for (name, opener, members) in [
            ("backdrop", '[', &backdrop),
            ("paths", '{', &self.paths),
            ("things", '[', &self.things),
            ("spawners", '[', &self.spawners),
        ] {
            (!members.is_empty()).then(|| fields.set(name, lines(opener, members.iter().cloned())));
        }
        self.leave_out_settings(map, place);
        Ok(fields)
    }

    fn mode(&mut self, property: Option<&PropertyValue>) -> Result<(String, &'a Mode), Refusal> {
        let name = if let Some(PropertyValue::StringValue(name)) = property { name } else { USUAL_MODE };
        let content = self.original.content;
        let found =
            self.find(DefType::Mode, name).and_then(|id| Some((id.clone(), &content[content.find::<Mode>(&id)?])));
        // Names are looked for in the mode's pack, and then in those that it builds on.
        let needs = content
            .packs()
            .iter()
            .filter(|pack| self.draft.requires.contains(pack.id()))
            .filter_map(|pack| pack.manifest());
        let needs: Vec<_> =
            needs.flat_map(|manifest| manifest.requires.iter().map(|(id, _)| id.to_lowercase())).collect();
        self.draft.requires.extend(needs);
        found.ok_or((
            format!("there is no mode `{name}`"),
            "set the map's property `mode` to one that `mortar list` shows",
        ))
    }

    fn grids(&mut self, map: &Map, mode: &Mode, sheets: &[Sheet], fields: &mut Fields) -> Result<(), Refusal> {
        let tile = Vec2::new(map.tile_width as f32, map.tile_height as f32).max(Vec2::ONE);
        let layers: Vec<_> =
            sheets.iter().map(|sheet| (sheet, sheet.tiles(tile))).filter(|(_, tiles)| !tiles.is_empty()).collect();
        let filled = || layers.iter().flat_map(|(_, tiles)| tiles);
        let corners = [IVec2::ZERO, IVec2::new(map.width as i32, map.height as i32).max(IVec2::ONE) - 1];
        let corners = corners.into_iter().filter(|_| !map.infinite() || layers.is_empty());
        let bounds = filled()
            .map(|(cell, _)| *cell)
            .chain(corners)
            .fold((IVec2::MAX, IVec2::MIN), |(min, max), cell| (min.min(cell), max.max(cell)));
        self.frame = Frame::new(mode, tile, bounds.0, bounds.1 - bounds.0 + 1);
        let Frame { cell, cells, origin, .. } = self.frame;
        if cells.max_element() as usize > limits::GRID_SIDE || cell.min_element() < 1.0 {
            return Err((format!("{} × {} tiles do not fit in a level", cells.x, cells.y), "make the map smaller"));
        }
        let used: BTreeSet<_> = filled()
            .map(|(_, tile)| (tile.tileset_index(), tile.id(), tile.flip_d, tile.flip_h, tile.flip_v))
            .collect();
        if used.len() > MOST_TILES_USED {
            return Err((
                format!("the map uses more than the limit of {MOST_TILES_USED} different tiles"),
                "use fewer",
            ));
        }
        fields.set(
            "lattice",
            format!("(origin: {}, cell: {}, columns: {}, rows: {})", pair(origin), pair(cell), cells.x, cells.y),
        );
        let mut further = Vec::new();
        for (sheet, tiles) in &layers {
            let field = if sheet.holds_drops() { "drops" } else { "grid" };
            match (fields.0.contains_key(field), field) {
                (false, _) => fields.set(field, grid(&self.rows(sheet, tiles))),
                (true, "grid") if further.len() < limits::LAYERS => {
                    let members = [
                        format!("name: {}", quote(&sheet.layer.name)),
                        format!("grid: {}", grid(&self.rows(sheet, tiles))),
                    ];
                    further.push(lines('(', members.into_iter()));
                }
                (true, _) => {
                    let cause = format!("a level has {} grids, and one of drops", limits::LAYERS + 1);
                    self.leave_out(&sheet.place, format!("the layer `{}`", sheet.layer.name), &cause);
                }
            }
        }
        (!further.is_empty()).then(|| fields.set("layers", lines('[', further.into_iter())));
        fields.set("legend", legend(self.legend.iter().map(|(symbol, kind)| (*symbol, kind.as_str()))));
        Ok(())
    }

    fn leave_out_settings(&mut self, map: &Map, place: &Span) {
        if map.orientation != Orientation::Orthogonal {
            self.leave_out(
                place,
                format!("the {} orientation", map.orientation),
                "the tiles are put in plain rows and columns",
            );
        }
        if map.background_color.is_some() {
            self.leave_out(place, "the background colour", "an image layer becomes a backdrop");
        }
        for tileset in map.tilesets() {
            let owner = format!("the tileset `{}`", tileset.name);
            self.leave_out_rest(&flatten(&tileset.properties), &owner, &[], place);
            if (tileset.offset_x, tileset.offset_y) != (0, 0) {
                self.leave_out(place, format!("the drawing offset of {owner}"), "a picture is drawn on its shape");
            }
        }
    }
}
