//! What brings a player back: prizes, the map, gear, records and the daily game.

use std::time::Duration;

use mortar_engine::defs::Key;
use mortar_player::Button;

use crate::support::*;

/// At the start panel of a campaign in which Space wins a level with 10 points, and 5 more with the Lamp.
fn on_a_tour(sandbox: &Sandbox, more: &str) -> Sitting {
    let mode = r#"Mode(actions: {"go": (keys: [Space])}, counters: {"score": (carries: true), "way": ()}, score: "score",
        rules: [(on: Pressed("go"), then: [Add("score", 10), Add("way", 1)])], win: ["way > 0"], banner_delay: 1, interlude: 2,
        medals: [(name: "Done", icon: "heart")], hud: [(at: (9, 9), show: Text("{best}", 20))],
        shops: {"ways": (title: "{name} is over", tally: [(name: "Twice", value: "2 * score")], prices: 0, picks: 1, must_pick: true)})"#;
    let campaign = format!(
        r#"Campaign(name: "Tour", rank: 99, levels: ["one", "two", "three"], {more}
        gear: [(name: "Light", items: [(name: "Candle"), (name: "Lamp", medals: 2, statuses: ["lamp"])])],
        statistics: [(name: "Levels", value: 1), (name: "Top", value: "score", keeps: Best)],
        achievements: [(name: "Regular", goal: 4), (name: "Finisher", level: "three"), (name: "Never", when: ["false"])])"#
    );
    let files = [
        ("pack.ron", r#"Pack(format: 2, id: "tour", version: "1.0.0", requires: {"base": "1"})"#),
        ("modes/m.ron", mode),
        ("campaigns/tour.ron", &campaign),
        ("statuses/lamp.ron", r#"Status(carries: true, gains: {"score": 1.5})"#),
        ("statuses/asking.ron", r#"Status(rules: [(on: Won, when: ["score < 20"], then: [OpenShop("ways")])])"#),
        ("upgrades/a.ron", r#"Upgrade(name: "Road", groups: ["ways"], price: {"score": 99})"#),
        ("upgrades/b.ron", r#"Upgrade(name: "Bridge", groups: ["ways"], then: [Set("way", 2)])"#),
        ("levels/one.ron", r#"Level(name: "One", mode: "m")"#),
        ("levels/two.ron", r#"Level(name: "Two", mode: "m")"#),
        ("levels/three.ron", r#"Level(name: "Three", mode: "m")"#),
    ];
    files.into_iter().for_each(|(path, text)| sandbox.write(&format!("home/packs/tour/{path}"), text));
    let mut sitting = Sitting::with(sandbox, &[], |options| options.seed = None);
    sitting.game.set_time(Duration::from_secs(7 * DAY + 3600));
    sitting.click("Tour");
    sitting
}

const DAY: u64 = 24 * 3600;

fn play_through(sitting: &mut Sitting, button: &str) -> f64 {
    sitting.click(button);
    (0..3).for_each(|_| sitting.win_level());
    sitting.world().counter("score")
}

#[test]
fn a_win_is_seen_and_tallied_and_then_a_way_is_chosen_on_the_map() {
    let more = r#"statuses: ["asking"], branches: [(after: "one", when: ["way == 2"], to: "three")],
        map: (picture: "title", size: (800, 600), marker: "key", places: {"one": (100, 300), "two": (300, 100), "three": (700, 300)}),"#;
    let mut sitting = on_a_tour(&Sandbox::new(), more);
    sitting.click("Start Game");
    sitting.key(Key::Space);
    sitting.wait(0.5);
    sitting.key(Key::Space);
    assert!(!sitting.shows("is over"), "a hammered key chooses nothing");
    sitting.wait(0.7);
    assert!(
        ["One is over", "Done", "Twice", "20", "Road: Two"].iter().all(|it| sitting.shows(it)),
        "{:?}",
        sitting.texts()
    );
    sitting.tap(Button::Pause);
    sitting.clicks(&["Resume", "Bridge: Three"]);
    let marker = |sitting: &mut Sitting, seconds| {
        sitting.wait(seconds);
        sitting.game.scene().sprites().find(|(file, _)| file.path.ends_with("/key.svg")).unwrap().1.x
    };
    assert!(marker(&mut sitting, 0.1) + 500.0 < marker(&mut sitting, 1.5) && sitting.shows("Level 3"));
}

#[test]
fn medals_stand_under_the_level_that_was_cleared() {
    let mut sitting = on_a_tour(&Sandbox::new(), "");
    sitting.click("Start Game");
    sitting.key(Key::Space);
    sitting.wait(1.5);
    let [cleared, medal, next] = ["Level 1 cleared", "Done", "Level 2"].map(|text| sitting.pixel_of(text).y);
    assert!(cleared < medal && medal < next);
}

#[test]
fn medals_unlock_gear_which_is_remembered_and_changes_play() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_tour(&sandbox, "");
    sitting.clicks(&["Gear", "Lamp"]);
    assert!(sitting.shows("2 medals"));
    sitting.click("Back");
    assert_eq!(play_through(&mut sitting, "Start Game"), 30.0);
    sitting.clicks(&["Back", "Gear", "Lamp"]);

    let mut sitting = on_a_tour(&sandbox, "");
    sitting.click("Start Game");
    assert!(sitting.shows("Best 30"), "the score to beat");
    (0..3).for_each(|_| sitting.win_level());
    assert_eq!(sitting.world().counter("score"), 45.0);
    assert_eq!(sitting.game.recording().unwrap().play().finished().out_of_sync(), None);
    assert_eq!(sandbox.json("replay home/replays/last.replay --headless", 0)["in_sync"], true);
}

#[test]
fn statistics_and_achievements_add_up_over_runs() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_tour(&sandbox, "");
    play_through(&mut sitting, "Start Game");
    assert!(sitting.shows("Achievement: Finisher"));
    sitting.clicks(&["Back", "Records"]);
    assert!(sitting.shows("Achievements: 1 of 3") && sitting.shows("3 / 4"));
    play_through(&mut on_a_tour(&sandbox, ""), "Start Game");

    let mut sitting = on_a_tour(&sandbox, "");
    sitting.clicks(&["Records", "Achievements: 2 of 3"]);
    for (name, figure) in [("Levels", "6"), ("Top", "30")] {
        let [name, figure] = [name, figure].map(|text| sitting.pixel_of(text));
        assert!((figure - name).x < 500.0 && name.x < figure.x, "{:?}", sitting.texts());
    }
}

#[test]
fn a_daily_game_has_the_seed_and_the_scores_of_its_day() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_tour(&sandbox, "daily: true,");
    assert!(sitting.shows("The next comes in 23 h"));
    for button in ["Start Game", "Play Again"] {
        play_through(&mut sitting, button);
        assert_eq!(sitting.game.run().unwrap().setup().seed, 7);
    }
    assert!(sitting.shows("High score no. 2"));
    sitting.game.set_time(Duration::from_secs(8 * DAY));
    play_through(&mut sitting, "Play Again");
    assert!(sitting.game.run().unwrap().setup().seed == 8 && sitting.shows("High score no. 1"));
    assert_eq!(std::fs::read_dir(sandbox.path("home/replays")).unwrap().count(), 2, "the last, and one best");
}

#[test]
fn a_run_that_ends_as_its_shop_is_left_keeps_its_score() {
    let sandbox = Sandbox::new();
    let mut sitting = on_a_tour(&sandbox, r#"statuses: ["asking"], branches: [(after: "one")],"#);
    sitting.click("Start Game");
    sitting.key(Key::Space);
    sitting.wait(1.2);
    sitting.click("Road");
    sitting.wait(1.2);
    assert!(sitting.shows("High score no. 1") && sandbox.path("home/replays/last.replay").exists());
}

#[test]
fn a_shop_with_a_picture_a_tally_and_a_map_shrinks_to_fit_the_screen() {
    let sandbox = Sandbox::new();
    copy_folder(&content_folder().join("../tests/formats/2/vocabulary"), &sandbox.path("home/packs/vocabulary"));
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.clicks(&["Quiz", "Start Game"]);
    sitting.key(Key::Space);
    sitting.wait(1.0);
    assert!(sitting.pixel_of("Which way?").y > 60.0 && sitting.pixel_of("Road: Two").y < SCREEN.y - 30.0);
}
