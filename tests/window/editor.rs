use egui_kittest::{Harness, kittest::Queryable};
use mortar_editor::Editor;
use mortar_engine::Vec2;

use crate::support::*;

const FILE: &str = "p/levels/l.ron";
const LEVEL: &str = r##"// Keep this comment.
Level(
    name: "Plain",
    mode: "classic:classic",
    legend: {'#': "flat"},
    grid: [
        "............",
        "#...........",
        "............",
        "............",
    ],
)
"##;
const FLAT: [u8; 3] = [200, 100, 50];

/// A pack with a brick of one flat colour, in a level whose cells the editor shows at the returned pixels.
fn studio(sandbox: &Sandbox) -> impl Fn(u32, u32) -> Vec2 + use<> {
    let sprite = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="#c86432"/></svg>"##;
    let brick = r#"Kind(like: "brick", name: "Flat", look: (sprite: "flat"))"#;
    sandbox.pack("p", &[("levels/l.ron", LEVEL), ("bricks/flat.ron", brick), ("sprites/flat.svg", sprite)]);
    // The same editor without a window says where things are.
    let mut twin = Editor::new(mortar_game::Home::at(sandbox.path("twin")));
    twin.open(&sandbox.path(FILE)).unwrap();
    let mut twin = Harness::builder()
        .with_size([SCREEN.x, SCREEN.y])
        .build_ui_state(|ui, editor: &mut Editor| editor.ui(ui), twin);
    twin.run_steps(6);
    let [origin, far] = [Vec2::ZERO, Vec2::splat(100.0)]
        .map(|place| twin.state().on_screen(place).map(|at| Vec2::new(at.x, at.y)).unwrap());
    move |column, row| origin + (far - origin) / 100.0 * centre(column, row)
}

fn centre(column: u32, row: u32) -> Vec2 {
    Vec2::new(48.0 + 64.0 * column as f32, 48.0 + 32.0 * row as f32)
}

fn see_brick(desktop: &Desktop, pixel: Vec2) {
    desktop.see("a brick in its own colour", |shot| alike(colour_at(shot, pixel), FLAT, 1));
}

fn paint(desktop: &Desktop, pixel: Vec2) {
    desktop.point(pixel);
    desktop.see("the brush's preview", |shot| colour_at(shot, pixel)[0] > 100);
    desktop.click(pixel);
    see_brick(desktop, pixel);
}

#[test]
fn a_painted_brick_arrives_in_the_running_game_and_a_typed_one_in_the_editor() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let (cell, twin) = (studio(&sandbox), Sitting::new(&sandbox, &["p"]).playing("p"));
    let game = Desktop::running(sandbox.command("mortar", "play p --pack p --watch"));
    let editor = Desktop::running(sandbox.command("mortar-editor", FILE));
    see_brick(&game, twin.pixel_at(centre(0, 1)));
    paint(&editor, cell(3, 2));
    assert!(!alike(colour_at(&game.shot(), twin.pixel_at(centre(3, 2))), FLAT, 30));
    editor.key("ctrl+s");
    see_brick(&game, twin.pixel_at(centre(3, 2)));
    assert_eq!(
        sandbox.read(FILE),
        LEVEL.replacen("\"............\",\n        \"............\"", "\"...#........\",\n        \"............\"", 1)
    );

    sandbox.write(FILE, sandbox.read(FILE).replace("#...........", "#.......#..."));
    see_brick(&editor, cell(8, 1));
    see_brick(&game, twin.pixel_at(centre(8, 1)));
}

#[test]
fn a_level_is_built_play_tested_and_saved() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let cell = studio(&sandbox);
    let mut editor = Desktop::running(sandbox.command("mortar-editor", FILE));
    editor.key("m");
    paint(&editor, cell(5, 3));
    see_brick(&editor, cell(6, 3));
    let area = |shot: &_| amount(shot, cell(2, 0), cell(9, 7), FLAT);
    let (painted, corner) = (area(&editor.shot()), cell(0, 1));

    editor.key("F5");
    editor.see("the field, moved by the HUD", |shot| {
        !alike(colour_at(shot, corner), FLAT, 30) && area(shot) > painted / 2
    });
    editor.key("space");
    editor.see("an unsaved brick, broken", |shot| (1..painted / 2).contains(&area(shot)));
    editor.key("F5");
    [cell(5, 3), cell(6, 3)].into_iter().for_each(|pixel| see_brick(&editor, pixel));
    assert_eq!(sandbox.read(FILE), LEVEL);

    editor.key("ctrl+s");
    eventually("the saved row", || sandbox.read(FILE).contains(".....##....."));
    editor.key("ctrl+q");
    assert_eq!(editor.ended(), Some(0));
}

