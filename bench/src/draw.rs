//! A frame of 20,000 moving sprites of 50 kinds.

use std::time::Instant;

use ggez::{
    Context, GameResult,
    graphics::{Canvas, Color, DrawParam, Image, ImageFormat, InstanceArray, Rect},
    winit::event::WindowEvent,
};
use mortar_engine::Vec2;
use mortar_game::desktop::{Next, Program, Renderer, run_window};
use mortar_player::{Show, Viewport};

use crate::scene::Scene;

const KINDS: usize = 50;
const SIDE: u32 = 16;
const FRAMES: usize = 120;

struct Contest {
    scene: Scene,
    show: Show,
    renderer: Renderer,
    array: InstanceArray,
    frame: usize,
    /// Of ours and of the array: the least seconds until it was handed to the GPU, and until that had drawn it.
    best: [[f64; 2]; 2],
}

pub fn against_an_instance_array() -> f64 {
    let contest = run_window("mortar", "Mortar", |ctx, _| {
        let sheet = Image::from_pixels(
            ctx,
            &[200; KINDS * (4 * SIDE * SIDE) as usize],
            ImageFormat::Rgba8Unorm,
            KINDS as u32 * SIDE,
            SIDE,
        );
        let (renderer, array) = (Renderer::default(), InstanceArray::new(ctx, sheet));
        Ok(Contest { scene: scene(), show: Show::default(), renderer, array, frame: 0, best: [[f64::INFINITY; 2]; 2] })
    });
    let Contest { scene, renderer, best: [own, bare], .. } = contest.expect("a window opens");
    let (sprites, calls) = (scene.world.entities().count(), renderer.draw_calls());
    assert!(sprites == 20_000 && calls > 0, "the sprites are drawn");
    let ([own_cpu, own_frame], [bare_cpu, bare_frame]) = (own.map(|took| took * 1e3), bare.map(|took| took * 1e3));
    println!("  Mortar: {own_cpu:.2} ms on the CPU, {own_frame:.2} ms a frame; {sprites} sprites, {calls} draw calls");
    println!("  InstanceArray: {bare_cpu:.2} ms on the CPU, {bare_frame:.2} ms a frame");
    println!("  with the time of whatever draws them, the ratio is {:.3}", own_frame / bare_frame);
    own_cpu / bare_cpu
}

fn scene() -> Scene {
    let spawn = |kind| format!(r#"Spawn(kind: "k{kind}", count: 400, jitter: (620, 340), scatter: 180),"#);
    let level = format!(
        r#"Level(mode: "mode", rules: [(on: Started, then: [{}])])"#,
        (0..KINDS).map(spawn).collect::<String>()
    );
    let mut files =
        vec![("levels/level.ron".to_owned(), level), ("modes/mode.ron".into(), "Mode(field: (1280, 720))".into())];
    for kind in 0..KINDS {
        let edges = "(left: Bounce, right: Bounce, top: Bounce, bottom: Bounce)";
        let text = format!(r#"Kind(shape: Box({SIDE}, {SIDE}), look: (sprite: "k{kind}"), speed: 60, edges: {edges})"#);
        let disc = format!(r#"<circle cx="8" cy="8" r="7" fill="hsl({}, 80%, 60%)"/>"#, kind * 7);
        let picture = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">{disc}</svg>"#);
        files.extend([(format!("actors/k{kind}.ron"), text), (format!("sprites/k{kind}.svg"), picture)]);
    }
    Scene::of(&files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>())
}

impl Program for Contest {
    fn event(&mut self, _: &mut Context, _: &WindowEvent) {}

    fn update(&mut self, _: &mut Context) -> Next {
        self.scene.run(1);
        if self.frame < FRAMES { Next::Draw } else { Next::Quit }
    }

    fn draw(&mut self, ctx: &mut Context, target: &Image) -> GameResult {
        let (world, side) = (&self.scene.world, self.frame % 2);
        let places: Vec<_> = world.entities().map(|entity| entity.position() - SIDE as f32 / 2.0).collect();
        finish_drawing(ctx);
        let start = Instant::now();
        if side == 0 {
            let mut picture = mortar_player::Scene::new(world.mode().field.0);
            self.show.draw_field(&mut picture, world, Viewport { origin: Vec2::ZERO, scale: 1.0 }, 0.5);
            self.renderer.begin_frame();
            self.renderer.draw(&mut ctx.gfx, &picture, target)?;
        } else {
            let frame = |index: usize| Rect::new((index % KINDS) as f32 / KINDS as f32, 0.0, 1.0 / KINDS as f32, 1.0);
            self.array.set(
                places.iter().enumerate().map(|(index, at)| DrawParam::new().src(frame(index)).dest(at.to_array())),
            );
            let mut canvas = Canvas::from_image(ctx, target.clone(), Color::BLACK);
            canvas.draw(&self.array, DrawParam::new());
            canvas.finish(ctx)?;
        }
        let handed_over = start.elapsed();
        finish_drawing(ctx);
        for (best, took) in self.best[side].iter_mut().zip([handed_over, start.elapsed()]) {
            *best = best.min(took.as_secs_f64());
        }
        self.frame += 1;
        Ok(())
    }
}

/// Waits for the GPU without presenting, which would wait for the display too.
fn finish_drawing(ctx: &mut Context) {
    let fresh = ctx.gfx.wgpu().device.create_command_encoder(&Default::default());
    let commands = ctx.gfx.commands().map(|commands| std::mem::replace(commands, fresh).finish());
    ctx.gfx.wgpu().queue.submit(commands);
    ctx.gfx.wgpu().device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU answers");
}
