//! Narrows down what each moving thing has to be tested against.

use glam::Vec2;

use crate::defs::TagSet;
use crate::sim::math::Bounds;
use crate::sim::space::Grid;
use crate::sim::state::{Archetype, Entities};

/// What there is to be found, so that nothing is looked for in vain or filed for no one.
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    revision: u64,
    /// The tags of what does not move, and the tags that it waits to be touched by.
    pub fixed_tags: TagSet,
    pub fixed_touches: TagSet,
    /// The tags that all of those which wait for a touch have.
    pub fixed_listeners: Option<TagSet>,
    pub moving_tags: TagSet,
    /// The tags that moving things look for.
    sought: TagSet,
    /// The moving things that are looked for, filed afresh in each tick.
    pub movers: Grid,
    /// Where those can be expected in this tick.
    pub watched: Bounds,
    /// Room for the rows of the members of an archetype that may run into something.
    pub hindered: Vec<u32>,
}

impl BroadPhase {
    /// Few things move further than this in a tick.
    const STRIDE: f32 = 32.0;

    pub fn new(field: Vec2) -> Self {
        Self { movers: Grid::new(field), ..Self::default() }
    }

    /// Notes where the moving things that are looked for can be expected in the tick that begins.
    pub fn begin_tick(&mut self) {
        self.watched = self.movers.extent().grown(Self::STRIDE);
    }

    /// Files those where they are now.
    pub fn update(&mut self, entities: &Entities) {
        if std::mem::replace(&mut self.revision, entities.revision) != entities.revision {
            for tags in [&mut self.fixed_tags, &mut self.fixed_touches, &mut self.moving_tags, &mut self.sought] {
                tags.clear();
            }
            self.fixed_listeners = None;
            for Archetype { profile, .. } in entities.occupied() {
                if profile.moves {
                    self.moving_tags.add_all(&profile.tags);
                    self.sought.add_all(&profile.touches);
                    self.sought.add_all(&profile.rebounds_from);
                } else {
                    self.fixed_tags.add_all(&profile.tags);
                    self.fixed_touches.add_all(&profile.touches);
                    if !profile.touches.is_empty() {
                        self.fixed_listeners.get_or_insert_with(|| profile.tags.clone()).keep_shared(&profile.tags);
                    }
                }
            }
        }
        self.movers.clear();
        for (index, archetype) in entities.archetypes.iter().enumerate() {
            if !archetype.members.is_empty() && archetype.profile.moves && archetype.profile.tags.meets(&self.sought) {
                (0..archetype.members.len()).for_each(|row| self.movers.insert(entities.occupant(index, row)));
            }
        }
    }
}
