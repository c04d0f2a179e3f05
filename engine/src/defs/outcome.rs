//! How play ends.

use serde::{Deserialize, Serialize};

/// How a level or a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The conditions for winning held.
    Won,
    /// The conditions for losing held.
    Lost,
}
