//! Statuses in force.

use super::RuleOwner;
use crate::content::Content;
use crate::defs::{Counter, Id, Seat, Status};
use crate::limits;

/// A status in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeldStatus {
    /// Which one.
    pub status: Id<Status>,
    /// How many times over it applies.
    pub stacks: u32,
    /// The ticks until it ends, if it is timed.
    pub ticks_left: Option<u32>,
    /// The most that `ticks_left` has been, which is what a full bar stands for.
    pub ticks_in_all: u32,
    /// The player that the world holds it for, if it is one that each has apart.
    pub player: Option<Seat>,
}

impl HeldStatus {
    pub(crate) fn lasting(status: Id<Status>) -> Self {
        Self { status, stacks: 1, ticks_left: None, ticks_in_all: 0, player: None }
    }

    /// Whether it applies to a player or, without one, to what nobody owns.
    pub(crate) fn concerns(&self, seat: Option<Seat>) -> bool {
        self.player.is_none() || self.player == seat
    }

    pub(crate) fn owner(&self) -> RuleOwner {
        self.player.map_or(RuleOwner::Status(self.status), |seat| RuleOwner::PlayerStatus(self.status, seat))
    }

    pub(crate) fn set_time(&mut self, ticks: Option<u32>) {
        self.ticks_left = ticks;
        self.ticks_in_all = self.ticks_in_all.max(ticks.unwrap_or(0));
    }

    pub(crate) fn add_time(&mut self, ticks: u32) {
        self.set_time(self.ticks_left.map(|left| left.saturating_add(ticks)));
    }
}

/// What rules often ask about the world's statuses, worked out whenever those change.
#[derive(Debug, Default)]
pub struct SharedStatuses {
    /// By index.
    held: Vec<usize>,
    /// Without a player, and then for each.
    gains: Vec<(Counter, [f64; limits::PLAYERS + 1])>,
}

impl SharedStatuses {
    pub fn new(content: &Content, statuses: &[HeldStatus]) -> Self {
        let mut shared = Self { held: statuses.iter().map(|held| held.status.index()).collect(), gains: Vec::new() };
        shared.held.sort_unstable();
        for &(counter, _) in statuses.iter().flat_map(|held| content[held.status].gains.iter()) {
            if shared.gains.iter().all(|&(known, _)| known != counter) {
                let gain = |status: &Status| status.gains.get(counter).map_or(1.0, |gain| gain.0);
                shared.gains.push((
                    counter,
                    std::array::from_fn(|seat| status_factor(content, statuses, Seat::numbered(seat), gain)),
                ));
            }
        }
        shared
    }

    pub fn holds(&self, status: Id<Status>) -> bool {
        self.held.binary_search(&status.index()).is_ok()
    }

    /// What they multiply the gains of a counter by.
    pub fn gain(&self, counter: Counter, seat: Option<Seat>) -> f64 {
        self.gains
            .iter()
            .find(|&&(known, _)| known == counter)
            .map_or(1.0, |(_, gains)| gains[seat.map_or(0, Seat::number)])
    }
}

/// The product of one factor of each status that concerns a player, once for each stack.
pub fn status_factor(
    content: &Content,
    statuses: &[HeldStatus],
    seat: Option<Seat>,
    of: impl Fn(&Status) -> f32,
) -> f64 {
    let factors = statuses
        .iter()
        .filter(|held| held.concerns(seat))
        .flat_map(|held| std::iter::repeat_n(of(&content[held.status]), held.stacks as usize));
    // Rounded to what the author wrote, so that 100 times 1.3 is 130.
    factors.fold(1.0, |product, factor| (product * (f64::from(factor) * 1e6).round() / 1e6).min(1e12))
}
