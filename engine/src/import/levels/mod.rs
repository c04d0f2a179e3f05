//! Makes levels of maps, and the kinds and sprites that they need.

mod fields;
mod frame;
mod game;
mod grids;
mod kinds;
mod objects;
mod outline;
mod scenery;
mod variables;

use std::collections::{BTreeMap, BTreeSet};

use glam::UVec2;
use indexmap::IndexMap;

use self::{
    fields::{Fields, record_of},
    frame::Frame,
    game::Game,
    kinds::Variant,
    scenery::Depths,
};
use super::{
    Draft, Original,
    art::{Art, Pictures},
    files::{Refusal, refusal},
    model::{LayerContents, Map, Project, Property, Tile},
    notes::Notes,
};
use crate::{
    content::declared_in,
    defs::{DefType, ValueType},
    import::{
        names::{first_free, slug},
        writing::{legend, lines, pair, record},
    },
    limits,
    text::{Span, quote},
};

/// Each takes a file, and perhaps one or two for its picture.
const MOST_KINDS: usize = 6000;
/// The fields of a level that are what the map shows.
const DRAWN: [&str; 8] = ["lattice", "legend", "grid", "drops", "layers", "paths", "things", "spawners"];

struct Converter<'a> {
    original: &'a Original<'a>,
    game: Game<'a>,
    tiles: &'a [Tile],
    is_typed: bool,
    pictures: Pictures,
    draft: Draft,
    /// The names that are taken, here or in a pack that this one may come to require.
    stems: BTreeSet<(DefType, String)>,
    /// The names of what the pack has made.
    sprites: IndexMap<Art, Result<String, String>>,
    kinds: IndexMap<Variant, String>,
    class_kinds: BTreeMap<String, Variant>,
    variables: BTreeMap<String, ValueType>,
    level: LevelDraft,
}

#[derive(Default)]
struct LevelDraft {
    frame: Frame,
    fields: Fields,
    legend: IndexMap<String, char>,
    symbols: BTreeSet<char>,
    layer_names: BTreeSet<String>,
    /// By where the object is written, since its id may be missing or repeated.
    path_names: BTreeMap<usize, String>,
    /// That place, by the id.
    path_places: BTreeMap<String, usize>,
    /// As RON.
    backdrop: Vec<String>,
    layers: Vec<String>,
    paths: Vec<String>,
    things: Vec<String>,
    spawners: Vec<String>,
    entity_count: usize,
    has_player: bool,
    /// As row and column.
    solid_cells: BTreeSet<(i32, i32)>,
    /// Whether an entity that can be seen has been placed, so that decoration from here on is in front.
    has_seen_entity: bool,
    /// The first such decoration, and its place.
    foreground: Option<(String, Span)>,
}

pub(super) fn check_object_count(count: usize, place: &Span) -> Result<(), Refusal> {
    const MOST_OBJECTS: usize = 5000;
    if count <= MOST_OBJECTS {
        return Ok(());
    }
    let message = format!("the map has more than the limit of {MOST_OBJECTS} objects");
    Err(refusal(place, message, "use a tile layer for some"))
}

pub(super) fn check_size(cells: UVec2, place: &Span) -> Result<(), Refusal> {
    if cells.max_element() as usize > limits::GRID_SIDE {
        return Err(refusal(
            place,
            format!("{} × {} tiles do not fit in a level", cells.x, cells.y),
            "make the map smaller",
        ));
    }
    Ok(())
}

pub(super) fn convert(original: &Original, project: Project, notes: Notes) -> Result<Draft, Refusal> {
    let Project { maps, tiles, pictures, is_typed } = project;
    let own_mode = if let Some(Property::Text(name)) = maps[0].properties.get("mode") { Some(&**name) } else { None };
    let game = Game::new(original, own_mode, &maps[0].place)?;
    let packs = original.content.packs().iter().filter(|pack| game.scope.contains(&pack.id()));
    let mut converter = Converter {
        stems: game.definitions().map(|it| (it.def_type, it.name().to_owned())).collect(),
        variables: packs
            .filter(|pack| !original.is_an_earlier_import(pack))
            .flat_map(|pack| declared_in(pack))
            .collect(),
        draft: Draft { notes, mode: Some(game.id.to_owned()), ..Draft::default() },
        original,
        game,
        tiles: &tiles,
        is_typed,
        pictures,
        sprites: IndexMap::new(),
        kinds: IndexMap::new(),
        class_kinds: BTreeMap::new(),
        level: LevelDraft::default(),
    };
    converter.game.needs.clone().into_iter().for_each(|pack| converter.draft.require(pack, original));
    // A level can have the name of one in another pack, but not of the author's own.
    converter.stems.retain(|(def_type, name)| *def_type != DefType::Level || original.has_own_level(name));
    maps.iter().try_for_each(|map| converter.add_level(map))?;
    Ok(converter.draft)
}

