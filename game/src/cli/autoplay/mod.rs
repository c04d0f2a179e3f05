//! `mortar autoplay`

mod whole;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use mortar_engine::{
    Attempt, BotPreferences, ConditionReport, Content, LevelReport, Outcome, Setup, Skill, Trial, Vec2, defs::Counter,
    text::printable,
};
use serde_json::{Value, json};

use super::{
    Session,
    output::{Failure, conditions, show_problems, table, vet_destination},
    setups::{Choices, each_level},
    trace::Trace,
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
    #[command(flatten)]
    choices: Choices,
    /// End with status 1 if there is a level that no run cleared
    #[arg(long)]
    must_clear: bool,
    /// Write a replay of the first run of the first level
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play each campaign from end to end, with what is gained on the way
    #[arg(long, conflicts_with_all = ["record", "trace"])]
    whole: bool,
    /// Take the upgrades of these groups before any other
    #[arg(long, value_name = "GROUP", value_delimiter = ',')]
    prefer: Vec<String>,
    /// Do without the upgrades of these groups, unless they are preferred too
    #[arg(long, value_name = "GROUP", value_delimiter = ',')]
    avoid: Vec<String>,
    #[command(flatten)]
    trace: Trace,
}

impl Request {
    fn trial(&self, content: &Content) -> Result<Trial, Failure> {
        let group = |name: &String| {
            content
                .word(name)
                .ok_or_else(|| Failure::Message(format!("no upgrade is in a group `{}`", printable(name))))
        };
        let groups = |names: &[String]| names.iter().map(group).collect::<Result<_, _>>();
        let mut preferences = BotPreferences::default();
        (preferences.prefers, preferences.avoids) = (groups(&self.prefer)?, groups(&self.avoid)?);
        Ok(Trial::new(self.runs).with_preferences(preferences))
    }

    fn progress_bar(&self, games: usize) -> Result<ProgressBar, Failure> {
        let bar = ProgressBar::new((games * self.skills.len()) as u64 * u64::from(self.runs));
        Ok(bar.with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {eta} left")?))
    }
}

const HEADINGS: [&str; 9] =
    ["LEVEL", "SKILL", "BOT'S WINS", "GAVE UP", "MEDIAN TIME", "LIVES LOST", "TAIL", "NEVER HIT", "HASH"];

pub fn run(session: &Session, request: Request) -> Result<(), Failure> {
    let content = session.load()?.content;
    if request.whole {
        return whole::run(session, &content, &request);
    }
    let trial = request.trial(&content)?;
    let setups = each_level(&content, &request.target, &request.choices)?;
    let setups: Vec<_> = setups.into_iter().map(|setup| setup.with_seed(request.seed)).collect();
    let mut reasons = String::new();
    request.record.as_deref().map(vet_destination).transpose()?;
    let progress = request.progress_bar(setups.len())?;
    let (mut rows, mut levels, mut uncleared) = (vec![HEADINGS.map(String::from).to_vec()], Vec::new(), Vec::new());
    for setup in &setups {
        let id = &content.about(setup.levels[0]).id;
        let play = |&skill: &Skill| trial.play(&content, setup, skill, || progress.inc(1));
        let reports: Vec<_> = request.skills.iter().filter_map(play).collect();
        if let Some((path, first)) = request.record.as_ref().zip(reports.first()).filter(|_| levels.is_empty()) {
            first.replay(&first.attempts[0]).save(path).map_err(|error| Failure::at(path, error))?;
        }
        progress.suspend(|| request.trace.show(id, || reports[0].replay(&reports[0].attempts[0])));
        let overrun = reports.iter().flat_map(|report| &report.attempts).find(|attempt| !attempt.overruns.is_empty());
        progress.suspend(|| show_problems(overrun.iter().flat_map(|attempt| &attempt.overruns)));
        rows.extend(reports.iter().map(|report| row(id, report)));
        levels.extend(reports.iter().map(|report| figures(&content, id, report)));
        if reports.iter().all(|report| report.wins() == 0) {
            uncleared.push(id.as_str());
            reasons += &why_not(&content, setup, &reports[0]);
        }
    }
    progress.finish_and_clear();
    session.out.report(&json!({"levels": levels, "uncleared": uncleared}), || {
        let note = format!(
            "\n\n{reasons}The bot did not clear {}. That does not show that no one can; `mortar solve` needs no hints.",
            uncleared.join(", ")
        );
        table(&rows) + if uncleared.is_empty() { "" } else { &note }
    })?;
    if request.must_clear && !uncleared.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

/// What the bot lacked to play a level, and what its first run lacked to win.
fn why_not(content: &Content, setup: &Setup, report: &LevelReport) -> String {
    let (level, attempt) = (setup.levels[0], &report.attempts[0]);
    let hints = &content[content[level].mode].autoplay;
    let has_hints = [&hints.intercept, &hints.targets, &hints.collect].iter().any(|tags| !tags.is_empty());
    let joined = |conditions: &[ConditionReport]| {
        conditions.iter().map(ConditionReport::to_string).collect::<Vec<_>>().join(" and ")
    };
    let reasons = [
        (!has_hints).then(|| "its mode has no `autoplay` hints of what to go for".to_owned()),
        (attempt.outcome == Some(Outcome::Lost))
            .then(|| format!("its first run was lost, since {}", joined(&attempt.ending_conditions))),
        attempt.outcome.is_none().then(|| format!("its first run was given up after {:.0} s", attempt.seconds())),
        (!attempt.unmet_win_conditions.is_empty())
            .then(|| format!("a win still wanted {}", joined(&attempt.unmet_win_conditions))),
    ];
    format!("{}: {}.\n", content.about(level).id, reasons.into_iter().flatten().collect::<Vec<_>>().join("; "))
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

fn figures(content: &Content, id: &str, report: &LevelReport) -> Value {
    let place = |at: Vec2| json!(at.round().as_ivec2().to_array());
    let (mut hit, never_hit): (Vec<_>, Vec<_>) = report.targets().into_iter().partition(|target| target.hit_in > 0);
    hit.sort_by(|a, b| b.lateness.unwrap_or(0.0).total_cmp(&a.lateness.unwrap_or(0.0)));
    let counters = |attempt: &Attempt| counters(content, &attempt.counters);
    let result = |attempt: &Attempt| {
        json!({
            "seed": attempt.seed,
            "won": attempt.outcome == Some(Outcome::Won),
            "counters": counters(attempt),
            "ended_by": conditions(&attempt.ending_conditions),
        })
    };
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
        "counters": counters(&report.attempts[0]),
        "results": report.attempts.iter().map(result).collect::<Value>(),
        "hash": report.hash(),
    })
}

fn counters(content: &Content, values: &[(Counter, f64)]) -> Value {
    values.iter().map(|&(counter, value)| (content.spelling(counter), value)).collect()
}
