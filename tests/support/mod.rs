//! Ways to run the product, from the engine alone up to a real window.

mod desktop;
mod playthrough;
mod sandbox;
mod sitting;

pub use self::{desktop::*, playthrough::*, sandbox::*, sitting::*};
