//! The page of achievements and statistics.

use mortar_engine::defs::{Achievement, Statistic};

use super::{Command, Page};
use crate::{
    draw::theme,
    screens::{
        panel::{Choice, Grid, Line, PAGER, Panel, Picture, around},
        play::Play,
    },
    show::number,
    store::Progress,
};

/// Leads here, if there is anything to see.
pub(super) fn button(play: &Play) -> Option<Choice> {
    let campaign = &play.content()[play.run().setup().campaign?];
    let has_any = !campaign.achievements.is_empty() || !campaign.statistics.is_empty();
    has_any.then(|| Choice::new("Records", Command::Show(Page::Records(0))))
}

pub(super) fn panel(play: &Play, progress: &Progress, sheet: usize) -> Option<Panel> {
    let (content, setup) = (play.content(), play.run().setup());
    let (campaign, records) = (&content[setup.campaign?], progress.records_for(content, setup));
    let achievement = |it: &Achievement| {
        let (is_earned, [done, goal]) = (records.has_earned(it), records.progress(it));
        let badge = match is_earned {
            true => Some(("Earned".to_owned(), theme::GOOD)),
            false => (goal > 1.0).then(|| (format!("{} / {}", number(done), number(goal)), theme::FAINT)),
        };
        let picture = if is_earned { it.icon.map(Picture::Sprite) } else { Some(Picture::Padlock) };
        Choice { label: it.name.clone(), detail: it.description.clone(), picture, badge, ..Choice::default() }
    };
    let statistic = |it: &Statistic| {
        let badge = Some((number(records.statistic(&it.name)), theme::ACCENT));
        Choice { label: it.name.clone(), badge, ..Choice::default() }
    };
    let earned = campaign.achievements.iter().filter(|it| records.has_earned(it)).count();
    let achievements = format!("Achievements: {earned} of {}", campaign.achievements.len());
    let mut sheets = vec![
        (achievements, Vec::from_iter(campaign.achievements.iter().map(achievement)), 74.0),
        ("Statistics".to_owned(), campaign.statistics.iter().map(statistic).collect(), 46.0),
    ];
    sheets.retain(|(_, list, _)| !list.is_empty());
    let count = sheets.len();
    let (name, list, height) = sheets.into_iter().nth(sheet)?;
    let turn = |step| Command::TurnTo(Page::Records(around(sheet, step, count)));
    Some(Panel {
        pager: Some(Choice::dial("", name, turn)),
        first: PAGER,
        list,
        grid: Grid { columns: 2, height },
        ..Panel::page("records", content, 1040.0, vec![Line::Title("Records".into())])
    })
}
