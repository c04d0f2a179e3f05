//! Finds the entities that a rule means.

use super::Rules;
use crate::defs::Who;
use crate::sim::math::Dice;
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Entities, Selection};

impl Rules<'_> {
    pub(super) fn select_rolling(&mut self, who: Who, context: Context) -> Selection {
        let is_large = matches!(who, Who::All(_) | Who::Near(..) | Who::Parts);
        let mut found = self.agenda.spare_selections.pop_if(|_| is_large).unwrap_or_default();
        let looks = select(self.entities, who, context, self.dice, &mut found);
        if !self.spend_on_search(looks) {
            found.clear();
        }
        found
    }
}

/// Fills an empty selection, which may have room left from an earlier one. Returns how many it had to consider.
pub fn select(entities: &Entities, who: Who, context: Context, dice: &mut Dice, found: &mut Selection) -> usize {
    let Context { me, other, .. } = context;
    match who {
        Who::Other => other.into_iter().for_each(|other| found.push(other)),
        Who::World => found.push(EntityId::WORLD),
        Who::Parent => found.extend(entities.record(me).parent.filter(|&id| entities.is_known(id))),
        Who::Parts => {
            found.extend(entities.parts_of(me));
            return entities.possible_parts_of(me).map(|archetype| archetype.members.len()).sum();
        }
        Who::All(tag) => found.extend(entities.others_with(tag, me)),
        Who::Near(tag, distance) => {
            entities.any_near(entities.vicinity_of(me, distance.0), &[tag], |id| {
                found.extend(Some(id).filter(|&id| id != me));
                false
            });
            found.sort_unstable();
        }
        Who::Nearest(tag) => {
            found.extend(entities.nearest(&[tag], entities.body(me).position, [me, other.unwrap_or(me)]))
        }
        Who::Random(tag) => {
            found.extend(
                dice.weighted(entities.others_with(tag, me).filter(|&id| Some(id) != other).map(|id| (id, 1.0))),
            );
            return entities.count(tag);
        }
    }
    found.len()
}
