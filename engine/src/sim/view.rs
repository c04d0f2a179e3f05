//! Looking at a world from outside.

use std::sync::Arc;

use glam::Vec2;

use super::{
    EntityId, Event, HeldStatus, Leg, Outcome, Outline, TICK, World,
    entities::{Body, Squad},
    profile::Profile,
    rules::Context,
};
use crate::{
    Content,
    defs::{Action, Axis, Condition, Id, Kind, Lattice, Level, Look, Mode, Motion, Stats, Surface, Tag, Trigger, Word},
};

/// A word, or its spelling: `world.count(tag)` and `world.count("rock")` both work.
pub trait AsWord<W: Word> {
    /// The word, if the content has it.
    fn find(self, content: &Content) -> Option<W>;
}

impl<W: Word> AsWord<W> for W {
    fn find(self, _: &Content) -> Option<W> {
        Some(self)
    }
}

impl<W: Word> AsWord<W> for &str {
    fn find(self, content: &Content) -> Option<W> {
        content.word(self)
    }
}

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

/// One living entity, with its stage and all statuses applied.
#[derive(Clone, Copy)]
pub struct Entity<'w> {
    world: &'w World,
    id: EntityId,
    body: Body,
    profile: &'w Profile,
}

impl<'w> Entity<'w> {
    /// What events call it.
    #[inline]
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Its kind.
    pub fn kind(&self) -> Id<Kind> {
        self.world.entities.traits(self.id).kind.expect("only the world has no kind")
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.body.position
    }

    /// Its centre a share of the way from the last tick to this one, for drawing between ticks.
    #[inline]
    pub fn position_between_ticks(&self, share: f32) -> Vec2 {
        self.body.previous.lerp(self.body.position, share)
    }

    /// How fast it moves, in px/s.
    pub fn velocity(&self) -> Vec2 {
        self.body.velocity * self.profile.stats.tempo
    }

    /// The way it is heading, as a unit vector.
    pub fn facing(&self) -> Vec2 {
        self.world.facing(self.id)
    }

    /// The width and height of its shape.
    pub fn size(&self) -> Vec2 {
        self.profile.outline.half() * 2.0
    }

    /// The radius of its shape's corners: 0 for a box, half its size for a circle.
    pub fn rounding(&self) -> f32 {
        self.profile.outline.radius
    }

    /// The distance between its outline and another's; negative if they overlap.
    pub fn gap_to(&self, other: &Entity) -> f32 {
        self.outline().plus(other.outline()).gap(self.position() - other.position())
    }

    /// The health that it has left.
    pub fn health(&self) -> f32 {
        (self.profile.stats.health - self.world.entities.record(self.id).wounds).max(0.0)
    }

    /// Its stats.
    pub fn stats(&self) -> &'w Stats {
        &self.profile.stats
    }

    /// How it is drawn.
    pub fn look(&self) -> &'w Look {
        &self.profile.look
    }

    /// Whether it has a tag.
    pub fn has(&self, tag: impl AsWord<Tag>) -> bool {
        tag.find(&self.world.content).is_some_and(|tag| self.profile.tags.has(tag))
    }

    /// Its tags.
    pub fn tags(&self) -> impl Iterator<Item = Tag> + use<'w> {
        self.profile.tags.iter()
    }

    /// The seconds since it appeared.
    pub fn age(&self) -> f32 {
        (self.world.tick - self.world.entities.record(self.id).born) as f32 * TICK
    }

    /// Its place among its kind's `stages`, if it has reached one.
    pub fn stage(&self) -> Option<usize> {
        self.world.entities.traits(self.id).stage.map(|stage| stage as usize)
    }

    /// Its personal statuses.
    pub fn statuses(&self) -> &'w [HeldStatus] {
        &self.world.entities.record(self.id).statuses
    }

    /// The world's statuses that change it or give it rules.
    pub fn shared_statuses(&self) -> impl Iterator<Item = &'w HeldStatus> + use<'w> {
        let (content, tags) = (&self.world.content, &self.world.content[self.kind()].tags);
        self.world.statuses.iter().filter(move |held| {
            let status = &content[held.status];
            status
                .affects
                .iter()
                .chain(status.changes.rules.iter().flat_map(|rule| &rule.of))
                .any(|tag| tags.contains(tag))
        })
    }

    /// What it is attached to.
    pub fn parent(&self) -> Option<EntityId> {
        self.world.entities.record(self.id).parent
    }

    /// What it will leave behind when it dies.
    pub fn drop(&self) -> Option<Id<Kind>> {
        self.world.entities.record(self.id).drop
    }

    /// Its way ahead for a distance, rebounds included, if nothing else moved or broke.
    pub fn forecast(&self, length: f32) -> impl Iterator<Item = Leg> + use<'w> {
        self.forecast_from(self.position(), self.facing(), length)
    }

    pub(crate) fn forecast_from(
        &self,
        position: Vec2,
        direction: Vec2,
        length: f32,
    ) -> impl Iterator<Item = Leg> + use<'w> {
        self.world.trace(self.id, Body { position, previous: position, velocity: direction }, length)
    }

    pub(crate) fn outline(&self) -> Outline {
        self.profile.outline
    }

    pub(crate) fn motion(&self) -> &'w [Motion] {
        &self.profile.motion
    }

    pub(crate) fn surface(&self) -> &'w Surface {
        &self.profile.surface
    }

    pub(crate) fn moves(&self) -> bool {
        self.profile.moves
    }

    pub(crate) fn rebounds(&self) -> bool {
        !self.profile.rebounds_from.is_empty()
    }

    pub(crate) fn rebounds_from(&self, other: &Entity) -> bool {
        self.profile.rebounds_from.meets(&other.profile.tags)
    }

    pub(crate) fn meets(&self, conditions: &[Condition]) -> bool {
        self.world.would_hold(conditions, Context::of(self.id, None))
    }
}
