//! Where an entity is going, for guides and for the bot.

use std::cell::Cell;

use glam::Vec2;

use super::Entity;
use crate::sim::math::{Outline, UP};
use crate::sim::physics::{Leg, MOST_REBOUNDS, Solids};
use crate::sim::state::{Body, Maze, Vicinity};

impl<'w> Entity<'w> {
    /// Its way ahead for a distance, rebounds included, if nothing else moved or broke. It ends at what blocks it.
    pub fn forecast(&self, length: f32) -> impl Iterator<Item = Leg> + use<'w> {
        const STRIDE: f32 = 3.0;
        let (me, reach, mut is_stopped) = (*self, self.size().min_element() / 2.0 - 1.0, false);
        self.forecast_from(self.position(), self.facing(), length).map_while(move |leg| {
            let strides =
                if me.profile.blocked.by.is_empty() { 0 } else { (leg.from.distance(leg.to) / STRIDE) as u32 };
            let mut places = (1..=strides).map(|stride| leg.from.move_towards(leg.to, stride as f32 * STRIDE));
            let stop = places.find(|&place| me.is_blocked_at(place, reach));
            (!std::mem::replace(&mut is_stopped, stop.is_some()))
                .then(|| stop.map_or(leg, |to| Leg { to, hit: None, ..leg }))
        })
    }

    pub(crate) fn forecast_from(
        &self,
        position: Vec2,
        direction: Vec2,
        mut length: f32,
    ) -> impl Iterator<Item = Leg> + use<'w> {
        let Self { world, id, .. } = *self;
        let mut body = Body { position, previous: position, velocity: direction.normalize_or(UP) };
        let legs = std::iter::from_fn(move || {
            let (simulation, overlaps_left) = (world.simulation(), &Cell::new(usize::MAX));
            let solids =
                Solids { entities: &world.entities, moving: None, field: world.field, simulation, overlaps_left };
            solids.next_leg(id, &mut body, &mut length)
        });
        legs.take(MOST_REBOUNDS)
    }

    /// Its first step towards a place, as `way_to` gives it.
    pub(crate) fn way_to(&self, place: Vec2) -> Vec2 {
        let maze = Maze::new(&self.world.entities, self.world.scenario(), self.id);
        maze.route_to(place, &mut Default::default()).0.first.as_vec2()
    }

    /// Whether something that it is blocked by is within a distance of a place.
    pub(crate) fn is_blocked_at(&self, centre: Vec2, distance: f32) -> bool {
        let vicinity = Vicinity { centre, outline: Outline::default(), distance };
        self.world.entities.any_near(vicinity, &self.profile.blocked.by, |id| id != self.id)
    }
}
