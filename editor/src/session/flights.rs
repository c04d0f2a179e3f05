//! Where the entities of the selected spawner fly, found by running the real simulation.

use std::sync::Arc;

use glam::Vec2;
use mortar_engine::{Content, Event, Input, Rehearsal, TICKS_PER_SECOND, World};

use crate::level::{Item, LevelView};

const SECONDS: u32 = 10;
const MOST_FOLLOWED: usize = 24;

#[derive(Default)]
pub struct Flights {
    /// The content and the spawner that the tracks are for.
    known: Option<(Arc<Content>, String, usize)>,
    pub tracks: Vec<Vec<Vec2>>,
}

impl Flights {
    pub fn update(&mut self, level: &LevelView, selected: Option<&Item>) {
        let Some(&Item::Spawner(index)) = selected else { return *self = Self::default() };
        let is_known = |(content, file, known): &(_, String, _)| {
            Arc::ptr_eq(content, level.content()) && *file == level.file && *known == index
        };
        if !self.known.as_ref().is_some_and(is_known) {
            *self =
                Self { known: Some((level.content().clone(), level.file.clone(), index)), tracks: fly(level, index) };
        }
    }
}

fn fly(level: &LevelView, index: usize) -> Vec<Vec<Vec2>> {
    let Some(spawner) = level.level().spawners.get(index) else { return Vec::new() };
    let (mut world, mut rehearsal) =
        (World::new(level.content().clone(), level.world.level(), 0), Rehearsal::default());
    rehearsal.spawner = Some(index);
    world.rehearse(&rehearsal);
    // The first step also reports the layout, which is none of this spawner's doing.
    let before = world.events().len();
    let is_its_kind = |kind| spawner.pattern.candidates(level.content()).any(|(candidate, _)| candidate == kind);
    let spawned = world.step(Input::default())[before..].iter().filter_map(|event| match *event {
        Event::Spawned { entity, kind, at, .. } if is_its_kind(kind) => Some((entity, vec![at])),
        _ => None,
    });
    let mut tracks: Vec<_> = spawned.take(MOST_FOLLOWED).collect();
    for tick in 0..SECONDS * TICKS_PER_SECOND {
        world.step(Input::default());
        if tick % 8 == 0 {
            tracks.iter_mut().for_each(|(id, track)| track.extend(world.entity(*id).map(|entity| entity.position())));
        }
    }
    tracks.into_iter().map(|(_, track)| track).collect()
}
