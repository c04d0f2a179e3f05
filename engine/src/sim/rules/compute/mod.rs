//! Works expressions out.

mod columns;
mod lists;
mod mathematics;
mod properties;
mod shortfall;

use glam::DVec2;
use smallvec::SmallVec;

pub(super) use self::{columns::Column, mathematics::direction};
use super::{Query, Rules};
use crate::defs::{Argument, Arguments, Computable, Expression, ValueType, Variable, Who};
use crate::expression::{Function, NO_ENTITY, Program, Term};
use crate::limits;
use crate::sim::math::Dice;
use crate::sim::space::EntityId;
use crate::sim::state::{Binding, Body, Context, Fault, Lists, entity_in, entity_value};

/// No result is larger, so that nothing that is done with one can overflow.
const LARGEST: f64 = 1e15;

/// What asking about a world uses up, and what went wrong in that.
pub struct Tally<'t> {
    pub dice: &'t mut Dice,
    pub lists: &'t mut Lists,
    /// How many entities and terms have been looked at.
    pub looks: usize,
    pub fault: Option<(Expression, Fault)>,
}

/// The values of the arguments that a word has expressions for.
#[derive(Default)]
pub struct Given(SmallVec<[(Argument, DVec2); 2]>);

impl Given {
    /// The computed value, or else the one that is written.
    #[inline]
    pub fn or<T: Computable>(&self, argument: Argument, written: T) -> T {
        self.0.iter().find(|(given, _)| *given == argument).map_or(written, |&(_, value)| T::computed(value))
    }

    pub fn who(&self, argument: Argument, who: Who) -> Who {
        if let Who::Near(tag, distance) = who { Who::Near(tag, self.or(argument, distance)) } else { who }
    }
}

impl Rules<'_> {
    /// Asks with the world's dice, and pays for that. There is no answer if it cannot.
    #[inline]
    pub(super) fn ask<T>(&mut self, question: impl FnOnce(&Query, &mut Tally) -> T) -> Option<T> {
        let (query, mut tally) = self.query_and_tally();
        let (answer, looks, fault) = (question(&query, &mut tally), tally.looks, tally.fault);
        if let Some((expression, fault)) = fault {
            self.budget.report_fault(expression, fault, self.scenario, self.events);
        }
        self.spend_on_search(looks).then_some(answer)
    }

    #[inline]
    pub(super) fn compute(&mut self, expression: Expression, context: Context) -> Option<DVec2> {
        self.ask(|query, tally| query.compute(expression, context, tally))
    }

    pub(super) fn given(&mut self, arguments: &Arguments, context: Context) -> Option<Given> {
        if arguments.is_empty() {
            Some(Given::default())
        } else {
            self.ask(|query, tally| query.given(arguments, context, tally))
        }
    }
}

impl Query<'_> {
    /// Asks with a copy of some dice, for one who only looks on.
    pub fn look<T>(&self, dice: &Dice, question: impl FnOnce(&Self, &mut Tally) -> T) -> T {
        question(self, &mut Tally { dice: &mut dice.clone(), lists: &mut Lists::default(), looks: 0, fault: None })
    }

    #[inline]
    pub fn compute(&self, expression: Expression, context: Context, tally: &mut Tally) -> DVec2 {
        let (mut evaluation, root) = Evaluation::new(self, expression, context, tally);
        let value = evaluation.value(root);
        if value.x.abs() <= LARGEST && value.y.abs() <= LARGEST { value } else { evaluation.fail(Fault::NoNumber) }
    }

    /// For a program that need not be one of the content's. A fault in it goes untold.
    pub fn value_or_length(&self, program: &Program, context: Context, tally: &mut Tally) -> DVec2 {
        let mut evaluation = Evaluation::of(self, program, Expression(0), context, tally);
        if program.gives != ValueType::Entities {
            return evaluation.value(&program.root);
        }
        let start = evaluation.list(&program.root);
        DVec2::splat(tally.lists.stack.drain(start..).len() as f64)
    }

    /// Hands each entity of a list to `take`.
    pub fn compute_list(
        &self,
        expression: Expression,
        context: Context,
        tally: &mut Tally,
        take: impl FnMut(EntityId),
    ) {
        let (mut evaluation, root) = Evaluation::new(self, expression, context, tally);
        let start = evaluation.list(root);
        tally.lists.stack.drain(start..).for_each(take);
    }

    pub fn given(&self, arguments: &Arguments, context: Context, tally: &mut Tally) -> Given {
        Given(
            arguments
                .iter()
                .map(|&(argument, expression)| (argument, self.compute(expression, context, tally)))
                .collect(),
        )
    }

    /// Once it is, any answer will do.
    pub fn is_spent(&self, tally: &Tally) -> bool {
        tally.looks / limits::ENTITIES_PER_STEP > self.budget.steps()
    }
}

