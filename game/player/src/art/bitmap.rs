//! Pixels.

use glam::UVec2;
use image::{
    RgbaImage,
    imageops::{self, FilterType},
};

/// Pixels in RGBA order, with premultiplied alpha.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bitmap {
    /// Its width and height.
    pub size: UVec2,
    /// Row by row from the top.
    pub bytes: Vec<u8>,
}

impl Bitmap {
    /// A sheet with each frame stretched to a size on its own, so that none bleeds into its neighbour.
    pub(super) fn resized(sheet: &RgbaImage, frames: UVec2, size: UVec2, filter: FilterType) -> Self {
        let (from, to) = (UVec2::from(sheet.dimensions()), size * frames);
        let mut resized = RgbaImage::new(to.x, to.y);
        for cell in cells(frames) {
            let (corner, place) = (cell * from / frames, cell * size);
            let extent = ((cell + 1) * from / frames - corner).max(UVec2::ONE);
            let frame = imageops::crop_imm(sheet, corner.x, corner.y, extent.x, extent.y);
            // For a large reduction, plain averaging looks the same and is far quicker.
            let frame = match extent.cmpge(4 * size).all() {
                true => imageops::thumbnail(&*frame, size.x, size.y),
                false => imageops::resize(&*frame, size.x, size.y, filter),
            };
            imageops::replace(&mut resized, &frame, place.x.into(), place.y.into());
        }
        Self { size: to, bytes: resized.into_raw() }
    }

    /// A part with its edge pixels repeated around it, so that filtering never reaches a neighbour or shows a seam.
    pub(super) fn bordered(&self, corner: UVec2, size: UVec2) -> Self {
        let mut bytes = Vec::with_capacity(4 * (size + 2).element_product() as usize);
        for y in 0..size.y + 2 {
            let start = 4 * ((corner.y + y.clamp(1, size.y) - 1) * self.size.x + corner.x) as usize;
            let row = &self.bytes[start..start + 4 * size.x as usize];
            [&row[..4], row, &row[row.len() - 4..]].into_iter().for_each(|part| bytes.extend_from_slice(part));
        }
        Self { size: size + 2, bytes }
    }

    pub(crate) fn from_straight_alpha(size: UVec2, mut bytes: Vec<u8>) -> Self {
        premultiply(&mut bytes);
        Self { size, bytes }
    }

    /// Makes it grey, and so light that the greater part of it takes on a tint exactly.
    pub fn bleached(mut self) -> Self {
        let pixels = self.bytes.as_chunks_mut::<4>().0;
        let lightness = |[red, green, blue, _]: [u8; 4]| u32::from(red.max(green).max(blue));
        let mut solid: Vec<_> = pixels.iter().filter(|pixel| pixel[3] == u8::MAX).map(|it| lightness(*it)).collect();
        solid.sort_unstable();
        let white = solid.get(solid.len() * 2 / 3).map_or(255, |&light| light.max(1));
        for pixel in pixels {
            let grey = (lightness(*pixel) * 255 / white).min(pixel[3].into()) as u8;
            *pixel = [grey, grey, grey, pixel[3]];
        }
        self
    }

    /// The pixels as a PNG or an icon has them.
    pub fn into_straight_alpha(mut self) -> Vec<u8> {
        for [colour @ .., alpha] in self.bytes.as_chunks_mut::<4>().0 {
            let straight = |value: u8| (u16::from(value) * 255 / u16::from(*alpha).max(1)).min(255) as u8;
            *colour = colour.map(straight);
        }
        self.bytes
    }
}

pub(super) fn premultiply(pixels: &mut [u8]) {
    for [colour @ .., alpha] in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        *colour = colour.map(|value| ((u16::from(value) * u16::from(*alpha) + 127) / 255) as u8);
    }
}

/// The column and row of each frame of a sheet, in the order that they play.
pub(super) fn cells(frames: UVec2) -> impl Iterator<Item = UVec2> {
    (0..frames.y).flat_map(move |row| (0..frames.x).map(move |column| UVec2::new(column, row)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bleaching_makes_the_body_white_and_keeps_shades_and_what_is_clear() {
        let (body, shade, clear) = ([20, 40, 200, 255], [10, 20, 100, 255], [0; 4]);
        let bitmap = Bitmap { size: UVec2::new(4, 1), bytes: [body, body, shade, clear].concat() };
        assert_eq!(bitmap.bleached().bytes, [[255; 4], [255; 4], [127, 127, 127, 255], clear].concat());
    }
}
