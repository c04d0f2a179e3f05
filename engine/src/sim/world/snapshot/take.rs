//! Writes a world down. Each part is taken apart in full, so that a new field does not compile until it is saved.

use super::schema::*;
use crate::content::Content;
use crate::defs::{Counter, Def, Id, ValueType};
use crate::sim::physics::Contacts;
use crate::sim::rules::{Economy, Ticket, Visit};
use crate::sim::space::EntityId;
use crate::sim::state::{
    Binding, Body, Context, Cursor, Entities, HeldStatus, Locals, Record, RuleKey, RuleOwner, Shares, Traits, Waiting,
    entity_in,
};
use crate::sim::world::World;

/// Without its history.
pub fn world(world: &World) -> SavedWorld {
    let World {
        ruleset,
        tick,
        dice,
        inputs: _,
        camera,
        history: _,
        entities,
        counters,
        statuses,
        spawners,
        economy,
        agenda,
        contacts,
        outcome,
        field: _,
        budget: _,
        broad_phase: _,
        events: _,
        reported: _,
        followed: _,
        remembers_moves: _,
    } = world;
    let content = &*ruleset.content;
    let writer = Writer { content, entities };
    let held = |seat| world.held_actions(seat).map(|action| content.spelling(action).to_owned()).collect();
    let share =
        |&(name, shares): &(Counter, Shares)| (content.spelling(name).to_owned(), shares[..ruleset.players].to_vec());
    let mut shares: Vec<_> = counters.shares().iter().map(share).collect();
    shares.sort_by(|a, b| a.0.cmp(&b.0));
    let mut counters: Vec<_> =
        counters.iter().map(|(name, value)| (content.spelling(name).to_owned(), value)).collect();
    counters.sort_by(|a, b| a.0.cmp(&b.0));
    SavedWorld {
        level: writer.id(ruleset.id),
        tick: *tick,
        dice: dice.clone(),
        held_actions: world.seats().map(held).collect(),
        player_counters: shares,
        camera: *camera,
        checkpoint: agenda.checkpoint,
        won_pending_shop: agenda.is_won,
        undoing: agenda.undoing,
        undo_history: Vec::new(),
        outcome: *outcome,
        restarting: agenda.restarting,
        counters,
        statuses: writer.statuses(statuses),
        spawners: spawners.clone(),
        economy: writer.economy(economy),
        crowds: (0..entities.archetypes.len()).map(|archetype| writer.crowd(archetype)).collect(),
        gone: entities.gone().map(|id| (entities.archetype_of(id), writer.entity(id))).collect(),
        free_ids: entities.free_ids().map(SavedId::from).collect(),
        waits: agenda.waits_in_order().map(|waiting| writer.wait(waiting)).collect(),
        contacts: writer.contacts(contacts),
    }
}

impl SavedStatus {
    pub fn of(
        content: &Content,
        &HeldStatus { status, stacks, ticks_left, ticks_in_all, player }: &HeldStatus,
    ) -> Self {
        Self { status: content.about(status).id.clone(), stacks, ticks_left, ticks_in_all, player }
    }
}

struct Writer<'w> {
    content: &'w Content,
    entities: &'w Entities,
}

