//! Moves a world in play over to new content, matching everything by id.

use std::sync::Arc;

use super::{
    Carry, HeldStatus, Ticket, World,
    profile::{Timer, Traits},
    rules::{RuleKey, RuleOwner},
    timers::carry_clocks,
};
use crate::{Content, Definition, defs::Word};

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
        world.take_over(&Carry {
            counters: self
                .counter_values()
                .filter_map(|(counter, value)| Some((translator.word(counter)?, value)))
                .collect(),
            statuses: translator.statuses(&self.statuses, false),
            purchases: self.shop.purchases.iter().filter_map(|&id| self.content.translate(id, content)).collect(),
        });
        (world.tick, world.dice, world.input) = (self.tick, self.dice.clone(), self.input);
        (world.outcome, world.reported, world.contacts) = (self.outcome, true, self.contacts.clone());
        world.spawners.clone_from(&self.spawners);
        let ticket =
            |ticket: &Ticket| Some(Ticket { order: self.content.translate(ticket.order, content)?, ..*ticket });
        world.tickets = self.tickets.iter().filter_map(ticket).collect();
        world.shop.offer = self.shop.offer.and_then(|id| self.content.translate(id, content));
        world.shop.asking = self.shop.asking && world.shop.offer.is_some();
        self.move_entities_to(&mut world, &translator);
        self.move_waits_to(&mut world, &translator);

        let same = |a: &Definition, b: &Definition| {
            LAYOUT.iter().all(|field| {
                a.tree.field(field).map(ToString::to_string) == b.tree.field(field).map(ToString::to_string)
            })
        };
        if !same(self.content.about(self.level), content.about(world.level))
            || !same(self.content.about(self.mode), content.about(world.mode))
        {
            world.restart(content);
        }
        world.run_due(content);
        Some(world)
    }

    fn move_entities_to(&self, world: &mut World, translator: &Translator) {
        let content = translator.new;
        let squads = (0..self.entities.squads.len()).map(|squad| translator.traits(self.entities.squad_traits(squad)));
        let squads: Vec<_> = squads.map(|traits| Some(world.squad_for(content, traits?))).collect();
        world.entities.adopt(&self.entities, &squads);
        for (old, &new) in self.entities.squads.iter().zip(&squads).filter_map(|(old, new)| Some((old, new.as_ref()?)))
        {
            // What is still going at the speed that it set off with takes on the new one.
            let (before, squad) = (old.profile.stats.speed, &mut world.entities.squads[new]);
            let after = squad.profile.stats.speed;
            let coasting = squad
                .bodies
                .iter_mut()
                .filter(|body| after != before && (body.velocity.length() - before).abs() < 0.01);
            coasting.for_each(|body| body.velocity = body.velocity.normalize_or_zero() * after);
        }
        for record in world.entities.records_mut() {
            record.drop = record.drop.and_then(|kind| translator.old.translate(kind, content));
            record.path = record.path.and_then(|path| translator.word(path));
            record.statuses = translator.statuses(&record.statuses, true);
        }
        for squad in &self.entities.squads {
            let lost = RuleKey { owner: RuleOwner::Spawner, index: 0 };
            let timers = squad
                .profile
                .timers
                .iter()
                .map(|timer| Timer { rule: translator.rule(timer.rule).unwrap_or(lost), ..*timer });
            let timers: Vec<_> = timers.collect();
            for &id in &squad.members {
                let clocks =
                    carry_clocks(&timers, &self.entities.record(id).clocks, &world.entities.profile(id).timers)
                        .collect();
                world.entities.record_mut(id).clocks = clocks;
                world.set_wounds(content, id, self.entities.record(id).wounds);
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
        let translated = held
            .iter()
            .filter_map(|held| Some(HeldStatus { status: self.old.translate(held.status, self.new)?, ..*held }));
        translated.filter(|held| self.new[held.status].personal == personal).collect()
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
