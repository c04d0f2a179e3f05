//! The kind that a tile or an object becomes.

use tiled::{TileId, Tileset};

use super::{
    Converter,
    fields::{Fields, Flat, flatten, record_of},
    pictures::Flip,
};
use crate::{
    defs::DefType,
    import::draft::{record, slug},
    text::{Span, quote},
};

/// What a tile without a class is like.
const PLAIN: &str = "base:plain_brick";

/// A kind, and how one tile or object differs from it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Variant {
    pub like: String,
    /// What a kind of its own would be called.
    pub stem: String,
    pub fields: Fields,
}

impl Converter<'_> {
    /// The kind that a class names, if it names one.
    pub(super) fn variant_of_class(&mut self, class: &str, owner: &str, place: &Span) -> Option<Variant> {
        let found = (!class.is_empty()).then(|| self.find(DefType::Kind, class))?;
        if found.is_none() {
            let near = self.original.content.suggest(class, &[DefType::Kind]);
            let cause =
                near.map_or("it names no kind".to_owned(), |near| format!("it names no kind; did you mean `{near}`?"));
            self.leave_out(place, format!("the class `{class}` of {owner}"), &cause);
        }
        found.map(|like| Variant {
            stem: slug(like.rsplit(':').next().unwrap_or_default()),
            like,
            fields: Fields::default(),
        })
    }

    pub(super) fn variant_of_tile(&mut self, tileset: &Tileset, id: TileId, flip: Flip, place: &Span) -> Variant {
        let key = (std::ptr::from_ref(tileset).addr(), id, flip);
        if let Some(known) = self.tiles.get(&key) {
            return known.clone();
        }
        let (tile, owner) = (tileset.get_tile(id), format!("tile {id} of `{}`", tileset.name));
        let named = tile.as_ref().and_then(|tile| self.variant_of_class(&tile.user_type, &owner, place));
        let mut variant = named.unwrap_or_else(|| self.plain(tileset, id, flip, &owner, place));
        if let Some(tile) = tile {
            self.add_fields(&mut variant, &mut flatten(&tile.properties), &owner, place);
            if tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty()) {
                self.leave_out(place, format!("the collision shape of {owner}"), "set the property `shape` instead");
            }
        }
        self.tiles.entry(key).or_insert(variant).clone()
    }

    /// Takes the properties that are fields of a kind, and reports the rest.
    pub(super) fn add_fields(&mut self, variant: &mut Variant, properties: &mut Flat, owner: &str, place: &Span) {
        let form = record_of(DefType::Kind, None);
        variant.fields.0.extend(self.take_fields(properties, form, &[], place).0);
        self.leave_out_rest(properties, owner, &[form, record_of(DefType::Level, Some("things"))], place);
    }

    /// The name by which a level refers to a variant. One that differs from its kind gets a file of its own.
    pub(super) fn name_of(&mut self, variant: &Variant) -> String {
        if variant.fields.0.is_empty() {
            let bare = variant
                .like
                .strip_prefix("base:")
                .filter(|_| self.draft.requires.first().is_some_and(|first| first == "base"));
            return bare.unwrap_or(&variant.like).to_owned();
        }
        if let Some(known) = self.kinds.get(variant) {
            return known.clone();
        }
        let parent = self.original.content.definition(DefType::Kind, &variant.like);
        let folder = parent.and_then(|parent| parent.file.path.split('/').next()).unwrap_or("bricks");
        let stem = self.free_stem(DefType::Kind, &variant.stem);
        let fields =
            [vec![format!("like: {}", quote(&variant.like))], variant.fields.written(record_of(DefType::Kind, None))]
                .concat();
        self.draft.files.insert(format!("{folder}/{stem}.ron"), record("Kind", &fields).into_bytes());
        self.kinds.entry(variant.clone()).or_insert(stem).clone()
    }

    /// A name that neither this pack nor any other has, so that it cannot be mistaken.
    pub(super) fn free_stem(&mut self, def_type: DefType, wanted: &str) -> String {
        let is_borrowed = |stem: &str| {
            self.original.content.definitions().any(|found| found.def_type == def_type && found.name() == stem)
        };
        let mut stems = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
        let stem = stems
            .find(|stem| !self.stems.contains(&(def_type, stem.clone())) && !is_borrowed(stem))
            .unwrap_or_default();
        self.stems.insert((def_type, stem.clone()));
        stem
    }

    /// A plain brick with a tile's picture.
    fn plain(&mut self, tileset: &Tileset, id: TileId, flip: Flip, owner: &str, place: &Span) -> Variant {
        self.draft.requires.insert("base".to_owned());
        let set = Some(slug(&tileset.name)).filter(|name| !name.is_empty()).unwrap_or("tile".to_owned());
        let turned = if flip == Flip::default() { "" } else { "_turned" };
        let mut variant =
            Variant { like: PLAIN.to_owned(), stem: format!("{set}_{id}{turned}"), fields: Fields::default() };
        variant.fields.set("name", quote(format!("{} {id}", tileset.name).trim()));
        let frames = tileset
            .get_tile(id)
            .and_then(|tile| tile.animation.clone())
            .filter(|frames| (2..=256).contains(&frames.len()));
        let tiles = frames.as_ref().map_or(vec![id], |frames| frames.iter().map(|frame| frame.tile_id).collect());
        let png = match self.pictures.strip(tileset, &tiles, flip) {
            Ok(png) => png,
            Err(cause) => {
                self.leave_out(place, format!("the picture of {owner}"), &cause);
                return variant;
            }
        };
        let sprite = self.free_stem(DefType::Sprite, &variant.stem);
        if let Some(frames) = frames {
            let seconds = frames.iter().map(|frame| f64::from(frame.duration.min(60_000))).sum::<f64>()
                / frames.len() as f64
                / 1000.0;
            let fields =
                [format!("columns: {}", frames.len()), format!("frame_time: {}", (seconds * 1000.0).round() / 1000.0)];
            self.draft.files.insert(format!("sprites/{sprite}.ron"), record("Sprite", &fields).into_bytes());
            if frames.iter().any(|frame| frame.duration != frames[0].duration) {
                self.leave_out(
                    place,
                    format!("the timing of each frame of {owner}"),
                    "all frames get the average time",
                );
            }
        }
        self.draft.files.insert(format!("sprites/{sprite}.png"), png);
        variant.fields.set("look.sprite", quote(&sprite));
        variant
    }
}
