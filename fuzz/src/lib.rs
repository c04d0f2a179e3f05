//! What the targets share.

mod files;
mod maps;
mod scratch;
mod zip;

use mortar_engine::{Input, Vec2, defs::Mode};

pub use self::{
    files::{File, split},
    maps::import_map,
    scratch::Scratch,
    zip::{is_zip, zip},
};

/// Whether a mode's ticks are quick. One that allows a million entities is slow with no fault of the engine's.
pub fn is_small(mode: &Mode) -> bool {
    mode.max_entities.0 <= 200
}

/// A player who tries a little of everything.
pub fn input_at(tick: usize) -> Input {
    let place = Vec2::splat(20.0 * tick as f32);
    let input = Input::default().holding(tick / 2 % 3).pushing(tick % 2, 1.0);
    if tick % 5 == 4 { input.pointing(place).clicking(place).answering(mortar_engine::Answer::Yes) } else { input }
}
