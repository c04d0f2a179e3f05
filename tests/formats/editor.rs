//! The editor's preferences and recovery file.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use egui_kittest::{Harness, kittest::Queryable};
use mortar_editor::Editor;
use mortar_engine::{Pack, text::quote};

use crate::support::*;

/// Where the kept files say that their pack is.
const PACK: &str = "/home/user/packs/mine";
const LEVEL: &str = "mine/levels/first.ron";

fn kept(format: u32, path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "formats", &format.to_string(), "editor", path].iter().collect()
}

fn fnv_1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn recovery_file(pack: &str) -> String {
    format!("recovery/{:016x}.ron", fnv_1a(pack))
}

/// An editor at its start screen, with the kept files moved to where the sandbox has the pack.
fn start(sandbox: &Sandbox, format: u32) -> Harness<'static, Editor> {
    Pack::open(kept(format, "mine"))
        .files()
        .for_each(|file| sandbox.write(&format!("mine/{}", file.path), &file.bytes));
    let pack = sandbox.path("mine").canonicalize().unwrap().display().to_string();
    for (from, to) in [("editor.ron".to_owned(), "editor.ron".to_owned()), (recovery_file(PACK), recovery_file(&pack))]
    {
        let text = fs::read_to_string(kept(format, &from)).unwrap();
        sandbox.write(&format!("home/{to}"), text.replace(&quote(PACK), &quote(&pack)));
    }
    let builder = Harness::builder().with_size([1280.0, 720.0]);
    let mut editor = builder.build_ui_state(|ui, editor: &mut Editor| editor.ui(ui), Editor::new(sandbox.home()));
    editor.run_steps(6);
    editor
}

/// Those of format 1, as today's editor writes them once it has taken their work back.
pub fn write_files(to: &Path) {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox, 1);
    press(&mut editor, "unsaved work to restore");
    press(&mut editor, "Restore");
    let pack = sandbox.path("mine").canonicalize().unwrap().display().to_string();
    let stored = |path: &str| sandbox.read(&format!("home/{path}")).replace(&quote(&pack), &quote(PACK));
    let patience = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while stored(&recovery_file(&pack)).contains("format: 1") {
        assert!(std::time::Instant::now() < patience, "the editor wrote no recovery file");
        editor.run_steps(1);
    }
    copy_folder(&sandbox.path("mine"), &to.join("mine"));
    fs::create_dir(to.join("recovery")).unwrap();
    fs::write(to.join(recovery_file(PACK)), stored(&recovery_file(&pack))).unwrap();
    fs::write(to.join("editor.ron"), stored("editor.ron")).unwrap();
}

#[track_caller]
fn press(editor: &mut Harness<Editor>, label: &str) {
    editor.get_all_by_label_contains(label).last().unwrap().click();
    editor.run_steps(6);
}

#[test]
fn unsaved_work_is_offered_back() {
    (1..=2).for_each(offers_work_back);
}

fn offers_work_back(format: u32) {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox, format);
    let level = sandbox.read(LEVEL);
    press(&mut editor, "unsaved work to restore");
    editor.get_by_label_contains("levels/first.ron, sprites/dot.svg, bricks/gem.ron.");
    editor.get_by_label("Restore").click();
    editor.run_steps(6);
    press(&mut editor, "File");
    press(&mut editor, "Save");
    assert_eq!(sandbox.read(LEVEL), level.replace("b...", "b.b."));
    assert_eq!(
        sandbox.read("mine/sprites/dot.svg"),
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10"><rect width="9" height="9"/></svg>"#
    );
    assert!(!sandbox.path("mine/bricks/gem.ron").exists());
    assert_eq!(fs::read_dir(sandbox.path("home/recovery")).unwrap().count(), 0);
}

#[test]
fn unsaved_work_in_format_1_asks_about_a_file_that_is_newer() {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox, 1);
    let level = fs::File::options().write(true).open(sandbox.path(LEVEL)).unwrap();
    level.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    press(&mut editor, "unsaved work to restore");
    editor.get_by_label("Restore").click();
    editor.run_steps(6);
    editor.get_by_label_contains("levels/first.ron also has unsaved edits");
    press(&mut editor, "Use the file on disk");
    assert!(editor.query_by_label_contains("has changed on disk").is_none());
}

#[test]
fn unsaved_work_in_format_2_knows_its_pack_and_what_it_replaces() {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox, 1);
    let files = ["bricks/gem.ron", "levels/first.ron", "pack.ron"];
    let texts = fnv_1a(&files.map(|file| file.to_owned() + &sandbox.read(&format!("mine/{file}"))).concat());
    let level = fnv_1a(&sandbox.read(LEVEL));
    let recovery = format!(
        r#"(format: 2, data: (
            pack: "{PACK}",
            identity: Some((id: "mine", created: Some((secs: 1, nanos: 2)), texts: {texts})),
            files: {{"levels/first.ron": "Level()"}},
            replaces: Some({{"levels/first.ron": {level}}}),
        ))"#
    );
    fs::remove_dir_all(sandbox.path("home/recovery")).unwrap();
    sandbox.write(&format!("home/{}", recovery_file(PACK)), recovery);
    editor.state_mut().open(&sandbox.path("mine")).unwrap();
    editor.run_steps(6);
    editor.get_by_label("Restore").click();
    editor.run_steps(6);
    press(&mut editor, "File");
    press(&mut editor, "Save");
    assert_eq!(sandbox.read(LEVEL), "Level()");
}

#[test]
fn preferences_give_the_recent_packs_the_stamps_and_the_layout() {
    (1..=2).for_each(reads_preferences);
}

fn reads_preferences(format: u32) {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox, format);
    press(&mut editor, "unsaved work to restore");
    press(&mut editor, "Discard");
    // The History pane is not in front in the usual layout.
    editor.get_by_label("As opened");
    press(&mut editor, "Stamp 1");
    editor.get_by_label_contains("A stamp of 3 × 1.");
}
