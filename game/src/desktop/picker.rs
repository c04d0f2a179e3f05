//! The system's dialog for choosing a file.

use std::{
    path::PathBuf,
    thread::{self, JoinHandle},
};

/// Whether files can be dropped on a window. ggez turns that off on Windows, and winit lacks it on Wayland.
pub fn takes_drops() -> bool {
    !cfg!(windows) && std::env::var_os("WAYLAND_DISPLAY").is_none_or(|display| display.is_empty())
}

/// A dialog that is open. It is on a thread of its own, so that the window goes on drawing.
pub(crate) struct Picker(JoinHandle<Option<PathBuf>>);

impl Picker {
    pub fn open() -> Self {
        Self(thread::spawn(|| {
            rfd::FileDialog::new().set_title("Choose a pack, a set of levels or a replay").pick_file()
        }))
    }

    /// The file, once one has been chosen.
    pub fn poll(picker: &mut Option<Self>) -> Option<PathBuf> {
        picker.take_if(|picker| picker.0.is_finished())?.0.join().ok()?
    }
}
