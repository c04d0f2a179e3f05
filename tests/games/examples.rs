//! The small example games.

use mortar_engine::{Bot, Event, Input, Library, Outcome, Pack, Skill, Vec2, World};

use crate::support::content_folder;

fn start(pack: &str, level: &str) -> World {
    let loaded = Library::from_iter([Pack::open(content_folder().join("examples").join(pack))]).load();
    assert!(loaded.diagnostics.is_empty(), "{}", loaded.diagnostics[0]);
    World::new(loaded.content.clone(), loaded.content.find(&format!("{pack}:{level}")).unwrap(), 1)
}

fn play_out(mut world: World, mut decide: impl FnMut(&World) -> Input) -> World {
    while world.outcome().is_none() && world.tick() < 120_000 {
        let events = world.step(decide(&world));
        assert!(!events.iter().any(|event| matches!(event, Event::Fault(_) | Event::Overrun(_))), "{events:?}");
    }
    world
}

#[test]
fn the_duel_is_lost_by_standing_still_and_won_by_angling_the_ball() {
    assert_eq!(play_out(start("duel", "novice"), |_| Input::default()).outcome(), Some(Outcome::Lost));
    for level in ["novice", "champion"] {
        let won = play_out(start("duel", level), |world| {
            let ball = world.tagged("ball").next().map_or(Vec2::splat(300.0), |ball| ball.position());
            Input::default().pointing(ball + Vec2::Y * 24.0)
        });
        assert!(won.outcome() == Some(Outcome::Won) && won.counter("score") > 600.0, "{level}");
    }
}

#[test]
fn the_moths_march_to_the_edge_and_down_in_step() {
    let mut world = start("invaders", "dusk");
    let places = |world: &World| world.tagged("moth").map(|moth| moth.position()).sum::<Vec2>() / 32.0;
    let before = places(&world);
    while places(&world).y == before.y {
        world.step(Input::default());
    }
    assert_eq!(places(&world) - before, Vec2::new(200.0, 20.0));
    assert_eq!(play_out(world, |_| Input::default()).outcome(), Some(Outcome::Lost));
}

#[test]
fn the_bot_beats_the_moths_and_an_emperor_keeps_its_worth() {
    let mut bot = Bot::new(Skill::Expert, 1);
    let world = play_out(start("invaders", "dusk"), |world| bot.decide(world));
    assert_eq!((world.outcome(), world.counter("score")), (Some(Outcome::Won), 24.0 * 10.0 + 8.0 * 40.0));
}

#[test]
fn the_bot_defends_a_goal_at_the_side() {
    let mut bot = Bot::new(Skill::Expert, 1);
    assert_eq!(play_out(start("duel", "novice"), |world| bot.decide(world)).outcome(), Some(Outcome::Won));
}

#[test]
fn the_crates_can_be_put_in_their_places() {
    for (level, moves) in [("porch", "rrrllulurr"), ("cellar", "rrrrurdlllllluurrrrrurdlddllludlluurrrrllddrrruulur")] {
        let world = play_out(start("crates", level), |world| match moves.as_bytes().get(world.tick() as usize / 30) {
            Some(&way) if world.tick() % 30 == 0 => Input::default()
                .pushing(usize::from(b"ud".contains(&way)), if b"lu".contains(&way) { -1.0 } else { 1.0 }),
            _ => Input::default(),
        });
        assert_eq!((world.outcome(), world.counter("moves")), (Some(Outcome::Won), moves.len() as f64));
    }
}

#[test]
fn the_owls_catch_a_mouse_that_sits_still_and_the_bot_gathers_seeds() {
    assert_eq!(play_out(start("maze", "garden"), |_| Input::default()).outcome(), Some(Outcome::Lost));
    let mut bot = Bot::new(Skill::Expert, 1);
    assert!(play_out(start("maze", "garden"), |world| bot.decide(world)).counter("score") > 500.0);
}

#[test]
fn no_ball_sticks_on_the_table() {
    for rhythm in [50, 83, 131, 240] {
        let flailing =
            |world: &World| (0..3).filter(|_| world.tick() % rhythm < 20).fold(Input::default(), Input::holding);
        let world = play_out(start("table", "night"), flailing);
        assert!(world.outcome().is_some() && world.counter("score") > 0.0, "{rhythm}");
    }
}
