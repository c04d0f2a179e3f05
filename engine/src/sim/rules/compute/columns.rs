//! Works one expression out for many members of an archetype, a term at a time. That walks its tree once for them all.

use glam::DVec2;

use super::mathematics::{least, most};
use super::{Evaluation, LARGEST, Query, Tally, truth};
use crate::defs::{Expression, ValueType};
use crate::expression::{Function, Term};
use crate::sim::space::BATCH;
use crate::sim::state::{Archetype, Body, Context};

/// A value for each of some rows.
pub type Column = [DVec2; BATCH];

impl Query<'_> {
    /// For an expression that reads no other entity. Fails if any of the rows might have a fault to report.
    pub fn compute_column(
        &self,
        expression: Expression,
        archetype: &Archetype,
        rows: &[u32],
        tally: &mut Tally,
        out: &mut Column,
    ) -> bool {
        let mut columns = Columns { query: self, tally, expression, archetype, rows, is_sound: true };
        let out = &mut out[..rows.len()];
        columns.fill(&self.content.program(expression).root, out);
        columns.is_sound
            && columns.tally.fault.take().is_none()
            && out.iter().fold(true, |all, value| all & value.abs().cmple(DVec2::splat(LARGEST)).all())
    }
}

struct Columns<'c, 't> {
    query: &'c Query<'c>,
    tally: &'c mut Tally<'t>,
    expression: Expression,
    archetype: &'c Archetype,
    rows: &'c [u32],
    is_sound: bool,
}

impl Columns<'_, '_> {
    fn fill(&mut self, term: &Term, out: &mut [DVec2]) {
        let single = |number: f32| DVec2::splat(number.into());
        match *term {
            Term::Constant(value) => out.fill(value),
            Term::Own(Function::Position) => self.read(out, |body| body.position.as_dvec2()),
            Term::Own(Function::Velocity) => self.read(out, |body| body.velocity.as_dvec2()),
            Term::Own(Function::X) => self.read(out, |body| single(body.position.x)),
            Term::Own(Function::Y) => self.read(out, |body| single(body.position.y)),
            Term::Own(Function::Vx) => self.read(out, |body| single(body.velocity.x)),
            Term::Own(Function::Vy) => self.read(out, |body| single(body.velocity.y)),
            Term::Variable(name, value_type) if value_type != ValueType::Entity => {
                let own = |row: u32| self.query.entities.variables(self.archetype.members[row as usize]);
                // Those of one kind have the same variables in the same order.
                match own(self.rows[0]).iter().position(|it| it.name == name && it.value_type == value_type) {
                    Some(place) => out.iter_mut().zip(self.rows).for_each(|(out, &row)| *out = own(row)[place].value),
                    None => self.one_by_one(term, out),
                }
            }
            Term::Call(function, ref arguments) if self.call(function, arguments, out) => {}
            _ => self.one_by_one(term, out),
        }
    }

    /// Says whether it knows the function.
    fn call(&mut self, function: Function, arguments: &[Term], out: &mut [DVec2]) -> bool {
        let Some((first, rest)) = arguments.split_first() else { return false };
        match (function, rest) {
            (Function::Add, [b]) => self.zip(first, b, out, |a, b| a + b),
            (Function::Subtract, [b]) => self.zip(first, b, out, |a, b| a - b),
            (Function::Multiply, [b]) => self.zip(first, b, out, |a, b| a * b),
            (Function::Min, [b]) => self.zip(first, b, out, least),
            (Function::Max, [b]) => self.zip(first, b, out, most),
            (Function::Dot, [b]) => self.zip(first, b, out, |a, b| DVec2::splat(a.dot(b))),
            (Function::Pair, [y]) => self.zip(first, y, out, |x, y| DVec2::new(x.x, y.x)),
            (Function::Less, [b]) => self.zip(first, b, out, |a, b| truth(a.x < b.x)),
            (Function::More, [b]) => self.zip(first, b, out, |a, b| truth(a.x > b.x)),
            (Function::Clamp, [low, high]) => {
                self.zip(first, low, out, most);
                self.combine(high, out, least);
            }
            (Function::Divide, [b]) => {
                self.zip(first, b, out, |a, b| a / b);
                self.insist_on_numbers(out);
            }
            (Function::Sqrt, []) => {
                self.map(first, out, |a| DVec2::splat(a.x.sqrt()));
                self.insist_on_numbers(out);
            }
            (Function::Length, []) => self.map(first, out, |a| DVec2::splat(a.length())),
            (Function::Negate, []) => self.map(first, out, |a| -a),
            _ => return false,
        }
        true
    }

    #[inline]
    fn read(&self, out: &mut [DVec2], property: impl Fn(&Body) -> DVec2) {
        out.iter_mut().zip(self.rows).for_each(|(out, &row)| *out = property(&self.archetype.bodies[row as usize]));
    }

    #[inline]
    fn map(&mut self, a: &Term, out: &mut [DVec2], function: impl Fn(DVec2) -> DVec2) {
        self.fill(a, out);
        out.iter_mut().for_each(|a| *a = function(*a));
    }

    #[inline]
    fn zip(&mut self, a: &Term, b: &Term, out: &mut [DVec2], function: impl Fn(DVec2, DVec2) -> DVec2) {
        self.fill(a, out);
        self.combine(b, out, function);
    }

    /// With what is in `out` already.
    #[inline(never)]
    fn combine(&mut self, b: &Term, out: &mut [DVec2], function: impl Fn(DVec2, DVec2) -> DVec2) {
        if let Term::Constant(b) = *b {
            return out.iter_mut().for_each(|a| *a = function(*a, b));
        }
        let mut second: Column = [DVec2::ZERO; BATCH];
        self.fill(b, &mut second[..out.len()]);
        out.iter_mut().zip(&second).for_each(|(a, &b)| *a = function(*a, b));
    }

    fn insist_on_numbers(&mut self, values: &[DVec2]) {
        self.is_sound &= values.iter().fold(true, |all, value| all & value.is_finite());
    }

    fn one_by_one(&mut self, term: &Term, out: &mut [DVec2]) {
        for (out, &row) in out.iter_mut().zip(self.rows) {
            let context = Context::of(self.archetype.members[row as usize], None);
            *out = Evaluation::new(self.query, self.expression, context, self.tally).0.value(term);
        }
    }
}
