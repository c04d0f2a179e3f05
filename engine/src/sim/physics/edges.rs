//! What happens at the edges of the field.

use glam::Vec2;

use super::Incident;
use crate::defs::{Edge, Edges};
use crate::sim::space::EntityId;
use crate::sim::state::{Body, Profile};

/// One edge of the field.
pub struct Wall {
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
pub fn is_clear(centre: Vec2, half: Vec2, field: Vec2) -> bool {
    centre.cmpge(half).all() && centre.cmple(field - half).all()
}

/// The nearest place on the right side of an entity's closed edges.
pub fn confined(centre: Vec2, profile: &Profile, field: Vec2) -> Vec2 {
    confined_by(Wall::all(profile.edges, field), centre, profile.outline.half())
}

fn confined_by(walls: [Wall; 4], centre: Vec2, half: Vec2) -> Vec2 {
    walls
        .into_iter()
        .filter(Wall::is_closed)
        .fold(centre, |centre, wall| centre - wall.normal * wall.gap(centre, half).min(0.0))
}

/// Deals with a body that touches or has passed an edge.
pub fn meet(entity: EntityId, body: &mut Body, profile: &Profile, field: Vec2, incidents: &mut Vec<Incident>) {
    meet_these(profile.edges, entity, body, profile, field, incidents);
}

#[inline(never)]
pub fn meet_these(
    edges: Edges,
    entity: EntityId,
    body: &mut Body,
    profile: &Profile,
    field: Vec2,
    incidents: &mut Vec<Incident>,
) {
    let half = profile.outline.half();
    for wall in Wall::all(edges, field) {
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
                    body.position = confined_by(Wall::all(edges, field), body.position - normal * 2.0 * gap, half);
                }
                body.velocity = profile.steepened(body.velocity.reflect(normal), normal);
                incidents.push(Incident::Rebounded { entity, at: body.position, normal });
            }
            // A sway or a drift has carried it there, whichever way it is heading.
            Edge::Bounce if wall.gap(body.previous, half) >= 0.0 => body.position -= normal * gap,
            Edge::Wrap if gap < -width && inward < 0.0 => {
                let across = normal * (field.dot(normal.abs()) + width);
                (body.position, body.previous) = (body.position + across, body.previous + across);
            }
            Edge::Leave if gap < -width && inward < 0.0 => incidents.push(Incident::Leaving(entity)),
            _ => {}
        }
    }
}
