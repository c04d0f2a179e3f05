//! The definitions that a world plays, and where each rule is written in them.

use std::sync::Arc;

use glam::Vec2;

use super::{Binding, Simulation, Tracing};
use crate::defs::{
    Camera, Changes, Condition, Counter, CounterSpec, Effect, Id, Kind, Lattice, Level, Mode, Placement, Routine, Rule,
    Seat, Status, Upgrade, outcome::Outcome,
};
use crate::{content::Content, text::Node};

/// One level and its mode, within their content.
#[derive(Clone, Copy)]
pub struct Scenario<'c> {
    pub content: &'c Content,
    id: Id<Level>,
    pub level: &'c Level,
    pub mode: &'c Mode,
    pub simulation: Simulation,
    pub players: usize,
}

/// The definition that a rule is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleOwner {
    Mode,
    Level,
    Kind(Id<Kind>),
    Stage(Id<Kind>, u32),
    Placement(u32),
    Status(Id<Status>),
    PlayerStatus(Id<Status>, Seat),
    /// These have effects but no rules.
    Upgrade(Id<Upgrade>),
    Routine(Id<Routine>),
    Spawner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleKey {
    pub owner: RuleOwner,
    pub index: u32,
}

impl RuleOwner {
    /// The player that its rules run for.
    #[inline]
    pub fn seat(self) -> Option<Seat> {
        if let Self::PlayerStatus(_, seat) = self { Some(seat) } else { None }
    }
}

impl RuleKey {
    /// Stands for a definition itself, where none of its rules is to blame.
    pub fn whole(owner: RuleOwner) -> Self {
        Self { owner, index: u32::MAX }
    }
}

/// What a world plays, looked up once. Each tick makes many a [`Scenario`] of it.
#[derive(Clone)]
pub struct Ruleset {
    pub content: Arc<Content>,
    pub id: Id<Level>,
    pub simulation: Simulation,
    pub players: usize,
    pub tracing: Option<Tracing>,
    level: Arc<Level>,
    mode: Arc<Mode>,
}

impl Ruleset {
    /// For as near to this many players as the mode allows.
    pub fn new(content: Arc<Content>, id: Id<Level>, simulation: Simulation, players: usize) -> Self {
        let (level, mode) = (content.shared(id), content.shared(content[id].mode));
        let players = players.clamp(*mode.seats().start(), *mode.seats().end());
        Self { level, mode, content, id, simulation, players, tracing: None }
    }

    pub fn scenario(&self) -> Scenario<'_> {
        let Self { ref content, id, simulation, players, ref level, ref mode, .. } = *self;
        Scenario { content, id, level, mode, simulation, players }
    }
}

impl<'c> Scenario<'c> {
    pub fn lattice(&self) -> Lattice {
        self.level.lattice.unwrap_or(self.mode.lattice)
    }

    pub fn field(&self) -> Vec2 {
        self.level.field_in(self.mode)
    }

    pub fn camera(&self) -> Option<&'c Camera> {
        self.level
            .script
            .camera
            .as_ref()
            .or(self.mode.script.camera.as_ref())
            .or(self.level.field.and(Some(&Camera::USUAL)))
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::up_to(self.players)
    }

    pub fn counter_spec(&self, counter: Counter) -> Option<&'c CounterSpec> {
        self.level.script.counters.get(counter).or_else(|| self.mode.script.counters.get(counter))
    }

    /// The mode's placements and then the level's, which is how they are numbered.
    pub fn placements(&self) -> impl Iterator<Item = &'c Placement> + use<'c> {
        self.mode.script.things.iter().chain(&self.level.script.things)
    }

    /// The world's variables as they start: the level's, and those of the mode that it does not have.
    pub fn variables(&self) -> impl Iterator<Item = Binding> + use<'c> {
        let (own, usual) = (&self.level.script.vars, &self.mode.script.vars);
        Binding::initial(own).chain(Binding::initial(usual).filter(|it| own.get(it.name).is_none()))
    }

    pub fn placement(&self, index: u32) -> Option<&'c Placement> {
        self.placements().nth(index as usize)
    }

    pub fn placement_changes(&self, index: u32) -> Option<&'c Changes> {
        self.placement(index)?.with.as_deref()
    }

    pub fn rules_of(&self, owner: RuleOwner) -> &'c [Rule] {
        match owner {
            RuleOwner::Mode => &self.mode.script.rules,
            RuleOwner::Level => &self.level.script.rules,
            RuleOwner::Kind(kind) => &self.content[kind].rules,
            RuleOwner::Stage(kind, at) => {
                self.content[kind].stages.get(at as usize).map_or(&[], |stage| &stage.changes.rules)
            }
            RuleOwner::Placement(at) => self.placement_changes(at).map_or(&[], |changes| &changes.rules),
            RuleOwner::Status(status) | RuleOwner::PlayerStatus(status, _) => &self.content[status].changes.rules,
            RuleOwner::Upgrade(_) | RuleOwner::Routine(_) | RuleOwner::Spawner => &[],
        }
    }

    pub fn effects_of(&self, rule: RuleKey) -> &'c [Effect] {
        match rule.owner {
            RuleOwner::Upgrade(upgrade) => &self.content[upgrade].then,
            RuleOwner::Routine(routine) => &self.content[routine].then,
            RuleOwner::Spawner => self.level.spawners.get(rule.index as usize).map_or(&[], |it| &it.pattern.then),
            owner => self.rules_of(owner).get(rule.index as usize).map_or(&[], |rule| &rule.then),
        }
    }

    /// The conditions for an outcome, each with where it is written.
    pub fn ending(&self, outcome: Outcome) -> impl Iterator<Item = (&'c Condition, &'c Node)> + use<'c> {
        let field = if outcome == Outcome::Won { "win" } else { "lose" };
        let [own, usual] =
            [self.content.about(self.id), self.content.about(self.level.mode)].map(|it| it.tree.items_of(field));
        self.level.ending(self.mode, outcome).iter().zip(if own.is_empty() { usual } else { own })
    }

    /// A rule as it is written or, if there is no such rule, its owner.
    pub fn tree_of(&self, rule: RuleKey) -> &'c Node {
        fn item<'n>(node: &'n Node, list: &str, index: u32) -> Option<&'n Node> {
            node.field(list)?.items().get(index as usize)
        }
        let (mode, level) = (&self.content.about(self.level.mode).tree, &self.content.about(self.id).tree);
        let owner = match rule.owner {
            RuleOwner::Mode => Some(mode),
            RuleOwner::Level => Some(level),
            RuleOwner::Kind(kind) => Some(&self.content.about(kind).tree),
            RuleOwner::Stage(kind, at) => item(&self.content.about(kind).tree, "stages", at),
            RuleOwner::Placement(at) => match at.checked_sub(self.mode.script.things.len() as u32) {
                Some(at) => item(level, "things", at),
                None => item(mode, "things", at),
            }
            .and_then(|placement| placement.field("with")),
            RuleOwner::Status(status) | RuleOwner::PlayerStatus(status, _) => Some(&self.content.about(status).tree),
            RuleOwner::Upgrade(upgrade) => Some(&self.content.about(upgrade).tree),
            RuleOwner::Routine(routine) => Some(&self.content.about(routine).tree),
            RuleOwner::Spawner => item(level, "spawners", rule.index),
        };
        let owner = owner.unwrap_or(level);
        item(owner, "rules", rule.index).unwrap_or(owner)
    }
}
