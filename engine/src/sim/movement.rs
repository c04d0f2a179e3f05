//! The movement of one tick: solids first, then whatever rebounds from them.

use glam::Vec2;

use super::{
    TICK, World,
    edges::{self, Crossing},
    geometry::Bounds,
    grid::Grid,
    profile::Gait,
    store::Body,
};
use crate::{Content, defs::TagSet};

/// What there is to be found, so that nothing is looked for in vain or filed for no one.
#[derive(Clone, Debug)]
pub(super) struct Census {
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
    /// Room for the rows of the members of a squad that may run into something.
    pub hindered: Vec<u32>,
}

impl Census {
    /// Few things move further than this in a tick.
    const STRIDE: f32 = 32.0;

    pub fn new(field: Vec2) -> Self {
        Self {
            revision: 0,
            fixed_tags: TagSet::default(),
            fixed_touches: TagSet::default(),
            fixed_listeners: None,
            moving_tags: TagSet::default(),
            sought: TagSet::default(),
            movers: Grid::new(field),
            watched: Bounds::NONE,
            hindered: Vec::new(),
        }
    }
}

impl World {
    pub(super) fn move_entities(&mut self, content: &Content) {
        let mut crossings = std::mem::take(&mut self.contacts.crossings);
        let mut any_rebound = false;
        self.census.watched = self.census.movers.extent().grown(Census::STRIDE);
        for squad in 0..self.entities.squads.len() {
            self.entities.squads[squad].has_coasted = false;
            if self.is_flying(squad) {
                self.blame(squad);
                let (is_steered, rebounds) = (self.is_steered(squad), self.rebounds(squad));
                if is_steered || rebounds {
                    self.entities.squads[squad].bodies.iter_mut().for_each(|body| body.previous = body.position);
                }
                if is_steered {
                    self.steer_squad(content, squad);
                }
                any_rebound |= rebounds;
                match (rebounds, is_steered) {
                    (true, _) => {}
                    (false, true) => self.coast(squad, &mut crossings, |_| {}),
                    (false, false) => self.coast(squad, &mut crossings, |body| body.previous = body.position),
                }
            }
        }
        self.carry_parts();
        if any_rebound {
            self.file_movers();
            (0..self.entities.squads.len()).for_each(|squad| self.fly_squad(content, squad, &mut crossings));
        }
        self.file_movers();
        self.find_touches(content);
        self.contacts.crossings = crossings;
    }

    /// Whether a squad has members that move by themselves.
    fn is_flying(&self, squad: usize) -> bool {
        let own = &self.entities.squads[squad];
        own.profile.moves && !own.members.is_empty() && self.entities.squad_traits(squad).gait != Gait::Attached
    }

    pub(super) fn rebounds(&self, squad: usize) -> bool {
        self.is_flying(squad) && !self.entities.squads[squad].profile.rebounds_from.is_empty()
    }

    /// Pays for a squad's search for what it runs into. A squad that cannot pay finds nothing, and must not move.
    pub(super) fn can_search(&mut self, content: &Content, squad: usize) -> bool {
        let half = self.entities.squads[squad].profile.outline.half();
        let crowding = self.entities.fixtures.crowding_within(half) + self.census.movers.crowding_within(half);
        self.blame(squad);
        self.spend_on_search(content, self.entities.squads[squad].members.len() * crowding)
    }

    /// What one entity's search costs on top of that, if its step is so long that it crosses many cells.
    #[inline]
    pub(super) fn cost_of_step(&self, step: Vec2) -> usize {
        const LONG: f32 = 256.0;
        let cost = |grid: &Grid| grid.crowding_within(step.abs() / 2.0);
        if step.abs().max_element() > LONG { cost(&self.entities.fixtures) + cost(&self.census.movers) } else { 0 }
    }

    fn is_steered(&self, squad: usize) -> bool {
        let profile = &self.entities.squads[squad].profile;
        TICK * profile.stats.tempo >= 1e-6
            && (!profile.motion.is_empty() || self.entities.squad_traits(squad).gait == Gait::OnPath)
    }

    fn steer_squad(&mut self, content: &Content, squad: usize) {
        let own = &self.entities.squads[squad];
        let (profile, rows) = (own.profile.clone(), own.bodies.len());
        let time = TICK * profile.stats.tempo;
        for row in 0..rows {
            let own = &self.entities.squads[squad];
            let (id, mut body) = (own.members[row], own.bodies[row]);
            self.steer(content, id, &profile, &mut body, time);
            self.entities.squads[squad].bodies[row] = body;
        }
    }

    /// A large squad does not fit in the cache, so this one pass also finds those who may touch something that moves.
    fn coast(&mut self, squad: usize, crossings: &mut Vec<Crossing>, first: impl Fn(&mut Body)) {
        let (own, field, watched) = (&mut self.entities.squads[squad], self.field, self.census.watched);
        let (time, half) = (TICK * own.profile.stats.tempo, own.profile.outline.half());
        let clear = Bounds::new(half, field - half);
        own.has_coasted = true;
        own.passers.clear();
        for (row, body) in own.bodies.iter_mut().enumerate() {
            first(body);
            body.position += body.velocity * time;
            if !clear.holds(body.position) {
                edges::meet(own.members[row], body, &own.profile, field, crossings);
            }
            if Bounds::swept(body.previous, body.position, half).meets(watched) {
                own.passers.push(row as u32);
            }
        }
    }

    fn carry_parts(&mut self) {
        for squad in 0..self.entities.squads.len() {
            if self.entities.squad_traits(squad).gait != Gait::Attached {
                continue;
            }
            for row in 0..self.entities.squads[squad].members.len() {
                let own = &self.entities.squads[squad];
                let (id, previous, profile) = (own.members[row], own.bodies[row].position, own.profile.clone());
                let Some(parent) = self.entities.record(id).parent.filter(|&parent| self.entities.is_alive(parent))
                else {
                    continue;
                };
                let Body { position: anchor, velocity, .. } = self.entities.body(parent);
                let position = anchor + self.swing(id, &profile, TICK * profile.stats.tempo);
                let position = edges::confined(position, &profile, self.field);
                self.entities.squads[squad].bodies[row] = Body { position, previous, velocity };
            }
        }
    }

    pub(super) fn file_movers(&mut self) {
        let (census, entities) = (&mut self.census, &self.entities);
        if std::mem::replace(&mut census.revision, entities.revision) != entities.revision {
            for tags in [&mut census.fixed_tags, &mut census.fixed_touches, &mut census.moving_tags, &mut census.sought]
            {
                tags.clear();
            }
            census.fixed_listeners = None;
            for profile in entities.squads.iter().filter(|squad| !squad.members.is_empty()).map(|squad| &squad.profile)
            {
                if profile.moves {
                    census.moving_tags.add_all(&profile.tags);
                    census.sought.add_all(&profile.touches);
                    census.sought.add_all(&profile.rebounds_from);
                } else {
                    census.fixed_tags.add_all(&profile.tags);
                    census.fixed_touches.add_all(&profile.touches);
                    if !profile.touches.is_empty() {
                        census.fixed_listeners.get_or_insert_with(|| profile.tags.clone()).keep_shared(&profile.tags);
                    }
                }
            }
        }
        census.movers.clear();
        for (index, squad) in entities.squads.iter().enumerate() {
            if !squad.members.is_empty() && squad.profile.moves && squad.profile.tags.meets(&census.sought) {
                (0..squad.members.len()).for_each(|row| census.movers.insert(entities.occupant(index, row)));
            }
        }
    }
}
