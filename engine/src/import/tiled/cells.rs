//! Unpacks the tiles of a layer.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{IVec2, Vec2};

use super::{
    Reader,
    element::{Element, whole_number},
};
use crate::{
    import::{
        files::{Refusal, damaged},
        model::TileId,
    },
    limits,
};

/// In all layers together.
const MOST_CELLS: u64 = 20 * (limits::GRID_SIDE * limits::GRID_SIDE) as u64;

impl Reader<'_> {
    pub(super) fn cells(&mut self, layer: &Element) -> Result<Vec<(IVec2, TileId)>, Refusal> {
        let mut cells = Vec::new();
        let is_chunked = self.is_infinite && (layer.child("chunk").is_some() || layer.text("data").trim().is_empty());
        let blocks = if is_chunked { layer.all("chunk").collect() } else { vec![layer] };
        for block in blocks {
            let corner = block.pair(["x", "y"], Vec2::ZERO)?.as_ivec2();
            let IVec2 { x: width, y: height } = block.pair(["width", "height"], self.size)?.as_ivec2().max(IVec2::ZERO);
            self.cells_read += (width as u64 * height as u64).max(256);
            if width.max(height) as usize > limits::GRID_SIDE || self.cells_read > MOST_CELLS {
                let side = limits::GRID_SIDE;
                let message = format!(
                    "the layers are larger than the limit of {side} × {side} tiles each, or {MOST_CELLS} in all"
                );
                return Err(damaged(&block.place, message));
            }
            let data = block.attributes.get("data").ok_or_else(|| damaged(&block.place, "this layer has no `data`"))?;
            let expected = (width * height) as usize;
            let gids = gids(layer, data, expected).map_err(|cause| damaged(&block.place, cause))?;
            if gids.len() != expected {
                let holds = if gids.len() > expected { "more" } else { "fewer" };
                return Err(damaged(
                    &block.place,
                    format!("this should hold {width} × {height} tiles, and holds {holds}"),
                ));
            }
            let tilesets = self.tilesets.clone();
            for (at, gid) in (0..).zip(gids) {
                let tile = self.tile(&tilesets, gid, &layer.place)?;
                cells.extend(tile.map(|(tile, _)| (corner + IVec2::new(at % width, at / width), tile)));
            }
        }
        cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
        Ok(cells)
    }
}

/// No more than one beyond those expected is unpacked.
fn gids(layer: &Element, data: &str, expected: usize) -> Result<Vec<u32>, String> {
    match layer.text("encoding") {
        "" | "csv" => {
            let gid = |text: &str| whole_number(text).ok_or_else(|| format!("`{}` is no tile", text.trim()));
            data.trim().split_terminator(',').take(expected + 1).map(gid).collect()
        }
        "base64" => {
            let damaged = |cause: &dyn std::fmt::Display| format!("the tiles cannot be unpacked: {cause}");
            let packed =
                BASE64_STANDARD.decode(data.split_whitespace().collect::<String>()).map_err(|error| damaged(&error))?;
            let reader: Box<dyn Read> = match layer.text("compression") {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => {
                    Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?)
                }
                other => return Err(format!("there is no compression `{other}`")),
            };
            let mut bytes = Vec::new();
            reader.take(4 * (expected as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
            Ok(bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
        }
        other => Err(format!("there is no encoding `{other}`")),
    }
}