impl Converter<'_> {
    fn leave_out(&mut self, place: &Span, what: impl AsRef<str>, cause: &str) {
        self.draft.notes.leave_out(place, what, cause);
    }

    fn add_level(&mut self, map: &Map) -> Result<(), Refusal> {
        self.level = LevelDraft { frame: Frame::new(map, &self.game)?, ..LevelDraft::default() };
        self.name_paths(map)?;
        self.take_level_fields(map);
        self.add_background(map);
        let depths = Depths::of(map);
        for (index, layer) in map.layers.iter().enumerate() {
            let decoration = match &layer.holds {
                LayerContents::Cells(cells) => self.add_cells(layer, cells, depths.of_layer(index)),
                LayerContents::Objects(objects) => self.add_objects(layer, objects, depths.of_layer(index)),
                LayerContents::Picture { art, size, repeats } => {
                    self.add_picture(layer, art, *size, *repeats, index == 0)
                }
            };
            self.add_decoration(map, layer, decoration);
            if self.kinds.len() > MOST_KINDS {
                let message = format!("the maps use more than the limit of {MOST_KINDS} different tiles and objects");
                return Err(refusal(&layer.place, message, "use fewer"));
            }
        }
        self.add_missing_player(map);
        let stem = self.free_stem(DefType::Level, &slug(&map.title), "map");
        let mode = self.mode_for_level(&stem);
        let LevelDraft { frame, mut fields, legend: symbols, backdrop, layers, paths, things, spawners, .. } =
            std::mem::take(&mut self.level);
        fields.set("mode", quote(&mode));
        fields.set("lattice", frame.lattice());
        fields.set("legend", legend(symbols.iter().map(|(kind, symbol)| (*symbol, kind.as_str()))));
        frame.field.into_iter().for_each(|field| fields.suggest("field", pair(field)));
        for (name, opener, members) in [
            ("backdrop", '[', backdrop),
            ("layers", '[', layers),
            ("paths", '{', paths),
            ("things", '[', things),
            ("spawners", '[', spawners),
        ] {
            (!members.is_empty()).then(|| fields.suggest(name, lines(opener, members.into_iter())));
        }
        self.draft.add_level(stem, &fields.written(record_of(DefType::Level, None)));
        Ok(())
    }

    fn take_level_fields(&mut self, map: &Map) {
        let (mut properties, form) = (map.properties.clone(), record_of(DefType::Level, None));
        properties.remove("mode");
        if let Some(Property::Text(author)) = properties.get("author") {
            self.draft.authors.insert(author.clone());
        }
        self.level.fields = self.take_fields(&mut properties, form, &DRAWN, &map.place);
        let known = &self.game.mode.script.vars;
        self.take_variables(&mut properties, known).write_values(&mut self.level.fields);
        self.leave_out_rest(&properties, "the map", &[form], &map.place);
        self.level.fields.suggest("name", quote(&map.title));
    }

    /// The game's own mode, unless the level is too large for that as it is.
    fn mode_for_level(&mut self, stem: &str) -> String {
        let (content, mode, mut changes) = (self.original.content, self.game.mode, Vec::new());
        let like = self.original.name_in_pack(self.game.id).to_owned();
        if 2 * self.level.entity_count > mode.max_entities.0 as usize {
            let wanted = (self.level.entity_count + mode.max_entities.0 as usize).min(2_000_000);
            changes.push(format!("max_entities: {wanted}"));
        }
        if let Some(shift) = self.level.frame.shift_of_own_things(mode) {
            let named = || mode.script.things.iter().filter(|thing| !thing.name.is_empty());
            let moved = named().map(|it| format!("(name: {}, at: {})", quote(&it.name), pair(it.at.0 + shift)));
            let own_tags = named().filter_map(|thing| content[thing.kind].tags.first());
            let followed =
                Vec::from_iter(own_tags.chain(&mode.autoplay.intercept).map(|&it| quote(content.spelling(it))));
            changes.push(format!("things: {}", lines('[', moved)));
            changes.extend((!followed.is_empty()).then(|| format!("camera: (follow: [{}])", followed.join(", "))));
        }
        if changes.is_empty() {
            return like;
        }
        let own = self.free_stem(DefType::Mode, stem, "");
        changes.insert(0, format!("like: {}", quote(&like)));
        self.draft.files.insert(format!("modes/{own}.ron"), record("Mode", &changes).into_bytes());
        own
    }

    /// A name that cannot be mistaken for another.
    fn free_stem(&mut self, def_type: DefType, wanted: &str, otherwise: &str) -> String {
        let wanted = if wanted.is_empty() { otherwise } else { wanted };
        first_free(wanted, '_', |stem| self.stems.insert((def_type, stem.to_owned())))
    }
}
