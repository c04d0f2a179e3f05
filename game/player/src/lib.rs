//! Mortar's game without a platform: screens, input, scenes, text, the atlas and sound, with no window, file, thread or
//! clock. To play on a desktop, use `mortar-game`, which is a shell around this crate.
//!
//! A shell makes a [`Player`] with a [`Storage`], and then in each frame:
//!
//! 1. hands it each [`DeviceEvent`], and the time that has passed;
//! 2. has a [`Painter`] turn its [`Scene`] into a [`DrawList`] of textured quads, and draws those;
//! 3. lets it ask a [`Mixer`] for sounds, and plays the samples that come out.
//!
//! [`Show`], [`Seats`] and [`Clock`] are the parts that put a world on the screen without the menus, as an editor does.
//!
//! This crate serves Mortar's own shells and editor. It is outside the compatibility promise: any release may change it.

mod art;
mod audio;
mod bundle;
mod clock;
mod controls;
mod dice;
mod draw;
mod input;
mod options;
mod packs;
mod screens;
mod show;
mod spawn;
mod store;
mod text;

pub use self::{
    art::{Bitmap, PageChange, Picture, PictureError},
    audio::{Mixer, Output, SoundRequest, Waveform},
    bundle::Bundle,
    clock::Clock,
    controls::{Controller, Seats},
    draw::{Batch, DrawList, Painter, Quad, Rect, Scene, Viewport},
    input::{Button, DeviceEvent, PadEvent},
    options::{Options, Platform, TraceLog},
    packs::{asset_fault, vet_addition, vet_pack},
    screens::{FrameCost, Player, Request},
    show::{Show, clock_time},
    spawn::Spawn,
    store::{Storage, Store, Stored},
    text::{SystemFace, SystemFonts, missing_letters},
};
