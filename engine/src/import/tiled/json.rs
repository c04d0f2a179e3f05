//! Tiled's JSON: TMJ, TSJ and TJ, also as they were before Tiled 1.2.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, Room};
use crate::{
    import::files::{Refusal, place_of, read_json},
    text::Source,
};

/// Each list, and what its items are.
const LISTS: [(&str, &str); 8] = [
    ("layers", "layer"),
    ("tilesets", "tileset"),
    ("objects", "object"),
    ("tiles", "tile"),
    ("animation", "frame"),
    ("chunks", "chunk"),
    ("properties", "property"),
    ("value", "item"),
];
/// The keys that are an image's, and its attributes.
const IMAGE: [(&str, &str); 2] = [("image", "source"), ("transparentcolor", "trans")];

struct Reader<'r> {
    source: &'r Arc<Source>,
    room: &'r mut Room,
}

pub(super) fn read(source: &Arc<Source>, expected: &str, room: &mut Room) -> Result<Element, Refusal> {
    let mut root = Reader { source, room }.element(expected, read_json(source)?)?;
    root.name = root.attributes.remove("type").unwrap_or(root.name);
    Ok(root)
}

impl Reader<'_> {
    fn empty(&mut self, name: &str, value: &RawValue) -> Result<Element, Refusal> {
        self.room.element(name, place_of(self.source, value))
    }

    fn element(&mut self, name: &str, value: &RawValue) -> Result<Element, Refusal> {
        let mut own = self.empty(name, value)?;
        for (key, value) in members(value) {
            match value.get().as_bytes()[0] {
                b'[' => self.add_list(&mut own, &key, value)?,
                b'{' => self.add_map(&mut own, &key, value)?,
                b'n' => {}
                b't' if matches!(&*key, "ellipse" | "capsule" | "point") => own.children.push(self.empty(&key, value)?),
                _ => own.set(&key, scalar(value)),
            }
        }
        if !own.text("image").is_empty() {
            let mut image = self.empty("image", value)?;
            IMAGE.iter().for_each(|(key, attribute)| image.set(attribute, own.text(key)));
            own.children.push(image);
        }
        if name == "layer" {
            own.name = own.attributes.remove("type").filter(|sort| sort != "tilelayer").unwrap_or(own.name);
        }
        Ok(own)
    }

    fn add_list(&mut self, own: &mut Element, key: &str, list: &RawValue) -> Result<(), Refusal> {
        match (key, LISTS.iter().find(|(known, _)| *known == key)) {
            ("data", _) => own.set(key, list.get().trim_matches(['[', ']'])),
            ("polygon" | "polyline", _) => {
                let coordinate = |point: &BTreeMap<_, _>, axis| point.get(axis).copied().map_or(String::new(), scalar);
                let points = items(list).into_iter().map(members);
                let points =
                    Vec::from_iter(points.map(|it| format!("{},{}", coordinate(&it, "x"), coordinate(&it, "y"))));
                let mut line = self.empty(key, list)?;
                line.set("points", points.join(" "));
                own.children.push(line);
            }
            (_, Some((_, name))) => {
                for item in items(list) {
                    own.children.push(self.element(name, item)?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_map(&mut self, own: &mut Element, key: &str, map: &RawValue) -> Result<(), Refusal> {
        match key {
            "objectgroup" | "tileoffset" | "text" | "object" | "tileset" => own.children.push(self.element(key, map)?),
            "properties" | "value" => own.children.extend(self.untyped_properties(map)?),
            "tiles" | "tileproperties" => {
                for (id, value) in members(map) {
                    let mut tile =
                        if key == "tiles" { self.element("tile", value)? } else { self.empty("tile", value)? };
                    tile.children.extend(if key == "tiles" { Vec::new() } else { self.untyped_properties(value)? });
                    tile.set("id", id);
                    own.children.push(tile);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The members of a class, or the properties of an old file.
    fn untyped_properties(&mut self, map: &RawValue) -> Result<Vec<Element>, Refusal> {
        let property = |(name, value): (String, &RawValue)| {
            let mut own = self.empty("property", value)?;
            let of_type = match value.get().as_bytes()[0] {
                b'{' => "class",
                b'[' => "list",
                b'"' => "string",
                b't' | b'f' => "bool",
                _ => "float",
            };
            match of_type {
                "class" => self.add_map(&mut own, "value", value)?,
                "list" => self.add_list(&mut own, "value", value)?,
                _ => own.set("value", scalar(value)),
            }
            own.set("name", name);
            own.set("type", of_type);
            Ok(own)
        };
        members(map).into_iter().map(property).collect()
    }
}

/// Nothing, if it is no map.
fn members(map: &RawValue) -> BTreeMap<String, &RawValue> {
    Deserialize::deserialize(map).unwrap_or_default()
}

fn items(list: &RawValue) -> Vec<&RawValue> {
    Deserialize::deserialize(list).unwrap_or_default()
}

fn scalar(value: &RawValue) -> String {
    String::deserialize(value).unwrap_or_else(|_| value.get().to_owned())
}
