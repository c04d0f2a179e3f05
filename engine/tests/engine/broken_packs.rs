//! What is still known of a pack that has errors.

use std::sync::Arc;

use mortar_engine::{
    Content, Library, Pack,
    defs::{DefType, WordType},
};

use crate::support::*;

const NEEDS_BASE: &str = r#"requires: {"base": "1"}"#;

fn library(files: Files) -> Library {
    let base = [("bricks/red.ron", "Kind()"), ("modes/plain.ron", r#"Mode(counters: {"score": ()})"#)];
    Library::from_iter([pack("base", "", &base), pack("t", NEEDS_BASE, files)])
}

fn ids(content: &Content) -> Vec<&str> {
    let mut ids: Vec<_> = content.definitions().map(|definition| &*definition.id).collect();
    ids.sort_unstable();
    ids
}

/// The names in `t` that are left, with all of `base`.
#[track_caller]
fn assert_salvaged(files: Files, expected: &[&str]) {
    let mut library = library(files);
    let loaded = library.load();
    assert_eq!(active(&loaded), ["base"]);
    assert_eq!(ids(&library.salvage(&loaded, "t")), [&["base:plain", "base:red"], expected].concat());
}

#[test]
fn a_pack_with_a_typo_does_not_play_and_keeps_its_names_and_uses() {
    for half_typed in [r#"Kind(like: "red", tags: ["cold"], helth: 2)"#, r#"Kind(like: "red", tags: ["cold"], hea"#] {
        let loaded = library(&[("bricks/ice.ron", half_typed), ("bricks/snow.ron", r#"Kind(like: "ice")"#)]).load();
        let places = |id| format!("{:?}", loaded.index.references(DefType::Kind, id));
        assert_eq!(ids(&loaded.content), ["base:plain", "base:red"]);
        assert_eq!(Vec::from_iter(loaded.index.ids(DefType::Kind)), ["base:red", "t:ice", "t:snow"]);
        assert_eq!(loaded.index.resolve(DefType::Kind, "Ice", "t"), Some("t:ice"));
        assert_eq!(["base:red", "t:ice"].map(places), ["[t/bricks/ice.ron:1:12]", "[t/bricks/snow.ron:1:12]"]);
        assert_eq!(loaded.index.words_in_use(WordType::Tag), ["cold"]);
    }
}

#[test]
fn a_typo_in_a_manifest_or_a_parent_hides_no_reference() {
    let heir = r#"Kind(like: "nothing", rules: [(on: Died, then: [Spawn(kind: "a")])])"#;
    for more in ["", "nmae: 1"] {
        let loaded = load([pack("t", more, &[("bricks/a.ron", "Kind()"), ("bricks/b.ron", heir)])]);
        assert_eq!((active(&loaded).len(), loaded.index.references(DefType::Kind, "t:a").len()), (0, 1));
    }
}

#[test]
fn a_broken_file_takes_with_it_only_what_needs_it() {
    let files = [
        ("bricks/ice.ron", "Kind(helth: 2)"),
        ("bricks/snow.ron", r#"Kind(rules: [(on: Died, then: [Spawn(kind: "ice")])])"#),
        ("bricks/sleet.ron", r#"Kind(like: "snow")"#),
        ("bricks/stone.ron", r#"Kind(like: "red")"#),
        ("patches/red.ron", r#"Kind(patch: "red", rules: [(on: Died, then: [Spawn(kind: "sleet")])])"#),
        ("sprites/dot.svg", "<svg/>"),
        ("sprites/dot.ron", "Sprite(oops: 1)"),
        ("bricks/dotted.ron", r#"Kind(look: (sprite: "dot"))"#),
    ];
    assert_salvaged(&files, &["t:dot", "t:dotted", "t:stone"]);
}

#[test]
fn a_counter_goes_with_the_only_file_that_declares_it() {
    let files = [
        ("patches/plain.ron", r#"Mode(patch: "plain", counters: {"gems": (), "score": (max: 9)}, oops: 1)"#),
        ("bricks/gem.ron", r#"Kind(rules: [(on: Died, then: [Add("gems", 1)])])"#),
        ("bricks/coin.ron", r#"Kind(rules: [(on: Died, then: [Add("score", 1)])])"#),
    ];
    assert_salvaged(&files, &["t:coin"]);
}

#[test]
fn a_patch_that_breaks_another_pack_is_blamed_for_it() {
    let base = [
        ("modes/plain.ron", r#"Mode(counters: {"score": ()})"#),
        ("bricks/coin.ron", r#"Kind(rules: [(on: Died, then: [Add("score", 1)])])"#),
    ];
    let patch = [("patches/p.ron", r#"Mode(patch: "plain", counters: Only({}))"#)];
    let loaded = load([pack("base", "", &base), pack("t", NEEDS_BASE, &patch), pack("z", "", &[])]);
    assert_eq!(active(&loaded), ["base", "z"]);
    assert!(problems(&loaded)[0].contains("pack `t` is off: it breaks another pack"), "{:?}", problems(&loaded));
}

#[test]
fn typing_in_a_broken_file_builds_nothing_else_again() {
    let typed = |text| -> Pack { pack("t", NEEDS_BASE, &[("bricks/ice.ron", text)]) };
    let mut library = library(&[]);
    let [before, after] = ["Kind(he", "Kind(hea"].map(|text| {
        library.add(typed(text));
        let loaded = library.load();
        [library.salvage(&loaded, "t"), loaded.content]
            .map(|it| it.definition(DefType::Kind, "base:red").unwrap().clone())
    });
    assert!(before.iter().zip(&after).all(|(before, after)| Arc::ptr_eq(before, after)));
}
