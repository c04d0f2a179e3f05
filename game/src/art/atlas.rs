//! Keeps rasterised frames together in a few textures, so that many sprites take one draw call.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    thread::{self, JoinHandle},
};

use etagere::{AllocId, AtlasAllocator, size2};
use fnv::FnvBuildHasher;
use ggez::graphics::{GraphicsContext, Image, ImageFormat, Rect};
use glam::{UVec2, Vec2};
use mortar_engine::{PackFile, limits};

use super::{Bitmap, Picture};

const PAGE_SIDE: u32 = 2048;
/// A sheet with more pixels than this is rasterised on another thread, so that no frame waits for it.
const SLOW_PIXELS: u32 = 400_000;
/// What has not been drawn for this many frames is dropped.
const KEPT_FRAMES: u64 = 1200;

/// One frame in a page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub page: usize,
    pub uv: Rect,
    allocation: AllocId,
}

struct Page {
    image: Image,
    space: AtlasAllocator,
}

/// One file, and each size at which it has been wanted.
struct Sheet {
    /// Keeps the address that the sheet is filed under from being reused.
    file: Weak<PackFile>,
    picture: Option<Arc<Picture>>,
    rasters: Vec<Raster>,
    pending: Option<(Cut, JoinHandle<Bitmap>)>,
    used: u64,
}

/// How a sheet is cut up, and the pixels that one frame gets.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cut {
    frames: UVec2,
    size: UVec2,
}

struct Raster {
    cut: Cut,
    patches: Vec<Patch>,
    used: u64,
}

#[derive(Default)]
pub(crate) struct Atlas {
    pages: Pages,
    sheets: HashMap<usize, Sheet, FnvBuildHasher>,
    frame: u64,
}

#[derive(Default)]
struct Pages(Vec<Option<Page>>);

impl Atlas {
    /// The size that a file gives itself, unless it cannot be decoded.
    pub fn natural_size(&mut self, file: &Arc<PackFile>) -> Option<Vec2> {
        sheet(&mut self.sheets, file, self.frame).picture.as_ref().map(|picture| picture.size())
    }

    /// One frame of a sheet at a size in pixels. While a large one is on its way, another size or none stands in.
    pub fn patch(
        &mut self,
        gfx: &GraphicsContext,
        file: &Arc<PackFile>,
        frames: UVec2,
        frame: u32,
        size: Vec2,
    ) -> Option<Patch> {
        let most = (UVec2::splat(limits::IMAGE_SIDE) / frames).max(UVec2::ONE);
        let cut = Cut { frames, size: size.round().as_uvec2().clamp(UVec2::ONE, most) };
        let sheet = sheet(&mut self.sheets, file, self.frame);
        let mut store = |cut, bitmap: &Bitmap| Raster { cut, patches: self.pages.store(gfx, bitmap, cut), used: 0 };
        if let Some((cut, job)) = sheet.pending.take_if(|(_, job)| job.is_finished()) {
            match job.join() {
                Ok(bitmap) => sheet.rasters.push(store(cut, &bitmap)),
                Err(_) => sheet.picture = None,
            }
        }
        if sheet.rasters.iter().all(|raster| raster.cut != cut) {
            let (picture, whole) = (sheet.picture.clone()?, cut.size * frames);
            if whole.element_product() <= SLOW_PIXELS {
                sheet.rasters.push(store(cut, &picture.rasterise(whole)));
            } else if sheet.pending.is_none() {
                sheet.pending = Some((cut, thread::spawn(move || picture.rasterise(whole))));
            }
        }
        let rasters = sheet.rasters.iter_mut().filter(|raster| raster.cut.frames == frames);
        let raster = rasters.min_by_key(|raster| raster.cut.size.manhattan_distance(cut.size))?;
        raster.used = self.frame;
        raster.patches.get(frame as usize).copied()
    }

    /// Files a bitmap for good.
    pub fn keep(&mut self, gfx: &GraphicsContext, bitmap: &Bitmap) -> Patch {
        self.pages.store(gfx, bitmap, Cut { frames: UVec2::ONE, size: bitmap.size })[0]
    }

    pub fn page(&self, index: usize) -> Option<&Image> {
        Some(&self.pages.0.get(index)?.as_ref()?.image)
    }

    /// Whether a picture that was wanted in the last frame is still being rasterised.
    pub fn is_busy(&self) -> bool {
        self.sheets.values().any(|sheet| sheet.pending.is_some() && sheet.used == self.frame)
    }

