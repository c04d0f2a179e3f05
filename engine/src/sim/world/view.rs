//! Looking at a world from outside.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::{Entity, World};
use crate::content::{AsWord, Content};
use crate::defs::outcome::Outcome;
use crate::defs::{
    Action, Axis, Condition, Counter, CounterSpec, Expression, Id, Lattice, Level, Mode, Order, Seat, Tag, Trigger,
};
use crate::sim::math::Bounds;
use crate::sim::rules::{Offer, ShopView, Ticket};
use crate::sim::space::EntityId;
use crate::sim::state::{Archetype, Context, Event, HeldStatus, Profile, View};

impl World {
    /// The content that it runs on.
    pub fn content(&self) -> &Arc<Content> {
        &self.ruleset.content
    }

    /// The level being played.
    pub fn level(&self) -> Id<Level> {
        self.ruleset.id
    }

    /// The level's mode.
    pub fn mode(&self) -> &Mode {
        self.scenario().mode
    }

    /// Where the level's grid lies.
    pub fn lattice(&self) -> Lattice {
        self.scenario().lattice()
    }

    /// The size of its field.
    pub fn field(&self) -> Vec2 {
        self.field
    }

    /// The part of that which shows, a share of the way from the last tick to this one.
    pub fn view(&self, share: f32) -> View {
        View::of(self.camera, self.scenario(), share)
    }

    /// Whether that can be other than the whole field.
    pub fn has_camera(&self) -> bool {
        self.camera.is_some()
    }

