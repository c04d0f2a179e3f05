//! Ways to run the product, from the engine alone up to a real window.

mod desktop;
mod sandbox;
mod sitting;
mod trial;

pub use self::{desktop::*, sandbox::*, sitting::*, trial::*};
