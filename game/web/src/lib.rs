//! The browser's shell. The scripts in `site/` own the page, the canvas, the devices and the database, and drive the
//! [`Game`] that this module exports.

mod canvas;
mod devices;
mod jobs;
mod memory;

use std::{path::Path, sync::Arc, time::Duration};

use mortar_engine::{Library, Pack, Replay, Vec2};
use mortar_player::{Bundle, FrameCost, Mixer, Painter, Platform, Player, Request, Store};
use serde_json::json;
use wasm_bindgen::prelude::*;

use self::{canvas::Canvas, memory::Memory};

#[wasm_bindgen]
extern "C" {
    /// What the page does for the player.
    pub type Page;
    #[wasm_bindgen(method, js_name = pickFile)]
    fn pick_file(this: &Page);
    #[wasm_bindgen(method)]
    fn download(this: &Page, name: &str, bytes: &[u8]);
    /// Without bytes, the file has been removed.
    #[wasm_bindgen(method)]
    fn store(this: &Page, path: &str, bytes: Option<Vec<u8>>);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// What a game starts with.
#[wasm_bindgen]
#[derive(Default)]
pub struct Launcher {
    packs: Vec<Pack>,
    memory: Arc<Memory>,
}

#[wasm_bindgen]
impl Launcher {
    /// With no packs and no files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
        Self::default()
    }

    /// Adds one of the game's own packs.
    pub fn add_pack(&mut self, id: &str, zip: &[u8]) {
        self.packs.push(Bundle::open_pack(id, zip));
    }

    /// Adds a file that the player stored in an earlier visit.
    pub fn add_file(&mut self, path: &str, bytes: Vec<u8>) {
        self.memory.take_in(path, Some(bytes));
    }

    /// Loads the packs and opens the menu. `bundle` is the text of `game.json`.
    pub fn launch(self, bundle: &str, is_touch_device: bool, entropy: u32) -> Result<Game, JsError> {
        let options = serde_json::from_str::<Bundle>(bundle)?.options();
        let store = Store::new(self.memory.clone(), "", "");
        let installed =
            self.memory.files_in(&store.shelf()).map(|(path, zip)| Pack::from_zip_lazily(&path, zip, false));
        let library = store.library(Library::from_iter(self.packs.into_iter().chain(installed)), []);
        let mut platform = Platform::default();
        (platform.has_tilt, platform.entropy) = (is_touch_device, entropy.into());
        (platform.takes_drops, platform.picks_files, platform.is_browser) = (!is_touch_device, true, true);
        Ok(Game {
            player: Player::new(library, store, options, platform),
            painter: Painter::new(jobs::put_off_picture, None),
            mixer: Mixer::new(jobs::put_off_sound),
            memory: self.memory,
            draw_calls: 0,
        })
    }
}

/// The player, as the page sees it. Times are in milliseconds, and places in the canvas's pixels.
#[wasm_bindgen]
pub struct Game {
    player: Player,
    painter: Painter,
    mixer: Mixer,
    memory: Arc<Memory>,
    draw_calls: usize,
}

#[wasm_bindgen]
impl Game {
    /// Sets the size of the canvas, and how many of its pixels make one of CSS.
    pub fn resize(&mut self, width: f32, height: f32, density: f32) {
        self.player.resize(Vec2::new(width, height));
        self.player.set_density(density);
    }

    /// Lets time pass, and says whether there is something new to draw. `now` is the time since 1970.
    pub fn advance(&mut self, elapsed: f64, now: f64) -> bool {
        self.player.set_time(duration(now));
        let changed = self.player.advance(duration(elapsed));
        self.player.sound(&mut self.mixer);
        changed || self.painter.is_busy()
    }

    /// Draws the picture as it is now.
    pub fn draw(&mut self, canvas: &Canvas) {
        self.painter.begin_frame();
        let list = self.painter.paint(&self.player.scene());
        self.draw_calls = list.batches.len();
        canvas.show(list);
    }

