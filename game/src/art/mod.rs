//! Pictures: decoding them, rasterising them at the size they are shown, and keeping them on the GPU.

mod atlas;
mod picture;
mod svg;

pub(crate) use atlas::{Atlas, Patch};
pub use picture::{Bitmap, Picture, PictureError};
