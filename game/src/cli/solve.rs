//! `mortar solve`

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use mortar_engine::{
    ConditionReport, Content, Setup, SolveReport, TICKS_PER_SECOND, solve, write_atomically, write_test,
};
use serde_json::{Value, json};

use super::{
    Session,
    output::{Failure, conditions, table, vet_destination},
    setups::{Choices, each_level},
};

#[derive(clap::Args)]
pub struct Request {
    /// A pack id, a campaign id or a level id
    target: String,
    /// How long to search each level, at most
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// Decide everything that the levels leave to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[command(flatten)]
    choices: Choices,
    /// End with status 1 if there is a level in which no win was found
    #[arg(long)]
    must_clear: bool,
    /// Write a replay of the first win
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write each win as a test in this folder, unless a test of that name is there
    #[arg(long, value_name = "DIR")]
    write_tests: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, from 0.001 to 86400")
}

const HEADINGS: [&str; 4] = ["LEVEL", "WIN", "SEARCHED FOR", "STATES"];

pub fn run(session: &Session, request: Request) -> Result<(), Failure> {
    let content = session.load()?.content;
    let setups = each_level(&content, &request.target, &request.choices)?;
    let mut record = request.record.as_deref();
    record.map(vet_destination).transpose()?;
    let (mut rows, mut levels, mut notes) = (vec![HEADINGS.map(String::from).to_vec()], Vec::new(), String::new());
    let mut uncleared = Vec::new();
    for setup in setups.into_iter().map(|setup| setup.with_seed(request.seed.into())) {
        let (id, start) = (&content.about(setup.levels[0]).id, Instant::now());
        let search = search(&content, &setup, request.seconds)?;
        let took = start.elapsed().as_secs_f64();
        if search.is_solved() {
            record.take().map(|path| search.replay.save(path).map_err(|error| Failure::at(path, error))).transpose()?;
            request.write_tests.as_deref().map(|folder| keep_as_test(&search, folder)).transpose()?;
        } else {
            uncleared.push(id);
            notes += &format!("{id}: {}\n", how_far(&search));
        }
        let win = if search.is_solved() {
            format!("in {:.1} s of play", seconds_of_play(&search))
        } else {
            "none found".to_owned()
        };
        rows.push(vec![id.clone(), win, format!("{took:.1} s"), search.progress.states.to_string()]);
        levels.push(figures(id, &search, took));
    }
    session.out.report(&json!({"levels": levels, "uncleared": uncleared}), || {
        let unwritten = record.map_or(String::new(), |path| format!(" {} was not written.", path.display()));
        let note = format!("\n\n{notes}That no win was found does not show that there is none.{unwritten}");
        table(&rows) + if notes.is_empty() { "" } else { &note }
    })?;
    if request.must_clear && !notes.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

fn search(content: &Arc<Content>, setup: &Setup, limit: Duration) -> Result<SolveReport, Failure> {
    const BETWEEN_UPDATES: u64 = 100;
    let (bar, start) = (ProgressBar::new(limit.as_millis() as u64), Instant::now());
    bar.set_style(ProgressStyle::with_template("{bar:30} {prefix}: {msg}")?);
    bar.set_prefix(mortar_engine::text::printable(&content.about(setup.levels[0]).id));
    let search = solve(content, setup, |progress| {
        let spent = start.elapsed();
        if spent.as_millis() as u64 >= bar.position() + BETWEEN_UPDATES {
            bar.set_position(spent.as_millis() as u64);
            bar.set_message(format!("{} states, {:.0}% of the way", progress.states, 100.0 * progress.share_done));
        }
        spent < limit
    });
    bar.finish_and_clear();
    Ok(search)
}

fn keep_as_test(search: &SolveReport, folder: &Path) -> Result<(), Failure> {
    let (content, level) = (search.world().content(), search.world().level());
    let path = folder.join(format!("win_{}.ron", content.about(level).name()));
    let title =
        Some(content[level].name.as_str()).filter(|name| !name.is_empty()).unwrap_or(content.about(level).name());
    let (inputs, end) = search.play();
    let text = write_test(&format!("{title} can be won"), inputs, end);
    let write = || fs::create_dir_all(folder).and_then(|()| write_atomically(&path, text.as_bytes()));
    if path.exists() { Ok(()) } else { write().map_err(|error| Failure::at(&path, error)) }
}

fn seconds_of_play(search: &SolveReport) -> f64 {
    search.replay.steps() as f64 / f64::from(TICKS_PER_SECOND)
}

fn how_far(search: &SolveReport) -> String {
    let unmet: Vec<_> = search.world().unmet_win_conditions().iter().map(ConditionReport::to_string).collect();
    let place = search.route.last().map_or(String::new(), |at| format!(" at ({:.0}, {:.0})", at.x, at.y));
    let unmet = if unmet.is_empty() {
        "the level has no `win`".to_owned()
    } else {
        format!("a win still wanted {}", unmet.join(" and "))
    };
    format!("the best try ended{place} after {:.1} s of play, and {unmet}.", seconds_of_play(search))
}

fn figures(id: &str, search: &SolveReport, took: f64) -> Value {
    json!({
        "id": id,
        "solved": search.is_solved(),
        "ticks": search.replay.steps(),
        "search_seconds": took,
        "states": search.progress.states,
        "progress": search.progress.share_done,
        "ended_at": search.route.last().map(|at| at.round().as_ivec2().to_array()),
        "unmet_conditions": conditions(&if search.is_solved() { Vec::new() } else { search.world().unmet_win_conditions() }),
    })
}
