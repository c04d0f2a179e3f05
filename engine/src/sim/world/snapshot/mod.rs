//! A world written down by names, and read back.

mod leaves;
mod restore;
mod schema;
mod soundness;
mod take;

use std::sync::Arc;

use self::schema::SavedWorld;
pub(crate) use self::{
    leaves::texts_in,
    restore::Restored,
    schema::{Earlier, SavedStatus},
};
use super::{StateHash, World};
use crate::sim::state::Simulation;
use crate::{content::Content, limits, text::printable};

/// Everything that decides how a [`World`] goes on, between two steps. It goes by names, so it holds in any content.
#[derive(Clone, Debug)]
pub struct Snapshot(Arc<SavedWorld>);

/// Why bytes are no snapshot.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SnapshotError(String);

impl World {
    /// Writes down its state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(Arc::new(SavedWorld { undo_history: self.history.clone(), ..take::world(self) }))
    }

    pub(super) fn snapshot_without_history(&self) -> Snapshot {
        Snapshot(Arc::new(take::world(self)))
    }
}

impl Earlier {
    pub(super) fn of(snapshot: Snapshot) -> Self {
        Self { hash: snapshot.hash().0, world: snapshot.0 }
    }

    pub(super) fn restore(&self, content: &Arc<Content>, simulation: Simulation) -> Option<Restored> {
        restore::world(&self.world, content, simulation)
    }
}

impl From<SavedWorld> for Earlier {
    fn from(world: SavedWorld) -> Self {
        Self::of(Snapshot(Arc::new(world)))
    }
}

impl Snapshot {
    /// The world again, or `None` if the content lacks its level. Whatever else that lacks is dropped.
    pub fn restore(&self, content: &Arc<Content>) -> Option<World> {
        Some(self.restore_under(content, Simulation::LATEST)?.world)
    }

    pub(crate) fn restore_under(&self, content: &Arc<Content>, simulation: Simulation) -> Option<Restored> {
        restore::world(&self.0, content, simulation)
    }

    /// A fingerprint of all of it.
    pub fn hash(&self) -> StateHash {
        StateHash(leaves::fingerprint(&*self.0))
    }

    /// As RON, with no version: that is the replay's that holds it.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        ron::to_string(&*self.0).expect("it holds only what RON can write").into_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, within [`limits::SNAPSHOT_BYTES`].
    #[doc(hidden)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        if bytes.len() as u64 > limits::SNAPSHOT_BYTES {
            return Err(SnapshotError(format!("it is larger than the limit of {} MiB", limits::SNAPSHOT_BYTES >> 20)));
        }
        let saved = ron::de::from_bytes(bytes).map_err(|error| SnapshotError(printable(&error.to_string())))?;
        match soundness::fault_in(&saved) {
            Some(fault) => Err(SnapshotError(fault.to_owned())),
            None => Ok(Self(Arc::new(saved))),
        }
    }

    /// The ids and words in it.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> + use<> {
        texts_in(&*self.0)
            .chain(Vec::from_iter(self.0.undo_history.iter().flat_map(|earlier| texts_in(&*earlier.world))))
    }

    pub(crate) fn counters(&self) -> impl Iterator<Item = &str> {
        self.0.counters.iter().map(|(name, _)| name.as_str())
    }
}
