//! The room in the atlas's textures. The textures themselves are a renderer's, which is told of each change.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;

use super::{Bitmap, bitmap::cells};

const PAGE_SIDE: u32 = 2048;

/// What a renderer has to do to its textures, before it draws from them.
#[derive(Debug)]
pub enum PageChange {
    /// Make a clear texture, in the place of any other with this number.
    Create {
        /// Its number.
        page: usize,
        /// Its width and height.
        size: UVec2,
    },
    /// Put pixels into a texture.
    Write {
        /// Its number.
        page: usize,
        /// Where the top left one goes.
        corner: UVec2,
        /// The pixels.
        bitmap: Bitmap,
    },
    /// Free the texture with this number.
    Drop(usize),
}

/// One frame in a page, in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub page: usize,
    pub corner: UVec2,
    pub size: UVec2,
    allocation: AllocId,
}

#[derive(Default)]
pub(super) struct Pages {
    pages: Vec<Option<AtlasAllocator>>,
    pub changes: Vec<PageChange>,
}

impl Pages {
    /// Files each frame of a sheet.
    pub fn store(&mut self, sheet: &Bitmap, frames: UVec2) -> Vec<Patch> {
        let size = sheet.size / frames;
        cells(frames).map(|cell| self.write(sheet.bordered(cell * size, size))).collect()
    }

    pub fn free(&mut self, patch: &Patch) {
        let emptied = self.pages[patch.page].take_if(|space| {
            space.deallocate(patch.allocation);
            space.is_empty()
        });
        self.changes.extend(emptied.map(|_| PageChange::Drop(patch.page)));
    }

    /// The pixels of all the textures.
    pub fn pixels(&self) -> u64 {
        self.pages.iter().flatten().map(|space| space.size().area() as u64).sum()
    }

    fn write(&mut self, bitmap: Bitmap) -> Patch {
        let wanted = size2(bitmap.size.x as i32, bitmap.size.y as i32);
        let (page, allocation) = loop {
            let mut pages = self.pages.iter_mut().enumerate();
            match pages.find_map(|(index, space)| Some((index, space.as_mut()?.allocate(wanted)?))) {
                Some(found) => break found,
                None => self.add_page(bitmap.size),
            }
        };
        let corner = UVec2::from(allocation.rectangle.min.cast::<u32>().to_array());
        let patch = Patch { page, corner: corner + 1, size: bitmap.size - 2, allocation: allocation.id };
        self.changes.push(PageChange::Write { page, corner, bitmap });
        patch
    }

    fn add_page(&mut self, for_size: UVec2) {
        // The allocator rounds heights up, so a page made for one picture needs room to spare.
        let size = (for_size + 128).max(UVec2::splat(PAGE_SIDE));
        let page = self.pages.iter().position(Option::is_none).unwrap_or_else(|| {
            self.pages.push(None);
            self.pages.len() - 1
        });
        self.pages[page] = Some(AtlasAllocator::new(size2(size.x as i32, size.y as i32)));
        self.changes.push(PageChange::Create { page, size });
    }
}
