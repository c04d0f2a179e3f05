//! The first screen: everything that can be played.

use std::{cmp::Reverse, sync::Arc};

use glam::Vec2;
use mortar_engine::{Content, PackState, Setup};

use super::{Command, Page, Player, play::saved_at};
use crate::{
    Options,
    draw::{Fit, Scene, Tint, Viewport, theme},
    screens::panel::{Choice, Grid, Line, Panel, Picture},
};

pub(in crate::screens) const NAME: &str = "title";

pub(super) fn panel(player: &Player) -> Panel {
    let content = player.live.content();
    let logo = player.options.menu_asset(content, "logo");
    let heading =
        logo.map_or(Line::Title(player.options.name.clone()), |logo| Line::Picture(Picture::Sprite(logo), 104.0));
    let mut panel =
        Panel { width: 520.0, aside: true, grid: Grid::rows(64.0), ..Panel::new(NAME, content, vec![heading]) };
    if let Some(note) = player.progress.latest_save().filter(|note| player.store.saves().has(&note.slot)) {
        panel.list.push(Choice {
            detail: saved_at(note),
            picture: content.find(&note.level).map(Picture::Level),
            ..Choice::new(format!("Continue {}", note.title), Command::Continue(note.slot.clone()))
        });
    }
    let setups = content
        .packs()
        .iter()
        .flat_map(|pack| Setup::find(content, pack.id()).into_iter().flatten().map(move |setup| (pack, setup)));
    let mut setups: Vec<_> = setups.collect();
    setups.sort_by_key(|(_, setup)| Reverse(setup.campaign.map_or(0, |id| content[id].rank.0)));
    for (pack, setup) in setups {
        let campaign = setup.campaign.map(|id| &content[id]);
        let count = match setup.levels.len() {
            1 => "1 level".to_owned(),
            count => format!("{count} levels"),
        };
        let description = campaign.map(|campaign| campaign.description.clone()).filter(|text| !text.is_empty());
        let picture = campaign.and_then(|campaign| campaign.picture);
        panel.list.push(Choice {
            detail: description.unwrap_or(count),
            picture: Some(picture.map_or(Picture::Level(setup.levels[0]), Picture::Sprite)),
            ..Choice::new(
                campaign.map_or(pack.name().to_owned(), |campaign| campaign.name.clone()),
                Command::Open(setup),
            )
        });
    }
    if panel.list.is_empty() {
        panel.lines.push(Line::Text("No pack that is switched on has a level.".into(), theme::FAINT));
    }
    let packs = match player.live.latest().packs.iter().filter(|(_, state)| *state == PackState::Unusable).count() {
        0 => "Packs".to_owned(),
        broken => format!("Packs ({broken} failed)"),
    };
    panel.row = vec![
        Choice::new("Settings", Command::Show(Page::Settings)),
        Choice::new("Replays", Command::Show(Page::Replays)),
        Choice::new(packs, Command::Show(Page::Packs)),
        Choice::new("Quit", Command::Quit),
    ];
    panel
}

pub(super) fn awaiting(content: &Arc<Content>, target: &str) -> Panel {
    let text = format!("{target} does not load yet. It starts as soon as its files are mended.");
    let lines = vec![Line::Title("Waiting".into()), Line::Text(text, theme::FAINT)];
    Panel { row: vec![Choice::new("Quit", Command::Quit)], ..Panel::new("awaiting", content, lines) }
}

pub(in crate::screens) fn draw_backdrop(scene: &mut Scene, content: &Content, options: &Options) {
    const SHAPE: Vec2 = Vec2::new(16.0, 9.0);
    if let Some(backdrop) = options.menu_asset(content, "title") {
        let cover = SHAPE * (scene.size() / SHAPE).max_element();
        scene.set_view(Viewport { origin: scene.size() / 2.0, scale: 1.0 });
        scene.picture(content, backdrop, Vec2::ZERO, Fit::Stretch(cover), Tint::WHITE);
    }
}
