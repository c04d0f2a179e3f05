//! Tells whether a state is new in any way.

use std::hash::{BuildHasher, Hash};

use fnv::FnvBuildHasher;
use glam::{IVec2, Vec2};
use indexmap::{IndexMap, IndexSet};

use crate::{Entity, World, defs::Word};

/// No more than this many of what moves are looked at, the nearest to the player.
const MOST_BYSTANDERS: usize = 8;

/// How new a state is: by one fact, by two together, or only as a whole.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Width {
    Single,
    Pair,
    Whole,
}

/// All that has been seen. Each tier of the search sees it afresh.
pub struct Facts {
    /// Places within a square of this side count as one.
    grain: f32,
    known: IndexSet<u64, FnvBuildHasher>,
    /// By the player's square.
    visits: IndexMap<u64, u32, FnvBuildHasher>,
}

impl Facts {
    pub fn new(grain: f32) -> Self {
        Self { grain, known: IndexSet::default(), visits: IndexMap::default() }
    }

    pub fn bytes(&self) -> usize {
        28 * self.known.capacity() + 36 * self.visits.capacity()
    }

    /// Says whether it is new.
    pub fn learn(&mut self, fact: impl Hash) -> bool {
        self.known.insert(key(fact))
    }

    pub fn knows(&self, fact: impl Hash) -> bool {
        self.known.contains(&key(fact))
    }

    pub fn square(&self, place: Vec2) -> IVec2 {
        // The middles and edges of cells are where things stop, and must not lie on a border.
        (place / self.grain + 0.25).floor().as_ivec2()
    }

    /// Where the players are.
    pub fn whereabouts(&self, world: &World) -> u64 {
        self.whereabouts_of(world.controlled_entities().map(|player| player.position()))
    }

    pub fn whereabouts_of(&self, places: impl IntoIterator<Item = Vec2>) -> u64 {
        places.into_iter().fold(0, |all, place| key((all, self.square(place))))
    }

    /// Counts one more, and returns how many there have been.
    pub fn visit(&mut self, tier: i64, whereabouts: u64) -> u32 {
        let visits = self.visits.entry(key((tier, whereabouts))).or_default();
        *visits = visits.saturating_add(1);
        *visits
    }

    /// In play that runs by the clock.
    pub fn take_in(&mut self, tier: i64, world: &World) -> Option<Width> {
        let (here, player) = (self.whereabouts(world), world.controlled_entities().next());
        let bystanders = nearest_bystanders(world, player);
        let (mut single, mut pair) = (self.learn((tier, 0, here)), false);
        for other in &bystanders {
            let what = (other.kind(), self.square(other.position() / 2.0));
            single |= bystanders.len() <= 4 && self.learn((tier, 1, what, other.velocity().y > 0.0));
            let is_near =
                player.is_none_or(|player| self.square(other.position() - player.position()).abs().max_element() < 8);
            pair |= is_near && self.learn((tier, 2, here, what));
        }
        if let Some(player) = player {
            let way = (self.square(player.velocity() / 4.0), (player.facing() * 2.0).round().as_ivec2());
            pair |= self.learn((tier, 3, here, way, player.is_grounded()));
        }
        let counters = world.counters().map(|(counter, value)| (counter.index(), magnitude(value)));
        let variables =
            world.variables().map(|(name, value)| (!name.index(), magnitude(value.x + 3.0 * (value.y - value.x))));
        // So that every place is new again once a key has been taken or a door has opened.
        let standing = world.crowds().filter_map(|mut crowd| {
            let (count, first) = (crowd.len(), crowd.next()?);
            (!first.moves()).then(|| key((first.kind(), first.stage(), count)))
        });
        pair |= self.learn((tier, 4, here, standing.fold(0, u64::wrapping_add)));
        for number in counters.chain(variables) {
            pair |= self.learn((tier, 5, here, number));
        }
        if single { Some(Width::Single) } else { pair.then_some(Width::Pair) }
    }

    /// In a mode that takes turns, for a state that is known to be new as a whole.
    pub fn take_in_turn(&mut self, tier: i64, world: &World) -> Width {
        let pieces: Vec<_> = world
            .bystanders()
            .take(2 * MOST_BYSTANDERS)
            .map(|it| key((it.kind(), self.square(it.position()))))
            .collect();
        let (mut single, mut pair) = (false, false);
        for (place, &piece) in pieces.iter().enumerate() {
            single |= self.learn((tier, 1, piece));
            pieces[..place].iter().for_each(|&other| pair |= self.learn((tier, 2, piece.wrapping_add(other))));
        }
        if single {
            Width::Single
        } else if pair {
            Width::Pair
        } else {
            Width::Whole
        }
    }

    /// Stands for everything but where the players are, and the counters.
    pub fn layout(&self, world: &World) -> u64 {
        let crowds = world.crowds().filter_map(|crowd| {
            let first = crowd.clone().next().filter(|first| !first.is_the_players())?;
            let what = key((first.kind(), first.stage()));
            Some(crowd.map(|entity| key((what, self.square(entity.position())))).fold(0, u64::wrapping_add))
        });
        let variables = world.variables().map(|(name, value)| key((name, value.to_array().map(f64::to_bits))));
        let statuses = world.statuses().iter().map(|held| key(held.status));
        crowds
            .chain(variables)
            .chain(statuses)
            .fold(world.shop().map_or(0, |it| it.offers.len() as u64 + 1), u64::wrapping_add)
    }
}

fn nearest_bystanders<'w>(world: &'w World, player: Option<Entity>) -> Vec<Entity<'w>> {
    let mut all: Vec<_> = world.bystanders().collect();
    if let Some(centre) = player.map(|player| player.position()).filter(|_| all.len() > MOST_BYSTANDERS) {
        let distance = |entity: &Entity| entity.position().distance_squared(centre);
        all.select_nth_unstable_by(MOST_BYSTANDERS, |a, b| distance(a).total_cmp(&distance(b)));
    }
    all.truncate(MOST_BYSTANDERS);
    all
}

/// Small numbers each by itself, and larger ones by their powers of two, so that a score is not for ever new.
fn magnitude(value: f64) -> i64 {
    let whole = value as i64;
    if whole.unsigned_abs() <= 8 { whole } else { whole.signum() * (6 + i64::from(whole.unsigned_abs().ilog2())) }
}

/// Mixed well enough that a sum of several stands for their set.
fn key(fact: impl Hash) -> u64 {
    let hash = FnvBuildHasher::default().hash_one(fact);
    (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}
