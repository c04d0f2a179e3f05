//! Tilesets, of either kind, and the tiles that a map takes from them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use glam::{UVec2, Vec2};

use super::{Reader, element::Element, objects::outlines_of, properties::properties_of};
use crate::{
    import::{
        art::{Art, ArtFrame, Flip, Stamp},
        files::{Refusal, damaged},
        model::{Area, Tile, TileId},
        names::slug,
    },
    text::Span,
};

const MOST_TILES: u32 = 1 << 16;
const MOST_FRAMES: usize = 256;
/// The bits of a global id that say how its tile is turned.
const TURNING: u32 = 0xf << 28;

/// Those of a map or a template, by the global id of their first tile.
pub(super) type Tilesets = Rc<BTreeMap<u32, Rc<Tileset>>>;

pub(super) struct Tileset {
    pub element: Element,
    /// Its own, or that which it is embedded in.
    file: PathBuf,
    tile_size: UVec2,
    margin: u32,
    spacing: u32,
    /// What it says of each tile, by the tile's id.
    tiles: BTreeMap<u32, Element>,
}

impl Tileset {
    fn new(mut element: Element, file: &Path) -> Result<Self, Refusal> {
        if element.whole("tilecount")? > Some(MOST_TILES) {
            return Err(damaged(&element.place, format!("the tileset has more than the limit of {MOST_TILES} tiles")));
        }
        let mut tiles = BTreeMap::<_, Element>::new();
        for mut tile in element.children.extract_if(.., |child| child.name == "tile") {
            let id = tile.whole("id")?.unwrap_or(0);
            // Old JSON has a tile's properties apart from the rest of it.
            tile.children.extend(tiles.remove(&id).into_iter().flat_map(|earlier| earlier.children));
            tiles.insert(id, tile);
        }
        let tile_size = element.pair(["tilewidth", "tileheight"], Vec2::ONE)?.as_uvec2().max(UVec2::ONE);
        let UVec2 { x: margin, y: spacing } = element.pair(["margin", "spacing"], Vec2::ZERO)?.as_uvec2();
        Ok(Self { element, file: file.to_owned(), tile_size, margin, spacing, tiles })
    }

    fn name(&self) -> &str {
        self.element.text("name")
    }

    pub fn drawing_offset(&self) -> Result<Vec2, Refusal> {
        self.element.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair(["x", "y"], Vec2::ZERO))
    }
}

