//! Questions about entities, and searches among them.

use glam::Vec2;

use super::{Archetype, Context, Entities, MoveMode, Profile, Selection};
use crate::defs::{Level, Path, Tag, Who};
use crate::sim::math::{Bounds, Outline};
use crate::sim::space::EntityId;

impl Entities {
    /// Whether rules may hurt, move or remove it.
    pub fn is_in_play(&self, id: EntityId) -> bool {
        id != EntityId::WORLD && self.is_alive(id)
    }

    /// The way an entity is heading. What the player moves directly keeps the heading that it was made with.
    pub fn facing(&self, id: EntityId) -> Vec2 {
        let own = self.record(id).facing;
        if self.profile(id).is_the_players() || self.traits(id).move_mode == MoveMode::Attached {
            return own;
        }
        self.body(id).velocity.normalize_or(own)
    }

    pub fn path_of<'a>(&self, level: &'a Level, id: EntityId, profile: &'a Profile) -> Option<&'a Path> {
        self.record(id).path.and_then(|name| level.paths.get(name)).or(profile.path())
    }

    /// The direction out of the other entity, at the contact or else towards this one.
    pub fn normal(&self, context: Context) -> Option<Vec2> {
        context.normal.or_else(|| {
            let other = context.other?;
            let offset = self.body(context.me).position - self.body(other).position;
            Some(self.profile(other).outline.normal(offset))
        })
    }

    pub fn others_with(&self, tag: Tag, me: EntityId) -> impl Iterator<Item = EntityId> + Clone {
        self.with_tag(tag).flat_map(|archetype| &archetype.members).copied().filter(move |&id| id != me)
    }

    /// How many entities a selection has to look through, for a searcher with this outline.
    pub fn breadth(&self, who: Who, outline: Outline) -> usize {
        match who {
            Who::Other | Who::World | Who::Parent => 0,
            Who::Parts => self.population(),
            Who::All(tag) | Who::Nearest(tag) | Who::Random(tag) => self.count(tag),
            Who::Near(tag, distance) => {
                let moving = self.with_tag(tag).filter(|archetype| archetype.profile.moves);
                let fixed = self.statics.crowding_within(outline.half() + distance.0);
                moving.map(|archetype| archetype.members.len()).sum::<usize>() + fixed
            }
        }
    }

    pub fn parts_of(&self, parent: EntityId) -> impl Iterator<Item = EntityId> {
        let archetypes = if self.record(parent).has_parts { &self.archetypes[..] } else { &[] };
        let attached = archetypes.iter().filter(|archetype| archetype.profile.move_mode == MoveMode::Attached);
        let parts = attached.flat_map(|archetype| &archetype.members).copied();
        parts.filter(move |&id| self.record(id).parent == Some(parent))
    }

    pub fn nearest(&self, tag: Tag, to: Vec2, eligible: impl Fn(EntityId) -> bool) -> Option<EntityId> {
        let all = self.with_tag(tag).flat_map(|archetype| archetype.members.iter().zip(&archetype.bodies));
        let distances =
            all.filter(|(id, _)| eligible(**id)).map(|(id, body)| (*id, body.position.distance_squared(to)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// The entities with any of these tags whose outlines are within a distance of this one; if that is negative,
    /// those that overlap it by more.
    pub fn near(&self, centre: Vec2, outline: Outline, distance: f32, tags: &[Tag], found: &mut Selection) {
        let is_near = |other: Outline, at: Vec2| outline.plus(other).gap(centre - at) <= distance;
        let reach = outline.half() + distance.max(0.0);
        self.statics.visit(Bounds::swept(centre, centre, reach), |occupant| {
            let profile = &self.archetypes[occupant.archetype as usize].profile;
            if profile.tags.has_any(tags) && is_near(profile.outline, occupant.centre) {
                found.push(occupant.id);
            }
        });
        let is_sought = |archetype: &&Archetype| archetype.profile.moves && archetype.profile.tags.has_any(tags);
        for Archetype { profile, members, bodies, .. } in self.archetypes.iter().filter(is_sought) {
            let near = members.iter().zip(bodies).filter(|(_, body)| is_near(profile.outline, body.position));
            found.extend(near.map(|(id, _)| *id));
        }
        found.sort_unstable();
        found.dedup();
    }

    /// From a place to the nearest entity with a tag.
    pub fn way_to(&self, tag: Tag, seeker: EntityId, from: Vec2) -> Option<Vec2> {
        Some(self.body(self.nearest(tag, from, |other| other != seeker)?).position - from)
    }
}
