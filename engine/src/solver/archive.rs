//! The states that a search can return to. Each is a way from the start, and some have a world kept for speed.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
};

use super::moves::Move;
use crate::{World, sim::Dice};

/// The tiers that are furthest from a win are dropped beyond this many.
const MOST_TIERS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateId(u32);

impl StateId {
    pub const START: Self = Self(0);
}

pub struct State {
    parent: StateId,
    by: Move,
    world: Option<Box<World>>,
}

/// A state that is worth exploring from. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead {
    pub cost: u32,
    pub tick: u64,
    pub state: StateId,
}

/// The leads that are equally far from a win.
#[derive(Default)]
struct Tier {
    leads: BinaryHeap<Reverse<Lead>>,
    /// How often it has been tried since it last had something quite new.
    staleness: u32,
}

pub struct Archive {
    states: Vec<State>,
    tiers: BTreeMap<i64, Tier>,
    /// Those that have a world, the oldest first, each with its size.
    kept: VecDeque<(StateId, usize)>,
    kept_bytes: usize,
    room_for_worlds: usize,
}

impl Archive {
    pub fn new(start: &World, room_for_worlds: usize) -> Self {
        let states = vec![State { parent: StateId::START, by: Move::default(), world: Some(start.clone().into()) }];
        Self { states, tiers: BTreeMap::new(), kept: VecDeque::new(), kept_bytes: 0, room_for_worlds }
    }

    /// Without the worlds.
    pub fn bytes(&self) -> usize {
        self.states.capacity() * (size_of::<State>() + size_of::<Lead>())
    }

    pub fn add(&mut self, parent: StateId, by: Move) -> StateId {
        self.states.push(State { parent, by, world: None });
        StateId(self.states.len() as u32 - 1)
    }

    pub fn last_move(&self, state: StateId) -> Move {
        self[state].by
    }

    pub fn way_to(&self, state: StateId) -> Vec<Move> {
        let mut way: Vec<_> =
            self.lineage(state).take_while(|&it| it != StateId::START).map(|it| self[it].by).collect();
        way.reverse();
        way
    }

    /// Also returns the ticks that it took to get there again.
    pub fn world_at(&mut self, state: StateId) -> (World, u64) {
        let way: Vec<_> = self.lineage(state).take_while(|&it| self[it].world.is_none()).collect();
        let known = way.last().map_or(state, |&first| self[first].parent);
        let (mut world, mut ticks) = (World::clone(self[known].world.as_ref().expect("the start is always kept")), 0);
        for (left, &step) in way.iter().enumerate().rev() {
            self[step].by.inputs().for_each(|inputs| (_, ticks) = (world.step_all(inputs), ticks + 1));
            // Its neighbours will be wanted soon, and share most of the way.
            if left == 0 || left >= 16 && left.is_power_of_two() {
                self.keep(step, &world);
            }
        }
        (world, ticks)
    }

    pub fn keep(&mut self, state: StateId, world: &World) {
        // What the allocator and the searches' caches add.
        let bytes = world.bytes() * 3 / 2;
        self.kept_bytes += bytes;
        self.kept.push_back((state, bytes));
        self.states[state.0 as usize].world = Some(world.clone().into());
        while let Some((oldest, bytes)) = self.kept.pop_front_if(|_| self.kept_bytes > self.room_for_worlds) {
            self.kept_bytes -= bytes;
            self.states[oldest.0 as usize].world = None;
        }
    }

    pub fn add_lead(&mut self, tier: i64, lead: Lead, is_quite_new: bool) {
        let own = self.tiers.entry(tier).or_default();
        own.leads.push(Reverse(lead));
        own.staleness = if is_quite_new { own.staleness / 2 } else { own.staleness };
        if self.tiers.len() > MOST_TIERS {
            self.tiers.pop_last();
        }
    }

    /// Mostly from the tier that is nearest to a win. The staler that is, the likelier an earlier one, since all of its
    /// states may be doomed.
    pub fn take_lead(&mut self, dice: &mut Dice) -> Option<(i64, Lead)> {
        let mut left = 1.0;
        let chances = self.tiers.iter().filter(|(_, tier)| !tier.leads.is_empty()).take(48).map(|(&rank, tier)| {
            let chance = left * (0.8 / (1.0 + tier.staleness as f32 / 24.0)).max(0.1);
            left -= chance;
            (rank, chance)
        });
        let rank = dice.weighted(Vec::from_iter(chances).into_iter())?;
        let tier = self.tiers.get_mut(&rank)?;
        tier.staleness += 1;
        Some((rank, tier.leads.pop()?.0))
    }

    fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&child| (child != StateId::START).then(|| self[child].parent))
    }
}

impl std::ops::Index<StateId> for Archive {
    type Output = State;

    fn index(&self, state: StateId) -> &State {
        &self.states[state.0 as usize]
    }
}
