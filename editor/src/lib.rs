//! Mortar's editor. This crate's product is the `mortar-editor` command.
//!
//! It has no library API. What is public is hidden, is there for the command, its tests and its benchmark, and may
//! change in any release.

mod app;
mod canvas;
mod form;
mod lab;
mod level;
mod panes;
mod playtest;
mod preview;
mod project;
mod shell;
mod tools;
mod widgets;

#[doc(hidden)]
pub use self::{app::Editor, shell::run};
