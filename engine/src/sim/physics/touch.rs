//! Finds what began to overlap in a tick.

use glam::Vec2;

use super::{BroadPhase, Contact, Physics};
use crate::sim::math::{Bounds, Impact};
use crate::sim::space::{EntityId, Occupant};
use crate::sim::state::{Archetype, Body, Entities, MoveMode, Profile, ROUNDING};

/// A pair that touches is kept, and so counts as this many overlaps.
const COST_OF_TOUCH: usize = 8;

impl Physics<'_> {
    pub(super) fn find_touches(&mut self) {
        let mut found = std::mem::take(&mut self.broad_phase.spare.contacts);
        let mut extents = std::mem::take(&mut self.broad_phase.spare.extents);
        extents.extend(self.broad_phase.sought.iter().map(|&index| {
            let Archetype { profile, bodies, .. } = &self.entities.archetypes[index];
            Bounds::around(bodies.iter().map(|body| body.position)).grown(profile.outline.half() + ROUNDING)
        }));
        for turn in 0..self.broad_phase.moving.len() {
            let archetype = self.broad_phase.moving[turn];
            self.find_among_fixed(archetype, &mut found);
            for (&other, &extent) in self.broad_phase.sought.iter().zip(&extents) {
                self.find_among_moving(archetype, other, extent, &mut found);
            }
            self.report_pile(archetype);
            self.note_touches(&mut found);
        }
        self.broad_phase.sought_extent = extents.drain(..).fold(Bounds::NONE, Bounds::join);
        (self.broad_phase.spare.contacts, self.broad_phase.spare.extents) = (found, extents);
    }

    /// In the order of the movers' rows and, for each, of its way.
    fn note_touches(&mut self, found: &mut Vec<(u32, Contact)>) {
        found.sort_unstable_by_key(|(row, _)| *row);
        for own in found.chunk_by_mut(|a, b| a.0 == b.0) {
            own.sort_unstable_by(|(_, a), (_, b)| a.time.total_cmp(&b.time).then(a.other.cmp(&b.other)));
        }
        for (_, contact) in found.drain(..) {
            if self.contacts.is_new(contact.mover, contact.other) {
                self.contacts.fresh.push(contact);
            }
        }
    }

    fn find_among_fixed(&self, archetype: usize, found: &mut Vec<(u32, Contact)>) {
        let Entities { archetypes, statics, .. } = &*self.entities;
        let (movers, BroadPhase { fixed, fixed_tags, fixed_touches, .. }) =
            (&archetypes[archetype], &*self.broad_phase);
        let own = &*movers.profile;
        let can_touch = |theirs: &Profile| {
            (own.touches.meets(&theirs.tags) || theirs.touches.meets(&own.tags)) && !is_solid_to(own, theirs)
        };
        let may_touch_any = own.touches.meets(fixed_tags) || own.tags.meets(fixed_touches);
        if !may_touch_any || !fixed.iter().any(|&index| can_touch(&archetypes[index].profile)) {
            return;
        }
        for (row, way) in self.ways_through(movers, statics.extent()) {
            statics.visit(way, |occupant| {
                let theirs = &*archetypes[occupant.archetype as usize].profile;
                if can_touch(theirs) {
                    self.test(movers, row, occupant, theirs, found);
                }
            });
        }
    }

    fn find_among_moving(&self, archetype: usize, other: usize, extent: Bounds, found: &mut Vec<(u32, Contact)>) {
        let (movers, others) = (&self.entities.archetypes[archetype], &self.entities.archetypes[other]);
        let (own, theirs) = (&*movers.profile, &*others.profile);
        if !own.touches.meets(&theirs.tags) || is_solid_to(own, theirs) || theirs.is_stopped_by(&own.tags) {
            return;
        }
        let (half, mut located) = (theirs.outline.half(), None);
        for (row, way) in self.ways_through(movers, extent) {
            let located = located.get_or_insert_with(|| others.located(movers.bodies.len()));
            located.any_in(way.grown(half + ROUNDING), |their_row, centre| {
                let occupant = Occupant { centre, half, id: others.members[their_row], archetype: other as u32 };
                if occupant.id != movers.members[row] && occupant.bounds().meets(way) {
                    self.test(movers, row, &occupant, theirs, found);
                }
                false
            });
        }
    }

    /// The rows of those that have passed through a part of the field, and the boxes around their moves.
    #[inline]
    fn ways_through<'a>(&'a self, movers: &'a Archetype, part: Bounds) -> impl Iterator<Item = (usize, Bounds)> {
        let Archetype { profile, bodies, has_coasted, passers, .. } = movers;
        let (passers, others) = if *has_coasted && self.broad_phase.watched().covers(part) {
            (&passers[..], 0..0)
        } else {
            (&[][..], 0..bodies.len())
        };
        let half = profile.outline.half();
        let ways = passers.iter().map(|&row| row as usize).chain(others);
        let ways = ways.map(move |row| (row, Bounds::swept(bodies[row].previous, bodies[row].position, half)));
        ways.filter(move |(_, way)| way.meets(part)).take_while(|_| self.overlaps_left.get() > 0)
    }

    #[inline]
    fn test(
        &self,
        movers: &Archetype,
        row: usize,
        other: &Occupant,
        theirs: &Profile,
        found: &mut Vec<(u32, Contact)>,
    ) {
        let Body { position, previous, .. } = movers.bodies[row];
        let (own, step) = (&*movers.profile, position - previous);
        let impact = if own.figure.is_none() && theirs.figure.is_none() {
            own.outline.plus(theirs.outline).first_overlap(previous - other.centre, step)
        } else {
            self.overlap_of_figures(movers.members[row], other.id, step)
        };
        self.overlaps_left.update(|left| left.saturating_sub(impact.map_or(1, |_| COST_OF_TOUCH)));
        if let Some(impact) = impact {
            let (mover, other, mutual) = (movers.members[row], other.id, !theirs.moves);
            found.push((row as u32, Contact { mover, other, normal: impact.normal, time: impact.time, mutual }));
        }
    }

    /// Of two figures, the one that has moved counts as its box.
    #[inline(never)]
    fn overlap_of_figures(&self, mover: EntityId, other: EntityId, step: Vec2) -> Option<Impact> {
        let (figure, plain, sign) =
            if self.entities.profile(other).figure.is_some() { (other, mover, 1.0) } else { (mover, other, -1.0) };
        let obstacle = self.entities.obstacle(figure, self.entities.profile(plain).outline);
        self.overlaps_left.update(|left| left.saturating_sub(obstacle.cost()));
        let impact = obstacle.first_overlap(self.entities.body(plain).position - step * sign, step * sign)?;
        Some(Impact { normal: impact.normal * sign, ..impact })
    }
}

/// Between an entity and its solids only a rebound is a touch, and those have been found already.
fn is_solid_to(own: &Profile, theirs: &Profile) -> bool {
    own.move_mode != MoveMode::Attached && own.is_stopped_by(&theirs.tags)
}