#[test]
fn work_survives_kill_9() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let cell = studio(&sandbox);
    let mut editor = Desktop::running(sandbox.command("mortar-editor", FILE));
    paint(&editor, cell(1, 0));
    let journals = || std::fs::read_dir(sandbox.path("home/recovery")).into_iter().flatten().flatten();
    let kept = || journals().filter(|entry| entry.path().extension().is_some_and(|ending| ending == "ron")).count();
    eventually("the journal", || kept() == 1);

    editor.start(sandbox.command("mortar-editor", FILE));
    assert_eq!(sandbox.read(FILE), LEVEL);
    editor.key("Return");
    see_brick(&editor, cell(1, 0));
    editor.key("ctrl+s");
    eventually("the saved row", || sandbox.read(FILE).contains(".#.........."));
    eventually("the journal's removal", || kept() == 0);
}

/// The harness leaves this much room around an editor, which the window does not.
const MARGIN: f32 = 8.0;

fn in_window(at: impl Into<[f32; 2]>) -> Vec2 {
    Vec2::from(at.into()) - MARGIN
}

/// Clicks the topmost widget with a label in an editor without a window, and returns where that was.
fn rehearse(twin: &mut Harness<Editor>, label: &str) -> Vec2 {
    let widget = twin.get_all_by_label(label).last().unwrap();
    let centre = widget.rect().center();
    widget.click();
    twin.run_steps(6);
    in_window(centre)
}

/// Opens a dialog, which dims the menu bar, and types a line into it.
fn answer(editor: &Desktop, open: impl FnOnce(), line: &str) {
    let shade = |shot: &_| colour_at(shot, Vec2::new(900.0, 8.0))[2];
    let usual = shade(&editor.shot());
    open();
    editor.see("a dialog", |shot| shade(shot) < usual);
    editor.xdotool(&format!("type {line}\r"));
    editor.see("the dialog's end", |shot| shade(shot) == usual);
}

#[test]
fn a_pack_with_a_new_brick_is_made_exported_installed_and_played() {
    let (_turn, sandbox) = (turn_at_the_screen(), Sandbox::new());
    let is_magenta = |[red, green, blue]: [u8; 3]| red > 120 && green < 40 && blue > 120;
    let mut twin = Harness::builder().with_size((SCREEN + 2.0 * MARGIN).to_array()).build_ui_state(
        |ui, editor: &mut Editor| editor.ui(ui),
        Editor::new(mortar_game::Home::at(sandbox.path("twin"))),
    );
    twin.run_steps(6);
    let mut editor = Desktop::running(sandbox.command("mortar-editor", ""));
    let new_pack = twin.get_by_label_contains("New pack").rect().center();
    answer(&editor, || editor.click(in_window(new_pack)), "mine");
    eventually("the new pack", || editor.title().contains("– mine –"));
    mortar_game::packs::create_pack(&sandbox.path("twin/mine")).unwrap();
    twin.state_mut().open(&sandbox.path("twin/mine")).unwrap();
    twin.run_steps(6);

    let make = |twin: &mut Harness<Editor>, button, name| {
        answer(&editor, || editor.click(rehearse(twin, button)), name);
        twin.get_all_by_label("Name").last().unwrap().type_text(name);
        twin.run_steps(6);
        rehearse(twin, "Create");
        eventually("the new definition", || editor.title().contains(name));
    };
    make(&mut twin, "New in bricks", "Gem");
    let swatch = rehearse(&mut twin, "Tint");
    editor.click(swatch);
    editor.see("a white tint", |shot| amount(shot, swatch - 6.0, swatch + 6.0, [255; 3]) > 100);
    editor.click(rehearse(&mut twin, "Tint"));
    editor.key("ctrl+a");
    editor.xdotool("type #ff00ff");
    editor.see("the new tint", |shot| is_magenta(colour_at(shot, swatch)));

    make(&mut twin, "New in levels", "Vault");
    let place = Vec2::new(40.0 + 48.0 * 5.0, 36.0 + 24.0 * 4.0);
    let cell = in_window(twin.state().on_screen(place).unwrap());
    let entry = twin.get_all_by_label("Gem").map(|it| it.rect().center()).max_by_key(|at| at.x as i32).unwrap();
    // A click is lost while the dialog is still closing.
    eventually("the brush's preview", || {
        editor.click(in_window(entry));
        editor.point(cell);
        (0..5).any(|_| matches!(colour_at(&editor.shot(), cell), [80..=255, 0..50, 80..=255]))
    });
    editor.click(cell);
    editor.point(Vec2::new(900.0, 40.0));
    editor.see("the painted brick", |shot| is_magenta(colour_at(shot, cell)));

    answer(&editor, || editor.key("ctrl+e"), "");
    eventually("the zip", || sandbox.path("mine-0.1.0.zip").exists());
    editor.key("ctrl+q");
    assert_eq!(editor.ended(), Some(0));
    assert!(sandbox.read("mine/levels/vault.ron").contains("\"gem\""));
    std::fs::remove_dir_all(sandbox.path("mine")).unwrap();
    sandbox.mortar("install mine-0.1.0.zip", 0);
    let brick = Sitting::new(&sandbox, &[]).playing("mine:vault").pixel_at(place);
    editor.start(sandbox.command("mortar", "play mine:vault"));
    editor.see("the new brick in the game", |shot| is_magenta(colour_at(shot, brick)));
}
