//! What a run was like as it was recorded, by which a loss of sync is found. The constants are part of the format.

use crate::{Event, Run, StateHash, TICKS_PER_SECOND, sim::Simulation};

/// The whole state is fingerprinted this often.
const HASH_EVERY: u64 = TICKS_PER_SECOND as u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Checks {
    /// The hash before each step that is a multiple of [`HASH_EVERY`].
    pub hashes: Vec<StateHash>,
    /// The pulse after each step, which places a loss of sync to the tick.
    pub pulses: Vec<u8>,
}

impl Checks {
    pub fn note_before(&mut self, step: u64, run: &Run) {
        self.hashes.extend(step.is_multiple_of(HASH_EVERY).then(|| passing_hash_of(run)));
    }

    pub fn note_after(&mut self, run: &Run, events: &[Event]) {
        self.pulses.push(run.world().pulse(events) as u8);
    }

    /// Whether a run is as it was after this many steps, the last of which had these events.
    pub fn agree_with(&self, steps: u64, run: &Run, events: &[Event]) -> bool {
        let hash = self.hashes.get((steps / HASH_EVERY) as usize).filter(|_| steps.is_multiple_of(HASH_EVERY));
        let (world, last_step) = (run.world(), steps.checked_sub(1).map(|step| step as usize));
        let has_same_pulse = |step| match world.simulation() {
            Simulation::FIRST => self
                .pulses
                .as_chunks()
                .0
                .get(step)
                .is_none_or(|&pulse| pulse == world.pulse(world.events()).to_le_bytes()),
            _ => self.pulses.get(step).is_none_or(|&pulse| pulse == world.pulse(events) as u8),
        };
        hash.is_none_or(|&hash| hash == passing_hash_of(run)) && last_step.is_none_or(has_same_pulse)
    }
}

/// A snapshot of a very large level takes longer than a frame, which play must not wait for in each second.
fn passing_hash_of(run: &Run) -> StateHash {
    const LARGE: usize = 4096;
    let is_large = run.world().simulation() != Simulation::FIRST && run.world().entities().nth(LARGE).is_some();
    if is_large { run.world().quick_hash(&[]) } else { hash_of(run) }
}

/// The one that replays of its simulation hold.
pub(super) fn hash_of(run: &Run) -> StateHash {
    if run.world().simulation() == Simulation::FIRST { run.hash() } else { run.world().snapshot().hash() }
}
