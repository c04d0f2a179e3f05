//! The picture of a world, and what it has to remember from one tick to the next.

mod cue_text;
mod cues;
mod field;
mod hud;
mod layout;
mod look;
mod placeholders;
mod scenery;
mod timed;

use std::collections::HashMap;

use fnv::FnvBuildHasher;
use glam::Vec2;
use mortar_engine::{
    EntityId, Event, Run, Subject, TICKS_PER_SECOND, World,
    defs::{Backdrop, Cue, HudPart},
    limits,
};

pub use self::placeholders::clock_time;
use self::{
    cue_text::{Saying, Words},
    cues::Cues,
    hud::Bounds,
    layout::{Column, between_margins, is_backing},
};
pub(crate) use self::{
    layout::Layout,
    placeholders::{Wording, number},
};
use crate::{
    audio::SoundRequest,
    draw::{Rect, Scene, Tint, Viewport, theme},
    input::Device,
    store::{PerCent, Settings},
};

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// How many ticks of its past a trail shows.
const TRAIL_TICKS: usize = 14;
/// Many blows in a row must not make the game stutter.
const TICKS_BETWEEN_PAUSES: u32 = 60;
const HURT_FLASH_SECONDS: f32 = 0.1;

/// Turns a world and its events into pictures and sounds. Nothing here feeds back into the world.
#[derive(Default)]
pub struct Show {
    cues: Cues,
    words: Words,
    /// For each layer of the backdrop.
    scroll: Vec<Scroll>,
    /// The latest places, newest last.
    trails: HashMap<EntityId, Vec<Vec2>>,
    /// How much light is still on each entity that was hurt, from 1 down to 0.
    flashes: HashMap<EntityId, f32, FnvBuildHasher>,
    sounds: Vec<SoundRequest>,
    /// The ticks of a cue's pause that are left, and those until there can be another.
    pause_left: u32,
    pause_cooldown: u32,
    pub(crate) settings: Settings,
    /// What hints are worded for: those for all, and then those for each seat.
    pub(crate) devices: [Device; limits::PLAYERS + 1],
    /// The score to beat.
    pub(crate) best: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct Scroll {
    offset: f32,
    /// By how much that changed in the last tick.
    step: f32,
}

impl Show {
    /// Takes in one step of a run, with the events that it reported.
    pub fn follow(&mut self, run: &Run, events: &[Event]) {
        let (world, content) = (run.world(), run.world().content());
        self.pass(TICK);
        self.pause_cooldown = self.pause_cooldown.saturating_sub(1);
        for event in events {
            match event {
                Event::Cue(cue, subject) => {
                    let cue = &content[*cue];
                    self.cues.start(cue, subject);
                    self.say(run, cue, subject);
                    let semitones = cue
                        .rise
                        .map_or(0.0, |rise| (rise.step * world.counter(rise.counter) as f32).clamp(0.0, rise.most));
                    self.sounds.extend(cue.sound.map(|sound| SoundRequest { sound, semitones }));
                    if self.pause_left == 0 && self.pause_cooldown == 0 {
                        self.pause_left = (cue.pause.ticks as f32 * self.shaking()) as u32;
                    }
                }
                Event::Refused { lacking, .. } => {
                    let text = world.mode().texts.lacking.replace("{counter}", world.counter_name(*lacking));
                    self.words.announce(Saying { text, tint: theme::BAD });
                }
                Event::Hurt { entity, .. } => self.flashes.extend([(*entity, 1.0)]),
                _ => {}
            }
        }
        self.scroll.resize(backdrop(world).len(), Scroll::default());
        for (layer, Scroll { offset, step }) in backdrop(world).iter().zip(&mut self.scroll) {
            *step = layer.speed.0 * layer.speed_counter.map_or(1.0, |counter| world.counter(counter) as f32) * TICK;
            *offset = (*offset + *step).rem_euclid(world.mode().field.0.y);
        }
        self.trails.retain(|&id, _| world.entity(id).is_some());
        for entity in world
            .crowds()
            .filter(|crowd| crowd.clone().next().is_some_and(|first| first.look().trail.is_some()))
            .flatten()
        {
            let trail = self.trails.entry(entity.id()).or_default();
            trail.drain(..trail.len().saturating_sub(TRAIL_TICKS - 1));
            trail.push(entity.position_between_ticks(0.0));
        }
    }

    fn say(&mut self, run: &Run, cue: &Cue, subject: &Subject) {
        let (wording, view) = (Wording::of(run, self), run.world().view(1.0));
        let name = subject.kind.map_or("", |kind| &run.world().content()[kind].name);
        let [text, banner, hint] = [&cue.text, &cue.banner, &cue.hint].map(|words| {
            let own = words.replace("{amount}", &number(subject.amount.round().into()));
            let text = own.split("{kind}").map(|part| wording.fill(part)).collect::<Vec<_>>().join(name);
            Saying { text, tint: Tint::or(cue.color, theme::TEXT) }
        });
        let height = cue.text_size.0 * self.settings.factor(PerCent::TextSize);
        self.words.float(text, subject.at, height, Rect::at(view.corner, view.size));
        self.words.announce(banner);
        self.words.hint(hint);
    }

