//! Objects, which become placements, spawners and paths.

use glam::Vec2;
use tiled::{Object, ObjectAlignment, ObjectShape};

use super::{
    Converter,
    fields::{Flat, flatten, form_at, record_of},
    kinds::Variant,
    pictures::Flip,
};
use crate::{
    defs::{DefType, Degrees, Kind, Shape},
    import::draft::slug,
    limits,
    sim::turned,
    text::{Span, quote},
};

fn points<'o>(object: &'o Object) -> Option<&'o [(f32, f32)]> {
    match &object.shape {
        ObjectShape::Polyline { points } | ObjectShape::Polygon { points } => Some(points),
        _ => None,
    }
}

impl Converter<'_> {
    /// Paths are named first, since any object may refer to any of them.
    pub(super) fn name_path(&mut self, object: &Object) {
        let is_usable = |points: &[(f32, f32)]| {
            (1..=limits::PATH_POINTS).contains(&points.len())
                && points.iter().all(|(x, y)| x.is_finite() && y.is_finite())
        };
        if object.visible && points(object).is_some_and(is_usable) {
            let wanted = Some(slug(&object.name)).filter(|name| !name.is_empty()).unwrap_or("path".to_owned());
            let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
            let name = names.find(|name| self.path_names.values().all(|taken| taken != name));
            self.path_names.extend(name.map(|name| (object.id(), name)));
        }
    }

    /// `offset` is that of its layer.
    pub(super) fn object(&mut self, object: &Object, offset: Vec2) {
        let place = &self.places.objects.get(&object.id()).unwrap_or(&self.places.map).clone();
        let owner = &if object.name.is_empty() {
            format!("object {}", object.id())
        } else {
            format!("the object `{}`", object.name)
        };
        let (mut properties, path) = (flatten(&object.properties), self.path_names.get(&object.id()).cloned());
        let anchor = Vec2::new(object.x, object.y) + offset;
        let in_field =
            |converter: &Self, point: Vec2| converter.frame.point(anchor + turned(point, Degrees(object.rotation)));
        match (&object.shape, points(object), &path) {
            _ if !object.visible => return self.leave_out(place, owner, "it is hidden"),
            (ObjectShape::Text { .. }, ..) => {
                return self.leave_out(place, owner, "a level has no text of its own; a cue or the HUD can show some");
            }
            (_, Some(_), None) => {
                return self.leave_out(place, owner, &format!("a path has from 1 to {} points", limits::PATH_POINTS));
            }
            (shape, Some(points), Some(name)) => {
                let form = record_of(DefType::Level, Some("paths"));
                let mut fields = self.take_fields(&mut properties, form, &["points"], place);
                let points: Vec<_> = points.iter().map(|&point| in_field(self, point.into())).collect();
                fields.set("points", format!("[{}]", points.join(", ")));
                matches!(shape, ObjectShape::Polygon { .. }).then(|| fields.suggest("end", "Loop".to_owned()));
                self.paths.push(format!("{}: {}", quote(name), fields.inline(form)));
            }
            _ => {}
        }
        let of_tile = |converter: &mut Self| {
            let tile = object.get_tile()?;
            Some(converter.variant_of_tile(
                tile.get_tileset(),
                tile.id(),
                Flip { diagonal: tile.flip_d, x: tile.flip_h, y: tile.flip_v },
                place,
            ))
        };
        let Some(mut variant) = self.variant_of_class(&object.user_type, owner, place).or_else(|| of_tile(self)) else {
            return match path {
                Some(_) => self.leave_out_rest(&properties, owner, &[record_of(DefType::Level, Some("paths"))], place),
                None => self.leave_out(place, owner, "give it the class of a kind"),
            };
        };
        let (size, centre) = extent(object);
        self.fit(&mut variant, object, size);
        if object.rotation != 0.0 && path.is_none() {
            self.leave_out(
                place,
                format!("the rotation of {owner}"),
                "shapes never rotate; the property `heading` sets where it is going",
            );
        }
        let whereabouts = path.map_or_else(|| ("at", in_field(self, centre)), |path| ("path", quote(&path)));
        self.place(variant, properties, whereabouts, owner, place);
    }

    /// A kind that has no size of its own takes the object's.
    fn fit(&self, variant: &mut Variant, object: &Object, size: Vec2) {
        let content = self.original.content;
        let fills_a_cell = content.find::<Kind>(&variant.like).is_some_and(|kind| content[kind].shape == Shape::Cell);
        let size = (size * self.frame.scale * 100.0).round() / 100.0;
        if fills_a_cell
            && size.min_element() >= 1.0
            && size.max_element() <= 1e5
            && !size.abs_diff_eq(self.frame.cell, 0.02)
        {
            let is_round = matches!(object.shape, ObjectShape::Ellipse { .. }) && size.x == size.y && size.x >= 2.0;
            variant.fields.suggest(
                "shape",
                if is_round { format!("Circle({})", size.x / 2.0) } else { format!("Box({}, {})", size.x, size.y) },
            );
        }
    }

    /// An object with a property that only a spawner has is one.
    fn place(
        &mut self,
        mut variant: Variant,
        mut properties: Flat,
        (field, value): (&str, String),
        owner: &str,
        place: &Span,
    ) {
        let [thing, spawner, kind] = [
            record_of(DefType::Level, Some("things")),
            record_of(DefType::Level, Some("spawners")),
            record_of(DefType::Kind, None),
        ];
        let spawns = properties
            .keys()
            .any(|name| form_at(spawner, name).is_some() && form_at(thing, name).or(form_at(kind, name)).is_none());
        let form = if spawns { spawner } else { thing };
        let mut fields = self.take_fields(&mut properties, form, &["kind", "table", "any", "name"], place);
        self.add_fields(&mut variant, &mut properties, owner, place);
        fields.set("kind", quote(&self.name_of(&variant)));
        fields.suggest(field, value);
        if spawns { &mut self.spawners } else { &mut self.things }.push(fields.inline(form));
    }
}

/// An object's size, and its centre from the point that it is placed by.
fn extent(object: &Object) -> (Vec2, Vec2) {
    use ObjectAlignment::*;
    let size = match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => Vec2::new(width, height),
        _ => Vec2::ZERO,
    };
    let alignment = object.get_tile().map_or(TopLeft, |tile| tile.get_tileset().object_alignment);
    let x = match alignment {
        Top | Center | Bottom => 0.0,
        TopRight | Right | BottomRight => -0.5,
        _ => 0.5,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.5,
        Left | Center | Right => 0.0,
        _ => -0.5,
    };
    (size, size * Vec2::new(x, y))
}
