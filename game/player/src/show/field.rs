//! Draws the entities, between the backdrop and what cues show.

use std::{cell::Cell, collections::HashSet};

use fnv::FnvBuildHasher;
use glam::{IVec2, Vec2};
use mortar_engine::{
    Content, Entity, World,
    defs::{Look, Overlay, Shape, Share},
};

use super::{
    Show,
    look::{Pose, draw_line, draw_look, joining_frame},
    scenery,
};
use crate::draw::{Fit, Rect, Scene, Style, Tint, Viewport, theme};

/// The cells in sight that hold something with the tag that a look joins.
type Joined = HashSet<IVec2, FnvBuildHasher>;

/// In a large level, a picture that reaches further than this beyond its shape may show late.
const OVERHANG: f32 = 128.0;
/// Entities from this layer up are drawn over everything that cues show, so that nothing can hide them.
const ABOVE_PARTICLES: i8 = 5;
/// An entity larger than this has its later stages rasterised ahead of time.
const LARGE: f32 = 100.0;

/// What the camera sees. `screen` says where the view lies, and `behind` draws what entities pass in front of.
pub(super) fn draw(
    show: &Show,
    scene: &mut Scene,
    world: &World,
    screen: Viewport,
    share: f32,
    behind: impl Fn(&mut Scene),
) {
    let frame = Rect::at(Vec2::ZERO, world.mode().field.0);
    scene.set_view(screen);
    scene.clip(Some(frame));
    scene.slab(frame, 0.0, theme::SURROUND);
    scenery::draw_backdrop(show, scene, world, screen, share);
    if scene.has_high_contrast {
        scene.veil(theme::TROUGH.faded(0.7));
    }
    let shaken = Viewport { origin: screen.origin + show.cues.shake() * show.shaking() * screen.scale, ..screen };
    let (view, shown) = (shaken.through_camera(world, share), world.view(share));
    let shown = Rect::at(shown.corner, shown.size);
    draw_entities(show, scene, world, view, shown, share, &|scene, gap| match gap {
        Gap::BehindAll => scenery::draw_decoration(scene, world, shaken, share, false),
        Gap::AboveScenery => {
            scene.set_view(screen);
            behind(scene);
        }
        Gap::BelowHighLayers => {
            scenery::draw_decoration(scene, world, shaken, share, true);
            scene.set_view(view);
            show.cues.draw_particles(scene, world.content());
            show.cues.draw_over(scene, show.flashing());
            show.words.draw_floating(scene);
        }
    });
    scene.set_view(screen);
    scene.clip(None);
}

/// All of the field, without the camera. `scenery` draws what lies between the backdrop and the entities.
pub(super) fn draw_whole(
    show: &Show,
    scene: &mut Scene,
    world: &World,
    view: Viewport,
    scenery: impl FnOnce(&mut Scene),
) {
    let field = Rect::at(Vec2::ZERO, world.field());
    scene.set_view(view);
    scene.clip(Some(field));
    scene.slab(field, 0.0, theme::SURROUND);
    scenery::draw_backdrop_all_over(scene, world);
    scenery(scene);
    draw_entities(show, scene, world, view, field, 1.0, &|_, _| {});
    scene.clip(None);
}

/// A place among the layers of entities.
enum Gap {
    BehindAll,
    /// Above the layers below 0.
    AboveScenery,
    BelowHighLayers,
}

fn draw_entities(
    show: &Show,
    scene: &mut Scene,
    world: &World,
    view: Viewport,
    shown: Rect,
    share: f32,
    between: &dyn Fn(&mut Scene, Gap),
) {
    let seen = Rect { min: view.to_point(Vec2::ZERO).max(shown.min), max: view.to_point(scene.size()).min(shown.max) };
    let near = seen.grown(OVERHANG.max(world.lattice().cell.0.max_element()));
    let mut crowds: Vec<_> =
        world.crowds_around(near.min, near.max).filter_map(|crowd| Some((crowd.clone().next()?, crowd))).collect();
    crowds.sort_by_key(|(first, _)| first.look().layer.unwrap_or(0));
    let draw_those = |scene: &mut Scene, wanted: &dyn Fn(&Entity) -> bool| {
        scene.set_view(view);
        for (first, crowd) in crowds.iter().filter(|(first, _)| wanted(first)) {
            let joining = crowds.iter().filter(|(other, _)| first.look().autotile.is_some_and(|tag| other.has(tag)));
            let joined =
                joining.flat_map(|(_, crowd)| crowd.clone()).map(|other| cell_at(world, other.position())).collect();
            let reach = seen.grown(if first.look().scale.is_some() || first.look().zoom.is_some() {
                f32::INFINITY
            } else {
                first.size().max_element()
            });
            draw_crowd(
                show,
                scene,
                world,
                crowd.clone().filter(move |entity| reach.contains(entity.position())),
                &joined,
                share,
            );
        }
    };
    let layers = [i8::MIN..=-1, 0..=ABOVE_PARTICLES - 1, ABOVE_PARTICLES..=i8::MAX];
    for (gap, layers) in [Gap::BehindAll, Gap::AboveScenery, Gap::BelowHighLayers].into_iter().zip(layers) {
        between(scene, gap);
        draw_those(scene, &|entity| layers.contains(&entity.look().layer.unwrap_or(0)));
    }
    for Overlay { color, reveals, .. } in
        world.statuses().iter().filter_map(|held| world.content()[held.status].overlay.as_ref())
    {
        scene.veil((*color).into());
        draw_those(scene, &|entity| reveals.iter().any(|&tag| entity.has(tag)));
    }
}

