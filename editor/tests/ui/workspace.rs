//! Packs, panes and the view.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, ViewportId, accesskit::Role, vec2};

use crate::desk::{Desk, FIRST, level, rows};

#[test]
fn a_pack_and_a_level_are_made_from_the_start_screen() {
    let mut desk = Desk::at_start_screen();
    desk.press_part("New pack");
    desk.write("mine");
    let parent = desk.folder.path().display().to_string();
    desk.fill_in(Role::TextInput, "In the folder", &parent);
    desk.press("Create");
    desk.ctrl(Key::N);
    desk.write("The Hive");
    desk.key(Key::Enter);
    desk.click((1, 0));
    desk.ctrl(Key::S);
    assert_eq!(rows(&desk.read("levels/the_hive.ron"), "grid"), [".c"]);
    assert!(desk.read("campaigns/main.ron").contains("\"first\",\n        \"the_hive\",\n"));
    desk.command("close pack");
    desk.press_part("mine");
    assert!(desk.shows("The Hive"));
}

#[test]
fn a_shipped_level_is_copied_with_the_pack_that_it_needs() {
    let mut desk = Desk::new(&["b"]);
    desk.command("copy shipped");
    desk.write("frontier");
    desk.press("Blue Frontier");
    assert!(!desk.path("levels/stage_1.ron").exists());
    desk.ctrl(Key::S);
    assert!(desk.read("levels/stage_1.ron").contains("Blue Frontier"));
    assert!(desk.read("pack.ron").contains("\"skywar\""));
    assert!(desk.shows("Wave 2"));
}

#[test]
fn a_campaign_is_ordered_by_dragging() {
    let campaign = br#"Campaign(name: "Road", levels: ["first", "second"])"#;
    let second = level(&["b"]).replace("First", "Second");
    let mut desk = Desk::with_files(&[("campaigns/main.ron", campaign), ("levels/second.ron", second.as_bytes())]);
    desk.carry("Move levels 2", "Move levels 1");
    desk.ctrl(Key::S);
    assert!(desk.read("campaigns/main.ron").contains(r#"["second", "first"]"#));
}

#[test]
fn a_level_is_added_to_a_campaign() {
    let campaign = br#"Campaign(name: "Road", levels: ["first"])"#;
    let second = level(&["b"]);
    let mut desk = Desk::with_files(&[("campaigns/main.ron", campaign), ("levels/second.ron", second.as_bytes())]);
    desk.pick("Add to levels", "second");
    desk.expect_file("campaigns/main.ron", r#"Campaign(name: "Road", levels: ["first", "second"])"#);
}

#[test]
fn space_and_the_middle_button_pan_without_painting() {
    let mut desk = Desk::new(&["b"]);
    let (start, step) = (desk.cell((4, 4)), vec2(40.0, 30.0));
    desk.gesture(PointerButton::Middle, Modifiers::NONE, &[start, start + step]);
    assert!(desk.cell((4, 4)).distance(start + step) < 1.5);
    desk.ui.key_down(Key::Space);
    desk.gesture(PointerButton::Primary, Modifiers::NONE, &[start + step, start]);
    desk.ui.key_up(Key::Space);
    assert!(desk.cell((4, 4)).distance(start) < 1.5);
    desk.expect_grid(&["b"]);
}

#[test]
fn ctrl_wheel_zooms_at_the_pointer() {
    let mut desk = Desk::new(&["b"]);
    let (pointer, beside) = (desk.cell((2, 3)), desk.cell((3, 3)));
    desk.send(Event::PointerMoved(pointer));
    let (unit, phase) = (MouseWheelUnit::Line, TouchPhase::Move);
    desk.send(Event::MouseWheel { unit, delta: vec2(0.0, 3.0), phase, modifiers: Modifiers::COMMAND });
    desk.ui.run_steps(30);
    assert!(desk.cell((2, 3)).distance(pointer) < 2.0);
    assert!(desk.cell((3, 3)).x > beside.x + 5.0);
    desk.ctrl(Key::Num0);
    assert_eq!(desk.cell((3, 3)), beside);
}

#[test]
fn the_command_palette_finds_a_command_by_its_words() {
    let mut desk = Desk::new(&["bb"]);
    desk.command("tools eras");
    desk.click((0, 0));
    desk.expect_grid(&[".b"]);
}

#[test]
fn the_layout_is_remembered() {
    let mut desk = Desk::new(&["b"]);
    desk.command("view history");
    desk.restart();
    assert!(desk.shows("As opened"));
    desk.command("reset layout");
    assert!(!desk.shows("As opened"));
}

#[test]
fn a_problem_appears_and_leads_to_its_place() {
    let mut desk = Desk::new(&["b"]);
    desk.choose("Wall", Modifiers::NONE);
    desk.key(Key::R);
    desk.stroke(Modifiers::SHIFT, &[(3, 3), (5, 5)]);
    desk.choose("Red Brick", Modifiers::NONE);
    desk.click((4, 4));
    desk.wait_for("sealed off");
    desk.press_part("sealed off");
    desk.key(Key::Delete);
    desk.expect_grid(&["b", "", "", "...www", "...w.w", "...www"]);
    desk.wait_for("No problems");
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut desk = Desk::new(&["b"]);
    desk.click((1, 0));
    let is_idle = |desk: &mut Desk| desk.ui.output().viewport_output[&ViewportId::ROOT].repaint_delay.as_secs() > 3600;
    desk.wait_until("rest", |desk| {
        (0..60).all(|_| {
            desk.ui.step();
            is_idle(desk)
        })
    });
    assert_eq!(desk.read(FIRST), level(&["b"]));
}
