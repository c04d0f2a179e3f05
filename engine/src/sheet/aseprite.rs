//! Aseprite's own files.
//!
//! `aseprite-loader` reads the chunks and blends the cels. They are picked out for it here, since it trusts their sizes
//! and indices, and passes over groups and the opacity and order of cels.

use std::collections::BTreeMap;

use aseprite_loader::{
    binary::{
        blend_mode::BlendMode,
        chunk::{Chunk, parse_chunk},
        chunks::{
            cel::{CelChunk, CelContent},
            layer::{LayerChunk, LayerType},
            tags::AnimationDirection,
        },
        color_depth::ColorDepth,
        file::File,
        header::{Header, parse_header},
        image::Image,
        palette::create_palette,
        raw_frame::RawFrame,
    },
    loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection},
};
use glam::UVec2;
use image::RgbaImage;

use super::{Sheet, SheetError, Tag};
use crate::{defs::FrameOrder, limits};

const FRAME_HEADER_BYTES: usize = 16;
/// Layers, cels and tags.
const DRAWN_CHUNKS: [u16; 3] = [0x2004, 0x2005, 0x2018];
const PALETTE_CHUNKS: [u16; 3] = [0x0004, 0x0011, 0x2019];
/// Flags of a layer.
const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;
/// Flags of the header, which say whose opacity is valid.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;

struct Chunks<'a> {
    header: Header,
    frames: Vec<RawFrame<'a>>,
}

impl Sheet {
    pub(crate) fn of_aseprite(bytes: &[u8]) -> Result<Self, SheetError> {
        let chunks = Chunks::read(bytes)?;
        let tags = chunks.all().flat_map(|chunk| if let Chunk::Tags(own) = chunk { &own.tags[..] } else { &[] });
        let tags = tags.map(|tag| Tag {
            name: tag.name.to_owned(),
            first: (*tag.frames.start()).into(),
            last: (*tag.frames.end()).into(),
            order: match tag.animation_direction {
                AnimationDirection::Reverse => FrameOrder::Backward,
                AnimationDirection::PingPong | AnimationDirection::PingPongReverse => FrameOrder::PingPong,
                _ => FrameOrder::Forward,
            },
        });
        let size = UVec2::new(chunks.header.width.into(), chunks.header.height.into());
        let sheet = Self::new(size, chunks.frames.iter().map(|frame| frame.duration.into()).collect(), tags.collect())?;
        let is_tilemap =
            |(layer, opacity): &(&LayerChunk, f32)| layer.layer_type == LayerType::Tilemap && *opacity > 0.0;
        Ok(Self { has_tilemaps: chunks.layers().iter().any(is_tilemap), ..sheet })
    }
}

pub(super) fn draw(bytes: &[u8], mut put: impl FnMut(usize, &RgbaImage)) -> Result<(), SheetError> {
    let file = Chunks::read(bytes)?.flattened()?;
    // Blending would panic on a cel that cannot be unpacked.
    for (index, image) in file.images.iter().enumerate() {
        let length = 4 * usize::from(image.width) * usize::from(image.height);
        if !image.compressed && file.file.header.color_depth == ColorDepth::Rgba && image.data.len() != length {
            return Err(damaged("a cel has the wrong length"));
        }
        file.load_image(index, &mut vec![0; length]).map_err(damaged)?;
    }
    for index in 0..file.frames.len() {
        let mut frame = RgbaImage::new(file.size().0.into(), file.size().1.into());
        file.render_frame(index, &mut frame, &LayerSelection::All).map_err(damaged)?;
        put(index, &frame);
    }
    Ok(())
}

