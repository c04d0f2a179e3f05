//! The page that lists the runs that are kept.

use std::sync::Arc;

use mortar_engine::Content;

use super::{Command, facts};
use crate::{
    draw::theme,
    screens::panel::{Choice, Grid, Line, Panel},
    show::{clock_time, number},
    store::{Kept, Scores},
};

pub(super) fn list(content: &Arc<Content>, scores: &Scores) -> Panel {
    let choice = |kept: &Kept, badge: &str, tint| {
        let score = kept.points.map(|score| format!("Score {}", number(score)));
        Choice {
            detail: facts([kept.difficulty.clone(), score.unwrap_or_default(), clock_time(kept.ticks)]),
            badge: Some((badge.to_owned(), tint)),
            ..Choice::new(&kept.title, Command::Watch(kept.file.clone()))
        }
    };
    let last = scores.last_run.iter().map(|kept| choice(kept, "Last run", theme::FAINT));
    let list: Vec<_> = last.chain(scores.best_runs().map(|kept| choice(kept, "Best", theme::ACCENT))).collect();
    let note = if list.is_empty() {
        "Your last run and your best runs will be kept here."
    } else {
        "Space pauses, ← and → seek, ↑ and ↓ change the speed."
    };
    let lines = vec![Line::Title("Replays".into()), Line::Text(note.into(), theme::FAINT)];
    Panel { list, grid: Grid::ENTRIES, ..Panel::page("replays", content, 620.0, lines) }
}
