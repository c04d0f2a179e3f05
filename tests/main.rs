//! What crosses crates: the shipped games, the screens, the command line, the docs and real windows.

mod assets;
mod command_line;
mod crashes;
mod devices;
mod docs;
mod export;
mod formats;
mod games;
mod import;
mod lab;
mod layers;
mod own_game;
mod pages;
mod phones;
mod pictures;
mod replays;
mod saves;
mod screens;
mod seats;
mod sound;
mod steady;
mod stored;
mod support;
mod text;
mod window;
