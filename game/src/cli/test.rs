//! `mortar test`

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use mortar_engine::{
    Content, Definition, Pack, PackFile, TestReport,
    defs::{DefType, Id, Test},
    run_test,
};
use serde_json::{Value, json};

use super::{
    Session,
    check::named_packs,
    output::{Failure, counted, place},
    trace::Trace,
};

#[derive(clap::Args)]
pub struct Request {
    /// Packs, their ids or single tests; without any, the pack that you are in, or else every pack
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where the replays of failures go, in the place of a folder among your data
    #[arg(long, value_name = "DIR")]
    write_replays: Option<PathBuf>,
    #[command(flatten)]
    trace: Trace,
}

pub fn run(mut session: Session, Request { paths, write_replays: replays, trace }: Request) -> Result<(), Failure> {
    let packs = packs_to_test(&session, &paths)?;
    session.extra.extend(packs.iter().cloned());
    let loaded = session.library().load();
    session.vet(&loaded)?;
    // A misspelt name can make a test pass, and one in a pack of an older format is not run at all.
    let files: Vec<_> =
        packs.iter().flat_map(Pack::files).filter(|file| is_test(file)).map(|file| &file.name).collect();
    let doubts =
        Vec::from_iter(loaded.diagnostics.iter().filter(|it| files.contains(&&it.span.source().name)).cloned());
    let content = &loaded.content;
    let tests: Vec<_> = content.all::<Test>().filter(|&test| is_chosen(content.about(test), &packs, &paths)).collect();
    let folder = replays.unwrap_or_else(|| session.home.data().join("failed-tests"));
    let results: Vec<_> = tests.iter().map(|&test| Outcome::of(content, test, &folder, &trace)).collect();
    let failures = results.iter().filter(|result| result.report.failure.is_some()).count();
    let json = json!({"tests": results.iter().map(Outcome::to_json).collect::<Value>(), "diagnostics": session.out.diagnostics(&doubts)});
    session.out.report(&json, || match results.len() {
        0 => "There are no tests. They go in a pack's folder `tests/`.".to_owned(),
        count => {
            let lines: String = results.iter().map(Outcome::to_text).collect();
            format!("{lines}Ran {}: {} passed, {failures} failed.", counted(count, "test"), count - failures)
        }
    })?;
    if failures == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn packs_to_test(session: &Session, paths: &[PathBuf]) -> Result<Vec<Pack>, Failure> {
    let known = session.library().packs();
    let by_id = |path: &PathBuf| known.iter().find(|pack| !path.exists() && Path::new(pack.id()) == path);
    let with_tests = |pack: &Arc<Pack>| Pack::clone(pack).with_tests();
    let (ids, places): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| by_id(path).is_some());
    let mut packs: Vec<_> = ids.iter().filter_map(by_id).map(with_tests).collect();
    if ids.is_empty() || !places.is_empty() {
        packs.extend(named_packs(&places)?);
    }
    let has_tests = |pack: &&Arc<Pack>| pack.files().any(|file| is_test(file));
    Ok(if packs.is_empty() { known.iter().filter(has_tests).map(with_tests).collect() } else { packs })
}

/// Where a path is of a test, the other tests of its pack are left out.
fn is_chosen(test: &Definition, packs: &[Pack], paths: &[PathBuf]) -> bool {
    let Some(pack) = packs.iter().find(|pack| pack.id() == test.pack()) else { return false };
    let real = |path: &Path| path.canonicalize().ok();
    let Some(folder) = pack.location().and_then(real) else { return true };
    let tests = pack.files().filter(|file| is_test(file));
    let is_named = |file: &str| paths.iter().any(|path| real(path) == Some(folder.join(file)));
    is_named(&test.file.path) || is_named("") || !tests.into_iter().any(|file| is_named(&file.path))
}

fn is_test(file: &PackFile) -> bool {
    matches!(PackFile::defined_at(&file.path), Some((DefType::Test, _)))
}

struct Outcome<'c> {
    about: &'c Definition,
    report: TestReport,
    /// Where the replay of a failure is, or why it is nowhere.
    saved: Option<Result<PathBuf, String>>,
}

impl<'c> Outcome<'c> {
    fn of(content: &'c Arc<Content>, test: Id<Test>, folder: &Path, trace: &Trace) -> Self {
        let (about, report) = (content.about(test), run_test(content, test));
        trace.show(&about.id, || report.replay.clone());
        let path = folder.join(format!("{}-{}.replay", about.pack(), about.name()));
        let save = || fs::create_dir_all(folder).and_then(|()| report.replay.save(&path));
        let saved = report
            .failure
            .as_ref()
            .map(|_| save().map(|()| path.clone()).map_err(|error| format!("{}: {error}", path.display())));
        Self { about, report, saved }
    }

    fn to_text(&self) -> String {
        let (Some(failure), Some(saved)) = (&self.report.failure, &self.saved) else {
            return format!("ok      {}\n", self.about.id);
        };
        let log: String = self.report.log.iter().map(|line| format!("{line}\n")).collect();
        let replay = match saved {
            Ok(path) => format!("Watch it with: mortar replay {}", path.display()),
            Err(cause) => format!("Its replay was not saved: {cause}"),
        };
        format!("FAILED  {}\n{}\n{log}{replay}\n\n", self.about.id, failure.to_string().replace('\t', "    "))
    }

    fn to_json(&self) -> Value {
        let failure = self.report.failure.as_ref();
        let mut json = place(&failure.map_or(self.about.tree.head(), |failure| failure.span.clone()));
        (json["id"], json["passed"]) = (json!(self.about.id), json!(failure.is_none()));
        json["message"] = json!(failure.map_or("", |failure| &failure.message));
        json["ticks"] = json!(self.report.replay.steps());
        json["replay"] = json!(self.saved.as_ref().and_then(|saved| Some(saved.as_ref().ok()?.display().to_string())));
        json["log"] = json!(self.report.log);
        json
    }
}
