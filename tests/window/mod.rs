//! The real binaries in real windows.

mod editor;
mod game;
