//! Draws one entity's look.

use glam::Vec2;
use mortar_engine::{
    Content, Entity, LookState, TICKS_PER_SECOND, World,
    defs::{Id, Kind, Look, Ornament, Shape, Share, Sprite},
};

use crate::draw::{Fit, Moment, Scene, Style, Tint, Viewport};

impl Scene {
    /// Draws a kind as it would first look in a world, scaled and faded. One that starts unseen shows faintly.
    pub fn kind(&mut self, world: &World, view: Viewport, kind: Id<Kind>, at: Vec2, scale: f32, opacity: f32) {
        self.set_view(view);
        let kind = &world.content()[kind];
        let pose = Pose::of_kind(kind, world, at);
        self.faint_look(world, kind, Pose { size: pose.size * scale, scale: pose.scale * scale, ..pose }, opacity);
    }

    /// The same for a cell of a grid, given the kinds in the cells above it, to its right, below it and to its left.
    pub fn cell(
        &mut self,
        world: &World,
        view: Viewport,
        kind: Id<Kind>,
        at: Vec2,
        beside: [Option<Id<Kind>>; 4],
        opacity: f32,
    ) {
        self.set_view(view);
        let kind = &world.content()[kind];
        self.faint_look(world, kind, Pose::of_cell(kind, world, at, beside), opacity);
    }

    /// The same as it is in play, where it is as old as the level.
    pub(super) fn scenery(
        &mut self,
        world: &World,
        view: Viewport,
        kind: Id<Kind>,
        at: Vec2,
        beside: [Option<Id<Kind>>; 4],
    ) {
        self.set_view(view);
        let kind = &world.content()[kind];
        let pose =
            Pose { age: world.tick() as f32 / TICKS_PER_SECOND as f32, ..Pose::of_cell(kind, world, at, beside) };
        let style =
            Style { is_tile: pose.size == world.lattice().cell.0, ..Tint::or(kind.look.tint, Tint::WHITE).into() };
        draw_look(self, world.content(), &kind.look, pose, style);
    }

    /// Draws a piece of decoration that is placed freely.
    pub fn ornament(&mut self, world: &World, view: Viewport, ornament: &Ornament) {
        self.set_view(view);
        let kind = &world.content()[ornament.kind];
        let mut pose = Pose::of_kind(kind, world, ornament.at.0);
        (pose.age, pose.look_state.angle) = (world.tick() as f32 / TICKS_PER_SECOND as f32, ornament.rotation.0);
        draw_look(self, world.content(), &kind.look, pose, Tint::or(kind.look.tint, Tint::WHITE).into());
    }

    fn faint_look(&mut self, world: &World, kind: &Kind, pose: Pose, opacity: f32) {
        let mut look = kind.look;
        look.opacity = look.opacity.map(|own| Share(own.0.max(0.35)));
        let style = Style {
            is_tile: pose.size == world.lattice().cell.0,
            ..Tint::or(look.tint, Tint::WHITE).faded(opacity).into()
        };
        match kind.shape {
            Shape::Capsule(from, to, radius) => draw_line(
                self,
                world.content(),
                &look,
                pose,
                [from.0, to.0].map(|end| end * pose.scale),
                radius.0 * pose.scale,
                style,
            ),
            _ => draw_look(self, world.content(), &look, pose, style),
        }
    }
}

/// `joins` is given each side's number and the middle of the cell there.
pub(super) fn joining_frame(world: &World, look: &Look, at: Vec2, joins: impl Fn(usize, Vec2) -> bool) -> i64 {
    let beside = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| at + way * world.lattice().cell.0);
    let is_off_field = |place: Vec2| place.min_element() < 0.0 || place.cmpgt(world.field()).any();
    (0..4)
        .filter(|&side| look.autotile_edges != Some(false) && is_off_field(beside[side]) || joins(side, beside[side]))
        .map(|side| 1 << side)
        .sum()
}

/// Where and how an entity stands, or stood.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub at: Vec2,
    pub size: Vec2,
    pub scale: f32,
    pub facing: Vec2,
    pub age: f32,
    pub look_state: LookState,
}

