//! The files that there have been since format 2.

use mortar_engine::{Library, Pack, Replay, defs::Key};

use super::{later_releases, write};
use crate::support::*;

#[test]
fn the_snapshot_of_each_mode_goes_on_from_its_tick_with_its_entities_and_players() {
    for sandbox in later_releases() {
        let packs = write::packs_with_modes().into_iter().chain([Pack::open(sandbox.path("vocabulary"))]);
        let installed = Library::from_iter(packs).load().content;
        for (file, state) in sandbox.read("snapshots.txt").lines().filter_map(|line| line.split_once(' ')) {
            let save = Replay::open(&sandbox.path(file), &installed).unwrap();
            assert_eq!(write::summary_of(save.resume(&installed).unwrap().run().world()), state, "{file}");
        }
    }
}

#[test]
fn a_game_for_two_has_its_save_its_scores_and_its_gear() {
    for sandbox in later_releases() {
        let mut sitting = Sitting::new(&sandbox, &[]);
        sitting.clicks(&["Quiz", "1 Player", "Players", "Back", "Scores"]);
        assert!(sitting.shows("60"), "{:?}", sitting.texts());
        sitting.clicks(&["Back", "Continue"]);
        let world = sitting.world();
        assert_eq!(Vec::from_iter(world.seats().map(|seat| world.seen_by(Some(seat)).counter("score"))), [20.0, 0.0]);
        assert!(world.shop().is_some());
    }
}

#[test]
fn records_gear_and_the_scores_of_a_day_are_there() {
    for sandbox in later_releases() {
        let mut sitting = Sitting::new(&sandbox, &[]);
        sitting.clicks(&["Quiz", "Records"]);
        assert!(sitting.shows("Achievements: 1 of 2") && sitting.shows("120 / 1,000"), "{:?}", sitting.texts());
        sitting.clicks(&["Back", "Gear"]);
        assert!((sitting.pixel_of("Chosen").y - sitting.pixel_of("Lamp").y).abs() < 20.0);

        let mut sitting = Sitting::new(&sandbox, &[]);
        sitting.game.set_time(write::DAY);
        sitting.clicks(&["Daily Quiz", "Scores"]);
        assert!(sitting.shows("1.") && sitting.shows("10"), "{:?}", sitting.texts());
    }
}

#[test]
fn the_later_settings_hold() {
    for sandbox in later_releases() {
        let mut sitting = Sitting::new(&sandbox, &[]);
        assert_eq!(sitting.game.window_size(), Some(write::WINDOW));
        sitting.click("Settings");
        for _ in 0..50 {
            if !sitting.shows("Count down to resume") {
                sitting.key(Key::Down);
            }
        }
        let row = |label| sitting.pixel_of(label).y;
        let shown = Vec::from_iter(sitting.game.scene().texts().map(|(text, at)| (text.to_owned(), at.centre().y)));
        for (label, value) in [("High contrast", "On"), ("Count down to resume", "Off"), ("Text size", "110%")] {
            assert!(shown.iter().any(|(text, y)| text == value && (y - row(label)).abs() < 5.0), "{label}");
        }
    }
}

#[test]
fn an_imported_pack_is_updated_and_its_authors_work_is_told_from_the_imports() {
    for sandbox in later_releases() {
        let (_, said) = sandbox.mortar("import imported/cave.ldtk -o imported/cave", 0);
        assert!(!said.contains("both you and the import"), "{said}");
        sandbox
            .write("imported/cave.ldtk", sandbox.read("imported/cave.ldtk").replace("\"width\": 16", "\"width\": 40"));
        let before = sandbox.read("imported/cave/actors/bat.ron");
        let (_, said) = sandbox.mortar("import imported/cave.ldtk -o imported/cave", 0);
        let after = sandbox.read("imported/cave/actors/bat.ron");
        assert!(after != before && after.contains("speed: 70") && !said.contains("both you"), "{after}{said}");
        assert!(!sandbox.path("imported/cave/actors/imp.ron").exists(), "a match is remembered");
    }
}

#[test]
fn an_exported_game_is_known_for_one_and_so_is_replaced() {
    for sandbox in later_releases() {
        sandbox.mortar("export sweets --target linux -o exported", 0);
        assert!(sandbox.path("exported/packs/sweets.zip").exists());
    }
}
