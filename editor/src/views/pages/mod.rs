//! The pages of a definition other than its form.

pub mod controls;
pub mod map;
pub mod notes;
pub mod pixels;
pub mod screen;
