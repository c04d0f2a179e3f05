//! One file for each pane, and the tabs and the form of the Canvas pane. The canvas, the preview, the report and the
//! play-test with its watches have folders of their own.

pub mod definition;
pub mod history;
pub mod inspector;
pub mod layers;
pub mod pack;
pub mod palette;
pub mod problems;
pub mod table;
pub mod tabs;
pub mod tests;
pub mod text;
pub mod uses;
pub mod waves;
