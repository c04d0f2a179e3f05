//! What a world consists of, apart from what changes it.

mod agenda;
mod budget;
mod camera;
mod containment;
mod counters;
mod event;
mod input;
mod maze;
mod profile;
mod scenario;
mod search;
mod shape;
mod simulation;
mod stance;
mod status;
mod store;
mod trace;
mod variables;

pub use self::{
    agenda::*, budget::*, camera::*, counters::*, event::*, input::*, maze::*, profile::*, scenario::*, search::*,
    shape::*, simulation::*, stance::*, status::*, store::*, trace::*, variables::*,
};
