//! Runs the rules of the contacts and incidents that physics has reported.

use super::Rules;
use crate::defs::{PathEnd, Trigger};
use crate::sim::physics::{Contact, Incident};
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
        self.resolve_incidents();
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

    fn resolve_incidents(&mut self) {
        let mut incidents = std::mem::take(&mut self.contacts.incidents);
        for (turn, &incident) in incidents.iter().enumerate() {
            if let Some(&Incident::Leaving(later)) = incidents.get(turn + 2 * LEAD) {
                self.entities.fetch_slot(later);
            }
            if let Some(&Incident::Leaving(soon)) = incidents.get(turn + LEAD) {
                self.entities.fetch_whole(soon);
            }
            self.resolve_incident(incident);
        }
        incidents.clear();
        self.contacts.incidents = incidents;
        self.run_due();
    }

    fn resolve_incident(&mut self, incident: Incident) {
        match incident {
            Incident::Rebounded { entity, at, normal } => {
                self.events.push(Event::Rebounded { entity, from: None, at, normal });
                if self.entities.is_alive(entity) {
                    self.trigger(Trigger::Rebounded, Context { me: entity, other: None, normal: Some(normal) });
                }
            }
            Incident::Leaving(entity) if !self.is_bound_to_return(entity) => {
                self.take_out(Context::of(entity, None), Fate::Left);
            }
            Incident::Squashed { entity, by } if self.entities.is_alive(entity) => {
                self.trigger(Trigger::Squashed, Context::of(entity, by))
            }
            Incident::Arrived(entity) if self.entities.is_alive(entity) => {
                self.trigger(Trigger::Arrived, Context::of(entity, None))
            }
            Incident::Turn(mover) => self.trigger_all(Trigger::Turn, Some(mover), None),
            Incident::Leaving(_) | Incident::Squashed { .. } | Incident::Arrived(_) => {}
        }
    }

    /// A path may lead outside and back in.
    fn is_bound_to_return(&self, id: EntityId) -> bool {
        let path = self.entities.path_of(self.scenario.level, id, self.entities.profile(id));
        path.is_some_and(|path| path.end != PathEnd::Continue || self.entities.record(id).travelled < path.length())
    }
}
