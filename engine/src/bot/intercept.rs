//! Works out where to stand so as to send something back towards the targets. Places here are in a [`Frame`].

use glam::Vec2;

use super::{Bot, frame::Frame};
use crate::{
    Entity, EntityId, World,
    defs::Degrees,
    sim::{UP, turned},
};

/// How far ahead it follows a flight, in px.
const SIGHT: f32 = 2000.0;

/// Where and when something will reach the controlled entity's line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub x: f32,
    pub seconds: f32,
}

/// How it means to meet one arrival.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    entity: EntityId,
    landing: f32,
    /// From the middle of the controlled entity to the place of contact.
    contact: f32,
}

impl Bot {
    /// Where to be, and by when, for the next arrival that can be reached.
    pub(super) fn interception(&mut self, world: &World, frame: Frame, me: Entity, speed: f32) -> Option<Arrival> {
        let flying = world.with_any_tag(&world.mode().autoplay.intercept).filter(|other| other.parent().is_none());
        let urgency = |arrival: &Arrival| {
            let reachable =
                (arrival.x - frame.position(me).x).abs() - frame.size(me).x / 2.0 <= speed * arrival.seconds;
            arrival.seconds + if reachable { 0.0 } else { 100.0 }
        };
        let arrivals = flying.take(32).filter_map(|other| Some((other, arrival(frame, me, other)?)));
        let (other, arrival) = arrivals.min_by(|a, b| urgency(&a.1).total_cmp(&urgency(&b.1)))?;
        if arrival.seconds > 0.7 {
            self.plan = None;
            return Some(arrival);
        }
        let holds = |plan: &Plan| plan.entity == other.id() && (plan.landing - arrival.x).abs() < 4.0;
        let plan = self.plan.filter(holds).unwrap_or_else(|| {
            let miss = self.wobble() * other.velocity().length() / 400.0;
            Plan {
                entity: other.id(),
                landing: arrival.x,
                contact: self.best_contact(world, frame, me, other, arrival.x) + miss,
            }
        });
        self.plan = Some(plan);
        Some(Arrival { x: arrival.x - plan.contact, ..arrival })
    }

    /// Tries a fan of rebounds, and picks the one that reaches a target soonest or, failing that, any.
    fn best_contact(&mut self, world: &World, frame: Frame, me: Entity, other: Entity, landing: f32) -> f32 {
        const TRIES: usize = 15;
        let Some(widest) = me.surface().steer else { return 0.0 };
        let (hints, reach) = (&world.mode().autoplay, (frame.size(me).x + frame.size(other).x) / 2.0);
        let start = Vec2::new(landing, line_of(frame, me, other) - 1.0);
        let (half, width) = (frame.size(me).x / 2.0, frame.field.x);
        let mut best = (f32::INFINITY, 0.0);
        for attempt in 0..TRIES {
            let share = self.ability.daring * (2.0 * (attempt as f32 + self.dice.unit()) / TRIES as f32 - 1.0);
            let mut flown = 0.0;
            let direction = turned(UP, Degrees(widest.0 * share));
            let mut legs = other
                .forecast_from(frame.place_in_field(start), frame.way_in_field(direction), SIGHT)
                .take_while(|leg| frame.place(leg.from).y <= start.y + 1.0);
            let target = legs.find_map(|leg| {
                flown += leg.from.distance(leg.to);
                world.entity(leg.hit?).filter(|hit| hints.targets.iter().any(|&tag| hit.has(tag)))
            });
            // What is wounded is finished first, since it may heal.
            let cost = match target.map(|target| (target.health() / target.stats().health.max(1.0)).max(0.3)) {
                Some(strength) => flown * strength * strength * self.dice.between(1.0, 1.5),
                None => SIGHT * self.dice.between(2.0, 3.0),
            };
            if cost < best.0 && (half..=width - half).contains(&(landing - share * reach)) {
                best = (cost, share * reach);
            }
        }
        best.1
    }
}

/// The height of something's centre when it meets the controlled entity from above.
fn line_of(frame: Frame, me: Entity, other: Entity) -> f32 {
    frame.position(me).y - (frame.size(me).y + frame.size(other).y) / 2.0
}

fn arrival(frame: Frame, me: Entity, other: Entity) -> Option<Arrival> {
    // Taken a little above the line, so that a forecast which ends on the controlled entity still crosses it.
    let (line, speed) = (line_of(frame, me, other) - 0.5, other.velocity().length());
    let position = frame.position(other);
    if speed < 1.0 || position.y > frame.position(me).y {
        return None;
    }
    if position.y > line && frame.velocity(other).y > 0.0 {
        return Some(Arrival { x: position.x, seconds: 0.0 });
    }
    let mut flown = 0.0;
    for leg in other.forecast(SIGHT) {
        let (from, to) = (frame.place(leg.from), frame.place(leg.to));
        let length = from.distance(to);
        if from.y <= line && to.y > line {
            let share = (line - from.y) / (to.y - from.y);
            return Some(Arrival { x: from.lerp(to, share).x, seconds: (flown + length * share) / speed });
        }
        flown += length;
    }
    Some(Arrival { x: position.x, seconds: SIGHT / speed })
}
