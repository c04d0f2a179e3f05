//! Quitting and continuing.

use std::sync::{Arc, LazyLock};

use mortar_engine::{
    Bot, Content, Recorder, Replay, Setup, Skill, Snapshot, World,
    defs::{Key, Level, Mode},
};
use mortar_player::{Button, DeviceEvent};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

const SAVE: &str = "home/saves/trip.trip.save";

fn play_on(recorder: &mut Recorder, mut bot: Bot, ticks: u64) -> Bot {
    (0..ticks).for_each(|_| _ = recorder.step(bot.decide(recorder.run().world())));
    bot
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_restored_game_goes_on_to_the_hash_of_an_unbroken_one(
        target in prop::sample::select(&["voyage:voyage", "voyage:endless", "skywar", "classic"][..]),
        seed: u64,
        first in 0..40usize,
        stretches in prop::collection::vec(0..7000u64, 3),
    ) {
        static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| content_with(&[]));
        let (sandbox, mut setup) = (Sandbox::new(), Setup::find(&CONTENT, target).unwrap().remove(0).with_seed(seed));
        setup.first = first;
        let mut unbroken = Recorder::new(CONTENT.clone(), setup);
        let (mut restored, mut bot) = (unbroken.clone(), Bot::new(Skill::Expert, seed));
        for ticks in stretches {
            restored.replay().save(&sandbox.path("save")).unwrap();
            restored = Replay::open(&sandbox.path("save"), &CONTENT).unwrap().resume(&CONTENT).unwrap();
            play_on(&mut restored, bot.clone(), ticks);
            bot = play_on(&mut unbroken, bot, ticks);
            prop_assert_eq!((restored.run().hash(), restored.run().steps()), (unbroken.run().hash(), unbroken.run().steps()));
        }
        prop_assert_eq!(restored.replay().play().finished().out_of_sync(), None);
    }
}

#[test]
fn every_shipped_mode_goes_on_alike_from_a_snapshot() {
    let rocks = mortar_engine::Pack::open(content_folder().join("examples/rocks"));
    let content = mortar_engine::Library::from_iter(mortar_game::shipped_packs().chain([rocks])).load().content;
    let levels_of = |mode| content.all::<Level>().filter(|&level| content[level].mode == mode).collect::<Vec<_>>();
    let levels = content.all::<Mode>().flat_map(|mode| levels_of(mode).into_iter().step_by(4));
    for (level, seed) in levels.zip(0..) {
        let (mut world, mut bot) = (World::new(content.clone(), level, seed), Bot::new(Skill::Expert, seed));
        (0..300 + seed * 977 % 4000).for_each(|_| _ = world.step(bot.decide(&world)));
        let mut restored = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap().restore(&content).unwrap();
        assert_eq!(format!("{restored:?}"), format!("{world:?}"));
        for _ in 0..1000 {
            let input = bot.decide(&world);
            assert_eq!(restored.step(input).len(), world.step(input).len(), "{}", content.about(level).id);
            assert_eq!(restored.hash(), world.hash(), "{}", content.about(level).id);
        }
        assert_eq!(restored.snapshot().hash(), world.snapshot().hash());
    }
}

#[test]
fn the_replay_of_a_level_is_small_and_holds_no_pack_that_plays_no_part() {
    let content = content_with(&[]);
    for (level, packs) in [("voyage:harbour_6_lighthouse", &["base", "voyage"][..]), ("base:errand_market", &["base"])]
    {
        let mut recorder = Recorder::new(content.clone(), Setup::find(&content, level).unwrap().remove(0));
        play_on(&mut recorder, Bot::new(Skill::Expert, 1), 30_000);
        let bytes = recorder.replay().to_bytes().unwrap();
        let playback = Replay::from_bytes("r".as_ref(), &bytes, &content).unwrap().play().finished();
        let held: Vec<_> = playback.run().world().content().packs().iter().map(|pack| pack.id()).collect();
        assert_eq!((&held[..], playback.out_of_sync()), (packs, None));
        assert!(bytes.len() <= 80_000 && recorder.run().world().outcome().is_some(), "{level}: {} bytes", bytes.len());
    }
}

