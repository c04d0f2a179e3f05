//! Finds the entities that a rule means.

use super::Rules;
use crate::defs::Who;
use crate::sim::math::Dice;
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Entities, Selection};

impl Rules<'_> {
    pub(super) fn select_rolling(&mut self, who: Who, context: Context) -> Selection {
        let breadth = self.entities.breadth(who, self.entities.profile(context.me).outline);
        if !self.spend_on_search(breadth) {
            return Selection::new();
        }
        let is_large = breadth > Selection::new().capacity();
        let mut found = self.agenda.spare_selections.pop_if(|_| is_large).unwrap_or_default();
        select(self.entities, who, context, self.dice, &mut found);
        found
    }
}

/// Fills an empty selection, which may have room left from an earlier one.
pub fn select(entities: &Entities, who: Who, context: Context, dice: &mut Dice, found: &mut Selection) {
    let Context { me, other, .. } = context;
    let position = entities.body(me).position;
    match who {
        Who::Other => found.extend(other),
        Who::World => found.push(EntityId::WORLD),
        Who::Parent => found.extend(entities.record(me).parent.filter(|&id| entities.is_known(id))),
        Who::Parts => found.extend(entities.parts_of(me)),
        Who::All(tag) => found.extend(entities.others_with(tag, me)),
        Who::Near(tag, distance) => {
            entities.near(position, entities.profile(me).outline, distance.0, &[tag], found);
            found.retain(|id| *id != me);
        }
        Who::Nearest(tag) => found.extend(entities.nearest(tag, position, |id| id != me && Some(id) != other)),
        Who::Random(tag) => found
            .extend(dice.weighted(entities.others_with(tag, me).filter(|&id| Some(id) != other).map(|id| (id, 1.0)))),
    }
}
