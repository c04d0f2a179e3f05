//! Questions about entities, and searches among them.

use glam::Vec2;

use super::{Archetype, Context, Entities, MoveMode, Profile, Stance};
use crate::defs::{Level, Path, Tag};
use crate::sim::math::{Bounds, Obstacle, Outline};
use crate::sim::space::{EntityId, Nearest};

/// A search looks this much further than it must, so that rounding hides nothing.
pub const ROUNDING: f32 = 0.5;

/// Whatever has its outline within a distance of this one; if that is negative, whatever overlaps it by more.
#[derive(Clone, Copy)]
pub struct Vicinity {
    pub centre: Vec2,
    pub outline: Outline,
    pub distance: f32,
}

impl Entities {
    /// Whether rules may hurt, move or remove it.
    pub fn is_in_play(&self, id: EntityId) -> bool {
        id != EntityId::WORLD && self.is_alive(id)
    }

    /// The way an entity is heading. What is steered directly keeps the heading that it was given.
    pub fn facing(&self, id: EntityId) -> Vec2 {
        let own = self.record(id).facing;
        if self.profile(id).keeps_facing() || self.traits(id).move_mode == MoveMode::Attached {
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
            Some(self.obstacle(other, Outline::default()).normal(self.body(context.me).position))
        })
    }

    /// What keeps the centre of a shape clear of an entity.
    pub fn obstacle(&self, id: EntityId, mover: Outline) -> Obstacle<'_> {
        self.profile(id).obstacle(self.body(id).position, || self.stance(id).turning.rotation, mover)
    }

    /// Whether every entity that steps is in the middle of a cell, and stays there unless a player moves.
    pub fn are_at_rest(&self) -> bool {
        self.occupied().filter(|it| !it.profile.is_asleep).all(|Archetype { profile, members, .. }| {
            profile.step.is_none_or(|step| {
                members.iter().map(|&id| self.stance(id)).all(|Stance { course, stride, .. }| {
                    stride.to.is_none() && if step.keeps_going { !stride.has_turn } else { course == Vec2::ZERO }
                })
            })
        })
    }

    pub fn others_with(&self, tag: Tag, me: EntityId) -> impl Iterator<Item = EntityId> + Clone {
        self.with_tag(tag).flat_map(|archetype| &archetype.members).copied().filter(move |&id| id != me)
    }

    pub fn parts_of(&self, parent: EntityId) -> impl Iterator<Item = EntityId> {
        let attached = self.possible_parts_of(parent).flat_map(|archetype| &archetype.members).copied();
        attached.filter(move |&id| self.record(id).parent == Some(parent))
    }

    pub fn possible_parts_of(&self, parent: EntityId) -> impl Iterator<Item = &Archetype> {
        let archetypes = if self.record(parent).has_parts { &self.archetypes[..] } else { &[] };
        archetypes.iter().filter(|archetype| archetype.profile.move_mode == MoveMode::Attached)
    }

    /// The archetypes that have members, and any of these tags.
    pub fn tagged_with<'a>(&'a self, tags: &'a [Tag]) -> impl Iterator<Item = (usize, &'a Archetype)> {
        self.archetypes.iter().enumerate().filter(|(_, it)| !it.members.is_empty() && it.profile.tags.has_any(tags))
    }

    /// Of several that are as near, the one whose turn comes first.
    pub fn nearest(&self, tags: &[Tag], to: Vec2, except: [EntityId; 2]) -> Option<EntityId> {
        let (mut best, mut found) = (Nearest::NONE, None);
        for (index, archetype) in self.tagged_with(tags) {
            let excepted = except.map(|id| self.row_in(index, id));
            if let Some(nearer) = archetype.located(1).nearest(to, best, |row| !excepted.contains(&Some(row))) {
                (best, found) = (nearer, Some(archetype.members[nearer.number()]));
            }
        }
        found
    }

    /// Whether `accepts` says so of an entity in a vicinity. They are offered in no particular order.
    pub fn any_near(&self, vicinity: Vicinity, tags: &[Tag], mut accepts: impl FnMut(EntityId) -> bool) -> bool {
        let Vicinity { centre, outline, distance } = vicinity;
        let reach = Bounds::swept(centre, centre, outline.half() + distance.max(0.0));
        self.tagged_with(tags).any(|(_, archetype)| {
            let Profile { outline: theirs, moves, .. } = *archetype.profile;
            archetype.located(1).any_in(reach.grown(theirs.half() + ROUNDING), |row, at| {
                // For boxes that just touch, rounding can make the two tests differ.
                (moves || Bounds::swept(at, at, theirs.half()).meets(reach))
                    && archetype
                        .profile
                        .obstacle(at, || self.stance(archetype.members[row]).turning.rotation, outline)
                        .gap(centre)
                        <= distance
                    && accepts(archetype.members[row])
            })
        })
    }

    pub fn vicinity_of(&self, id: EntityId, distance: f32) -> Vicinity {
        Vicinity { centre: self.body(id).position, outline: self.profile(id).outline, distance }
    }

    /// From a place to the nearest entity with a tag.
    pub fn way_to(&self, tag: Tag, seeker: EntityId, from: Vec2) -> Option<Vec2> {
        Some(self.body(self.nearest(&[tag], from, [seeker; 2])?).position - from)
    }
}
