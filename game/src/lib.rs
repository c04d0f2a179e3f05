//! Mortar's game: drawing, sound, input and screens on top of [`mortar_engine`].
//!
//! [`Game`] is the whole of it. The other types are its parts, for tools such as the editor that show a world in
//! a window of their own.
//!
//! ```no_run
//! use mortar_engine::{Library, Pack};
//! use mortar_game::{Game, Home, Options};
//!
//! let library = Library::from_iter(mortar_game::shipped_packs().chain([Pack::open("my_pack")]));
//! let mut game = Game::new(library, Home::locate(), Options::default());
//! game.play("my_pack");
//! game.run_in_window()?;
//! # Ok::<(), mortar_game::WindowError>(())
//! ```

mod art;
mod assets;
mod audio;
mod clock;
mod crash;
mod draw;
mod input;
mod screens;
mod shell;
mod starter;
mod store;
mod window;

pub use self::{
    art::{Bitmap, Picture, PictureError},
    assets::asset_fault,
    audio::{SoundRequest, Speaker, Waveform},
    clock::Clock,
    crash::Crash,
    draw::{Rect, Renderer, Scene, Show, Viewport, clock_time},
    input::{Accelerometer, Button, Controls, DeviceEvent},
    screens::{Game, Options},
    starter::create_pack,
    store::{Home, ImportError, InstallError, Stored, import, name_for_import, shipped_packs},
    window::{Next, Program, Waker, WindowError, new_target, run_window},
};
