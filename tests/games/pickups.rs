//! Each effect in the library of pickups, in a running world, and how pickups combine.

mod balls;
mod player;

use mortar_engine::{
    Event, TICKS_PER_SECOND, Vec2,
    defs::{Id, Kind, Sound, Status},
};

use crate::support::{Playthrough, content_with};

/// A game without drops or an end. Its paddle stands at (400, 562) and serves no ball.
const BENCH: &str = r#"Mode(
    like: "paddle_game",
    counters: {"gold": ()},
    things: [(name: "player", kind: "idle_paddle")],
    win: [AtLeast("lives", 99)],
)"#;

/// Something to place: its kind, x and y. A ball sets off upwards.
type Thing<'a> = (&'a str, i32, i32);

/// The paddle has just caught these pickups, a fiftieth of a second apart.
fn catch(pickups: &[&str], things: &[Thing]) -> Playthrough {
    catch_as("idle_paddle", pickups, things)
}

fn catch_as(player: &str, pickups: &[&str], things: &[Thing]) -> Playthrough {
    let things: String = things.iter().map(|(kind, x, y)| format!(r#"(kind: "{kind}", at: ({x}, {y})),"#)).collect();
    let deal = |(kind, turn)| format!(r#"(kind: "{kind}", at: (400, 562), start: {}),"#, 0.02 * f64::from(turn));
    let spawners: String = pickups.iter().zip(0..).map(deal).collect();
    let content = content_with(&[
        ("modes/bench.ron", &BENCH.replace("idle_paddle", player)),
        ("actors/idle_paddle.ron", r#"Kind(like: "paddle", rules: [(name: "first_serve", then: [])])"#),
        ("actors/falling_ball.ron", r#"Kind(like: "ball", heading: 180)"#),
        ("actors/dummy.ron", r#"Kind(tags: ["enemy"], health: 1000)"#),
        ("levels/level.ron", &format!(r#"Level(mode: "bench", things: [{things}], spawners: [{spawners}])"#)),
    ]);
    let mut game = Playthrough::on(&content, "test:level", 1);
    game.wait(0.02 * pickups.len() as f32 + 0.01);
    game
}

/// The whole seconds that a status has left, if the world holds it.
fn time_left(game: &Playthrough, status: &str) -> Option<u32> {
    let status = game.world().content().find::<Status>(&format!("base:{status}")).expect("there is such a status");
    let held = game.world().statuses().iter().find(|held| held.status == status)?;
    Some((held.ticks_left? + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND)
}

fn width(game: &Playthrough) -> f32 {
    game.the("player").size().x
}

fn ball_velocity(game: &Playthrough) -> Vec2 {
    game.the("ball").velocity()
}

#[test]
fn points_come_in_six_sizes() {
    for points in [200, 500, 1000, 2000, 5000, 10000] {
        assert_eq!(catch(&[&format!("points_{points}")], &[]).counter("score"), f64::from(points));
    }
}

#[test]
fn a_coin_is_gold() {
    assert_eq!(catch(&["coin"], &[]).counter("gold"), 2.0);
}

#[test]
fn an_extra_life_is_counted() {
    assert_eq!(catch(&["extra_life"], &[]).counter("lives"), 4.0);
}

#[test]
fn double_score_doubles_points() {
    assert_eq!(catch(&["double_score", "points_500"], &[]).counter("score"), 1000.0);
}

#[test]
fn a_star_shower_makes_bricks_drop_points() {
    let mut game = catch(&["star_shower"], &[("red", 100, 200), ("ball", 100, 280)]);
    game.wait(0.3);
    assert_eq!(game.kind_of(&game.the("pickup")), "base:points_1000");
}

#[test]
fn each_magnet_draws_its_own_sort() {
    for (magnet, drawn, other) in [("good_magnet", "good", "bad"), ("bad_magnet", "bad", "good")] {
        let mut game = catch(&[magnet], &[("wide", 100, 100), ("narrow", 100, 100)]);
        game.wait(2.5);
        assert_eq!([drawn, other].map(|tag| game.the(tag).position().x.round()), [400.0, 100.0]);
    }
}

#[test]
fn a_joker_doubles_what_is_good_and_discards_the_rest() {
    let falling = ["points_500", "wide", "freeze", "surprise", "joker"].map(|kind| (kind, 100, 100));
    let game = catch(&["joker"], &falling);
    assert_eq!((game.counter("score"), width(&game), game.count("pickup")), (1000.0, 140.0, 0));
    assert_eq!(game.world().statuses().len(), 1);
}

#[test]
fn more_time_prolongs_good_and_bad() {
    let game = catch(&["floor", "darkness", "more_time"], &[]);
    assert_eq!([time_left(&game, "floor"), time_left(&game, "darkness")], [Some(17), Some(15)]);
}

#[test]
fn cancel_ends_timers_and_leaves_the_width() {
    let game = catch(&["floor", "darkness", "wide", "cancel"], &[]);
    assert_eq!((game.count("floor_barrier"), time_left(&game, "darkness"), width(&game)), (0, None, 122.0));
}

#[test]
fn a_surprise_turns_into_another_pickup() {
    let mut game = catch(&["surprise"], &[("ball", 100, 300)]);
    game.wait(0.1);
    assert!(captions(&game).iter().any(|(id, _)| *id != "base:surprise"));
}

#[test]
fn darkness_hides_bricks_but_not_the_ball_or_the_player() {
    let game = catch(&["darkness"], &[("red", 100, 100), ("ball", 100, 400)]);
    let world = game.world();
    let veil = world.content()[world.statuses()[0].status].overlay.as_ref().expect("there is a veil");
    let is_seen = |tag| veil.reveals.iter().any(|&revealed| game.the(tag).has(revealed));
    assert_eq!(["brick", "ball", "player"].map(is_seen), [false, true, true]);
}

#[test]
fn slow_time_slows_all_but_the_player() {
    let game = catch(&["slow_time"], &[("ball", 100, 400), ("hostile_shot", 700, 100)]);
    assert_eq!([ball_velocity(&game).y, game.the("hostile").velocity().y].map(f32::round), [-200.0, 110.0]);
    assert_eq!(game.the("player").stats().tempo, 1.0);
}

#[test]
fn a_quake_hits_six_bricks() {
    let mut game = catch(&["quake"], &[1, 2, 3, 4, 5, 6, 7, 8].map(|column| ("red", 48 * column, 100)));
    game.wait(1.0);
    assert_eq!(game.count("brick"), 2);
}

#[test]
fn a_bomb_clears_shots_and_hurts_the_enemies_in_sight() {
    let game = catch(&["bomb"], &[("hostile_shot", 100, 100), ("dummy", 200, 100), ("dummy", 200, -100)]);
    assert_eq!(game.count("hostile"), 0);
    assert_eq!(game.world().tagged("enemy").map(|enemy| enemy.health()).collect::<Vec<_>>(), [997.0, 1000.0]);
}

#[test]
fn a_second_copy_adds_its_time_but_a_freeze_restarts() {
    let seconds = [
        (20, &["star_shower", "sticky", "slow_ball", "fast_ball", "ghost", "good_magnet", "bad_magnet"][..]),
        (10, &["floor", "explosive_ball", "weak_ball", "chaos_ball"]),
        (8, &["darkness"]),
        (5, &["gun", "energy_ball"]),
    ];
    for (once, pickups) in seconds {
        for pickup in pickups {
            assert_eq!(time_left(&catch(&[pickup, pickup], &[]), pickup), Some(2 * once), "{pickup}");
        }
    }
    assert_eq!(time_left(&catch(&["freeze", "freeze"], &[]), "freeze"), Some(1));
}

#[test]
fn a_pickup_cancels_the_others_of_its_group() {
    let groups = [
        &["energy_ball", "explosive_ball", "weak_ball"][..],
        &["slow_ball", "fast_ball"],
        &["good_magnet", "bad_magnet"],
        &["big_ball", "small_ball"],
        &["rapid_fire", "jam"],
    ];
    let game = catch(&groups.concat(), &[]);
    for group in groups {
        let held: Vec<_> = group.iter().filter(|status| time_left(&game, status).is_some()).collect();
        assert_eq!(held, [group.last().unwrap()]);
    }
}

#[test]
fn pickups_of_no_common_group_last_side_by_side() {
    let pickups = "energy_ball slow_ball good_magnet big_ball jam sticky floor gun darkness chaos_ball homing aim_line \
                   shield wingmen slow_time curve_ball heavy_ball reverse double_score spread pierce star_shower ghost";
    let pickups: Vec<_> = pickups.split(' ').collect();
    let game = catch(&pickups, &[]);
    assert!(pickups.iter().all(|status| time_left(&game, status).is_some()));
}

/// The kinds whose names have floated up, each with the sound that went with it.
fn captions(game: &Playthrough) -> Vec<(&str, Option<Id<Sound>>)> {
    let content = game.world().content();
    let caption = |event: &Event| match *event {
        Event::Cue(cue, subject) if content[cue].text == "{kind}" => {
            Some((content.about(subject.kind?).id.as_str(), content[cue].sound))
        }
        _ => None,
    };
    game.events.iter().filter_map(caption).collect()
}

#[test]
fn every_pickup_shows_its_name_and_bad_ones_look_and_sound_different() {
    let content = content_with(&[]);
    let has = |kind: Id<Kind>, tag| content[kind].tags.contains(&content.word(tag).unwrap());
    let (mut bad, mut others) = (Vec::new(), Vec::new());
    for kind in content.all::<Kind>().filter(|&kind| has(kind, "pickup") && !content[kind].name.is_empty()) {
        let about = content.about(kind);
        if about.pack() == "base" {
            let game = catch(&[&about.id], &[]);
            let shown = captions(&game).into_iter().find(|(id, _)| *id == about.id);
            let (_, sound) = shown.unwrap_or_else(|| panic!("{} showed no name", about.id));
            if has(kind, "bad") { &mut bad } else { &mut others }.push((content[kind].look.sprite, sound));
        }
    }
    assert!(!bad.is_empty() && bad.len() + others.len() >= 42);
    assert!(bad.iter().all(|bad| others.iter().all(|other| bad.0 != other.0 && bad.1 != other.1)));
}