    /// Tells it how long the last [`advance`](Self::advance) and [`draw`](Self::draw) took.
    pub fn note_frame(&mut self, advancing: f64, drawing: f64) {
        let (advancing, drawing) = (duration(advancing), duration(drawing));
        self.player.note_frame(FrameCost { advancing, drawing, draw_calls: self.draw_calls });
    }

    /// Starts the atlas again, for a GPU that has lost its textures.
    pub fn forget_textures(&mut self) {
        self.painter = Painter::new(jobs::put_off_picture, None);
    }

    /// The next frames of sound, with the left and the right by turns.
    pub fn samples(&self, frames: usize, rate: u32) -> Vec<f32> {
        let mut frames = vec![Vec2::ZERO; frames];
        self.mixer.output().fill(&mut frames, rate);
        frames.iter().flat_map(Vec2::to_array).collect()
    }

    /// Hands the page the files that have changed, and whatever else has been asked of it.
    pub fn flush(&mut self, page: &Page) {
        self.memory.take_changes().into_iter().for_each(|(path, bytes)| page.store(&path, bytes));
        for request in self.player.take_requests() {
            match request {
                Request::PickFile => page.pick_file(),
                Request::Download { name, bytes } => page.download(&name, &bytes),
                _ => {}
            }
        }
    }

    /// Takes in what the game in another tab has stored or removed.
    pub fn file_changed(&self, path: &str, bytes: Option<Vec<u8>>) {
        self.memory.take_in(path, bytes);
    }

    /// Tells it why the database did not take a file or, without a cause, that it did.
    pub fn note_storage(&mut self, fault: Option<String>) {
        let news = fault.as_ref().map(|fault| format!("This browser does not keep your saves and scores: {fault}"));
        if self.memory.set_fault(fault) {
            news.into_iter().for_each(|news| self.player.warn(news));
        }
    }

    /// Installs a pack or shows a replay that was dropped or picked.
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) {
        self.player.open_file(name, bytes);
    }

    /// Shows bad news.
    pub fn warn(&mut self, news: String) {
        self.player.warn(news);
    }

    /// What the page is to be called.
    pub fn title(&self) -> String {
        self.player.title()
    }

    /// Whether the player steers by tilting.
    pub fn wants_tilt(&self) -> bool {
        self.player.wants_tilt()
    }

    /// Whether the player has chosen the full screen.
    pub fn wants_full_screen(&self) -> bool {
        self.player.wants_full_screen()
    }

    /// Tells it that the browser has left the full screen by itself, or has refused it.
    pub fn left_full_screen(&mut self) {
        self.player.set_full_screen(false);
    }

    /// JSON for tests: each text on the screen with its box, and the state of the run.
    pub fn describe(&self) -> String {
        let scene = self.player.scene();
        let texts = scene.texts().map(|(text, rect)| json!({"text": text, "min": rect.min, "max": rect.max}));
        let run = self.player.run().map(|run| {
            let world = run.world();
            let player = world.controlled_entities().next().map(|entity| entity.position());
            let score = world.mode().score.map(|score| world.counter(score));
            json!({"ticks": run.steps(), "hash": run.hash(), "score": score, "player": player})
        });
        json!({"texts": texts.collect::<Vec<_>>(), "run": run, "busy": self.painter.is_busy()}).to_string()
    }

    /// For tests: plays a replay unseen, and says how it ends.
    pub fn verify(&self, replay: &[u8]) -> Result<String, JsError> {
        let replay = Replay::from_bytes(Path::new("replay"), replay, self.player.packs().content())?;
        let playback = replay.play().finished();
        let (run, in_sync) = (playback.run(), playback.out_of_sync().is_none());
        Ok(json!({"ticks": run.steps(), "hash": run.hash(), "in_sync": in_sync}).to_string())
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}
