//! Sets of tags, as the simulation compares them.

use smallvec::SmallVec;

use super::{Tag, Word};

const WORDS: usize = 8;

/// Tags are numbered across all loaded packs, which may have any number. So only the first have a bit each, and the
/// rest are listed: the size of a set, and the cost of comparing it, follow its own tags alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TagSet {
    bits: [u64; WORDS],
    /// In order of index.
    listed: SmallVec<[Tag; 6]>,
}

impl TagSet {
    pub fn of(tags: &[Tag]) -> Self {
        let mut set = Self::default();
        tags.iter().for_each(|&tag| set.set(tag, true));
        set
    }

    pub fn set(&mut self, tag: Tag, present: bool) {
        if let Some(word) = self.bits.get_mut(tag.index() / 64) {
            let bit = 1 << (tag.index() % 64);
            *word = if present { *word | bit } else { *word & !bit };
            return;
        }
        match (self.place_in_list(tag), present) {
            (Err(place), true) => self.listed.insert(place, tag),
            (Ok(place), false) => _ = self.listed.remove(place),
            _ => {}
        }
    }

    pub fn has(&self, tag: Tag) -> bool {
        match self.bits.get(tag.index() / 64) {
            Some(word) => word >> (tag.index() % 64) & 1 == 1,
            None => self.place_in_list(tag).is_ok(),
        }
    }

    pub fn has_any(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|&tag| self.has(tag))
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.bits.iter().zip(&other.bits).fold(0, |shared, (a, b)| shared | a & b) != 0 || other.has_any(&self.listed)
    }

    pub fn add_all(&mut self, other: &Self) {
        self.bits.iter_mut().zip(&other.bits).for_each(|(a, b)| *a |= b);
        other.listed.iter().for_each(|&tag| self.set(tag, true));
    }

    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.bits = [0; WORDS];
        self.listed.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.bits == [0; WORDS] && self.listed.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Tag> {
        let with_bits = self.bits.into_iter().enumerate().flat_map(|(word, bits)| {
            std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
                .take_while(|&bits| bits != 0)
                .map(move |bits| Tag::from_index(word * 64 + bits.trailing_zeros() as usize))
        });
        with_bits.chain(self.listed.iter().copied())
    }

    fn place_in_list(&self, tag: Tag) -> Result<usize, usize> {
        self.listed.binary_search_by_key(&tag.index(), |listed| listed.index())
    }
}
