//! Finds what began to overlap in a tick, and runs the rules of all contacts.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    EntityId, LEAD, World,
    edges::Crossing,
    geometry::Bounds,
    grid::Occupant,
    profile::Gait,
    rules::{Context, Firing},
    store::{Body, Squad},
};
use crate::{
    Content,
    defs::{TagSet, Trigger},
    limits,
};

#[derive(Clone, Copy, Debug)]
struct Contact {
    mover: EntityId,
    other: EntityId,
    /// Out of the other.
    normal: Vec2,
    /// How far into the mover's move it happened.
    time: f32,
    /// Whether the other hears of it from this contact too. One that moves finds its own overlaps.
    mutual: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    fresh: Vec<Contact>,
    pub crossings: Vec<Crossing>,
    /// The pairs that touched in the last tick, sorted, and those found so far in this one.
    pub before: Vec<(EntityId, EntityId)>,
    now: Vec<(EntityId, EntityId)>,
}

impl Contacts {
    /// Notes that two entities touch, and says whether they did not in the last tick.
    pub fn is_new(&mut self, mover: EntityId, other: EntityId) -> bool {
        let repeated = self.now.last() == Some(&(mover, other));
        self.now.push((mover, other));
        !repeated && self.before.binary_search(&(mover, other)).is_err()
    }

    /// Counts two entities as touching already.
    pub fn excuse(&mut self, a: EntityId, b: EntityId) {
        self.now.extend([(a, b), (b, a)]);
    }

    pub fn add_mutual(&mut self, mover: EntityId, other: EntityId, normal: Vec2) {
        self.fresh.push(Contact { mover, other, normal, time: 0.0, mutual: true });
    }
}

impl World {
    pub(super) fn find_touches(&mut self, content: &Content) {
        let none = TagSet::default();
        for squad in 0..self.entities.squads.len() {
            let (census, Squad { profile: own, members, .. }) = (&self.census, &self.entities.squads[squad]);
            if members.is_empty() || !own.moves {
                continue;
            }
            // Between an entity and its solids only a rebound is a touch, and those have been found already.
            let solids = if self.rebounds(squad) { &own.rebounds_from } else { &none };
            let seeks = |tags| own.touches.meets_without(tags, solids);
            let is_awaited = own.tags.meets(&census.fixed_touches)
                && census.fixed_listeners.as_ref().is_some_and(|all| !all.meets(solids));
            let (fixed, moving) = (seeks(&census.fixed_tags) || is_awaited, seeks(&census.moving_tags));
            if (fixed || moving) && self.can_search(content, squad) {
                let mut contacts = std::mem::take(&mut self.contacts);
                let cost = self.find_touches_of(&mut contacts, squad, fixed, moving);
                self.contacts = contacts;
                self.spend_on_search(content, cost);
            }
        }
    }

    /// Returns what its long steps cost.
    fn find_touches_of(&self, contacts: &mut Contacts, index: usize, among_fixed: bool, among_moving: bool) -> usize {
        let (entities, mut cost) = (&self.entities, 0);
        let Squad { profile: own, bodies, members, has_coasted, passers } = &entities.squads[index];
        let (half, flies) = (own.outline.half(), entities.squad_traits(index).gait != Gait::Attached);
        let mut found = SmallVec::<[Contact; 16]>::new();
        let grids = [(&entities.fixtures, among_fixed), (&self.census.movers, among_moving)];
        let grids = grids.map(|(grid, is_searched)| is_searched.then_some(grid));
        let extent = grids.iter().flatten().fold(Bounds::NONE, |extent, grid| extent.join(grid.extent()));
        let way = |body: &Body| Bounds::swept(body.previous, body.position, half);
        let (passers, others) = if *has_coasted && self.census.watched.covers(extent) {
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
                let theirs = &*entities.squads[occupant.squad as usize].profile;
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
                if contacts.is_new(contact.mover, contact.other) {
                    contacts.fresh.push(contact);
                }
            }
            // Large things that all overlap would otherwise fill the memory.
            if contacts.now.len() > self.budget.steps() {
                break;
            }
        }
        cost
    }

    pub(super) fn resolve_contacts(&mut self, content: &Content) {
        let mut fresh = std::mem::take(&mut self.contacts.fresh);
        for (turn, &contact) in fresh.iter().enumerate() {
            if let Some(soon) = fresh.get(turn + LEAD) {
                self.entities.fetch_slot(soon.mover);
                self.entities.fetch_slot(soon.other);
            }
            self.resolve_contact(content, contact);
        }
        fresh.clear();
        self.contacts.fresh = fresh;
        self.resolve_crossings(content);
        let Contacts { before, now, .. } = &mut self.contacts;
        std::mem::swap(before, now);
        before.sort_unstable();
        now.clear();
    }

    fn resolve_contact(&mut self, content: &Content, Contact { mover, other, normal, mutual, .. }: Contact) {
        // A shot that is spent hits nothing more, and nothing hits what is already dead.
        if self.entities.is_alive(mover) && self.entities.is_alive(other) {
            let context = Context { me: mover, other: Some(other), normal: Some(normal) };
            self.touched(context, other);
            if mutual {
                self.touched(context.seen_by(other), mover);
            }
            self.run_due(content);
        }
    }

    fn touched(&mut self, context: Context, by: EntityId) {
        let tags = &self.entities.profile(by).tags;
        let rules = self.entities.profile(context.me).rules.iter();
        let rules = rules.filter(|(on, _)| matches!(*on, Trigger::Touched(tag) if tags.has(tag)));
        self.agenda.due.extend(rules.map(|&(_, rule)| Firing { rule, context }));
    }
}