/// Plays into the second level of the trip, and closes the window.
fn saved(sandbox: &Sandbox) -> mortar_engine::StateHash {
    let mut sitting = on_a_trip(sandbox);
    sitting.click("Start Game");
    sitting.win_level();
    sitting.key(Key::Space);
    sitting.wait(0.1);
    let hash = sitting.world().hash();
    sitting.game.quit();
    hash
}

fn continued(sandbox: &Sandbox) -> Sitting {
    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.click("Continue Trip");
    sitting
}

#[test]
fn a_game_continues_from_the_very_tick_and_its_save_goes_once_it_is_over() {
    let sandbox = Sandbox::new();
    let hash = saved(&sandbox);
    assert!(Sitting::new(&sandbox, &[]).shows("Level 2  ·  Two  ·  Score 1"));
    let mut sitting = continued(&sandbox);
    sitting.wait(1.0);
    assert_eq!(sitting.world().hash(), hash, "it waits for the player");
    sitting.resume();
    (0..2).for_each(|_| sitting.win_level());
    sitting.click("Scores");
    assert_eq!(sitting.texts().iter().filter(|text| *text == "Player").count(), 1, "it is one run, with one score");
    assert!(!sandbox.path(SAVE).exists() && !Sitting::new(&sandbox, &[]).shows("Continue"));
}

#[test]
fn a_crash_loses_no_more_than_what_came_after_the_last_win_or_pause() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Start Game");
    sitting.win_level();
    sitting.game.finish_saving();
    assert_eq!(continued(&sandbox).game.run().unwrap().level_number(), 2);
    sitting.wait(0.5);
    sitting.game.handle(DeviceEvent::Focus(false));
    sitting.game.finish_saving();
    // What a write leaves behind when it is cut short.
    sandbox.write("home/saves/.tmpA1b2", &std::fs::read(sandbox.path(SAVE)).unwrap()[..99]);
    assert_eq!(continued(&sandbox).world().hash(), sitting.world().hash());
}

