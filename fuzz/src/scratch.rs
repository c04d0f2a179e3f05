//! Bytes as a file, for the readers that take a path.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A temporary file. A process has one at a time.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn holding(bytes: &[u8]) -> Self {
        let path = std::env::temp_dir().join(format!("mortar-fuzz-{}", std::process::id()));
        fs::write(&path, bytes).unwrap();
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}