impl Reader<'_> {
    /// `file` is the one that `owner` is in.
    pub(super) fn tilesets_of(&mut self, owner: &Element, file: &Path) -> Result<Tilesets, Refusal> {
        let mut tilesets = BTreeMap::new();
        for mention in owner.all("tileset") {
            let first = Some(mention.whole("firstgid")?.unwrap_or(1)).filter(|&first| first > 0);
            let first = first.ok_or_else(|| damaged(&mention.place, "`firstgid` must be 1 or more"))?;
            let tileset = match mention.text("source") {
                "" => Tileset::new(mention.clone(), file)?.into(),
                source => self.external_tileset(&file.with_file_name(source))?,
            };
            let owner = format!("the tileset `{}`", tileset.name());
            self.leave_out_properties(&tileset.element, &owner);
            tilesets.insert(first, tileset);
        }
        Ok(tilesets.into())
    }

    fn external_tileset(&mut self, path: &Path) -> Result<Rc<Tileset>, Refusal> {
        let key = path.canonicalize().unwrap_or(path.to_owned());
        if let Some(known) = self.tileset_files.get(&key) {
            return Ok(known.clone());
        }
        let tileset = Tileset::new(self.open(path, "tileset")?, path)?;
        Ok(self.tileset_files.entry(key).or_insert(tileset.into()).clone())
    }

    /// What a global id stands for, unless that is an empty cell.
    pub(super) fn tile<'t>(
        &mut self,
        tilesets: &'t Tilesets,
        gid: u32,
        place: &Span,
    ) -> Result<Option<(TileId, &'t Tileset)>, Refusal> {
        let Some((first, tileset)) = tilesets.range(..=gid & !TURNING).next_back() else {
            if gid & !TURNING != 0 {
                self.notes.leave_out(place, format!("tile {}", gid & !TURNING), "no tileset has it");
            }
            return Ok(None);
        };
        let flip = Flip { x: gid >> 31 & 1 == 1, y: gid >> 30 & 1 == 1, diagonal: gid >> 29 & 1 == 1 };
        let key = (Rc::as_ptr(tileset).addr(), (gid & !TURNING) - first, flip);
        if !self.tiles.contains_key(&key) {
            if self.tiles.len() >= MOST_TILES as usize {
                return Err(damaged(place, format!("the map uses more than the limit of {MOST_TILES} tiles")));
            }
            let tile = self.new_tile(tileset, key.1, flip)?;
            self.tiles.insert(key, self.project.add(tile));
        }
        Ok(Some((self.tiles[&key], tileset)))
    }

    fn new_tile(&mut self, tileset: &Tileset, id: u32, flip: Flip) -> Result<Tile, Refusal> {
        let (own, set) = (tileset.tiles.get(&id), tileset.name());
        let label = format!("tile {id} of `{set}`");
        let mut frames = Vec::new();
        for frame in own.iter().flat_map(|tile| tile.all("frame")) {
            frames.push((frame.whole("tileid")?.unwrap_or(id), frame.whole("duration")?.unwrap_or(100)));
        }
        if let Some(tile) = own.filter(|_| frames.len() > MOST_FRAMES) {
            let cause = format!("it has more than the limit of {MOST_FRAMES} frames");
            self.notes.leave_out(&tile.place, format!("the animation of {label}"), &cause);
        }
        if !(1..=MOST_FRAMES).contains(&frames.len()) {
            frames = vec![(id, 0)];
        }
        let art = self.art(tileset, &frames, flip);
        let size = art.as_ref().map_or(tileset.tile_size, |art| art.size).as_vec2();
        let unturned = if flip.diagonal { Vec2::new(size.y, size.x) } else { size };
        let mut outlines = own.map_or(Ok(Vec::new()), |tile| outlines_of(tile, unturned))?;
        outlines.iter_mut().flat_map(|it| &mut it.points).for_each(|point| *point = flip.point(*point));
        let stem = Some(slug(set)).filter(|name| !name.is_empty()).unwrap_or("tile".to_owned());
        Ok(Tile {
            label,
            name: format!("{set} {id}").trim().to_owned(),
            stem: format!("{stem}_{id}{}", if flip == Flip::default() { "" } else { "_turned" }),
            class: own.map_or("", Element::class).to_owned(),
            properties: own.map(properties_of).unwrap_or_default(),
            area: if self.is_orthogonal { self.area_in_cell(tileset, size)? } else { Area::of(self.tile_size) },
            art,
            outlines,
            is_covered: false,
        })
    }

    /// A tile stands on the bottom left corner of its cell, unless it is made to fit that.
    fn area_in_cell(&self, tileset: &Tileset, size: Vec2) -> Result<Area, Refusal> {
        let (cell, offset) = (self.tile_size, tileset.drawing_offset()?);
        if tileset.element.text("tilerendersize") != "grid" {
            return Ok(Area { corner: Vec2::Y * (cell.y - size.y) + offset, size });
        }
        let keeps_shape = tileset.element.text("fillmode") == "preserve-aspect-fit";
        let fitted = if keeps_shape { size * (cell / size).min_element() } else { cell };
        Ok(Area { corner: (cell - fitted) / 2.0 + offset * fitted / size, size: fitted })
    }

    /// Of some tiles, each with its milliseconds.
    fn art(&mut self, tileset: &Tileset, frames: &[(u32, u32)], flip: Flip) -> Result<Art, String> {
        let frame = |&(id, milliseconds): &(u32, u32)| {
            let mut stamp = self.stamp(tileset, id)?;
            stamp.flip = flip;
            Ok(ArtFrame { stamps: vec![stamp], milliseconds })
        };
        let frames = frames.iter().map(frame).collect::<Result<Vec<_>, String>>()?;
        Ok(Art { size: frames[0].stamps[0].size(), frames })
    }

    fn stamp(&mut self, tileset: &Tileset, id: u32) -> Result<Stamp, String> {
        if let Some((tile, image)) = tileset.tiles.get(&id).and_then(|tile| Some((tile, tile.child("image")?))) {
            let whole = self.image(image, &tileset.file)?;
            let pair = |names, usual: UVec2| tile.pair(names, usual.as_vec2()).map_err(|fault| fault.message);
            let (corner, size) = (pair(["x", "y"], UVec2::ZERO)?, pair(["width", "height"], whole.size())?);
            return whole.part(corner.as_uvec2(), size.as_uvec2());
        }
        let whole = self.image(tileset.element.child("image").ok_or("its tileset has no such tile")?, &tileset.file)?;
        let step = tileset.tile_size + tileset.spacing;
        // As Tiled does, since the image may have changed since the tileset was saved.
        let columns = ((whole.size().x + tileset.spacing).saturating_sub(tileset.margin) / step.x).max(1);
        let corner = UVec2::new(id % columns, id / columns).saturating_mul(step);
        whole.part(corner.saturating_add(UVec2::splat(tileset.margin)), tileset.tile_size)
    }

    /// `file` is the one that names it.
    pub(super) fn image(&mut self, image: &Element, file: &Path) -> Result<Stamp, String> {
        match image.text("source") {
            "" => Err("it is in no file of its own".to_owned()),
            source => self.project.pictures.open(&file.with_file_name(source), image.color("trans")),
        }
    }
}
