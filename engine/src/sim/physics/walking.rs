//! Running, jumping and climbing.

use glam::Vec2;

use super::slider::{GAP, Slider, Stop, is_floor};
use crate::defs::{TurnsAt, Walk};
use crate::sim::math::{Outline, TICK, UP};
use crate::sim::state::Vicinity;

/// It walks up and down a step of this height as if the ground were even.
const KERB: f32 = 4.0;
/// How far an axis has to be pushed to count as a decision.
const FIRMLY: f32 = 0.5;
/// Multiplies gravity in a jump whose button has been let go.
const JUMP_CUT: f32 = 3.0;
const CLIMBING_PACE: f32 = 0.65;

/// What a player or the rules ask of it.
#[derive(Clone, Copy)]
pub struct Intent {
    pub push: Vec2,
    pub jumps: bool,
}

impl Slider<'_> {
    /// Sets its velocity for this tick.
    pub(super) fn apply_intent(&mut self, walk: Walk, Intent { push, jumps }: Intent) {
        let (stats, footing) = (self.blockers.profile.stats, &mut self.footing);
        let (time, grace) = (TICK * stats.tempo, walk.jump_grace.ticks + 1);
        footing.coyote_ticks =
            if footing.is_grounded || footing.is_climbing { grace } else { footing.coyote_ticks.saturating_sub(1) };
        footing.jump_buffer_ticks =
            if jumps && !footing.holds_jump { grace } else { footing.jump_buffer_ticks.saturating_sub(1) };
        footing.holds_jump = jumps;
        footing.is_jumping &= self.velocity.y < 0.0;
        let ground = footing
            .ground
            .filter(|&id| self.blockers.entities.is_alive(id))
            .map(|id| &self.blockers.entities.profile(id).surface);
        if footing.jump_buffer_ticks > 0 && footing.coyote_ticks > 0 {
            self.jump(walk, push.y > FIRMLY && ground.is_some_and(|ground| !ground.only.is_empty()));
        }
        let wants_ladder = self.footing.is_climbing || push.y.abs() > FIRMLY && !self.footing.is_jumping;
        match self.ladder(walk, push.y > FIRMLY).filter(|_| wants_ladder) {
            Some(ladder) => {
                let sideways = if push.y.abs() > FIRMLY { (ladder - self.position.x) / KERB } else { push.x };
                self.velocity = Vec2::new(sideways.clamp(-1.0, 1.0), push.y) * stats.speed * CLIMBING_PACE;
                self.footing.is_climbing = true;
            }
            None => {
                // It does not shoot off the top of a ladder.
                if std::mem::take(&mut self.footing.is_climbing) {
                    self.velocity.y = 0.0;
                }
                let grip = if self.footing.is_grounded {
                    ground.map_or(1.0, |ground| ground.friction.0)
                } else {
                    walk.air_control.0
                };
                let most = grip * stats.speed.max(100.0) * time / walk.run_up.get().max(TICK);
                self.velocity.x += (push.x * stats.speed - self.velocity.x).clamp(-most, most);
                let pull = walk.gravity.0 * if self.footing.is_jumping && !jumps { JUMP_CUT } else { 1.0 };
                self.velocity.y = (self.velocity.y + pull * time).min(walk.fall_speed.0);
            }
        }
        self.passes_one_way = self.footing.is_climbing;
    }

    fn jump(&mut self, walk: Walk, drops_through: bool) {
        let footing = &mut self.footing;
        (footing.jump_buffer_ticks, footing.coyote_ticks, footing.is_jumping) = (0, 0, !drops_through);
        (footing.is_climbing, footing.is_grounded, footing.ground) = (false, false, None);
        if drops_through {
            self.passes_one_way = true;
            self.shove(Vec2::Y, None);
        } else {
            // Half a tick's gravity more, since all of the first tick's is taken off before it moves.
            let speed = (2.0 * walk.gravity.0 * walk.jump_height.0).sqrt() + walk.gravity.0 * TICK / 2.0;
            self.velocity.y = self.velocity.y.min(-speed);
        }
    }

    /// The x of one that it is on or, on the way down, that goes on below its feet.
    fn ladder(&self, walk: Walk, is_descending: bool) -> Option<f32> {
        let (entities, half, mut found) = (self.blockers.entities, self.half().y, None::<f32>);
        let (centre, core) = match is_descending {
            true => (self.position + Vec2::Y * (half + 1.0), Vec2::splat(0.5)),
            false => (self.position, Vec2::new(0.5, half)),
        };
        entities.any_near(
            Vicinity { centre, outline: Outline { core, radius: 0.0 }, distance: -GAP },
            &[walk.ladders?],
            |id| {
                let x = entities.body(id).position.x;
                found = Some(found.map_or(x, |other| other.min(x)));
                false
            },
        );
        found
    }

    /// Moves sideways and then up or down. Returns the side on which it has met a wall, or 0.
    pub(super) fn stride(&mut self, time: f32) -> f32 {
        let (across, was_grounded) = (self.velocity.x * time, self.footing.is_grounded);
        let meets_wall = !self.cross(across);
        if meets_wall {
            self.velocity.x = 0.0;
        }
        (self.footing.is_grounded, self.footing.ground) = (false, None);
        self.fall(self.velocity.y * time);
        if was_grounded && !self.footing.is_grounded && !self.footing.is_climbing && self.velocity.y >= 0.0 {
            // It keeps to the ground over a crest and down a slope.
            self.find_footing(1.5 * across.abs() + KERB);
        }
        if self.footing.is_grounded {
            (self.velocity.y, self.footing.is_climbing) = (0.0, false);
        }
        if meets_wall { across.signum() } else { 0.0 }
    }

    /// Says whether it got all the way.
    fn cross(&mut self, distance: f32) -> bool {
        let mut step = Vec2::X * distance;
        for _ in 0..4 {
            let Some(Stop { normal, share, .. }) = self.first_stop(self.position, step, None) else { break };
            let left = step.x * (1.0 - share);
            if !is_floor(normal) {
                return self.footing.is_grounded && self.step_up(step.x) || self.advance(step, None).is_none();
            }
            self.position += step * share;
            step = Vec2::new(left, -left * normal.x / normal.y);
        }
        self.advance(step, None);
        true
    }

    fn step_up(&mut self, distance: f32) -> bool {
        let (raised, across) = (self.position + UP * KERB, Vec2::X * distance);
        let has_room =
            self.first_stop(self.position, UP * KERB, None).or_else(|| self.first_stop(raised, across, None)).is_none();
        let landing =
            self.first_stop(raised + across, -UP * KERB, None).filter(|stop| has_room && is_floor(stop.normal));
        landing.map(|stop| self.position = raised + across - UP * KERB * stop.share).is_some()
    }

    fn fall(&mut self, distance: f32) {
        let mut step = Vec2::Y * distance;
        for _ in 0..3 {
            let Some(Stop { blocker, normal, share }) = self.advance(step, None) else { return };
            if is_floor(normal) {
                return (self.footing.is_grounded, self.footing.ground) = (true, Some(blocker.id));
            }
            if is_floor(-normal) {
                return self.velocity.y = self.velocity.y.max(0.0);
            }
            step = (step * (1.0 - share)).reject_from_normalized(normal);
        }
        // It is wedged between two steep sides, and must be able to jump out.
        self.footing.is_grounded = distance > 0.0;
    }

    /// For one that walks by itself.
    pub(super) fn should_turn(&self, walk: Walk, course: f32, is_at_wall: bool) -> bool {
        if is_at_wall || walk.turns != TurnsAt::AtLedges {
            return is_at_wall && walk.turns != TurnsAt::Never;
        }
        // From high enough to be clear of a slope that rises, to low enough to find one that falls.
        let (width, rise) = (2.0 * self.half().x, 3.0 * self.half().x + KERB);
        let ahead = self.position + Vec2::X * width * course.signum();
        let finds_ground = |from: Vec2, drop: f32| self.first_stop(from, Vec2::Y * drop, None).is_some();
        course != 0.0
            && self.footing.ground.is_some()
            && !finds_ground(ahead, rise)
            && !finds_ground(ahead + UP * rise, 2.0 * rise)
    }
}
