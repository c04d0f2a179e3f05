//! A ggez window on an event loop of our own, which hands on raw events and sleeps when nothing moves.

use std::time::{Duration, Instant};

use ggez::{
    Context, ContextBuilder, GameError, GameResult,
    conf::{WindowMode, WindowSetup},
    graphics::{GraphicsContext, Image, ImageFormat, ScreenImage},
    winit::{
        application::ApplicationHandler,
        dpi::{LogicalSize, PhysicalSize},
        event::WindowEvent,
        event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy},
        window::{Icon, Window, WindowId},
    },
};
use glam::{UVec2, Vec2};
use mortar_player::Picture;

use super::Crash;

const ICON: &[u8] = include_bytes!("../../assets/mortar.svg");

/// In points.
pub(crate) const USUAL_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// Without a display that paces frames, they are drawn no closer together than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

/// What runs in a window.
pub trait Program {
    /// Takes in one of the window's events, the request to close it included.
    fn event(&mut self, ctx: &mut Context, event: &WindowEvent);

    /// Catches up with the time and with whatever woke it, and says what it wants next.
    fn update(&mut self, ctx: &mut Context) -> Next;

    /// Draws over the whole of a target in the format `Rgba8Unorm` that holds sRGB values.
    fn draw(&mut self, ctx: &mut Context, target: &Image) -> GameResult;

    /// One of the above has panicked or failed, and the window is about to close. Keeps what it can of the user's
    /// work, and returns what to tell them.
    fn rescue(&mut self, _crash: &Crash) -> String {
        "the program stopped because of a fault of its own".to_owned()
    }
}

/// What a [`Program`] wants to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Draw a frame, and update again.
    Draw,
    /// Update again at the next event, or after this long.
    Sleep(Option<Duration>),
    /// Close the window.
    Quit,
}

/// Wakes a sleeping window from another thread.
#[derive(Clone, Debug)]
pub struct Waker(EventLoopProxy<()>);

impl Waker {
    /// Has the program updated soon.
    pub fn wake(&self) {
        self.0.send_event(()).ok();
    }
}

/// Why a window could not be opened, or closed before its time.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no desktop to put it on.
    #[error("there is no display to open a window on; run this from a desktop session")]
    NoDisplay,
    /// There is nothing to draw with.
    #[error(
        "no usable graphics adapter was found; install a Vulkan driver (on Debian and Ubuntu, mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// The program panicked. This tells the user what was kept of their work, and where the report is.
    #[error("{0}")]
    Crashed(String),
    /// Anything else.
    #[error("the window failed: {0}")]
    Other(String),
}

impl WindowError {
    fn of(error: GameError) -> Self {
        match error {
            GameError::EventLoopError(_) => Self::NoDisplay,
            GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => Self::NoAdapter,
            other => Self::Other(other.to_string()),
        }
    }
}

/// Opens a window and runs a program in it until that quits. A process can do this once.
///
/// `app_id` is what a Linux desktop knows the window by: its class on X11, and its app id on Wayland.
pub fn run_window<P: Program>(
    app_id: &str,
    title: &str,
    start: impl FnOnce(&mut Context, Waker) -> GameResult<P>,
) -> Result<P, WindowError> {
    let mode = WindowMode {
        logical_size: Some(LogicalSize::new(USUAL_SIZE.x, USUAL_SIZE.y)),
        resizable: true,
        resize_on_scale_factor_change: true,
        ..WindowMode::default()
    };
    let builder = ContextBuilder::new(app_id, "").with_conf_file(false);
    let (mut ctx, events) =
        builder.window_setup(WindowSetup::default().title(title)).window_mode(mode).build().map_err(WindowError::of)?;
    set_icon(&ctx.gfx, &mortar_icon());
    resize_within_desktop(ctx.gfx.window(), USUAL_SIZE);
    let program = start(&mut ctx, Waker(events.create_proxy())).map_err(WindowError::of)?;
    // AppKit shows a window only once the loop runs, and says so. ggez would spin for ever if it drew before that.
    let occluded = cfg!(target_os = "macos");
    let mut runner = Runner { program, targets: None, ctx, occluded, exposed: true, has_quit: false, failure: None };
    events.run_app(&mut runner).map_err(|error| WindowError::Other(error.to_string()))?;
    runner.failure.map_or(Ok(runner.program), Err)
}

/// An image of the window's size for a [`Renderer`](super::Renderer) to draw on.
pub fn new_target(gfx: &GraphicsContext) -> Image {
    ScreenImage::new_raw(gfx, ImageFormat::Rgba8Unorm, 1.0, 1.0, 1).image(gfx)
}

