//! Tags as a bit mask, which is how the simulation compares them.

use super::{Tag, Word};
use crate::limits;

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
