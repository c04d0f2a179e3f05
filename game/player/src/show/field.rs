//! Draws the backdrop and the entities.

use glam::Vec2;
use mortar_engine::{
    Content, Entity, Posture, World,
    defs::{Id, Kind, Look, Overlay, Share, Sprite},
};

use super::{Scroll, Show, backdrop};
use crate::draw::{Fit, Moment, Rect, Scene, Style, Tint, Viewport, theme};

/// Entities from this layer up are drawn over everything that cues show, so that nothing can hide them.
const ABOVE_PARTICLES: i8 = 5;
/// An entity larger than this has its later stages rasterised ahead of time.
const LARGE: f32 = 100.0;

pub(super) fn draw(show: &Show, scene: &mut Scene, world: &World, view: Viewport, share: f32) {
    let (content, field) = (world.content(), Rect::at(Vec2::ZERO, world.mode().field.0));
    scene.set_view(view);
    scene.clip(Some(field));
    scene.slab(field, 0.0, theme::SURROUND);
    draw_backdrop(show, scene, world, view, share);

    scene.set_view(Viewport { origin: view.origin + show.cues.shake() * show.shaking() * view.scale, ..view });
    let seen = Rect { min: view.to_point(Vec2::ZERO).max(field.min), max: view.to_point(scene.size()).min(field.max) };
    let mut crowds: Vec<_> = world.crowds().filter_map(|crowd| Some((crowd.clone().next()?, crowd))).collect();
    crowds.sort_by_key(|(first, _)| first.look().layer.unwrap_or(0));
    let draw_those = |scene: &mut Scene, wanted: &dyn Fn(&Entity) -> bool| {
        for (first, crowd) in crowds.iter().filter(|(first, _)| wanted(first)) {
            let reach =
                seen.grown(if first.look().scale.is_some() { f32::INFINITY } else { first.size().max_element() });
            draw_crowd(
                show,
                scene,
                world,
                crowd.clone().filter(move |entity| reach.contains(entity.position())),
                share,
            );
        }
    };
    draw_those(scene, &|entity| entity.look().layer < Some(ABOVE_PARTICLES));
    show.cues.draw_particles(scene, content);
    show.cues.draw_over(scene, field, show.flashing());
    draw_those(scene, &|entity| entity.look().layer >= Some(ABOVE_PARTICLES));

    for Overlay { color, reveals, .. } in
        world.statuses().iter().filter_map(|held| content[held.status].overlay.as_ref())
    {
        scene.veil((*color).into());
        draw_those(scene, &|entity| reveals.iter().any(|&tag| entity.has(tag)));
    }
    scene.set_view(view);
    scene.clip(None);
}

fn draw_backdrop(show: &Show, scene: &mut Scene, world: &World, view: Viewport, share: f32) {
    // In whole pixels, so that the two copies of a scrolling layer meet exactly.
    let size = (world.mode().field.0 * view.scale).round().max(Vec2::ONE) / view.scale;
    for (index, layer) in backdrop(world).iter().enumerate() {
        let Scroll { offset, step } = show.scroll.get(index).copied().unwrap_or_default();
        let offset = ((offset - step * (1.0 - share)).rem_euclid(size.y) * view.scale).round() / view.scale;
        for top in [offset, offset - size.y].into_iter().filter(|&top| top > -size.y) {
            let centre = size / 2.0 + Vec2::Y * top;
            let (age, tint) = (
                Moment::Age(world.tick() as f32 / mortar_engine::TICKS_PER_SECOND as f32),
                Tint::or(layer.tint, Tint::WHITE),
            );
            scene.sprite(world.content(), layer.sprite, age, centre, Fit::Stretch(size), tint.into());
        }
    }
}