/// Asks for a size in points, or for as much of it as leaves room for a title bar and a panel. Returns what it asked for.
pub(crate) fn resize_within_desktop(window: &Window, size: Vec2) -> Vec2 {
    let points =
        |pixels: PhysicalSize<u32>| UVec2::new(pixels.width, pixels.height).as_vec2() / window.scale_factor() as f32;
    let room =
        window.current_monitor().map_or(Vec2::INFINITY, |monitor| points(monitor.size()) - Vec2::new(16.0, 96.0));
    let size = size.max(Vec2::splat(200.0));
    let size = (size * (room / size).min_element().clamp(0.1, 1.0)).floor();
    _ = window.request_inner_size(LogicalSize::new(size.x, size.y));
    size
}

pub(crate) fn mortar_icon() -> Picture {
    Picture::from_svg(ICON).expect("the icon is a usable SVG")
}

/// Wayland and macOS pay no heed, and take the icon from a desktop entry or a bundle.
pub(crate) fn set_icon(gfx: &GraphicsContext, picture: &Picture) {
    const SIDE: u32 = 128;
    let pixels = picture.rasterise(UVec2::splat(SIDE)).into_straight_alpha();
    gfx.window().set_window_icon(Icon::from_rgba(pixels, SIDE, SIDE).ok());
}

struct Runner<P> {
    program: P,
    /// What the program draws on, and a copy of it that is marked as sRGB.
    targets: Option<(Image, Image)>,
    ctx: Context,
    occluded: bool,
    /// Whether the system has asked for the picture again.
    exposed: bool,
    has_quit: bool,
    failure: Option<WindowError>,
}

impl<P: Program> ApplicationHandler for Runner<P> {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        #[cfg(target_os = "macos")]
        super::macos::quit_by_closing();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        self.guard(events, |runner| runner.take_in(window, event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.guard(events, |runner| runner.update(events));
    }

    /// Quit in the Dock of macOS ends the loop with no word to the window.
    fn exiting(&mut self, events: &ActiveEventLoop) {
        if !self.has_quit {
            self.guard(events, |runner| runner.program.event(&mut runner.ctx, &WindowEvent::Destroyed));
        }
    }
}

impl<P: Program> Runner<P> {
    fn guard(&mut self, events: &ActiveEventLoop, work: impl FnOnce(&mut Self)) {
        if self.failure.is_none()
            && let Err(crash) = Crash::catch(|| work(self))
        {
            self.failure = Some(WindowError::Crashed(self.program.rescue(&crash)));
            events.exit();
        }
    }

    fn take_in(&mut self, mut window: WindowId, mut event: WindowEvent) {
        match event {
            WindowEvent::Occluded(occluded) => (self.occluded, self.exposed) = (occluded, true),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => self.exposed = true,
            _ => {}
        }
        // ggez cannot make its own frame with no pixels.
        if !matches!(event, WindowEvent::Resized(size) if size.width == 0 || size.height == 0) {
            ggez::event::process_window_event(&mut self.ctx, &mut window, &mut event);
        }
        self.program.event(&mut self.ctx, &event);
    }

    fn update(&mut self, events: &ActiveEventLoop) {
        let start = Instant::now();
        let pause = match self.program.update(&mut self.ctx) {
            Next::Quit => {
                self.has_quit = true;
                return events.exit();
            }
            Next::Sleep(pause) if !self.exposed => pause,
            _ => {
                self.exposed = false;
                if let Err(error) = self.draw() {
                    let told = self.program.rescue(&Crash::of(error.to_string()));
                    self.failure = Some(WindowError::Other(format!("{error}\n{told}")));
                    return events.exit();
                }
                Some(SHORTEST_FRAME)
            }
        };
        events.set_control_flow(pause.map_or(ControlFlow::Wait, |pause| ControlFlow::WaitUntil(start + pause)));
    }

    fn draw(&mut self) -> GameResult {
        let gfx = &mut self.ctx.gfx;
        let size = gfx.window().inner_size();
        // ggez would spin in `begin_frame` until the window could be seen again.
        if self.occluded || size.width == 0 || size.height == 0 || gfx.window().is_minimized() == Some(true) {
            return Ok(());
        }
        self.targets.take_if(|(target, _)| (target.width(), target.height()) != (size.width, size.height));
        let (target, marked) = &*self.targets.get_or_insert_with(|| {
            let target = new_target(gfx);
            let blank = vec![0; 4 * target.width() as usize * target.height() as usize];
            let marked = Image::from_pixels(gfx, &blank, ImageFormat::Rgba8UnormSrgb, target.width(), target.height());
            (target, marked)
        });
        gfx.begin_frame()?;
        self.program.draw(&mut self.ctx, target)?;
        let gfx = &mut self.ctx.gfx;
        let encodes = gfx.surface_format().is_srgb();
        if let Some(commands) = gfx.commands().filter(|_| encodes) {
            // Such a surface encodes what it is given, so it must be given something that decodes first.
            let (from, to) = (target.wgpu().texture(), marked.wgpu().texture());
            commands.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
        gfx.present(if encodes { marked } else { target })?;
        gfx.end_frame()
    }
}
