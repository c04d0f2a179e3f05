//! Objects, which become placements, spawners, paths and ornaments.

use glam::{IVec2, Vec2};

use super::{
    Converter, check_object_count,
    fields::{Fields, form_at, record_of},
    game::Meaning,
    kinds::{Parts, Piece, Variant},
    outline::Body,
    scenery::{Decoration, ornament},
};
use crate::{
    defs::{DefType, Degrees, Shape},
    import::{
        files::Refusal,
        model::{Area, Figure, Layer, LayerContents, Map, Object, Properties},
        names::{first_free, slug, snake_case},
        writing::{pair, rounded, size},
    },
    limits,
    sim::turned,
    text::quote,
};

/// A point that counts from an object's anchor, in the map.
fn in_map(object: &Object, layer: &Layer, point: Vec2) -> Vec2 {
    layer.appearance.offset + object.anchor + turned(point, Degrees(object.degrees))
}

pub(super) fn bounds_of(object: &Object, layer: &Layer) -> Area {
    Area::around(object.area.corners().map(|corner| in_map(object, layer, corner)))
}

impl Converter<'_> {
    /// Paths are named first, since any object may refer to any of them.
    pub(super) fn name_paths(&mut self, map: &Map) -> Result<(), Refusal> {
        let objects =
            map.layers.iter().flat_map(|it| if let LayerContents::Objects(own) = &it.holds { &own[..] } else { &[] });
        check_object_count(objects.clone().count(), &map.place)?;
        let mut taken = std::collections::BTreeSet::new();
        for object in objects {
            if matches!(&object.figure, Figure::Line { points, .. } if (1..=limits::PATH_POINTS).contains(&points.len()))
            {
                let wanted = Some(slug(&object.name)).filter(|name| !name.is_empty()).unwrap_or("path".to_owned());
                let name = first_free(&wanted, '_', |name| taken.insert(name.to_owned()));
                self.level.path_names.insert(object.place.range().start, name);
                self.level.path_places.insert(object.id.clone(), object.place.range().start);
            }
        }
        Ok(())
    }

    pub(super) fn add_objects(&mut self, layer: &Layer, objects: &[Object], depths: &[i8]) -> Decoration {
        let mut decoration = Decoration { is_in_front: self.level.has_seen_entity, ..Decoration::default() };
        for (index, object) in objects.iter().enumerate() {
            let piece = Piece {
                label: &object.label,
                place: &object.place,
                layer,
                class: &object.class,
                tile: object.tile.map(|tile| &self.tiles[tile.0]),
                slot: Body::filling(object.area, matches!(object.figure, Figure::Ellipse)),
                drawn: object.area,
                tint: layer.appearance.tint * glam::Vec4::ONE.with_w(object.opacity),
                depth: depths.get(index).copied().unwrap_or(0),
            };
            self.add_object(object, piece, &mut decoration);
        }
        decoration
    }

    fn add_object(&mut self, object: &Object, piece: Piece, decoration: &mut Decoration) {
        let (Piece { label, place, layer, .. }, frame) = (piece, self.level.frame);
        let mut properties = object.properties.clone();
        let path = match &object.figure {
            Figure::Line { .. } if !self.level.path_names.contains_key(&place.range().start) => {
                return self.leave_out(place, label, &format!("a path has from 1 to {} points", limits::PATH_POINTS));
            }
            Figure::Line { points, is_closed } => {
                Some(self.add_path(object, layer, points, *is_closed, &mut properties))
            }
            _ => None,
        };
        let parts = if self.is_typed { self.typed_parts(object, piece) } else { self.parts(piece) };
        if let Some(tile) = piece.tile.filter(|_| parts.is_decoration) {
            let kind = self.decoration_kind(tile, piece, object.area, decoration.is_in_front);
            let at = frame.place(in_map(object, layer, object.area.centre()));
            decoration.ornaments.push(ornament(&kind, at, object.degrees));
        }
        let Some((variant, body)) = parts.entity else {
            if !parts.is_decoration && path.is_none() && object.class.is_empty() {
                return self.leave_out(place, label, "give it the class of a kind");
            }
            return self.leave_out_rest(&properties, label, &[record_of(DefType::Level, Some("paths"))], place);
        };
        let mut whereabouts = Fields::default();
        match path {
            Some(path) => whereabouts.set("path", quote(&path)),
            None => whereabouts.set("at", pair(frame.place(in_map(object, layer, body.centre())))),
        }
        if object.degrees != 0.0 && whereabouts.0.contains_key("at") {
            whereabouts.set("rotation", rounded(object.degrees).to_string());
            let is_round = variant.fields.0.get("shape").is_some_and(|shape| shape.starts_with("Circle"));
            let is_a_box =
                variant.kind.is_none_or(|it| matches!(self.original.content[it].shape, Shape::Cell | Shape::Box(..)));
            if is_a_box && !is_round && object.degrees % 180.0 != 0.0 {
                self.leave_out(
                    place,
                    format!("the rotation of the shape of {label}"),
                    "its picture turns, but a box does not",
                );
            }
        }
        self.note_entity(&variant, layer, parts.is_seen);
        self.place(variant, properties, whereabouts, piece);
    }

    /// Returns its name.
    fn add_path(
        &mut self,
        object: &Object,
        layer: &Layer,
        points: &[Vec2],
        is_closed: bool,
        properties: &mut Properties,
    ) -> String {
        let (form, name) =
            (record_of(DefType::Level, Some("paths")), self.level.path_names[&object.place.range().start].clone());
        let mut fields = self.take_fields(properties, form, &["points"], &object.place);
        let points = Vec::from_iter(points.iter().map(|&it| pair(self.level.frame.place(in_map(object, layer, it)))));
        fields.set("points", format!("[{}]", points.join(", ")));
        is_closed.then(|| fields.suggest("end", "Loop".to_owned()));
        self.level.paths.push(format!("{}: {}", quote(&name), fields.inline(form)));
        name
    }

    /// A class that matches no kind gets one, for the author to give rules to. So does one with variables to add.
    fn typed_parts(&mut self, object: &Object, piece: Piece) -> Parts {
        let (frame, content) = (self.level.frame, self.original.content);
        let mut own = match self.class(&object.class, piece.place, "it is a new kind with no rules") {
            Some(Meaning::Nothing) => return Parts::default(),
            Some(Meaning::Kind(kind)) => self.variant_of(kind),
            None => Variant::default(),
        };
        let extent = own.kind.map(|kind| &content[kind]).filter(|kind| kind.shape != Shape::Cell);
        let extent = extent.map(|kind| kind.size(frame.cell()) / frame.scale);
        let shape = format!("Box{}", size(object.area.size * frame.scale));
        if !self.class_kinds.contains_key(&object.class) {
            if let Some(tile) = piece.tile.filter(|_| own.kind.is_none()) {
                self.dress(&mut own, tile, piece, object.area);
                own.fields.set("name", quote(&object.class.replace('_', " ")));
                own.fields.set("shape", shape.clone());
            }
            let (mut properties, known) = (object.properties.clone(), self.variables_of(&own));
            self.take_placement_fields(&mut own.clone(), &mut properties, false, piece);
            self.take_variables(&mut properties, known).write_declarations(&mut own.fields);
            own.stem = slug(&snake_case(&object.class));
            self.class_kinds.insert(object.class.clone(), own);
        }
        let class = self.class_kinds[&object.class].clone();
        let like = if class.fields.0.is_empty() { class.like } else { Some(self.name_of(&class)) };
        let mut variant = Variant { like, kind: class.kind, stem: class.stem, fields: Fields::default() };
        let fills_a_cell = (object.area.size * frame.scale).abs_diff_eq(frame.cell(), 0.02);
        if extent.is_none() && class.fields.0.get("shape").map_or(!fills_a_cell, |usual| *usual != shape) {
            variant.fields.set("shape", shape);
        }
        let extent = extent.unwrap_or(object.area.size);
        let body = Area { corner: object.area.at(object.pivot) - extent * object.pivot, size: extent };
        Parts { entity: Some((variant, body)), is_seen: true, is_decoration: false }
    }

    /// Those of a placement or a spawner, after which come those of its kind.
    fn take_placement_fields(
        &mut self,
        variant: &mut Variant,
        properties: &mut Properties,
        spawns: bool,
        piece: Piece,
    ) -> Fields {
        let form = record_of(DefType::Level, Some(if spawns { "spawners" } else { "things" }));
        let fields = self.take_fields(properties, form, &["kind", "table", "any", "name"], piece.place);
        self.add_fields(variant, properties, piece.place);
        fields
    }

    /// An object with a property that only a spawner has is one.
    fn place(&mut self, mut variant: Variant, mut properties: Properties, whereabouts: Fields, piece: Piece) {
        let [thing, spawner] = ["things", "spawners"].map(|field| record_of(DefType::Level, Some(field)));
        let kind = record_of(DefType::Kind, None);
        let is_a_spawners =
            |name: &String| form_at(spawner, name).is_some() && form_at(thing, name).or(form_at(kind, name)).is_none();
        let spawns = !self.is_typed && properties.keys().any(is_a_spawners);
        let mut fields = self.take_placement_fields(&mut variant, &mut properties, spawns, piece);
        let known = self.variables_of(&variant);
        self.take_variables(&mut properties, known).write_values(if spawns {
            &mut variant.fields
        } else {
            &mut fields
        });
        let owner = if self.is_typed { format!("`{}`", piece.class) } else { piece.label.to_owned() };
        self.leave_out_rest(&properties, &owner, &[kind, thing], piece.place);
        fields.set("kind", quote(&self.name_of(&variant)));
        whereabouts.0.into_iter().for_each(|(name, value)| fields.suggest(&name, value));
        if variant.kind.is_some() && variant.kind == self.game.player && *self.game.mode.seats().end() > 1 {
            fields.suggest("player", "1".to_owned());
        }
        self.level.entity_count += 1;
        if spawns { &mut self.level.spawners } else { &mut self.level.things }.push(fields.inline(if spawns {
            spawner
        } else {
            thing
        }));
    }

    /// So that the level can be tried at once, on a floor near the middle.
    pub(super) fn add_missing_player(&mut self, map: &Map) {
        let (frame, solids) = (self.level.frame, &self.level.solid_cells);
        if self.game.walls.is_some() && solids.is_empty() {
            let help = "give its tiles collision shapes, or match a layer or a class to a kind";
            self.draft.notes.warn(&map.place, format!("no tile of `{}` is solid", map.title), help);
        }
        let Some(player) =
            self.game.player.filter(|_| self.game.leaves_the_start_to_levels() && !self.level.has_player)
        else {
            return;
        };
        let has_room =
            |&&(row, column): &&(i32, i32)| row > 1 && (1..=2).all(|up| !solids.contains(&(row - up, column)));
        let floors = solids.iter().filter(has_room).map(|&(row, column)| IVec2::new(column, row));
        let floor = floors.min_by_key(|cell| cell.distance_squared(frame.cells / 2)).unwrap_or(frame.cells / 2);
        let height = self.original.content[player].size(frame.cell()).y;
        let at =
            frame.place(((floor + frame.first_cell).as_vec2() + Vec2::X / 2.0) * frame.tile) - Vec2::Y * height / 2.0;
        let variant = self.variant_of(player);
        let (kind, seat) = (self.name_of(&variant), if *self.game.mode.seats().end() > 1 { ", player: 1" } else { "" });
        self.level.things.push(format!("(kind: {}, at: {}{seat})", quote(&kind), pair(at)));
        let help = format!("one is put at {}; to choose the place, add an object of the class `Player`", pair(at));
        self.draft.notes.warn(&map.place, format!("`{}` has no player", map.title), &help);
    }
}
