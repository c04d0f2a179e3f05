//! `mortar autoplay`

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use mortar_engine::{Content, LevelReport, Setup, Skill, Trial, Vec2};
use serde_json::{Value, json};

use super::{
    Session,
    output::{Failure, show_problems, table, vet_destination},
};

#[derive(clap::Args)]
pub struct Request {
    /// A pack id, a campaign id or a level id
    target: String,
    /// How often to play each level
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// The seed of the first run; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// novice, average or expert, or several with commas between
    #[arg(long = "skill", value_name = "S", default_value = "expert", value_delimiter = ',')]
    skills: Vec<Skill>,
    /// One of the campaign's difficulties, in the place of its usual one
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// How many seats the bot plays in
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// End with status 1 if there is a level that no run cleared
    #[arg(long)]
    must_clear: bool,
    /// Write a replay of the first run of the first level
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

const HEADINGS: [&str; 9] =
    ["LEVEL", "SKILL", "BOT'S WINS", "GAVE UP", "MEDIAN TIME", "LIVES LOST", "TAIL", "NEVER HIT", "HASH"];

pub fn run(session: &Session, request: Request) -> Result<(), Failure> {
    let content = session.load()?.content;
    let setups = setups(&content, &request)?;
    request.record.as_deref().map(vet_destination).transpose()?;
    let progress = ProgressBar::new((setups.len() * request.skills.len()) as u64 * u64::from(request.runs));
    progress.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {eta} left")?);
    let (mut rows, mut levels, mut uncleared) = (vec![HEADINGS.map(String::from).to_vec()], Vec::new(), Vec::new());
    for setup in &setups {
        let (id, trial) = (&content.about(setup.levels[0]).id, Trial::new(request.runs));
        let play = |&skill: &Skill| trial.play(&content, setup, skill, || progress.inc(1));
        let reports: Vec<_> = request.skills.iter().filter_map(play).collect();
        if let Some((path, first)) = request.record.as_ref().zip(reports.first()).filter(|_| levels.is_empty()) {
            first.replay(&first.attempts[0]).save(path).map_err(|error| Failure::at(path, error))?;
        }
        let overrun = reports.iter().flat_map(|report| &report.attempts).find(|attempt| !attempt.overruns.is_empty());
        progress.suspend(|| show_problems(overrun.iter().flat_map(|attempt| &attempt.overruns)));
        rows.extend(reports.iter().map(|report| row(id, report)));
        levels.extend(reports.iter().map(|report| figures(id, report)));
        uncleared.extend(reports.iter().all(|report| report.wins() == 0).then_some(id.as_str()));
    }
    progress.finish_and_clear();
    session.out.report(&json!({"levels": levels, "uncleared": uncleared}), || {
        let note = format!("\nThe bot did not clear {}. That does not show that no one can.", uncleared.join(", "));
        table(&rows) + if uncleared.is_empty() { "" } else { &note }
    })?;
    if request.must_clear && !uncleared.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

/// One for each level of the target.
fn setups(content: &Content, request: &Request) -> Result<Vec<Setup>, Failure> {
    let mut setups: Vec<Setup> = Vec::new();
    for mut whole in Setup::find(content, &request.target)? {
        if let Some(wanted) = &request.difficulty {
            let names: Vec<_> =
                whole.campaign.iter().flat_map(|&id| &content[id].difficulties).map(|it| &*it.name).collect();
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let found = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
            whole.difficulty =
                found.ok_or(Failure::Message(format!("there is no difficulty `{wanted}`; it has {known}")))?;
        }
        for &level in &whole.levels {
            if setups.iter().all(|setup| setup.levels != [level]) {
                setups.push(super::play::seated(
                    content,
                    whole.clone().only(level).with_seed(request.seed),
                    request.players,
                )?);
            }
        }
    }
    Ok(setups)
}

fn row(id: &str, report: &LevelReport) -> Vec<String> {
    let or_dash = |figure: Option<String>| figure.unwrap_or("-".to_owned());
    vec![
        id.to_owned(),
        report.skill.to_string(),
        format!("{}/{}", report.wins(), report.attempts.len()),
        report.gave_up().to_string(),
        or_dash(report.clear_seconds(0.5).map(|seconds| format!("{seconds:.1} s"))),
        format!("{:.2}", report.lives_lost()),
        or_dash(report.tail_share().map(|share| format!("{:.0}%", 100.0 * share))),
        report.targets().iter().filter(|target| target.hit_in == 0).count().to_string(),
        report.hash().to_string(),
    ]
}

fn figures(id: &str, report: &LevelReport) -> Value {
    let place = |at: Vec2| json!(at.round().as_ivec2().to_array());
    let (mut hit, never_hit): (Vec<_>, Vec<_>) = report.targets().into_iter().partition(|target| target.hit_in > 0);
    hit.sort_by(|a, b| b.lateness.unwrap_or(0.0).total_cmp(&a.lateness.unwrap_or(0.0)));
    json!({
        "id": id,
        "skill": report.skill.to_string(),
        "runs": report.attempts.len(),
        "wins": report.wins(),
        "gave_up": report.gave_up(),
        "median_seconds": report.clear_seconds(0.5),
        "quartile_seconds": report.clear_seconds(0.25).zip(report.clear_seconds(0.75)),
        "lives_lost": report.lives_lost(),
        "purchases": report.purchases(),
        "tail_share": report.tail_share(),
        "winning_seed": report.won().next().map(|attempt| attempt.seed),
        "lives_lost_at": report.attempts.iter().flat_map(|attempt| &attempt.losses).map(|&at| place(at)).collect::<Value>(),
        "hit_last": hit[..hit.len().div_ceil(10)].iter().map(|target| place(target.at)).collect::<Value>(),
        "never_hit": never_hit.iter().map(|target| place(target.at)).collect::<Value>(),
        "hash": report.hash(),
    })
}
