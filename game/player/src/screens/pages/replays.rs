//! The pages of the runs that are kept.

use super::{Command, Page, Player, facts};
use crate::{
    draw::theme,
    screens::panel::{Choice, Grid, Line, Panel},
    show::{clock_time, number},
    store::Kept,
};

pub(super) fn list(player: &Player) -> Panel {
    let choice = |kept: &Kept, badge: &str, tint| {
        let file = kept.file.clone();
        let command = if player.platform.is_browser { Command::Show(Page::Replay(file)) } else { Command::Watch(file) };
        Choice { detail: about(kept), badge: Some((badge.to_owned(), tint)), ..Choice::new(&kept.title, command) }
    };
    let last = player.scores.last_run.iter().map(|kept| choice(kept, "Last run", theme::FAINT));
    let list: Vec<_> = last.chain(player.scores.best_runs().map(|kept| choice(kept, "Best", theme::ACCENT))).collect();
    let note = if list.is_empty() {
        "Your last run and your best runs will be kept here."
    } else {
        "Space pauses, ← and → seek, ↑ and ↓ change the speed."
    };
    let lines = vec![Line::Title("Replays".into()), Line::Text(note.into(), theme::FAINT)];
    let mut panel = Panel::page("replays", player.live.content(), 620.0, lines);
    panel.row.splice(0..0, player.platform.picks_files.then(|| Choice::new("Open a File", Command::PickFile)));
    Panel { list, grid: Grid::ENTRIES, ..panel }
}

pub(super) fn details(player: &Player, file: &str) -> Option<Panel> {
    let kept = player.scores.last_run.iter().chain(player.scores.best_runs()).find(|kept| kept.file == file)?;
    let lines = vec![Line::Title(kept.title.clone()), Line::Text(about(kept), theme::FAINT)];
    let list = vec![
        Choice::new("Watch", Command::Watch(file.to_owned())),
        Choice::new("Download", Command::Download(file.to_owned())),
    ];
    Some(Panel { list, ..Panel::page("replay", player.live.content(), 440.0, lines) })
}

fn about(kept: &Kept) -> String {
    let score = kept.points.map(|score| format!("Score {}", number(score)));
    facts([kept.difficulty.clone(), score.unwrap_or_default(), clock_time(kept.ticks)])
}
