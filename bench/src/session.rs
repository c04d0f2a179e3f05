//! The real game in a real window: its start, and its answer to changed files.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use ggez::{Context, GameResult, graphics::Image, winit::event::WindowEvent};
use mortar_engine::{Pack, write_atomically};
use mortar_game::{
    Game, Home, Options,
    desktop::{Next, Program, Renderer, run_window},
};

/// Calls `shown` with each frame that has been presented whole, until that says to stop.
struct Session<F> {
    game: Game,
    renderer: Renderer,
    drawn: Option<mortar_player::Scene>,
    last: Instant,
    shown: F,
}

impl<F: FnMut(&mortar_player::Scene) -> bool> Program for Session<F> {
    fn event(&mut self, _: &mut Context, _: &WindowEvent) {}

    fn update(&mut self, _: &mut Context) -> Next {
        if self.drawn.take().is_some_and(|scene| !self.renderer.is_busy() && !(self.shown)(&scene)) {
            return Next::Quit;
        }
        self.game.advance(std::mem::replace(&mut self.last, Instant::now()).elapsed());
        Next::Draw
    }

    fn draw(&mut self, ctx: &mut Context, target: &Image) -> GameResult {
        self.renderer.begin_frame();
        self.renderer.draw(&mut ctx.gfx, self.drawn.insert(self.game.scene()), target)
    }
}

fn run(mut game: Game, shown: impl FnMut(&mortar_player::Scene) -> bool) {
    let session = run_window("mortar", "Mortar", |_, waker| {
        game.watch(move || waker.wake());
        Ok(Session { game, renderer: Renderer::default(), drawn: None, last: Instant::now(), shown })
    });
    session.expect("a window opens");
}

/// The seconds from nothing to the whole title screen.
pub fn start() -> f64 {
    let (start, folder) = (Instant::now(), tempfile::tempdir().expect("there is a folder for temporary files"));
    let home = Home::at(folder.path());
    let game = Game::new(mortar_game::packs::lazy_shipped_packs(), home, Options::default());
    let (loaded, mut took) = (start.elapsed(), Duration::ZERO);
    run(game, |_| {
        took = start.elapsed();
        false
    });
    println!(
        "  the packs are loaded after {:.0} ms; the process peaks at {:.0} MiB",
        loaded.as_secs_f64() * 1e3,
        memory("VmHWM")
    );
    took.as_secs_f64()
}

/// The median seconds from saving a picture and a level to the frame that shows them.
pub fn edit() -> f64 {
    let mut delays = Vec::new();
    keep_editing(40, |_, delay| delays.push(delay.as_secs_f64()));
    delays.sort_by(f64::total_cmp);
    println!("  the slowest of 40 took {:.0} ms; the process peaks at {:.0} MiB", delays[39] * 1e3, memory("VmHWM"));
    delays[20]
}

/// The mebibytes by which the process's peak over the last 500 of 1,000 reloads exceeds that over the first 500.
/// With software rendering, that includes the textures.
pub fn reloads() -> f64 {
    let mut peaks = [0.0f64; 2];
    keep_editing(1000, |edit, _| {
        peaks[edit / 500] = peaks[edit / 500].max(memory("VmRSS"));
        if edit % 100 == 99 {
            println!(
                "  after {} reloads: {:.0} MiB resident, {:.1} MiB of heap",
                edit + 1,
                memory("VmRSS"),
                crate::measure::heap()
            );
        }
    });
    peaks[1] - peaks[0]
}

/// Plays a level of a pack over the shipped ones, and saves it again as soon as the last change shows.
fn keep_editing(edits: usize, mut seen: impl FnMut(usize, Duration)) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let (pack, home) = (folder.path().join("bench"), Home::at(folder.path().join("home")));
    ["levels", "sprites", "bricks"]
        .into_iter()
        .for_each(|name| fs::create_dir_all(pack.join(name)).expect("it is ours"));
    save(&pack, "pack.ron", r#"Pack(format: 1, id: "bench", version: "1.0.0", requires: {"base": "*"})"#);
    save(&pack, "bricks/mine.ron", r#"Kind(like: "red", shape: Box(400, 200), look: (sprite: "mine"))"#);
    let picture = |edit: usize| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><circle r="1" fill="hsl({edit}, 80%, 60%)"/></svg>"#
        )
    };
    let change = |edit: usize| {
        let level = format!(r#"Level(name: "Edit {edit}", mode: "breaker", things: [(kind: "mine", at: (400, 200))])"#);
        save(&pack, "levels/level.ron", &level);
        save(&pack, "sprites/mine.svg", &picture(edit));
        Instant::now()
    };
    let (mut edit, mut saved, mut options) = (0, change(0), Options::default());
    (options.watch, options.extra_packs) = (true, vec![Pack::open(&pack)]);
    let mut game = Game::new(mortar_game::shipped_packs(), home, options);
    game.play("bench");
    run(game, |scene| {
        let has_picture = scene.sprites().any(|(file, _)| *file.bytes == *picture(edit).as_bytes());
        if has_picture && scene.texts().any(|(text, _)| text == format!("Edit {edit}")) {
            edit.checked_sub(1).into_iter().for_each(|number| seen(number, saved.elapsed()));
            edit += 1;
            saved = change(edit);
        }
        edit <= edits
    });
}

fn save(pack: &Path, file: &str, text: &str) {
    write_atomically(&pack.join(file), text.as_bytes()).expect("the folder is ours");
}

/// One of Linux's figures for this process, in mebibytes.
fn memory(figure: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(figure)?.split_whitespace().nth(1)?.parse().ok());
    line.unwrap_or(f64::NAN) / 1024.0
}