impl<'a> Chunks<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, SheetError> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| damaged("it does not begin as one"))?;
        let is_indexed = header.color_depth == ColorDepth::Indexed;
        let word = |block: &[u8], at: usize| u16::from_le_bytes([block[at], block[at + 1]]);
        let mut frames = Vec::new();
        for number in 1..=header.frames.max(1) {
            let fault = || damaged(format!("frame {number} is damaged or cut short"));
            let frame = take_block(&mut rest, FRAME_HEADER_BYTES).ok_or_else(fault)?;
            let (mut unread, mut chunks) = (&frame[FRAME_HEADER_BYTES..], Vec::new());
            while !unread.is_empty() {
                let chunk = take_block(&mut unread, 6).ok_or_else(fault)?;
                if DRAWN_CHUNKS.contains(&word(chunk, 4)) || is_indexed && PALETTE_CHUNKS.contains(&word(chunk, 4)) {
                    chunks.push(parse_chunk(chunk).map_err(|_| fault())?.1);
                }
            }
            frames.push(RawFrame { duration: word(frame, 8), chunks });
        }
        Ok(Self { header, frames })
    }

    fn all(&self) -> impl Iterator<Item = &Chunk<'a>> {
        self.frames.iter().flat_map(|frame| &frame.chunks)
    }

    /// Each with its opacity times that of its groups, which is 0 if any is hidden.
    fn layers<'s>(&'s self) -> Vec<(&'s LayerChunk<'a>, f32)> {
        let mut above = Vec::<f32>::new();
        let layers = self.all().filter_map(|chunk| if let Chunk::Layer(layer) = chunk { Some(layer) } else { None });
        let with_opacity = |layer: &'s LayerChunk<'a>| {
            let validity = if layer.layer_type == LayerType::Group { GROUP_OPACITY } else { LAYER_OPACITY };
            let own = match (layer.flags.bits() & (VISIBLE | REFERENCE), self.header.flags & validity) {
                (VISIBLE, 0) => 1.0,
                (VISIBLE, _) => f32::from(layer.opacity) / 255.0,
                _ => 0.0,
            };
            above.truncate(layer.child_level.into());
            let opacity = own * above.last().unwrap_or(&1.0);
            above.push(opacity);
            (layer, opacity)
        };
        layers.map(with_opacity).collect()
    }

    /// A file in which each cel that shows has a layer to itself.
    fn flattened(self) -> Result<AsepriteFile<'a>, SheetError> {
        let own_layers = self.layers();
        let (mut layers, mut frames, mut images, mut pixels) = (Vec::new(), Vec::new(), Vec::<Image>::new(), 0);
        let mut originals = BTreeMap::new();
        for (number, frame) in (0..).zip(&self.frames) {
            let mut own: Vec<&CelChunk<'a>> = frame
                .chunks
                .iter()
                .filter_map(|chunk| if let Chunk::Cel(cel) = chunk { Some(cel) } else { None })
                .collect();
            own.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
            let mut cels = Vec::new();
            for cel in own {
                let shown = own_layers.get(usize::from(cel.layer_index)).filter(|(_, opacity)| *opacity > 0.0);
                let Some((layer, opacity)) = shown else { continue };
                let image = match &cel.content {
                    CelContent::Image(image) => {
                        originals.insert((number, cel.layer_index), image);
                        image
                    }
                    CelContent::LinkedCel { frame_position } => {
                        let Some(&image) = originals.get(&(u32::from(*frame_position), cel.layer_index)) else {
                            continue;
                        };
                        image
                    }
                    _ => continue,
                };
                pixels += u64::from(image.width.max(1)) * u64::from(image.height.max(1));
                let (origin, size) = ((cel.x, cel.y), (image.width, image.height));
                cels.push(FrameCel { origin, size, layer_index: layers.len(), image_index: images.len() });
                images.push(image.clone());
                layers.push(Layer {
                    name: String::new(),
                    opacity: (f32::from(cel.opacity) * opacity).round() as u8,
                    blend_mode: if let BlendMode::Unknown(_) = layer.blend_mode {
                        BlendMode::Normal
                    } else {
                        layer.blend_mode
                    },
                    visible: true,
                    layer_type: LayerType::Normal,
                });
            }
            frames.push(Frame { duration: frame.duration, origin: (0, 0), cels });
        }
        if pixels > limits::CEL_PIXELS {
            return Err(SheetError::TooCostly);
        }
        let palette = create_palette(&self.header, &self.frames).ok();
        let file = File { header: self.header, palette, layers: vec![], frames: vec![], tags: vec![], slices: vec![] };
        Ok(AsepriteFile { file, layers, frames, tags: Vec::new(), images })
    }
}

/// A frame or a chunk, which begins with its own length.
fn take_block<'a>(bytes: &mut &'a [u8], least: usize) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_off(..length).filter(|_| length >= least)
}

fn damaged(cause: impl ToString) -> SheetError {
    SheetError::Damaged { format: "Aseprite file", cause: cause.to_string() }
}
