//! Operators, and the functions of numbers and vectors. They give the same results on every platform.

use glam::DVec2;

use super::{Evaluation, truth};
use crate::expression::{Function, Term};
use crate::sim::state::Fault;

impl Evaluation<'_, '_> {
    pub(super) fn call(&mut self, function: Function, arguments: &[Term]) -> DVec2 {
        match (function, arguments) {
            (Function::Add, [a, b]) => self.value(a) + self.value(b),
            (Function::Subtract, [a, b]) => self.value(a) - self.value(b),
            (Function::Multiply, [a, b]) => self.value(a) * self.value(b),
            (Function::Divide, [a, b]) => self.dividing(a, b, |a, b| a / b),
            (Function::Negate, [a]) => -self.value(a),
            (Function::Or, [a, b]) => truth(self.holds(a) || self.holds(b)),
            (Function::And, [a, b]) => truth(self.holds(a) && self.holds(b)),
            (Function::Not, [a]) => truth(!self.holds(a)),
            (Function::Equal, [a, b]) => truth(self.value(a) == self.value(b)),
            (Function::Unequal, [a, b]) => truth(self.value(a) != self.value(b)),
            (Function::Less, [a, b]) => truth(self.number(a) < self.number(b)),
            (Function::AtMost, [a, b]) => truth(self.number(a) <= self.number(b)),
            (Function::More, [a, b]) => truth(self.number(a) > self.number(b)),
            (Function::AtLeast, [a, b]) => truth(self.number(a) >= self.number(b)),
            (Function::If | Function::Pick, _) => {
                let chosen = self.chosen(function, arguments);
                self.value(chosen)
            }
            (Function::Pair, [x, y]) => DVec2::new(self.number(x), self.number(y)),
            (Function::XOf, [a]) => DVec2::splat(self.value(a).x),
            (Function::YOf, [a]) => DVec2::splat(self.value(a).y),
            (Function::Abs, [a]) => self.value(a).abs(),
            (Function::Min, [a, b]) => least(self.value(a), self.value(b)),
            (Function::Max, [a, b]) => most(self.value(a), self.value(b)),
            (Function::Clamp, [a, low, high]) => least(most(self.value(a), self.value(low)), self.value(high)),
            (Function::Sqrt, [a]) => self.checked(a, f64::sqrt),
            (Function::Length, [a]) => DVec2::splat(self.value(a).length()),
            (Function::Dot, [a, b]) => DVec2::splat(self.value(a).dot(self.value(b))),
            _ => self.rarer_call(function, arguments),
        }
    }

    /// Apart, so that the common calls need few registers.
    #[inline(never)]
    fn rarer_call(&mut self, function: Function, arguments: &[Term]) -> DVec2 {
        match (function, arguments) {
            (Function::Remainder, [a, b]) => self.dividing(a, b, |a, b| a - b * (a / b).floor()),
            (Function::Power, [a, b]) => {
                let base = self.number(a);
                self.checked(b, |exponent| libm::pow(base, exponent))
            }
            (Function::Sign, [a]) => self.value(a).map(|part| f64::from(part > 0.0) - f64::from(part < 0.0)),
            (Function::Floor, [a]) => self.value(a).floor(),
            (Function::Ceil, [a]) => self.value(a).ceil(),
            (Function::Round, [a]) => self.value(a).map(libm::round),
            (Function::Ln, [a]) => self.checked(a, libm::log),
            (Function::Sin, [degrees]) => self.checked(degrees, |degrees| direction(degrees).x),
            (Function::Cos, [degrees]) => self.checked(degrees, |degrees| -direction(degrees).y),
            (Function::Direction, [degrees]) => direction(self.number(degrees)),
            (Function::Angle, [a]) => DVec2::splat(angle_of(self.value(a))),
            (Function::Unit, [a]) => self.value(a).normalize_or_zero(),
            (Function::Random, [low, high, is_vector]) => {
                let (low, high, first) = (self.value(low), self.value(high), self.tally.dice.unit());
                let second = if self.holds(is_vector) { self.tally.dice.unit() } else { first };
                low + (high - low) * DVec2::new(first.into(), second.into())
            }
            _ => self.ask_world(function, arguments),
        }
    }

    #[inline]
    fn dividing(&mut self, a: &Term, b: &Term, divide: impl Fn(DVec2, DVec2) -> DVec2) -> DVec2 {
        let (a, b) = (self.value(a), self.value(b));
        if b.x != 0.0 && b.y != 0.0 {
            return divide(a, b);
        }
        self.fail_with(Fault::DividesByZero, DVec2::select(b.cmpeq(DVec2::ZERO), DVec2::ZERO, divide(a, b)))
    }

    #[inline]
    fn checked(&mut self, argument: &Term, function: impl Fn(f64) -> f64) -> DVec2 {
        let result = function(self.number(argument));
        if result.is_finite() { DVec2::splat(result) } else { self.fail(Fault::NoNumber) }
    }
}

/// The library's own may give either of two zeros.
#[inline]
pub fn least(a: DVec2, b: DVec2) -> DVec2 {
    DVec2::select(a.cmplt(b), a, b)
}

#[inline]
pub fn most(a: DVec2, b: DVec2) -> DVec2 {
    DVec2::select(a.cmpgt(b), a, b)
}

/// Right angles are exact, so that what is sent straight down does not creep sideways.
pub fn direction(degrees: f64) -> DVec2 {
    match degrees % 360.0 {
        0.0 => DVec2::NEG_Y,
        90.0 | -270.0 => DVec2::X,
        180.0 | -180.0 => DVec2::Y,
        270.0 | -90.0 => DVec2::NEG_X,
        degrees => DVec2::new(libm::sin(degrees.to_radians()), -libm::cos(degrees.to_radians())),
    }
}

pub fn angle_of(vector: DVec2) -> f64 {
    libm::atan2(vector.x + 0.0, 0.0 - vector.y).to_degrees()
}
