//! Pictures: decoding them, rasterising them at the size they are shown, and packing them into textures.

mod atlas;
mod bitmap;
mod pages;
mod picture;
mod pixels;
mod svg;

pub(crate) use self::{atlas::Atlas, pages::Patch, svg::Omission};
pub use self::{
    bitmap::Bitmap,
    pages::PageChange,
    picture::{Picture, PictureError},
};
