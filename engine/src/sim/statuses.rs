//! Grants, ages and ends statuses.

use super::{EntityId, Event, World};
use crate::{
    Content,
    defs::{Group, Id, Seconds, Stacking, Status},
};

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
}

impl HeldStatus {
    pub(crate) fn lasting(status: Id<Status>) -> Self {
        Self { status, stacks: 1, ticks_left: None, ticks_in_all: 0 }
    }

    fn set_time(&mut self, ticks: Option<u32>) {
        self.ticks_left = ticks;
        self.ticks_in_all = self.ticks_in_all.max(ticks.unwrap_or(0));
    }

    fn add_time(&mut self, ticks: u32) {
        self.set_time(self.ticks_left.map(|left| left.saturating_add(ticks)));
    }
}

impl World {
    pub(super) fn stacks(&self, content: &Content, status: Id<Status>, id: EntityId) -> u32 {
        let held = if content[status].personal { &self.entities.record(id).statuses } else { &self.statuses };
        held.iter().find(|held| held.status == status).map_or(0, |held| held.stacks)
    }

    pub(super) fn grant(&mut self, content: &Content, status: Id<Status>, id: EntityId) {
        let Status { duration, stacking, exclusive, personal, ref groups, .. } = content[status];
        let factor = self.factor(content, |held| {
            held.durations.iter().filter(|(group, _)| groups.contains(group)).map(|(_, factor)| factor.0).product()
        });
        let ticks = duration.map(|time| (f64::from(time.ticks) * factor).round() as u32);
        self.change_statuses(content, personal.then_some(id), |held| {
            held.retain(|other| {
                other.status == status || exclusive.is_none() || content[other.status].exclusive != exclusive
            });
            let Some(again) = held.iter_mut().find(|held| held.status == status) else {
                return held.push(HeldStatus {
                    status,
                    stacks: 1,
                    ticks_left: ticks,
                    ticks_in_all: ticks.unwrap_or(0),
                });
            };
            if let Stacking::Stack(most) = stacking {
                again.stacks = (again.stacks + 1).min(most.0);
            }
            match (stacking, ticks) {
                (Stacking::Extend, Some(ticks)) => again.add_time(ticks),
                // Starting again never takes away time that something else has added.
                _ => again.set_time(again.ticks_left.zip(ticks).map(|(left, ticks)| left.max(ticks))),
            }
        });
    }

    pub(super) fn unstack(&mut self, content: &Content, status: Id<Status>, id: EntityId, stacks: u32) {
        self.change_statuses(content, content[status].personal.then_some(id), |held| {
            held.iter_mut()
                .filter(|held| held.status == status)
                .for_each(|held| held.stacks = held.stacks.saturating_sub(stacks));
            held.retain(|held| held.stacks > 0);
        });
    }

    pub(super) fn revoke_group(&mut self, content: &Content, group: Group) {
        self.change_statuses(content, None, |held| held.retain(|held| !content[held.status].groups.contains(&group)));
    }

    pub(super) fn prolong_group(&mut self, content: &Content, group: Group, time: Seconds) {
        self.statuses
            .iter_mut()
            .filter(|held| content[held.status].groups.contains(&group))
            .for_each(|held| held.add_time(time.ticks));
    }

    pub(super) fn age_statuses(&mut self, content: &Content) {
        let age = |statuses: &mut [HeldStatus]| {
            let timed = statuses.iter_mut().filter_map(|held| held.ticks_left.as_mut());
            timed.fold(false, |any_over, left| {
                *left = left.saturating_sub(1);
                any_over || *left == 0
            })
        };
        let mut holders = smallvec::SmallVec::<[_; 16]>::new();
        for squad in 0..self.entities.squads.len() {
            let rows = if self.entities.squad_traits(squad).statuses.is_empty() {
                0
            } else {
                self.entities.squads[squad].members.len()
            };
            for row in 0..rows {
                let id = self.entities.squads[squad].members[row];
                holders.extend(age(&mut self.entities.record_mut(id).statuses).then_some(Some(id)));
            }
        }
        holders.extend(age(&mut self.statuses).then_some(None));
        for holder in holders {
            self.change_statuses(content, holder, |held| held.retain(|held| held.ticks_left != Some(0)));
        }
        self.run_due(content);
    }

    /// The product of one factor of each of the world's statuses, once for each stack.
    pub(super) fn factor(&self, content: &Content, of: impl Fn(&Status) -> f32) -> f64 {
        let factors =
            self.statuses.iter().flat_map(|held| std::iter::repeat_n(of(&content[held.status]), held.stacks as usize));
        // Rounded to what the author wrote, so that 100 times 1.3 is 130.
        factors.fold(1.0, |product, factor| (product * (f64::from(factor) * 1e6).round() / 1e6).min(1e12))
    }

    /// Edits the statuses of an entity, or else of the world, and brings profiles up to date.
    fn change_statuses(
        &mut self,
        content: &Content,
        holder: Option<EntityId>,
        change: impl FnOnce(&mut Vec<HeldStatus>),
    ) {
        let stacked = |held: &[HeldStatus]| held.iter().map(|held| (held.status, held.stacks)).collect();
        match holder {
            Some(id) if self.is_in_play(id) => {
                change(&mut self.entities.record_mut(id).statuses);
                let statuses = stacked(&self.entities.record(id).statuses);
                if statuses != self.entities.traits(id).statuses {
                    self.alter(content, id, |traits, _| traits.statuses = statuses);
                }
            }
            Some(_) => {}
            None => {
                let before = stacked(&self.statuses);
                change(&mut self.statuses);
                let after = stacked(&self.statuses);
                if before != after {
                    self.announce(&before, &after);
                    self.reprofile(content);
                }
            }
        }
    }

    fn announce(&mut self, before: &[(Id<Status>, u32)], after: &[(Id<Status>, u32)]) {
        let is_in = |list: &[(Id<Status>, u32)], status| list.iter().any(|(held, _)| *held == status);
        self.events.extend(before.iter().filter(|(id, _)| !is_in(after, *id)).map(|(id, _)| Event::StatusEnded(*id)));
        self.events.extend(after.iter().filter(|(id, _)| !is_in(before, *id)).map(|(id, _)| Event::StatusBegan(*id)));
    }

    fn reprofile(&mut self, content: &Content) {
        // Charged to the budget, since a rule that keeps changing statuses costs this much each time.
        self.spend(content, self.entities.population() / 8 + 16 * self.entities.squads.len());
        for squad in 0..self.entities.squads.len() {
            let profile = self.work_out_profile(content, self.entities.squad_traits(squad));
            let old = self.entities.reprofile(squad, profile);
            for row in 0..self.entities.squads[squad].members.len() {
                self.adjust_to_profile(self.entities.squads[squad].members[row], &old);
            }
        }
    }
}
