//! What fills the panes. No view imports another.

pub mod canvas;
pub mod lab;
pub mod pages;
pub mod panes;
pub mod playtest;
pub mod preview;
