//! Puts the editor in a ggez window. It draws a frame only when something has changed.

use std::time::{Duration, Instant};

use egui_ggez::Gui;
use ggez::{Context, GameResult, graphics::Image, winit::event::WindowEvent};
use mortar_game::{
    WindowError,
    desktop::{Crash, Next, Program, Renderer, Speaker, new_target, run_window},
};

use crate::{app::Editor, session::Music};

struct Shell {
    editor: Editor,
    gui: Gui,
    renderer: Renderer,
    /// Opened at the first sound.
    speaker: Option<Speaker>,
    /// What the game's renderer draws the canvas on.
    canvas: Option<(Image, egui::TextureId)>,
    next_frame: Option<Instant>,
}

/// Opens a window and runs the editor in it until the user quits. A process can do this once.
pub fn run(mut editor: Editor) -> Result<(), WindowError> {
    let start = |ctx: &mut Context, waker: mortar_game::desktop::Waker| {
        editor.wake_with(move || waker.wake());
        let (gui, renderer) = (Gui::new(&ctx.gfx), Renderer::default());
        Ok(Shell { editor, gui, renderer, speaker: None, canvas: None, next_frame: Some(Instant::now()) })
    };
    run_window("mortar-editor", "Mortar Editor", start)?;
    Ok(())
}

impl Shell {
    fn play_music(&mut self) {
        let Music { tune, notes } = self.editor.take_music();
        if tune.is_some() || !notes.is_empty() {
            self.speaker.get_or_insert_with(Speaker::open);
        }
        let Some(Speaker { mixer, .. }) = &mut self.speaker else { return };
        notes.iter().for_each(|(part, note)| mixer.play_note(part, *note));
        match tune {
            Some((content, tune, seconds)) => mixer.follow_tune(&content, tune, seconds),
            None => mixer.stop_tune(),
        }
    }
}

impl Program for Shell {
    fn event(&mut self, ctx: &mut Context, event: &WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            self.editor.ask_to_quit();
        }
        for event in mortar_game::desktop::device_events(event) {
            self.editor.device(event);
        }
        if self.gui.event(&ctx.gfx, event) {
            self.next_frame = Some(Instant::now());
        }
    }

    fn update(&mut self, _: &mut Context) -> Next {
        let wait = self.next_frame.map(|due| due.saturating_duration_since(Instant::now()));
        match () {
            () if self.editor.has_quit() => Next::Quit,
            () if self.editor.poll() || wait == Some(Duration::ZERO) || self.renderer.is_busy() => Next::Draw,
            () => Next::Sleep(wait),
        }
    }

    fn draw(&mut self, ctx: &mut Context, target: &Image) -> GameResult {
        let size = |image: &Image| [image.width(), image.height()];
        let (canvas, texture) = match self.canvas.take() {
            Some((canvas, texture)) if size(&canvas) == size(target) => (canvas, texture),
            outgrown => {
                let canvas = new_target(&ctx.gfx);
                (canvas.clone(), self.gui.show_image(&ctx.gfx, &canvas, outgrown.map(|(_, texture)| texture)))
            }
        };
        self.editor.show_canvas_in(texture, size(&canvas));
        self.next_frame = Instant::now().checked_add(self.gui.run(&ctx.gfx, |ui| self.editor.ui(ui)));
        self.renderer.begin_frame();
        if let Some(scene) = self.editor.take_scene() {
            self.renderer.draw(&mut ctx.gfx, &scene, &canvas)?;
        }
        self.gui.paint(&mut ctx.gfx, target);
        self.editor.sound(|content, sound| self.speaker.get_or_insert_with(Speaker::open).mixer.play(content, sound));
        self.play_music();
        self.canvas = Some((canvas, texture));
        Ok(())
    }

    fn rescue(&mut self, crash: &Crash) -> String {
        self.editor.rescue(crash)
    }
}
