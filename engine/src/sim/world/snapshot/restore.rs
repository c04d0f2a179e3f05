//! Reads a world back, on content that may have changed. It runs no rule.

use std::{cell::Cell, sync::Arc};

use super::schema::*;
use crate::content::Content;
use crate::defs::{Def, Effect, Id, Kind, Literal, Status, Word};
use crate::limits;
use crate::sim::rules::{Economy, SpawnerState, Ticket, Visit};
use crate::sim::state::{
    Binding, Body, Context, Cursor, HeldStatus, Input, Locals, Record, RuleKey, RuleOwner, Ruleset, Scenario,
    Simulation, Traits, Waiting, entity_value,
};
use crate::sim::world::{Carry, World};

pub struct Restored {
    pub world: World,
    /// Whether the content had a place for everything.
    pub is_whole: bool,
}

pub fn world(saved: &SavedWorld, content: &Arc<Content>, simulation: Simulation) -> Option<Restored> {
    let SavedWorld {
        level,
        tick,
        dice,
        held_actions,
        outcome,
        restarting,
        counters,
        statuses,
        spawners,
        economy,
        waits,
        contacts,
        player_counters,
        camera,
        checkpoint,
        won_pending_shop,
        undoing,
        undo_history,
        crowds: _,
        gone: _,
        free_ids: _,
    } = saved;
    let ruleset = Ruleset::new(content.clone(), content.find(level)?, simulation, held_actions.len());
    let reader = Reader { scenario: ruleset.scenario(), is_whole: Cell::new(true) };
    let mut world = World::empty(ruleset.clone(), dice.clone());
    world.take_over(&Carry { statuses: reader.statuses(statuses, false), ..Carry::default() });
    for (counter, value) in counters.iter().filter_map(|(name, value)| Some((reader.word(name)?, *value))) {
        world.counters.change(reader.scenario, counter, None, |_, _| value);
    }
    let share = |(name, shares): &(String, Vec<f64>)| {
        Some((reader.word(name)?, std::array::from_fn(|seat| shares.get(seat).copied().unwrap_or(0.0))))
    };
    world.counters.take_shares(reader.scenario, &Vec::from_iter(player_counters.iter().filter_map(share)));
    (world.agenda.checkpoint, world.agenda.is_won, world.agenda.undoing) = (*checkpoint, *won_pending_shop, *undoing);
    (world.camera, world.history) = (camera.filter(|_| reader.scenario.camera().is_some()), undo_history.clone());
    (world.tick, world.outcome, world.agenda.restarting) = (*tick, *outcome, *restarting);
    let holding = |held: &Vec<String>| {
        held.iter().filter_map(|action| world.action(action.as_str())).fold(Input::default(), Input::holding)
    };
    world.inputs = held_actions.iter().map(holding).collect();
    world.spawners.clone_from(spawners);
    world.spawners.resize(reader.scenario.level.spawners.len(), SpawnerState::Asleep);
    world.economy = reader.economy(economy);
    reader.add_entities(saved, &mut world);
    for waiting in waits.iter().filter_map(|wait| reader.wait(wait)) {
        world.entities.hold(waiting.context.me);
        world.agenda.put_off(waiting);
    }
    let SavedContacts { touching, excused, pending_rebounds, may_overlap_solids } = contacts;
    let pairs = |pairs: &[(SavedId, SavedId)]| pairs.iter().map(|&(a, b)| (a.into(), b.into())).collect();
    (world.contacts.before, world.contacts.now, world.entities.disturbed) =
        (pairs(touching), pairs(excused), *may_overlap_solids);
    pending_rebounds
        .iter()
        .for_each(|&(mover, other, normal)| world.contacts.add_mutual(mover.into(), other.into(), normal));
    if world.camera.is_none() {
        world.physics().place_camera();
    }
    // The content may no longer have anything that the open shop had.
    world.rules().stock_up();
    Some(Restored { world, is_whole: reader.is_whole.get() })
}

impl SavedStatus {
    pub fn find(&self, content: &Content, personal: bool) -> Option<HeldStatus> {
        let Self { ref status, stacks, ticks_left, ticks_in_all, player } = *self;
        let status = content.find::<Status>(status).filter(|&status| content[status].personal == personal)?;
        Some(HeldStatus { status, stacks: stacks.clamp(1, limits::STACKS), ticks_left, ticks_in_all, player })
    }
}

