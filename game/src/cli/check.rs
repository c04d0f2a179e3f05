//! `mortar check`

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::mpsc,
};

use mortar_engine::{Diagnostic, Live, Loaded, Pack, lint_level, lint_pack};
use serde_json::json;

use super::{
    Session,
    output::{Failure, counted},
};

#[derive(clap::Args)]
pub struct Request {
    /// Folders or zips; without any, the pack that you are in, or else every pack
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
}

pub fn run(mut session: Session, Request { paths, watch }: Request) -> Result<(), Failure> {
    let named = named_packs(&paths)?;
    session.extra.extend(named.iter().cloned());
    let mut live = Live::new(session.library());
    let (wake, woken) = mpsc::channel();
    if watch {
        live.watch(move || {
            wake.send(()).ok();
        })?;
    }
    loop {
        // Packs added with `--pack` are checked too, since the named ones may be off because of them.
        let (problems, packs) = problems(live.latest(), if named.is_empty() { &[] } else { &session.extra });
        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        let diagnostics = session.out.diagnostics(&problems);
        session.out.report(&json!({"diagnostics": diagnostics}), || {
            format!(
                "Checked {}: {}, {}.",
                counted(packs, "pack"),
                counted(errors, "error"),
                counted(problems.len() - errors, "warning")
            )
        })?;
        if !watch || !woken.iter().any(|()| live.poll().is_some()) {
            return if errors == 0 { Ok(()) } else { Err(Failure::Reported) };
        }
    }
}

/// Those at some paths or, without any, the one around the current folder; with their tests.
pub fn named_packs(paths: &[PathBuf]) -> Result<Vec<Pack>, Failure> {
    let here = Pack::folder_around(&std::env::current_dir()?.join("pack.ron")).filter(|_| paths.is_empty());
    Ok(paths.iter().map(|path| pack_around(path)).chain(here).map(|path| Pack::open(path).with_tests()).collect())
}

/// The pack that a RON file belongs to, so that naming one of its files checks it.
fn pack_around(path: &Path) -> PathBuf {
    let is_text = path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    Pack::folder_around(path).filter(|_| is_text).unwrap_or(path.to_owned())
}

/// The problems and lints of the named packs, or of all if none is named, and how many packs that is.
pub fn problems(loaded: &Loaded, named: &[Pack]) -> (Vec<Diagnostic>, usize) {
    let is_named = |pack: &Pack| named.is_empty() || named.iter().any(|other| other.location() == pack.location());
    let ids: Vec<_> = loaded.packs.iter().filter(|(pack, _)| is_named(pack)).map(|(pack, _)| pack.id()).collect();
    let concerns = |problem: &&Diagnostic| {
        let places = [Some(&problem.span), problem.related.as_ref().map(|(span, _)| span)];
        places.into_iter().flatten().any(|span| ids.contains(&&*span.source().pack))
    };
    let mut problems: Vec<_> = loaded.diagnostics.iter().filter(concerns).cloned().collect();
    let content = &loaded.content;
    let levels = content.all().filter(|&level| ids.contains(&content.about(level).pack()));
    problems.extend(levels.flat_map(|level| lint_level(content, level)).map(|finding| finding.diagnostic));
    problems.extend(ids.iter().flat_map(|id| lint_pack(content, id)));
    // Each level of a mode finds what is wrong with that.
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert((format!("{:?}", problem.span), problem.message.clone())));
    (problems, ids.len())
}
