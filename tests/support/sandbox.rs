//! A scratch folder with a home of its own, and the real binaries run in it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use mortar_game::Home;
use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, within: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(within)
    }

    pub fn home(&self) -> Home {
        Home::at(self.path("home"))
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        mortar_engine::write_atomically(&self.path(path), bytes.as_ref()).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Makes a pack that requires `base` and `classic`, in the folder of its id.
    pub fn pack(&self, id: &str, files: &[(&str, &str)]) -> PathBuf {
        let manifest =
            format!(r#"Pack(format: 1, id: "{id}", version: "1.0.0", requires: {{"base": "1", "classic": "1"}})"#);
        self.write(&format!("{id}/pack.ron"), manifest);
        files.iter().for_each(|(path, text)| self.write(&format!("{id}/{path}"), text));
        self.path(id)
    }

    /// One of the workspace's binaries, with no display and no sound device.
    pub fn command(&self, binary: &str, arguments: &str) -> Command {
        let tests = std::env::current_exe().unwrap();
        let path = tests.ancestors().nth(2).unwrap().join(binary).with_extension(std::env::consts::EXE_EXTENSION);
        assert!(path.exists(), "{} is not built; `./run test` builds it", path.display());
        let mut command = Command::new(path);
        command.args(arguments.split_whitespace()).current_dir(self.path("")).env("MORTAR_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("ALSA_CONFIG_PATH", "/dev/null");
        command
    }

    /// Runs `mortar`, which must end with this status, and returns what it wrote to its two outputs.
    #[track_caller]
    pub fn mortar(&self, arguments: &str, status: i32) -> (String, String) {
        let Output { status: ended, stdout, stderr } = self.command("mortar", arguments).output().unwrap();
        let (stdout, stderr) = (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap());
        assert_eq!(ended.code(), Some(status), "mortar {arguments}\n{stdout}\n{stderr}");
        (stdout, stderr)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.mortar(&format!("{arguments} --json"), status).0)
            .expect("one JSON document and nothing else")
    }
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
