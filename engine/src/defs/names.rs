//! What names in content become once they are resolved.

use std::{fmt, hash::Hash, marker::PhantomData};

use schemars::json_schema;
use serde::{Deserialize, Serialize};

use super::{Def, DefType, sealed::Sealed, values::described_as};

/// A definition of type `T` in one [`Content`](crate::Content). It means nothing in another.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T> {
    index: u32,
    #[serde(skip)]
    marker: PhantomData<fn() -> T>,
}

described_as!(Id<T: Def>, |_| json_schema!({"type": "string", "name-in": Namespace::Def(T::TYPE)}));

impl<T> Id<T> {
    pub(crate) fn new(index: usize) -> Self {
        Self { index: index as u32, marker: PhantomData }
    }

    /// Its place among the definitions of its type, for use as an index into a table of your own.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

// Written out because deriving would demand each trait of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.index)
    }
}

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Namespace {
    /// A definition, which is a file in a pack.
    Def(DefType),
    /// A word that all packs share.
    Word(WordType),
}

impl Namespace {
    /// What to call one such name in a message.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Def(def_type) => def_type.noun(),
            Self::Word(word_type) => word_type.noun(),
        }
    }
}

/// A name that has no file and no pack: a tag, a counter, an action and so on.
pub trait Word: Copy + Sealed {
    /// Which sort of word this is.
    const TYPE: WordType;
    /// Its place among the words of its sort.
    fn index(self) -> usize;
    #[doc(hidden)]
    fn from_index(index: usize) -> Self;
}

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident $noun:literal,)*) => {
        /// The sorts of [`Word`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum WordType {
            $($(#[$doc])* $name,)*
        }

        impl WordType {
            pub(crate) const COUNT: usize = [$($noun),*].len();

            fn noun(self) -> &'static str {
                match self {
                    $(Self::$name => $noun,)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
            pub struct $name(u32);

            described_as!($name, |_| json_schema!({"type": "string", "name-in": Namespace::Word(WordType::$name)}));

            impl Sealed for $name {}

            impl Word for $name {
                const TYPE: WordType = WordType::$name;

                fn index(self) -> usize {
                    self.0 as usize
                }

                fn from_index(index: usize) -> Self {
                    Self(index as u32)
                }
            }
        )*
    };
}

words! {
    /// A label that entities carry, by which rules find them.
    Tag "tag",
    /// A number that the world keeps, declared by a mode or a level.
    Counter "counter",
    /// A button, declared by a mode.
    Action "action",
    /// An analogue control from -1 to 1, declared by a mode.
    Axis "axis",
    /// A message that one rule sends and others wait for.
    Signal "signal",
    /// A label on statuses, upgrades and orders, by which rules handle several at once.
    Group "group",
    /// A path that a level draws.
    PathName "path",
    /// A value that an entity, the world or a routine keeps.
    Variable "variable",
    /// A run of a sprite's frames.
    AnimationName "animation",
}

impl WordType {
    /// The sorts that it is an error to use undeclared.
    pub(crate) const DECLARED: [Self; 4] = [Self::Counter, Self::Action, Self::Axis, Self::PathName];
}