    /// Drops what has gone unused or been reloaded, and the sizes that a resize or a zoom has left behind.
    pub fn next_frame(&mut self) {
        const SIZES_KEPT: usize = 6;
        self.sheets.retain(|_, sheet| {
            let is_gone = sheet.file.strong_count() == 0;
            let mut excess = sheet.rasters.len().saturating_sub(SIZES_KEPT);
            sheet.rasters.retain(|raster| {
                let large = (raster.cut.size * raster.cut.frames).element_product() > SLOW_PIXELS;
                let superseded = raster.used < sheet.used && (large || excess > 0);
                if is_gone || superseded || raster.used + KEPT_FRAMES < self.frame {
                    excess = excess.saturating_sub(1);
                    raster.patches.iter().for_each(|patch| self.pages.free(patch));
                    return false;
                }
                true
            });
            !sheet.rasters.is_empty() || !is_gone && sheet.used + KEPT_FRAMES >= self.frame
        });
        self.frame += 1;
    }
}

fn sheet<'a>(sheets: &'a mut HashMap<usize, Sheet, FnvBuildHasher>, file: &Arc<PackFile>, frame: u64) -> &'a mut Sheet {
    let sheet = sheets.entry(Arc::as_ptr(file) as usize).or_insert_with(|| Sheet {
        file: Arc::downgrade(file),
        picture: Picture::decode(file).ok().map(Arc::new),
        rasters: Vec::new(),
        pending: None,
        used: frame,
    });
    sheet.used = frame;
    sheet
}

impl Pages {
    fn store(&mut self, gfx: &GraphicsContext, sheet: &Bitmap, cut: Cut) -> Vec<Patch> {
        let corners =
            (0..cut.frames.y).flat_map(|row| (0..cut.frames.x).map(move |column| UVec2::new(column, row) * cut.size));
        corners.map(|corner| self.upload(gfx, &bordered(sheet, corner, cut.size))).collect()
    }

    fn upload(&mut self, gfx: &GraphicsContext, bitmap: &Bitmap) -> Patch {
        let wanted = size2(bitmap.size.x as i32, bitmap.size.y as i32);
        let (index, allocation) = loop {
            let mut pages = self.0.iter_mut().enumerate();
            match pages.find_map(|(index, page)| Some((index, page.as_mut()?.space.allocate(wanted)?))) {
                Some(found) => break found,
                None => self.add_page(gfx, bitmap.size),
            }
        };
        let image = &self.0[index].as_ref().expect("it has just given space").image;
        let corner = allocation.rectangle.min.cast::<u32>();
        gfx.wgpu().queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                ..image.wgpu().texture().as_image_copy()
            },
            &bitmap.bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * bitmap.size.x), rows_per_image: None },
            wgpu::Extent3d { width: bitmap.size.x, height: bitmap.size.y, depth_or_array_layers: 1 },
        );
        let uv = image.uv_rect(corner.x + 1, corner.y + 1, bitmap.size.x - 2, bitmap.size.y - 2);
        Patch { page: index, uv, allocation: allocation.id }
    }

    fn add_page(&mut self, gfx: &GraphicsContext, for_size: UVec2) {
        // The allocator rounds heights up, so a page made for one picture needs room to spare.
        let size = (for_size + 128).max(UVec2::splat(PAGE_SIDE));
        let blank = vec![0; 4 * size.element_product() as usize];
        let image = Image::from_pixels(gfx, &blank, ImageFormat::Rgba8Unorm, size.x, size.y);
        let page = Some(Page { image, space: AtlasAllocator::new(size2(size.x as i32, size.y as i32)) });
        match self.0.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => *slot = page,
            None => self.0.push(page),
        }
    }

    fn free(&mut self, patch: &Patch) {
        self.0[patch.page].take_if(|page| {
            page.space.deallocate(patch.allocation);
            page.space.is_empty() && page.image.width().max(page.image.height()) > PAGE_SIDE
        });
    }
}

/// One frame with its edge pixels repeated around it, so that filtering never reaches a neighbour or shows a seam.
fn bordered(sheet: &Bitmap, corner: UVec2, size: UVec2) -> Bitmap {
    let mut bytes = Vec::with_capacity(4 * (size + 2).element_product() as usize);
    for y in 0..size.y + 2 {
        let start = 4 * ((corner.y + y.clamp(1, size.y) - 1) * sheet.size.x + corner.x) as usize;
        let row = &sheet.bytes[start..start + 4 * size.x as usize];
        [&row[..4], row, &row[row.len() - 4..]].into_iter().for_each(|part| bytes.extend_from_slice(part));
    }
    Bitmap { size: size + 2, bytes }
}
