//! Moves a world in play over to new content, matching everything by id.

use std::sync::Arc;

use super::{Carry, World};
use crate::content::{Content, Definition};
use crate::defs::Word;
use crate::sim::rules::carry_clocks;
use crate::sim::state::{Body, HeldStatus, RuleKey, RuleOwner, Timer, Traits};

/// The fields of a level or its mode that decide what stands where.
const LAYOUT: [&str; 10] =
    ["mode", "field", "lattice", "legend", "grid", "drops", "layers", "things", "paths", "spawners"];

struct Translator<'a> {
    old: &'a Content,
    new: &'a Content,
}

impl World {
    /// This world on other content, or `None` if that has no such level.
    ///
    /// Entities stay where they are and take on their new definitions. If the layout has changed, the level is laid
    /// out afresh, as by `RestartLevel`. Whatever the new content no longer has is dropped.
    pub fn on_content(&self, content: &Arc<Content>) -> Option<Self> {
        let translator = Translator { old: &self.content, new: content };
        let mut world = Self::empty(content.clone(), self.content.translate(self.level, content)?, 0);
        let counters = self.counters.iter().filter_map(|(counter, value)| Some((translator.word(counter)?, value)));
        let statuses = translator.statuses(&self.statuses, false);
        world.take_over(&Carry { counters: counters.collect(), statuses, ..Carry::default() });
        (world.tick, world.dice, world.input) = (self.tick, self.dice.clone(), self.input);
        (world.outcome, world.reported, world.contacts) = (self.outcome, true, self.contacts.clone());
        world.spawners.clone_from(&self.spawners);
        world.economy = self.economy.translated(&self.content, content);
        self.move_entities_to(&mut world, &translator);
        self.move_waits_to(&mut world, &translator);

        let same = |a: &Definition, b: &Definition| {
            LAYOUT.iter().all(|field| {
                a.tree.field(field).map(ToString::to_string) == b.tree.field(field).map(ToString::to_string)
            })
        };
        if !same(self.content.about(self.level), content.about(world.level))
            || !same(self.content.about(self.scenario().level.mode), content.about(world.scenario().level.mode))
        {
            world.restart();
        }
        world.rules().run_due();
        Some(world)
    }

    fn move_entities_to(&self, world: &mut World, translator: &Translator) {
        let content = translator.new;
        let traits = (0..self.entities.archetypes.len()).map(|at| translator.traits(self.entities.traits_of(at)));
        let places: Vec<_> = traits.map(|traits| Some(world.rules().archetype_for(traits?))).collect();
        world.entities.adopt(&self.entities, &places);
        for (old, &new) in
            self.entities.archetypes.iter().zip(&places).filter_map(|(old, new)| Some((old, new.as_ref()?)))
        {
            // What is still going at the speed that it set off with takes on the new one.
            let (before, archetype) = (old.profile.stats.speed, &mut world.entities.archetypes[new]);
            let after = archetype.profile.stats.speed;
            let is_coasting = |body: &&mut Body| after != before && (body.velocity.length() - before).abs() < 0.01;
            let coasting = archetype.bodies.iter_mut().filter(is_coasting);
            coasting.for_each(|body| body.velocity = body.velocity.normalize_or_zero() * after);
        }
        for record in world.entities.records_mut() {
            record.drop = record.drop.and_then(|kind| translator.old.translate(kind, content));
            record.path = record.path.and_then(|path| translator.word(path));
            record.statuses = translator.statuses(&record.statuses, true);
        }
        let mut rules = world.rules();
        for archetype in &self.entities.archetypes {
            let lost = RuleKey { owner: RuleOwner::Spawner, index: 0 };
            let translated = |timer: &Timer| Timer { rule: translator.rule(timer.rule).unwrap_or(lost), ..*timer };
            let timers: Vec<_> = archetype.profile.timers.iter().map(translated).collect();
            for &id in &archetype.members {
                let record = self.entities.record(id);
                let clocks = carry_clocks(&timers, &record.clocks, &rules.entities.profile(id).timers).collect();
                rules.entities.record_mut(id).clocks = clocks;
                rules.set_wounds(id, record.wounds);
            }
        }
    }

    fn move_waits_to(&self, world: &mut World, translator: &Translator) {
        world.agenda.waits_made = self.agenda.waits_made;
        for mut waiting in self.agenda.waiting.iter().cloned() {
            match translator.rule(waiting.cursor.rule) {
                Some(rule) => {
                    waiting.cursor.rule = rule;
                    world.agenda.waiting.push(waiting);
                }
                None => world.entities.let_go(waiting.context.me),
            }
        }
    }
}

impl Translator<'_> {
    fn word<W: Word>(&self, word: W) -> Option<W> {
        self.new.word(self.old.spelling(word))
    }

    fn statuses(&self, held: &[HeldStatus], personal: bool) -> Vec<HeldStatus> {
        let moved =
            |held: &HeldStatus| Some(HeldStatus { status: self.old.translate(held.status, self.new)?, ..*held });
        held.iter().filter_map(moved).filter(|held| self.new[held.status].personal == personal).collect()
    }

    fn traits(&self, traits: &Traits) -> Option<Traits> {
        let kind = match traits.kind {
            Some(kind) => Some(self.old.translate(kind, self.new)?),
            None => None,
        };
        let statuses =
            traits.statuses.iter().filter_map(|&(id, stacks)| Some((self.old.translate(id, self.new)?, stacks)));
        Some(Traits { kind, statuses: statuses.filter(|(id, _)| self.new[*id].personal).collect(), ..traits.clone() })
    }

    fn rule(&self, rule: RuleKey) -> Option<RuleKey> {
        let owner = match rule.owner {
            RuleOwner::Kind(kind) => RuleOwner::Kind(self.old.translate(kind, self.new)?),
            RuleOwner::Stage(kind, stage) => RuleOwner::Stage(self.old.translate(kind, self.new)?, stage),
            RuleOwner::Status(status) => RuleOwner::Status(self.old.translate(status, self.new)?),
            RuleOwner::Upgrade(upgrade) => RuleOwner::Upgrade(self.old.translate(upgrade, self.new)?),
            owner @ (RuleOwner::Mode | RuleOwner::Level | RuleOwner::Placement(_) | RuleOwner::Spawner) => owner,
        };
        Some(RuleKey { owner, ..rule })
    }
}
