//! What expressions read of entities and of the world.

use glam::{DVec2, Vec2};

use super::{Evaluation, mathematics::angle_of, truth};
use crate::TICKS_PER_SECOND;
use crate::defs::{Id, Status, Word};
use crate::expression::{Function, NO_ENTITY, Term};
use crate::sim::space::EntityId;
use crate::sim::state::{Body, Fault, entity_value};

impl Evaluation<'_, '_> {
    #[inline(always)]
    pub(super) fn property(&self, property: Function, id: EntityId, body: Body) -> DVec2 {
        match property {
            Function::Position => body.position.as_dvec2(),
            Function::Velocity => body.velocity.as_dvec2(),
            Function::X => single(body.position.x),
            Function::Y => single(body.position.y),
            Function::Vx => single(body.velocity.x),
            Function::Vy => single(body.velocity.y),
            _ => self.rarer_property(property, id, body.position),
        }
    }

    #[inline(never)]
    fn rarer_property(&self, property: Function, id: EntityId, position: Vec2) -> DVec2 {
        let entities = self.query.entities;
        let (profile, record) = (entities.profile(id), entities.record(id));
        let (stats, cell) = (&profile.stats, || self.cell_at(position.as_dvec2()));
        match property {
            Function::Heading => DVec2::splat(angle_of(entities.facing(id).as_dvec2())),
            Function::Width => single(2.0 * profile.outline.half().x),
            Function::Height => single(2.0 * profile.outline.half().y),
            Function::Cell => cell(),
            Function::Column => DVec2::splat(cell().x),
            Function::Row => DVec2::splat(cell().y),
            Function::Age => seconds(self.query.tick - record.born),
            Function::Health => single((stats.health - record.wounds).max(0.0)),
            Function::FullHealth => single(stats.health),
            Function::Speed => single(stats.speed),
            Function::Damage => single(stats.damage),
            Function::Armor => single(stats.armor),
            Function::Vulnerability => single(stats.vulnerability),
            Function::Reload => single(stats.reload),
            Function::Tempo => single(stats.tempo),
            Function::Size => single(stats.size),
            Function::Stretch => single(stats.stretch),
            Function::Kind => entities.traits(id).kind.map_or(NO_ENTITY, |kind| DVec2::splat(kind.index() as f64)),
            Function::Parent => entity_value(record.parent.filter(|&parent| entities.is_known(parent))),
            _ => unreachable!("{property:?} is no property with a single value"),
        }
    }

    pub(super) fn ask_world(&mut self, function: Function, arguments: &[Term]) -> DVec2 {
        let (query, mode) = (self.query, self.query.scenario.mode);
        match (function, arguments) {
            (Function::It, _) => entity_value(Some(self.context.me)),
            (Function::Other, _) => entity_value(self.context.other),
            (Function::World, _) => entity_value(Some(EntityId::WORLD)),
            (Function::Each, _) => entity_value(self.each),
            (Function::None, _) => NO_ENTITY,
            (Function::True | Function::False, _) => truth(function == Function::True),
            (Function::Time, _) => seconds(query.tick),
            (Function::Index, _) => DVec2::splat(query.locals.index.into()),
            (Function::Field, _) => mode.field.0.as_dvec2(),
            (Function::Normal, _) => {
                query.entities.normal(self.context).map_or_else(|| self.fail(Fault::NoEntity), |it| it.as_dvec2())
            }
            (Function::Pointing, _) => truth(query.input.pointer().is_some()),
            (Function::Pointer, _) => query.input.pointer().unwrap_or(mode.field.0 / 2.0).as_dvec2(),
            (Function::CellAt, [place]) => {
                let place = self.value(place);
                self.cell_at(place)
            }
            (Function::CenterOf, [cell]) => {
                let lattice = query.scenario.lattice();
                lattice.origin.0.as_dvec2() + (self.value(cell) + 0.5) * lattice.cell.0.as_dvec2()
            }
            (Function::Counter, [name]) => DVec2::splat(query.counters.value(self.word(name))),
            (Function::Axis, [name]) => {
                single(mode.axes.position(self.word(name)).map_or(0.0, |slot| query.input.axis(slot)))
            }
            (Function::Held, [name]) => {
                truth(mode.actions.position(self.word(name)).is_some_and(|slot| query.input.holds(slot)))
            }
            (Function::Is, [entity, tag]) => {
                let (entity, tag) = (self.entity(entity), self.word(tag));
                truth(entity.is_some_and(|id| query.entities.profile(id).tags.has(tag)))
            }
            (Function::Stacks, [entity, status]) => {
                let (entity, status) = (self.entity(entity), Id::<Status>::new(self.number(status) as usize));
                let own = || entity.map_or(&[][..], |id| &query.entities.record(id).statuses);
                let held = if query.content[status].personal { own() } else { query.statuses };
                DVec2::splat(held.iter().find(|held| held.status == status).map_or(0, |held| held.stacks).into())
            }
            _ => self.ask_of_list(function, arguments),
        }
    }

    pub(super) fn word<W: Word>(&mut self, name: &Term) -> W {
        W::from_index(self.number(name) as usize)
    }

    fn cell_at(&self, place: DVec2) -> DVec2 {
        let lattice = self.query.scenario.lattice();
        ((place - lattice.origin.0.as_dvec2()) / lattice.cell.0.as_dvec2()).floor()
    }
}

#[inline]
fn single(number: f32) -> DVec2 {
    DVec2::splat(number.into())
}

fn seconds(ticks: u64) -> DVec2 {
    DVec2::splat(ticks as f64 / f64::from(TICKS_PER_SECOND))
}
