//! Mortar's editor. This crate's product is the `mortar-editor` command.
//!
//! It has no library API. What is public is hidden, is there for the command, its tests and its benchmark, and may
//! change in any release.

mod app;
mod level;
mod picture;
mod project;
mod session;
mod shell;
mod tools;
mod tune;
mod ui;
mod views;

#[doc(hidden)]
pub use self::{app::Editor, shell::run};
