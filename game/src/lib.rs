//! Mortar's game: menus and play in a window, with the desktop's devices and files.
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
//!
//! What the documentation hides serves Mortar's own programs, and any release may change it.

#[doc(hidden)]
pub mod desktop;
#[doc(hidden)]
pub mod export;
mod game;
mod home;
#[doc(hidden)]
pub mod lsp;
mod options;
#[doc(hidden)]
pub mod packs;
mod shell;

#[doc(inline)]
pub use self::{desktop::WindowError, game::Game, home::Home, options::Options, packs::shipped_packs};
