//! The kinds that a spawn can draw.

use super::Content;
use crate::defs::{Id, Kind, Pattern, Tag, Word};

impl Pattern {
    /// The kinds that it can spawn, with their weights.
    pub fn candidates<'c>(&'c self, content: &'c Content) -> impl Iterator<Item = (Id<Kind>, f32)> + Clone {
        let tagged =
            self.any.map_or(&[][..], |tag| content.drawable_by(tag)).iter().map(|&(_, kind, weight)| (kind, weight));
        let table = self.table.iter().map(|(kind, weight)| (*kind, weight.0));
        self.kind.map(|kind| (kind, 1.0)).into_iter().chain(table).chain(tagged).filter(|(_, weight)| *weight > 0.0)
    }
}

impl Content {
    fn drawable_by(&self, tag: Tag) -> &[(Tag, Id<Kind>, f32)] {
        let all = self.drawable.get_or_init(|| {
            let kinds = self.all::<Kind>().filter(|&kind| self[kind].weight.0 > 0.0);
            let mut all: Vec<_> = kinds
                .flat_map(|kind| self[kind].tags.iter().map(move |&tag| (tag, kind, self[kind].weight.0)))
                .collect();
            all.sort_by_key(|(tag, ..)| tag.index());
            all.dedup();
            all
        });
        &all[all.partition_point(|(other, ..)| other.index() < tag.index())
            ..all.partition_point(|(other, ..)| other.index() <= tag.index())]
    }
}
