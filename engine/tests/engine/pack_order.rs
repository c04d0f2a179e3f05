//! Manifests and dependencies.

use mortar_engine::{Library, Pack, PackState};

use crate::support::*;

fn needing(id: &str, more: &str) -> Pack {
    pack(id, more, &[])
}

#[test]
fn the_order_follows_from_dependencies_however_the_packs_were_added() {
    let mut packs = vec![
        needing("a", r#"requires: {"z": "1"}"#),
        needing("b", r#"optional: {"a": "*", "gone": "*"}"#),
        needing("z", ""),
        needing("c", ""),
    ];
    for _ in 0..packs.len() {
        packs.rotate_left(1);
        assert_eq!(active(&load(packs.clone())), ["c", "z", "a", "b"]);
    }
}

#[test]
fn an_unmet_need_puts_out_the_packs_that_have_it_and_no_others() {
    let cases = [
        (r#"requires: {"gone": "1"}"#, "pack `a` is off: it needs `gone`, which is missing"),
        (r#"requires: {"z": ">=2"}"#, "pack `a` is off: it needs `z` >=2, and this is 1.0.0"),
        (r#"optional: {"z": "2"}"#, "pack `a` is off: it needs `z` ^2, and this is 1.0.0"),
        (r#"conflicts: {"z": "*"}"#, "pack `a` is off: it conflicts with `z`"),
        (r#"requires: {"b": "1"}"#, "pack `a` is off: it depends on itself (a → b → a)"),
    ];
    for (line, message) in cases {
        let loaded = load([needing("a", line), needing("b", r#"requires: {"a": "1"}"#), needing("z", "")]);
        let messages: Vec<_> = loaded.errors().map(|error| error.message.as_str()).collect();
        assert_eq!(messages, [message, "pack `b` is off: it needs `a`, which is off"]);
        assert_eq!(active(&loaded), ["z"]);
    }
}

#[test]
fn a_conflict_with_other_versions_is_none() {
    assert_eq!(active(&load([needing("a", r#"conflicts: {"z": "<1"}"#), needing("z", "")])), ["a", "z"]);
}

#[test]
fn a_pack_with_an_error_is_left_out_and_the_rest_loads() {
    let loaded = load([pack("a", "", &[("bricks/x.ron", "Kind(")]), pack("z", "", &[("bricks/x.ron", "Kind()")])]);
    let states: Vec<_> = loaded.packs.iter().map(|(_, state)| *state).collect();
    assert_eq!(states, [PackState::Unusable, PackState::Active]);
    assert_eq!(loaded.content.definitions().map(|definition| &definition.id).collect::<Vec<_>>(), ["z:x"]);
}

#[test]
fn a_later_pack_replaces_one_with_its_id_and_one_can_be_switched_off() {
    let mut library = Library::from_iter([
        pack("a", "", &[("bricks/old.ron", "Kind()")]),
        pack("a", "", &[("bricks/new.ron", "Kind()")]),
    ]);
    assert_eq!(library.load().content.definitions().map(|definition| &definition.id).collect::<Vec<_>>(), ["a:new"]);
    library.switch_off(["a".to_owned()]);
    assert_eq!(library.load().packs[0].1, PackState::SwitchedOff);
}

#[test]
fn a_newer_format_is_refused_with_one_message() {
    let loaded =
        load([Pack::from_files("p", [("pack.ron", r#"Pack(format: 3, id: "p", version: "1.0.0", novelty: 1)"#)])]);
    assert_eq!(
        problems(&loaded),
        ["p/pack.ron:1:14: this pack is in format 3, and this Mortar reads up to 2 (install a newer Mortar)"]
    );
}

#[test]
fn an_id_that_could_name_another_place_is_refused() {
    let loaded = load([Pack::from_files("p", [("pack.ron", manifest("../evil", ""))])]);
    assert!(problems(&loaded)[0].contains("cannot be a pack's id"));
    assert_eq!(active(&loaded), [""; 0]);
}

#[test]
fn two_files_for_one_name_are_an_error_on_every_system() {
    let loaded = load([pack("t", "", &[("bricks/Ice.ron", "Kind()"), ("enemies/ice.ron", "Kind()")])]);
    assert!(problems(&loaded)[0].contains("`ice` is also defined by bricks/Ice.ron"));
}

#[test]
fn a_file_in_a_format_that_is_not_loaded_is_not_passed_over_in_silence() {
    let files = ["bricks/k.ron.txt", "patches/p.txt", "sprites/a.jpg", "sprites/a.xcf", "fonts/OFL.txt", "cover.jpg"]
        .map(|path| (path, ""));
    let found = problems(&load([pack("t", "", &files)]));
    assert_eq!(found.len(), 4, "{found:#?}");
    assert!(
        found[2].ends_with(
            "is not loaded (files in `sprites/` must end in .svg or .png or .aseprite or .ase or .ron; rename, convert or move it)"
        )
    );
}

#[test]
fn a_file_in_a_misspelt_folder_is_not_passed_over_in_silence() {
    let loaded = load([pack("t", "", &[("level/one.ron", "Level()")])]);
    assert_eq!(
        problems(&loaded),
        ["t/level/one.ron:1:1: this file is not in a folder that is loaded (did you mean `levels`?)"]
    );
}