/// Draws all their lights, then their sprites, then their badges, so that the draw calls do not grow with their number
/// even if those lie in different textures.
fn draw_crowd<'w>(
    show: &Show,
    scene: &mut Scene,
    world: &World,
    crowd: impl Iterator<Item = Entity<'w>> + Clone,
    share: f32,
) {
    let (content, Some(first)) = (world.content(), crowd.clone().next()) else { return };
    let mut look = if show.flashing() < 1.0 { steadied(*first.look()) } else { *first.look() };
    if look.guide.is_some() || look.trail.is_some() || look.glow.is_some() {
        crowd.clone().for_each(|entity| draw_lights(show, scene, &entity, share));
    }
    foresee_stages(scene, content, &first);
    let (tint, size, scale) = (Tint::or(look.tint, Tint::WHITE), first.size(), first.stats().size);
    let is_tile = size == world.lattice().cell.0 && first.velocity() == Vec2::ZERO;
    let is_seen = look.opacity.is_none_or(|opacity| opacity.0 > 0.0);
    for part in [(look.sprite, None), (None, look.badge)] {
        let Some(sprite) = part.0.or(part.1).filter(|_| is_seen) else { continue };
        (look.sprite, look.badge) = part;
        let draw = |scene: &mut Scene, entity: Entity| {
            let at = entity.position_between_ticks(share);
            let pose = Pose { at, size, scale, facing: entity.facing(), age: entity.age(), posture: entity.posture() };
            let flash = show.flashes.get(&entity.id()).map_or(0.0, |light| 0.7 * light * show.flashing());
            draw_look(scene, content, &look, pose, Style { flash, is_tile, ..tint.into() });
        };
        let is_sheet = content[sprite].columns.0 * content[sprite].rows.0 > 1;
        let changes =
            is_sheet || look.blinks == Some(true) || look.spin.is_some() || look.flip.is_some() || look.angle.is_some();
        if changes || look.turns == Some(true) || content.about(sprite).asset.is_none() {
            crowd.clone().for_each(|entity| draw(scene, entity));
            continue;
        }
        let is_lit = |entity: &Entity| show.flashes.contains_key(&entity.id());
        let mut alike = crowd.clone().filter(|entity| !is_lit(entity));
        if let Some(first) = alike.next() {
            draw(scene, first);
            scene.repeat_at(alike.map(|entity| entity.position_between_ticks(share)));
        }
        if !show.flashes.is_empty() {
            crowd.clone().filter(is_lit).for_each(|entity| draw(scene, entity));
        }
    }
}

fn draw_lights(show: &Show, scene: &mut Scene, entity: &Entity, share: f32) {
    let (look, at) = (entity.look(), entity.position_between_ticks(share));
    if let Some(length) = look.guide {
        draw_guide(scene, entity, length.0);
    }
    if let Some((color, trail)) = look.trail.and_then(|color| Some((color, show.trails.get(&entity.id())?))) {
        for (index, &place) in trail.iter().enumerate().filter(|(_, place)| place.distance(at) > 1.0) {
            let strength = (index + 1) as f32 / trail.len() as f32;
            scene.glow(
                place,
                Vec2::splat(entity.size().min_element() * (0.7 + strength)),
                Tint::from(color).faded(strength),
            );
        }
    }
    if let Some(color) = look.glow {
        scene.glow(at, entity.size() + 2.2 * entity.size().min_element(), color.into());
    }
}

/// Draws them unseen, so that a large picture is rasterised by the time that its stage comes.
fn foresee_stages(scene: &mut Scene, content: &Content, entity: &Entity) {
    for stage in content[entity.kind()].stages.iter().filter(|_| entity.size().max_element() > LARGE) {
        let scale = stage.changes.look.scale.or(entity.look().scale);
        let fit = scale.map_or(Fit::Stretch(entity.size()), |scale| Fit::Natural(scale.0 * entity.stats().size));
        let unseen = Tint::WHITE.faded(0.0);
        stage
            .changes
            .look
            .sprite
            .into_iter()
            .for_each(|sprite| scene.picture(content, sprite, entity.position(), fit, unseen));
    }
}

