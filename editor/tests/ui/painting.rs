//! The tools that put kinds in cells.

use egui::{Key, Modifiers, PointerButton, accesskit::Role};

use crate::desk::{Desk, rows};

#[test]
fn a_quick_drag_of_the_brush_leaves_no_gaps_and_is_one_step() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::B);
    desk.drag((1, 1), (5, 1));
    desk.expect_grid(&["b", ".bbbbb"]);
    desk.ctrl(Key::Z);
    desk.expect_grid(&["b"]);
    desk.ctrl(Key::Y);
    desk.expect_grid(&["b", ".bbbbb"]);
    desk.ctrl(Key::Z);
    desk.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    desk.expect_grid(&["b", ".bbbbb"]);
}

#[test]
fn shift_click_draws_a_line_from_the_last_cell() {
    let mut desk = Desk::new(&["b"]);
    desk.click((1, 0));
    desk.stroke(Modifiers::SHIFT, &[(3, 2)]);
    desk.expect_grid(&["bb", "..b", "...b"]);
}

#[test]
fn the_eraser_empties_cells() {
    let mut desk = Desk::new(&["bbrrb"]);
    desk.key(Key::E);
    desk.drag((1, 0), (3, 0));
    desk.expect_grid(&["b...b"]);
}

#[test]
fn the_line_joins_only_its_ends() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::L);
    desk.stroke(Modifiers::NONE, &[(4, 0), (9, 9), (2, 2)]);
    desk.expect_grid(&["b...b", "...b", "..b"]);
}

#[test]
fn the_rectangle_is_full_or_with_shift_an_outline() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::R);
    desk.drag((0, 0), (1, 1));
    desk.stroke(Modifiers::SHIFT, &[(5, 2), (3, 0)]);
    desk.expect_grid(&["bb.bbb", "bb.b.b", "...bbb"]);
}

#[test]
fn the_ellipse_fits_its_corners() {
    let mut desk = Desk::new(&["......b"]);
    desk.key(Key::O);
    desk.drag((0, 0), (4, 4));
    desk.expect_grid(&[".bbb..b", "bbbbb", "bbbbb", "bbbbb", ".bbb"]);
}

#[test]
fn the_fill_stops_at_other_kinds() {
    let mut desk = Desk::new(&["brrr", "r..r", "rrrr"]);
    desk.key(Key::F);
    desk.click((1, 1));
    desk.expect_grid(&["brrr", "rbbr", "rrrr"]);
}

#[test]
fn the_picker_and_the_right_button_take_up_a_kind() {
    let mut desk = Desk::new(&["br"]);
    desk.key(Key::I);
    desk.click((1, 0));
    desk.key(Key::B);
    desk.click((2, 0));
    desk.gesture(PointerButton::Secondary, Modifiers::NONE, &[desk.cell((0, 0))]);
    desk.click((3, 0));
    desk.expect_grid(&["brrb"]);
}

#[test]
fn mirrors_paint_the_other_sides() {
    let mut desk = Desk::new(&["b"]);
    desk.key(Key::M);
    desk.click((1, 0));
    desk.expect_grid(&["bb............b"]);
    desk.chord(Modifiers::SHIFT, Key::M);
    desk.click((2, 8));
    assert_eq!(rows(&desk.saved(), "grid")[8..], ["..b..........b"; 2]);
}

#[test]
fn a_mixed_brush_draws_by_weight() {
    let mut desk = Desk::new(&["b"]);
    desk.choose("Red Brick", Modifiers::COMMAND);
    desk.fill_in(Role::SpinButton, "Weight of Red Brick", "5");
    desk.key(Key::Enter);
    desk.key(Key::R);
    desk.drag((0, 0), (15, 17));
    let cells = rows(&desk.saved(), "grid").concat();
    let [blue, red] = ['b', 'r'].map(|symbol| cells.matches(symbol).count());
    assert_eq!(blue + red, 16 * 18);
    assert!((25..75).contains(&blue), "{blue} blue and {red} red");
}

#[test]
fn replace_all_swaps_one_kind_for_the_brush() {
    let mut desk = Desk::new(&["br.r", "r"]);
    desk.ctrl(Key::H);
    desk.press("Red Brick (3)");
    desk.expect_grid(&["bb.b", "b"]);
}

#[test]
fn resizing_crops_the_grid_and_scales_its_cells() {
    let mut desk = Desk::new(&["b......rr"]);
    desk.command("resize");
    desk.fill_in(Role::SpinButton, "Columns", "8");
    assert!(desk.shows("cut off: 1."));
    desk.press("Resize");
    desk.expect_grid(&["b......r"]);
    desk.expect_text("cell: (96, 24), columns: 8, rows: 18");
}

#[test]
fn a_layer_has_its_own_grid_and_name() {
    let mut desk = Desk::new(&["b"]);
    desk.press_part("Add a layer");
    desk.click((2, 1));
    desk.fill_in(Role::TextInput, "Name", "Roof");
    desk.expect_grid(&["b"]);
    let text = desk.saved();
    assert!(text.contains("        (\n            name: \"Roof\""), "{text}");
    assert_eq!(rows(text.split_once("\"Roof\"").unwrap().1, "grid"), ["", "..b"]);
}

#[test]
fn drops_are_painted_on_their_layer_and_move_with_their_cells() {
    let mut desk = Desk::new(&["bb"]);
    desk.press_part("Drops");
    desk.choose("Coin", Modifiers::NONE);
    desk.click((1, 0));
    assert_eq!(rows(&desk.saved(), "drops"), [".c"]);
    desk.press_part("Main");
    desk.key(Key::S);
    desk.drag((0, 0), (1, 0));
    desk.drag((0, 0), (1, 1));
    desk.expect_grid(&["", ".bb"]);
    assert_eq!(rows(&desk.saved(), "drops"), ["", "..c"]);
}
