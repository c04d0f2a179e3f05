//! The campaign Voyage and its endless form.

use std::collections::BTreeSet;

use mortar_engine::{
    Answer, BotPreferences, Input, Outcome, Phase, Replay, Run, Setup, Skill, Ticket, Vec2, defs::Campaign,
};

use crate::support::*;

const WALL: &str = r#"Level(mode: "voyage:bricks", legend: {'r': "base:red"}, grid: ["rrrrrrrrrrrrrrrr"])"#;

#[test]
fn it_has_five_worlds_of_eight_named_levels_each_with_its_own_music_and_a_boss_at_its_end() {
    let content = content_with(&[]);
    let voyage = &content[content.find::<Campaign>("voyage:voyage").unwrap()];
    assert_eq!((voyage.levels.len(), voyage.chapters.len(), voyage.difficulties.len()), (40, 5, 3));
    assert_eq!(voyage.levels.iter().map(|&level| &content[level].name).collect::<BTreeSet<_>>().len(), 40);
    let mut tunes = Vec::new();
    for (chapter, levels) in voyage.chapters.iter().zip(voyage.levels.chunks(8)) {
        assert_eq!(chapter.from, levels[0]);
        let own: Vec<_> = levels.iter().map(|&level| content[level].music.expect("it has music")).collect();
        assert!(own.iter().all(|tune| !tunes.contains(tune)), "{}", chapter.name);
        tunes.extend(own);
        let mut game = Playthrough::on(&content, &content.about(levels[7]).id, 1);
        game.autoplay_until(600.0, |game| game.world().tagged("boss").any(|boss| boss.stage() >= Some(1)));
    }
}

#[test]
fn the_expert_bot_clears_every_level() {
    let content = content_with(&[]);
    for &level in &content[content.find::<Campaign>("voyage:voyage").unwrap()].levels {
        let wins = |seed| {
            let (mut run, mut bot) = (
                Run::new(content.clone(), Setup::level(&content, level).with_seed(seed)),
                mortar_engine::Bot::new(Skill::Expert, seed),
            );
            while run.phase() == Phase::Playing && run.steps() < 120 * 600 {
                run.step(bot.decide(run.world()));
            }
            run.phase() == Phase::Over(Outcome::Won)
        };
        assert!((0..3).any(wins), "{}", content.about(level).id);
    }
}

#[test]
fn the_ball_can_be_steered_while_the_meter_lasts_and_recalled_now_and_then() {
    let mut game = Playthrough::level(WALL);
    game.press("launch");
    game.input = game.input.pointing(Vec2::new(60.0, 560.0));
    game.wait(0.5);
    let mut steered = game.clone();
    steered.input = steered.holding("steer");
    [&mut game, &mut steered].into_iter().for_each(|game| game.wait(0.4));
    assert!(steered.the("ball").position().distance(game.the("ball").position()) > 5.0);
    assert!(steered.counter("focus") < game.counter("focus"));

    for comes_back in [true, false] {
        game.press("recall");
        assert_eq!(game.the("ball").parent().is_some(), comes_back);
        game.press("launch");
        game.wait(0.2);
    }
}

#[test]
fn an_endless_game_deals_each_level_once_a_round_in_an_order_that_the_seed_decides() {
    let content = content_with(&[]);
    let round = |seed, number: usize| -> Vec<_> {
        let mut setup = Setup::find(&content, "voyage:endless").unwrap().remove(0).with_seed(seed);
        let count = setup.levels.len();
        let dealt = |place| {
            setup.first = number * count + place;
            content.about(Run::new(content.clone(), setup.clone()).level()).id.clone()
        };
        (0..count).map(dealt).collect()
    };
    assert_eq!(round(1, 0), round(1, 0));
    assert!(round(1, 0) != round(2, 0) && round(1, 0) != round(1, 1));
    assert_eq!(round(1, 1).iter().collect::<BTreeSet<_>>().len(), round(1, 1).len());

    let mut game = Playthrough::on(&content, "voyage:endless", 1);
    game.autoplay_until(600.0, |game| game.world().is_won());
    let prizes = game.world().shop().unwrap().offers;
    assert!(prizes.len() == 3 && prizes.iter().flat_map(|offer| &offer.price).all(|&(_, amount)| amount == 0.0));
}

#[test]
fn the_novice_bot_clears_the_first_level_within_a_minute() {
    let content = content_with(&[]);
    let setup = Setup::find(&content, "voyage:harbour_1_first_light").unwrap().remove(0);
    let report = mortar_engine::Trial::new(40).play(&content, &setup, Skill::Novice, || ()).unwrap();
    assert!(report.wins() == 40 && report.clear_seconds(1.0).unwrap() < 60.0, "{:?}", report.clear_seconds(1.0));
}

#[test]
fn each_build_is_finished_and_finishes_the_voyage() {
    let content = content_with(&[]);
    let setup = Setup::find(&content, "voyage:voyage").unwrap().remove(0);
    for build in ["gunner", "juggler", "demolisher", "merchant"] {
        let mut preferences = BotPreferences::default();
        (preferences.prefers, preferences.avoids) =
            (vec![content.word(build).unwrap()], vec![content.word("build").unwrap()]);
        let runs = mortar_engine::Trial::new(1).with_preferences(preferences).play_runs(
            &content,
            &setup,
            Skill::Expert,
            || (),
        );
        let run = runs.unwrap().remove(0);
        let steps = |name| run.counters.iter().find(|(counter, _)| content.spelling(*counter) == name).unwrap().1;
        let all: f64 = ["gunner", "juggler", "demolisher", "merchant"].map(steps).iter().sum();
        assert_eq!((run.outcome, run.levels.len(), steps(build), all), (Some(Outcome::Won), 31, 4.0, 4.0), "{build}");
    }
}

