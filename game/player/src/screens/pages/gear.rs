//! The page on which gear is chosen.

use mortar_engine::defs::Gear;

use super::{Command, Page};
use crate::{
    draw::theme,
    screens::{
        panel::{Choice, Grid, Line, PAGER, Panel, Picture, around},
        play::Play,
    },
    store::{Progress, is_unlocked},
};

pub(super) fn panel(play: &Play, progress: &Progress, place: usize) -> Option<Panel> {
    let (content, setup) = (play.content(), play.run().setup());
    let (slots, medals) = (&content[setup.campaign?].gear, progress.medals_for(content, setup));
    let (slot, chosen) = (slots.get(place)?, *progress.gear_for(content, setup).get(place)?);
    let row = |item: &Gear| {
        let is_open = is_unlocked(slot, item, medals);
        let badge = match is_open {
            true => std::ptr::eq(item, chosen).then(|| ("Chosen".to_owned(), theme::GOOD)),
            false => Some((format!("{} medals", item.medals.0), theme::FAINT)),
        };
        Choice {
            label: item.name.clone(),
            detail: item.description.clone(),
            picture: if is_open { item.icon.map(Picture::Sprite) } else { Some(Picture::Padlock) },
            badge,
            command: is_open.then(|| Command::ChooseGear(slot.name.clone(), item.name.clone())),
            ..Choice::default()
        }
    };
    let lines =
        vec![Line::Title("Gear".into()), Line::Text(format!("Medals unlock it. You have {medals}."), theme::FAINT)];
    let turn = |step| Command::TurnTo(Page::Gear(around(place, step, slots.len())));
    Some(Panel {
        pager: Some(Choice::dial("", slot.name.clone(), turn)),
        first: PAGER,
        list: slot.items.iter().map(row).collect(),
        grid: Grid::rows(68.0),
        ..Panel::page("gear", content, 700.0, lines)
    })
}
