//! Drawing sprites.

use std::fs;

use egui::{Event, Key, Modifiers};

use crate::desk::{Desk, PICTURE, has_journal};

const DOT: &str = "sprites/dot.png";

/// With a clear sprite of 4 × 4 px open, and red in hand.
fn pixel_editor() -> Desk {
    let mut desk = Desk::new(&["b"]);
    desk.command("new in sprites");
    desk.write("Dot");
    ["Width", "Height"].into_iter().for_each(|side| desk.fill_in(egui::accesskit::Role::SpinButton, side, "4"));
    desk.press("Create");
    desk.press("#f25c54");
    desk
}

fn draw(desk: &mut Desk, pixels: &[(u8, u8)]) {
    let places: Vec<_> = pixels.iter().map(|&(x, y)| (f32::from(x) + 0.5, f32::from(y) + 0.5)).collect();
    desk.trace(Modifiers::NONE, &places);
}

/// Saves, and spells each pixel as clear, red or another colour.
fn saved(desk: &mut Desk) -> Vec<String> {
    desk.ctrl(Key::S);
    let image = image::open(desk.path(DOT)).unwrap().into_rgba8();
    let letter = |pixel: &image::Rgba<u8>| match pixel.0 {
        [.., 0] => '.',
        [0xf2, 0x5c, 0x54, 255] => 'r',
        _ => '#',
    };
    image.rows().map(|row| row.map(letter).collect()).collect()
}

#[test]
fn the_level_tools_paint_pixels_and_a_stroke_is_one_step() {
    let mut desk = pixel_editor();
    desk.key(Key::M);
    draw(&mut desk, &[(0, 0), (0, 1), (0, 3)]);
    desk.key(Key::M);
    desk.key(Key::L);
    draw(&mut desk, &[(1, 1), (2, 1)]);
    desk.press("#ffffff");
    desk.key(Key::F);
    draw(&mut desk, &[(1, 3)]);
    assert_eq!(saved(&mut desk), ["r..r", "rrrr", "r##r", "r##r"]);
    (0..2).for_each(|_| desk.ctrl(Key::Z));
    assert_eq!(saved(&mut desk), ["r..r"; 4]);
    desk.ctrl(Key::Z);
    assert_eq!(saved(&mut desk), ["...."; 4]);
}

#[test]
fn a_selection_is_moved_flipped_and_pasted_but_not_into_a_level() {
    let mut desk = pixel_editor();
    draw(&mut desk, &[(1, 0), (0, 0), (0, 1)]);
    desk.key(Key::S);
    draw(&mut desk, &[(0, 0), (1, 1)]);
    draw(&mut desk, &[(0, 0), (2, 0)]);
    desk.key(Key::X);
    let text = desk.clipboard(Event::Copy);
    desk.send(Event::Paste(text.clone()));
    draw(&mut desk, &[(1, 3)]);
    assert_eq!(saved(&mut desk), ["..rr", "...r", "rr..", ".r.."]);
    desk.press("First");
    desk.send(Event::Paste(text));
    desk.click((1, 0));
    desk.expect_grid(&["bb"]);
}

#[test]
fn frames_are_added_ordered_and_deleted_with_the_sprites_columns() {
    let mut desk = pixel_editor();
    draw(&mut desk, &[(0, 0)]);
    desk.press("Add a frame");
    draw(&mut desk, &[(3, 0)]);
    assert_eq!(saved(&mut desk)[0], "r...r..r");
    assert_eq!(desk.read("sprites/dot.ron"), "Sprite(\n    columns: 2,\n)\n");
    desk.wait_for("Frame 2 of 2, 4 × 4 px");
    desk.press("Move the frame earlier");
    assert_eq!(saved(&mut desk)[0], "r..rr...");
    desk.press("Delete the frame");
    assert_eq!(saved(&mut desk)[0], "r...");
}

#[test]
fn unsaved_pixels_are_recovered_and_outside_ones_are_drawn_on() {
    let mut desk = pixel_editor();
    desk.ctrl(Key::S);
    draw(&mut desk, &[(1, 0)]);
    desk.wait_until("the journal", has_journal);
    desk.restart_at(&desk.path(DOT));
    desk.press("Restore");
    assert_eq!(saved(&mut desk)[0], ".r..");
    image::RgbaImage::from_pixel(2, 1, image::Rgba([9, 9, 9, 255])).save(desk.path(DOT)).unwrap();
    desk.wait_for("2 × 1 px");
    desk.press("#f25c54");
    draw(&mut desk, &[(1, 0)]);
    assert_eq!(saved(&mut desk), ["#r"]);
}

#[test]
fn a_drawing_becomes_pixels_and_undo_brings_it_back() {
    let mut desk = Desk::editing(&[("sprites/dot.svg", PICTURE)]);
    desk.press_part("Redraw the sprite in pixels");
    assert_eq!(saved(&mut desk)[0], format!("{:.<40}", "#".repeat(9)));
    assert!(!desk.path("sprites/dot.svg").exists());
    desk.ctrl(Key::Z);
    desk.expect_file("sprites/dot.svg", PICTURE);
    assert_eq!(fs::read_dir(desk.path("sprites")).unwrap().count(), 1);
}
