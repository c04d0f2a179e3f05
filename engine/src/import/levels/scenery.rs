//! What is only seen: decoration, backdrops, and what is drawn over what.

use glam::{BVec2, Vec2};

use super::{
    Converter,
    kinds::{Piece, Variant, shade},
    objects::bounds_of,
    outline::Body,
};
use crate::{
    import::{
        art::Art,
        model::{Area, Layer, LayerContents, Map, Tile},
        names::slug,
        writing::{lines, pair, rounded, size},
    },
    text::quote,
};

/// Of a picture that repeats, along either side.
const MOST_COPIES: f32 = 40.0;

/// The part of a layer that costs no entities.
#[derive(Default)]
pub(super) struct Decoration {
    /// As RON.
    pub grid: Option<String>,
    pub ornaments: Vec<String>,
    pub offset: Vec2,
    pub is_in_front: bool,
}

/// For each layer, the `layer` of the look of its tiles or of each of its objects, in case they are entities. What is on
/// top has 0, so that the game's own things are drawn over it all.
pub(super) struct Depths(Vec<Vec<i8>>);

impl Depths {
    pub fn of(map: &Map) -> Self {
        let everywhere = Area { corner: Vec2::splat(-1e9), size: Vec2::splat(2e9) };
        let mut beneath = Vec::<(Area, i32)>::new();
        let mut stack = |area: Option<Area>| {
            let Some(area) = area else { return 0 };
            let height = beneath.iter().filter(|(other, _)| other.overlaps(area)).map(|(_, height)| height + 1).max();
            beneath.push((area, height.unwrap_or(0)));
            height.unwrap_or(0)
        };
        let heights = Vec::from_iter(map.layers.iter().map(|layer| match &layer.holds {
            _ if layer.is_decoration || layer.holds_drops() => Vec::new(),
            LayerContents::Cells(cells) => vec![stack((!cells.is_empty()).then_some(everywhere))],
            LayerContents::Objects(objects) => {
                objects.iter().map(|it| stack(it.tile.map(|_| bounds_of(it, layer)))).collect()
            }
            LayerContents::Picture { .. } => Vec::new(),
        }));
        let top = heights.iter().flatten().copied().max().unwrap_or(0);
        Self(
            heights.into_iter().map(|layer| layer.into_iter().map(|it| (it - top).max(-100) as i8).collect()).collect(),
        )
    }

    pub fn of_layer(&self, index: usize) -> &[i8] {
        &self.0[index]
    }
}

