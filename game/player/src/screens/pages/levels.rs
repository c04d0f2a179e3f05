//! The pages that show a game's levels, with what the player has done in them.

use std::ops::Range;

use mortar_engine::{
    Content, Setup,
    defs::{Id, Level},
};

use super::{Command, Page, Player, facts};
use crate::{
    draw::theme,
    screens::{
        panel::{Award, Choice, Grid, Line, Panel, Picture, around},
        play::Play,
    },
    show::number,
    store::{Board, Progress},
};

/// The page of the furthest level reached.
pub(super) fn furthest(play: &Play, progress: &Progress) -> Page {
    let (content, setup) = (play.content(), play.run().setup());
    let reached = setup.levels.iter().rposition(|&level| progress.has_reached(&content.about(level).id)).unwrap_or(0);
    Page::Levels(chapters(content, setup).iter().position(|(_, places)| places.contains(&reached)).unwrap_or(0))
}

/// Each chapter's name and the places of its levels. A game without chapters is one.
fn chapters<'c>(content: &'c Content, setup: &Setup) -> Vec<(&'c str, Range<usize>)> {
    let named = setup.whole(content).into_iter().flat_map(|campaign| &campaign.chapters);
    let place_of = |level| setup.levels.iter().position(|&other| other == level);
    let mut starts: Vec<_> = named.filter_map(|chapter| Some((place_of(chapter.from)?, &*chapter.name))).collect();
    starts.push((0, ""));
    starts.sort_by_key(|&(place, _)| place);
    starts.dedup_by_key(|&mut (place, _)| place);
    let ends = starts.iter().skip(1).map(|&(place, _)| place).chain([setup.levels.len()]);
    starts.iter().zip(ends).map(|(&(start, name), end)| (name, start..end)).collect()
}

pub(super) fn list(play: &Play, progress: &Progress, chapter: usize) -> Panel {
    let (content, setup) = (play.content(), play.run().setup());
    let chapters = chapters(content, setup);
    let (name, places) = &chapters[chapter.min(chapters.len() - 1)];
    let is_open = |place: usize| place == 0 || progress.has_reached(&content.about(setup.levels[place]).id);
    let card = |place: usize| match setup.levels[place] {
        level if is_open(place) => Choice {
            picture: Some(Picture::Level(level)),
            awards: awards(content, progress, level),
            ..Choice::new(title(content, level, place), Command::Show(Page::Level(place)))
        },
        _ => Choice { label: (place + 1).to_string(), ..Choice::default() },
    };
    let medals: Vec<_> = setup.levels.iter().flat_map(|&level| awards(content, progress, level)).collect();
    let earned = medals.iter().filter(|award| award.earned).count();
    let summary = facts([
        format!(
            "{} of {} reached",
            (0..setup.levels.len()).filter(|&place| is_open(place)).count(),
            setup.levels.len()
        ),
        if medals.is_empty() { String::new() } else { format!("{earned} of {} medals", medals.len()) },
    ]);
    let turn = |step| Command::TurnTo(Page::Levels(around(chapter, step, chapters.len())));
    Panel {
        pager: (chapters.len() > 1).then(|| Choice::dial("", (*name).to_owned(), turn)),
        list: places.clone().map(card).collect(),
        grid: Grid { columns: 4, height: 176.0 },
        ..Panel::page("levels", content, 888.0, vec![Line::Title(play.title()), Line::Text(summary, theme::FAINT)])
    }
}

pub(super) fn details(player: &Player, play: &Play, place: usize) -> Panel {
    let (content, setup) = (play.content(), play.run().setup());
    let level = setup.levels[place.min(setup.levels.len() - 1)];
    let practice = setup.clone().only(level);
    let best = player.scores.best(&Board::of(content, &practice));
    let mut lines = vec![Line::Title(title(content, level, place)), Line::Picture(Picture::Level(level), 285.0)];
    lines.extend(Some(awards(content, &player.progress, level)).filter(|awards| !awards.is_empty()).map(Line::Medals));
    lines.extend(best.map(|best| Line::Text(format!("Best in practice {}", number(best)), theme::ACCENT)));
    let mut panel = Panel::page("level", content, 620.0, lines);
    let ways = [Choice::new("Practise", Command::Practise(practice)), Choice::new("Start Here", Command::Start(place))];
    panel.row.splice(0..0, ways);
    panel
}

fn title(content: &Content, level: Id<Level>, place: usize) -> String {
    match content[level].name.as_str() {
        "" => format!("Level {}", place + 1),
        name => format!("{}. {name}", place + 1),
    }
}

fn awards(content: &Content, progress: &Progress, level: Id<Level>) -> Vec<Award> {
    let medals = content[content[level].mode].medals.iter();
    medals
        .map(|medal| Award {
            icon: medal.icon,
            words: format!("{}\n{}", medal.name, medal.description),
            earned: progress.has_medal(&content.about(level).id, &medal.name),
        })
        .collect()
}
