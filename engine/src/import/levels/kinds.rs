//! What a tile or an object becomes: an entity of some kind, decoration, or both.

use glam::{UVec2, Vec2, Vec4};

use super::{
    Converter,
    fields::{Fields, record_of},
    game::Meaning,
    outline::Body,
};
use crate::{
    defs::{Color, DefType, Id, Kind, Shape},
    import::{
        art::Art,
        model::{Area, Layer, Properties, Tile},
        names::slug,
        writing::{record, rounded},
    },
    sheet::timing,
    text::{Span, quote},
};

/// What a tile without a class is like, in a game that has no walls.
const PLAIN: &str = "base:plain_brick";
/// Of a solid that has no picture, as the editor shows it.
const SOLID: Color = Color([255, 90, 90, 255]);

/// A kind, and how one tile or object differs from it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// By its id, or by its name if this pack has made it.
    pub like: Option<String>,
    /// The nearest of its ancestors that is not made here.
    pub kind: Option<Id<Kind>>,
    /// What a kind of its own would be called.
    pub stem: String,
    pub fields: Fields,
}

/// A tile in a cell, or an object.
#[derive(Clone, Copy)]
pub(super) struct Piece<'p> {
    pub label: &'p str,
    pub place: &'p Span,
    pub layer: &'p Layer,
    /// An object's own, which comes before that of its tile.
    pub class: &'p str,
    pub tile: Option<&'p Tile>,
    /// What it fills if its tile has no collision shape.
    pub slot: Body,
    /// Where its tile is drawn.
    pub drawn: Area,
    pub tint: Vec4,
    /// The `layer` of its look, if it is an entity with its own picture.
    pub depth: i8,
}

#[derive(Default)]
pub(super) struct Parts {
    /// With the area of its shape.
    pub entity: Option<(Variant, Area)>,
    pub is_seen: bool,
    pub is_decoration: bool,
}

