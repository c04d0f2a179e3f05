//! Runs the rules of the contacts and crossings that physics has reported.

use super::Rules;
use crate::defs::{PathEnd, Trigger};
use crate::sim::physics::{Contact, Crossing};
use crate::sim::space::{EntityId, LEAD};
use crate::sim::state::{Context, Event, Fate, Firing};

impl Rules<'_> {
    pub fn resolve_contacts(&mut self) {
        let mut fresh = std::mem::take(&mut self.contacts.fresh);
        for (turn, &contact) in fresh.iter().enumerate() {
            if let Some(soon) = fresh.get(turn + LEAD) {
                self.entities.fetch_slot(soon.mover);
                self.entities.fetch_slot(soon.other);
            }
            self.resolve_contact(contact);
        }
        fresh.clear();
        self.contacts.fresh = fresh;
        self.resolve_crossings();
        self.contacts.end_tick();
    }

    fn resolve_contact(&mut self, Contact { mover, other, normal, mutual, .. }: Contact) {
        // A shot that is spent hits nothing more, and nothing hits what is already dead.
        if self.entities.is_alive(mover) && self.entities.is_alive(other) {
            let context = Context { me: mover, other: Some(other), normal: Some(normal) };
            self.touched(context, other);
            if mutual {
                self.touched(context.seen_by(other), mover);
            }
            self.run_due();
        }
    }

    fn touched(&mut self, context: Context, by: EntityId) {
        let tags = &self.entities.profile(by).tags;
        let rules = self.entities.profile(context.me).rules.iter();
        let rules = rules.filter(|(on, _)| matches!(*on, Trigger::Touched(tag) if tags.has(tag)));
        self.agenda.due.extend(rules.map(|&(_, rule)| Firing::new(rule, context)));
    }

    fn resolve_crossings(&mut self) {
        let mut crossings = std::mem::take(&mut self.contacts.crossings);
        for (turn, &crossing) in crossings.iter().enumerate() {
            if let Some(&Crossing::Leaving(later)) = crossings.get(turn + 2 * LEAD) {
                self.entities.fetch_slot(later);
            }
            if let Some(&Crossing::Leaving(soon)) = crossings.get(turn + LEAD) {
                self.entities.fetch_whole(soon);
            }
            self.resolve_crossing(crossing);
        }
        crossings.clear();
        self.contacts.crossings = crossings;
        self.run_due();
    }

    fn resolve_crossing(&mut self, crossing: Crossing) {
        match crossing {
            Crossing::Rebounded { entity, at, normal } => {
                self.events.push(Event::Rebounded { entity, from: None, at, normal });
                if self.entities.is_alive(entity) {
                    self.trigger(Trigger::Rebounded, Context { me: entity, other: None, normal: Some(normal) });
                }
            }
            Crossing::Leaving(entity) if !self.is_bound_to_return(entity) => {
                self.take_out(Context::of(entity, None), Fate::Left);
            }
            Crossing::Leaving(_) => {}
        }
    }

    /// A path may lead outside and back in.
    fn is_bound_to_return(&self, id: EntityId) -> bool {
        let path = self.entities.path_of(self.scenario.level, id, self.entities.profile(id));
        path.is_some_and(|path| path.end != PathEnd::Continue || self.entities.record(id).travelled < path.length())
    }
}
