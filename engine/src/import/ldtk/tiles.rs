//! The cells of tile layers, auto layers and IntGrids.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2, Vec2};

use super::{
    Reader,
    schema::{self, LayerDefinition, text},
};
use crate::{
    defs::Color,
    import::{
        art::{Art, Flip, Stamp},
        files::{Refusal, damaged},
        ledger::fingerprint,
        model::{Area, Outline, Properties, Tile, TileId},
        names::slug,
    },
    text::Span,
};

/// In all levels together.
const MOST_CELLS: usize = 20 << 20;

/// That of a level, which all its layers are cut to.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub side: i32,
    pub cells: IVec2,
}

type Cells = Vec<(IVec2, TileId)>;

impl Grid {
    /// Those that a square reaches into, in reading order.
    fn under(self, corner: IVec2, side: i32) -> impl Iterator<Item = IVec2> {
        let cell_at = |point: IVec2| point.div_euclid(IVec2::splat(self.side));
        let last = cell_at(corner.saturating_add(IVec2::splat(side - 1))).min(self.cells - 1);
        let first = cell_at(corner).max(IVec2::ZERO);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }
}

impl Reader<'_> {
    /// Tiles can lie on top of each other and between cells, so each cell gets a picture of all that is in it.
    pub(super) fn stacks(&mut self, layer: &schema::Layer, grid: Grid, place: &Span) -> Result<Cells, Refusal> {
        let tileset = self.definitions.tilesets.iter().find(|it| Some(it.uid) == layer.tileset);
        let (set, side) = tileset.map_or(("", 1), |it| (&it.identifier, it.tile_grid_size));
        let (whole, offset) = (self.tileset(layer.tileset), IVec2::new(layer.offset_x.into(), layer.offset_y.into()));
        let mut stacks = BTreeMap::<_, (u32, Vec<Stamp>)>::new();
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let mut stamp = match whole.clone().and_then(|it| it.part(tile.src.into(), UVec2::splat(side.into()))) {
                Ok(stamp) => stamp,
                Err(cause) => {
                    self.notes.leave_out(place, format!("a tile of the layer `{}`", text(layer.identifier)), &cause);
                    continue;
                }
            };
            stamp.flip = Flip { diagonal: false, x: tile.flips & 1 != 0, y: tile.flips & 2 != 0 };
            stamp.opacity = (tile.opacity.unwrap_or(1.0) * 255.0).round() as u8;
            let corner = IVec2::from(tile.px).saturating_add(offset);
            for cell in grid.under(corner, side.into()) {
                self.fill_a_cell(place)?;
                stamp.at = corner - cell * grid.side;
                stacks.entry((cell.y, cell.x)).or_insert((tile.id, Vec::new())).1.push(stamp);
            }
        }
        let size = UVec2::splat(grid.side as u32);
        let tile = |((y, x), (id, stamps)): ((i32, i32), (u32, Vec<Stamp>))| {
            let tile = self.stacks.entry(stamps).or_insert_with_key(|stamps| {
                let is_plain = matches!(stamps[..], [only] if only.at == IVec2::ZERO && only.flip == Flip::default());
                // By what is in it, so that it keeps its name from one import to the next.
                let mark = fingerprint(&Vec::from_iter(stamps.iter().flat_map(Stamp::looks)));
                let stem =
                    format!("{}_{id}", slug(set)) + &if is_plain { String::new() } else { format!("_{}", &mark[10..]) };
                let name = if is_plain { format!("{} {id}", set.replace('_', " ")) } else { String::new() };
                let art = Art::still(size, stamps.clone());
                self.project.add(Tile { name, ..plain_tile(format!("tile {id} of `{set}`"), stem, art, grid) })
            });
            (IVec2::new(x, y), *tile)
        };
        Ok(stacks.into_iter().map(tile).collect())
    }

    pub(super) fn values(
        &mut self,
        layer: &schema::Layer,
        definition: &LayerDefinition,
        grid: Grid,
        is_covered: bool,
        place: &Span,
    ) -> Result<Cells, Refusal> {
        let (name, side) = (text(layer.identifier), i32::from(layer.grid_size.get()));
        let offset = IVec2::new(layer.offset_x.into(), layer.offset_y.into());
        if side % grid.side != 0 || offset % grid.side != IVec2::ZERO {
            let what = format!("the exact place of the cells of `{name}`");
            self.notes.leave_out(place, what, "they are fitted to the level's finest grid");
        }
        let mut cells = BTreeMap::new();
        for (index, &value) in (0..).zip(&layer.int_grid_csv).filter(|(_, value)| **value != 0) {
            let tile = *self.values.entry((definition.uid, value, is_covered)).or_insert_with(|| {
                let own = definition.int_grid_values.iter().find(|it| it.value == value);
                let class = own.and_then(|it| it.identifier.clone()).unwrap_or_else(|| format!("{name}_{value}"));
                let color = own.and_then(|it| Color::parse(&it.color)).unwrap_or(Color([160, 160, 160, 255]));
                let art = self.project.pictures.swatch(color, true);
                let plain = plain_tile(format!("value {value} of `{name}`"), slug(&class), art, grid);
                let (name, outlines) = (class.replace('_', " "), vec![Outline::whole()]);
                self.project.add(Tile { name, class, outlines, is_covered, ..plain })
            });
            let own = UVec2::new(index % layer.columns.max(1), index / layer.columns.max(1)).as_ivec2();
            for cell in grid.under(own.saturating_mul(IVec2::splat(side)).saturating_add(offset), side) {
                self.fill_a_cell(place)?;
                cells.insert((cell.y, cell.x), tile);
            }
        }
        Ok(cells.into_iter().map(|((y, x), tile)| (IVec2::new(x, y), tile)).collect())
    }

    fn fill_a_cell(&mut self, place: &Span) -> Result<(), Refusal> {
        self.cells_filled += 1;
        match self.cells_filled > MOST_CELLS {
            true => Err(damaged(place, format!("the levels have more than the limit of {MOST_CELLS} tiles in all"))),
            false => Ok(()),
        }
    }
}

fn plain_tile(label: String, stem: String, art: Art, grid: Grid) -> Tile {
    Tile { area: Area::of(Vec2::splat(grid.side as f32)), ..picture_tile(label, stem, art) }
}

pub(super) fn picture_tile(label: String, stem: String, art: Art) -> Tile {
    Tile {
        label,
        name: String::new(),
        stem,
        class: String::new(),
        properties: Properties::new(),
        area: Area::of(art.size.as_vec2()),
        art: Ok(art),
        outlines: Vec::new(),
        is_covered: false,
    }
}
