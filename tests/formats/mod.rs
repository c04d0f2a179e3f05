//! What each release wrote, which every later one must open whole. A folder for each format holds the files. They are
//! never edited: `docs/compatibility.md` says how a new format gets its own.

mod api;
mod editor;
mod names;
mod second;
mod vocabulary;
mod write;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use mortar_engine::{
    REPLAY_FORMAT,
    defs::{Key, PACK_FORMAT},
};
use serde_json::Value;

use crate::support::*;

/// `1`, `2` and so on, without end.
fn folders() -> impl Iterator<Item = PathBuf> {
    (1..).map(|number: u32| Path::new(env!("CARGO_MANIFEST_DIR")).join("formats").join(number.to_string()))
}

/// For each format, a copy of its files.
fn releases() -> impl Iterator<Item = Sandbox> {
    folders().take(PACK_FORMAT.max(REPLAY_FORMAT) as usize).map(|folder| {
        let sandbox = Sandbox::new();
        copy_folder(&folder, &sandbox.path(""));
        sandbox
    })
}

/// Those from format 2 on.
fn later_releases() -> impl Iterator<Item = Sandbox> {
    releases().skip(1)
}

/// Each line of `then` is still among `now`.
#[track_caller]
fn assert_kept(then: &str, now: impl IntoIterator<Item = String>) {
    let now: BTreeSet<_> = now.into_iter().collect();
    let lost: Vec<_> = then.lines().filter(|line| !now.contains(*line)).collect();
    assert!(!then.is_empty() && lost.is_empty(), "gone or changed: {lost:#?}");
}

#[test]
fn a_pack_loads_without_a_warning_and_is_won_from_its_folder_and_from_its_zip() {
    for sandbox in releases() {
        for pack in ["sweets", "home/packs/sweets.zip"] {
            assert_eq!(sandbox.json(&format!("check {pack}"), 0)["diagnostics"], Value::Array(Vec::new()));
            sandbox.mortar(&format!("autoplay sweets --pack {pack} --runs 2 --must-clear"), 0);
        }
    }
}

#[test]
fn a_replay_of_each_mode_plays_to_the_state_that_it_was_recorded_in() {
    for sandbox in releases() {
        let recorded = sandbox.read("replays.txt");
        let files = recorded.lines().map(|line| line.split(' ').next().unwrap());
        assert_kept(&recorded, files.map(|file| write::verdict_on(&sandbox, file)));
    }
}

#[test]
fn a_save_goes_on_from_its_very_tick() {
    for sandbox in releases() {
        let mut sitting = Sitting::new(&sandbox, &[]);
        sitting.click("Continue Sweets");
        assert_eq!(write::state_of(&sitting), sandbox.read("saved.txt").trim());
    }
}

#[test]
fn a_save_in_format_1_stays_until_the_next_is_written_and_that_can_be_verified() {
    let (sandbox, save) = (releases().next().unwrap(), "home/saves/sweets.main.save");
    let (old, mut sitting) = (fs::read(sandbox.path(save)).unwrap(), Sitting::new(&sandbox, &[]));
    sitting.click("Continue Sweets");
    sitting.resume();
    sitting.wait(1.0);
    assert_eq!(fs::read(sandbox.path(save)).unwrap(), old);
    let hash = sitting.world().hash().to_string();
    sitting.game.quit();
    let verdict = sandbox.json(&format!("replay {save} --headless"), 0);
    assert_eq!((&verdict["in_sync"], &verdict["hash"]), (&true.into(), &hash.into()));
}

#[test]
fn a_save_in_format_1_that_does_not_play_back_goes_on_from_the_start_of_its_level() {
    let sandbox = releases().next().unwrap();
    let hash = sandbox.read("saved.txt").trim().rsplit(' ').next().unwrap().to_owned();
    crate::saves::tamper(&sandbox, "home/saves/sweets.main.save", &hash, "0000000000000001");
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.click("Continue Sweets");
    assert!(sitting.shows("it starts again") && sitting.world().tick() == 0);
}

#[test]
fn scores_medals_and_kept_runs_are_there() {
    for sandbox in releases() {
        let mut sitting = Sitting::new(&sandbox, &[]);
        sitting.clicks(&["Trip", "Levels"]);
        assert!(sitting.shows("3 of 3 reached") && sitting.shows("3 of 6 medals"));
        sitting.clicks(&["Back", "Scores"]);
        let texts = sitting.texts();
        let first = texts.iter().position(|text| text == "1.").unwrap();
        assert_eq!(texts[first + 1..first + 4], [write::PLAYER, "level 3", "3"]);

        let mut sitting = Sitting::new(&sandbox, &[]);
        sitting.clicks(&["Replays", "Best"]);
        sitting.wait(30.0);
        assert_eq!(sitting.world().counter("score"), 3.0);
    }
}

#[test]
fn settings_hold_and_are_written_back_whole() {
    for sandbox in releases() {
        let mut sitting = Sitting::new(&sandbox, &[]);
        for _ in ["as stored", "as written back"] {
            sitting.clicks(&["Packs", write::SWITCHED_OFF]);
            assert!(sitting.shows("Switch On"));
            sitting.clicks(&["Back", "Back", "Settings"]);
            for (label, _, value) in write::TURNED_DOWN {
                assert!((sitting.pixel_of(value).y - sitting.pixel_of(label).y).abs() < 5.0, "{label}");
            }
            sitting.clicks(&["Full screen", "Full screen"]);
            let mut playing = Sitting::new(&sandbox, &[]).playing("sweets");
            playing.key(Key::K);
            playing.wait(0.3);
            assert!(playing.world().tagged("ball").next().unwrap().parent().is_none(), "a key is rebound");
            sitting = Sitting::new(&sandbox, &[]);
        }
    }
}

#[test]
fn every_field_word_default_and_shipped_id_is_still_there() {
    for sandbox in releases() {
        assert_kept(&sandbox.read("words.txt"), names::words());
        assert_kept(&sandbox.read("ids.txt"), names::ids());
    }
}

#[test]
fn every_command_flag_and_json_key_is_still_there() {
    for sandbox in releases() {
        assert_kept(&sandbox.read("commands.txt"), names::commands(&sandbox));
    }
}
