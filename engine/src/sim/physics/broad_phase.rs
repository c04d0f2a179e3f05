//! Narrows down what each moving thing has to be tested against.

use glam::Vec2;

use super::Contact;
use crate::defs::TagSet;
use crate::sim::math::Bounds;
use crate::sim::space::{Bins, Nearest};
use crate::sim::state::{Archetype, Entities, MoveMode};

/// What there is to be found, so that nothing is looked for in vain. None of it is state.
#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    revision: Option<u64>,
    /// The archetypes that have members and do not move; their tags; and the tags that they wait to be touched by.
    pub fixed: Vec<usize>,
    pub fixed_tags: TagSet,
    pub fixed_touches: TagSet,
    /// The archetypes that have members and move; those of them that rebound; and those that others wait to touch.
    pub moving: Vec<usize>,
    pub rebounding: Vec<usize>,
    pub sought: Vec<usize>,
    /// Those of them that slide; those that step; and those that block what slides, with how far any has moved.
    pub sliding: Vec<usize>,
    pub stepping: Vec<usize>,
    pub blocking: Vec<(usize, f32)>,
    /// Around the sought ones, as of the last search for touches.
    pub sought_extent: Bounds,
    solids: Vec<MovingSolids>,
    solids_in_use: usize,
    pub spare: Spare,
}

/// An archetype that moves and that others rebound from, as it was before any of those flew.
#[derive(Clone, Debug, Default)]
pub struct MovingSolids {
    pub archetype: usize,
    pub bins: Bins,
}

/// Empty lists that have room, so that a steady tick allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Spare {
    pub rows: Vec<u32>,
    pub contacts: Vec<(u32, Contact)>,
    pub extents: Vec<Bounds>,
    pub goals: Vec<(Nearest, Vec2)>,
}

impl BroadPhase {
    /// Where the moving things that are looked for can be expected in this tick.
    pub fn watched(&self) -> Bounds {
        /// Few things move further than this in a tick.
        const STRIDE: f32 = 32.0;
        self.sought_extent.grown(Vec2::splat(STRIDE))
    }

    pub fn solids(&self) -> &[MovingSolids] {
        &self.solids[..self.solids_in_use]
    }

    /// Notes where those are now.
    pub fn file_solids(&mut self, entities: &Entities) {
        for MovingSolids { archetype, bins } in &mut self.solids[..self.solids_in_use] {
            bins.refill(entities.archetypes[*archetype].bodies.iter().map(|body| body.position));
        }
    }

    /// Sorts out the archetypes again, if any has filled, emptied or changed.
    pub fn update(&mut self, entities: &Entities) {
        if self.revision.replace(entities.revision) == Some(entities.revision) {
            return;
        }
        let [mut touched, mut solid, mut blocks] = <[TagSet; 3]>::default();
        [&mut self.fixed_tags, &mut self.fixed_touches].into_iter().for_each(TagSet::clear);
        [
            &mut self.fixed,
            &mut self.moving,
            &mut self.rebounding,
            &mut self.sought,
            &mut self.sliding,
            &mut self.stepping,
        ]
        .into_iter()
        .for_each(Vec::clear);
        self.blocking.clear();
        self.solids_in_use = 0;
        for (index, Archetype { profile, .. }) in
            entities.archetypes.iter().enumerate().filter(|(_, it)| !it.members.is_empty())
        {
            if !profile.moves {
                self.fixed_tags.add_all(&profile.tags);
                self.fixed_touches.add_all(&profile.touches);
                self.fixed.push(index);
                continue;
            }
            if profile.is_asleep {
                continue;
            }
            self.moving.push(index);
            touched.add_all(&profile.touches);
            if profile.step.is_some() {
                self.stepping.push(index);
            } else if profile.slides {
                self.sliding.push(index);
                blocks.add_all(&profile.blocked_by);
            } else if profile.move_mode != MoveMode::Attached && !profile.rebounds_from.is_empty() {
                self.rebounding.push(index);
                solid.add_all(&profile.rebounds_from);
            }
        }
        for &index in &self.moving {
            let tags = &entities.archetypes[index].profile.tags;
            self.sought.extend(tags.meets(&touched).then_some(index));
            self.blocking.extend(tags.meets(&blocks).then_some((index, 0.0)));
            if tags.meets(&solid) {
                self.solids.resize_with(self.solids.len().max(self.solids_in_use + 1), MovingSolids::default);
                self.solids[self.solids_in_use].archetype = index;
                self.solids_in_use += 1;
            }
        }
    }
}
