//! Every name and operator of the language, declared once for checking, completion and the reference.

use crate::defs::{DefType, Namespace, ValueType, WordType};

/// A name or an operator of the language.
#[derive(Debug)]
pub struct Signature {
    /// As it is written.
    pub name: &'static str,
    /// What it means.
    pub doc: &'static str,
    pub(crate) function: Function,
    pub(crate) usage: Usage,
    pub(crate) parameters: &'static [(&'static str, Takes)],
    pub(crate) gives: Takes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Operator,
    /// A name by itself.
    Value,
    /// A name by itself for it, or after a dot for another entity.
    Property,
    Call,
    /// A call whose last argument is worked out for `each` of some entities.
    Query,
}

/// The types that fit in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Only(ValueType),
    /// A number or a vector. As a result, a vector if any argument is one.
    Amount,
    /// Of one type, with the others that are marked so.
    Alike,
    AlikeAmount,
}

use Takes::{Alike, AlikeAmount, Amount};

const NUMBER: Takes = Takes::Only(ValueType::Number);
const TRUTH: Takes = Takes::Only(ValueType::Truth);
const VECTOR: Takes = Takes::Only(ValueType::Vector);
const ENTITY: Takes = Takes::Only(ValueType::Entity);
const LIST: Takes = Takes::Only(ValueType::Entities);
const TAG: Takes = word(WordType::Tag);
const KIND: Takes = Takes::Only(ValueType::Name(Namespace::Def(DefType::Kind)));
const STATUS: Takes = Takes::Only(ValueType::Name(Namespace::Def(DefType::Status)));

const fn word(word_type: WordType) -> Takes {
    Takes::Only(ValueType::Name(Namespace::Word(word_type)))
}

