//! Layers: out of their groups, and those of tiles into grids.

use glam::{IVec2, Vec2};
use tiled::{ChunkData, Layer, LayerTile, LayerType, TileLayer};

use super::{Converter, fields::flatten, pictures::Flip};
use crate::{
    defs::DefType,
    import::draft::slug,
    text::{Span, quote},
};

/// A layer that shows and is no group.
pub(super) struct Sheet<'m> {
    pub layer: Layer<'m>,
    /// With those of its groups.
    pub offset: Vec2,
    pub place: Span,
}

impl<'m> Sheet<'m> {
    /// Its tiles, each with its cell of the map, in reading order.
    pub fn tiles(&self, tile_size: Vec2) -> Vec<(IVec2, LayerTile<'m>)> {
        let block = |corner: IVec2, width: u32, height: u32| {
            (0..(width * height) as i32).map(move |at| corner + IVec2::new(at % width as i32, at / width as i32))
        };
        let Some(layer) = self.layer.as_tile_layer() else { return Vec::new() };
        let mut cells: Vec<_> = match &layer {
            TileLayer::Finite(finite) => block(IVec2::ZERO, finite.width(), finite.height()).collect(),
            TileLayer::Infinite(infinite) => {
                let corners = infinite.chunks().map(|(chunk, _)| {
                    IVec2::from(chunk) * IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32)
                });
                corners.flat_map(|corner| block(corner, ChunkData::WIDTH, ChunkData::HEIGHT)).collect()
            }
        };
        cells.sort_by_key(|cell| (cell.y, cell.x));
        let shift = (self.offset / tile_size).round().as_ivec2();
        cells.into_iter().filter_map(|cell| Some((cell + shift, layer.get_tile(cell.x, cell.y)?))).collect()
    }

    pub fn holds_drops(&self) -> bool {
        [&self.layer.name, &self.layer.user_type].iter().any(|word| word.eq_ignore_ascii_case("drops"))
    }
}

impl Converter<'_> {
    /// From the bottom up.
    pub(super) fn sheets<'m>(&mut self, layers: Vec<Layer<'m>>, offset: Vec2) -> Vec<Sheet<'m>> {
        let mut sheets = Vec::new();
        for layer in layers {
            let place = self.places.layers.get(&layer.id()).unwrap_or(&self.places.map).clone();
            let (owner, offset) =
                (format!("the layer `{}`", layer.name), offset + Vec2::new(layer.offset_x, layer.offset_y));
            if !layer.visible {
                self.leave_out(&place, owner, "it is hidden");
                continue;
            }
            let looks = [
                ("opacity", layer.opacity < 1.0),
                ("tint", layer.tint_color.is_some()),
                ("parallax", layer.parallax_x != 1.0 || layer.parallax_y != 1.0),
            ];
            for (look, _) in looks.into_iter().filter(|(_, is_set)| *is_set) {
                self.leave_out(&place, format!("the {look} of {owner}"), "a layer has no look of its own");
            }
            self.leave_out_rest(&flatten(&layer.properties), &owner, &[], &place);
            match layer.layer_type() {
                LayerType::Group(group) => sheets.extend(self.sheets(group.layers().collect(), offset)),
                _ => sheets.push(Sheet { layer, offset, place }),
            }
        }
        sheets
    }

    pub(super) fn rows(&mut self, sheet: &Sheet, tiles: &[(IVec2, LayerTile)]) -> Vec<String> {
        let (frame, name) = (self.frame, &sheet.layer.name);
        if sheet.offset % frame.tile != Vec2::ZERO {
            self.leave_out(
                &sheet.place,
                format!("part of the offset of the layer `{name}`"),
                "it is moved by whole tiles",
            );
        }
        let mut rows = vec![vec!['.'; frame.cells.x as usize]; frame.cells.y as usize];
        for (cell, tile) in tiles {
            let (tileset, flip) = (tile.get_tileset(), Flip { diagonal: tile.flip_d, x: tile.flip_h, y: tile.flip_v });
            let key = (std::ptr::from_ref(tileset).addr(), tile.id(), flip);
            let symbol = self.symbols.get(&key).copied().unwrap_or_else(|| {
                if Vec2::new(tileset.tile_width as f32, tileset.tile_height as f32) != frame.tile {
                    self.leave_out(
                        &sheet.place,
                        format!("the size of the tiles of `{}`", tileset.name),
                        "in a tile layer, each fills one cell",
                    );
                }
                let variant = self.variant_of_tile(tileset, tile.id(), flip, &sheet.place);
                let kind = self.name_of(&variant);
                self.symbol_for(kind)
            });
            self.symbols.insert(key, symbol);
            let at = (cell - frame.first_cell).as_usizevec2();
            rows[at.y][at.x] = symbol;
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    pub(super) fn backdrop(&mut self, sheet: &Sheet) -> Option<String> {
        let layer = sheet.layer.as_image_layer()?;
        let owner = format!("the picture of the layer `{}`", sheet.layer.name);
        let png = self
            .pictures
            .whole(layer.image.as_ref()?)
            .map_err(|cause| self.leave_out(&sheet.place, &owner, &cause))
            .ok()?;
        self.leave_out(&sheet.place, format!("the place and size of {owner}"), "it is stretched over the field");
        let sprite =
            self.free_stem(DefType::Sprite, format!("backdrop_{}", slug(&sheet.layer.name)).trim_end_matches('_'));
        self.draft.files.insert(format!("sprites/{sprite}.png"), png);
        Some(format!("(sprite: {})", quote(&sprite)))
    }

    /// The kind's initial if that is free, so that the grid can be read.
    fn symbol_for(&mut self, kind: String) -> char {
        let initial = kind.rsplit(':').next().and_then(|name| name.chars().next()).filter(char::is_ascii_alphabetic);
        let others = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain(('À'..).filter(|c| c.is_alphabetic()));
        let known = self.legend.iter().find(|(_, other)| **other == kind).map(|(symbol, _)| *symbol);
        let symbol = known
            .or_else(|| initial.into_iter().chain(others).find(|symbol| !self.legend.contains_key(symbol)))
            .unwrap_or('?');
        self.legend.insert(symbol, kind);
        symbol
    }
}
