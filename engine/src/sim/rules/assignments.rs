//! Gives values to variables, to the parameters of routines, and to an entity's place and velocity.

use glam::{DVec2, Vec2};

use super::{Rules, compute::direction};
use crate::defs::{Computable, Degrees, Expression, Id, Point, Routine, Seat, Table, Target, ValueType, Variable};
use crate::limits;
use crate::sim::physics::TOP_SPEED;
use crate::sim::space::EntityId;
use crate::sim::state::{
    Archetype, Binding, Body, Context, Cursor, Fault, Limit, Locals, MoveMode, RuleKey, RuleOwner,
};

impl Rules<'_> {
    #[inline]
    pub(super) fn assign(&mut self, target: Target, expression: Expression, context: Context) {
        let (Some(value), me) = (self.compute(expression, context), context.me) else { return };
        let (body, place) = (|rules: &Self| rules.entities.body(me), || Point::computed(value).0);
        match target {
            Target::Variable(name) => {
                let binding = self.binding(name, expression, value);
                if !(binding.assign_to(&mut self.agenda.locals.bindings)
                    || binding.assign_to(self.entities.variables_mut(me))
                    || binding.assign_to(self.entities.variables_mut(EntityId::WORLD)))
                {
                    self.budget.report_fault(expression, Fault::NoVariable(name), self.scenario, self.events);
                }
            }
            Target::Velocity => self.set_velocity(me, value.as_vec2()),
            Target::Vx => self.set_velocity(me, body(self).velocity.with_x(value.x as f32)),
            Target::Vy => self.set_velocity(me, body(self).velocity.with_y(value.x as f32)),
            Target::Position => self.place(me, place()),
            Target::X => self.place(me, body(self).position.with_x(place().x)),
            Target::Y => self.place(me, body(self).position.with_y(place().y)),
            Target::Rotation | Target::Course | Target::Player if !self.entities.is_in_play(me) => {}
            Target::Rotation => self.entities.stance_mut(me).turning.rotation = Degrees::computed(value).0,
            Target::Course => self.entities.stance_mut(me).course = place(),
            Target::Player => self.alter(me, |traits, _| traits.seat = Seat::numbered(value.x as usize)),
            Target::Heading => self.turn_to(me, direction(value.x).as_vec2(), body(self)),
        }
    }

    /// The same for a variable that a member of an archetype is known to have, or for a velocity that is its own.
    #[inline]
    pub(super) fn assign_own(
        &mut self,
        target: Target,
        value_type: ValueType,
        value: DVec2,
        archetype: usize,
        row: usize,
    ) {
        let Archetype { bodies, members, .. } = &mut self.entities.archetypes[archetype];
        let (id, velocity) = (members[row], &mut bodies[row].velocity);
        *velocity = match target {
            Target::Variable(name) => {
                Binding { name, value_type, value }.assign_to(self.entities.variables_mut(id));
                return;
            }
            Target::Vx => velocity.with_x(value.x as f32),
            Target::Vy => velocity.with_y(value.x as f32),
            _ => value.as_vec2(),
        }
        .clamp_length_max(TOP_SPEED);
    }

    pub(super) fn run_routine(&mut self, routine: Id<Routine>, with: &Table<Variable, Expression>, context: Context) {
        if self.agenda.routine_depth == limits::ROUTINE_DEPTH {
            return self.budget.overrun(Limit::Routines, self.scenario, self.events);
        }
        let mut bindings: smallvec::SmallVec<_> = Binding::initial(&self.content[routine].vars).collect();
        for &(name, expression) in with.iter() {
            let Some(value) = self.compute(expression, context) else { return };
            if !self.binding(name, expression, value).assign_to(&mut bindings) {
                self.budget.report_fault(expression, Fault::NoParameter(name), self.scenario, self.events);
            }
        }
        let rule = RuleKey { owner: RuleOwner::Routine(routine), index: 0 };
        self.agenda.routine_depth += 1;
        self.resume(context, Locals { bindings, ..self.agenda.locals }, &mut Cursor::start(rule));
        self.agenda.routine_depth -= 1;
    }

    #[inline]
    fn binding(&self, name: Variable, expression: Expression, value: DVec2) -> Binding {
        Binding { name, value_type: self.content.program(expression).gives, value }
    }

    #[inline]
    fn set_velocity(&mut self, id: EntityId, velocity: Vec2) {
        let velocity = velocity.clamp_length_max(TOP_SPEED);
        match self.entities.free_velocity_mut(id) {
            Some(own) => *own = velocity,
            None => self.set_free(id, velocity),
        }
    }

    /// What the player steers, and what is attached, only faces the new way.
    fn turn_to(&mut self, id: EntityId, heading: Vec2, body: Body) {
        if self.entities.is_in_play(id) {
            self.entities.record_mut(id).facing = heading;
            if self.entities.profile(id).has_course() {
                self.entities.stance_mut(id).course = heading;
            } else if self.entities.traits(id).move_mode == MoveMode::Free
                && !self.entities.profile(id).is_the_players()
            {
                self.set_velocity(id, heading * body.velocity.length());
            }
        }
    }
}
