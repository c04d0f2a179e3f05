//! The first screen: everything that can be played.

use std::{cmp::Reverse, sync::Arc};

use glam::Vec2;
use mortar_engine::{Content, Pack, PackState, Setup};

use super::{Command, Page, Player, play::saved_at};
use crate::{
    draw::{Fit, Scene, Tint, Viewport, theme},
    screens::panel::{Choice, Grid, Line, Panel, Picture},
};

pub(in crate::screens) const NAME: &str = "title";

pub(super) fn panel(player: &Player) -> Panel {
    let content = player.live.content();
    let setups = offered(player);
    let only_campaign = setups.first().filter(|_| setups.len() == 1).and_then(|(_, setup)| setup.campaign);
    let logo = player.options.menu_asset(content, "logo").or(only_campaign.and_then(|id| content[id].logo));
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
    ];
    panel.row.extend((!player.platform.is_browser).then(|| Choice::new("Quit", Command::Quit)));
    panel
}

/// The campaigns and loose levels that can be played, each with its pack.
fn offered(player: &Player) -> Vec<(&Pack, Setup)> {
    let content = player.live.content();
    let packs = content.packs().iter().filter(|pack| !player.options.hidden_packs.iter().any(|id| id == pack.id()));
    let mut setups: Vec<_> = packs
        .flat_map(|pack| Setup::find(content, pack.id()).into_iter().flatten().map(move |setup| (&**pack, setup)))
        .collect();
    setups.sort_by_key(|(_, setup)| Reverse(setup.campaign.map_or(0, |id| content[id].rank.0)));
    setups
}

pub(super) fn awaiting(content: &Arc<Content>, target: &str) -> Panel {
    let text = format!("{target} does not load yet. It starts as soon as its files are mended.");
    let lines = vec![Line::Title("Waiting".into()), Line::Text(text, theme::FAINT)];
    Panel { row: vec![Choice::new("Quit", Command::Quit)], ..Panel::new("awaiting", content, lines) }
}

pub(in crate::screens) fn draw_backdrop(scene: &mut Scene, player: &Player) {
    let content = player.live.content();
    scene.set_view(Viewport { origin: scene.size() / 2.0, scale: 1.0 });
    let cover = |scene: &mut Scene, sprite, shape: Vec2, tint| {
        scene.picture(content, sprite, Vec2::ZERO, Fit::Stretch(shape * (scene.size() / shape).max_element()), tint);
    };
    if let Some(backdrop) = player.options.menu_asset(content, "title") {
        cover(scene, backdrop, Vec2::new(16.0, 9.0), Tint::WHITE);
    } else if let Some((_, setup)) = offered(player).first() {
        let level = &content[setup.levels[0]];
        for layer in level.backdrop_in(&content[level.mode]) {
            cover(scene, layer.sprite, content[level.mode].field.0, Tint::or(layer.tint, Tint::WHITE));
        }
    }
}
