//! Looking at a world from outside.

use std::sync::Arc;

use glam::Vec2;

use super::{Entity, EntityId, Event, HeldStatus, Outcome, World, profile::Profile, rules::Context, store::Squad};
use crate::{
    AsWord, Content,
    defs::{Action, Axis, Condition, Id, Lattice, Level, Mode, Tag, Trigger},
};

impl World {
    /// The content that it runs on.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The level being played.
    pub fn level(&self) -> Id<Level> {
        self.level
    }

    /// The level's mode.
    pub fn mode(&self) -> &Mode {
        &self.content[self.mode]
    }

    /// Where the level's grid lies.
    pub fn lattice(&self) -> Lattice {
        self.content[self.level].lattice.unwrap_or(self.mode().lattice)
    }

    /// The ticks that have passed. Steps spent on an open offer do not count.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How the level ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The number by which [`Input`](crate::Input) knows an action in this mode.
    pub fn action(&self, action: impl AsWord<Action>) -> Option<usize> {
        self.mode().actions.position(action.find(&self.content)?)
    }

    /// The number by which [`Input`](crate::Input) knows an axis in this mode.
    pub fn axis(&self, axis: impl AsWord<Axis>) -> Option<usize> {
        self.mode().axes.position(axis.find(&self.content)?)
    }

    /// The statuses that the world holds, oldest first.
    pub fn statuses(&self) -> &[HeldStatus] {
        &self.statuses
    }

    /// Whether all of these hold now. Asking changes nothing.
    pub fn holds(&self, conditions: &[Condition]) -> bool {
        self.would_hold(conditions, Context::WORLD)
    }

    /// Every living entity.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.entities_where(|_| true)
    }

    /// Every living entity, in crowds of one kind, stage and set of statuses. Those of a crowd have the same look,
    /// size, stats and tags, and no crowd is empty.
    pub fn crowds(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = Entity<'_>> + Clone> {
        self.entities.squads[1..].iter().filter(|squad| !squad.members.is_empty()).map(|squad| self.members_of(squad))
    }

    /// Every living entity with a tag.
    pub fn tagged(&self, tag: impl AsWord<Tag>) -> impl Iterator<Item = Entity<'_>> {
        let tag = tag.find(&self.content);
        self.entities_where(move |profile| tag.is_some_and(|tag| profile.tags.has(tag)))
    }

    /// How many living entities have a tag.
    pub fn count(&self, tag: impl AsWord<Tag>) -> usize {
        tag.find(&self.content).map_or(0, |tag| self.entities.count(tag))
    }

    /// An entity, if it is still alive.
    pub fn entity(&self, id: EntityId) -> Option<Entity<'_>> {
        self.is_in_play(id).then(|| Entity {
            world: self,
            id,
            body: self.entities.body(id),
            profile: self.entities.profile(id),
        })
    }

    /// The entity that a click at this place would reach.
    pub fn clickable_at(&self, place: Vec2) -> Option<Entity<'_>> {
        /// Fingers are blunt.
        const SLACK: f32 = 8.0;
        let gap = |entity: &Entity| entity.profile.outline.gap(place - entity.position());
        let listening = self.entities_where(|profile| profile.listens_for(Trigger::Clicked));
        listening.filter(|entity| gap(entity) <= SLACK).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub(crate) fn with_any_tag<'w>(&'w self, tags: &'w [Tag]) -> impl Iterator<Item = Entity<'w>> {
        self.entities_where(|profile| profile.tags.has_any(tags))
    }

    /// The entities that the player steers.
    pub fn controlled_entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.entities_where(Profile::is_the_players)
    }

    fn entities_where(&self, wanted: impl Fn(&Profile) -> bool) -> impl Iterator<Item = Entity<'_>> {
        // The first squad is the world itself.
        self.entities.squads[1..]
            .iter()
            .filter(move |squad| !squad.members.is_empty() && wanted(&squad.profile))
            .flat_map(|squad| self.members_of(squad))
    }

    fn members_of<'w>(&'w self, squad: &'w Squad) -> impl ExactSizeIterator<Item = Entity<'w>> + Clone {
        let members = squad.members.iter().zip(&squad.bodies);
        members.map(move |(&id, &body)| Entity { world: self, id, body, profile: &squad.profile })
    }
}
