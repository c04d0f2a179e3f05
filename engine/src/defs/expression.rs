//! What is worked out during play.

use glam::DVec2;
use schemars::json_schema;

use super::{prelude::*, values::described_as};

/// An expression of one [`Content`](crate::Content), checked and compiled. It means nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expression(pub(crate) u32);

described_as!(Expression, |_| json_schema!({"type": "string", "expression": true}));

/// What an expression gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ValueType {
    /// A number.
    Number,
    /// True or false.
    Truth,
    /// An x and a y.
    Vector,
    /// One entity, or none.
    Entity,
    /// Any number of entities, in an order.
    Entities,
    /// A tag, a kind or the like.
    Name(Namespace),
}

impl ValueType {
    /// What to call it in a sentence, without an article.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Truth => "truth",
            Self::Vector => "vector",
            Self::Entity => "entity",
            Self::Entities => "list of entities",
            Self::Name(namespace) => namespace.noun(),
        }
    }
}

/// What a variable starts as, which also gives it its type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Literal {
    /// `3`
    Number(f64),
    /// `true`
    Truth(bool),
    /// `(0, 0)`
    Vector(f64, f64),
    /// `None`, for one that is to hold an entity.
    NoEntity,
}

described_as!(Literal, |_| json_schema!({"type": "string", "literal": true}));

/// What `Let` sets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "all but the last are as in expressions")]
pub enum Target {
    X,
    Y,
    Position,
    Vx,
    Vy,
    Velocity,
    Heading,
    Rotation,
    Course,
    Player,
    Variable(Variable),
}

described_as!(Target, |generator| Variable::json_schema(generator));

impl Target {
    /// The names of those that are no variables.
    #[doc(hidden)]
    pub const BUILT_IN: [&str; 10] =
        ["x", "y", "position", "vx", "vy", "velocity", "heading", "rotation", "course", "player"];
}

/// A word in which an expression stands for a number or a place. The word itself has stand-ins there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Computed<T> {
    pub(crate) word: T,
    pub(crate) arguments: Arguments,
}

pub(crate) type Arguments = Vec<(Argument, Expression)>;

/// A place in a word's brackets, or a field. It stands for the one number or place that is written within that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Argument {
    First,
    Second,
    Arc,
    At,
    Cap,
    Count,
    Every,
    Formation,
    Inherit,
    Jitter,
    Offset,
    On,
    Rate,
    Scatter,
    Speed,
    Spin,
    Start,
    Times,
    To,
    Turn,
}

/// What has a number or a place in it that an expression can give.
pub(crate) trait Computable: Sized {
    /// As near to a value as its range allows. A number is in both parts of `value`.
    fn computed(value: DVec2) -> Self;
}

impl<T: Computable> Computable for Option<T> {
    fn computed(value: DVec2) -> Self {
        Some(T::computed(value))
    }
}

impl<T: Computable> Computable for Between<T> {
    fn computed(value: DVec2) -> Self {
        Self(T::computed(value), T::computed(value))
    }
}

impl<T: Computable> Computable for (T, T) {
    fn computed(value: DVec2) -> Self {
        (T::computed(DVec2::splat(value.x)), T::computed(DVec2::splat(value.y)))
    }
}

impl Computable for Point {
    fn computed(value: DVec2) -> Self {
        let (Offset(x), Offset(y)) = Computable::computed(value);
        Self(Vec2::new(x, y))
    }
}

impl Computable for Seconds {
    fn computed(value: DVec2) -> Self {
        (value.x.clamp(0.0, 86_400.0) as f32).into()
    }
}

/// A named list of effects, which any rule can run with `Do`.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "vars then"))]
pub struct Routine {
    /// Its parameters, with the values that they have unless `Do` gives others. They last for one run of it, and hide
    /// an entity's variables of the same names.
    #[schemars(extend("declares" = true))]
    #[schemars(extend("maxItems" = crate::limits::VARIABLES))]
    pub vars: Table<Variable, Literal>,
    /// What it does.
    pub then: Vec<Effect>,
}
