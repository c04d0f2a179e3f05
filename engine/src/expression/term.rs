//! Expressions as the simulation works them out.

use glam::DVec2;

use super::Function;
use crate::defs::{Counter, Literal, ValueType, Variable};

/// Types are settled at load, so every value is just two numbers. A number, a truth (1 or 0) or a name (its index) is in
/// both, which lets one rule of arithmetic serve vectors too. An entity is its slot and generation.
#[derive(Debug)]
pub(crate) enum Term {
    Constant(DVec2),
    Counter(Counter),
    /// The routine's, or else its own, or else the world's.
    Variable(Variable, ValueType),
    VariableOf(Variable, ValueType, Box<Term>),
    /// A property of its own.
    Own(Function),
    Property(Function, Box<Term>),
    Call(Function, Box<[Term]>),
}

pub(crate) const NO_ENTITY: DVec2 = DVec2::NEG_ONE;

#[derive(Debug)]
pub(crate) struct Program {
    pub root: Term,
    pub gives: ValueType,
    /// How many terms it has, which is what it costs.
    pub size: usize,
    /// Whether it draws no dice and makes no search.
    pub is_plain: bool,
    /// Whether, besides, it reads no other entity.
    pub reads_only_itself: bool,
    /// As it is written, for messages.
    pub text: String,
}

impl Program {
    pub fn new(root: Term, gives: ValueType, text: String) -> Self {
        use Function::{Along, At, Connected, InBox, Near, OneOf, Parts, Random, StepsTo, Tagged, WayTo};
        let is_costly = |term: &Term| match *term {
            Term::Own(function) | Term::Property(function, _) | Term::Call(function, _) => {
                matches!(
                    function,
                    Along | At | Connected | InBox | Near | OneOf | Parts | Random | StepsTo | Tagged | WayTo
                )
            }
            _ => false,
        };
        let is_plain = root.count(&is_costly) == 0;
        let reads_only_itself =
            is_plain && root.count(&|term| matches!(term, Term::Property(..) | Term::VariableOf(..))) == 0;
        Self { size: root.count(&|_| true), is_plain, reads_only_itself, root, gives, text }
    }

    pub fn constant(literal: Literal, text: String) -> Self {
        Self::new(Term::Constant(literal.value()), literal.value_type(), text)
    }

    /// The vector of two numbers.
    pub fn pair(x: Self, y: Self) -> Self {
        let text = format!("({}, {})", x.text, y.text);
        Self::new(Term::Call(Function::Pair, [x.root, y.root].into()), ValueType::Vector, text)
    }
}

impl Term {
    pub fn count(&self, counts: &impl Fn(&Self) -> bool) -> usize {
        usize::from(counts(self))
            + match self {
                Self::VariableOf(.., entity) | Self::Property(_, entity) => entity.count(counts),
                Self::Call(_, arguments) => arguments.iter().map(|argument| argument.count(counts)).sum(),
                _ => 0,
            }
    }
}

impl Literal {
    pub(crate) fn value(self) -> DVec2 {
        match self {
            Self::Number(number) => DVec2::splat(number),
            Self::Truth(truth) => DVec2::splat(truth.into()),
            Self::Vector(x, y) => DVec2::new(x, y),
            Self::NoEntity => NO_ENTITY,
        }
    }

    pub(crate) fn value_type(self) -> ValueType {
        match self {
            Self::Number(_) => ValueType::Number,
            Self::Truth(_) => ValueType::Truth,
            Self::Vector(..) => ValueType::Vector,
            Self::NoEntity => ValueType::Entity,
        }
    }
}
