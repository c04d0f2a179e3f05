//! Joins the game to a window, a speaker and the devices.

use std::time::{Duration, Instant};

use ggez::{
    Context, GameResult,
    graphics::Image,
    winit::{
        event::WindowEvent,
        window::{CursorGrabMode, Fullscreen},
    },
};
use glam::Vec2;
use mortar_player::{DeviceEvent, FrameCost, Request};

use crate::{
    Game, WindowError,
    desktop::{
        Accelerometer, Crash, Gamepads, Next, Picker, Program, Renderer, Speaker, TiltReader, USUAL_SIZE,
        device_events, resize_within_desktop, run_window, set_icon,
    },
    game::unix_time,
};

struct Shell {
    game: Game,
    renderer: Renderer,
    speaker: Speaker,
    gamepads: Gamepads,
    tilt: Option<TiltReader>,
    picker: Option<Picker>,
    last_update: Instant,
    advancing: Duration,
    title: String,
    pointer_confined: bool,
    full_screen: bool,
    /// In points: as it was opened, and as it last was when it did not fill the screen.
    first_size: Vec2,
    size: Vec2,
    focused: bool,
}

impl Game {
    /// Opens a window and plays in it until the player quits. A process can do this once, on its main thread.
    ///
    /// The game is handed back, to be asked for its [`failures`](Self::failures).
    pub fn run_in_window(mut self) -> Result<Self, WindowError> {
        let app_id = self.options().app_id.clone();
        let shell = run_window(&app_id, &self.title(), |ctx, waker| {
            self.options().icon(self.packs().content()).iter().for_each(|icon| set_icon(&ctx.gfx, icon));
            #[cfg(target_os = "linux")]
            crate::desktop::x11_keyboard::legends().into_iter().for_each(|legend| self.handle(legend));
            self.watch(move || waker.wake());
            let size = resize_within_desktop(ctx.gfx.window(), self.window_size().unwrap_or(USUAL_SIZE));
            Ok(Shell {
                first_size: size,
                size,
                title: self.title(),
                game: self,
                renderer: Renderer::default(),
                speaker: Speaker::open(),
                gamepads: Gamepads::open(),
                tilt: None,
                picker: None,
                last_update: Instant::now(),
                advancing: Duration::ZERO,
                pointer_confined: false,
                full_screen: false,
                focused: false,
            })
        })?;
        Ok(shell.game)
    }
}

impl Shell {
    fn pick_files(&mut self) {
        if self.game.take_requests().contains(&Request::PickFile) && self.picker.is_none() {
            self.picker = Some(Picker::open());
        }
        Picker::poll(&mut self.picker).into_iter().for_each(|file| self.game.install(&file));
    }

    fn poll_devices(&mut self) {
        self.gamepads.events().for_each(|event| self.game.handle(event));
        if self.tilt.take_if(|_| !self.game.wants_tilt()).is_some() {
            self.game.handle(DeviceEvent::Tilt(0.0));
        }
        if self.tilt.is_none() && self.game.wants_tilt() {
            self.tilt = Accelerometer::find().map(TiltReader::start);
        }
        if let Some(tilt) = self.tilt.as_ref().and_then(TiltReader::latest) {
            self.game.handle(DeviceEvent::Tilt(tilt));
        }
    }
}

impl Program for Shell {
    fn event(&mut self, ctx: &mut Context, event: &WindowEvent) {
        let window = ctx.gfx.window();
        match event {
            WindowEvent::Resized(size)
                if !self.full_screen && !window.is_maximized() && size.width.min(size.height) > 0 =>
            {
                self.size = Vec2::new(size.width as f32, size.height as f32) / window.scale_factor() as f32;
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.game.quit(),
            // X11 tells a new window that it lacks the focus, which is not the player leaving.
            WindowEvent::Focused(focused) if std::mem::replace(&mut self.focused, *focused) == *focused => {}
            WindowEvent::DroppedFile(path) => self.game.install(path),
            _ => device_events(event).for_each(|event| self.game.handle(event)),
        }
    }

    fn update(&mut self, ctx: &mut Context) -> Next {
        let window = ctx.gfx.window();
        let pixels = Vec2::new(window.inner_size().width as f32, window.inner_size().height as f32);
        self.game.resize(pixels);
        self.game.set_time(unix_time());
        self.game.set_density(window.scale_factor() as f32);
        self.poll_devices();
        self.pick_files();
        let now = Instant::now();
        let changed = self.game.advance(now - std::mem::replace(&mut self.last_update, now));
        self.advancing = now.elapsed();
        self.game.sound(&mut self.speaker.mixer);
        if self.title != self.game.title() {
            self.title = self.game.title();
            window.set_title(&self.title);
        }
        if self.pointer_confined != self.game.confines_pointer() {
            self.pointer_confined = !self.pointer_confined;
            // Where the system refuses, steering still works inside the window.
            window
                .set_cursor_grab(if self.pointer_confined { CursorGrabMode::Confined } else { CursorGrabMode::None })
                .ok();
        }
        if self.full_screen != self.game.wants_full_screen() {
            self.full_screen = !self.full_screen;
            window.set_fullscreen(self.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        if self.game.has_quit() {
            if !self.size.abs_diff_eq(self.first_size, 1.0) {
                self.game.set_window_size(self.size);
            }
            Next::Quit
        } else if changed || self.renderer.is_busy() {
            Next::Draw
        } else {
            // Gamepads cannot wake the window, so they are asked: often if there is one, else just to see one arrive.
            Next::Sleep(Some(Duration::from_millis(if self.gamepads.any_plugged_in() { 20 } else { 250 })))
        }
    }

    fn draw(&mut self, ctx: &mut Context, target: &Image) -> GameResult {
        let start = Instant::now();
        self.renderer.begin_frame();
        self.renderer.draw(&mut ctx.gfx, &self.game.scene(), target)?;
        let (advancing, draw_calls) = (self.advancing, self.renderer.draw_calls());
        self.game.note_frame(FrameCost { advancing, drawing: start.elapsed(), draw_calls });
        Ok(())
    }

    fn rescue(&mut self, crash: &Crash) -> String {
        self.game.rescue(crash)
    }
}
