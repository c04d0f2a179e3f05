//! The page of high scores.

use super::{Player, facts};
use crate::{
    draw::theme,
    screens::{
        panel::{Line, Panel},
        play::Play,
    },
    show::number,
    store::Score,
};

pub(super) fn panel(player: &Player, play: &Play) -> Panel {
    let day = play.board.day.map_or("", |day| if day == player.today() { "Today" } else { "An earlier day" });
    let slowed = if play.board.slowed { "Slowed down" } else { "" };
    let about = facts([play.title(), day.to_owned(), play.board.difficulty.clone(), slowed.to_owned()]);
    let mut lines = vec![Line::Title("High Scores".into()), Line::Text(about, theme::FAINT)];
    let row = |(place, score): (usize, &Score)| {
        let seed = if play.shows_seed() { format!("seed {}", score.seed) } else { String::new() };
        let reached = facts([format!("level {}", score.level_number), seed]);
        let tint = if score.run == play.run_id { theme::ACCENT } else { theme::TEXT };
        Line::Cells([format!("{}.", place + 1), score.name.clone(), reached, number(score.points)], tint)
    };
    let table = player.scores.table(&play.board);
    lines.extend(table.iter().enumerate().map(row));
    lines.extend(table.is_empty().then(|| Line::Text("None yet. The first game sets one.".into(), theme::TEXT)));
    Panel::page("scores", play.content(), 680.0, lines)
}