/// What blinks is faint instead.
fn steadied(mut look: Look) -> Look {
    if look.blinks.take() == Some(true) {
        look.opacity = Some(Share(0.6 * look.opacity.map_or(1.0, |opacity| opacity.0)));
    }
    look
}

impl Scene {
    /// Draws a kind as it would first look in a world, scaled and faded. One that starts unseen shows faintly.
    pub fn kind(&mut self, world: &World, view: Viewport, kind: Id<Kind>, at: Vec2, scale: f32, opacity: f32) {
        let kind = &world.content()[kind];
        let mut look = kind.look;
        look.opacity = look.opacity.map(|own| Share(own.0.max(0.35)));
        let facing = Vec2::from_angle(kind.heading.0.to_radians()).rotate(Vec2::NEG_Y);
        let pose = Pose {
            at,
            size: kind.size(world.lattice().cell.0) * scale,
            scale: kind.stats.size * scale,
            facing,
            age: 0.0,
            posture: Posture::default(),
        };
        self.set_view(view);
        draw_look(self, world.content(), &look, pose, Tint::or(look.tint, Tint::WHITE).faded(opacity).into());
    }
}

/// Where and how an entity stands, or stood.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub at: Vec2,
    pub size: Vec2,
    pub scale: f32,
    pub facing: Vec2,
    pub age: f32,
    pub posture: Posture,
}

pub(super) fn draw_look(scene: &mut Scene, content: &Content, look: &Look, pose: Pose, style: Style) {
    let pulse = if look.blinks == Some(true) { 0.6 + 0.35 * (pose.age * 18.0).sin() } else { 1.0 };
    let opacity = look.opacity.map_or(1.0, |opacity| opacity.0) * pulse;
    let heading = if look.turns == Some(true) { Vec2::NEG_Y.angle_to(pose.facing) } else { 0.0 };
    let turn =
        heading + pose.posture.angle.to_radians() + look.spin.map_or(0.0, |rate| (rate.0 * pose.age).to_radians());
    let fit = look.scale.map_or(Fit::Stretch(pose.size), |scale| Fit::Natural(scale.0 * pose.scale));
    for (sprite, tint) in [(look.sprite, style.tint), (look.badge, Tint::WHITE.faded(style.tint.0.w))] {
        if let Some(sprite) = sprite.filter(|_| opacity > 0.0) {
            scene.sprite(
                content,
                sprite,
                moment(&content[sprite], pose),
                pose.at,
                fit,
                Style { tint: tint.faded(opacity), turn, is_mirrored: pose.posture.flip, ..style },
            );
        }
    }
}

fn moment(sheet: &Sprite, Pose { age, posture, .. }: Pose) -> Moment {
    let (first, frames, frame_time) = match posture.animation.and_then(|name| sheet.animations.get(name)) {
        Some(animation) => (animation.first.0, animation.frames.0, animation.frame_time.unwrap_or(sheet.frame_time)),
        None => (0, sheet.columns.0 * sheet.rows.0, sheet.frame_time),
    };
    let played = if frame_time.ticks == 0 { 0 } else { (age / frame_time.get()) as i64 };
    Moment::Frame(first + posture.frame.unwrap_or(played).rem_euclid(frames.into()) as u32)
}

fn draw_guide(scene: &mut Scene, entity: &Entity, length: f32) {
    const GAP: f32 = 14.0;
    let (mut flown, mut next) = (0.0, GAP);
    for leg in entity.forecast(length) {
        let end = flown + leg.from.distance(leg.to);
        while next < end {
            let dot = Rect::around(leg.from.move_towards(leg.to, next - flown), Vec2::splat(4.0));
            scene.slab(dot, 2.0, theme::TEXT.faded(0.7 * (1.0 - next / length) + 0.1));
            next += GAP;
        }
        flown = end;
    }
}
