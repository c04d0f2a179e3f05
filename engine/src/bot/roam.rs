//! Plays an entity that walks or steps. It makes for the nearest prize or target, or else keeps another player company.

use glam::Vec2;

use super::Bot;
use crate::{
    Entity, Input, World,
    defs::{Axis, Step, Walk},
};

impl Bot {
    /// The way that it is to go.
    pub(super) fn choose_step(&self, world: &World, me: Entity) -> Vec2 {
        let reach = 3.0 * world.lattice().cell.0.max_element();
        let threat =
            nearest(me, world.with_any_tag(&world.mode().autoplay.avoid)).filter(|threat| me.gap_to(threat) < reach);
        let refuge =
            threat.map(|threat| me.position() + (me.position() - threat.position()).normalize_or_zero() * reach);
        refuge.or(destination(world, me)).map_or(Vec2::ZERO, |place| me.way_to(place))
    }

    pub(super) fn step(&self, world: &World, step: Step, input: Input) -> Input {
        pushing(world, [step.x, step.y], self.doing.goal, input)
    }

    pub(super) fn walk(&self, world: &World, me: Entity, walk: Walk, input: Input) -> Input {
        let (way, half) = (self.doing.goal - me.position(), me.size() / 2.0);
        let push = Vec2::select(way.abs().cmpgt(half), way.signum(), Vec2::ZERO);
        let ahead = me.position() + Vec2::X * push.x * (half.x + 6.0);
        let is_hindered = me.is_blocked_at(ahead - Vec2::Y * half.y / 2.0, 1.0)
            || !me.is_blocked_at(ahead + Vec2::Y * half.y, 3.0 * half.x);
        let is_threatened =
            world.with_any_tag(&world.mode().autoplay.avoid).any(|threat| threat.distance_to(ahead) < 3.0 * half.x);
        let is_beneath = push.y < 0.0 && way.x.abs() < walk.jump_height.0;
        // It lets go now and then, or a second jump would never be pressed.
        let sets_off = (is_hindered || is_threatened || is_beneath) && self.decisions % 8 < 4;
        let jumps = if me.is_grounded() { sets_off } else { me.velocity().y < 0.0 };
        let input = pushing(world, [walk.axis, walk.climb], push.with_y(push.y.min(0.0)), input);
        walk.jump.and_then(|jump| world.action(jump)).filter(|_| jumps).map_or(input, |jump| input.holding(jump))
    }
}

pub(super) fn destination(world: &World, me: Entity) -> Option<Vec2> {
    let hints = &world.mode().autoplay;
    let aim =
        nearest(me, world.with_any_tag(&hints.collect)).or_else(|| nearest(me, world.with_any_tag(&hints.targets)));
    Some(aim.or_else(|| nearest(me, world.controlled_entities()))?.position())
}

pub(super) fn nearest<'w>(me: Entity, others: impl Iterator<Item = Entity<'w>>) -> Option<Entity<'w>> {
    others.filter(|other| other.id() != me.id()).min_by(|a, b| me.gap_to(a).total_cmp(&me.gap_to(b)))
}

fn pushing(world: &World, axes: [Option<Axis>; 2], push: Vec2, input: Input) -> Input {
    let axes = axes.into_iter().zip(push.to_array()).filter_map(|(axis, push)| Some((world.axis(axis?)?, push)));
    axes.fold(input, |input, (axis, push)| input.pushing(axis, push))
}
