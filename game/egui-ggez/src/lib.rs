//! Puts egui in a ggez window, by joining egui's own winit and wgpu back ends to ggez's window and device.
//!
//! ggez's `event::run` hides raw window events, so run your own winit loop. Give each event to [`Gui::event`]. In a
//! frame, between ggez's `begin_frame` and `end_frame`, call [`Gui::run`] and then [`Gui::paint`].
//!
//! egui works on sRGB values as they are. Targets and [shown](Gui::show_image) images must therefore be
//! `Rgba8Unorm`: an sRGB format would be decoded once too often, and come out too dark.

use egui::{ClippedPrimitive, TextureId, TexturesDelta, ViewportId, ViewportInfo};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use egui_winit::{ActionRequested, State};
use ggez::{
    graphics::{GraphicsContext, Image},
    winit::event::WindowEvent,
};

/// An egui context with its input and its renderer.
pub struct Gui {
    state: State,
    renderer: Renderer,
    shapes: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    /// Textures that the last frame let go of, which its commands may have used until they were submitted.
    spent: Vec<TextureId>,
}

impl Gui {
    /// Sets egui up for ggez's window.
    pub fn new(gfx: &GraphicsContext) -> Self {
        let (window, device) = (gfx.window(), &gfx.wgpu().device);
        let (scale, largest) = (window.scale_factor() as f32, device.limits().max_texture_dimension_2d as usize);
        Self {
            state: State::new(
                egui::Context::default(),
                ViewportId::ROOT,
                window,
                Some(scale),
                window.theme(),
                Some(largest),
            ),
            renderer: Renderer::new(
                device,
                wgpu::TextureFormat::Rgba8Unorm,
                RendererOptions { dithering: false, ..Default::default() },
            ),
            shapes: Vec::new(),
            textures: TexturesDelta::default(),
            spent: Vec::new(),
        }
    }

    /// egui's own context.
    pub fn context(&self) -> &egui::Context {
        self.state.egui_ctx()
    }

    /// Takes in a window event, and says whether it calls for a new frame.
    pub fn event(&mut self, gfx: &GraphicsContext, event: &WindowEvent) -> bool {
        self.state.on_window_event(gfx.window(), event).repaint
    }

    /// Runs the user interface for one frame, and returns how soon egui wants the next.
    pub fn run(&mut self, gfx: &GraphicsContext, show: impl FnMut(&mut egui::Ui)) -> std::time::Duration {
        let (window, context) = (gfx.window(), self.context().clone());
        let output = context.run_ui(self.state.take_egui_input(window), show);
        self.state.handle_platform_output(window, output.platform_output);
        self.shapes = context.tessellate(output.shapes, output.pixels_per_point);
        self.textures.append(output.textures_delta);
        let Some(root) = output.viewport_output.get(&ViewportId::ROOT) else { return std::time::Duration::MAX };
        let mut actions = Vec::new();
        egui_winit::process_viewport_commands(
            &context,
            &mut ViewportInfo::default(),
            root.commands.clone(),
            window,
            &mut actions,
        );
        if let Some(text) = actions.contains(&ActionRequested::Paste).then(|| self.state.clipboard_text()).flatten() {
            self.state.egui_input_mut().events.push(egui::Event::Paste(text));
            return std::time::Duration::ZERO;
        }
        root.repaint_delay
    }

    /// Lets egui draw a ggez image. Pass the id of one that it takes the place of, if there is one.
    pub fn show_image(&mut self, gfx: &GraphicsContext, image: &Image, instead_of: Option<TextureId>) -> TextureId {
        self.spent.extend(instead_of);
        self.renderer.register_native_texture(&gfx.wgpu().device, image.wgpu(), wgpu::FilterMode::Nearest)
    }

    /// Draws what [`run`](Self::run) made over the whole of a target.
    pub fn paint(&mut self, gfx: &mut GraphicsContext, target: &Image) {
        let (device, queue) = (gfx.wgpu().device.clone(), gfx.wgpu().queue.clone());
        let Some(commands) = gfx.commands() else { return };
        let TexturesDelta { set, free } = std::mem::take(&mut self.textures);
        std::mem::replace(&mut self.spent, free).iter().for_each(|id| self.renderer.free_texture(id));
        set.iter().for_each(|(id, delta)| self.renderer.update_texture(&device, &queue, *id, delta));
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: self.context().pixels_per_point(),
        };
        queue.submit(self.renderer.update_buffers(&device, &queue, commands, &self.shapes, &screen));
        let attachment = wgpu::RenderPassColorAttachment {
            view: target.wgpu(),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
        };
        let pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &self.shapes, &screen);
    }
}
