//! Decides which packs can be used together, and the order in which they load.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::Pack;
use crate::{
    Diagnostic,
    defs::{Table, VersionRange},
    text::{Node, Span, fold},
};

/// One line of a manifest that mentions another pack.
struct Mention<'a> {
    id: String,
    versions: &'a VersionRange,
    span: Span,
}

fn mentions<'a>(pack: &'a Pack, field: &str, table: &'a Table<String, VersionRange>) -> Vec<Mention<'a>> {
    let entries = pack.header.tree.as_ref().and_then(|tree| tree.field(field)).map_or(&[][..], Node::entries);
    let mention = |((id, versions), entry): (&'a (String, VersionRange), &crate::text::Entry)| Mention {
        id: fold(id),
        versions,
        span: entry.key.span.clone(),
    };
    table.iter().zip(entries).map(mention).collect()
}

struct Candidate<'a> {
    pack: &'a Arc<Pack>,
    version: &'a semver::Version,
    requires: Vec<Mention<'a>>,
    optional: Vec<Mention<'a>>,
    conflicts: Vec<Mention<'a>>,
}

/// Orders the packs that can be used: each after those it names, and otherwise by id. A pack that is left out
/// through no fault of its own files gets a problem that says why. `unusable` are there but broken or switched off.
pub(crate) fn load_order<'a>(
    packs: &'a [Arc<Pack>],
    unusable: &BTreeSet<String>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Arc<Pack>> {
    let candidate = |pack: &'a Arc<Pack>| {
        let manifest = pack.manifest().filter(|_| !unusable.contains(pack.id()))?;
        let requires = mentions(pack, "requires", &manifest.requires);
        let optional = mentions(pack, "optional", &manifest.optional);
        let conflicts = mentions(pack, "conflicts", &manifest.conflicts);
        Some((pack.id(), Candidate { pack, version: &manifest.version.0, requires, optional, conflicts }))
    };
    let mut usable: BTreeMap<&str, Candidate> = packs.iter().filter_map(candidate).collect();
    loop {
        let unmet = usable.iter().find_map(|(id, candidate)| Some((*id, unmet_need(candidate, &usable, packs)?)));
        let clash = || usable.iter().find_map(|(id, candidate)| Some((*id, clash(candidate, &usable)?)));
        let (id, problem) = match unmet.or_else(clash).map(Box::new).map_or_else(|| sort(&usable), Err) {
            Ok(order) => return order,
            Err(rejected) => *rejected,
        };
        usable.remove(id);
        problems.push(problem);
    }
}

fn unmet_need(candidate: &Candidate, usable: &BTreeMap<&str, Candidate>, all: &[Arc<Pack>]) -> Option<Diagnostic> {
    let id = candidate.pack.id();
    let wanted = candidate.requires.iter().chain(candidate.optional.iter().filter(|m| usable.contains_key(&*m.id)));
    wanted.into_iter().find_map(|Mention { id: other, versions, span }| {
        let off = |why: String| Diagnostic::error(span, format!("pack `{id}` is off: it needs `{other}`{why}"));
        match usable.get(other.as_str()) {
            Some(found) if versions.0.matches(found.version) => None,
            Some(found) => Some(
                off(format!(" {}, and this is {}", versions.0, found.version))
                    .with_help(format!("install a matching version of `{other}`, or a newer `{id}`")),
            ),
            None if all.iter().any(|pack| pack.id() == other) => {
                Some(off(", which is off".into()).with_help(format!("mend or enable `{other}`")))
            }
            None => Some(
                off(", which is missing".into())
                    .with_help(format!("install `{other}`, or add it with `--pack`"))
                    .suggesting(other, all.iter().map(|pack| pack.id()).filter(|near| *near != id)),
            ),
        }
    })
}

fn clash(candidate: &Candidate, usable: &BTreeMap<&str, Candidate>) -> Option<Diagnostic> {
    let present =
        |mention: &&Mention| usable.get(&*mention.id).is_some_and(|other| mention.versions.0.matches(other.version));
    let Mention { id: other, span, .. } = candidate.conflicts.iter().find(present)?;
    let problem =
        Diagnostic::error(span, format!("pack `{}` is off: it conflicts with `{other}`", candidate.pack.id()));
    Some(problem.with_help("disable or uninstall one of the two"))
}

/// The load order, or a pack that lies on a circle of dependencies.
fn sort<'a>(usable: &BTreeMap<&'a str, Candidate<'a>>) -> Result<Vec<Arc<Pack>>, Box<(&'a str, Diagnostic)>> {
    let mut waiting: BTreeSet<&str> = usable.keys().copied().collect();
    let mut order = Vec::new();
    while let Some(&first) = waiting.first() {
        let awaited =
            |id: &str| usable[id].requires.iter().chain(&usable[id].optional).find(|m| waiting.contains(&*m.id));
        if let Some(&ready) = waiting.iter().find(|id| awaited(id).is_none()) {
            order.push(usable[ready].pack.clone());
            waiting.remove(ready);
            continue;
        }
        // Every pack that is left waits for another, so following them must come round.
        let next = |id: &str| awaited(id).map(|mention| (usable[&*mention.id].pack.id(), mention)).expect("it waits");
        let mut trail = vec![first];
        while !trail[..trail.len() - 1].contains(&trail[trail.len() - 1]) {
            trail.push(next(trail[trail.len() - 1]).0);
        }
        let culprit = trail[trail.len() - 1];
        let circle: Vec<_> = trail.into_iter().skip_while(|id| *id != culprit).collect();
        let message = format!("pack `{culprit}` is off: it depends on itself ({})", circle.join(" → "));
        let problem = Diagnostic::error(&next(culprit).1.span, message).with_help("remove one of these dependencies");
        return Err(Box::new((culprit, problem)));
    }
    Ok(order)
}
