//! What a desktop gives a program on [`mortar_player`]: a window, a renderer, a speaker, devices and files. The game
//! and the editor are both made of these. They have the types of ggez 0.10 in their interface.

mod console;
mod crash;
mod disk;
mod gamepad;
#[cfg(target_os = "macos")]
mod macos;
mod picker;
mod renderer;
mod speaker;
mod tilt;
mod window;
mod window_events;
#[cfg(target_os = "linux")]
pub(crate) mod x11_keyboard;

pub use self::{
    console::{attach_console, report_failure},
    crash::Crash,
    disk::Disk,
    picker::takes_drops,
    renderer::{Renderer, SYSTEM_FONTS},
    speaker::Speaker,
    tilt::Accelerometer,
    window::{Next, Program, Waker, WindowError, new_target, run_window},
    window_events::device_events,
};
pub(crate) use self::{
    gamepad::Gamepads,
    picker::Picker,
    tilt::TiltReader,
    window::{USUAL_SIZE, mortar_icon, resize_within_desktop, set_icon},
};

/// Runs slow work on a thread of its own.
pub(crate) fn spawn(work: Box<dyn FnOnce() + Send>) {
    std::thread::spawn(work);
}
