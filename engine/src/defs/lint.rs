//! The warnings that an author can turn off.

use super::prelude::*;

/// A sort of warning, for `allow`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Lint {
    /// The player cannot move what is theirs.
    Controls,
    /// Nothing stands in the cell of a drop.
    Drops,
    /// The level is over at once, or cannot end.
    Ending,
    /// A field changes nothing.
    IdleFields,
    /// A rule can never run, or never act.
    IdleRules,
    /// Something in a level has the name of something in its mode.
    Namesakes,
    /// Something stands outside the field.
    Outside,
    /// The level runs into a limit as it is laid out.
    Overruns,
    /// A name is of something that neither the level nor its mode has.
    References,
    /// Targets are walled in.
    Sealed,
}