impl Writer<'_> {
    fn id<T: Def>(&self, id: Id<T>) -> String {
        self.content.about(id).id.clone()
    }

    fn statuses(&self, statuses: &[HeldStatus]) -> Vec<SavedStatus> {
        statuses.iter().map(|held| SavedStatus::of(self.content, held)).collect()
    }

    fn economy(&self, economy: &Economy) -> SavedEconomy {
        let ticket =
            |&Ticket { order, progress, ticks_left }| SavedTicket { order: self.id(order), progress, ticks_left };
        let shop = |&Visit { group, player, ref stock, taken }| SavedShop {
            group: self.content.spelling(group).to_owned(),
            player,
            stock: stock.iter().map(|&upgrade| self.id(upgrade)).collect(),
            taken,
        };
        SavedEconomy {
            tickets: economy.tickets().iter().map(ticket).collect(),
            offer: economy.offer().map(|upgrade| self.id(upgrade)),
            asking: economy.is_asking(),
            shops: economy.visits().iter().map(shop).collect(),
            purchases: economy.purchases().iter().map(|&upgrade| self.id(upgrade)).collect(),
        }
    }

    fn crowd(&self, archetype: usize) -> SavedCrowd {
        let Traits { kind, stage, placement, ref statuses, move_mode, seat, rotates, is_asleep } =
            *self.entities.traits_of(archetype);
        let archetype = &self.entities.archetypes[archetype];
        SavedCrowd {
            kind: kind.map(|kind| self.id(kind)),
            stage,
            placement,
            statuses: statuses.iter().map(|&(status, stacks)| (self.id(status), stacks)).collect(),
            move_mode,
            player: seat,
            rotates,
            is_asleep,
            timers: archetype.profile.timers.iter().map(|timer| self.rule(timer.rule)).collect(),
            members: archetype.members.iter().map(|&id| self.entity(id)).collect(),
        }
    }

    fn entity(&self, id: EntityId) -> SavedEntity {
        let Body { position, previous, velocity } = self.entities.body(id);
        let Record {
            facing,
            origin,
            offset,
            parent,
            has_parts,
            path,
            travelled,
            sway,
            sway_seconds,
            damage_taken,
            born,
            drop,
            ref clocks,
            ref statuses,
        } = *self.entities.record(id);
        SavedEntity {
            id: id.into(),
            position,
            facing,
            previous: (previous != position).then_some(previous),
            origin: (origin != position).then_some(origin),
            velocity,
            offset,
            parent: parent.map(SavedId::from),
            has_parts,
            path: path.map(|path| self.content.spelling(path).to_owned()),
            travelled,
            sway,
            sway_seconds,
            damage_taken,
            born,
            drop: drop.map(|kind| self.id(kind)),
            clocks: clocks.to_vec(),
            statuses: self.statuses(statuses),
            variables: self.variables(self.entities.variables(id)),
            stance: Some(self.entities.stance(id)).filter(|stance| !stance.is_blank()).map(Box::new),
        }
    }

    fn variables(&self, bindings: &[Binding]) -> Vec<(String, SavedValue)> {
        let saved = |&Binding { name, value_type, value }| {
            let value = match value_type {
                ValueType::Truth => SavedValue::Truth(value.x != 0.0),
                ValueType::Vector => SavedValue::Vector(value.x, value.y),
                ValueType::Entity => SavedValue::Entity(entity_in(value).map(SavedId::from)),
                _ => SavedValue::Number(value.x),
            };
            (self.content.spelling(name).to_owned(), value)
        };
        bindings.iter().map(saved).collect()
    }

    fn rule(&self, RuleKey { owner, index }: RuleKey) -> SavedRule {
        let owner = match owner {
            RuleOwner::Mode => SavedOwner::Mode,
            RuleOwner::Level => SavedOwner::Level,
            RuleOwner::Kind(kind) => SavedOwner::Kind(self.id(kind)),
            RuleOwner::Stage(kind, stage) => SavedOwner::Stage(self.id(kind), stage),
            RuleOwner::Placement(placement) => SavedOwner::Placement(placement),
            RuleOwner::Status(status) => SavedOwner::Status(self.id(status)),
            RuleOwner::PlayerStatus(status, seat) => SavedOwner::PlayerStatus(self.id(status), seat),
            RuleOwner::Upgrade(upgrade) => SavedOwner::Upgrade(self.id(upgrade)),
            RuleOwner::Routine(routine) => SavedOwner::Routine(self.id(routine)),
            RuleOwner::Spawner => SavedOwner::Spawner,
        };
        SavedRule(owner, index)
    }

    fn wait(
        &self,
        Waiting { due, serial: _, cursor, context, locals: Locals { bindings, index, player }, was_alive }: Waiting,
    ) -> SavedWait {
        let (Cursor { rule, lists, next }, Context { me, other, normal }) = (cursor, context);
        let (me, other) = (me.into(), other.map(SavedId::from));
        SavedWait {
            due,
            rule: self.rule(rule),
            branches: lists.to_vec(),
            next_effect: next,
            me,
            other,
            normal,
            was_alive,
            index,
            player,
            parameters: self.variables(&bindings),
        }
    }

    /// Between steps there is no incident, and no contact but the rebounds of what was pushed out of a solid.
    fn contacts(&self, Contacts { fresh, incidents: _, before, now }: &Contacts) -> SavedContacts {
        let pairs = |pairs: &[(EntityId, EntityId)]| pairs.iter().map(|&(a, b)| (a.into(), b.into())).collect();
        SavedContacts {
            touching: pairs(before),
            excused: pairs(now),
            pending_rebounds: fresh
                .iter()
                .map(|contact| (contact.mover.into(), contact.other.into(), contact.normal))
                .collect(),
            may_overlap_solids: self.entities.disturbed,
        }
    }
}
