//! Grants, ages and ends statuses.

use smallvec::SmallVec;

use super::Rules;
use crate::defs::{Group, Id, Seconds, Stacking, Status};
use crate::sim::space::EntityId;
use crate::sim::state::{Event, HeldStatus, Profile, position_near, status_factor};

impl Rules<'_> {
    pub(super) fn grant(&mut self, status: Id<Status>, id: EntityId) {
        let Status { duration, stacking, exclusive, personal, ref groups, .. } = self.content[status];
        let factor = status_factor(self.content, self.statuses, |held| {
            held.durations.iter().filter(|(group, _)| groups.contains(group)).map(|(_, factor)| factor.0).product()
        });
        let ticks = duration.map(|time| (f64::from(time.ticks) * factor).round() as u32);
        self.change_statuses(personal.then_some(id), |held| {
            held.retain(|other| {
                other.status == status || exclusive.is_none() || self.content[other.status].exclusive != exclusive
            });
            let Some(again) = held.iter_mut().find(|held| held.status == status) else {
                let ticks_in_all = ticks.unwrap_or(0);
                return held.push(HeldStatus { status, stacks: 1, ticks_left: ticks, ticks_in_all });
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

    pub(super) fn unstack(&mut self, status: Id<Status>, id: EntityId, stacks: u32) {
        self.change_statuses(self.content[status].personal.then_some(id), |held| {
            let matching = held.iter_mut().filter(|held| held.status == status);
            matching.for_each(|held| held.stacks = held.stacks.saturating_sub(stacks));
            held.retain(|held| held.stacks > 0);
        });
    }

    pub(super) fn revoke_group(&mut self, group: Group) {
        self.change_statuses(None, |held| held.retain(|held| !self.content[held.status].groups.contains(&group)));
    }

    pub(super) fn prolong_group(&mut self, group: Group, time: Seconds) {
        let grouped = self.statuses.iter_mut().filter(|held| self.content[held.status].groups.contains(&group));
        grouped.for_each(|held| held.add_time(time.ticks));
    }

    pub fn age_statuses(&mut self) {
        let age = |statuses: &mut [HeldStatus]| {
            let timed = statuses.iter_mut().filter_map(|held| held.ticks_left.as_mut());
            timed.fold(false, |any_over, left| {
                *left = left.saturating_sub(1);
                any_over || *left == 0
            })
        };
        let mut holders = SmallVec::<[_; 16]>::new();
        for archetype in 0..self.entities.archetypes.len() {
            if self.entities.traits_of(archetype).statuses.is_empty() {
                continue;
            }
            for row in 0..self.entities.archetypes[archetype].members.len() {
                let id = self.entities.archetypes[archetype].members[row];
                holders.extend(age(&mut self.entities.record_mut(id).statuses).then_some(Some(id)));
            }
        }
        holders.extend(age(self.statuses).then_some(None));
        for holder in holders {
            self.change_statuses(holder, |held| held.retain(|held| held.ticks_left != Some(0)));
        }
        self.run_due();
    }

    /// Edits the statuses of an entity, or else of the world, and brings profiles up to date.
    fn change_statuses(&mut self, holder: Option<EntityId>, change: impl FnOnce(&mut Vec<HeldStatus>)) {
        let stacked = |held: &[HeldStatus]| held.iter().map(|held| (held.status, held.stacks)).collect();
        match holder {
            Some(id) if self.entities.is_in_play(id) => {
                change(&mut self.entities.record_mut(id).statuses);
                let statuses = stacked(&self.entities.record(id).statuses);
                if statuses != self.entities.traits(id).statuses {
                    self.alter(id, |traits, _| traits.statuses = statuses);
                }
            }
            Some(_) => {}
            None => {
                let before = stacked(self.statuses);
                change(self.statuses);
                let after = stacked(self.statuses);
                if before != after {
                    self.announce(&before, &after);
                    self.reprofile();
                }
            }
        }
    }

    fn announce(&mut self, before: &[(Id<Status>, u32)], after: &[(Id<Status>, u32)]) {
        self.events.extend(missing_from(after, before).map(Event::StatusEnded));
        self.events.extend(missing_from(before, after).map(Event::StatusBegan));
    }

    fn reprofile(&mut self) {
        // Charged to the budget, since a rule that keeps changing statuses costs this much each time.
        self.spend(self.entities.population() / 8 + 16 * self.entities.archetypes.len());
        for archetype in 0..self.entities.archetypes.len() {
            let profile = Profile::new(self.scenario, self.statuses, self.entities.traits_of(archetype));
            let old = self.entities.reprofile(archetype, profile);
            for row in 0..self.entities.archetypes[archetype].members.len() {
                self.adjust_to_profile(self.entities.archetypes[archetype].members[row], &old);
            }
        }
    }
}

fn missing_from(list: &[(Id<Status>, u32)], others: &[(Id<Status>, u32)]) -> impl Iterator<Item = Id<Status>> {
    let statuses = others.iter().map(|&(status, _)| status).enumerate();
    statuses
        .filter(|&(place, status)| position_near(list, place, |it| it.0 == status).is_none())
        .map(|(_, status)| status)
}
