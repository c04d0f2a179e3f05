//! Plays an entity that turns and thrusts.

use glam::Vec2;

use super::{Bot, Intent, dodge::Threats};
use crate::{
    Entity, Input, World,
    defs::Pilot,
    sim::{TICK, angle_between},
};

impl Bot {
    pub(super) fn choose_course(&mut self, world: &World, me: Entity, pilot: Pilot) -> Intent {
        let hints = &world.mode().autoplay;
        let shot_speed = hints.shot.map_or(f32::INFINITY, |shot| world.content()[shot].stats.speed);
        let ways = world.with_any_tag(&hints.targets).map(|target| {
            let way = lead(me.position(), target, shot_speed) - me.position();
            let closing = (me.velocity() - target.velocity()).dot(way.normalize_or_zero());
            let turning = angle_between(me.facing(), way).0.abs() / pilot.turn_rate.0.abs().max(1.0);
            (way, me.gap_to(&target) - closing + 200.0 * turning)
        });
        let wobble = Vec2::new(self.wobble(), self.wobble());
        let goal = ways.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(me.facing(), |(way, _)| way + wobble);
        let threats = Threats::around(world, me, me.stats().speed);
        let danger = |velocity: Vec2| threats.danger(velocity * 10.0, velocity.length());
        let coasting = danger(me.velocity());
        let thrusting = coasting > 0.8 && danger(me.velocity() + me.facing() * pilot.power.0 * 0.4) < coasting / 2.0;
        Intent { goal, thrusting }
    }

    pub(super) fn pilot(&self, world: &World, me: Entity, pilot: Pilot, mut input: Input) -> Input {
        if let Some(axis) = world.axis(pilot.axis) {
            input = input.pushing(axis, angle_between(me.facing(), self.doing.goal).0 / (pilot.turn_rate.0 * TICK));
        }
        world.action(pilot.thrust).filter(|_| self.doing.thrusting).map_or(input, |thrust| input.holding(thrust))
    }
}

/// Where a target will be when a shot from a place reaches it.
pub(super) fn lead(from: Vec2, target: Entity, shot_speed: f32) -> Vec2 {
    let refine =
        |place: Vec2, _| target.position() + target.velocity() * (place.distance(from) / shot_speed.max(1.0)).min(3.0);
    (0..3).fold(target.position(), refine)
}