/// One expression being worked out.
struct Evaluation<'e, 't> {
    query: &'e Query<'e>,
    tally: &'e mut Tally<'t>,
    expression: Expression,
    size: usize,
    context: Context,
    /// Its own, which are read most.
    body: Body,
    variables: &'e [Binding],
    each: Option<EntityId>,
}

impl<'e, 't> Evaluation<'e, 't> {
    #[inline]
    fn new(
        query: &'e Query<'e>,
        expression: Expression,
        context: Context,
        tally: &'e mut Tally<'t>,
    ) -> (Self, &'e Term) {
        let program = query.content.program(expression);
        (Self::of(query, program, expression, context, tally), &program.root)
    }

    #[inline]
    fn of(
        query: &'e Query<'e>,
        program: &Program,
        expression: Expression,
        context: Context,
        tally: &'e mut Tally<'t>,
    ) -> Self {
        tally.looks += program.size;
        let (body, variables) = (query.entities.body(context.me), query.entities.variables(context.me));
        Self { query, tally, expression, size: program.size, context, body, variables, each: None }
    }

    /// The commonest terms are worked out in place, which saves a call for most.
    #[inline(always)]
    fn value(&mut self, term: &Term) -> DVec2 {
        match *term {
            Term::Constant(value) => value,
            Term::Call(function, ref arguments) => self.call(function, arguments),
            _ => self.read(term),
        }
    }

    fn read(&mut self, term: &Term) -> DVec2 {
        match *term {
            Term::Own(property) => self.property(property, self.context.me, self.body),
            Term::Variable(name, value_type) => {
                let among = |bindings| Binding::find(bindings, name, value_type);
                let found = among(&self.query.locals.bindings).or_else(|| among(self.variables));
                self.variable(found.or_else(|| among(self.query.entities.variables(EntityId::WORLD))), name, value_type)
            }
            Term::Counter(counter) => DVec2::splat(self.query.counter(counter, self.context)),
            Term::Property(property, ref owner) => match self.entity(owner) {
                Some(id) => self.property(property, id, self.query.entities.body(id)),
                None if matches!(property, Function::Parent | Function::Ground) => {
                    self.fail_with(Fault::NoEntity, NO_ENTITY)
                }
                // No kind is that of no entity.
                None if property == Function::Kind => NO_ENTITY,
                None => self.fail(Fault::NoEntity),
            },
            Term::VariableOf(name, value_type, ref owner) => match self.entity(owner) {
                Some(id) => {
                    self.variable(Binding::find(self.query.entities.variables(id), name, value_type), name, value_type)
                }
                None => self.fail_with(Fault::NoEntity, nothing(value_type)),
            },
            Term::Constant(_) | Term::Call(..) => self.value(term),
        }
    }

    #[inline]
    fn variable(&mut self, found: Option<DVec2>, name: Variable, value_type: ValueType) -> DVec2 {
        match found {
            Some(value) if value_type == ValueType::Entity => {
                entity_value(entity_in(value).filter(|&id| self.query.entities.is_alive(id)))
            }
            Some(value) => value,
            None => self.fail_with(Fault::NoVariable(name), nothing(value_type)),
        }
    }

    #[inline(always)]
    fn number(&mut self, term: &Term) -> f64 {
        self.value(term).x
    }

    #[inline(always)]
    fn holds(&mut self, term: &Term) -> bool {
        self.number(term) != 0.0
    }

    fn entity(&mut self, term: &Term) -> Option<EntityId> {
        entity_in(self.value(term))
    }

    /// Which of the branches of `if`, or of the items of a list, is meant.
    fn chosen<'a>(&mut self, function: Function, arguments: &'a [Term]) -> &'a Term {
        let (choice, options) = (self.number(&arguments[0]), &arguments[1..]);
        &options[if function == Function::If {
            usize::from(choice == 0.0)
        } else {
            (choice as usize).min(options.len() - 1)
        }]
    }

    fn fail(&mut self, fault: Fault) -> DVec2 {
        self.fail_with(fault, DVec2::ZERO)
    }

    #[cold]
    fn fail_with(&mut self, fault: Fault, stand_in: DVec2) -> DVec2 {
        self.tally.fault.get_or_insert((self.expression, fault));
        stand_in
    }
}

fn nothing(value_type: ValueType) -> DVec2 {
    if value_type == ValueType::Entity { NO_ENTITY } else { DVec2::ZERO }
}

#[inline]
fn truth(holds: bool) -> DVec2 {
    DVec2::splat(holds.into())
}