    /// The ticks that have passed. Steps spent on an open offer do not count, nor do moves that were undone.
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
        self.mode().actions.position(action.find(self.content())?)
    }

    /// The number by which [`Input`](crate::Input) knows an axis in this mode.
    pub fn axis(&self, axis: impl AsWord<Axis>) -> Option<usize> {
        self.mode().axes.position(axis.find(self.content())?)
    }

    /// The actions that were held in the last step.
    pub(super) fn held_actions(&self, seat: Seat) -> impl Iterator<Item = Action> {
        let actions = self.mode().actions.iter().enumerate();
        actions.filter(move |&(slot, _)| self.inputs[seat].holds(slot)).map(|(_, &(action, _))| action)
    }

    /// The statuses that the world holds, oldest first.
    pub fn statuses(&self) -> &[HeldStatus] {
        &self.statuses
    }

    /// The value of a counter; 0 for one that has none.
    pub fn counter(&self, counter: impl AsWord<Counter>) -> f64 {
        counter.find(self.content()).map_or(0.0, |counter| self.counters.value(counter))
    }

    /// What players see a counter called.
    pub fn counter_name(&self, counter: Counter) -> &str {
        let given = self.counter_spec(counter).map(|spec| spec.name.as_str()).filter(|name| !name.is_empty());
        given.unwrap_or(self.content().spelling(counter))
    }

    /// How the level or its mode declares a counter.
    pub fn counter_spec(&self, counter: Counter) -> Option<&CounterSpec> {
        self.scenario().counter_spec(counter)
    }

    /// The open offer. While there is one, only [`Input::answering`](crate::Input::answering) has any effect.
    /// In a shop, it is the first that can be afforded.
    pub fn offer(&self) -> Option<Offer> {
        self.query().offer()
    }

    /// The open shop. While there is one, only [`Input::answering`](crate::Input::answering) and
    /// [`Input::choosing`](crate::Input::choosing) have any effect.
    pub fn shop(&self) -> Option<ShopView> {
        self.query().shop()
    }

    /// The open orders, oldest first.
    pub fn tickets(&self) -> &[Ticket] {
        self.economy.tickets()
    }

    /// What finishing an order now would pay, before any status multiplies the gains of a counter.
    pub fn reward(&self, order: Id<Order>) -> impl Iterator<Item = (Counter, f64)> {
        self.query().reward(order)
    }

    /// Whether all of these hold now. Asking changes nothing.
    pub fn holds(&self, conditions: &[Condition]) -> bool {
        self.seen_by(None).holds(conditions)
    }

    /// What an expression for a number comes to now, on the world. Asking changes nothing.
    pub fn number(&self, expression: Expression) -> f64 {
        self.seen_by(None).number(expression)
    }

    pub(super) fn compute(&self, expression: Expression, on: EntityId) -> DVec2 {
        self.query().look(&self.dice, |query, tally| query.compute(expression, Context::of(on, None), tally))
    }

    /// Every living entity.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.entities_where(|_| true)
    }

    /// Every living entity, in crowds of one kind, stage and set of statuses. Those of a crowd have the same look,
    /// size, stats and tags, and no crowd is empty.
    pub fn crowds(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = Entity<'_>> + Clone> {
        self.entities.occupied().skip(1).map(|archetype| self.members_of(archetype))
    }

    /// The same, but a large crowd that stands still or sleeps may lack those whose centres are outside a box. So a
    /// small part of a large level costs little.
    #[doc(hidden)]
    pub fn crowds_around(
        &self,
        min: Vec2,
        max: Vec2,
    ) -> impl Iterator<Item = impl Iterator<Item = Entity<'_>> + Clone> {
        const LARGE: usize = 64;
        let is_part = self.has_camera() && (max - min).element_product() < self.field.element_product() / 2.0;
        self.entities.occupied().skip(1).map(move |archetype @ Archetype { profile, members, bodies, .. }| {
            let is_searched = is_part && members.len() > LARGE && (!profile.moves || profile.is_asleep);
            let mut found = Vec::new();
            if is_searched {
                let bounds = Bounds::new(min, max).grown(profile.outline.half());
                archetype.located(16).any_in(bounds, |row, _| (found.push(row), false).1);
                found.sort_unstable();
            }
            let rows = found.into_iter().chain(0..if is_searched { 0 } else { members.len() });
            rows.map(move |row| Entity { world: self, id: members[row], body: bodies[row], profile })
        })
    }

    /// Every living entity with a tag.
    pub fn tagged(&self, tag: impl AsWord<Tag>) -> impl Iterator<Item = Entity<'_>> {
        let tag = tag.find(self.content());
        self.entities_where(move |profile| tag.is_some_and(|tag| profile.tags.has(tag)))
    }

    /// How many living entities have a tag.
    pub fn count(&self, tag: impl AsWord<Tag>) -> usize {
        tag.find(self.content()).map_or(0, |tag| self.entities.count(tag))
    }

    /// An entity, if it is still alive.
    pub fn entity(&self, id: EntityId) -> Option<Entity<'_>> {
        self.entities.is_in_play(id).then(|| Entity {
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
        let gap = |entity: &Entity| entity.distance_to(place);
        self.clickable_entities().filter(|entity| gap(entity) <= SLACK).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub(crate) fn clickable_entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.entities_where(|profile| profile.listens_for(Trigger::Clicked))
    }

    /// Those that move, and that no player steers.
    pub(crate) fn bystanders(&self) -> impl Iterator<Item = Entity<'_>> {
        self.entities_where(|profile| profile.moves && !profile.is_asleep && !profile.is_the_players())
    }

    pub(crate) fn with_any_tag<'w>(&'w self, tags: &'w [Tag]) -> impl Iterator<Item = Entity<'w>> {
        self.entities_where(|profile| profile.tags.has_any(tags))
    }

    /// The entities that the player steers.
    pub fn controlled_entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.entities_where(Profile::is_the_players)
    }

    fn entities_where(&self, wanted: impl Fn(&Profile) -> bool) -> impl Iterator<Item = Entity<'_>> {
        let archetypes = self.entities.occupied().skip(1).filter(move |archetype| wanted(&archetype.profile));
        archetypes.flat_map(|archetype| self.members_of(archetype))
    }

    fn members_of<'w>(&'w self, archetype: &'w Archetype) -> impl ExactSizeIterator<Item = Entity<'w>> + Clone {
        let members = archetype.members.iter().zip(&archetype.bodies);
        members.map(move |(&id, &body)| Entity { world: self, id, body, profile: &archetype.profile })
    }
}
