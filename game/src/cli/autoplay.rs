//! `mortar autoplay`

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use mortar_engine::{Bot, Setup, Skill};
use serde_json::json;

use super::{
    Session,
    output::{Failure, show_problems, table, vet_destination},
};

pub struct Trial {
    pub runs: u32,
    pub seed: u64,
    pub skill: Skill,
}

pub fn autoplay(session: &Session, target: &str, trial: Trial, record: Option<PathBuf>) -> Result<(), Failure> {
    let content = session.load()?.content;
    let mut setups: Vec<Setup> = Vec::new();
    for whole in Setup::find(&content, target)? {
        for &level in &whole.levels {
            if setups.iter().all(|setup| setup.levels != [level]) {
                let mut setup = whole.clone().with_seed(trial.seed);
                setup.levels = vec![level];
                setups.push(setup);
            }
        }
    }
    if let Some(path) = record {
        vet_destination(&path)?;
        Bot::record(content.clone(), setups[0].clone(), trial.skill)
            .save(&path)
            .map_err(|error| Failure::at(&path, error))?;
    }
    let progress = ProgressBar::new(setups.len() as u64 * u64::from(trial.runs));
    progress.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {eta} left")?);
    let mut rows = vec![["LEVEL", "BOT'S WINS", "GAVE UP", "MEDIAN TIME", "HASH"].map(String::from).to_vec()];
    let mut levels = Vec::new();
    for setup in &setups {
        let report = mortar_engine::autoplay(&content, setup, trial.skill, trial.runs, || progress.inc(1));
        let overrun = report.attempts.iter().find(|attempt| !attempt.overruns.is_empty());
        progress.suspend(|| show_problems(overrun.iter().flat_map(|attempt| &attempt.overruns)));
        let (id, wins, median) = (&content.about(setup.levels[0]).id, report.wins(), report.median_seconds());
        let gave_up = report.attempts.iter().filter(|attempt| attempt.outcome.is_none()).count();
        levels.push(json!({
            "id": id,
            "runs": trial.runs,
            "wins": wins,
            "gave_up": gave_up,
            "median_seconds": median,
            "hash": report.hash(),
        }));
        let median = median.map_or("-".to_owned(), |seconds| format!("{seconds:.1} s"));
        rows.push(vec![
            id.clone(),
            format!("{wins}/{}", trial.runs),
            gave_up.to_string(),
            median,
            report.hash().to_string(),
        ]);
    }
    progress.finish_and_clear();
    session.out.report(&json!({"levels": levels}), || table(&rows));
    Ok(())
}
