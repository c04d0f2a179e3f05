//! Layers of tiles, as grids.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::{
    Converter,
    fields::record_of,
    kinds::{Piece, Variant},
    outline::Body,
    scenery::Decoration,
};
use crate::{
    defs::DefType,
    import::{
        model::{Area, Layer, Tile, TileId},
        names::first_free,
        writing::{grid, lines, pair},
    },
    limits,
    text::quote,
};

/// What one tile of a layer puts in each of its cells.
#[derive(Default)]
struct Filling {
    entity: Option<Occupant>,
    decoration: Option<char>,
}

struct Occupant {
    kind: String,
    /// `None` for one that is not in the middle of its cell, and so has to be placed freely.
    symbol: Option<char>,
    /// From the corner of the cell.
    centre: Vec2,
    is_solid: bool,
}

impl Converter<'_> {
    pub(super) fn add_cells(&mut self, layer: &Layer, cells: &[(IVec2, TileId)], depths: &[i8]) -> Decoration {
        let (frame, is_in_front) = (self.level.frame, self.level.has_seen_entity);
        let empty = vec![vec!['.'; frame.cells.x as usize]; frame.cells.y as usize];
        let (mut entities, mut decoration, mut fillings) = (None, None, BTreeMap::new());
        for (cell, tile) in cells {
            let filling = fillings.entry(tile).or_insert_with(|| {
                self.filling(&self.tiles[tile.0], layer, depths.first().copied().unwrap_or(0), is_in_front)
            });
            let cell = cell + frame.whole_cells_of(layer);
            let at = cell - frame.first_cell;
            let paint = |rows: &mut Option<Vec<Vec<char>>>, symbol| {
                rows.get_or_insert_with(|| empty.clone())[at.y as usize][at.x as usize] = symbol;
            };
            filling.decoration.into_iter().for_each(|symbol| paint(&mut decoration, symbol));
            let Some(Occupant { kind, symbol, centre, is_solid }) = &filling.entity else { continue };
            self.level.entity_count += 1;
            self.level.solid_cells.extend(is_solid.then_some((at.y, at.x)));
            match symbol {
                Some(symbol) => paint(&mut entities, *symbol),
                None => {
                    let at = pair(frame.place(cell.as_vec2() * frame.tile + centre));
                    self.level.things.push(format!("(kind: {}, at: {at})", quote(kind)));
                }
            }
        }
        let written = |rows: Vec<Vec<char>>| grid(&Vec::from_iter(rows.into_iter().map(String::from_iter)));
        let rest_of_offset = layer.appearance.offset - frame.whole_cells_of(layer).as_vec2() * frame.tile;
        if let Some(rows) = entities {
            if rest_of_offset != Vec2::ZERO {
                let what = format!("part of the offset of {}", layer.label());
                self.leave_out(&layer.place, what, "its entities are moved by whole tiles");
            }
            self.add_grid(layer, written(rows));
        }
        let offset = rest_of_offset * frame.scale;
        Decoration { grid: decoration.map(written), offset, ornaments: Vec::new(), is_in_front }
    }

    fn filling(&mut self, tile: &Tile, layer: &Layer, depth: i8, is_in_front: bool) -> Filling {
        let cell = Area::of(self.level.frame.tile);
        let piece = Piece {
            label: &tile.label,
            place: &layer.place,
            layer,
            class: "",
            tile: Some(tile),
            slot: Body::filling(cell, false),
            drawn: tile.area,
            tint: layer.appearance.tint,
            depth,
        };
        let (parts, mut properties) = (self.parts(piece), tile.properties.clone());
        let mut filling = Filling::default();
        if let Some((mut variant, body)) = parts.entity {
            if parts.is_seen && variant.fields.0.contains_key("look.scale") && tile.area.size.cmpgt(cell.size).any() {
                let what = format!("the order in which the tiles of {} overlap", layer.label());
                self.leave_out(&layer.place, what, "entities are drawn kind by kind; decoration keeps its order");
            }
            self.add_fields(&mut variant, &mut properties, piece.place);
            let known = self.variables_of(&variant);
            self.take_variables(&mut properties, known).write_values(&mut variant.fields);
            self.note_entity(&variant, layer, parts.is_seen);
            let (kind, is_solid) = (self.name_of(&variant), self.is_solid(&variant));
            let fills_the_cell = body.centre().abs_diff_eq(cell.centre(), 0.01) || layer.holds_drops();
            let symbol = fills_the_cell.then(|| self.symbol_for(&kind));
            filling.entity = Some(Occupant { kind, symbol, centre: body.centre(), is_solid });
        }
        if parts.is_decoration {
            let kind = self.decoration_kind(tile, piece, cell, is_in_front);
            filling.decoration = Some(self.symbol_for(&kind));
        }
        self.leave_out_rest(&properties, &tile.label, &[record_of(DefType::Kind, None)], piece.place);
        filling
    }

    fn is_solid(&self, variant: &Variant) -> bool {
        let is_tagged = |walls| variant.kind.is_none_or(|kind| self.original.content.is_tagged(kind, walls));
        self.game.walls.is_some_and(is_tagged)
    }

    fn add_grid(&mut self, layer: &Layer, rows: String) {
        match (layer.holds_drops(), &mut self.level.fields) {
            (true, fields) if !fields.0.contains_key("drops") => fields.set("drops", rows),
            (true, _) => self.leave_out(&layer.place, layer.label(), "a level has one grid of drops"),
            (false, fields) if !fields.0.contains_key("grid") => fields.set("grid", rows),
            (false, _) => self.add_layer(layer, vec![format!("grid: {rows}")]),
        }
    }

    /// Given its fields other than its name.
    pub(super) fn add_layer(&mut self, layer: &Layer, fields: Vec<String>) {
        if self.level.layers.len() == limits::LAYERS {
            let cause = format!("a level has a grid, one of drops and {} further layers", limits::LAYERS);
            return self.leave_out(&layer.place, layer.label(), &cause);
        }
        // Patches tell layers apart by their names.
        let name = first_free(&layer.name, ' ', |name| self.level.layer_names.insert(name.to_lowercase()));
        self.level.layers.push(lines('(', [format!("name: {}", quote(&name))].into_iter().chain(fields)));
    }

    /// The kind's initial if that is free, so that the grid can be read.
    fn symbol_for(&mut self, kind: &str) -> char {
        if let Some(&known) = self.level.legend.get(kind) {
            return known;
        }
        let initial = kind.rsplit(':').next().and_then(|name| name.chars().next()).filter(char::is_ascii_alphabetic);
        let others = ('a'..='z')
            .chain('A'..='Z')
            .chain('0'..='9')
            .chain(('À'..='ʯ').chain('一'..).filter(|c| c.is_alphabetic()));
        let symbol = initial.into_iter().chain(others).find(|&symbol| self.level.symbols.insert(symbol));
        *self.level.legend.entry(kind.to_owned()).or_insert(symbol.unwrap_or('?'))
    }
}
