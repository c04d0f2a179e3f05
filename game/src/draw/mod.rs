//! Drawing. Everything is first listed in a [`Scene`], which needs no GPU; the [`Painter`] turns
//! that into quads, and the [`Renderer`] draws those.

mod cues;
mod field;
mod geometry;
mod hud;
mod painter;
mod renderer;
mod scene;
mod show;
mod text;
pub(crate) mod theme;
mod tint;
mod wording;

pub use self::{
    geometry::{Rect, Viewport},
    painter::{Painter, Quad},
    renderer::Renderer,
    scene::Scene,
    show::Show,
    wording::clock_time,
};
pub(crate) use self::{
    scene::{Fit, Label},
    tint::Tint,
    wording::{Wording, number},
};
