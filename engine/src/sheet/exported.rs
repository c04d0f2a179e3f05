//! A PNG with the JSON that Aseprite exports beside it.

use std::io::Cursor;

use glam::UVec2;
use image::{ImageFormat, ImageReader, Limits, RgbaImage, imageops};
use serde::Deserialize;
use serde_json::Value;

use super::{Sheet, SheetError, Tag};
use crate::{defs::FrameOrder, limits};

#[derive(Deserialize)]
struct Description {
    /// A list, or a map by names.
    frames: Value,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cut {
    frame: Area,
    /// A quarter turn clockwise, in the picture.
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies in its whole.
    #[serde(default)]
    sprite_source_size: Area,
    source_size: Option<Area>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

impl Sheet {
    pub(crate) fn of_json(text: &str) -> Result<Self, SheetError> {
        let damaged = |cause: String| SheetError::Damaged { format: "description of a sheet", cause };
        let Description { frames, meta } = serde_json::from_str(text).map_err(|error| damaged(error.to_string()))?;
        let frames = if let Value::Object(named) = frames { named.into_values().collect() } else { frames };
        let cuts = Vec::<Cut>::deserialize(frames).map_err(|error| damaged(format!("in `frames`, {error}")))?;
        let sizes = cuts.iter().map(|cut| cut.source_size.unwrap_or(cut.frame));
        let size = sizes.map(|size| UVec2::new(size.w.into(), size.h.into())).reduce(UVec2::max);
        let tags = meta.frame_tags.into_iter().map(|FrameTag { name, from, to, direction }| {
            let order = match &*direction {
                "reverse" => FrameOrder::Backward,
                "pingpong" | "pingpong_reverse" => FrameOrder::PingPong,
                _ => FrameOrder::Forward,
            };
            Tag { name, first: from, last: to, order }
        });
        let times = cuts.iter().map(|cut| cut.duration.unwrap_or(100)).collect();
        let sheet = Self::new(size.ok_or(damaged("it has no frames".into()))?, times, tags.collect())?;
        Ok(Self { cuts: Some(cuts), ..sheet })
    }
}

pub(super) fn draw(
    png: &[u8],
    cuts: &[Cut],
    size: UVec2,
    mut put: impl FnMut(usize, &RgbaImage),
) -> Result<(), SheetError> {
    let (mut reader, mut bounds) = (ImageReader::with_format(Cursor::new(png), ImageFormat::Png), Limits::default());
    (bounds.max_image_width, bounds.max_image_height) = (Some(limits::IMAGE_SIDE), Some(limits::IMAGE_SIDE));
    reader.limits(bounds);
    let packed = reader.decode().map_err(|error| SheetError::Damaged { format: "PNG", cause: error.to_string() })?;
    let packed = packed.into_rgba8();
    for (index, Cut { frame: Area { x, y, w, h }, rotated, sprite_source_size: within, .. }) in cuts.iter().enumerate()
    {
        let own = UVec2::new((*w).into(), (*h).into()).min(size);
        let cut_out = |width, height| imageops::crop_imm(&packed, (*x).into(), (*y).into(), width, height).to_image();
        let trimmed = if *rotated { imageops::rotate270(&cut_out(own.y, own.x)) } else { cut_out(own.x, own.y) };
        let mut frame = RgbaImage::new(size.x, size.y);
        imageops::replace(&mut frame, &trimmed, within.x.into(), within.y.into());
        put(index, &frame);
    }
    Ok(())
}
