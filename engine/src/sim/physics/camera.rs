//! Moves the view, and whatever goes by its edges.

use glam::Vec2;

use super::{Incident, Physics, edges};
use crate::defs::{Camera, Edges};
use crate::sim::math::{Bounds, TICK};
use crate::sim::state::{Body, CameraState, Profile, View};

/// Those that it follows stay at least this share of the view from its sides.
const MARGIN: f32 = 0.08;
/// The seconds that it takes to look the other way, and to close in again.
const SWING: f32 = 0.6;

/// Those that the camera follows.
struct Subjects {
    around: Bounds,
    count: usize,
    velocity: Vec2,
}

impl Physics<'_> {
    /// Puts it straight on its subjects.
    pub fn place_camera(&mut self) {
        *self.camera = self.scenario.camera().map(|camera| {
            let Subjects { around, count, .. } = self.subjects(camera);
            let center = if count == 0 { Vec2::ZERO } else { (around.min() + around.max()) / 2.0 };
            let start =
                self.aimed(camera, CameraState { center, previous: center, view_scale: 1.0, look_ahead: Vec2::ZERO });
            CameraState { previous: start.center, ..start }
        });
    }

    pub(super) fn move_camera(&mut self) {
        let Some((camera, before)) = self.scenario.camera().zip(*self.camera) else { return };
        let after = self.aimed(camera, before);
        *self.camera = Some(after);
        let scrolled = Vec2::select(scroll_of(camera).cmpne(Vec2::ZERO), after.center - before.center, Vec2::ZERO);
        for turn in 0..self.broad_phase.moving.len() {
            let archetype = self.broad_phase.moving[turn];
            if let Some(edges) = self.entities.archetypes[archetype].profile.view_edges {
                self.keep_in_view(archetype, edges, View::of(Some(after), self.scenario, 1.0), scrolled);
            }
        }
    }

    fn subjects(&self, camera: &Camera) -> Subjects {
        let is_followed =
            |profile: &Profile| camera.follow.map_or(profile.is_the_players(), |tag| profile.tags.has(tag));
        let mut all = Subjects { around: Bounds::NONE, count: 0, velocity: Vec2::ZERO };
        for archetype in self.entities.occupied().filter(|archetype| is_followed(&archetype.profile)) {
            for &Body { position, velocity, .. } in &archetype.bodies {
                all.around = all.around.join(Bounds::swept(position, position, archetype.profile.outline.half()));
                (all.count, all.velocity) = (all.count + 1, all.velocity + velocity);
            }
        }
        all
    }

    /// A tick later.
    fn aimed(
        &self,
        camera: &Camera,
        CameraState { center: previous, mut view_scale, mut look_ahead, .. }: CameraState,
    ) -> CameraState {
        /// Slower than this, they are not going anywhere.
        const AMBLE: f32 = 40.0;
        let (usual, scroll) = (self.scenario.mode.field.0, scroll_of(camera));
        let (one, other) = camera.bounds.map_or((Vec2::ZERO, self.field), |(one, other)| (one.0, other.0));
        let (min, max, mut center) = (one.min(other), one.max(other), previous);
        let Subjects { around, count, velocity } = self.subjects(camera);
        if count > 0 {
            let spread = (around.max() - around.min()) / (usual * (1.0 - 2.0 * MARGIN));
            let needed =
                if count > 1 { spread.max_element().min(((max - min) / usual).max_element()).max(1.0) } else { 1.0 };
            view_scale = needed.max(view_scale - (view_scale - needed) * TICK / SWING - 1e-4);
            let ahead = velocity.signum() * Vec2::new(camera.look_ahead.0.0, camera.look_ahead.1.0);
            look_ahead +=
                Vec2::select(velocity.abs().cmpgt(Vec2::splat(AMBLE)), (ahead - look_ahead) * TICK / SWING, Vec2::ZERO);
            let offset = (around.min() + around.max()) / 2.0 + look_ahead - center;
            let slack = Vec2::new(camera.dead_zone.0.0, camera.dead_zone.1.0) / 2.0;
            center += (offset - offset.clamp(-slack, slack)) * (TICK / camera.lag.get().max(TICK));
            let sight = usual * view_scale * (0.5 - MARGIN);
            center = held_between(center, around.max() - sight, around.min() + sight);
        }
        let (center, half) =
            (Vec2::select(scroll.cmpne(Vec2::ZERO), previous + scroll * TICK, center), usual * view_scale / 2.0);
        CameraState { center: held_between(center, min + half, max - half), previous, view_scale, look_ahead }
    }

    fn keep_in_view(&mut self, archetype: usize, edges: Edges, View { corner, size }: View, scrolled: Vec2) {
        let profile = self.entities.archetypes[archetype].profile.clone();
        self.entities.archetypes[archetype].has_coasted = false;
        for row in 0..self.entities.archetypes[archetype].members.len() {
            let (id, body) =
                (self.entities.archetypes[archetype].members[row], self.entities.archetypes[archetype].bodies[row]);
            let carried = if profile.has_course() { Vec2::ZERO } else { scrolled };
            let before = Body { position: body.position + carried - corner, previous: body.previous - corner, ..body };
            let (mut after, known) = (before, self.contacts.incidents.len());
            edges::meet_these(edges, id, &mut after, &profile, size, &mut self.contacts.incidents);
            for incident in &mut self.contacts.incidents[known..] {
                if let Incident::Rebounded { at, .. } = incident {
                    *at += corner;
                }
            }
            let (wrapped, step) = (after.previous - before.previous, carried + (after.position - before.position));
            let mut position = body.position + step;
            if profile.slides && wrapped == Vec2::ZERO && step != Vec2::ZERO {
                let mut slider = self.slider(id, &profile, body);
                slider.shove(step, None);
                let (reached, by) = (slider.position, slider.met.first().map(|&(other, _)| other));
                drop(slider);
                if position.distance(reached) > profile.outline.half().min_element() + carried.length() {
                    self.contacts.incidents.push(Incident::Squashed { entity: id, by });
                }
                position = reached;
            }
            self.entities.move_body(id, Body { position, previous: body.previous + wrapped, velocity: after.velocity });
        }
    }
}

fn scroll_of(camera: &Camera) -> Vec2 {
    Vec2::new(camera.scroll.0.0, camera.scroll.1.0)
}

/// Where there is no room between the two, halfway.
fn held_between(place: Vec2, least: Vec2, most: Vec2) -> Vec2 {
    Vec2::select(least.cmple(most), place.max(least).min(most), (least + most) / 2.0)
}
