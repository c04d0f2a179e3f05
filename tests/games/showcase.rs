//! The campaign that shows the library of bricks and pickups.

use std::collections::BTreeSet;

use mortar_engine::{
    Event, Outcome,
    defs::{Campaign, Kind},
};

use crate::support::{Playthrough, content_with};

#[test]
fn it_has_every_brick_and_pickup() {
    let content = content_with(&[]);
    let campaign = content.find::<Campaign>("base:showcase").unwrap();
    let mut shown = BTreeSet::new();
    for &level in &content[campaign].levels {
        let game = Playthrough::on(&content, &content.about(level).id, 1);
        let kinds = game.world().entities().flat_map(|entity| [Some(entity.kind()), entity.drop()]).flatten();
        shown.extend(kinds.map(|kind| &content.about(kind).id));
    }
    let wanted = ["brick", "pickup"].map(|tag| content.word(tag).unwrap());
    let library = content.all::<Kind>().filter(|&kind| {
        let Kind { name, tags, .. } = &content[kind];
        content.about(kind).pack() == "base" && !name.is_empty() && tags.iter().any(|tag| wanted.contains(tag))
    });
    let missing: Vec<_> = library.map(|kind| &content.about(kind).id).filter(|id| !shown.contains(id)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn each_level_says_its_idea_and_the_bot_clears_it() {
    let content = content_with(&[]);
    for &level in &content[content.find::<Campaign>("base:showcase").unwrap()].levels {
        let id = &content.about(level).id;
        let mut game = Playthrough::on(&content, id, 1);
        game.wait(1.0);
        let is_hint = |event: &Event| matches!(event, Event::Cue(cue, _) if !content[*cue].hint.is_empty());
        assert!(game.events.iter().any(is_hint), "{id}");
        game.autoplay_until(300.0, |game| game.world().outcome().is_some());
        assert_eq!(game.world().outcome(), Some(Outcome::Won), "{id}");
    }
}
