//! `like` and patches.

use mortar_engine::{
    Loaded, Pack,
    defs::{Campaign, Effect, Kind, Mode, Motion, Shape},
};

use crate::support::*;

const STONE: &str = r##"Kind(
    tags: ["rock", "grey"],
    health: 4,
    shape: Box(10, 20),
    look: (tint: "#888", layer: 1),
    motion: [Cruise, Curve(10)],
    rules: [(name: "score", on: Died, then: [Add("n", 5)])],
)"##;

fn core() -> Pack {
    let files = [
        ("bricks/stone.ron", STONE),
        ("bricks/pebble.ron", r#"Kind(like: "stone", speed: 7)"#),
        ("modes/m.ron", r#"Mode(counters: {"n": (start: 2), "m": ()})"#),
        ("levels/a.ron", r#"Level(mode: "m")"#),
        ("levels/b.ron", r#"Level(mode: "m")"#),
        ("campaigns/c.ron", r#"Campaign(name: "C", levels: ["a", "b"])"#),
    ];
    pack("core", "", &files)
}

fn addon(id: &str, files: Files) -> Pack {
    pack(id, r#"requires: {"core": "1"}"#, files)
}

fn patched(patches: &[&str]) -> Loaded {
    load(patches.iter().zip(["one", "two"]).map(|(patch, id)| addon(id, &[("patches/p.ron", patch)])).chain([core()]))
}

fn kind<'a>(loaded: &'a Loaded, id: &str) -> &'a Kind {
    &loaded.content[loaded.content.find(id).unwrap_or_else(|| panic!("{:#?}", problems(loaded)))]
}

fn tags<'a>(loaded: &'a Loaded, id: &str) -> Vec<&'a str> {
    kind(loaded, id).tags.iter().map(|&tag| loaded.content.spelling(tag)).collect()
}

#[test]
fn an_heir_merges_records_joins_tags_and_rules_and_replaces_other_lists() {
    let heir = r#"Kind(like: "stone", tags: ["big"], look: (layer: 3), motion: [Drag(1)], health: Scale(2),
        rules: [(on: Hurt, then: []), (name: "score", then: [Add("n", 9)])])"#;
    let loaded = load([core(), addon("a", &[("bricks/stone.ron", heir)])]);
    let stone = kind(&loaded, "a:stone");
    assert_eq!(tags(&loaded, "a:stone"), ["rock", "grey", "big"]);
    assert_eq!((stone.look.layer, stone.look.tint.is_some(), stone.stats.health), (Some(3), true, 8.0));
    assert!(matches!(stone.motion[..], [Motion::Drag(_)]));
    assert_eq!(stone.rules.len(), 2);
    assert!(matches!(stone.rules[0].then[..], [Effect::Add(_, amount)] if amount.0 == 9.0));
    assert_eq!(kind(&loaded, "core:stone").stats.health, 4.0);
}

#[test]
fn references_are_found_once_each_in_fields_likes_and_patches() {
    let files = [
        ("bricks/maker.ron", r#"Kind(rules: [(on: Died, then: [Spawn(kind: "core:stone")])])"#),
        ("bricks/heir.ron", r#"Kind(like: "maker")"#),
        ("patches/p.ron", r#"Kind(patch: "stone", armor: 1)"#),
    ];
    let content = load([core(), addon("a", &files)]).content;
    let found = content.references(content.about(content.find::<Kind>("core:stone").unwrap()));
    assert_eq!(format!("{found:?}"), "[a/bricks/maker.ron:1:44, a/patches/p.ron:1:13, core/bricks/pebble.ron:1:12]");
}

#[test]
fn only_replaces_what_would_merge() {
    let loaded = load([
        core(),
        addon("a", &[("bricks/x.ron", r#"Kind(like: "stone", tags: Only(["x"]), look: Only((layer: 3)))"#)]),
    ]);
    assert_eq!((tags(&loaded, "a:x"), kind(&loaded, "a:x").look.tint), (vec!["x"], None));
}

#[test]
fn a_name_is_seen_only_through_a_declared_dependency() {
    let loaded = load([core(), pack("a", "", &[("bricks/x.ron", r#"Kind(like: "core:stone")"#)])]);
    assert!(problems(&loaded)[0].ends_with("(it is in the pack `core`; add that to `requires` in pack.ron)"));
}

#[test]
fn a_patch_sets_scales_adds_and_removes_by_name_and_reaches_heirs() {
    let loaded = patched(&[
        r#"Kind(patch: "core:stone", armor: 1, health: Scale(1.5), damage: Scale(3), shape: Scale(2),
        tags: Change(add: ["hot"], remove: ["grey"]), motion: Change(remove: [Curve]), rules: Change(remove: ["score"]))"#,
    ]);
    assert_eq!(problems(&loaded), [""; 0]);
    for id in ["core:stone", "core:pebble"] {
        let Kind { stats, shape, motion, rules, .. } = kind(&loaded, id);
        assert_eq!((stats.armor, stats.health, stats.damage, motion.len(), rules.len()), (1.0, 6.0, 3.0, 1, 0));
        assert!(matches!(shape, Shape::Box(width, height) if (width.0, height.0) == (20.0, 40.0)));
        assert_eq!(tags(&loaded, id), ["rock", "hot"]);
    }
}

#[test]
fn patches_work_alike_on_maps_and_on_other_types() {
    let loaded = patched(&[
        r#"Mode(patch: "m", counters: Change(add: {"n": (start: Scale(2)), "k": ()}, remove: ["m"]))"#,
        r#"Campaign(patch: "c", levels: Change(remove: ["core:a"]))"#,
    ]);
    let content = &loaded.content;
    let counters = &content[content.find::<Mode>("core:m").unwrap()].script.counters;
    let counters: Vec<_> = counters.iter().map(|(name, spec)| (content.spelling(*name), spec.start.0)).collect();
    assert_eq!(counters, [("n", 4.0), ("k", 0.0)]);
    assert_eq!(content[content.find::<Campaign>("core:c").unwrap()].levels, [content.find("core:b").unwrap()]);
}

#[test]
fn two_packs_that_can_both_apply_do() {
    let loaded = patched(&[
        r#"Kind(patch: "stone", armor: 1, health: Scale(2), tags: ["x"], look: (layer: 2))"#,
        r##"Kind(patch: "stone", speed: 9, health: Scale(3), tags: ["y"], look: (tint: "#f00"))"##,
    ]);
    let stats = kind(&loaded, "core:stone").stats;
    assert_eq!(problems(&loaded), [""; 0]);
    assert_eq!((stats.armor, stats.speed, stats.health), (1.0, 9.0, 24.0));
    assert_eq!(tags(&loaded, "core:stone"), ["rock", "grey", "x", "y"]);
}

#[test]
fn two_packs_that_set_one_thing_are_both_named_with_their_lines() {
    let rivals = [
        ("health: 5", "health: 6"),
        ("health: Scale(2)", "health: 6"),
        ("look: (layer: 5)", "look: Only(())"),
        (r#"rules: [(name: "score", then: [])]"#, r#"rules: Change(remove: ["score"])"#),
    ];
    for (first, second) in rivals {
        let loaded =
            patched(&[&format!("Kind(patch: \"stone\",\n{first})"), &format!("Kind(patch: \"stone\",\n\n{second})")]);
        let [warning] = &loaded.diagnostics[..] else { panic!("{second}: {:#?}", problems(&loaded)) };
        assert_eq!(warning.message, "packs `one` and `two` both change this; `two` wins");
        assert_eq!(warning.span.to_string(), "two/patches/p.ron:3");
        assert_eq!(warning.related.as_ref().unwrap().0.to_string(), "one/patches/p.ron:2");
        assert_eq!(active(&loaded), ["core", "one", "two"]);
    }
}

#[test]
fn a_patch_that_changes_nothing_is_pointed_out() {
    for idle in ["health: 4", "damage: 1", "health: Scale(1)", r#"tags: ["rock"]"#, ""] {
        let loaded = patched(&[&format!(r#"Kind(patch: "stone", {idle})"#)]);
        assert!(
            matches!(&problems(&loaded)[..], [one] if one.contains("changes nothing")),
            "{idle}: {:?}",
            problems(&loaded)
        );
    }
    let loaded = patched(&[r#"Kind(patch: "stone", rules: Change(remove: ["scor"]))"#]);
    assert_eq!(problems(&loaded), [r#"one/patches/p.ron:1:45: there is no "scor" to remove (did you mean `score`?)"#]);
}

#[test]
fn a_patch_whose_target_is_gone_names_both_packs_and_spares_the_rest() {
    let loaded = patched(&[r#"Kind(patch: "core:stones", health: 1)"#]);
    let [warning] = &loaded.diagnostics[..] else { panic!("{:#?}", problems(&loaded)) };
    assert_eq!(warning.message, "pack `one` patches the kind `core:stones`, which does not exist");
    assert_eq!(warning.related.as_ref().unwrap().0.to_string(), "core/pack.ron:1");
    assert_eq!(active(&loaded), ["core", "one"]);
}

#[test]
fn a_patch_for_an_optional_pack_applies_only_if_that_is_there() {
    let hopeful =
        || pack("a", r#"optional: {"core": "*"}"#, &[("patches/p.ron", r#"Kind(patch: "core:stone", health: 9)"#)]);
    assert_eq!(problems(&load([hopeful()])), [""; 0]);
    assert_eq!(kind(&load([hopeful(), core()]), "core:stone").stats.health, 9.0);
}

#[test]
fn a_broken_patch_puts_its_own_pack_out_of_use_and_not_its_target() {
    for broken in ["health: -1", "helth: 1", "name: Scale(2)", r#"rules: [(name: "new")]"#, "tags: Change(ad: [])"] {
        let loaded = patched(&[&format!(r#"Kind(patch: "stone", {broken})"#)]);
        assert_eq!(active(&loaded), ["core"], "{broken}: {:#?}", problems(&loaded));
        assert_eq!(kind(&loaded, "core:stone").stats.health, 4.0);
    }
}

#[test]
fn a_pack_that_is_left_out_conflicts_with_nothing() {
    let loaded = patched(&[r#"Kind(patch: "stone", health: 5, helth: 1)"#, r#"Kind(patch: "stone", health: 6)"#]);
    assert!(loaded.diagnostics.iter().all(|problem| problem.pack() == "one"), "{:#?}", problems(&loaded));
}

#[test]
fn a_misspelt_rule_name_and_a_misplaced_patch_are_told_as_that() {
    let loaded = patched(&[r#"Kind(patch: "stone", rules: [(name: "scoer", then: [])])"#]);
    assert!(
        problems(&loaded)
            .iter()
            .any(|problem| problem.ends_with("nothing inherited is called `scoer` (did you mean `score`?)"))
    );
    let loaded = load([core(), addon("a", &[("bricks/p.ron", r#"Kind(patch: "stone", health: 5)"#)])]);
    assert_eq!(
        problems(&loaded),
        ["a/bricks/p.ron:1:6: unknown field `patch` (a patch belongs in the folder `patches/`)"]
    );
}

#[test]
fn a_pack_that_takes_away_what_another_needs_is_the_one_put_out_of_use() {
    let loaded = patched(&[r#"Mode(patch: "m", counters: Change(remove: ["n"]))"#]);
    assert_eq!(active(&loaded), ["core"], "{:#?}", problems(&loaded));
    assert!(loaded.errors().any(|error| error.pack() == "one"));
}
