//! Builds a library's content, without the packs that would break it.

use std::sync::Arc;

use super::{
    catalog::Catalog,
    index::Index,
    library::{Library, Loaded, PackState, Source},
    validate,
};
use crate::{
    Content, Diagnostic,
    packs::{self, Pack},
    text::{Span, diagnostic},
};

/// What some packs come to together. The content is of use only if it [`is_whole`](Self::is_whole).
pub(super) struct Build {
    pub index: Arc<Index>,
    pub content: Content,
    pub problems: Vec<Diagnostic>,
}

impl Build {
    pub fn is_whole(&self) -> bool {
        self.index.all().all(|built| built.definition.is_some()) && !self.problems.iter().any(Diagnostic::is_error)
    }
}

impl Library {
    /// Builds content. A pack with errors is left out, with those that need it, and the rest still loads.
    pub fn load(&mut self) -> Loaded {
        self.open_and_close();
        let all = self.packs();
        let wanted = || all.iter().filter(|pack| !self.switched_off.contains(pack.id()));
        let mut diagnostics: Vec<_> = wanted().flat_map(|pack| pack.problems()).collect();
        let order = self.order(&[], &mut diagnostics);
        let rest = wanted().filter(|pack| !pack.is_refused() && !order.iter().any(|other| Arc::ptr_eq(other, pack)));
        let everything: Vec<_> = order.iter().chain(rest).cloned().collect();
        let wider = (everything.len() > order.len())
            .then(|| Arc::new(Index::new(Catalog::new(&everything, &mut Vec::new()), &self.indexed)));
        let mut build = self.build(order, if wider.is_some() { &self.played } else { &self.indexed });
        let (index, mut culprits) = (wider.unwrap_or_else(|| build.index.clone()), Vec::new());
        // One at a time: a pack takes its patches and its words with it, which can mend another or break it.
        while !build.is_whole() {
            culprits.push(self.culprit(build, &mut diagnostics));
            build = self.build(self.order(&culprits, &mut diagnostics), &self.played);
        }
        let content = Arc::new(build.content);
        // What only showed beside a pack that is now left out is no problem of the packs that are in.
        diagnostics.retain(|problem| content.packs.iter().all(|pack| pack.id() != problem.pack()));
        diagnostics.extend(build.problems);
        diagnostics.extend(self.file_warnings(&all).filter(|warning| !self.switched_off.contains(warning.pack())));
        diagnostic::arrange(&mut diagnostics);
        let state = |pack: &Pack| match pack.id() {
            id if content.packs.iter().any(|active| active.id() == id) => PackState::Active,
            id if self.switched_off.contains(id) => PackState::SwitchedOff,
            _ => PackState::Unusable,
        };
        let packs = all.iter().map(|pack| (pack.clone(), state(pack))).collect();
        (self.indexed, self.played) = (index.clone(), build.index);
        Loaded { content, diagnostics, packs, index, culprits }
    }

    /// The load order of the packs that can be used together, less some.
    pub(super) fn order(&self, less: &[String], problems: &mut Vec<Diagnostic>) -> Vec<Arc<Pack>> {
        let all = self.packs();
        let faulty = all.iter().filter(|pack| pack.problems().any(|problem| problem.is_error()));
        let unusable = self.switched_off.iter().chain(less).cloned().chain(faulty.map(|pack| pack.id().to_owned()));
        packs::load_order(&all, &unusable.collect(), problems)
    }

    /// What is doubtful about the files of the packs in use, whatever those say.
    fn file_warnings(&self, used: &[Arc<Pack>]) -> impl Iterator<Item = Diagnostic> {
        let hidden = self.sources.iter().flat_map(|source| match source {
            Source::Pack(_) => Vec::new(),
            Source::Shelf(shelf) => packs::hidden_copies(&shelf.packs, used),
        });
        used.iter().flat_map(|pack| pack.warnings()).cloned().chain(hidden)
    }

    /// The id of the first pack with which loading fails. An error can show in one pack and be caused by a later one,
    /// whose patch takes something away.
    fn culprit(&self, failed: Build, diagnostics: &mut Vec<Diagnostic>) -> String {
        let (order, errors) = (&failed.content.packs, failed.problems.iter().filter(|problem| problem.is_error()));
        let suspect = order.iter().position(|pack| errors.clone().any(|error| error.pack() == pack.id())).unwrap_or(0);
        let fails_up_to = |end: usize| {
            let is_later = |id: &str| order[end + 1..].iter().any(|later| later.id() == id);
            let mut broken = failed.index.all().filter(|built| built.definition.is_none());
            // What no later pack has a hand in fails without them too, which saves a build.
            broken.any(|built| {
                !is_later(&built.sources.pack) && !built.patches.iter().any(|it| is_later(&it.source().pack))
            }) || !self.build(order[..=end].to_vec(), &self.played).is_whole()
        };
        let last = order.len() - 1;
        let pack = &order[(suspect..last).find(|&end| fails_up_to(end)).unwrap_or(last)];
        diagnostics.extend(failed.problems);
        if diagnostics.iter().all(|problem| !problem.is_error() || problem.pack() != pack.id()) {
            let place = pack.version_span().unwrap_or_else(|| Span::of_file(pack.id(), pack.id()));
            let mut problem = Diagnostic::error(&place, format!("pack `{}` is off: it breaks another pack", pack.id()));
            if let Some(harm) = diagnostics.iter().rfind(|problem| problem.is_error()) {
                problem = problem.with_related(&harm.span, &harm.message);
            }
            diagnostics.push(problem.with_help("do not remove what other definitions use"));
        }
        pack.id().to_owned()
    }

    fn is_shelved(&self, pack: &Arc<Pack>) -> bool {
        let holds = |shelf: &[Arc<Pack>]| shelf.iter().any(|own| Arc::ptr_eq(own, pack));
        self.sources.iter().any(|source| matches!(source, Source::Shelf(shelf) if holds(&shelf.packs)))
    }

    pub(super) fn build(&self, packs: Vec<Arc<Pack>>, earlier: &Index) -> Build {
        let mut problems = Vec::new();
        let index = Arc::new(Index::new(Catalog::new(&packs, &mut problems), earlier));
        for pack in packs.iter().filter(|pack| pack.is_foreign) {
            problems.extend(validate::assets(pack, self.is_shelved(pack), self.check_asset));
        }
        problems.extend(index.problems().cloned());
        let content = index.content(packs);
        validate::placeholders(&content, &mut problems);
        match validate::too_many_tags(&content, index.uses()) {
            Some(problem) => problems.push(problem),
            None => validate::words(&content, index.uses(), &mut problems),
        }
        Build { index, content, problems }
    }
}