macro_rules! functions {
    ($($usage:ident { $($function:ident $name:literal ($($parameter:ident: $takes:expr),*) -> $gives:expr, $doc:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Function {
            $($($function,)*)*
            /// These have a syntax of their own, or none: `(x, y)`, `.x`, `.y`, `[…][n]`, and a tag as a list.
            Pair,
            XOf,
            YOf,
            Pick,
            Tagged,
        }

        const SIGNATURES: &[Signature] = &[$($(Signature {
            name: $name,
            doc: $doc,
            function: Function::$function,
            usage: Usage::$usage,
            parameters: &[$((stringify!($parameter), $takes)),*],
            gives: $gives,
        },)*)*];
    };
}

functions! {
    Operator {
        Or "or" (a: TRUTH, b: TRUTH) -> TRUTH, "Whether either holds. It looks at `b` only if it has to.";
        And "and" (a: TRUTH, b: TRUTH) -> TRUTH, "Whether both hold. It looks at `b` only if it has to.";
        Not "not" (a: TRUTH) -> TRUTH, "Whether it does not hold.";
        Equal "==" (a: Alike, b: Alike) -> TRUTH, "Whether they are the same.";
        Unequal "!=" (a: Alike, b: Alike) -> TRUTH, "Whether they differ.";
        Less "<" (a: NUMBER, b: NUMBER) -> TRUTH, "Less.";
        AtMost "<=" (a: NUMBER, b: NUMBER) -> TRUTH, "Less or equal.";
        More ">" (a: NUMBER, b: NUMBER) -> TRUTH, "Greater.";
        AtLeast ">=" (a: NUMBER, b: NUMBER) -> TRUTH, "Greater or equal.";
        Add "+" (a: AlikeAmount, b: AlikeAmount) -> AlikeAmount, "The sum.";
        Subtract "-" (a: AlikeAmount, b: AlikeAmount) -> AlikeAmount, "The difference.";
        Multiply "*" (a: Amount, b: Amount) -> Amount, "The product; of two vectors, x by x and y by y.";
        Divide "/" (a: Amount, b: Amount) -> Amount, "The quotient.";
        Remainder "%" (a: Amount, b: Amount) -> Amount, "What is left after dividing, with the sign of `b`.";
        Negate "-" (a: Amount) -> Amount, "The opposite.";
        Power "^" (a: NUMBER, b: NUMBER) -> NUMBER, "`a` to the power of `b`.";
    }
    Value {
        It "it" () -> ENTITY, "The entity that the rule runs on.";
        Other "other" () -> ENTITY, "Whatever touched, hurt, signalled or spawned it, or `none`.";
        World "world" () -> ENTITY, "The world, which sits mid-field.";
        Each "each" () -> ENTITY, "In the last argument of a query, the entity that is being considered.";
        None "none" () -> ENTITY, "No entity. A variable is this once the entity that it held has gone.";
        True "true" () -> TRUTH, "What holds.";
        False "false" () -> TRUTH, "What does not.";
        Time "time" () -> NUMBER, "The seconds that the level has run for.";
        Index "index" () -> NUMBER, "Within `For`, `Repeat` or the `then` of a spawn, how many came before this one.";
        Field "field" () -> VECTOR, "The width and height of the field.";
        Camera "camera" () -> VECTOR, "The middle of the view.";
        Players "players" () -> NUMBER, "How many are playing.";
        Normal "normal" () -> VECTOR, "The direction out of the other, or of the edge that it rebounded from.";
        Pointing "pointing" () -> TRUTH, "Whether the mouse or a finger is steering.";
        Pointer "pointer" () -> VECTOR, "Where that points; otherwise the middle of the view.";
    }
    Property {
        X "x" () -> NUMBER, "Its centre, from the left of the field.";
        Y "y" () -> NUMBER, "Its centre, from the top.";
        Position "position" () -> VECTOR, "Both of those.";
        Vx "vx" () -> NUMBER, "Its speed to the right, in px/s.";
        Vy "vy" () -> NUMBER, "Its speed downwards.";
        Velocity "velocity" () -> VECTOR, "Both of those.";
        Heading "heading" () -> NUMBER, "The way it is heading, in degrees clockwise from up, from -180 to 180.";
        Width "width" () -> NUMBER, "The width of its shape.";
        Height "height" () -> NUMBER, "The height of its shape.";
        Column "column" () -> NUMBER, "The column of the grid that its centre is in, from 0.";
        Row "row" () -> NUMBER, "The row.";
        Cell "cell" () -> VECTOR, "Both of those.";
        Age "age" () -> NUMBER, "The seconds since it appeared.";
        Health "health" () -> NUMBER, "The health that it has left.";
        FullHealth "full_health" () -> NUMBER, "Its `health` stat.";
        Speed "speed" () -> NUMBER, "Its `speed` stat. How fast it goes is `length(velocity)`.";
        Damage "damage" () -> NUMBER, "Its `damage` stat.";
        Armor "armor" () -> NUMBER, "Its `armor` stat.";
        Vulnerability "vulnerability" () -> NUMBER, "Its `vulnerability` stat.";
        Reload "reload" () -> NUMBER, "Its `reload` stat.";
        Tempo "tempo" () -> NUMBER, "Its `tempo` stat.";
        Size "size" () -> NUMBER, "Its `size` stat.";
        Stretch "stretch" () -> NUMBER, "Its `stretch` stat.";
        Kind "kind" () -> KIND, "Its kind, to compare with another or with a name in quotes.";
        Parent "parent" () -> ENTITY, "What it is attached to, or `none`.";
        Player "player" () -> NUMBER, "The number of the player who owns it, or 0. In effects that run for a player, that one's.";
        Rotation "rotation" () -> NUMBER, "How far it is turned, in degrees clockwise.";
        Course "course" () -> VECTOR, "The way that its `Walk` or `Step` is to take it.";
        Grounded "grounded" () -> TRUTH, "Whether it stands on something that it is blocked by.";
        Ground "ground" () -> ENTITY, "What it stands on, or `none`.";
        Jumping "jumping" () -> TRUTH, "Whether it is rising in a jump.";
        Climbing "climbing" () -> TRUTH, "Whether it is on a ladder.";
        Parts "parts" () -> LIST, "What is attached to it.";
    }
    Call {
        If "if" (condition: TRUTH, then: Alike, otherwise: Alike) -> Alike, "One or the other. Only that one is worked out.";
        Abs "abs" (a: Amount) -> Amount, "Without its sign.";
        Sign "sign" (a: Amount) -> Amount, "-1, 0 or 1.";
        Floor "floor" (a: Amount) -> Amount, "Rounded down.";
        Ceil "ceil" (a: Amount) -> Amount, "Rounded up.";
        Round "round" (a: Amount) -> Amount, "Rounded to the nearest whole number.";
        Min "min" (a: Amount, b: Amount) -> Amount, "The lesser.";
        Max "max" (a: Amount, b: Amount) -> Amount, "The greater.";
        Clamp "clamp" (a: Amount, least: Amount, most: Amount) -> Amount, "Kept between two bounds.";
        Sqrt "sqrt" (a: NUMBER) -> NUMBER, "The square root.";
        Ln "ln" (a: NUMBER) -> NUMBER, "The natural logarithm.";
        Sin "sin" (degrees: NUMBER) -> NUMBER, "The sine.";
        Cos "cos" (degrees: NUMBER) -> NUMBER, "The cosine.";
        Random "random" (least: Amount, most: Amount) -> Amount, "Drawn evenly, from `least` up to but not including `most`.";
        Length "length" (a: VECTOR) -> NUMBER, "How long it is.";
        Unit "unit" (a: VECTOR) -> VECTOR, "The same direction with a length of 1; `(0, 0)` stays as it is.";
        Dot "dot" (a: VECTOR, b: VECTOR) -> NUMBER, "The dot product.";
        Angle "angle" (a: VECTOR) -> NUMBER, "Its direction, in degrees clockwise from up.";
        Direction "direction" (degrees: NUMBER) -> VECTOR, "The vector of length 1 that points that way.";
        CellAt "cell_at" (place: VECTOR) -> VECTOR, "The column and row of the grid at a place.";
        CenterOf "center_of" (cell: VECTOR) -> VECTOR, "The middle of the cell at a column and row.";
        WayTo "way_to" (place: VECTOR) -> VECTOR,
            "Its first step, from cell to cell round what it is blocked by, on the shortest way to a place or as near as it can get. Up beats left, then down, then right.";
        StepsTo "steps_to" (place: VECTOR) -> NUMBER, "How many cells that way is long, or -1 if it does not get there.";
        CounterOf "counter_of" (player: NUMBER, name: word(WordType::Counter)) -> NUMBER, "A counter of one player.";
        Counter "counter" (name: word(WordType::Counter)) -> NUMBER, "A counter. Its bare name will do, unless that means something else.";
        Axis "axis" (name: word(WordType::Axis)) -> NUMBER, "How far the player pushes it, from -1 to 1.";
        Held "held" (name: word(WordType::Action)) -> TRUTH, "Whether the player holds it.";
        Is "is" (entity: ENTITY, tag: TAG) -> TRUTH, "Whether it has the tag. `none` has no tag.";
        Stacks "stacks" (entity: ENTITY, status: STATUS) -> NUMBER, "How many times over it holds a status, or the world does.";
        At "at" (tag: TAG, place: VECTOR) -> LIST, "Those whose shapes cover a place. For a cell, give `center_of(cell)`.";
        InBox "in_box" (tag: TAG, corner: VECTOR, opposite: VECTOR) -> LIST, "Those whose shapes reach into a box.";
        Near "near" (tag: TAG, distance: NUMBER) -> LIST, "Those whose outlines are within a distance of its own.";
        Along "along" (tag: TAG, from: VECTOR, to: VECTOR) -> LIST, "Those that a straight line meets, in the order in which it does.";
        Count "count" (list: LIST) -> NUMBER, "How many there are.";
        Any "any" (list: LIST) -> TRUTH, "Whether there is one.";
        First "first" (list: LIST) -> ENTITY, "The first, or `none`.";
        Nearest "nearest" (list: LIST) -> ENTITY, "The one whose centre is nearest to its own, or `none`.";
        OneOf "one_of" (list: LIST) -> ENTITY, "One drawn at random, or `none`.";
        Without "without" (list: LIST, others: LIST) -> LIST, "Those that are not among the others.";
    }
    Query {
        Where "where" (list: LIST, condition: TRUTH) -> LIST, "Those for which the condition holds.";
        Best "best" (list: LIST, score: NUMBER) -> ENTITY, "The first of those with the highest score, or `none`.";
        Sum "sum" (list: LIST, amount: Amount) -> Amount, "The amounts of all of them together.";
        Least "least" (list: LIST, number: NUMBER) -> NUMBER, "The lowest of their numbers, or 0 if there are none.";
        Most "most" (list: LIST, number: NUMBER) -> NUMBER, "The highest, likewise.";
        Connected "connected" (from: LIST, tag: TAG, reach: NUMBER, condition: TRUTH) -> LIST,
            "Those to start from, and all that meet the condition and can be reached by steps of at most `reach` from centre to centre.";
    }
}

/// The whole language, with the operators from the loosest to the tightest.
pub fn signatures() -> &'static [Signature] {
    SIGNATURES
}

impl Signature {
    pub(crate) fn find(name: &str, usages: &[Usage]) -> Option<&'static Self> {
        SIGNATURES.iter().find(|it| it.name == name && usages.contains(&it.usage))
    }

    /// The heading that it comes under in the reference.
    pub fn section(&self) -> &'static str {
        match self.usage {
            Usage::Operator => "Operators",
            Usage::Value => "Values",
            Usage::Property => "Properties",
            Usage::Call => "Functions",
            Usage::Query => "Queries",
        }
    }

    /// How it is used: `min(a, b)`.
    pub fn example(&self) -> String {
        let names: Vec<_> = self.parameters.iter().map(|(name, _)| *name).collect();
        match (self.usage, &names[..]) {
            (Usage::Operator, [a, b]) => format!("{a} {} {b}", self.name),
            (Usage::Operator, [a]) => format!("{}{}{a}", self.name, if self.name == "not" { " " } else { "" }),
            (_, []) => self.name.to_owned(),
            _ => format!("{}({})", self.name, names.join(", ")),
        }
    }

    /// What it takes and gives, in words.
    pub fn types(&self) -> String {
        let takes: Vec<_> = self.parameters.iter().map(|(_, takes)| takes.noun()).collect();
        if takes.is_empty() {
            self.gives.noun().to_owned()
        } else {
            format!("{} → {}", takes.join(", "), self.gives.noun())
        }
    }
}

impl Takes {
    fn noun(self) -> &'static str {
        match self {
            LIST => "list",
            Self::Only(value_type) => value_type.noun(),
            Amount | AlikeAmount => "amount",
            Alike => "any",
        }
    }
}

/// That of a name which stands by itself.
pub(crate) fn type_of_built_in(name: &str) -> Option<ValueType> {
    if let Takes::Only(gives) = Signature::find(name, &[Usage::Value, Usage::Property])?.gives {
        Some(gives)
    } else {
        None
    }
}

pub(crate) fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(super::syntax::is_name_char)
        && Signature::find(name, &[Usage::Operator, Usage::Value, Usage::Property]).is_none()
}
