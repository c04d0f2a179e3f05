//! The screen that lists the runs that are kept.

use mortar_engine::Live;

use super::{
    Command,
    panel::{Choice, Line, Panel},
};
use crate::{
    draw::{clock_time, number, theme},
    store::{Kept, Scores},
};

pub(super) fn list(live: &Live, scores: &Scores) -> Panel {
    let choice = |(kept, badge): (&Kept, _)| {
        let facts = [
            Some(kept.difficulty.clone()),
            kept.score.map(|score| format!("Score {}", number(score))),
            Some(clock_time(kept.steps)),
        ];
        let detail = facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join("  ·  ");
        Choice { detail, badge: Some(badge), ..Choice::new(&kept.title, Command::Watch(kept.file.clone())) }
    };
    let last = scores.last.iter().map(|kept| (kept, ("Last run", theme::FAINT)));
    let list: Vec<_> = last.chain(scores.best_runs().map(|kept| (kept, ("Best", theme::ACCENT)))).map(choice).collect();
    let note = if list.is_empty() {
        "Your last run and your best runs will be kept here."
    } else {
        "Space pauses, ← and → seek, ↑ and ↓ change the speed."
    };
    Panel {
        width: 620.0,
        list,
        row: vec![Choice::new("Back", Command::Menu)],
        back: Some(Command::Menu),
        ..Panel::new(
            "replays",
            live.content(),
            vec![Line::Title("Replays".into()), Line::Text(note.into(), theme::FAINT)],
        )
    }
}
