//! Finds the entities that a rule means.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    Dice, EntityId, World,
    geometry::{Bounds, Outline},
    profile::Gait,
    rules::Context,
};
use crate::defs::{Tag, Who};

pub(super) type Selection = SmallVec<[EntityId; 32]>;

impl World {
    /// Fills an empty selection, which may have room left from an earlier one.
    pub(super) fn select(&self, who: Who, context: Context, dice: &mut Dice, found: &mut Selection) {
        let Context { me, other, .. } = context;
        let position = self.entities.body(me).position;
        match who {
            Who::Other => found.extend(other),
            Who::World => found.push(EntityId::WORLD),
            Who::Parent => found.extend(self.entities.record(me).parent.filter(|&id| self.entities.is_known(id))),
            Who::Parts => found.extend(self.parts_of(me)),
            Who::All(tag) => found.extend(self.others_with(tag, me)),
            Who::Near(tag, distance) => {
                self.near(position, self.entities.profile(me).outline, distance.0, &[tag], found);
                found.retain(|id| *id != me);
            }
            Who::Nearest(tag) => found.extend(self.nearest(tag, position, |id| id != me && Some(id) != other)),
            Who::Random(tag) => found
                .extend(dice.weighted(self.others_with(tag, me).filter(|&id| Some(id) != other).map(|id| (id, 1.0)))),
        }
    }

    pub(super) fn others_with(&self, tag: Tag, me: EntityId) -> impl Iterator<Item = EntityId> + Clone {
        self.entities.with_tag(tag).flat_map(|squad| &squad.members).copied().filter(move |&id| id != me)
    }

    /// How many entities a selection has to look through, for a searcher with this outline.
    pub(super) fn breadth(&self, who: Who, outline: Outline) -> usize {
        match who {
            Who::Other | Who::World | Who::Parent => 0,
            Who::Parts => self.entities.population(),
            Who::All(tag) | Who::Nearest(tag) | Who::Random(tag) => self.entities.count(tag),
            Who::Near(tag, distance) => {
                let moving = self.entities.with_tag(tag).filter(|squad| squad.profile.moves);
                let fixed = self.entities.fixtures.crowding_within(outline.half() + distance.0);
                moving.map(|squad| squad.members.len()).sum::<usize>() + fixed
            }
        }
    }

    pub(super) fn parts_of(&self, parent: EntityId) -> impl Iterator<Item = EntityId> {
        let squads = if self.entities.record(parent).has_parts { &self.entities.squads[..] } else { &[] };
        let attached =
            squads.iter().enumerate().filter(|(index, _)| self.entities.squad_traits(*index).gait == Gait::Attached);
        attached
            .flat_map(|(_, squad)| &squad.members)
            .copied()
            .filter(move |&id| self.entities.record(id).parent == Some(parent))
    }

    pub(super) fn nearest(&self, tag: Tag, to: Vec2, eligible: impl Fn(EntityId) -> bool) -> Option<EntityId> {
        let all = self.entities.with_tag(tag).flat_map(|squad| squad.members.iter().zip(&squad.bodies));
        let distances =
            all.filter(|(id, _)| eligible(**id)).map(|(id, body)| (*id, body.position.distance_squared(to)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// The entities with any of these tags whose outlines are within a distance of this one; if that is negative,
    /// those that overlap it by more.
    pub(super) fn near(&self, centre: Vec2, outline: Outline, distance: f32, tags: &[Tag], found: &mut Selection) {
        let is_near = |other: Outline, at: Vec2| outline.plus(other).gap(centre - at) <= distance;
        let reach = outline.half() + distance.max(0.0);
        self.entities.fixtures.visit(Bounds::swept(centre, centre, reach), |occupant| {
            let profile = &self.entities.squads[occupant.squad as usize].profile;
            if profile.tags.has_any(tags) && is_near(profile.outline, occupant.centre) {
                found.push(occupant.id);
            }
        });
        for squad in self.entities.squads.iter().filter(|squad| squad.profile.moves && squad.profile.tags.has_any(tags))
        {
            let members = squad.members.iter().zip(&squad.bodies);
            found.extend(members.filter(|(_, body)| is_near(squad.profile.outline, body.position)).map(|(id, _)| *id));
        }
        found.sort_unstable();
        found.dedup();
    }
}
