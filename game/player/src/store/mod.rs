//! What the game keeps for its user.
//!
//! The names of the types' fields and variants here are the file formats, so none can be renamed. A field that is
//! missing has its default, and one that is unknown is passed over and not written back. So a format's number goes up
//! with any addition that an older program must not drop, and with any new variant.

mod board;
mod progress;
mod recent;
mod records;
mod replays;
mod saves;
mod saving;
mod scores;
mod settings;
mod storage;
mod stored;

pub(crate) use self::{
    board::Board,
    progress::{Progress, SaveNote, Win},
    recent::Recent,
    records::{Gains, Records, is_unlocked},
    replays::{Replays, write_replay},
    saves::{Resumed, Saves, Slot},
    saving::{PendingSave, SaveResult},
    scores::{Kept, Score, Scores},
    settings::{PerCent, Settings},
};
pub use self::{
    storage::{Storage, Store},
    stored::Stored,
};
