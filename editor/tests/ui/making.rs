//! What is made from a button works as it is.

use std::sync::Arc;

use egui::{Key, Modifiers};
use mortar_engine::{Content, Input, World, defs::Upgrade};
use mortar_game::packs::TEMPLATES;

use crate::desk::{Desk, FIRST};

fn make(desk: &mut Desk, what: &str, name: &str) {
    desk.press(&format!("Make {what}…"));
    desk.write(name);
    desk.press("Make it");
}

fn play(content: &Arc<Content>, ticks: usize) -> World {
    let mut world = World::new(content.clone(), content.find("mine:first").unwrap(), 0);
    (0..ticks).for_each(|_| _ = world.step(Input::default()));
    world
}

fn speed_of(world: &World, kind: &str) -> Option<f32> {
    let kind = world.content().find(kind).unwrap();
    world.entities().find(|entity| entity.kind() == kind).map(|entity| entity.stats().speed)
}

#[test]
fn a_pickup_changes_its_stat_for_its_time_and_is_one_step() {
    let mut desk = Desk::from_template("platformer");
    let before = desk.saved_pack();
    desk.press("Make a pickup…");
    desk.write("Pepper");
    desk.fill_in(egui::accesskit::Role::SpinButton, "For", "2");
    desk.press("Make it");
    desk.trace(Modifiers::NONE, &[(80.0, 369.0)]);
    let content = desk.sound_content();
    assert_eq!([60, 300].map(|ticks| speed_of(&play(&content, ticks), "mine:hero")), [Some(330.0), Some(220.0)]);
    (0..2).for_each(|_| desk.ctrl(Key::Z));
    assert_eq!(desk.saved_pack(), before);
}

#[test]
fn an_enemy_that_chases_gets_the_player() {
    let mut desk = Desk::from_template("platformer");
    desk.press("Make an enemy…");
    desk.write("Wasp");
    desk.press("Moves");
    desk.press("at the player");
    desk.press("Make it");
    desk.trace(Modifiers::NONE, &[(180.0, 369.0)]);
    let content = desk.sound_content();
    assert_eq!([60, 260].map(|ticks| speed_of(&play(&content, ticks), "mine:hero").is_some()), [true, false]);
}

#[test]
fn an_upgrade_is_offered_after_a_win_in_a_game_that_had_no_shop() {
    let mut desk = Desk::from_template("platformer");
    make(&mut desk, "an upgrade", "Boots");
    desk.ctrl(Key::S);
    std::fs::write(desk.path(FIRST), desk.read(FIRST).replacen("legend", "win: [Elapsed(0.1)], legend", 1)).unwrap();
    let content = desk.sound_content();
    let mut world = play(&content, 30);
    assert_eq!(world.shop().unwrap().offers[0].upgrade, content.find::<Upgrade>("mine:boots").unwrap());
    world.step(Input::default().choosing(0));
    assert_eq!(speed_of(&world, "mine:hero"), Some(264.0));
}

#[test]
fn every_recipe_suits_every_template() {
    for template in TEMPLATES {
        println!("{}", template.name);
        let mut desk = Desk::from_template(template.name);
        make(&mut desk, "a pickup", "Pepper");
        make(&mut desk, "an enemy", "Wasp");
        make(&mut desk, "an upgrade", "Boots");
        make(&mut desk, "a hit sound", "");
        let content = desk.sound_content();
        let is_made = |name: &str| content.definitions().any(|it| it.pack() == "mine" && it.name().ends_with(name));
        assert!(["pepper", "wasp", "boots", "_hit"].into_iter().all(is_made));
    }
}

#[test]
fn every_template_can_be_added_to_a_pack_as_a_further_mode() {
    let mut desk = Desk::from_template("platformer");
    for template in TEMPLATES {
        desk.command("new in modes");
        desk.write(&format!("My {}", template.name));
        desk.press(&(template.name[..1].to_uppercase() + &template.name[1..]));
        desk.press("Create");
    }
    let content = desk.sound_content();
    for template in TEMPLATES {
        let mode = content.find(&format!("mine:my_{}", template.name)).unwrap();
        let level = content.all::<mortar_engine::defs::Level>().find(|&level| content[level].mode == mode).unwrap();
        let mut world = World::new(content.clone(), level, 0);
        (0..30).for_each(|_| _ = world.step(Input::default()));
        assert!(world.verdict().is_none() && world.entities().next().is_some(), "{}", template.name);
    }
}

#[test]
fn a_new_level_is_described_and_has_its_player() {
    let mut desk = Desk::from_template("platformer");
    desk.ctrl(Key::N);
    assert!(desk.shows("Run, jump and stomp to the flag."));
    desk.write("Second");
    desk.key(Key::Enter);
    desk.expect_file("levels/second.ron", &desk.read(FIRST).replace("First Steps", "Second"));
}
