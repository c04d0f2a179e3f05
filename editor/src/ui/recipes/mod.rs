//! Makes what takes several files, so that it works in the game at hand.

mod game;
mod kinds;
mod modes;
mod sounds;

pub use self::{
    game::Game,
    kinds::{Boost, Enemy, Movement, Pickup, STATS, Upgrade},
    modes::mode_from,
    sounds::{HitSound, INSTRUMENTS, Moment, PRESETS, tune},
};
use crate::project::{Folder, Project, Subject};

/// Adds a definition with these fields, a line each.
fn define(project: &mut Project, folder: &str, name: &str, fields: &[String]) -> Subject {
    let folder = Folder::named(folder);
    let fields: String = fields.iter().map(|field| format!("    {},\n", field.replace('\n', "\n    "))).collect();
    let file = project.create(folder, name, &format!("{}(\n{fields})\n", folder.def_type.name()));
    project.subject(&file).expect("a file in that folder defines something")
}
