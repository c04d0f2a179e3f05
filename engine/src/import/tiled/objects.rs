//! Objects, their templates, and the collision shapes of tiles.

use std::rc::Rc;

use glam::Vec2;

use super::{
    Reader,
    element::Element,
    properties::properties_of,
    tilesets::{Tileset, Tilesets},
};
use crate::{
    defs::Degrees,
    import::{
        files::Refusal,
        levels::check_object_count,
        model::{Area, Figure, Object, Outline},
    },
    sim::turned,
};

pub(super) struct Template {
    object: Element,
    tilesets: Tilesets,
}

impl Reader<'_> {
    pub(super) fn objects(&mut self, layer: &Element) -> Result<Vec<Object>, Refusal> {
        let mut objects = Vec::new();
        for written in layer.all("object") {
            self.objects_read += 1;
            check_object_count(self.objects_read, &written.place)?;
            let (element, tilesets) = self.with_its_template(written)?;
            objects.extend(self.object(&element, &tilesets)?);
        }
        if layer.text("draworder") != "index" {
            // Those that are not drawn stay in the order in which they were made.
            let depth = |object: &Object| object.tile.map_or(f32::MIN, |_| object.anchor.y);
            objects.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        }
        Ok(objects)
    }

    /// With the tilesets that its `gid` counts in.
    fn with_its_template(&mut self, written: &Element) -> Result<(Element, Tilesets), Refusal> {
        let mut object = written.clone();
        if written.text("template").is_empty() {
            return Ok((object, self.tilesets.clone()));
        }
        let path = self.path.with_file_name(written.text("template"));
        if !self.templates.contains_key(&path) {
            let root = self.open(&path, "template")?;
            let (object, tilesets) = (root.child("object").unwrap_or(&root).clone(), self.tilesets_of(&root, &path)?);
            self.templates.insert(path.clone(), Rc::new(Template { object, tilesets }));
        }
        let template = &self.templates[&path];
        object.attributes = template.object.attributes.clone().into_iter().chain(object.attributes).collect();
        object.children.splice(..0, template.object.children.iter().cloned());
        Ok((object, if written.text("gid").is_empty() { &template.tilesets } else { &self.tilesets }.clone()))
    }

    fn object(&mut self, element: &Element, tilesets: &Tilesets) -> Result<Option<Object>, Refusal> {
        let (place, name) = (element.place.clone(), element.text("name").to_owned());
        // Before Tiled 0.11 there were no ids.
        let (id, label) = match element.text("id") {
            "" | "0" => (format!("#{}", self.objects_read), format!("object number {}", self.objects_read)),
            id => (id.to_owned(), format!("object {id}")),
        };
        let label = if name.is_empty() { label } else { format!("the object `{name}`") };
        let (anchor, size) = (element.pair(["x", "y"], Vec2::ZERO)?, element.pair(["width", "height"], Vec2::ZERO)?);
        let cause = match (element.truth("visible", true), element.child("text")) {
            (false, _) => Some("it is hidden"),
            (_, text) => text.map(|_| "a level has no text of its own; a cue or the HUD can show some"),
        };
        if let Some(cause) = cause {
            self.notes.leave_out(&place, label, cause);
            return Ok(None);
        }
        let tile = self.tile(tilesets, element.whole("gid")?.unwrap_or(0), &place)?;
        let (mut area, mut properties) = (Area::of(size), properties_of(element));
        if let Some((tile, tileset)) = tile {
            let tile = &self.project.tiles[tile.0];
            area = area_of_tile(tileset, tile.art.as_ref().map_or(tile.area.size, |art| art.size.as_vec2()), size)?;
            properties = tile.properties.clone().into_iter().chain(properties).collect();
        }
        Ok(Some(Object {
            id,
            label,
            name,
            class: element.class().to_owned(),
            place,
            properties,
            anchor,
            area,
            pivot: Vec2::splat(0.5),
            degrees: element.number("rotation", 0.0)? % 360.0,
            opacity: element.number("opacity", 1.0)?.clamp(0.0, 1.0),
            figure: figure_of(element)?,
            tile: tile.map(|(tile, _)| tile),
        }))
    }
}

/// From its anchor. An object that gives no size has that of its tile.
fn area_of_tile(tileset: &Tileset, natural: Vec2, given: Vec2) -> Result<Area, Refusal> {
    let size = Vec2::select(given.cmpgt(Vec2::ZERO), given, natural);
    let pivot = match tileset.element.text("objectalignment") {
        "" | "unspecified" => Vec2::Y,
        word => {
            let share = |low, high| {
                if word.contains(low) {
                    0.0
                } else if word.contains(high) {
                    1.0
                } else {
                    0.5
                }
            };
            Vec2::new(share("left", "right"), share("top", "bottom"))
        }
    };
    let keeps_shape = tileset.element.text("fillmode") == "preserve-aspect-fit";
    let drawn = if keeps_shape { natural * (size / natural).min_element() } else { size };
    Ok(Area { corner: (size - drawn) / 2.0 - pivot * size + tileset.drawing_offset()? * drawn / natural, size: drawn })
}

fn figure_of(object: &Element) -> Result<Figure, Refusal> {
    let Some(line) = object.all("polygon").chain(object.all("polyline")).next_back() else {
        return Ok(if object.child("ellipse").is_some() { Figure::Ellipse } else { Figure::Box });
    };
    let point = |written: &str| {
        let (x, y) = written.split_once(',').unwrap_or((written, ""));
        Ok(Vec2::new(line.as_number("points", x)?, line.as_number("points", y)?))
    };
    let points = line.text("points").split_whitespace().map(point).collect::<Result<_, Refusal>>()?;
    Ok(Figure::Line { points, is_closed: line.name == "polygon" })
}

/// `size` is that of the tile's picture.
pub(super) fn outlines_of(tile: &Element, size: Vec2) -> Result<Vec<Outline>, Refusal> {
    let mut outlines = Vec::new();
    for shape in tile.all("objectgroup").flat_map(|group| group.all("object")) {
        let (anchor, angle) = (shape.pair(["x", "y"], Vec2::ZERO)?, Degrees(shape.number("rotation", 0.0)?));
        let corners = Area::of(shape.pair(["width", "height"], Vec2::ZERO)?).corners().into();
        let (points, is_round): (Vec<_>, _) = match figure_of(shape)? {
            Figure::Line { points, .. } => (points, false),
            figure => (corners, matches!(figure, Figure::Ellipse)),
        };
        if points.iter().any(|point| *point != points[0]) {
            let points = points.into_iter().map(|point| (anchor + turned(point, angle)) / size).collect();
            outlines.push(Outline { points, is_round });
        }
    }
    Ok(outlines)
}
