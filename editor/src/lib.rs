//! Mortar's editor. [`Editor`] is all of it but the window, which [`run`] adds.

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

pub use self::{app::Editor, shell::run};
