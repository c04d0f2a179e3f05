//! Finds the rules that something sets off, and runs them in turn within a budget.

use std::collections::{BinaryHeap, VecDeque};

use glam::Vec2;

use super::{EntityId, Event, Input, World, effects::Cursor, select::Selection, timers::Waiting};
use crate::{
    Content, Diagnostic,
    defs::{Effect, Id, Kind, Mode, Rule, Status, Trigger, Upgrade},
    limits,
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

/// The limits that content can run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Steps,
    Entities,
    Waits,
}

#[derive(Clone, Debug)]
pub(super) struct Agenda {
    pub due: VecDeque<Firing>,
    pub waiting: BinaryHeap<Waiting>,
    pub waits_made: u64,
    /// Empty ones that have room, so that selecting a crowd in every tick allocates only once.
    pub spare_selections: Vec<Selection>,
    /// The rule to blame for whatever happens now.
    pub current: RuleKey,
    pub max_entities: usize,
    steps_left: usize,
    reported: [bool; 3],
}

impl Agenda {
    pub fn new(mode: &Mode) -> Self {
        let mut agenda = Self {
            due: VecDeque::new(),
            waiting: BinaryHeap::new(),
            waits_made: 0,
            spare_selections: Vec::new(),
            current: RuleKey { owner: RuleOwner::Level, index: u32::MAX },
            max_entities: mode.max_entities.0 as usize,
            steps_left: 0,
            reported: [false; 3],
        };
        agenda.refill_budget();
        agenda
    }

    pub fn refill_budget(&mut self) {
        self.steps_left = self.budget();
    }

    pub fn budget(&self) -> usize {
        limits::RULE_STEPS + limits::STEPS_PER_ENTITY * self.max_entities
    }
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
            self.agenda.current = key;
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

    /// Takes steps from this tick's budget, or says that it has run out.
    pub(super) fn spend(&mut self, content: &Content, steps: usize) -> bool {
        let affordable = self.agenda.steps_left >= steps;
        self.agenda.steps_left = self.agenda.steps_left.saturating_sub(steps);
        if !affordable {
            self.overrun(content, Limit::Steps);
        }
        affordable
    }

    /// Pays for looking through this many entities.
    pub(super) fn spend_on_search(&mut self, content: &Content, entities: usize) -> bool {
        self.spend(content, entities / limits::ENTITIES_PER_STEP)
    }

    /// Lays whatever happens next at the door of a squad's kind.
    pub(super) fn blame(&mut self, squad: usize) {
        let owner = self.entities.squad_traits(squad).kind.map_or(RuleOwner::Level, RuleOwner::Kind);
        self.agenda.current = RuleKey { owner, index: u32::MAX };
    }

    #[cold]
    pub(super) fn overrun(&mut self, content: &Content, limit: Limit) {
        if std::mem::replace(&mut self.agenda.reported[limit as usize], true) {
            return;
        }
        let (message, help) = match limit {
            Limit::Steps => (
                format!(
                    "rules took more than the limit of {} steps in one tick, and were stopped here",
                    self.agenda.budget()
                ),
                "look for rules that set each other off without a `Wait`, or a crowd that searches itself",
            ),
            Limit::Entities => (
                format!("this spawns more than the limit of {} live entities", self.agenda.max_entities),
                "spawn fewer, let them leave the field, or raise the mode's `max_entities`",
            ),
            Limit::Waits => {
                ("too many effects are waiting, and this one was dropped".into(), "wait less often, or less long")
            }
        };
        let problem = Diagnostic::warning(&self.tree_of(content, self.agenda.current).head(), message).with_help(help);
        self.events.push(Event::Overrun(Box::new(problem)));
    }

    /// A rule as it is written or, if there is no such rule, its owner.
    fn tree_of<'c>(&self, content: &'c Content, rule: RuleKey) -> &'c Node {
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
