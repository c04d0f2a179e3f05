//! The values of variables.

use glam::DVec2;
use smallvec::SmallVec;

use crate::defs::{Literal, Seat, Table, ValueType, Variable};
use crate::expression::NO_ENTITY;
use crate::sim::space::EntityId;

/// Two packs may use one name for values of different types, and those are two variables.
#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub name: Variable,
    pub value_type: ValueType,
    pub value: DVec2,
}

/// What belongs to one run of a list of effects.
#[derive(Clone, Debug, Default)]
pub struct Locals {
    /// The parameters of a routine.
    pub bindings: SmallVec<[Binding; 4]>,
    pub index: u32,
    /// The one that they run for, where the entity has no owner.
    pub player: Option<Seat>,
}

impl Binding {
    pub fn initial(vars: &Table<Variable, Literal>) -> impl Iterator<Item = Self> + Clone {
        vars.iter().map(|&(name, literal)| Self { name, value_type: literal.value_type(), value: literal.value() })
    }

    #[inline]
    pub fn find(bindings: &[Self], name: Variable, value_type: ValueType) -> Option<DVec2> {
        bindings.iter().find(|it| it.name == name && it.value_type == value_type).map(|it| it.value)
    }

    /// Gives its value to the same variable among some, and says whether there is one.
    #[inline]
    pub fn assign_to(self, bindings: &mut [Self]) -> bool {
        let same = bindings.iter_mut().find(|it| it.name == self.name && it.value_type == self.value_type);
        same.map(|same| same.value = self.value).is_some()
    }
}

#[inline]
pub fn entity_value(entity: Option<EntityId>) -> DVec2 {
    entity.map_or(NO_ENTITY, |id| DVec2::new(id.slot.into(), id.generation.into()))
}

#[inline]
pub fn entity_in(value: DVec2) -> Option<EntityId> {
    (value.x >= 0.0).then_some(EntityId { slot: value.x as u32, generation: value.y as u32 })
}
