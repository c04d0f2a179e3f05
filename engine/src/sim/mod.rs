//! The simulation: one world, advanced a tick at a time. It does no I/O and knows no genre.
//!
//! Each folder imports only those before it: `math`, `space`, `state`, `physics`, `rules`, `world`.

mod math;
mod physics;
mod rules;
mod space;
mod state;
mod world;

pub(crate) use self::math::{Dice, Outline, TICK, UP, angle_between, turned};
pub use self::physics::Leg;
pub use self::rules::{Offer, ShopView, Ticket};
pub use self::space::EntityId;
pub use self::state::{
    Answer, ConditionReport, Event, ExpressionValue, Fate, HeldStatus, Input, Inputs, LogLine, NamedEntity, RuleFilter,
    Subject, Trace, Tracing, View,
};
pub(crate) use self::state::{Ruleset, Shares, Simulation};
pub(crate) use self::world::{Carry, Restored, SavedStatus, texts_in};
pub use self::world::{Entity, LookState, PlayerView, Rehearsal, Snapshot, SnapshotError, StateHash, World};
