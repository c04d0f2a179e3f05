//! What views and dialogs are made of.

mod captions;
mod context;
mod forms;
pub mod recipes;
mod typefaces;
pub mod viewport;
mod widgets;

pub use self::{captions::*, context::*, forms::*, typefaces::*, widgets::*};