impl Pose {
    fn of_kind(kind: &Kind, world: &World, at: Vec2) -> Self {
        let facing = Vec2::from_angle(kind.heading.0.to_radians()).rotate(Vec2::NEG_Y);
        Self {
            at,
            size: kind.size(world.lattice().cell.0),
            scale: kind.stats.size,
            facing,
            age: 0.0,
            look_state: LookState::default(),
        }
    }

    fn of_cell(kind: &Kind, world: &World, at: Vec2, beside: [Option<Id<Kind>>; 4]) -> Self {
        let (mut pose, joins) = (Self::of_kind(kind, world, at), |tag, other| world.content().is_tagged(other, tag));
        pose.look_state.frame = kind.look.autotile.map(|tag| {
            joining_frame(world, &kind.look, at, |side, _| beside[side].is_some_and(|other| joins(tag, other)))
        });
        pose
    }

    /// A share of the way from the last tick to this one.
    pub fn of(entity: Entity, share: f32) -> Self {
        let (at, size, scale) = (entity.position_between_ticks(share), entity.size(), entity.stats().size);
        Self { at, size, scale, facing: entity.facing(), age: entity.age(), look_state: entity.look_state() }
    }
}

/// One piece of a capsule or a chain: its picture along that from left to right or, without one, a line in its tint.
pub(super) fn draw_line(
    scene: &mut Scene,
    content: &Content,
    look: &Look,
    mut pose: Pose,
    ends: [Vec2; 2],
    radius: f32,
    style: Style,
) {
    let [from, to] = ends.map(|end| pose.at + end);
    if look.sprite.is_none() {
        return scene.line([from, to], radius, style.tint.faded(look.opacity.map_or(1.0, |opacity| opacity.0)));
    }
    // Rounded, so that turning does not make a new size to rasterise.
    (pose.at, pose.size) = (from.midpoint(to), Vec2::new(from.distance(to).round(), 0.0) + 2.0 * radius.max(1.0));
    pose.look_state.angle += (to - from).to_angle().to_degrees();
    draw_look(scene, content, look, pose, style);
}

pub(super) fn draw_look(scene: &mut Scene, content: &Content, look: &Look, pose: Pose, style: Style) {
    let pulse = if look.blinks == Some(true) { 0.6 + 0.35 * (pose.age * 18.0).sin() } else { 1.0 };
    let opacity = look.opacity.map_or(1.0, |opacity| opacity.0) * pulse;
    let heading = if look.turns == Some(true) { Vec2::NEG_Y.angle_to(pose.facing) } else { 0.0 };
    let turn =
        heading + pose.look_state.angle.to_radians() + look.spin.map_or(0.0, |rate| (rate.0 * pose.age).to_radians());
    let fit = look.scale.map_or(Fit::Stretch(pose.size), |scale| Fit::Natural(scale.0 * pose.scale));
    let zoom = pose.look_state.zoom.unwrap_or(1.0);
    let badge = (look.badge, Tint::WHITE.faded(style.tint.0.w), false);
    for (sprite, tint, is_bleached) in [(look.sprite, style.tint, look.bleached == Some(true)), badge] {
        if let Some(sprite) = sprite.filter(|_| opacity > 0.0) {
            scene.sprite(
                content,
                sprite,
                moment(&content[sprite], pose),
                pose.at,
                fit,
                Style {
                    tint: tint.faded(opacity),
                    turn,
                    is_mirrored: pose.look_state.flip,
                    is_bleached,
                    zoom,
                    is_tile: style.is_tile && zoom == 1.0,
                    ..style
                },
            );
        }
    }
}

fn moment(sheet: &Sprite, Pose { age, look_state, .. }: Pose) -> Moment {
    let animation =
        look_state.animation.and_then(|name| sheet.animations.get(name)).copied().unwrap_or(sheet.all_frames());
    Moment::Frame(look_state.frame.map_or_else(|| sheet.frame_after(animation, age), |step| animation.frame(step)))
}