struct Reader<'c> {
    scenario: Scenario<'c>,
    is_whole: Cell<bool>,
}

impl Reader<'_> {
    fn insist(&self, holds: bool) {
        self.is_whole.update(|is_whole| is_whole && holds);
    }

    fn needed<T>(&self, found: Option<T>) -> Option<T> {
        self.insist(found.is_some());
        found
    }

    fn id<T: Def>(&self, id: &str) -> Option<Id<T>> {
        self.needed(self.scenario.content.find(id))
    }

    fn word<W: Word>(&self, spelling: &str) -> Option<W> {
        self.needed(self.scenario.content.word(spelling))
    }

    fn statuses(&self, saved: &[SavedStatus], personal: bool) -> Vec<HeldStatus> {
        saved.iter().filter_map(|saved| self.needed(saved.find(self.scenario.content, personal))).collect()
    }

    fn economy(&self, SavedEconomy { tickets, offer, asking, purchases, shops }: &SavedEconomy) -> Economy {
        let ticket = |&SavedTicket { ref order, progress, ticks_left }| {
            Some(Ticket { order: self.id(order)?, progress, ticks_left })
        };
        let purchases: Vec<_> = purchases.iter().filter_map(|upgrade| self.id(upgrade)).collect();
        let offer = offer.as_ref().and_then(|upgrade| self.id(upgrade));
        let visit = |&SavedShop { ref group, player, ref stock, taken }| {
            Some(Visit {
                group: self.word(group)?,
                player,
                stock: stock.iter().filter_map(|upgrade| self.id(upgrade)).collect(),
                taken,
            })
        };
        Economy::new(&purchases).midway(
            tickets.iter().filter_map(ticket).collect(),
            offer,
            *asking,
            shops.iter().filter_map(visit).collect(),
        )
    }

    /// An entity whose kind is no more counts as gone.
    fn add_entities(&self, saved: &SavedWorld, world: &mut World) {
        let mut archetypes = Vec::new();
        for crowd in &saved.crowds {
            let archetype = self.traits(crowd).map(|traits| world.rules().archetype_for(traits));
            archetypes.push(archetype.unwrap_or(0));
            let profile = world.entities.archetypes[archetype.unwrap_or(0)].profile.clone();
            let rules: Vec<_> = crowd.timers.iter().map(|rule| self.rule(rule)).collect();
            let places: Vec<_> =
                profile.timers.iter().map(|timer| rules.iter().position(|&rule| rule == Some(timer.rule))).collect();
            self.insist(crowd.members.is_empty() || places.iter().copied().eq((0..rules.len()).map(Some)));
            for member in &crowd.members {
                let (body, mut record) = self.entity(member);
                let Some(archetype) = archetype else {
                    world.entities.restore_gone(member.id.into(), 0, body, record);
                    continue;
                };
                record.clocks = places.iter().map(|place| place.map_or(0, |place| member.clocks[place])).collect();
                world.entities.restore(member.id.into(), archetype, body, record);
                self.add_own_values(member, world);
            }
        }
        for (crowd, entity) in &saved.gone {
            let (body, record) = self.entity(entity);
            world.entities.restore_gone(entity.id.into(), archetypes[*crowd], body, record);
            self.add_own_values(entity, world);
        }
        saved.free_ids.iter().for_each(|&id| world.entities.restore_free(id.into()));
    }

    fn add_own_values(&self, saved: &SavedEntity, world: &mut World) {
        let (id, entities) = (saved.id.into(), &mut world.entities);
        saved.stance.iter().for_each(|stance| *entities.stance_mut(id) = **stance);
        match entities.traits(id).kind {
            Some(kind) => entities.give_variables(id, Binding::initial(&self.scenario.content[kind].vars)),
            None => entities.give_variables(id, self.scenario.variables()),
        }
        self.bindings(&saved.variables).for_each(|binding| self.insist(binding.assign_to(entities.variables_mut(id))));
    }

    fn bindings(&self, saved: &[(String, SavedValue)]) -> impl Iterator<Item = Binding> {
        saved.iter().filter_map(|(name, saved)| {
            let literal = match *saved {
                SavedValue::Number(number) => Literal::Number(number),
                SavedValue::Truth(truth) => Literal::Truth(truth),
                SavedValue::Vector(x, y) => Literal::Vector(x, y),
                SavedValue::Entity(_) => Literal::NoEntity,
            };
            let value =
                if let SavedValue::Entity(id) = saved { entity_value(id.map(Into::into)) } else { literal.value() };
            Some(Binding { name: self.word(name)?, value_type: literal.value_type(), value })
        })
    }

    fn traits(&self, crowd: &SavedCrowd) -> Option<Traits> {
        let SavedCrowd {
            ref kind,
            stage,
            placement,
            ref statuses,
            move_mode,
            player: seat,
            rotates,
            is_asleep,
            timers: _,
            members: _,
        } = *crowd;
        let kind = match kind {
            Some(kind) => Some(self.id(kind)?),
            None => None,
        };
        let may_sleep = kind.is_some_and(|kind: Id<Kind>| {
            self.scenario.content[kind].wakes_within.and(self.scenario.camera()).is_some()
        });
        let personal = |(status, stacks): &(String, u32)| {
            let status = self.id::<Status>(status).filter(|&status| self.scenario.content[status].personal)?;
            Some((status, *stacks.min(&limits::STACKS)))
        };
        Some(Traits {
            kind,
            stage,
            placement,
            statuses: statuses.iter().filter_map(personal).collect(),
            move_mode,
            seat,
            rotates,
            is_asleep: is_asleep && may_sleep,
        })
    }

    fn entity(&self, saved: &SavedEntity) -> (Body, Record) {
        let SavedEntity {
            position,
            facing,
            previous,
            origin,
            velocity,
            offset,
            parent,
            has_parts,
            ref path,
            travelled,
            sway,
            sway_seconds,
            damage_taken,
            born,
            ref drop,
            ref statuses,
            id: _,
            clocks: _,
            variables: _,
            stance: _,
        } = *saved;
        let record = Record {
            facing,
            origin: origin.unwrap_or(position),
            offset,
            parent: parent.map(Into::into),
            has_parts,
            path: path.as_ref().and_then(|path| self.word(path)),
            travelled,
            sway,
            sway_seconds,
            damage_taken,
            born,
            drop: drop.as_ref().and_then(|kind| self.id(kind)),
            clocks: Default::default(),
            statuses: self.statuses(statuses, true),
        };
        (Body { position, previous: previous.unwrap_or(position), velocity }, record)
    }

    fn rule(&self, SavedRule(owner, index): &SavedRule) -> Option<RuleKey> {
        let owner = match owner {
            SavedOwner::Mode => RuleOwner::Mode,
            SavedOwner::Level => RuleOwner::Level,
            SavedOwner::Kind(kind) => RuleOwner::Kind(self.id(kind)?),
            SavedOwner::Stage(kind, stage) => RuleOwner::Stage(self.id(kind)?, *stage),
            SavedOwner::Placement(placement) => RuleOwner::Placement(*placement),
            SavedOwner::Status(status) => RuleOwner::Status(self.id(status)?),
            SavedOwner::PlayerStatus(status, seat) => RuleOwner::PlayerStatus(self.id(status)?, *seat),
            SavedOwner::Upgrade(upgrade) => RuleOwner::Upgrade(self.id(upgrade)?),
            SavedOwner::Routine(routine) => RuleOwner::Routine(self.id(routine)?),
            SavedOwner::Spawner => RuleOwner::Spawner,
        };
        Some(RuleKey { owner, index: *index })
    }

    fn wait(&self, saved: &SavedWait) -> Option<Waiting> {
        let SavedWait {
            due,
            ref rule,
            ref branches,
            next_effect: next,
            me,
            other,
            normal,
            was_alive,
            index,
            ref parameters,
            player,
        } = *saved;
        let cursor = Cursor { rule: self.rule(rule)?, lists: branches[..].into(), next };
        // It goes on after a `Wait`, or at the start of what is repeated.
        let follows_wait = |list: &[Effect]| {
            next == 0 || matches!(list.get(next as usize - 1).map(Effect::word), Some(Effect::Wait(_)))
        };
        self.insist(cursor.list_in(self.scenario).is_some_and(follows_wait));
        let context = Context { me: me.into(), other: other.map(Into::into), normal };
        Some(Waiting {
            due,
            serial: 0,
            cursor,
            context,
            locals: Locals { bindings: self.bindings(parameters).collect(), index, player },
            was_alive,
        })
    }
}
