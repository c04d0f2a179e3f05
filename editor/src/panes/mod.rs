//! One file for each pane, and for each thing that the canvas shows instead of a level.

pub mod browser;
pub mod definition;
pub mod history;
pub mod inspector;
pub mod layers;
pub mod palette;
pub mod problems;
pub mod table;
pub mod text;
pub mod uses;
pub mod waves;
