//! What expressions read of entities and of the world.

use glam::{DVec2, Vec2};

use super::{Evaluation, mathematics::angle_of, truth};
use crate::TICKS_PER_SECOND;
use crate::defs::{Id, Seat, Status, Word};
use crate::expression::{Function, NO_ENTITY, Term};
use crate::sim::space::EntityId;
use crate::sim::state::{Body, Context, Fault, Input, Maze, Route, View, entity_value};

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
            Function::Health => single((stats.health - record.damage_taken).max(0.0)),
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
            Function::Player => {
                let seat = profile.seat.or(self.query.locals.player.filter(|_| id == self.context.me));
                DVec2::splat(seat.map_or(0, Seat::number) as f64)
            }
            Function::Rotation => single(entities.stance(id).turning.rotation),
            Function::Course => entities.stance(id).course.as_dvec2(),
            Function::Grounded => truth(entities.stance(id).footing.is_grounded),
            Function::Ground => {
                entity_value(entities.stance(id).footing.ground.filter(|&ground| entities.is_alive(ground)))
            }
            Function::Jumping => truth(entities.stance(id).footing.is_jumping),
            Function::Climbing => truth(entities.stance(id).footing.is_climbing),
            _ => unreachable!("{property:?} is no property with a single value"),
        }
    }

    pub(super) fn ask_world(&mut self, function: Function, arguments: &[Term]) -> DVec2 {
        let (query, context) = (self.query, self.context);
        let view = || View::of(*query.camera, query.scenario, 1.0);
        match (function, arguments) {
            (Function::It, _) => entity_value(Some(self.context.me)),
            (Function::Other, _) => entity_value(self.context.other),
            (Function::World, _) => entity_value(Some(EntityId::WORLD)),
            (Function::Each, _) => entity_value(self.each),
            (Function::None, _) => NO_ENTITY,
            (Function::True | Function::False, _) => truth(function == Function::True),
            (Function::Time, _) => seconds(query.tick),
            (Function::Index, _) => DVec2::splat(query.locals.index.into()),
            (Function::Field, _) => query.scenario.field().as_dvec2(),
            (Function::Camera, _) => view().center().as_dvec2(),
            (Function::Players, _) => DVec2::splat(query.scenario.players as f64),
            (Function::Normal, _) => {
                query.entities.normal(self.context).map_or_else(|| self.fail(Fault::NoEntity), |it| it.as_dvec2())
            }
            (Function::Pointing, _) => truth(query.input(context, Input::pointer).is_some()),
            (Function::Pointer, _) => {
                query.input(context, Input::pointer).unwrap_or_else(|| view().center()).as_dvec2()
            }
            (Function::CellAt, [place]) => {
                let place = self.value(place);
                self.cell_at(place)
            }
            (Function::CenterOf, [cell]) => {
                let lattice = query.scenario.lattice();
                lattice.origin.0.as_dvec2() + (self.value(cell) + 0.5) * lattice.cell.0.as_dvec2()
            }
            (Function::Counter, [name]) => DVec2::splat(query.counter(self.word(name), context)),
            (Function::CounterOf, [player, name]) => {
                match (Seat::numbered(self.number(player) as usize), self.word(name)) {
                    (Some(seat), counter) => DVec2::splat(query.counters.value_for(counter, || Some(seat))),
                    (None, _) => DVec2::ZERO,
                }
            }
            (Function::WayTo, [place]) => self.route_to(place).0.first.as_dvec2(),
            (Function::StepsTo, [place]) => {
                let (route, arrives) = self.route_to(place);
                DVec2::splat(if arrives { route.steps.into() } else { -1.0 })
            }
            (Function::Axis, [name]) => {
                let pushed = |slot| query.input(context, |input| Some(input.axis(slot)).filter(|&push| push != 0.0));
                single(query.scenario.mode.axes.position(self.word(name)).and_then(pushed).unwrap_or(0.0))
            }
            (Function::Held, [name]) => truth(query.is_held(self.word(name), context)),
            (Function::Is, [entity, tag]) => {
                let (entity, tag) = (self.entity(entity), self.word(tag));
                truth(entity.is_some_and(|id| query.entities.profile(id).tags.has(tag)))
            }
            (Function::Stacks, [entity, status]) => {
                let (entity, status) = (self.entity(entity), Id::<Status>::new(self.number(status) as usize));
                let own = || entity.map_or(&[][..], |id| &query.entities.record(id).statuses);
                let held = match query.content[status].personal {
                    true => own().iter().find(|held| held.status == status),
                    false => query.held_status(status, Context::of(entity.unwrap_or(EntityId::WORLD), None)),
                };
                DVec2::splat(held.map_or(0, |held| held.stacks).into())
            }
            _ => self.ask_of_list(function, arguments),
        }
    }

    fn route_to(&mut self, place: &Term) -> (Route, bool) {
        let place = self.place(place);
        if self.query.is_spent(self.tally) {
            return Default::default();
        }
        let route = Maze::new(self.query.entities, self.query.scenario, self.context.me)
            .route_to(place, &mut self.tally.lists.cells);
        self.tally.looks += self.tally.lists.cells.len() * 4 * crate::limits::ENTITIES_PER_STEP;
        route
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
