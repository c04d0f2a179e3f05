//! The one description of each field, and everything that is driven by it.

mod check;
mod form;
mod from_json;
mod mentions;
mod merge;
mod reference;

pub(crate) use check::{Checker, Resolver, Use};
pub(crate) use form::Purpose;
pub use form::{Choice, Field, Form, Number, Record, Variant};
pub use mentions::{Mention, mentions};
pub(crate) use merge::Merger;
pub use reference::reference;
pub(crate) use reference::type_of;
