//! Drawing. Everything is first listed in a [`Scene`], which needs no GPU; the [`Painter`] turns
//! that into quads for a shell to draw.

mod geometry;
mod painter;
mod scene;
pub(crate) mod theme;
mod tint;

pub(crate) use self::{
    geometry::Display,
    scene::{Fit, Label, Moment, Style},
    tint::Tint,
};
pub use self::{
    geometry::{Rect, Viewport},
    painter::{Batch, DrawList, Painter, Quad},
    scene::Scene,
};
