//! Finds what began to overlap in a tick.

use smallvec::SmallVec;

use super::{BroadPhase, Contact, Physics};
use crate::defs::TagSet;
use crate::limits;
use crate::sim::math::Bounds;
use crate::sim::space::Occupant;
use crate::sim::state::{Archetype, Body, MoveMode};

impl Physics<'_> {
    pub(super) fn find_touches(&mut self) {
        let none = TagSet::default();
        for archetype in 0..self.entities.archetypes.len() {
            let Archetype { profile: own, members, .. } = &self.entities.archetypes[archetype];
            if members.is_empty() || !own.moves {
                continue;
            }
            // Between an entity and its solids only a rebound is a touch, and those have been found already.
            let solids = if self.rebounds(archetype) { &own.rebounds_from } else { &none };
            let BroadPhase { fixed_tags, fixed_touches, fixed_listeners, moving_tags, .. } = &*self.broad_phase;
            let seeks = |tags| own.touches.meets_without(tags, solids);
            let is_awaited =
                own.tags.meets(fixed_touches) && fixed_listeners.as_ref().is_some_and(|all| !all.meets(solids));
            let (fixed, moving) = (seeks(fixed_tags) || is_awaited, seeks(moving_tags));
            if (fixed || moving) && self.can_search(archetype) {
                let cost = self.find_touches_of(archetype, fixed, moving);
                self.spend_on_search(cost);
            }
        }
    }

    /// Returns what its long steps cost.
    fn find_touches_of(&mut self, index: usize, among_fixed: bool, among_moving: bool) -> usize {
        let (entities, mut cost) = (&*self.entities, 0);
        let Archetype { profile: own, bodies, members, has_coasted, passers } = &entities.archetypes[index];
        let (half, flies) = (own.outline.half(), own.move_mode != MoveMode::Attached);
        let mut found = SmallVec::<[Contact; 16]>::new();
        let grids = [(&entities.statics, among_fixed), (&self.broad_phase.movers, among_moving)];
        let grids = grids.map(|(grid, is_searched)| is_searched.then_some(grid));
        let extent = grids.iter().flatten().fold(Bounds::NONE, |extent, grid| extent.join(grid.extent()));
        let way = |body: &Body| Bounds::swept(body.previous, body.position, half);
        let (passers, others) = if *has_coasted && self.broad_phase.watched.covers(extent) {
            (&passers[..], 0..0)
        } else {
            (&[][..], 0..bodies.len())
        };
        for row in passers.iter().map(|&row| row as usize).chain(others).filter(|&row| way(&bodies[row]).meets(extent))
        {
            let (body, mover) = (&bodies[row], members[row]);
            cost += self.cost_of_step(body.position - body.previous);
            if cost / limits::ENTITIES_PER_STEP > self.budget.steps() {
                break;
            }
            let mut consider = |occupant: &Occupant| {
                let theirs = &*entities.archetypes[occupant.archetype as usize].profile;
                let mutual = !theirs.moves;
                let wanted = own.touches.meets(&theirs.tags) || mutual && theirs.touches.meets(&own.tags);
                let solid = flies && own.rebounds_from.meets(&theirs.tags)
                    || theirs.moves && theirs.rebounds_from.meets(&own.tags);
                if !wanted || solid || occupant.id == mover {
                    return;
                }
                let sum = own.outline.plus(theirs.outline);
                if let Some(impact) = sum.first_overlap(body.previous - occupant.centre, body.position - body.previous)
                {
                    let other = occupant.id;
                    found.push(Contact { mover, other, normal: impact.normal, time: impact.time, mutual });
                }
            };
            grids.iter().flatten().for_each(|grid| grid.visit(way(body), &mut consider));
            if found.is_empty() {
                continue;
            }
            found.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.other.cmp(&b.other)));
            for contact in found.drain(..) {
                if self.contacts.is_new(contact.mover, contact.other) {
                    self.contacts.fresh.push(contact);
                }
            }
            // Large things that all overlap would otherwise fill the memory.
            if self.contacts.pairs() > self.budget.steps() {
                break;
            }
        }
        cost
    }
}
