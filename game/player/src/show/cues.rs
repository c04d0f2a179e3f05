//! Particles, afterimages, lights, shakes and flashes.

use std::f32::consts::TAU;

use glam::Vec2;
use mortar_engine::{
    Content, Subject,
    defs::{Afterimage, Cue, Id, Light, Particles, Sprite},
};

use super::{
    look::{Pose, draw_look},
    timed::Timed,
};
use crate::{
    dice::Dice,
    draw::{Fit, Moment, Scene, Style, Tint},
};

/// Of each sort of thing here, no more than this many are shown at once.
const MOST: usize = 3000;
const MOST_LIGHTS: usize = 32;

struct Particle {
    sprite: Id<Sprite>,
    start: Vec2,
    velocity: Vec2,
    gravity: f32,
    tint: Tint,
    scale: f32,
    grow: f32,
    spin: f32,
}

#[derive(Default)]
pub(super) struct Cues {
    dice: Dice,
    particles: Vec<Timed<Particle>>,
    afterimages: Vec<Timed<(Subject, Afterimage)>>,
    lights: Vec<Timed<(Vec2, Light)>>,
    flash: Option<Timed<Tint>>,
    shake: Option<Timed<f32>>,
}

impl Cues {
    pub fn start(&mut self, cue: &Cue, subject: &Subject) {
        cue.particles.iter().for_each(|particles| self.scatter(particles, subject));
        if let Some(afterimage) = cue.afterimage.filter(|_| self.afterimages.len() < MOST) {
            self.afterimages.push(Timed::new((*subject, afterimage), afterimage.fade.get()));
        }
        if let Some(color) = cue.flash {
            self.flash = Some(Timed::new(color.into(), cue.flash_time.get()));
        }
        let light = cue.light.filter(|_| self.lights.len() < MOST_LIGHTS);
        self.lights.extend(light.map(|light| Timed::new((subject.at, light), light.fade.get())));
        if cue.shake.0 > self.shake_reach() {
            self.shake = Some(Timed::new(cue.shake.0, 0.35));
        }
    }

    fn scatter(&mut self, particles: &Particles, subject: &Subject) {
        let Some(sprite) = particles.sprite else { return };
        let mut between = |least, most| self.dice.between(least, most);
        for _ in 0..(particles.count.0 as usize).min(MOST - self.particles.len()) {
            let spread = if particles.spread {
                subject.size * Vec2::new(between(-0.5, 0.5), between(-0.5, 0.5))
            } else {
                Vec2::ZERO
            };
            let particle = Particle {
                sprite,
                start: subject.at + spread,
                velocity: Vec2::from_angle(between(0.0, TAU)) * between(particles.speed.0.0, particles.speed.1.0),
                gravity: particles.gravity.0,
                tint: Tint::or(particles.tint.or(subject.look.tint), Tint::WHITE),
                scale: particles.scale.0,
                grow: particles.grow.0,
                spin: if particles.tumble { between(-14.0, 14.0) } else { 0.0 },
            };
            self.particles.push(Timed::new(particle, between(particles.life.0.get(), particles.life.1.get())));
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        self.particles.retain_mut(|particle| particle.pass(seconds));
        self.afterimages.retain_mut(|afterimage| afterimage.pass(seconds));
        self.lights.retain_mut(|light| light.pass(seconds));
        self.flash.take_if(|flash| !flash.pass(seconds));
        self.shake.take_if(|shake| !shake.pass(seconds));
    }

    pub fn is_busy(&self) -> bool {
        let lasting = self.particles.len() + self.afterimages.len() + self.lights.len();
        lasting > 0 || self.flash.is_some() || self.shake.is_some()
    }

    fn shake_reach(&self) -> f32 {
        self.shake.as_ref().map_or(0.0, |shake| shake.what * (1.0 - shake.share()))
    }

    /// How far the field is thrown just now.
    pub fn shake(&self) -> Vec2 {
        self.shake.as_ref().map_or(Vec2::ZERO, |shake| {
            Vec2::new((shake.age * 71.0).sin(), (shake.age * 93.0).cos()) * self.shake_reach()
        })
    }

    pub fn draw_particles(&self, scene: &mut Scene, content: &Content) {
        for timed in &self.afterimages {
            let (Subject { at, size, scale, facing, look, .. }, afterimage) = timed.what;
            let tint = Tint::from(afterimage.tint).faded(1.0 - timed.share());
            draw_look(
                scene,
                content,
                &look,
                Pose { at, size, scale, facing, age: 0.0, look_state: Default::default() },
                tint.into(),
            );
        }
        for timed in &self.particles {
            let (Particle { sprite, start, velocity, gravity, tint, scale, grow, spin }, age) =
                (&timed.what, timed.age);
            let at = start + velocity * age + Vec2::Y * gravity * age * age / 2.0;
            // Rasterised at the largest size that it reaches.
            let largest = grow.max(1.0);
            let zoom = (1.0 + (grow - 1.0) * timed.share()) / largest;
            let style = Style { turn: spin * age, zoom, ..tint.faded(timed.opacity()).into() };
            scene.sprite(content, *sprite, Moment::Share(timed.share()), at, Fit::Natural(scale * largest), style);
        }
    }

    /// `flashing` is how much of the flashes and lights the player wants, from 0 to 1.
    pub fn draw_over(&self, scene: &mut Scene, flashing: f32) {
        for timed in &self.lights {
            let (at, Light { color, radius, .. }) = timed.what;
            scene.glow(
                at,
                Vec2::splat(2.0 * radius.0),
                Tint::from(color).faded((1.0 - timed.share()) * (0.3 + 0.7 * flashing)),
            );
        }
        if let Some(flash) = &self.flash {
            scene.veil(flash.what.faded((1.0 - flash.share()) * flashing));
        }
    }
}
