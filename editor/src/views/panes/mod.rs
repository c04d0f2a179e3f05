//! One file for each pane. The canvas, the preview and the report have folders of their own.

pub mod browser;
pub mod definition;
pub mod history;
pub mod inspector;
pub mod layers;
pub mod palette;
pub mod problems;
pub mod table;
pub mod tabs;
pub mod tests;
pub mod text;
pub mod uses;
pub mod waves;
