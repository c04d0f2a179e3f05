//! The piano roll.

use egui::{Key, Modifiers, PointerButton, vec2};

use crate::desk::Desk;

const FILE: &str = "music/air.ron";

/// Its notes have A4 for their mean, which is then in the middle of the roll.
fn tune(first: &str, last: &str, beat: &str) -> String {
    format!(
        "Sound(parts: [\n    (bars: [\n        \"{first}\", // the call\n        \".\",\n        \"G#4  A#4\",\n        \"{last}\",\n    ]),\n    (bars: [{beat}]),\n])\n"
    )
}

fn open() -> Desk {
    Desk::with_files(&[(FILE, tune("A4 . . .", ".", "\"A4 .\"").as_bytes())])
}

fn touch(desk: &mut Desk, places: &[(usize, i8)]) {
    let points: Vec<_> = places.iter().map(|&(step, semitones)| desk.roll_at(step, semitones)).collect();
    desk.gesture(PointerButton::Primary, Modifiers::NONE, &points);
}

#[test]
fn notes_are_added_held_and_removed_in_their_own_bars_alone() {
    let mut desk = open();
    touch(&mut desk, &[(0, 3)]);
    touch(&mut desk, &[(24, -2), (25, -2), (27, -2)]);
    desk.expect_file(FILE, &tune("A4+C5 . . .", "G4 - - - . . . .", "\"A4 .\""));
    desk.ctrl(Key::Z);
    touch(&mut desk, &[(1, 0)]);
    desk.expect_file(FILE, &tune("C5 . . .", ".", "\"A4 .\""));
}

#[test]
fn a_note_in_a_repeat_has_the_part_written_out() {
    let mut desk = open();
    desk.press("2 Sine");
    touch(&mut desk, &[(12, 0)]);
    desk.expect_file(FILE, &tune("A4 . . .", ".", r#""A4 .", "A4 - - - A4 . . .", "A4 .", "A4 .""#));
}

#[test]
fn it_plays_on_from_the_playhead_through_an_edit() {
    let mut desk = open();
    let playing = |desk: &mut Desk| {
        desk.ui.step();
        desk.ui.state_mut().take_music().tune.map(|(content, tune, at)| (content[tune].parts[0].bars[1].clone(), at))
    };
    assert_eq!(playing(&mut desk), None);
    // The middle of four bars of two seconds.
    desk.nudge("Playhead", vec2(4.0, 0.0));
    desk.key(Key::Space);
    touch(&mut desk, &[(8, 0)]);
    let (bar, seconds) = playing(&mut desk).unwrap();
    assert!(bar.starts_with("A4") && (4.1..5.0).contains(&seconds), "{bar} at {seconds}");
    desk.key(Key::Space);
    assert_eq!(playing(&mut desk), None);
}

#[test]
fn bars_and_parts_are_added_and_every_instrument_loads() {
    let mut desk = open();
    desk.press("Add a bar");
    for instrument in ["Lead", "Pluck", "Pad", "Bass", "Drum", "Cymbal"] {
        desk.press("Add a part");
        desk.press(instrument);
    }
    let content = desk.sound_content();
    let parts = &content[content.find::<mortar_engine::defs::Sound>("mine:air").unwrap()].parts;
    assert_eq!(parts.iter().map(|part| part.bars.len()).collect::<Vec<_>>(), [5, 1, 5, 5, 5, 5, 5, 5]);
}
