//! Grants, ages and ends statuses.

use smallvec::SmallVec;

use super::Rules;
use crate::defs::{Group, Id, Seat, Seconds, Stacking, Status};
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Event, HeldStatus, Profile, position_near, status_factor};

type Stacked = (Id<Status>, u32, Option<Seat>);

impl Rules<'_> {
    /// One that each player has apart goes to the player concerned, or else to each.
    pub(super) fn grant(&mut self, status: Id<Status>, context: Context) {
        let (&Status { per_player, personal, .. }, concerned) = (&self.content[status], self.seat(context));
        if per_player && !personal {
            let seats = self.scenario.seats().filter(|&seat| concerned.is_none_or(|concerned| concerned == seat));
            seats.for_each(|seat| self.grant_to(status, context.me, Some(seat)));
        } else {
            self.grant_to(status, context.me, None);
        }
    }

    fn grant_to(&mut self, status: Id<Status>, id: EntityId, player: Option<Seat>) {
        let Status { duration, stacking, exclusive, personal, ref groups, .. } = self.content[status];
        let factor = status_factor(self.content, self.statuses, player, |held| {
            held.durations.iter().filter(|(group, _)| groups.contains(group)).map(|(_, factor)| factor.0).product()
        });
        let ticks = duration.map(|time| (f64::from(time.ticks) * factor).round() as u32);
        self.change_statuses(personal.then_some(id), |held| {
            held.retain(|other| {
                other.status == status
                    || other.player != player
                    || exclusive.is_none()
                    || self.content[other.status].exclusive != exclusive
            });
            let Some(again) = held.iter_mut().find(|held| (held.status, held.player) == (status, player)) else {
                let ticks_in_all = ticks.unwrap_or(0);
                return held.push(HeldStatus { status, stacks: 1, ticks_left: ticks, ticks_in_all, player });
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

    pub(super) fn unstack(&mut self, status: Id<Status>, context: Context, stacks: u32) {
        let seat = self.seat(context);
        self.change_statuses(self.content[status].personal.then_some(context.me), |held| {
            let matching = held.iter_mut().filter(|held| held.status == status && is_meant(held, seat));
            matching.for_each(|held| held.stacks = held.stacks.saturating_sub(stacks));
            held.retain(|held| held.stacks > 0);
        });
    }

    pub(super) fn revoke_group(&mut self, group: Group, seat: Option<Seat>) {
        self.change_statuses(None, |held| {
            held.retain(|held| !(self.content[held.status].groups.contains(&group) && is_meant(held, seat)))
        });
    }

    pub(super) fn prolong_group(&mut self, group: Group, time: Seconds, seat: Option<Seat>) {
        let grouped = self
            .statuses
            .iter_mut()
            .filter(|held| self.content[held.status].groups.contains(&group) && is_meant(held, seat));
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
        match holder {
            Some(id) if self.entities.is_in_play(id) => {
                change(&mut self.entities.record_mut(id).statuses);
                let statuses =
                    self.entities.record(id).statuses.iter().map(|held| (held.status, held.stacks)).collect();
                if statuses != self.entities.traits(id).statuses {
                    self.alter(id, |traits, _| traits.statuses = statuses);
                }
            }
            Some(_) => {}
            None => {
                let stacked = |held: &[HeldStatus]| {
                    SmallVec::<[Stacked; 16]>::from_iter(
                        held.iter().map(|held| (held.status, held.stacks, held.player)),
                    )
                };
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

    fn announce(&mut self, before: &[Stacked], after: &[Stacked]) {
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

/// Where no player is concerned, those of all are.
fn is_meant(held: &HeldStatus, seat: Option<Seat>) -> bool {
    seat.is_none() || held.concerns(seat)
}

fn missing_from(list: &[Stacked], others: &[Stacked]) -> impl Iterator<Item = Id<Status>> {
    let statuses = others.iter().map(|&(status, ..)| status).enumerate();
    statuses
        .filter(|&(place, status)| position_near(list, place, |it| it.0 == status).is_none())
        .map(|(_, status)| status)
}
