//! What the example games' own tests cannot say: input that answers what happens.

use mortar_engine::{Event, Input, Library, Outcome, Pack, Vec2, World};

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
fn the_duel_is_won_by_angling_the_ball() {
    for level in ["novice", "champion"] {
        let won = play_out(start("duel", level), |world| {
            let ball = world.tagged("ball").next().map_or(Vec2::splat(300.0), |ball| ball.position());
            Input::default().pointing(ball + Vec2::Y * 24.0)
        });
        assert!(won.outcome() == Some(Outcome::Won) && won.counter("score") > 600.0, "{level}");
    }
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
