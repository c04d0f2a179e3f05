//! Entities, and the fields of those and of levels.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use serde_json::Value;

use super::{
    Reader,
    schema::{Entity, Field, Layer, text},
    tiles::picture_tile,
};
use crate::{
    defs::Color,
    import::{
        art::Art,
        files::place_of,
        model::{Area, Figure, Object, Properties, Property},
        names::snake_case,
    },
    text::Source,
};

impl Reader<'_> {
    pub(super) fn entity(&mut self, entity: &Entity, layer: &Layer, source: &Arc<Source>) -> Object {
        let (class, place) = (text(entity.identifier), place_of(source, entity.identifier));
        let label = format!("the entity `{class}`");
        let stamp = entity.tile.as_ref().map(|tile| {
            self.tileset(Some(tile.tileset_uid))?.part(UVec2::new(tile.x, tile.y), UVec2::new(tile.w, tile.h))
        });
        if let Some(Err(cause)) = &stamp {
            self.notes.leave_out(&place, format!("the picture of {label}"), cause);
        }
        let art = stamp.and_then(Result::ok).map(Art::of).unwrap_or_else(|| {
            let Color([red, green, blue, _]) =
                entity.color.as_deref().and_then(Color::parse).unwrap_or(Color([255; 4]));
            self.project.pictures.swatch(Color([red, green, blue, 170]), true)
        });
        let size = Vec2::new(entity.width.into(), entity.height.into());
        let pivot = Vec2::from(entity.pivot).clamp(Vec2::ZERO, Vec2::ONE);
        Object {
            id: entity.iid.clone(),
            tile: Some(self.project.add(picture_tile(label.clone(), snake_case(&class), art))),
            label,
            name: String::new(),
            class,
            place,
            properties: self.properties(&entity.field_instances, layer.grid_size.get().into()),
            anchor: IVec2::from(entity.px).as_vec2() + Vec2::new(layer.offset_x.into(), layer.offset_y.into()),
            area: Area { corner: -pivot * size, size },
            pivot,
            degrees: 0.0,
            opacity: 1.0,
            figure: Figure::Box,
        }
    }

    /// `side` is that of the cells which points are given in.
    pub(super) fn properties(&self, fields: &[Field], side: f32) -> Properties {
        let property = |it: &Field| Some((snake_case(&it.identifier), self.property(&it.of_type, &it.value, side)?));
        fields.iter().filter_map(property).collect()
    }

    /// `None` for one that is empty, unless it can be a variable: every entity of a class has to have those.
    fn property(&self, of_type: &str, value: &Value, side: f32) -> Option<Property> {
        let number = |value: &Value| value.as_f64().unwrap_or(0.0);
        if let Some((_, name)) = of_type.split_once("Enum.").filter(|_| !of_type.starts_with("Array")) {
            let mut enums = self.definitions.enums.iter().chain(&self.definitions.external_enums);
            let values = enums.find(|it| it.identifier == name).map_or(&[][..], |it| &it.values);
            return Some(Property::Number(values.iter().position(|it| *value == it.id).map_or(0, |at| at + 1) as f64));
        }
        Some(match (of_type, value) {
            ("Int" | "Float", _) => Property::Number(number(value)),
            ("Bool", _) => Property::Truth(*value == true),
            ("Point", _) => {
                Property::Point((Vec2::new(number(&value["cx"]) as f32, number(&value["cy"]) as f32) + 0.5) * side)
            }
            (_, Value::Null) => return None,
            ("Color", Value::String(written)) => Property::Color(Color::parse(written)?),
            (_, Value::String(written)) => Property::Text(written.clone()),
            (_, Value::Array(items)) => {
                let of_type = of_type.trim_start_matches("Array<").trim_end_matches('>');
                let items = Vec::from_iter(items.iter().filter_map(|item| self.property(of_type, item, side)));
                Property::List(Some(items).filter(|items| !items.is_empty())?)
            }
            _ => Property::Other,
        })
    }
}