impl Converter<'_> {
    pub(super) fn parts(&mut self, piece: Piece) -> Parts {
        let Piece { tile, layer, .. } = piece;
        let is_covered = tile.is_some_and(|tile| tile.is_covered);
        let only_seen = Parts { is_decoration: tile.is_some() && !is_covered, ..Parts::default() };
        let mut classes = [piece.class, tile.map_or("", |tile| &tile.class)].into_iter();
        let own = classes.find_map(|class| self.class(class, piece.place, self.fate_without_a_kind(piece)));
        let mut variant = match own.or_else(|| self.meaning_of_layer(layer)) {
            Some(Meaning::Kind(kind)) => self.variant_of(kind),
            Some(Meaning::Nothing) => return only_seen,
            None => match self.plain(piece) {
                Some(variant) => variant,
                None => return only_seen,
            },
        };
        let kind = variant.kind.map(|kind| &self.original.content[kind]);
        let body = self.shape(&mut variant, piece);
        // The picture of what never changes can be decoration, which is drawn just as the map has it.
        let is_inert = kind.is_none_or(|it| it.rules.is_empty() && it.motion.is_empty() && it.stats.health == 0.0);
        let is_seen = !(is_inert && tile.is_some() && (own.is_none() || is_covered) && !layer.holds_drops());
        let has_a_look = kind.is_some_and(|kind| !kind.name.is_empty() && kind.look.sprite.is_some());
        match tile {
            _ if !is_seen => self.hide(&mut variant, piece),
            Some(tile) if !(has_a_look && own.is_some()) => {
                self.dress(&mut variant, tile, piece, body.area);
                (piece.depth != 0).then(|| variant.fields.set("look.layer", piece.depth.to_string()));
            }
            _ => shade(&mut variant.fields, piece.tint),
        }
        Parts { entity: Some((variant, body.area)), is_seen, is_decoration: !is_seen && !is_covered }
    }

    fn meaning_of_layer(&mut self, layer: &Layer) -> Option<Meaning> {
        if layer.holds_drops() || self.is_typed {
            return None;
        }
        let by_class = self.class(&layer.class, &layer.place, "its tiles go by their own classes");
        by_class.or_else(|| self.listed(Some(&layer.name).filter(|name| !name.is_empty())?, false))
    }

    fn fate_without_a_kind(&self, piece: Piece) -> &'static str {
        match (piece.tile, self.game.walls) {
            (None, _) => "what has it is left out",
            _ if piece.layer.is_decoration => "what has it is decoration",
            (_, None) => "what has it is a plain brick",
            (Some(tile), _) if tile.outlines.is_empty() => "what has it is decoration",
            _ => "what has it is solid",
        }
    }

    pub(super) fn variant_of(&mut self, kind: Id<Kind>) -> Variant {
        let about = self.original.content.about(kind);
        self.draft.require(about.pack(), self.original);
        Variant { like: Some(about.id.clone()), kind: Some(kind), stem: slug(about.name()), fields: Fields::default() }
    }

    /// For what has no class that means anything.
    fn plain(&mut self, piece: Piece) -> Option<Variant> {
        let (content, tile) = (self.original.content, piece.tile.filter(|_| !piece.layer.is_decoration)?);
        let mut variant = match self.game.walls {
            Some(_) if tile.outlines.is_empty() => return None,
            Some(walls) => {
                let mut solid = Variant { stem: "solid".to_owned(), ..Variant::default() };
                solid.fields.set("tags", format!("[{}]", quote(content.spelling(walls))));
                solid
            }
            None => {
                self.draft.require("base", self.original);
                Variant { like: Some(PLAIN.to_owned()), kind: content.find(PLAIN), ..Variant::default() }
            }
        };
        if !tile.class.is_empty() || self.game.walls.is_none() {
            variant.stem.clone_from(&tile.stem);
            variant.fields.set("name", quote(&tile.name));
        }
        Some(variant)
    }

    /// A kind that has no size of its own takes that of the piece, or its collision shape.
    fn shape(&mut self, variant: &mut Variant, piece: Piece) -> Body {
        let frame = self.level.frame;
        let own = piece.tile.and_then(|tile| Body::of(&tile.outlines, piece.drawn, frame.tile));
        let body = own.unwrap_or(piece.slot);
        if variant.kind.is_some_and(|kind| self.original.content[kind].shape != Shape::Cell) {
            return piece.slot;
        }
        if !body.is_exact {
            let cause = "it is the box around that; a shape is one rectangle, circle or slope";
            self.leave_out(piece.place, format!("the exact shape of {}", piece.label), cause);
        }
        if let Some(shape) = body.shape(frame.scale, frame.cell()).filter(|_| body.area.size != Vec2::ZERO) {
            variant.fields.set("shape", shape);
        }
        body
    }

    /// It keeps a picture, which the editor shows faintly.
    fn hide(&mut self, variant: &mut Variant, piece: Piece) {
        variant.fields.set("look.opacity", "0".to_owned());
        if variant.kind.is_none() {
            let own = piece.tile.filter(|tile| tile.is_covered).and_then(|tile| tile.art.clone().ok());
            let art = own.unwrap_or_else(|| self.pictures.swatch(SOLID, true));
            self.show(variant, Ok(art), piece.label, piece.place);
        } else {
            variant.stem += "_unseen";
        }
    }

    /// Gives a variant a tile's picture, which is to stay where it is drawn when the variant's shape fills `body`.
    pub(super) fn dress(&mut self, variant: &mut Variant, tile: &Tile, piece: Piece, body: Area) {
        let mut art = tile.art.clone();
        let stretches = variant.kind.is_none_or(|kind| self.original.content[kind].look.scale.is_none());
        if let Some(art) = art.as_mut().ok().filter(|_| piece.drawn != body || !stretches) {
            let scale = piece.drawn.size / art.size.as_vec2();
            if (scale.x / scale.y - 1.0).abs() > 0.02 {
                let cause = "a stretched picture has to be its own shape";
                self.leave_out(piece.place, format!("the stretch of {}", piece.label), cause);
            }
            *art = art.centred_on((body.centre() - piece.drawn.corner) / scale);
            let scale = (scale.min_element() * self.level.frame.scale).min(1e4);
            variant.fields.set("look.scale", ((scale * 1e5).round() / 1e5).to_string());
        }
        variant.stem.clone_from(&tile.stem);
        if !tile.name.is_empty() {
            variant.fields.suggest("name", quote(&tile.name));
        }
        shade(&mut variant.fields, piece.tint);
        self.show(variant, art, &tile.label, piece.place);
    }

    pub(super) fn show(&mut self, variant: &mut Variant, art: Result<Art, String>, owner: &str, place: &Span) {
        match art.and_then(|art| self.sprite(art, &variant.stem)) {
            Ok(sprite) => variant.fields.set("look.sprite", quote(&sprite)),
            Err(cause) => self.leave_out(place, format!("the picture of {owner}"), &cause),
        }
    }

    /// Its name in the pack.
    pub(super) fn sprite(&mut self, art: Art, stem: &str) -> Result<String, String> {
        if let Some(known) = self.sprites.get(&art) {
            return known.clone();
        }
        let name = self.pictures.draw(&art).map(|(png, grid)| {
            let name = self.free_stem(DefType::Sprite, stem, "tile");
            if art.frames.len() > 1 {
                let (UVec2 { x, y }, times) = (grid, Vec::from_iter(art.frames.iter().map(|it| it.milliseconds)));
                let fields =
                    [Some(format!("columns: {x}")), (y > 1).then(|| format!("rows: {y}")), Some(timing(&times, grid))];
                let text = record("Sprite", &Vec::from_iter(fields.into_iter().flatten()));
                self.draft.files.insert(format!("sprites/{name}.ron"), text.into_bytes());
            }
            self.draft.files.insert(format!("sprites/{name}.png"), png);
            name
        });
        self.sprites.entry(art).or_insert(name).clone()
    }

    /// Takes the properties that are fields of a kind.
    pub(super) fn add_fields(&mut self, variant: &mut Variant, properties: &mut Properties, place: &Span) {
        variant.fields.0.extend(self.take_fields(properties, record_of(DefType::Kind, None), &[], place).0);
    }

    /// The name by which a level refers to a variant. One that differs from its kind gets a file of its own.
    pub(super) fn name_of(&mut self, variant: &Variant) -> String {
        let like = variant.like.as_deref().map(|like| self.original.name_in_pack(like));
        if let Some(like) = like.filter(|_| variant.fields.0.is_empty()) {
            let is_on_base = self.draft.requires.first().is_some_and(|first| first == "base");
            let is_hidden = |name: &&str| self.game.find(DefType::Kind, name).is_none_or(|found| found.id != like);
            return like.strip_prefix("base:").filter(|name| is_on_base && !is_hidden(name)).unwrap_or(like).to_owned();
        }
        if let Some(known) = self.kinds.get(variant) {
            return known.clone();
        }
        let parent = variant.kind.and_then(|kind| self.original.content.about(kind).file.path.split('/').next());
        let is_an_actor = self.class_kinds.values().any(|class| class.stem == variant.stem);
        let folder = parent.unwrap_or(if is_an_actor { "actors" } else { "bricks" });
        let stem = self.free_stem(DefType::Kind, &variant.stem, "tile");
        let like = like.map(|like| format!("like: {}", quote(like)));
        let fields = Vec::from_iter(like.into_iter().chain(variant.fields.written(record_of(DefType::Kind, None))));
        self.draft.files.insert(format!("{folder}/{stem}.ron"), record("Kind", &fields).into_bytes());
        self.kinds.entry(variant.clone()).or_insert(stem).clone()
    }
}

/// Adds a layer's tint and opacity.
pub(super) fn shade(fields: &mut Fields, tint: Vec4) {
    if tint.truncate() != glam::Vec3::ONE {
        let color = Color(tint.with_w(1.0).to_array().map(|part| (part * 255.0).round() as u8));
        fields.set("look.tint", quote(&String::from(color)));
    }
    if tint.w < 1.0 {
        fields.set("look.opacity", rounded(tint.w).to_string());
    }
}
