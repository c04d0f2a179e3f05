//! The bricks, extras and difficulties that imported LBreakout levels play by.

use std::collections::BTreeSet;

use mortar_engine::{Event, Outcome, Run, TICKS_PER_SECOND, Vec2, defs::Status};

use crate::support::{Playthrough, Sandbox, Sitting, content_with};

const KIDS: usize = 0;
const MEDIUM: usize = 3;
const BAD: [&str; 9] =
    ["narrow", "weak_ball", "fast_ball", "freeze", "darkness", "chaos_ball", "ghost", "bad_magnet", "cancel"];

/// A level with these fields, in which `X` is one kind. The paddle stands under column 6, with the ball on it.
fn play(difficulty: usize, kind: &str, fields: &str) -> Playthrough {
    let legend = [('X', kind), ('E', "solid_wall"), ('#', "armoured"), ('c', "stone_3"), ('d', "red"), ('+', "wide")];
    let legend = legend.map(|(symbol, kind)| format!(r#"'{symbol}': "lbreakout:{kind}","#)).concat();
    let content = content_with(&[
        ("levels/level.ron", &format!(r#"Level(mode: "lbreakout:lbreakout", legend: {{{legend}}}, {fields})"#)),
        ("campaigns/set.ron", r#"Campaign(like: "lbreakout:sampler", name: "Set", levels: ["level"])"#),
    ]);
    let mut game = Playthrough::on(&content, "test:set", 1);
    let mut setup = game.run.setup().clone();
    setup.difficulty = difficulty;
    game.run = Run::new(content, setup);
    game.input = game.input.pointing(Vec2::new(260.0, 428.0));
    game.wait(0.05);
    game
}

/// These rows end at the bottom of the grid. Enough bricks lie out of the way for no early help to come.
fn grid(rows: &[&str]) -> String {
    format!("grid: {:?},", [&["dddd......dddd"], &vec![""; 17 - rows.len()][..], rows].concat())
}

/// Extras that appear a fiftieth of a second apart at one place.
fn deal(extras: &[&str], (x, y): (i32, i32)) -> String {
    let spawner = |(kind, turn)| format!(r#"(kind: "lbreakout:{kind}", at: ({x}, {y}), start: {turn}e-2),"#);
    extras.iter().zip((6..).step_by(2)).map(spawner).collect()
}

/// The paddle has just caught these extras, under these rows.
fn catch(difficulty: usize, extras: &[&str], rows: &[&str]) -> Playthrough {
    let mut game = play(difficulty, "red", &format!("{} spawners: [{}]", grid(rows), deal(extras, (260, 428))));
    game.wait(0.02 * extras.len() as f32 + 0.03);
    game
}

fn time_left(game: &Playthrough, name: &str) -> Option<u32> {
    let content = game.world().content();
    let status = ["lbreakout", "base"].iter().find_map(|pack| content.find::<Status>(&format!("{pack}:{name}")));
    let held = game.world().statuses().iter().find(|held| Some(held.status) == status)?;
    Some((held.ticks_left? + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND)
}

/// How often the ball has rebounded from a brick.
fn hits(game: &Playthrough) -> usize {
    game.events
        .iter()
        .filter(|event| matches!(event, Event::Rebounded { from: Some(_), at, .. } if at.y < 400.0))
        .count()
}

fn launch_until_hit(game: &mut Playthrough) {
    game.press("launch");
    game.wait_until(2.0, |game| hits(game) == 1);
}

fn ball_speed(game: &Playthrough) -> f32 {
    game.the("ball").stats().speed
}

#[test]
fn each_brick_takes_its_hits_and_then_gives_its_points() {
    let plain = ["red", "orange", "green", "blue", "yellow", "magenta", "white", "grey"].map(|kind| (kind, 1, 100));
    let others = [
        ("stone_1", 1, 100),
        ("stone_2", 2, 200),
        ("stone_3", 3, 300),
        ("invisible", 4, 400),
        ("regrowing_1", 1, 200),
        ("regrowing_2", 2, 400),
        ("regrowing_3", 3, 600),
        ("explosive", 1, 200),
        ("growing", 1, 200),
    ];
    for (kind, blows, points) in plain.into_iter().chain(others) {
        let mut game = play(MEDIUM, kind, &grid(&["......X"]));
        assert_eq!((game.count("brick"), game.count("target")), (9, 9), "{kind}");
        game.press("launch");
        game.wait_until(3.0, |game| game.counter("score") > 0.0);
        assert_eq!((hits(&game), game.counter("score")), (blows, points.into()), "{kind}");
    }
}

#[test]
fn only_an_energy_ball_breaks_armour_and_nothing_breaks_a_wall() {
    for (kind, points, straight) in [("solid_wall", 0, true), ("armoured", 1000, true), ("armoured_chaos", 1000, false)]
    {
        let mut game = play(MEDIUM, kind, &grid(&["......X"]));
        launch_until_hit(&mut game);
        assert_eq!((game.count("brick"), game.count("target")), (9, 8), "{kind}");
        assert_eq!(game.the("ball").velocity().x.abs() < 0.1, straight, "{kind}");

        let spawners = deal(&["energy_ball"], (260, 428));
        let mut game = play(MEDIUM, kind, &format!("{} spawners: [{spawners}]", grid(&["......X"])));
        game.press("launch");
        game.wait(0.35);
        assert_eq!((game.counter("score"), hits(&game)), (points.into(), usize::from(points == 0)), "{kind}");
    }
}

#[test]
fn regrowing_bricks_heal_every_four_seconds_but_start_later_for_kids() {
    for (difficulty, first) in [(MEDIUM, 4.0), (KIDS, 16.0)] {
        let mut game = play(difficulty, "regrowing_1", &grid(&["......X"]));
        for (hit, health, seconds) in [(false, 2.0, first), (false, 3.0, 4.0), (true, 3.0, first)] {
            if hit {
                launch_until_hit(&mut game);
                game.input = game.input.pointing(Vec2::new(60.0, 428.0));
            }
            let took = game.wait_until(20.0, |game| game.the("healing").health() == health);
            assert!((took - seconds).abs() < 0.1, "{health} after {took} s");
        }
    }
}

#[test]
fn a_blast_chains_and_spares_walls_and_armour() {
    let mut game = play(MEDIUM, "explosive", &grid(&["....c...c", ".....Xc#", ".....EXc"]));
    launch_until_hit(&mut game);
    for (seconds, stones) in [(0.13, 0), (0.04, 2), (0.15, 3)] {
        game.wait(seconds);
        assert_eq!(game.deaths("lbreakout:stone_3"), stones);
    }
    assert_eq!(game.count("brick"), 8 + 3);
}

#[test]
fn grown_bricks_stay_in_the_grid_and_take_up_dormant_extras() {
    let drops = [&[""; 16][..], &["......+"]].concat();
    let mut game = play(MEDIUM, "growing", &format!("{} drops: {drops:?}", grid(&[".....EX"])));
    launch_until_hit(&mut game);
    let grown: Vec<_> = game.world().tagged("target").filter(|brick| brick.position().y > 100.0).collect();
    assert!(grown.iter().all(|brick| game.kind_of(brick).starts_with("lbreakout:")));
    assert_eq!((grown.len(), grown.iter().filter(|brick| brick.drop().is_some()).count()), (4, 1));
}

#[test]
fn timed_extras_last_their_time_add_up_and_are_longer_or_absent_for_kids() {
    let times: [(u32, &[&str]); 4] = [
        (20, &["gold_shower", "sticky", "slow_ball", "fast_ball", "darkness", "ghost", "good_magnet", "bad_magnet"]),
        (10, &["floor", "explosive_ball", "weak_ball", "chaos_ball"]),
        (5, &["gun", "energy_ball"]),
        (1, &["freeze"]),
    ];
    for (seconds, extra) in times.iter().flat_map(|(seconds, extras)| extras.iter().map(|extra| (*seconds, *extra))) {
        let left = |difficulty, copies| time_left(&catch(difficulty, &vec![extra; copies], &[]), extra);
        assert_eq!(left(MEDIUM, 2), Some(if extra == "freeze" { 1 } else { 2 * seconds }), "{extra}");
        assert_eq!(left(KIDS, 1), (!BAD.contains(&extra)).then_some(4 * seconds), "{extra}");
    }
}

#[test]
fn a_new_member_of_a_group_cancels_the_others() {
    let extras = ["energy_ball", "explosive_ball", "weak_ball", "slow_ball", "fast_ball", "good_magnet", "bad_magnet"];
    let game = catch(MEDIUM, &extras, &[]);
    let running: Vec<_> = extras.into_iter().filter(|extra| time_left(&game, extra).is_some()).collect();
    assert_eq!(running, ["weak_ball", "fast_ball", "bad_magnet"]);
}

#[test]
fn each_extra_has_its_effect() {
    type Measure = fn(&mut Playthrough) -> f64;
    let score: Measure = |game| game.counter("score");
    let width: Measure = |game| game.the("player").size().x.into();
    let after_a_hit: Measure = |game| {
        launch_until_hit(game);
        game.wait(0.2);
        game.counter("score")
    };
    let cases: &[(&[&str], Measure, f64)] = &[
        (&["points_200"], score, 200.0),
        (&["points_500"], score, 500.0),
        (&["points_1000"], score, 1000.0),
        (&["points_2000"], score, 2000.0),
        (&["points_5000"], score, 5000.0),
        (&["points_10000"], score, 10000.0),
        (&["wide", "wide"], width, 90.0 + 36.0),
        (&["wide", "narrow", "narrow"], width, 90.0 - 18.0),
        (&["extra_life"], |game| game.counter("lives"), 6.0),
        (
            &["extra_ball"],
            |game| game.world().tagged("ball").filter(|ball| ball.velocity().y < 0.0).count() as f64,
            1.0,
        ),
        (&[], after_a_hit, 100.0),
        (&["explosive_ball"], after_a_hit, 700.0),
        (&["gun"], |game| game.wait_until(2.0, |game| game.deaths("lbreakout:stone_3") == 2).ceil().into(), 2.0),
        (&["sticky", "darkness", "more_time"], |game| time_left(game, "darkness").unwrap().into(), 27.0),
        (&["sticky", "darkness", "wide", "cancel"], |game| game.world().statuses().len() as f64, 2.0),
    ];
    for (extras, measure, expected) in cases {
        assert_eq!(measure(&mut catch(MEDIUM, extras, &[".....cdc"])), *expected, "{extras:?}");
    }
}

#[test]
fn extras_change_what_becomes_of_a_ball_that_comes_back() {
    // The lives left, whether the ball rests on the paddle, and whether the paddle got away to the side.
    for (extra, dodge, expected) in [
        ("points_200", true, (4.0, true, true)),
        ("floor", true, (5.0, false, true)),
        ("freeze", true, (5.0, false, false)),
        ("sticky", false, (5.0, true, false)),
        ("ghost", false, (4.0, true, false)),
    ] {
        let mut game = catch(MEDIUM, &[extra], &["......E"]);
        launch_until_hit(&mut game);
        game.input = game.input.pointing(Vec2::new(if dodge { 60.0 } else { 260.0 }, 428.0));
        game.wait(0.55);
        let (resting, away) = (game.the("ball").parent().is_some(), game.the("player").position().x < 100.0);
        assert_eq!((game.counter("lives"), resting, away), expected, "{extra}");
    }
}

#[test]
fn a_weak_ball_wastes_two_hits_in_five_and_a_chaos_ball_veers() {
    let tough = r#"things: [(kind: "lbreakout:red", at: (260, 390), with: (set: (health: 1000)))]"#;
    let mut game = play(MEDIUM, "red", &format!("{tough}, spawners: [{}]", deal(&["weak_ball"; 3], (260, 428))));
    game.press("launch");
    game.wait(25.0);
    let blows = game.events.iter().filter(|event| matches!(event, Event::Rebounded { normal, .. } if normal.y > 0.0));
    let share = (1000.0 - game.the("target").health()) / blows.count() as f32;
    assert!((0.55..0.65).contains(&share), "{share}");

    let mut game = catch(MEDIUM, &["chaos_ball"], &["......c"]);
    launch_until_hit(&mut game);
    assert!(game.the("ball").velocity().x.abs() > 1.0);
}

#[test]
fn a_gold_shower_drops_points_that_fall_slowly() {
    let mut game = catch(MEDIUM, &["gold_shower"], &["......d"]);
    launch_until_hit(&mut game);
    let extra = game.the("pickup");
    assert_eq!((game.kind_of(&extra), extra.velocity().round()), ("lbreakout:points_1000", Vec2::new(0.0, 50.0)));
}

#[test]
fn magnets_and_the_joker_tell_good_extras_from_bad() {
    let with = |extra| {
        let falling = deal(&["points_500", "narrow", "surprise"], (60, 100));
        let caught = format!(r#"(kind: "lbreakout:{extra}", at: (260, 428), start: 0.2)"#);
        let mut game = play(MEDIUM, "red", &format!("{} spawners: [{falling} {caught}]", grid(&[])));
        game.wait(1.0);
        game
    };
    for (magnet, drawn, left) in [("good_magnet", "good", "bad"), ("bad_magnet", "bad", "good")] {
        let game = with(magnet);
        assert!(game.the(drawn).position().x > 100.0 && game.the(left).position().x < 61.0, "{magnet}");
    }
    let game = with("joker");
    assert_eq!((game.counter("score"), game.count("pickup"), game.the("player").size().x), (1000.0, 0, 90.0));
}

#[test]
fn a_surprise_is_any_other_extra_and_no_bad_one_for_kids() {
    for (difficulty, others) in [(MEDIUM, 28), (KIDS, 19)] {
        let rain = r#"spawners: [(kind: "lbreakout:surprise", at: (260, 428), every: 0.02, times: 400)],
            rules: [(on: Every(0.01), then: [Revoke("base:ghost")])], win: [Elapsed(99)]"#;
        let mut game = play(difficulty, "red", rain);
        game.wait(9.0);
        let content = game.world().content();
        let spawned = game.events.iter().filter_map(|event| match event {
            Event::Spawned { kind, .. } if content[*kind].stats.speed == 50.0 => Some(&content.about(*kind).id),
            _ => None,
        });
        assert_eq!((spawned.collect::<BTreeSet<_>>().len(), game.count("pickup")), (others + 1, 0));
    }
}

#[test]
fn a_difficulty_sets_lives_speeds_and_points() {
    let table = [
        (9.0, 12.0, 100.0, 200.0, 500.0),
        (6.0, 9.0, 150.0, 300.0, 500.0),
        (6.0, 9.0, 240.0, 400.0, 800.0),
        (5.0, 7.0, 270.0, 430.0, 1000.0),
        (4.0, 5.0, 300.0, 450.0, 1300.0),
    ];
    for (difficulty, (lives, cap, slowest, fastest, points)) in table.into_iter().enumerate() {
        let game = catch(difficulty, &["points_1000"], &[]);
        assert_eq!((game.counter("lives"), ball_speed(&game), game.counter("score")), (lives, slowest, points));
        let game = catch(difficulty, &["extra_life", "extra_life", "extra_life", "extra_life", "fast_ball"], &[]);
        assert_eq!(
            (game.counter("lives"), ball_speed(&game)),
            (cap, if difficulty == KIDS { slowest } else { fastest })
        );

        let endless = r#"win: [Elapsed(999)], spawners: [(kind: "lbreakout:slow_ball", at: (280, 428), start: 180)],
            rules: [(on: Every(5), then: [Grant("lbreakout:floor")])]"#;
        let mut game = play(difficulty, "red", endless);
        let took = game.autoplay_until(179.0, |game| ball_speed(game) == fastest);
        assert!(took > 60.0, "{took}");
        game.autoplay_until(120.0, |game| game.world().tick() > 179 * u64::from(TICKS_PER_SECOND));
        assert_eq!(ball_speed(&game), fastest);
        game.input = game.input.pointing(Vec2::new(280.0, 428.0));
        game.wait(2.0);
        assert_eq!(ball_speed(&game), slowest);
    }
    assert_eq!(Playthrough::of("lbreakout:sampler", 1).run.setup().difficulty, MEDIUM);
}

#[test]
fn a_level_with_nothing_to_break_is_won_at_once() {
    let game = play(MEDIUM, "armoured_chaos", r#"grid: ["E#X"]"#);
    assert_eq!(game.world().outcome(), Some(Outcome::Won));
}

#[test]
fn bricks_that_are_walled_in_do_not_hold_a_level_up() {
    let mut game = play(MEDIUM, "regrowing_3", &grid(&["XXXXXXXXXXXXXX", "EEEEEEEEEEEEEE"]));
    game.autoplay_until(150.0, Playthrough::is_over);
    assert_eq!(game.world().outcome(), Some(Outcome::Won));
}

#[test]
fn a_ball_that_is_walled_in_comes_back() {
    let ball = r#"things: [(kind: "lbreakout:ball", at: (60, 330))]"#;
    let mut game = play(MEDIUM, "red", &format!("{} {ball}", grid(&["EEE", "E.E", "EEE"])));
    game.wait_until(26.0, |game| game.world().tagged("ball").all(|ball| ball.parent().is_some()));
    assert_eq!(game.count("ball"), 2);
}

#[test]
fn the_sampler_shows_every_kind_and_can_be_won() {
    let mut game = Playthrough::of("lbreakout:sampler", 1);
    let content = game.world().content().clone();
    let levels = game.run.setup().levels.iter().map(|&level| &content[level]);
    let kinds = levels.flat_map(|level| level.cells(&level.grid).chain(level.cells(&level.drops)));
    assert_eq!(kinds.map(|(_, kind)| &content.about(kind).id).collect::<BTreeSet<_>>().len(), 20 + 29);
    game.autoplay_until(900.0, Playthrough::is_over);
    assert_eq!(game.world().outcome(), Some(Outcome::Won));
}

#[test]
fn the_hud_names_the_level_and_its_author() {
    let sitting = Sitting::new(&Sandbox::new(), &[]).playing("lbreakout");
    assert!(sitting.shows("Sunrise") && sitting.shows("The Mortar authors"), "{:?}", sitting.texts());
}
