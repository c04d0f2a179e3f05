//! What a world says of its rules, to one who asks.

use std::{fmt, sync::Arc};

use glam::DVec2;

use crate::sim::space::EntityId;
use crate::text::{Node, Span, printable};

/// Which rules a world reports, as [`Event::Traced`](crate::Event::Traced): those that any of its filters takes.
/// With any tracing, `Log` is heard too. It changes nothing in play.
#[derive(Clone, Debug, Default)]
pub struct Tracing(pub(crate) Arc<[RuleFilter]>);

/// Some of the rules that are set off.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum RuleFilter {
    /// Every one.
    All,
    /// Those on an entity or, without one, on the world.
    On(Option<EntityId>),
    /// Those with this name, those on this kind or tag or on the `world`, and those in a file whose path ends so.
    Named(String),
    /// The one that is written at a place.
    Line {
        /// How its file's path ends.
        file: String,
        /// Any of its lines, from 1.
        line: usize,
    },
}

impl FromIterator<RuleFilter> for Tracing {
    fn from_iter<I: IntoIterator<Item = RuleFilter>>(filters: I) -> Self {
        Self(filters.into_iter().collect())
    }
}

/// `FILE:LINE`, or else a name.
impl From<&str> for RuleFilter {
    fn from(text: &str) -> Self {
        let place = text
            .rsplit_once(':')
            .and_then(|(file, line)| Some(Self::Line { file: file.into(), line: line.parse().ok()? }));
        place.unwrap_or_else(|| Self::Named(text.to_owned()))
    }
}

/// A rule was set off.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// As it is written.
    pub rule: Node,
    /// What it was set off on, unless that is the world.
    pub on: Option<NamedEntity>,
    /// The other.
    pub other: Option<NamedEntity>,
    /// The condition that kept it from running, if one did.
    pub unmet: Option<ConditionReport>,
}

/// An entity, as messages name it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedEntity {
    /// Which one.
    pub id: EntityId,
    /// The name of its kind's file.
    pub kind: String,
}

/// A condition, or the clause of it that decides it, with the values that it has read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConditionReport {
    /// Where it is written.
    pub span: Span,
    /// How.
    pub condition: String,
    /// Each name or call in it, and what that came to.
    pub values: Vec<(String, ExpressionValue)>,
}

/// What an expression came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ExpressionValue {
    /// A number.
    Number(f64),
    /// True or false.
    Truth(bool),
    /// An x and a y.
    Vector(DVec2),
    /// An entity, or none.
    Entity(Option<NamedEntity>),
    /// A list of this many.
    Entities(usize),
    /// A kind, a tag or the like.
    Name(String),
}

/// What `Log` has written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LogLine {
    /// The rule or routine that it is in.
    pub span: Span,
    /// With its braces filled in.
    pub text: String,
}

impl Trace {
    /// What to call a rule: its name, if it has one, and its trigger.
    #[doc(hidden)]
    pub fn title_of(rule: &Node) -> String {
        let parts = ["name", "on"].into_iter().filter_map(|field| rule.field(field)).map(Node::to_string);
        parts.collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let on = self.on.as_ref().map_or("the world".to_owned(), NamedEntity::to_string);
        let with = self.other.as_ref().map_or(String::new(), |other| format!(" with {other}"));
        write!(f, "{}: {} on {on}{with}: ", self.rule.span, printable(&Self::title_of(&self.rule)))?;
        match &self.unmet {
            None => f.write_str("ran"),
            Some(unmet) => write!(f, "did not run, for want of {unmet}"),
        }
    }
}

impl fmt::Display for NamedEntity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.id {
            EntityId::WORLD => f.write_str("the world"),
            id => write!(f, "{}#{}", printable(&self.kind), id.slot),
        }
    }
}

impl ConditionReport {
    /// Such as `x = 3, lives = 0`.
    pub(crate) fn values_in_a_line(&self) -> String {
        let values: Vec<_> = self.values.iter().map(|(part, value)| format!("{part} = {value}")).collect();
        printable(&values.join(", "))
    }
}

impl fmt::Display for ConditionReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}`", printable(&self.condition))?;
        if self.values.is_empty() { Ok(()) } else { write!(f, " ({})", self.values_in_a_line()) }
    }
}

impl fmt::Display for ExpressionValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Places are kept with less precision than they are read with, and the rest is noise.
        let short =
            |number: f64| if number.fract() == 0.0 { (number + 0.0).to_string() } else { (number as f32).to_string() };
        match self {
            Self::Number(number) => f.write_str(&short(*number)),
            Self::Truth(truth) => truth.fmt(f),
            Self::Vector(vector) => write!(f, "({}, {})", short(vector.x), short(vector.y)),
            Self::Entity(Some(entity)) => entity.fmt(f),
            Self::Entity(None) => f.write_str("none"),
            Self::Entities(1) => f.write_str("1 entity"),
            Self::Entities(count) => write!(f, "{count} entities"),
            Self::Name(name) => write!(f, "'{}'", printable(name)),
        }
    }
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.span, printable(&self.text))
    }
}
