//! Drawing. Everything is first listed in a [`Scene`], which needs no GPU; the [`Renderer`] then draws the list.

mod cues;
mod field;
mod geometry;
mod hud;
mod renderer;
mod scene;
mod show;
pub(crate) mod theme;
mod wording;

pub use self::wording::clock_time;
pub use geometry::{Rect, Viewport};
pub use renderer::Renderer;
pub use scene::Scene;
pub(crate) use scene::{Fit, Label, Tint};
pub use show::Show;
pub(crate) use wording::{Wording, number};
