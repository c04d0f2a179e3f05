//! Keeps rasterised frames together in a few textures, so that many sprites take one draw call.

use std::{
    collections::HashMap,
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, TryRecvError},
    },
};

use fnv::FnvBuildHasher;
use glam::{UVec2, Vec2};
use mortar_engine::{PackFile, limits};

use super::{
    Bitmap, PageChange, Picture,
    pages::{Pages, Patch},
};
use crate::Spawn;

/// A sheet that takes more effort than this is rasterised aside, so that no frame waits for it.
const SLOW_PIXELS: f32 = 400_000.0;
/// How many are rasterised aside at once. Each may have a whole picture decoded.
const JOBS: usize = 2;
/// What has not been drawn for this many frames is dropped.
const KEPT_FRAMES: u64 = 1200;
/// Once the textures have this many pixels, a further sheet gets no more than [`SLOW_PIXELS`], and is stretched.
const FULL_PIXELS: u64 = 48 << 20;

pub(crate) struct Atlas {
    pages: Pages,
    sheets: HashMap<usize, Sheet, FnvBuildHasher>,
    frame: u64,
    spawn: Spawn,
    /// Each job holds a copy while it runs, so that they can be counted.
    jobs: Arc<()>,
    is_busy: bool,
}

/// One file, and each size at which it has been wanted.
struct Sheet {
    /// Keeps the address that the sheet is filed under from being reused.
    file: Weak<PackFile>,
    picture: Option<Arc<Picture>>,
    rasters: Vec<Raster>,
    pending: Option<(Cut, Receiver<Bitmap>)>,
    used: u64,
}

/// How a sheet is cut up, and the pixels that one frame is wanted at.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cut {
    frames: UVec2,
    size: UVec2,
    is_bleached: bool,
}

struct Raster {
    cut: Cut,
    patches: Vec<Patch>,
    was_slow: bool,
    used: u64,
}

impl Atlas {
    pub fn new(spawn: Spawn) -> Self {
        Self {
            pages: Pages::default(),
            sheets: HashMap::default(),
            frame: 0,
            spawn,
            jobs: Arc::new(()),
            is_busy: false,
        }
    }

    /// The size that a file gives itself, unless it cannot be decoded.
    pub fn natural_size(&mut self, file: &Arc<PackFile>) -> Option<Vec2> {
        sheet(&mut self.sheets, file, self.frame).picture.as_ref().map(|picture| picture.size())
    }

    /// One frame of a sheet at a size in pixels. While a slow one is on its way, another size or none stands in.
    pub fn patch(
        &mut self,
        file: &Arc<PackFile>,
        frames: UVec2,
        frame: u32,
        size: Vec2,
        is_bleached: bool,
    ) -> Option<Patch> {
        let most = (UVec2::splat(limits::IMAGE_SIDE) / frames).max(UVec2::ONE);
        let cut = Cut { frames, size: size.round().as_uvec2().clamp(UVec2::ONE, most), is_bleached };
        let sheet = sheet(&mut self.sheets, file, self.frame);
        sheet.collect(&mut self.pages);
        if !sheet.rasters.iter().any(|raster| raster.serves(cut)) {
            let picture = sheet.picture.clone()?;
            if sheet.pending.is_none() && picture.effort(cut.size * frames) <= SLOW_PIXELS {
                let patches = self.pages.store(&cut.rasterise(&picture), frames);
                sheet.rasters.push(Raster { cut, patches, was_slow: false, used: 0 });
            } else {
                self.is_busy = true;
                if sheet.pending.is_none() && Arc::strong_count(&self.jobs) <= JOBS {
                    let size = if self.pages.pixels() < FULL_PIXELS { cut.size } else { cut.thrifty_size() };
                    let ((sender, receiver), job) = (mpsc::channel(), self.jobs.clone());
                    (self.spawn)(Box::new(move || {
                        sender.send(Cut { size, ..cut }.rasterise(&picture)).ok();
                        drop(job);
                    }));
                    sheet.pending = Some((cut, receiver));
                    sheet.collect(&mut self.pages);
                }
            }
        }
        let rasters = sheet.rasters.iter_mut().filter(|raster| raster.cut.is_of_same_pictures(cut));
        let raster = rasters.min_by_key(|raster| raster.cut.size.manhattan_distance(cut.size))?;
        raster.used = self.frame;
        raster.patches.get(frame as usize).copied()
    }

    /// Files a bitmap, until it is freed.
    pub fn keep(&mut self, bitmap: &Bitmap) -> Patch {
        self.pages.store(bitmap, UVec2::ONE)[0]
    }

    pub fn free(&mut self, patch: &Patch) {
        self.pages.free(patch);
    }

    pub fn take_changes(&mut self) -> Vec<PageChange> {
        std::mem::take(&mut self.pages.changes)
    }

    /// Whether a picture that was wanted in this frame is still on its way.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Drops what has gone unused or been reloaded, and the sizes that a resize or a zoom has left behind.
    pub fn next_frame(&mut self) {
        const SIZES_KEPT: usize = 6;
        self.sheets.retain(|_, sheet| {
            let is_gone = sheet.file.strong_count() == 0;
            let mut excess = sheet.rasters.len().saturating_sub(SIZES_KEPT);
            sheet.rasters.retain(|raster| {
                let superseded = raster.used < sheet.used && (raster.cut.pixels() > SLOW_PIXELS || excess > 0);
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
        self.is_busy = false;
    }
}

impl Sheet {
    /// Files the work of its job, if that has ended.
    fn collect(&mut self, pages: &mut Pages) {
        let Some((cut, receiver)) = &self.pending else { return };
        match receiver.try_recv() {
            Ok(bitmap) => self.rasters.push(Raster {
                cut: *cut,
                patches: pages.store(&bitmap, cut.frames),
                was_slow: true,
                used: 0,
            }),
            Err(TryRecvError::Disconnected) => self.picture = None,
            Err(TryRecvError::Empty) => return,
        }
        self.pending = None;
    }
}

impl Cut {
    fn rasterise(self, picture: &Picture) -> Bitmap {
        let bitmap = picture.rasterise_sheet(self.frames, self.size);
        if self.is_bleached { bitmap.bleached() } else { bitmap }
    }

    fn is_of_same_pictures(self, other: Self) -> bool {
        (self.frames, self.is_bleached) == (other.frames, other.is_bleached)
    }

    fn pixels(self) -> f32 {
        (self.size * self.frames).as_vec2().element_product()
    }

    fn thrifty_size(self) -> UVec2 {
        (self.size.as_vec2() * (SLOW_PIXELS / self.pixels()).sqrt().min(1.0)).as_uvec2()
    }
}

impl Raster {
    /// Slow work is not done again for the sake of one pixel.
    fn serves(&self, cut: Cut) -> bool {
        self.cut.is_of_same_pictures(cut) && self.cut.size.chebyshev_distance(cut.size) <= u32::from(self.was_slow)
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