impl Converter<'_> {
    pub(super) fn add_background(&mut self, map: &Map) {
        let art = map.background.map(|color| self.pictures.swatch(color, false));
        let sprite = art.and_then(|art| self.sprite(art, "background").ok());
        self.level.backdrop.extend(sprite.map(|sprite| format!("(sprite: {})", quote(&sprite))));
    }

    /// The name of a kind that only shows a tile, for when its shape fills `body`.
    pub(super) fn decoration_kind(&mut self, tile: &Tile, piece: Piece, body: Area, is_in_front: bool) -> String {
        let (mut variant, frame) = (Variant::default(), self.level.frame);
        Body::filling(body, false)
            .shape(frame.scale, frame.cell())
            .into_iter()
            .for_each(|it| variant.fields.set("shape", it));
        self.dress(&mut variant, tile, piece, body);
        is_in_front.then(|| variant.fields.set("look.layer", "1".to_owned()));
        self.name_of(&variant)
    }

    pub(super) fn add_picture(
        &mut self,
        layer: &Layer,
        art: &Art,
        extent: Vec2,
        repeats: BVec2,
        is_lowest: bool,
    ) -> Decoration {
        let (frame, owner) = (self.level.frame, format!("the picture of {}", layer.label()));
        let stem = format!("backdrop_{}", slug(&layer.name)).trim_end_matches('_').to_owned();
        let mut decoration = Decoration { is_in_front: self.level.has_seen_entity, ..Decoration::default() };
        if is_lowest && frame.is_inset && frame.field.is_none() {
            self.leave_out(&layer.place, format!("the place and size of {owner}"), "it is stretched over the field");
            match self.sprite(art.clone(), &stem) {
                Ok(sprite) => self.level.backdrop.push(format!("(sprite: {})", quote(&sprite))),
                Err(cause) => self.leave_out(&layer.place, owner, &cause),
            }
            return decoration;
        }
        let (mut variant, extent) = (Variant { stem, ..Variant::default() }, (extent * frame.scale).max(Vec2::ONE));
        variant.fields.set("shape", format!("Box{}", size(extent)));
        decoration.is_in_front.then(|| variant.fields.set("look.layer", "1".to_owned()));
        shade(&mut variant.fields, layer.appearance.tint);
        self.show(&mut variant, Ok(art.clone()), &layer.label(), &layer.place);
        // A view's width either side leaves room for what parallax shifts it by.
        let (view, corner) = (self.game.mode.field.0, frame.place(layer.appearance.offset));
        let reach = frame.field.unwrap_or(view) * layer.appearance.parallax.max(Vec2::ONE);
        let margin = Vec2::select(layer.appearance.parallax.cmpeq(Vec2::ONE), Vec2::ZERO, reach);
        let first = Vec2::select(repeats, (corner + margin).rem_euclid(extent) - margin - extent, corner);
        let copies = Vec2::select(repeats, ((reach + margin - first) / extent).ceil(), Vec2::ONE);
        if copies.max_element() > MOST_COPIES {
            let cause = format!("it has {MOST_COPIES} copies a side; make it larger");
            self.leave_out(&layer.place, format!("the whole repetition of {owner}"), &cause);
        }
        let (kind, copies) = (self.name_of(&variant), copies.min(Vec2::splat(MOST_COPIES)).as_uvec2());
        let places = (0..copies.y).flat_map(|y| (0..copies.x).map(move |x| Vec2::new(x as f32, y as f32) + 0.5));
        decoration.ornaments = places.map(|copy| ornament(&kind, first + copy * extent, 0.0)).collect();
        decoration
    }

    pub(super) fn add_decoration(&mut self, map: &Map, layer: &Layer, decoration: Decoration) {
        let Decoration { grid, ornaments, mut offset, is_in_front } = decoration;
        if grid.is_none() && ornaments.is_empty() {
            return;
        }
        let (frame, parallax) = (self.level.frame, layer.appearance.parallax.max(Vec2::ZERO));
        if parallax != layer.appearance.parallax {
            self.leave_out(&layer.place, format!("the backward parallax of {}", layer.label()), "it stands still");
        }
        if frame.field.is_some() {
            offset += (1.0 - parallax) * (self.game.mode.field.0 / 2.0 - frame.place(map.parallax_origin));
        }
        if is_in_front {
            self.level.foreground.get_or_insert((layer.label(), layer.place.clone()));
        }
        let fields = [
            Some("decoration: true".to_owned()),
            (parallax != Vec2::ONE).then(|| format!("parallax: {}", pair(parallax))),
            (offset != Vec2::ZERO).then(|| format!("offset: {}", pair(offset))),
            grid.map(|rows| format!("grid: {rows}")),
            (!ornaments.is_empty()).then(|| format!("ornaments: {}", lines('[', ornaments.into_iter()))),
        ];
        self.add_layer(layer, fields.into_iter().flatten().collect());
    }

    /// For what follows from an entity being in a layer.
    pub(super) fn note_entity(&mut self, variant: &Variant, layer: &Layer, is_seen: bool) {
        self.level.has_player |= variant.kind.is_some() && variant.kind == self.game.player;
        self.level.has_seen_entity |= is_seen && !layer.holds_drops();
        if layer.appearance.parallax != Vec2::ONE {
            let what = format!("the parallax of the entities in {}", layer.label());
            self.leave_out(&layer.place, what, "only decoration has that");
        }
        if let Some((label, place)) = self.level.foreground.clone().filter(|_| is_seen) {
            self.leave_out(&place, format!("the place of {label} between entities"), "it is drawn over them all");
        }
    }
}

pub(super) fn ornament(kind: &str, at: Vec2, degrees: f32) -> String {
    let rotation = if degrees == 0.0 { String::new() } else { format!(", rotation: {}", rounded(degrees)) };
    format!("(kind: {}, at: {}{rotation})", quote(kind), pair(at))
}
