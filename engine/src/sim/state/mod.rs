//! What a world consists of, apart from what changes it.

mod agenda;
mod budget;
mod containment;
mod counters;
mod event;
mod input;
mod profile;
mod scenario;
mod search;
mod simulation;
mod status;
mod store;
mod variables;

pub use self::{
    agenda::*, budget::*, counters::*, event::*, input::*, profile::*, scenario::*, search::*, simulation::*,
    status::*, store::*, variables::*,
};
