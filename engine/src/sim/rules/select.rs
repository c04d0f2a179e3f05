//! Finds the entities that a rule means.

use super::{Query, Rules, Tally};
use crate::defs::Who;
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Selection};

impl Rules<'_> {
    /// Hand it back when it has been used.
    pub(super) fn select(&mut self, who: Who, context: Context) -> Selection {
        let may_be_large = matches!(who, Who::All(_) | Who::Near(..) | Who::Parts | Who::Those(_));
        let mut found = self.agenda.spare_selections.pop_if(|_| may_be_large).unwrap_or_default();
        if self.ask(|query, tally| query.select(who, context, tally, &mut found)).is_none() {
            found.clear();
        }
        found
    }

    pub(super) fn hand_back(&mut self, mut selection: Selection) {
        selection.clear();
        self.agenda.spare_selections.extend(Some(selection).filter(Selection::spilled));
    }

    pub(super) fn select_first(&mut self, who: Who, context: Context) -> Option<EntityId> {
        let found = self.select(who, context);
        let first = found.first().copied();
        self.hand_back(found);
        first
    }
}

impl Query<'_> {
    /// Fills an empty selection, which may have room left from an earlier one.
    pub(super) fn select(&self, who: Who, context: Context, tally: &mut Tally, found: &mut Selection) {
        let (entities, Context { me, other, .. }) = (self.entities, context);
        let mut take = |id| found.push(id);
        match who {
            Who::Other => other.into_iter().for_each(take),
            Who::World => take(EntityId::WORLD),
            Who::Parent => entities.record(me).parent.into_iter().filter(|&id| entities.is_known(id)).for_each(take),
            Who::Parts => {
                entities.parts_of(me).for_each(take);
                tally.looks += entities.possible_parts_of(me).map(|archetype| archetype.members.len()).sum::<usize>();
                return;
            }
            Who::All(tag) => entities.others_with(tag, me).for_each(take),
            Who::Near(tag, distance) => {
                entities.any_near(entities.vicinity_of(me, distance.0), &[tag], |id| {
                    (id != me).then(|| take(id));
                    false
                });
                found.sort_unstable();
            }
            Who::Nearest(tag) => entities
                .nearest(&[tag], entities.body(me).position, [me, other.unwrap_or(me)])
                .into_iter()
                .for_each(take),
            Who::Random(tag) => {
                let eligible = entities.others_with(tag, me).filter(|&id| Some(id) != other);
                tally.dice.weighted(eligible.map(|id| (id, 1.0))).into_iter().for_each(take);
                tally.looks += entities.count(tag);
                return;
            }
            Who::Those(expression) => return self.compute_list(expression, context, tally, take),
        }
        tally.looks += found.len();
    }
}
