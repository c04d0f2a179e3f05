//! Loads packs and has the bot play a level, without a window.
//!
//!     cargo run -p mortar-engine --example headless -- classic:level_1 content/base content/classic

use std::process::ExitCode;

use mortar_engine::{Bot, Event, Fate, Library, Pack, Skill, TICKS_PER_SECOND, World};

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let level = arguments.next().unwrap_or_default();
    let loaded = arguments.map(Pack::open).collect::<Library>().load();
    loaded.diagnostics.iter().for_each(|problem| eprintln!("{problem}\n"));
    let content = loaded.content;
    let Some(level) = content.find(&level) else {
        eprintln!("usage: headless LEVEL_ID PACK_FOLDER...");
        return ExitCode::FAILURE;
    };

    let seed = 1;
    let (mut world, mut bot) = (World::new(content.clone(), level, seed), Bot::new(Skill::Expert, seed));
    while world.outcome().is_none() && world.tick() < 600 * u64::from(TICKS_PER_SECOND) {
        let tick = world.tick();
        for event in world.step(bot.decide(&world)) {
            if let Event::Gone { kind, at, fate: Fate::Died, .. } = event {
                println!("tick {tick}: {} died at {at}", content.about(*kind).id);
            }
        }
    }
    println!("{:?} after {} ticks, state {}", world.outcome(), world.tick(), world.hash());
    ExitCode::SUCCESS
}
