//! Plays an entity that the player moves directly: weighs where it wants to be against the danger of getting there.

use glam::Vec2;

use super::{Bot, dodge::Threats, frame::Frame, pilot::lead, roam::nearest};
use crate::{Entity, Input, World, defs::Control, sim::TICK};

/// A place where it would like to be, and what missing it costs, in the units of [`Threats::danger`].
struct Wish {
    place: Vec2,
    worth: f32,
}

impl Bot {
    pub(super) fn steer(&self, world: &World, me: Entity, control: Control, input: Input) -> Input {
        let (own_speed, field) = (me.stats().speed * me.stats().tempo, world.field());
        // The axes are finer, so the pointer is only worth taking when it is faster.
        if control.pointer.0 > 1.0 {
            let place = me.position().move_towards(self.doing.goal, self.ability.hand * TICK);
            return input.pointing(if control.mirrored { field - place } else { place });
        }
        let push = (self.doing.goal - me.position()) / (own_speed * TICK).max(1e-3)
            * if control.mirrored { -1.0 } else { 1.0 };
        let axes = [(control.x, push.x), (control.y, push.y)].into_iter();
        axes.filter_map(|(axis, push)| Some((world.axis(axis?)?, push)))
            .fold(input, |input, (axis, push)| input.pushing(axis, push))
    }

    pub(super) fn choose_goal(&mut self, world: &World, me: Entity, control: Control) -> Vec2 {
        const SIDESTEPS: [f32; 9] = [0.0, 6.0, 14.0, 26.0, 42.0, 64.0, 96.0, 150.0, 230.0];
        let speed = (me.stats().speed * me.stats().tempo * control.pointer.0.max(1.0)).min(self.ability.hand);
        let (here, half) = (me.position(), me.size() / 2.0);
        let freedom = control.freedom();
        let reachable = |place: Vec2| here + (place.min(world.field() - half).max(half) - here) * freedom;
        let frame = Frame::of(control, self.home.unwrap_or(here), world.field());
        let hints = &world.mode().autoplay;
        let roams = freedom == Vec2::ONE && hints.intercept.is_empty() && hints.shot.is_none();
        let prize = nearest(me, world.with_any_tag(&hints.collect)).filter(|_| roams);
        let wish =
            prize.map_or_else(|| self.wish(world, frame, me, speed), |it| Wish { place: it.position(), worth: 0.6 });
        let wished = reachable(wish.place);
        let threats = Threats::around(world, me, speed);
        if threats.is_empty() {
            return wished;
        }
        let directions =
            [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].into_iter().filter(|direction| direction.dot(freedom) != 0.0);
        let sidesteps = directions.flat_map(|direction| SIDESTEPS.map(|length| reachable(here + direction * length)));
        let cost = |place: Vec2| {
            let miss = place.distance(wished);
            // An edge leaves only one way to dodge.
            let along = frame.place(place).x;
            let cornered = (1.0 - along.min(frame.field.x - along) / 90.0).max(0.0);
            threats.danger(place - here, speed) + wish.worth * miss / (miss + 40.0) + 0.1 * cornered
        };
        let costs = [wished].into_iter().chain(sidesteps).map(|place| (place, cost(place)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(here, |(place, _)| place)
    }

    fn wish(&mut self, world: &World, frame: Frame, me: Entity, speed: f32) -> Wish {
        let (hints, here) = (&world.mode().autoplay, frame.position(me));
        let home = self.home.map_or(here, |home| frame.place(home));
        let at = |x: f32| frame.place_in_field(Vec2::new(x, home.y));
        let duty = self.interception(world, frame, me, speed);
        // Whether it can be at `x` after some seconds and still be back in time.
        let has_time =
            |x: f32, seconds: f32| duty.is_none_or(|duty| seconds + (x - duty.x).abs() / speed + 0.25 < duty.seconds);

        let catches = world.with_any_tag(&hints.collect).filter_map(|prize| {
            let seconds = (home.y - frame.position(prize).y) / frame.velocity(prize).y;
            let x = frame.position(prize).x + frame.velocity(prize).x * seconds;
            let gap = (x - here.x).abs() - frame.size(me).x / 2.0;
            ((0.0..2.0).contains(&seconds) && gap < speed * seconds && has_time(x, seconds)).then_some((x, seconds))
        });
        if let Some((x, _)) = catches.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Wish { place: at(x), worth: 0.6 };
        }
        let shot_speed = hints.shot.map(|shot| world.content()[shot].stats.speed);
        let marks = shot_speed.into_iter().flat_map(|shot_speed| {
            let in_view = |target: &Entity| {
                (0.0..here.y - frame.size(me).y).contains(&frame.position(*target).y)
                    && target.stats().vulnerability > 0.0
            };
            world.with_any_tag(&hints.targets).filter(in_view).map(move |target| {
                let place = frame.position(target);
                let x = frame.place(lead(frame.place_in_field(place.with_y(here.y)), target, shot_speed)).x;
                (x, (x - here.x).abs() / speed + (here.y - place.y) / shot_speed.max(1.0))
            })
        });
        let mark = marks.filter(|&(x, _)| has_time(x, 0.5)).min_by(|a, b| a.1.total_cmp(&b.1));
        match (mark, duty) {
            (Some((x, _)), _) => Wish { place: at(x + self.wobble()), worth: 0.25 },
            (None, Some(duty)) => Wish { place: at(duty.x), worth: if duty.seconds < 0.6 { 60.0 } else { 0.5 } },
            (None, None) => Wish { place: at(home.x), worth: 0.1 },
        }
    }
}
