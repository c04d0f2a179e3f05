//! What the command does without a display.

use std::process::Command;

/// The exit status, and what was printed.
fn run(arguments: &[&str]) -> (Option<i32>, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_mortar-editor"));
    command.args(arguments).env("MORTAR_HOME", home.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.output().unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_version_and_the_help_need_no_display() {
    assert_eq!(run(&["--version"]), (Some(0), format!("mortar-editor {}\n", env!("CARGO_PKG_VERSION"))));
    assert!(matches!(run(&["--help"]), (Some(0), help) if help.contains("--completions <SHELL>")));
}

#[test]
fn a_completion_script_is_printed_for_each_shell() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            matches!(run(&["--completions", shell]), (Some(0), script) if script.contains("mortar-editor")),
            "{shell}"
        );
    }
    assert_eq!(run(&["--completions", "clam"]), (Some(2), String::new()));
    assert_eq!(run(&["--completions", "bash", "my_pack"]), (Some(2), String::new()));
}
