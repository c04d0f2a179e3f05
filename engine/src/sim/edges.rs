//! What happens at the edges of the field.

use glam::Vec2;

use super::{EntityId, Event, Fate, LEAD, World, profile::Profile, rebound::steepened, rules::Context, store::Body};
use crate::{
    Content,
    defs::{Edge, Edges, PathEnd, Trigger},
};

/// Something at an edge that rules may want to hear of, once all movement is done.
#[derive(Clone, Copy, Debug)]
pub(super) enum Crossing {
    Rebounded { entity: EntityId, at: Vec2, normal: Vec2 },
    Leaving(EntityId),
}

/// One edge of the field.
pub(super) struct Wall {
    pub edge: Edge,
    /// Into the field.
    pub normal: Vec2,
    offset: f32,
}

impl Wall {
    pub fn all(edges: Edges, field: Vec2) -> [Self; 4] {
        [
            (edges.left, Vec2::X, 0.0),
            (edges.right, Vec2::NEG_X, field.x),
            (edges.top, Vec2::Y, 0.0),
            (edges.bottom, Vec2::NEG_Y, field.y),
        ]
        .map(|(edge, normal, offset)| Self { edge, normal, offset })
    }

    /// How far a box is from touching it; negative once it sticks out.
    pub fn gap(&self, centre: Vec2, half: Vec2) -> f32 {
        centre.dot(self.normal) + self.offset - half.dot(self.normal.abs())
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.edge, Edge::Bounce | Edge::Stop)
    }
}

#[inline]
pub(super) fn is_clear(centre: Vec2, half: Vec2, field: Vec2) -> bool {
    centre.cmpge(half).all() && centre.cmple(field - half).all()
}

/// The nearest place on the right side of an entity's closed edges.
pub(super) fn confined(centre: Vec2, profile: &Profile, field: Vec2) -> Vec2 {
    let closed = Wall::all(profile.edges, field).into_iter().filter(Wall::is_closed);
    closed.fold(centre, |centre, wall| centre - wall.normal * wall.gap(centre, profile.outline.half()).min(0.0))
}

/// Deals with a body that touches or has passed an edge.
#[inline(never)]
pub(super) fn meet(entity: EntityId, body: &mut Body, profile: &Profile, field: Vec2, crossings: &mut Vec<Crossing>) {
    let half = profile.outline.half();
    for wall in Wall::all(profile.edges, field) {
        let (gap, normal) = (wall.gap(body.position, half), wall.normal);
        let width = 2.0 * half.dot(normal.abs());
        let inward = body.velocity.dot(normal);
        match wall.edge {
            _ if gap >= 0.0 => {}
            Edge::Stop => {
                (body.position, body.velocity) =
                    (body.position - normal * gap, body.velocity - normal * inward.min(0.0))
            }
            Edge::Bounce if inward < 0.0 => {
                // What comes from outside is only turned, not pulled in.
                if wall.gap(body.previous, half) >= 0.0 {
                    body.position = confined(body.position - normal * 2.0 * gap, profile, field);
                }
                body.velocity = steepened(body.velocity.reflect(normal), normal, profile.min_climb);
                crossings.push(Crossing::Rebounded { entity, at: body.position, normal });
            }
            // A sway or a drift has carried it there, whichever way it is heading.
            Edge::Bounce if wall.gap(body.previous, half) >= 0.0 => body.position -= normal * gap,
            Edge::Wrap if gap < -width && inward < 0.0 => {
                let across = normal * (field.dot(normal.abs()) + width);
                (body.position, body.previous) = (body.position + across, body.previous + across);
            }
            Edge::Leave if gap < -width && inward < 0.0 => crossings.push(Crossing::Leaving(entity)),
            _ => {}
        }
    }
}

impl World {
    pub(super) fn resolve_crossings(&mut self, content: &Content) {
        let mut crossings = std::mem::take(&mut self.contacts.crossings);
        for (turn, &crossing) in crossings.iter().enumerate() {
            if let Some(&Crossing::Leaving(later)) = crossings.get(turn + 2 * LEAD) {
                self.entities.fetch_slot(later);
            }
            if let Some(&Crossing::Leaving(soon)) = crossings.get(turn + LEAD) {
                self.entities.fetch_whole(soon);
            }
            self.resolve_crossing(content, crossing);
        }
        crossings.clear();
        self.contacts.crossings = crossings;
        self.run_due(content);
    }

    fn resolve_crossing(&mut self, content: &Content, crossing: Crossing) {
        match crossing {
            Crossing::Rebounded { entity, at, normal } => {
                self.events.push(Event::Rebounded { entity, from: None, at, normal });
                if self.entities.is_alive(entity) {
                    self.trigger(Trigger::Rebounded, Context { me: entity, other: None, normal: Some(normal) });
                }
            }
            Crossing::Leaving(entity) if !self.is_bound_to_return(content, entity) => {
                self.take_out(content, Context::of(entity, None), Fate::Left);
            }
            Crossing::Leaving(_) => {}
        }
    }

    /// A path may lead outside and back in.
    fn is_bound_to_return(&self, content: &Content, id: EntityId) -> bool {
        let path = self.path_of(content, id, self.entities.profile(id));
        path.is_some_and(|path| path.end != PathEnd::Continue || self.entities.record(id).travelled < path.length())
    }
}
