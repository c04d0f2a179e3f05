//! What a snapshot from a file must satisfy, so that restoring and playing it cannot fail.

use std::collections::BTreeSet;

use super::leaves::{Leaf, walk};
use super::schema::{Earlier, SavedCrowd, SavedId, SavedWorld};
use crate::{defs::Seat, limits, sim::state::MoveMode};

/// Far beyond any play, and far enough from overflowing.
const LAST_TICK: u64 = 1 << 48;
const LARGEST_SINGLE: f32 = 1e15;
/// Idle ones are dropped long before they are this many.
const IDLE_CROWDS: usize = 8192;

pub fn fault_in(saved: &SavedWorld) -> Option<&'static str> {
    let SavedWorld { tick, statuses, crowds, gone, free_ids, waits, contacts, .. } = saved;
    let entities = || crowds.iter().flat_map(|crowd| &crowd.members).chain(gone.iter().map(|(_, entity)| entity));
    let known: BTreeSet<_> = entities().map(|entity| (entity.id.0, entity.id.1)).collect();
    let mut slots: Vec<_> = entities().map(|entity| entity.id.0).chain(free_ids.iter().map(|id| id.0)).collect();
    slots.sort_unstable();
    let has_clocks = |crowd: &SavedCrowd| crowd.members.iter().all(|member| member.clocks.len() == crowd.timers.len());
    let has_statuses_once = [None]
        .into_iter()
        .chain(Seat::up_to(limits::PLAYERS).map(Some))
        .all(|seat| are_distinct(statuses.iter().filter(|held| held.player == seat).map(|held| &held.status)))
        && crowds.iter().all(|crowd| are_distinct(crowd.statuses.iter().map(|(status, _)| status)))
        && entities().all(|entity| are_distinct(entity.statuses.iter().map(|held| &held.status)));
    let checks = [
        (*tick <= LAST_TICK && has_sound_numbers(saved), "a number in it is out of range"),
        ((1..=limits::PLAYERS).contains(&saved.held_actions.len()), "it has no players, or too many"),
        (crowds.first().is_some_and(is_the_world), "its first crowd is not the world"),
        (crowds.iter().skip(1).all(|crowd| crowd.kind.is_some()), "a crowd has no kind"),
        (crowds.len() <= IDLE_CROWDS + 2 * known.len(), "it has too many crowds"),
        (gone.iter().all(|(crowd, _)| *crowd < crowds.len()), "an entity is of no crowd"),
        (slots.iter().zip(0..).all(|(&slot, place)| slot == place), "an id is missing, or is there twice"),
        (crowds.iter().all(has_clocks), "an entity's clocks do not match its rules"),
        (entities().all(|entity| entity.born <= *tick), "an entity is yet to be born"),
        (saved.economy.shops.iter().all(|shop| shop.stock.len() <= limits::SHOP_ITEMS), "a shop has too much"),
        (has_statuses_once, "a status is held twice"),
        (waits.iter().all(|wait| known.contains(&(wait.me.0, wait.me.1))), "an effect waits on no entity"),
        (contacts.touching.is_sorted_by_key(|(a, b)| (a.0, a.1, b.0, b.1)), "its contacts are out of order"),
    ];
    let of_earlier = |Earlier { world, .. }: &Earlier| {
        if world.undo_history.is_empty() && world.level == saved.level {
            fault_in(world)
        } else {
            Some("an earlier move does not belong to it")
        }
    };
    checks
        .into_iter()
        .find(|(holds, _)| !holds)
        .map(|(_, fault)| fault)
        .or_else(|| saved.undo_history.iter().find_map(of_earlier))
}

fn is_the_world(crowd: &SavedCrowd) -> bool {
    let SavedCrowd {
        kind: None,
        stage: None,
        placement: None,
        move_mode: MoveMode::Still,
        player: None,
        rotates: false,
        is_asleep: false,
        statuses,
        members,
        ..
    } = crowd
    else {
        return false;
    };
    statuses.is_empty() && members.iter().map(|member| member.id).eq([SavedId::default()])
}

fn are_distinct<'a>(mut names: impl Iterator<Item = &'a String>) -> bool {
    let mut seen = BTreeSet::new();
    names.all(|name| seen.insert(crate::text::fold(name)))
}

fn has_sound_numbers(saved: &SavedWorld) -> bool {
    let mut sound = true;
    walk(saved, |_, leaf| match leaf {
        Leaf::Single(number) => sound &= number.abs() <= LARGEST_SINGLE,
        Leaf::Double(number) => sound &= number.is_finite(),
        Leaf::Whole(_) | Leaf::Text(_) => {}
    });
    sound
}
