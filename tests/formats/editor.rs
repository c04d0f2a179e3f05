//! The editor's preferences and recovery file.

use std::{fs, path::PathBuf};

use egui_kittest::{Harness, kittest::Queryable};
use mortar_editor::Editor;
use mortar_engine::{Pack, text::quote};

use crate::support::*;

/// Where the kept files say that their pack is.
const PACK: &str = "/home/user/packs/mine";
const LEVEL: &str = "mine/levels/first.ron";

fn kept(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "formats/1/editor", path].iter().collect()
}

/// It is named after the FNV-1a hash of the pack's folder.
fn recovery_file(pack: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("recovery/{:016x}.ron", pack.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// An editor at its start screen, with the kept files moved to where the sandbox has the pack.
fn start(sandbox: &Sandbox) -> Harness<'static, Editor> {
    Pack::open(kept("mine")).files().for_each(|file| sandbox.write(&format!("mine/{}", file.path), &file.bytes));
    let pack = sandbox.path("mine").canonicalize().unwrap().display().to_string();
    for (from, to) in [("editor.ron".to_owned(), "editor.ron".to_owned()), (recovery_file(PACK), recovery_file(&pack))]
    {
        let text = fs::read_to_string(kept(&from)).unwrap();
        sandbox.write(&format!("home/{to}"), text.replace(&quote(PACK), &quote(&pack)));
    }
    let builder = Harness::builder().with_size([1280.0, 720.0]);
    let mut editor = builder.build_ui_state(|ui, editor: &mut Editor| editor.ui(ui), Editor::new(sandbox.home()));
    editor.run_steps(6);
    editor
}

#[track_caller]
fn press(editor: &mut Harness<Editor>, label: &str) {
    editor.get_all_by_label_contains(label).last().unwrap().click();
    editor.run_steps(6);
}

#[test]
fn unsaved_work_in_format_1_is_offered_back() {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox);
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
fn preferences_in_format_1_give_the_recent_packs_the_stamps_and_the_layout() {
    let sandbox = Sandbox::new();
    let mut editor = start(&sandbox);
    press(&mut editor, "unsaved work to restore");
    press(&mut editor, "Discard");
    // The History pane is not in front in the usual layout.
    editor.get_by_label("As opened");
    press(&mut editor, "Stamp 1");
    editor.get_by_label_contains("A stamp of 3 × 1.");
}