    /// Whether a cue has the picture stand still for the next tick, which is then spent.
    pub(crate) fn takes_pause(&mut self) -> bool {
        let pauses = self.is_pausing();
        if pauses {
            (self.pause_left, self.pause_cooldown) = (self.pause_left - 1, TICKS_BETWEEN_PAUSES);
        }
        pauses
    }

    pub(crate) fn is_pausing(&self) -> bool {
        self.pause_left > 0
    }

    fn shaking(&self) -> f32 {
        self.settings.factor(PerCent::Shake)
    }

    fn flashing(&self) -> f32 {
        self.settings.factor(PerCent::Flashing)
    }

    /// Lets time pass for what is only for show, while the world stands still.
    pub fn pass(&mut self, seconds: f32) {
        self.cues.pass(seconds);
        self.words.pass(seconds);
        self.flashes.retain(|_, light| {
            *light -= seconds / HURT_FLASH_SECONDS;
            *light > 0.0
        });
    }

    /// Whether anything that is only for show is still moving.
    pub fn is_busy(&self) -> bool {
        self.cues.is_busy() || self.words.is_busy() || !self.flashes.is_empty()
    }

    /// The sounds asked for since the last call.
    pub fn take_sounds(&mut self) -> Vec<SoundRequest> {
        std::mem::take(&mut self.sounds)
    }

    /// Forgets what refers to content, for when that has been reloaded.
    pub fn forget_content(&mut self) {
        (self.cues, self.sounds) = Default::default();
    }

    /// Draws all of the field and its entities, as an editor shows them: without the camera, and with only the decoration
    /// that `scenery` draws behind them.
    pub fn draw_whole_field(&self, scene: &mut Scene, world: &World, view: Viewport, scenery: impl FnOnce(&mut Scene)) {
        field::draw_whole(self, scene, world, view, scenery);
    }

    /// Draws what the camera sees of the field, a share of the way from the last tick to this one.
    pub fn draw_field(&self, scene: &mut Scene, world: &World, view: Viewport, share: f32) {
        field::draw(self, scene, world, view, share, |_| {});
        self.words.draw_across(scene, world.mode().field.0, 0.0, 1.0);
    }

    /// Draws the field in its frame, with the HUD.
    pub fn draw(&self, scene: &mut Scene, run: &Run, view: Viewport, share: f32) {
        self.draw_in(scene, run, &Layout::wide(run.world().mode(), view), share);
    }

    /// About where [`draw`](Self::draw) puts a part of the HUD, in the field's coordinates.
    pub fn outline_of(&self, run: &Run, part: &HudPart) -> Rect {
        hud::outline(Wording::of_field(run, self), part)
    }

    pub(crate) fn draw_in(&self, scene: &mut Scene, run: &Run, layout: &Layout, share: f32) {
        let (world, mode, wording) = (run.world(), run.world().mode(), Wording::of_field(run, self));
        scene.set_font(world.content(), mode.font);
        scene.set_view(layout.view);
        match layout.columns {
            Some(_) => scene.veil(theme::MARGIN),
            None => scene.slab(Rect::of_view(mode), 0.0, theme::MARGIN),
        }
        scene.slab(Rect::at(Vec2::ZERO, mode.field.0).grown(1.5), 0.0, theme::EDGE);
        let (field, text_size) = (Rect::at(Vec2::ZERO, mode.field.0), self.settings.factor(PerCent::TextSize));
        let bounds = Bounds { least_text: layout.least_text, text_size, ..Bounds::default() };
        let is_under = |part: &HudPart| part.behind && field.contains(hud::anchor(part));
        field::draw(self, scene, world, layout.view, share, |scene| hud::draw(scene, wording, is_under, bounds));
        let is_beside = |part: &HudPart| layout.columns.is_some() && !between_margins(mode).contains(hud::anchor(part));
        hud::draw(scene, wording, |part| !is_under(part) && !is_beside(part), bounds);
        self.words.draw_across(scene, field.size(), layout.least_text, text_size);
        let parts = world.content()[world.level()].hud_in(mode);
        let shown =
            parts.filter(|part| layout.columns.is_some() && !is_backing(mode, part) && hud::is_shown(world, part));
        let anchors = Vec::from_iter(shown.map(hud::anchor));
        let is_in_use = |column: &&Column| anchors.iter().any(|&anchor| column.piece.contains(anchor));
        for &Column { piece, view } in layout.columns.iter().flatten().filter(is_in_use) {
            scene.set_view(view);
            scene.clip(Some(piece));
            let is_behind =
                |part: &HudPart| is_backing(mode, part) && piece.contains(hud::anchor(part).with_y(piece.min.y));
            hud::draw(
                scene,
                wording,
                |part| is_behind(part) || piece.contains(hud::anchor(part)),
                Bounds { floor: piece.max.y, ..bounds },
            );
        }
        scene.set_view(layout.view);
        scene.clip(None);
    }
}

fn backdrop(world: &World) -> &[Backdrop] {
    world.content()[world.level()].backdrop_in(world.mode())
}
