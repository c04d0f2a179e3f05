//! A world written down and read back.

use std::sync::Arc;

use mortar_engine::{Content, Input, Pack, Snapshot, Vec2, World, limits};

use crate::{
    endurance::{is_slow, random_input, seeds},
    random_pack::{Dice, RandomPack},
    replays::GAME,
    support::*,
};

fn through_a_file(world: &World, content: &Arc<Content>) -> World {
    Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap().restore(content).unwrap()
}

#[test]
fn random_content_goes_on_alike_from_a_snapshot_at_any_tick() {
    let mut lasted = 0;
    for seed in seeds() {
        let loaded = load([Pack::from_files("t", RandomPack::new(seed).files)]);
        let Some(level) = loaded.content.find("t:a") else { continue };
        let (mut world, mut dice) = (World::new(loaded.content.clone(), level, seed), Dice::new(seed));
        let step = |worlds: &mut [&mut World], dice: &mut Dice| {
            let anyone = worlds[0].entities().last().map_or(Vec2::ZERO, |entity| entity.position());
            let input = random_input(dice, anyone);
            worlds.iter_mut().for_each(|world| _ = world.step(input));
            !is_slow(worlds[0])
        };
        if !(0..=dice.below(120)).all(|_| step(&mut [&mut world], &mut dice)) {
            continue;
        }
        let mut restored = through_a_file(&world, &loaded.content);
        // This is written without the snapshot's help, and so shows a field that it leaves out.
        assert_eq!(format!("{restored:?}"), format!("{world:?}"), "seed {seed}");
        let mut goes_on = |tick: usize| {
            let is_quick = step(&mut [&mut world, &mut restored], &mut dice);
            assert_eq!(restored.hash(), world.hash(), "seed {seed}, {tick} ticks on");
            is_quick
        };
        lasted += usize::from((0..1000).all(&mut goes_on));
        assert_eq!(restored.snapshot().hash(), world.snapshot().hash(), "seed {seed}");
    }
    assert!(lasted * 2 > seeds().count(), "only {lasted} packs were played for 1,000 ticks");
}

fn busy(extra: Files) -> World {
    let content = content(&[GAME, extra].concat());
    let mut world = World::new(content.clone(), content.find("t:one").unwrap(), 1);
    (0..100).for_each(|_| _ = world.step(Input::default().holding(0)));
    world
}

#[test]
fn the_hash_is_pinned_and_covers_what_cannot_be_seen_but_no_other_content() {
    let world = busy(&[]);
    assert_eq!(world.snapshot().hash().to_string(), "4413ed8e252dc388");
    assert_eq!(busy(&[("actors/a.ron", r#"Kind(tags: ["a"])"#)]).snapshot().hash(), world.snapshot().hash());

    let text = String::from_utf8(world.snapshot().to_bytes()).unwrap();
    let let_go = Snapshot::from_bytes(text.replace(r#"held_actions:[["a"]]"#, "held_actions:[[]]").as_bytes()).unwrap();
    assert_eq!(let_go.restore(world.content()).unwrap().hash(), world.hash());
    assert_ne!(let_go.hash(), world.snapshot().hash());
}

#[test]
fn a_damaged_or_oversized_snapshot_is_refused() {
    let text = String::from_utf8(busy(&[]).snapshot().to_bytes()).unwrap();
    let cases = [
        ("tick:100", "tick:18446744073709551615", "out of range"),
        ("position:(400.0,100.0)", "position:(NaN,100.0)", "out of range"),
        ("tick:100", "tick:3", "yet to be born"),
        ("id:(1,0)", "id:(4000000000,0)", "an id is missing"),
        ("kind:None", r#"kind:Some("t:dot")"#, "not the world"),
        (r#"kind:Some("t:hero")"#, "kind:None", "has no kind"),
        ("clocks:[", "clocks:[1,", "clocks"),
        ("gone:[", "gone:[(99,(id:(41,0))),", "of no crowd"),
        (
            "waits:[",
            "waits:[(due:1,rule:(Mode,0),branches:[],next_effect:0,me:(77,0),was_alive:true,index:0,parameters:[]),",
            "waits on no entity",
        ),
        (r#"held_actions:[["a"]]"#, "held_actions:[]", "no players"),
        ("held_actions:", "hold:", "1:"),
    ];
    for (from, to, cause) in cases {
        let refusal = Snapshot::from_bytes(text.replace(from, to).as_bytes()).expect_err(from).to_string();
        assert!(refusal.contains(cause), "{from}: {refusal}");
    }
    let huge = vec![b' '; limits::SNAPSHOT_BYTES as usize + 1];
    assert_eq!(Snapshot::from_bytes(&huge).unwrap_err().to_string(), "it is larger than the limit of 64 MiB");
}

#[test]
fn a_status_that_two_pieces_of_gear_give_is_held_once() {
    let run = tiled_run("", "", &[("statuses/s.ron", "Status()")], 1);
    let (content, mut setup) = (run.world().content(), run.setup().clone());
    setup.statuses = vec![content.find("t:s").unwrap(); 2];
    assert_eq!(saved_and_restored(mortar_engine::Run::new(content.clone(), setup).world()).statuses().len(), 1);
}
