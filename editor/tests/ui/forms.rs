//! Editing a definition in its form.

use egui::{Key, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::desk::{Desk, GEM};

const HEIR: &str = r#"Kind(like: "brick")"#;

fn number(desk: &Desk, label: &str) -> Option<f64> {
    desk.ui.get_by_role_and_label(Role::SpinButton, label).accesskit_node().numeric_value()
}

#[test]
fn an_inherited_value_is_shown_overridden_and_reverted() {
    let mut desk = Desk::editing(&[(GEM, HEIR)]);
    assert!(desk.shows("from brick") && number(&desk, "Health") == Some(1.0));
    desk.enter("Health", "5");
    desk.expect_file(GEM, r#"Kind(like: "brick", health: 5)"#);
    desk.press("Revert health to 1");
    assert_eq!(number(&desk, "Health"), Some(1.0));
    desk.expect_file(GEM, HEIR);
}

#[test]
fn where_a_value_comes_from_leads_there() {
    let mut desk = Desk::editing(&[(GEM, HEIR)]);
    desk.press("from brick");
    assert!(desk.shows("The kind base:brick."));
}

#[test]
fn changing_a_named_inherited_rule_writes_only_its_name_and_the_change() {
    let mut desk = Desk::editing(&[(GEM, HEIR)]);
    desk.press_part("Chip: When it is hurt");
    desk.ui.run_steps(20);
    desk.pick("On", "it is clicked");
    desk.ctrl(Key::S);
    assert_eq!(bare(&desk.read(GEM)), r#"Kind(like:"brick",rules:[(name:"chip",on:Clicked)])"#);
    assert!(desk.shows("Chip: When it is clicked, then play the cue brick_hit"));
    desk.press("Revert on to Hurt");
    desk.expect_file(GEM, HEIR);
}

#[test]
fn an_inherited_tag_is_left_out_and_brought_back() {
    let mut desk = Desk::editing(&[(GEM, HEIR)]);
    desk.press("Remove target");
    desk.expect_file(GEM, r#"Kind(like: "brick", tags: Change(remove: ["target"]))"#);
    assert!(!desk.shows("Remove target"));
    desk.press("Bring back target");
    desk.expect_file(GEM, HEIR);
}

#[test]
fn an_inherited_rule_is_left_out_and_brought_back() {
    let mut desk = Desk::editing(&[(GEM, HEIR)]);
    desk.press("Remove from rules");
    desk.expect_file(GEM, r#"Kind(like: "brick", rules: Change(remove: ["burst"]))"#);
    assert!(desk.shows("Chip: When") && !desk.shows("Burst: When"));
    desk.press("Bring back burst");
    desk.expect_file(GEM, HEIR);
}

#[test]
fn a_dragged_item_takes_its_comments_along() {
    let heal = "        // First aid.\n        (on: Hurt, then: [Heal(1)]),\n";
    let (end, go) =
        ("        (on: Clicked, then: [Destroy]), // Poof.\n", "        (on: LeftField, then: [Remove]),\n");
    let kind = |rules: [&str; 3]| format!("Kind(\n    rules: [\n{}    ],\n)\n", rules.concat());
    let mut desk = Desk::editing(&[(GEM, &kind([heal, end, go]))]);
    desk.carry("Move rules 1", "Move rules 3");
    desk.expect_file(GEM, &kind([end, go, heal]));
    desk.carry("Move rules 2", "Move rules 1");
    desk.expect_file(GEM, &kind([go, end, heal]));
    desk.ctrl(Key::Z);
    desk.expect_file(GEM, &kind([end, go, heal]));
}

#[test]
fn a_last_item_without_a_comma_can_be_moved() {
    let kind = "Kind(rules: [\n    (on: Hurt, then: []), // One.\n    (on: LeftField, then: []) // Two.\n])";
    let mut desk = Desk::editing(&[(GEM, kind)]);
    desk.carry("Move rules 2", "Move rules 1");
    desk.expect_file(
        GEM,
        "Kind(rules: [\n    (on: LeftField, then: []), // Two.\n    (on: Hurt, then: []), // One.\n])",
    );
}

#[test]
fn a_reference_is_found_by_searching() {
    let mut desk = Desk::editing(&[(GEM, HEIR)]);
    desk.ui.get_by_role_and_label(Role::Button, "Sprite").click();
    desk.settle();
    desk.write("brick_st");
    assert!(desk.shows("brick_steel") && !desk.shows("brick_gold"));
    desk.press("brick_stone");
    desk.expect_file(GEM, r#"Kind(like: "brick", look: (sprite: "brick_stone"))"#);
}

#[test]
fn a_new_status_is_made_from_the_picker_in_the_same_step() {
    let granting = |status| format!(r#"Kind(rules: [(on: Died, then: [Grant("{status}")])])"#);
    let mut desk = Desk::editing(&[(GEM, &granting("aim_line"))]);
    let before = desk.saved_pack();
    desk.pick("Then", "sugar rush");
    desk.expect_file(GEM, &granting("sugar_rush"));
    assert_eq!(desk.read("statuses/sugar_rush.ron").to_lowercase(), "status(\n    name: \"sugar rush\",\n)\n");
    desk.ctrl(Key::Z);
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn a_rule_is_built_as_a_sentence() {
    let mut desk = Desk::editing(&[(GEM, "Kind(health: 3)")]);
    desk.press("Add to rules");
    desk.ui.run_steps(20);
    desk.pick("On", "it is hurt");
    desk.pick("Add to if", "chance");
    desk.enter("When", "0.25");
    desk.pick("Add to then", "heal");
    assert!(desk.shows("When it is hurt, if a chance of 0.25 comes up, then heal by 1 hp"));
    desk.ctrl(Key::S);
    assert_eq!(bare(&desk.read(GEM)), "Kind(health:3,rules:[(on:Hurt,then:[Heal(1)],when:[Chance(0.25)])])");
}

/// A text without its layout.
fn bare(text: &str) -> String {
    text.split_whitespace().collect::<String>().replace(",]", "]").replace(",)", ")")
}

#[test]
fn a_map_is_not_offered_a_key_that_it_has() {
    let upgrade = r#"Upgrade(price: {"gold": 5})"#;
    let mut desk = Desk::editing(&[("upgrades/u.ron", upgrade)]);
    desk.pick("Add to price", "Gold");
    desk.key(Key::Escape);
    desk.expect_file("upgrades/u.ron", upgrade);
}

#[test]
fn escape_takes_back_a_typed_number() {
    let mut desk = Desk::editing(&[(GEM, HEIR)]);
    desk.fill_in(Role::SpinButton, "Health", "75");
    assert!(desk.shows("Revert health to 1"));
    desk.key(Key::Escape);
    desk.expect_file(GEM, HEIR);
    desk.enter("Health", "5");
    desk.fill_in(Role::SpinButton, "Health", "6");
    desk.key(Key::Escape);
    desk.expect_file(GEM, r#"Kind(like: "brick", health: 5)"#);
}

#[test]
fn a_number_becomes_an_expression_with_completion_and_its_fault_is_told() {
    let mut desk = Desk::editing(&[(GEM, r#"Kind(vars: {"chain": 0}, rules: [(on: Died, then: [Damage(3)])])"#)]);
    desk.fill_in(Role::SpinButton, "Then", "=2 *");
    desk.write(" cha");
    assert!(desk.shows("A variable."));
    desk.key(Key::Tab);
    desk.expect_file(GEM, r#"Kind(vars: {"chain": 0}, rules: [(on: Died, then: [Damage("2 * chain")])])"#);
    desk.write(" + position");
    desk.wait_for("expected a number, found a vector");
}

#[test]
fn renaming_reaches_inside_expressions() {
    let rule = |name| format!(r#"Kind(rules: [(on: Died, when: ["x > 1 and other.kind == '{name}'"], then: [])])"#);
    let mut desk = Desk::editing(&[(GEM, &rule("gem"))]);
    desk.name("rename", "Jewel");
    desk.expect_file("bricks/jewel.ron", &rule("jewel"));
}
