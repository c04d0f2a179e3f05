//! The first screen: everything that can be played.

use std::cmp::Reverse;

use glam::Vec2;
use mortar_engine::{Content, Live, PackState, Setup};

use super::{
    Command, packs,
    panel::{Choice, Line, Panel},
};
use crate::draw::{Fit, Scene, Tint, Viewport, theme};

const LOGO: &str = "base:logo";
const BACKDROP: &str = "base:backdrop_night";

/// `tilt` is whether that is on, on a machine that has an accelerometer.
pub(super) fn panel(live: &Live, tilt: Option<bool>) -> Panel {
    let content = live.content();
    let heading = content.find(LOGO).map_or(Line::Title("Mortar".into()), |logo| Line::Picture(logo, 112.0));
    let mut panel = Panel { width: 560.0, ..Panel::new("menu", content, vec![heading]) };
    let setups = content
        .packs()
        .iter()
        .flat_map(|pack| Setup::find(content, pack.id()).into_iter().flatten().map(move |s| (pack, s)));
    let mut setups: Vec<_> = setups.collect();
    setups.sort_by_key(|(_, setup)| Reverse(setup.campaign.map_or(0, |id| content[id].rank.0)));
    for (pack, setup) in setups {
        let count =
            if setup.levels.len() == 1 { "1 level".to_owned() } else { format!("{} levels", setup.levels.len()) };
        let (label, detail) = match setup.campaign.map(|id| &content[id]) {
            Some(campaign) if !campaign.description.is_empty() => (campaign.name.clone(), campaign.description.clone()),
            Some(campaign) => (campaign.name.clone(), count),
            None => (packs::name(pack), count),
        };
        panel.list.push(Choice { detail, ..Choice::new(label, Command::Open(setup)) });
    }
    if panel.list.is_empty() {
        panel.lines.push(Line::Text("No pack that is switched on has a level.".into(), theme::FAINT));
    }
    let broken = live.latest().packs.iter().filter(|(_, state)| *state == PackState::Unusable).count();
    panel.row.push(Choice::new("Replays", Command::Replays));
    panel.row.push(Choice::new(
        if broken > 0 { format!("Packs ({broken} failed)") } else { "Packs".into() },
        Command::Packs(None),
    ));
    panel.row.extend(tilt.map(|on| Choice::new(if on { "Tilt: On" } else { "Tilt: Off" }, Command::SwitchTilt)));
    panel.row.push(Choice::new("Quit", Command::Quit));
    panel
}

pub(super) fn awaiting(live: &Live, target: &str) -> Panel {
    let text = format!("{target} does not load yet. It starts as soon as its files are mended.");
    let lines = vec![Line::Title("Waiting".into()), Line::Text(text, theme::FAINT)];
    Panel { row: vec![Choice::new("Quit", Command::Quit)], ..Panel::new("awaiting", live.content(), lines) }
}

pub(super) fn draw_backdrop(scene: &mut Scene, content: &Content) {
    if let Some(backdrop) = content.find(BACKDROP) {
        let cover = Vec2::new(4.0, 3.0) * (scene.size() / Vec2::new(4.0, 3.0)).max_element();
        scene.set_view(Viewport { origin: scene.size() / 2.0, scale: 1.0 });
        scene.picture(content, backdrop, Vec2::ZERO, Fit::Stretch(cover), Tint::WHITE);
    }
}
