//! Finds the rules that something sets off, and runs them in turn.

use std::collections::{BinaryHeap, VecDeque};

use glam::Vec2;

use super::{EntityId, Event, Input, World, effects::Cursor, select::Selection, timers::Waiting};
use crate::{
    Content,
    defs::{Effect, Id, Kind, Rule, Status, Trigger, Upgrade},
    text::Node,
};

/// The definition that a rule is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RuleOwner {
    Mode,
    Level,
    Kind(Id<Kind>),
    Stage(Id<Kind>, u32),
    Placement(u32),
    Status(Id<Status>),
    /// Has effects but no rules.
    Upgrade(Id<Upgrade>),
    /// Has neither; it is only ever blamed for an overrun.
    Spawner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RuleKey {
    pub owner: RuleOwner,
    pub index: u32,
}

impl RuleKey {
    /// Stands for a definition itself, where none of its rules is to blame.
    pub fn whole(owner: RuleOwner) -> Self {
        Self { owner, index: u32::MAX }
    }
}

/// Who a rule runs on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub me: EntityId,
    pub other: Option<EntityId>,
    /// At a contact, the direction out of the other's surface.
    pub normal: Option<Vec2>,
}

impl Context {
    pub const WORLD: Self = Self::of(EntityId::WORLD, None);

    pub const fn of(me: EntityId, other: Option<EntityId>) -> Self {
        Self { me, other, normal: None }
    }

    /// The same moment as another entity sees it.
    pub fn seen_by(self, entity: EntityId) -> Self {
        let normal = self.normal.filter(|_| self.other == Some(entity)).map(|normal| -normal);
        Self { me: entity, other: Some(self.me), normal }
    }
}

/// A rule that is due to run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Firing {
    pub rule: RuleKey,
    pub context: Context,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    pub due: VecDeque<Firing>,
    pub waiting: BinaryHeap<Waiting>,
    pub waits_made: u64,
    /// Empty ones that have room, so that selecting a crowd in every tick allocates only once.
    pub spare_selections: Vec<Selection>,
}

impl World {
    pub(super) fn rules_of<'c>(&self, content: &'c Content, owner: RuleOwner) -> &'c [Rule] {
        match owner {
            RuleOwner::Mode => &content[self.mode].script.rules,
            RuleOwner::Level => &content[self.level].script.rules,
            RuleOwner::Kind(kind) => &content[kind].rules,
            RuleOwner::Stage(kind, at) => {
                content[kind].stages.get(at as usize).map_or(&[], |stage| &stage.changes.rules)
            }
            RuleOwner::Placement(at) => self.placement_changes(content, at).map_or(&[], |changes| &changes.rules),
            RuleOwner::Status(status) => &content[status].changes.rules,
            RuleOwner::Upgrade(_) | RuleOwner::Spawner => &[],
        }
    }

    pub(super) fn effects_of<'c>(&self, content: &'c Content, rule: RuleKey) -> &'c [Effect] {
        match rule.owner {
            RuleOwner::Upgrade(upgrade) => &content[upgrade].then,
            owner => self.rules_of(content, owner).get(rule.index as usize).map_or(&[], |rule| &rule.then),
        }
    }

    /// Queues an entity's rules for a trigger.
    pub(super) fn trigger(&mut self, trigger: Trigger, context: Context) {
        let rules = self.entities.profile(context.me).rules.iter().filter(|(on, _)| *on == trigger);
        self.agenda.due.extend(rules.map(|&(_, rule)| Firing { rule, context }));
    }

    /// Runs the queued rules, and those that they set off.
    pub(super) fn run_due(&mut self, content: &Content) {
        while let Some(Firing { rule: key, context }) = self.agenda.due.pop_front() {
            let Some(rule) = self.rules_of(content, key.owner).get(key.index as usize) else { continue };
            self.budget.blamed = key;
            if !self.spend(content, 1) {
                return self.agenda.due.clear();
            }
            let runs = match rule.on {
                Trigger::Every(_) | Trigger::After(_) | Trigger::Pressed(_) if !self.entities.is_alive(context.me) => {
                    false
                }
                Trigger::Ready(_) | Trigger::Whenever => self.poll(content, rule, key, context),
                _ => self.all_hold(content, &rule.when, context),
            };
            if runs {
                if self.followed == Some(context.me) {
                    self.events.push(Event::RuleRan(Box::new(self.tree_of(content, key).clone())));
                }
                self.run_effects(content, &rule.then, context, &mut Cursor::start(key));
            }
        }
    }

    pub(super) fn hear_input(&mut self, content: &Content, before: Input) {
        for (slot, &(action, _)) in content[self.mode].actions.iter().enumerate() {
            if !self.input.holds(slot) || before.holds(slot) {
                continue;
            }
            for squad in &self.entities.squads {
                for &(_, rule) in squad.profile.rules.iter().filter(|(on, _)| *on == Trigger::Pressed(action)) {
                    self.agenda
                        .due
                        .extend(squad.members.iter().map(|&id| Firing { rule, context: Context::of(id, None) }));
                }
            }
        }
        if let Some(clicked) = self.input.click().and_then(|place| self.clickable_at(place)) {
            self.trigger(Trigger::Clicked, Context::of(clicked.id(), None));
        }
        self.run_due(content);
    }

    /// A rule as it is written or, if there is no such rule, its owner.
    pub(super) fn tree_of<'c>(&self, content: &'c Content, rule: RuleKey) -> &'c Node {
        fn item<'n>(node: &'n Node, list: &str, index: u32) -> Option<&'n Node> {
            node.field(list)?.items().get(index as usize)
        }
        let (mode, level) = (&content.about(self.mode).tree, &content.about(self.level).tree);
        let owner = match rule.owner {
            RuleOwner::Mode => Some(mode),
            RuleOwner::Level => Some(level),
            RuleOwner::Kind(kind) => Some(&content.about(kind).tree),
            RuleOwner::Stage(kind, at) => item(&content.about(kind).tree, "stages", at),
            RuleOwner::Placement(at) => match at.checked_sub(content[self.mode].script.things.len() as u32) {
                Some(at) => item(level, "things", at),
                None => item(mode, "things", at),
            }
            .and_then(|placement| placement.field("with")),
            RuleOwner::Status(status) => Some(&content.about(status).tree),
            RuleOwner::Upgrade(upgrade) => Some(&content.about(upgrade).tree),
            RuleOwner::Spawner => item(level, "spawners", rule.index),
        };
        let owner = owner.unwrap_or(level);
        item(owner, "rules", rule.index).unwrap_or(owner)
    }
}