#[test]
fn a_save_continues_with_a_pack_that_has_been_updated() {
    let sandbox = Sandbox::new();
    let hash = saved(&sandbox);
    sandbox.write("home/packs/trip/patches/slow.ron", r#"Kind(patch: "ball", speed: 250)"#);
    sandbox.write("home/packs/trip/levels/extra.ron", r#"Level(like: "one", name: "Extra")"#);
    sandbox.write("home/packs/trip/campaigns/trip.ron", r#"Campaign(name: "Trip", levels: ["one", "two", "extra"])"#);
    let mut sitting = continued(&sandbox);
    assert_eq!(sitting.world().hash(), hash);
    sitting.resume();
    sitting.win_level();
    assert!(sitting.shows("Extra") && sitting.world().counter("score") == 2.0);
    assert_eq!(sitting.world().tagged("ball").next().unwrap().stats().speed, 250.0);
}

#[test]
fn a_save_whose_pack_is_gone_says_so_and_is_kept() {
    let sandbox = Sandbox::new();
    let hash = saved(&sandbox);
    std::fs::rename(sandbox.path("home/packs/trip"), sandbox.path("away")).unwrap();
    let sitting = continued(&sandbox);
    assert!(sitting.shows("it needs the pack `trip`") && sitting.game.run().is_none());
    std::fs::rename(sandbox.path("away"), sandbox.path("home/packs/trip")).unwrap();
    assert_eq!(continued(&sandbox).world().hash(), hash);
}

#[test]
fn a_damaged_save_is_set_aside_whether_it_is_continued_or_started_over() {
    for starts_over in [false, true] {
        let sandbox = Sandbox::new();
        saved(&sandbox);
        let half = std::fs::read(sandbox.path(SAVE)).unwrap()[..2000].to_vec();
        sandbox.write(SAVE, &half);
        let mut sitting = on_a_trip(&sandbox);
        let clicks: &[_] = if starts_over { &["Start Game", "Start Over"] } else { &["Continue"] };
        clicks.iter().for_each(|label| sitting.click(label));
        assert!(sitting.shows("It has been set aside"));
        sitting.tap(Button::Pause);
        assert_eq!(std::fs::read(sandbox.path("home/saves/trip.trip.damaged-1")).unwrap(), half);
    }
}

#[test]
fn a_new_game_asks_before_it_replaces_a_saved_one_and_practice_never_does() {
    let sandbox = Sandbox::new();
    let hash = saved(&sandbox);
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Start Game");
    assert!(sitting.shows("Start Over?"));
    sitting.key(Key::Enter);
    ["Levels", "2. Two", "Practise"].into_iter().for_each(|label| sitting.click(label));
    sitting.wait(0.5);
    sitting.tap(Button::Pause);
    sitting.game.quit();
    assert_eq!(continued(&sandbox).world().hash(), hash);
}

#[test]
fn a_lost_level_can_still_be_tried_again_after_quitting() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_trip(&sandbox);
    sitting.click("Start Game");
    sitting.win_level();
    sitting.wait(32.0);
    sitting.game.quit();
    let sitting = continued(&sandbox);
    assert_eq!((sitting.game.run().unwrap().level_number(), sitting.world().tick()), (2, 0));
}

/// Changes the text of the RON files in a save or a replay.
pub fn tamper(sandbox: &Sandbox, path: &str, from: &str, to: &str) {
    use std::io::{Cursor, Read, Write};
    let mut old = zip::ZipArchive::new(Cursor::new(std::fs::read(sandbox.path(path)).unwrap())).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut file, mut bytes) = (old.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        if file.name().ends_with(".ron") {
            bytes = String::from_utf8(bytes).unwrap().replace(from, to).into();
        }
        new.start_file(file.name(), zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(&bytes).unwrap();
    }
    sandbox.write(path, new.finish().unwrap().into_inner());
}

#[test]
fn a_save_whose_snapshot_is_damaged_is_set_aside() {
    let sandbox = Sandbox::new();
    saved(&sandbox);
    tamper(&sandbox, SAVE, "id:(1,", "id:(77,");
    let (before, sitting) = (std::fs::read(sandbox.path(SAVE)).unwrap(), continued(&sandbox));
    assert!(sitting.shows("snapshot.ron: an id is missing") && sitting.shows("It has been set aside"));
    assert_eq!(std::fs::read(sandbox.path("home/saves/trip.trip.damaged-1")).unwrap(), before);
}

#[test]
fn a_save_from_a_newer_mortar_is_left_untouched() {
    let sandbox = Sandbox::new();
    saved(&sandbox);
    tamper(&sandbox, SAVE, "format:2", "format:3");
    let (before, mut sitting) = (std::fs::read(sandbox.path(SAVE)).unwrap(), on_a_trip(&sandbox));
    ["Continue", "Start Game", "Start Over"].into_iter().for_each(|label| sitting.click(label));
    sitting.win_level();
    assert!(sitting.shows("this game is not saved") && std::fs::read(sandbox.path(SAVE)).unwrap() == before);
}

#[test]
fn a_kept_replay_from_a_newer_mortar_is_left_untouched() {
    let (sandbox, last) = (Sandbox::new(), "home/replays/last.replay");
    saved(&sandbox);
    tamper(&sandbox, last, "format:2", "format:3");
    let (before, mut sitting) = (std::fs::read(sandbox.path(last)).unwrap(), continued(&sandbox));
    sitting.game.quit();
    assert!(sitting.shows("left as it is") && std::fs::read(sandbox.path(last)).unwrap() == before);
}

#[test]
fn a_run_that_was_ever_patched_stays_off_the_plain_high_scores() {
    let (sandbox, patch) = (Sandbox::new(), "home/packs/trip/patches/p.ron");
    sandbox.write(patch, r#"Kind(patch: "wall", name: "Rampart")"#);
    saved(&sandbox);
    std::fs::remove_file(sandbox.path(patch)).unwrap();
    continued(&sandbox).game.quit();
    assert!(!on_a_trip(&sandbox).shows("Best"));
}

#[test]
fn a_pack_that_plays_no_part_is_not_in_the_save_and_does_not_cut_its_replay_short() {
    let sandbox = Sandbox::new();
    saved(&sandbox);
    sandbox.mortar("new home/packs/other", 0);
    sandbox.write("home/settings.ron", r#"(format: 1, data: (packs_off: ["skywar"]))"#);
    let mut sitting = continued(&sandbox);
    let (steps, content) = (sitting.game.run().unwrap().steps(), sitting.world().content().clone());
    sitting.game.quit();
    let replay = Replay::open(&sandbox.path(SAVE), &content).unwrap();
    assert_eq!(replay.steps(), steps);
    assert!(replay.play().run().world().content().packs().iter().all(|pack| pack.id() != "other"));
}