#[test]
fn a_fork_leads_to_either_level_and_rich_waters_pay_a_second_prize_before_the_port() {
    let content = content_with(&[]);
    let mut setup = Setup::find(&content, "voyage:voyage").unwrap().remove(0);
    setup.first = 4;
    let mut fork = Playthrough { run: Run::new(content.clone(), setup), input: Input::default(), events: Vec::new() };
    let title = |game: &Playthrough| game.world().shop().map(|shop_view| shop_view.shop.title);
    fork.autoplay_until(600.0, |game| title(game).as_deref() == Some("Which Way?"));
    for (way, level, after) in [
        (0, "voyage:harbour_6_lighthouse", &["{name}", "The Penguin's Port"][..]),
        (1, "voyage:harbour_7_jolly_roger", &["{name}", "Treasure", "The Penguin's Port"]),
    ] {
        let mut game = fork.clone();
        assert_eq!(game.run.level_after_choosing(way), content.find(level));
        game.step(Input::default().choosing(way));
        game.wait_until(4.0, |game| game.run.phase() == Phase::Playing);
        game.autoplay_until(600.0, |game| game.world().is_won());
        assert_eq!(content.about(game.world().level()).id, level);
        for expected in after {
            assert_eq!(title(&game).as_deref(), Some(*expected));
            game.step(Input::default().answering(Answer::No));
        }
        assert_eq!((game.run.world_level_number(), game.run.level_number()), (6 + way, 8));
    }
}

#[test]
fn two_bots_play_through_voyage_sky_war_and_the_duel() {
    let content = content_with(&[]);
    for game in ["voyage:voyage", "skywar:skywar", "voyage:duel"] {
        let setup = Setup::find(&content, game).unwrap().remove(0).with_players(2);
        assert!(setup.seats(&content).contains(&2));
        let skill = if game == "voyage:duel" { Skill::Average } else { Skill::Expert };
        let runs = mortar_engine::Trial::new(1).play_runs(&content, &setup, skill, || ()).unwrap();
        assert_eq!(runs[0].outcome, Some(Outcome::Won), "{game}");
    }
}

#[test]
fn a_run_that_the_first_release_recorded_goes_on_with_its_score_and_lives() {
    let content = content_with(&[]);
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("formats/1/replays");
    let mut continued = 0;
    for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if ["voyage", "skywar"].iter().any(|pack| file.file_name().unwrap().to_string_lossy().starts_with(pack)) {
            let replay = Replay::open(&file, &content).unwrap();
            let (saved, resumed) = (replay.clone().play().finished(), replay.resume(&content).unwrap());
            let state = |run: &Run| (run.steps(), ["score", "lives"].map(|name| run.world().counter(name)));
            assert_eq!(state(resumed.run()), state(saved.run()), "{}", file.display());
            continued += 1;
        }
    }
    assert!(continued >= 3);
}

#[test]
fn a_bounty_starts_with_its_boss_and_leaves_time_enough() {
    let mut game = Playthrough::of("voyage:harbour_5_harbour_mouth", 1);
    let bounty = |game: &Playthrough| {
        let is_it = |ticket: &&Ticket| game.world().content().about(ticket.order).id == "base:bounty";
        game.world().tickets().iter().find(is_it).map(Ticket::seconds_left)
    };
    game.autoplay_until(200.0, |game| bounty(game).is_some());
    assert!(game.count("boss") == 1 && bounty(&game) > Some(140.0));
}

#[test]
fn an_order_waits_for_the_serve() {
    let mut game = Playthrough::level(WALL);
    game.wait(2.0);
    let first = game.world().tickets()[0];
    game.wait(5.0);
    assert_eq!(game.world().tickets()[0], first);
    game.press("launch");
    game.wait(0.5);
    assert!(game.world().tickets()[0].seconds_left() < first.seconds_left());
}

#[test]
fn a_campaign_in_format_1_that_is_like_voyage_still_plays_the_levels_that_it_lists() {
    let sandbox = Sandbox::new();
    let campaign = r#"Campaign(like: "voyage:voyage", name: "Mine", chapters: [],
        levels: ["harbour_5_harbour_mouth", "harbour_6_lighthouse", "harbour_1_first_light"])"#;
    let manifest = r#"Pack(format: 1, id: "mine", version: "1.0.0", requires: {"voyage": "1"})"#;
    sandbox.pack("mine", &[("pack.ron", manifest), ("campaigns/mine.ron", campaign)]);
    assert_eq!(sandbox.json("check mine", 0)["diagnostics"], serde_json::json!([]));
    let run = &sandbox.json("autoplay mine:mine --pack mine --whole", 0)["games"][0]["results"][0];
    assert_eq!((&run["won"], run["levels"].as_array().unwrap().len()), (&true.into(), 3));
}
