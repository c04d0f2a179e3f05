//! The editor, driven through its user interface without a window.

mod command;
mod desk;
mod files;
mod forms;
mod lab;
mod managing;
mod outside;
mod packs;
mod painting;
mod playtest;
mod previews;
mod questions;
mod recovery;
mod safety;
mod selecting;
mod stored;
mod table;
mod text;
mod things;
mod workspace;
