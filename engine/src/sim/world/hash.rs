//! A fingerprint of a world's state.

use std::{fmt, hash::Hasher};

use fnv::FnvHasher;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::World;
use crate::sim::rules::SpawnerState;
use crate::sim::state::{Event, HeldStatus};

/// A fingerprint of a world's state. It is the same on every platform, and does not depend on what other content is
/// loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StateHash(pub(super) u64);

impl StateHash {
    /// One fingerprint for several, in this order. That of a single one is itself.
    pub fn of_all(hashes: impl IntoIterator<Item = Self>) -> Self {
        let joined = hashes.into_iter().reduce(|so_far, next| {
            let mut print = Fingerprint(FnvHasher::with_key(so_far.0));
            print.number(next.0);
            Self(print.0.finish())
        });
        joined.unwrap_or(Self(0))
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<StateHash> for String {
    fn from(hash: StateHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for StateHash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

/// Feeds values in a fixed byte order, which `std::hash::Hash` does not promise.
#[derive(Default)]
struct Fingerprint(FnvHasher);

impl Fingerprint {
    fn number(&mut self, number: impl Into<u64>) {
        self.0.write(&number.into().to_le_bytes());
    }

    fn vector(&mut self, vector: Vec2) {
        // Adding zero makes -0.0 and 0.0 the same.
        vector.to_array().into_iter().for_each(|part| self.number((part + 0.0).to_bits()));
    }

    fn text(&mut self, text: &str) {
        self.0.write(text.as_bytes());
        self.0.write(&[0xff]);
    }
}

impl World {
    /// A short fingerprint of what changed in a step with these events, which is cheap enough to take after each.
    pub(crate) fn pulse(&self, events: &[Event]) -> u16 {
        (self.quick_hash(events).0 >> 48) as u16
    }

    /// The same at full length.
    pub(crate) fn quick_hash(&self, events: &[Event]) -> StateHash {
        let mix = |print: u64, word: u64| (print.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = |vector: Vec2| u64::from((vector.x + 0.0).to_bits()) << 32 | u64::from((vector.y + 0.0).to_bits());
        let moving =
            self.entities.occupied().filter(|archetype| archetype.profile.moves && !archetype.profile.is_asleep);
        let bodies = moving.flat_map(|archetype| &archetype.bodies);
        let motion = bodies.fold(0, |print, body| mix(mix(print, bits(body.position)), bits(body.velocity)));
        // Added up, since the order of the counters depends on what else is loaded.
        let counters =
            self.counters.iter().map(|(_, value)| mix(1, (value + 0.0).to_bits())).fold(0, u64::wrapping_add);
        let harm = events.iter().fold(0, |print, event| match *event {
            Event::Hurt { amount, .. } => mix(print, amount.to_bits().into()),
            _ => print,
        });
        let counts = [self.entities.population(), self.statuses.len(), self.tickets().len()].map(|count| count as u64);
        StateHash([motion, counters, harm, self.dice.clone().bits()].into_iter().chain(counts).fold(self.tick, mix))
    }

    /// A fingerprint of its entities' bodies, health and statuses, and of its counters, orders and dice. That of its
    /// [snapshot](Self::snapshot) covers the rest too, such as variables, owners, the camera and shops.
    pub fn hash(&self) -> StateHash {
        let content = self.content();
        let mut print = Fingerprint::default();
        let statuses = |print: &mut Fingerprint, statuses: &[HeldStatus]| {
            for held in statuses {
                print.text(&content.about(held.status).id);
                print.number(held.stacks);
                print.number(held.ticks_left.unwrap_or(u32::MAX));
            }
        };
        print.number(self.tick);
        print.number(self.dice.clone().bits());
        print.number(self.outcome.map_or(0, |outcome| outcome as u64 + 1));
        statuses(&mut print, &self.statuses);
        let mut counters: Vec<_> =
            self.counters.iter().map(|(counter, value)| (content.spelling(counter), value)).collect();
        counters.sort_by_key(|(name, _)| *name);
        for (name, value) in counters {
            print.text(name);
            print.number((value + 0.0).to_bits());
        }
        for (&id, body) in
            self.entities.occupied().flat_map(|archetype| archetype.members.iter().zip(&archetype.bodies))
        {
            let record = self.entities.record(id);
            print.text(self.entities.traits(id).kind.map_or("", |kind| &content.about(kind).id));
            for vector in [
                body.position,
                body.velocity,
                self.entities.facing(id),
                Vec2::new(record.damage_taken, record.travelled),
            ] {
                print.vector(vector);
            }
            record.clocks.iter().for_each(|&clock| print.number(clock));
            statuses(&mut print, &record.statuses);
        }
        for spawner in &self.spawners {
            match *spawner {
                SpawnerState::Awake { next, spawns } => [next, spawns.into()].into_iter().for_each(|n| print.number(n)),
                state => print.number(state.is_done()),
            }
        }
        for ticket in self.tickets() {
            print.text(&content.about(ticket.order).id);
            print.number(ticket.progress.to_bits());
            print.number(ticket.ticks_left.to_bits());
        }
        let (offer, purchases) = (self.economy.offer(), self.economy.purchases());
        offer.iter().chain(purchases).for_each(|&upgrade| print.text(&content.about(upgrade).id));
        print.number(self.economy.is_asking());
        print.number(self.agenda.waiting.iter().map(|waiting| waiting.due).fold(0, u64::wrapping_add));
        StateHash(print.0.finish())
    }
}
