//! `mortar autoplay --whole`

use std::sync::Arc;

use mortar_engine::{Content, Outcome, RunReport, Setup, TICKS_PER_SECOND};
use serde_json::{Value, json};

use super::{Request, counters};
use crate::cli::{
    Session,
    output::{Failure, table},
};

const HEADINGS: [&str; 7] = ["GAME", "SKILL", "BOT'S WINS", "GAVE UP", "MEDIAN LEVELS", "MEDIAN TIME", "MEDIAN SCORE"];

pub fn run(session: &Session, content: &Arc<Content>, request: &Request) -> Result<(), Failure> {
    let (games, trial) = (Setup::find(content, &request.target)?, request.trial(content)?);
    let progress = request.progress_bar(games.len())?;
    let (mut rows, mut reports, mut uncleared) = (vec![HEADINGS.map(String::from).to_vec()], Vec::new(), Vec::new());
    for game in games {
        let (id, mut is_cleared) = (game.listing(content).id, false);
        let setup = request.choices.applied_to(content, game)?.with_seed(request.seed);
        for &skill in &request.skills {
            let runs = trial.play_runs(content, &setup, skill, || progress.inc(1)).unwrap_or_default();
            let count = |outcome| runs.iter().filter(|run| run.outcome == outcome).count();
            let (wins, gave_up) = (count(Some(Outcome::Won)), count(None));
            rows.push(vec![
                id.clone(),
                skill.to_string(),
                format!("{wins}/{}", runs.len()),
                gave_up.to_string(),
                median(&runs, |run| run.levels.len() as f64).to_string(),
                format!("{:.0} min", median(&runs, seconds) / 60.0),
                format!("{:.0}", median(&runs, |run| run.score.unwrap_or(0.0))),
            ]);
            let each: Value = runs.iter().map(|run| figures(content, run)).collect();
            reports.push(json!({
                "id": id,
                "skill": skill.to_string(),
                "runs": runs.len(),
                "wins": wins,
                "gave_up": gave_up,
                "results": each,
            }));
            is_cleared |= wins > 0;
        }
        uncleared.extend((!is_cleared).then_some(id));
    }
    progress.finish_and_clear();
    session.out.report(&json!({"games": reports, "uncleared": uncleared}), || table(&rows))?;
    if request.must_clear && !uncleared.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

fn figures(content: &Content, run: &RunReport) -> Value {
    json!({
        "seed": run.seed,
        "won": run.outcome == Some(Outcome::Won),
        "levels": run.levels.iter().map(|&level| &*content.about(level).id).collect::<Value>(),
        "upgrades": run.upgrades.iter().map(|&upgrade| &*content.about(upgrade).id).collect::<Value>(),
        "seconds": seconds(run),
        "score": run.score,
        "counters": counters(content, &run.counters),
        "hash": run.hash,
    })
}

fn seconds(run: &RunReport) -> f64 {
    run.steps as f64 / f64::from(TICKS_PER_SECOND)
}

/// Of an even number, the upper of the middle two.
fn median(runs: &[RunReport], of: impl Fn(&RunReport) -> f64) -> f64 {
    let mut values: Vec<_> = runs.iter().map(of).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
