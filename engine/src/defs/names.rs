//! What names in content become once they are resolved.

use std::{fmt, hash::Hash, marker::PhantomData};

use schemars::json_schema;
use serde::{Deserialize, Serialize};

use super::{Def, DefType, values::described_as};
use crate::limits;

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
pub trait Word: Copy {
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
}

/// A set of tags as a bit mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TagSet([u64; limits::TAGS / 64]);

impl TagSet {
    pub fn of(tags: &[Tag]) -> Self {
        let mut set = Self::default();
        tags.iter().for_each(|&tag| set.set(tag, true));
        set
    }

    pub fn set(&mut self, tag: Tag, present: bool) {
        let (word, bit) = (&mut self.0[tag.index() / 64], 1 << (tag.index() % 64));
        *word = if present { *word | bit } else { *word & !bit };
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.0[tag.index() / 64] >> (tag.index() % 64) & 1 == 1
    }

    pub fn has_any(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|&tag| self.has(tag))
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (a, b)| shared | a & b) != 0
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a |= b);
    }

    pub fn less(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn shared_with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    pub fn iter(&self) -> impl Iterator<Item = Tag> {
        self.0.into_iter().enumerate().flat_map(|(word, bits)| {
            std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
                .take_while(|&bits| bits != 0)
                .map(move |bits| Tag::from_index(word * 64 + bits.trailing_zeros() as usize))
        })
    }
}
