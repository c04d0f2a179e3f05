//! Puts to sleep what is far from the view, and wakes what has come near.

use glam::Vec2;

use super::Rules;
use crate::sim::math::Bounds;
use crate::sim::state::{Archetype, Body, View};

/// What is awake goes this much further before it sleeps, so that nothing on the border keeps changing.
const SLACK: f32 = 64.0;

impl Rules<'_> {
    pub fn wake_and_sleep(&mut self) {
        let Some(View { corner, size }) = self.camera.map(|camera| View::of(Some(camera), self.scenario, 1.0)) else {
            return;
        };
        let mut changing = self.agenda.spare_selections.pop().unwrap_or_default();
        for archetype @ Archetype { profile, bodies, members, .. } in self.entities.occupied() {
            let Some(distance) = profile.wakes_within else { continue };
            let near = Bounds::new(corner, corner + size).grown(profile.outline.half() + distance);
            if profile.is_asleep {
                archetype.located(1).any_in(near, |row, _| (changing.push(members[row]), false).1);
            } else {
                let is_far = |(_, body): &(_, &Body)| !near.grown(Vec2::splat(SLACK)).holds(body.position);
                changing.extend(members.iter().zip(bodies).filter(is_far).map(|(&id, _)| id));
            }
        }
        changing.sort_unstable();
        for &id in &changing {
            self.alter(id, |traits, body| (traits.is_asleep, body.previous) = (!traits.is_asleep, body.position));
        }
        self.hand_back(changing);
    }
}