fn cell_at(world: &World, place: Vec2) -> IVec2 {
    ((place - world.lattice().origin.0) / world.lattice().cell.0).floor().as_ivec2()
}

/// Draws all their lights, then their sprites, then their badges, so that the draw calls do not grow with their number
/// even if those lie in different textures.
fn draw_crowd<'w>(
    show: &Show,
    scene: &mut Scene,
    world: &World,
    crowd: impl Iterator<Item = Entity<'w>> + Clone,
    joined: &Joined,
    share: f32,
) {
    let (content, Some(first)) = (world.content(), crowd.clone().next()) else { return };
    let mut look = if show.flashing() < 1.0 { steadied(*first.look()) } else { *first.look() };
    if look.guide.is_some() || look.trail.is_some() || look.glow.is_some() {
        crowd.clone().for_each(|entity| draw_lights(show, scene, &entity, share));
    }
    foresee_stages(scene, content, &first);
    let tint = Tint::or(look.tint, Tint::WHITE);
    let is_tile = first.size() == world.lattice().cell.0 && first.velocity() == Vec2::ZERO;
    let style = |entity: Entity| {
        let flash = show.flashes.get(&entity.id()).map_or(0.0, |light| 0.7 * light * show.flashing());
        Style { flash, is_tile, ..tint.into() }
    };
    if matches!(content[first.kind()].shape, Shape::Capsule(..) | Shape::Chain(_)) {
        for entity in crowd {
            let (pose, style) = (Pose::of(entity, share), Style { is_tile: false, ..style(entity) });
            entity
                .segments_between_ticks(share)
                .for_each(|ends| draw_line(scene, content, &look, pose, ends, entity.thickness(), style));
        }
        return;
    }
    let is_seen = look.opacity.is_none_or(|opacity| opacity.0 > 0.0);
    for part in [(look.sprite, None), (None, look.badge)] {
        let Some(sprite) = part.0.or(part.1).filter(|_| is_seen) else { continue };
        (look.sprite, look.badge) = part;
        let draw = |scene: &mut Scene, entity: Entity| {
            let mut pose = Pose::of(entity, share);
            pose.look_state.angle += entity.rotation_between_ticks(share);
            if look.autotile.is_some() {
                pose.look_state.frame =
                    Some(joining_frame(world, &look, pose.at, |_, place| joined.contains(&cell_at(world, place))));
            }
            draw_look(scene, content, &look, pose, style(entity));
        };
        let is_sheet = content[sprite].columns.0 * content[sprite].rows.0 > 1;
        let changes = is_sheet
            || look.blinks == Some(true)
            || look.spin.is_some()
            || look.flip.or(look.angle).or(look.zoom).is_some();
        if changes || look.turns == Some(true) || content.about(sprite).asset.is_none() {
            crowd.clone().for_each(|entity| draw(scene, entity));
            continue;
        }
        // Most crowds have none, and so are gone through only once.
        let any_differs = Cell::new(false);
        let differs =
            |entity: &Entity| show.flashes.contains_key(&entity.id()) || entity.rotation_between_ticks(1.0) != 0.0;
        let mut alike = crowd.clone().filter(|entity| {
            let is_odd = differs(entity);
            any_differs.update(|any| any || is_odd);
            !is_odd
        });
        if let Some(first) = alike.next() {
            draw(scene, first);
            scene.repeat_at(alike.map(|entity| entity.position_between_ticks(share)));
        }
        if any_differs.get() {
            crowd.clone().filter(differs).for_each(|entity| draw(scene, entity));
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

fn draw_guide(scene: &mut Scene, entity: &Entity, length: f32) {
    const GAP: f32 = 14.0;
    let (mut flown, mut next, side) = (0.0, GAP, (entity.size().min_element() / 6.0).clamp(4.0, 8.0));
    for leg in entity.forecast(length) {
        let end = flown + leg.from.distance(leg.to);
        while next < end {
            let dot = Rect::around(leg.from.move_towards(leg.to, next - flown), Vec2::splat(side));
            scene.slab(dot, side / 2.0, theme::TEXT.faded(0.7 * (1.0 - next / length) + 0.1));
            next += GAP;
        }
        flown = end;
    }
}
