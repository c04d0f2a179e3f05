//! Mortar's game: menus, drawing, sound, input and saves on top of [`mortar_engine`].
//!
//! A game of your own is its packs, a [`Home`] for its player's files, and some [`Options`]:
//!
//! ```no_run
//! use mortar_engine::Pack;
//! use mortar_game::{Game, Home, Options, WindowError};
//!
//! fn main() -> Result<(), WindowError> {
//!     let mut options = Options::default();
//!     options.name = "Pebbles".to_owned();
//!     options.app_id = "pebbles".to_owned();
//!     options.menu_pack = "pebbles".to_owned();
//!     Game::new([Pack::open("pebbles")], Home::named("pebbles"), options).run_in_window()?;
//!     Ok(())
//! }
//! ```
//!
//! [`Pack::from_files`](mortar_engine::Pack::from_files) takes a pack that is embedded in the program. If yours builds
//! on one of Mortar's, such as `base`, pass that too, from [`shipped_packs`].

mod art;
mod audio;
mod clock;
mod crash;
mod dice;
mod draw;
mod input;
mod options;
mod packs;
mod screens;
mod shell;
mod store;
mod window;

pub use self::{options::Options, packs::shipped_packs, screens::Game, store::Home, window::WindowError};

/// The game's parts, for Mortar's own crates: the command line, the editor, the benchmarks and the tests.
///
/// This module is outside the compatibility promise, as is every method that the documentation hides. Any release may
/// change them.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        art::{PageChange, Picture},
        audio::{Mixer, Output, SoundRequest, Speaker, Waveform},
        clock::Clock,
        crash::Crash,
        draw::{Painter, Quad, Rect, Renderer, Scene, Show, Viewport, clock_time},
        input::{Accelerometer, Button, Controls, DeviceEvent},
        packs::{ImportError, InstallError, asset_fault, create_pack, import, install, name_for_import},
        store::Stored,
        window::{Next, Program, Waker, new_target, run_window},
    };
}
