//! The editor, driven through its user interface without a window.

mod desk;
mod painting;
mod playtest;
mod safety;
mod selecting;
mod things;
mod workspace;
