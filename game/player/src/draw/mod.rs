//! Drawing. Everything is first listed in a [`Scene`], which needs no GPU; the [`Painter`] turns
//! that into quads for a shell to draw.

mod cues;
mod field;
mod geometry;
mod hud;
mod painter;
mod scene;
mod show;
pub(crate) mod theme;
mod tint;
mod wording;

pub use self::{
    geometry::{Rect, Viewport},
    painter::{Batch, DrawList, Painter, Quad},
    scene::Scene,
    show::Show,
    wording::clock_time,
};
pub(crate) use self::{
    scene::{Fit, Label},
    tint::Tint,
    wording::{Wording, number},
};
