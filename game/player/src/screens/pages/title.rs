//! The first screen: everything that can be played.

use std::{cmp::Reverse, sync::Arc};

use glam::Vec2;
use mortar_engine::{
    Content, Listing, Pack, PackState, Setup,
    defs::{Id, Level},
};

use super::{Command, Page, Player, play::saved_at};
use crate::{
    draw::{Fit, Scene, Tint, Viewport, theme},
    screens::panel::{Choice, Grid, Line, Mounting, Panel, Picture},
    store::Slot,
};

pub(in crate::screens) const NAME: &str = "title";

/// More games than this stand on a shelf.
const MOST_IN_A_LIST: usize = 4;

struct Game {
    listing: Listing,
    slot: Slot,
    /// Unless its pack is closed.
    setup: Option<Setup>,
}

pub(super) fn panel(player: &Player) -> Panel {
    let (content, games) = (player.live.content(), offered(player));
    let is_shelf = games.len() > MOST_IN_A_LIST;
    let only_campaign = games.first().filter(|_| games.len() == 1).and_then(|game| game.setup.as_ref()?.campaign);
    let logo = player.options.menu_asset(content, "logo").or(only_campaign.and_then(|id| content[id].logo));
    let heading = logo.map_or(Line::Title(player.options.name.clone()), |logo| {
        Line::Picture(Picture::Sprite(logo), if is_shelf { 58.0 } else { 104.0 })
    });
    let mut panel = Panel::new(NAME, content, vec![heading]);
    (panel.width, panel.mounting, panel.grid) = match is_shelf {
        true => (982.0, Mounting::Shelf, Grid { columns: 6, height: 138.0 }),
        false => (520.0, Mounting::Aside, Grid::rows(64.0)),
    };
    panel.list = games.iter().map(|game| choice(player, game, is_shelf)).collect();
    panel.first = games.iter().position(|game| player.recent.last_played.as_ref() == Some(&game.slot)).unwrap_or(0);
    if let Some(note) = player.progress.latest_save().filter(|note| player.store.saves().has(&note.slot)) {
        let game = games.iter().find(|game| game.slot == note.slot).filter(|_| is_shelf);
        let saved = Choice {
            detail: saved_at(note),
            picture: game.and_then(|game| picture(content, game)).or(content.find(&note.level).map(Picture::Level)),
            badge: is_shelf.then(|| ("Saved".to_owned(), theme::GOOD)),
            ..Choice::new(format!("Continue {}", note.title), Command::Continue(note.slot.clone()))
        };
        panel.first = usize::from(is_shelf);
        panel.list.insert(panel.first, saved);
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

fn choice(player: &Player, game: &Game, is_on_a_shelf: bool) -> Choice {
    let Listing { name, description, levels, .. } = &game.listing;
    let count = if *levels == 1 { "1 level".to_owned() } else { format!("{levels} levels") };
    let badge = match () {
        () if player.recent.unplayed.iter().any(|pack| pack == game.slot.pack()) => Some(("New", theme::ACCENT)),
        () if player.recent.last_played.as_ref() == Some(&game.slot) => Some(("Last played", theme::TEXT)),
        () => None,
    };
    Choice {
        detail: if description.is_empty() { count } else { description.clone() },
        picture: picture(player.live.content(), game),
        badge: badge.filter(|_| is_on_a_shelf).map(|(word, tint)| (word.to_owned(), tint)),
        ..Choice::new(name, Command::Launch(game.slot.clone()))
    }
}

fn picture(content: &Content, game: &Game) -> Option<Picture> {
    let sprite = game.listing.picture.as_ref().and_then(|id| content.find(id));
    sprite.map(Picture::Sprite).or(first_level(game).map(Picture::Level))
}

fn first_level(game: &Game) -> Option<Id<Level>> {
    Some(game.setup.as_ref()?.levels[0])
}

/// The campaigns and loose levels that can be played. After the first come the last played, and then what is new.
fn offered(player: &Player) -> Vec<Game> {
    let (content, recent) = (player.live.content(), &player.recent);
    let packs = content.packs().iter().filter(|pack| !player.options.hidden_packs.iter().any(|id| id == pack.id()));
    let mut games: Vec<_> = packs.flat_map(|pack| games_in(pack, content)).collect();
    games.sort_by(|a, b| (b.listing.rank, &a.listing.id).cmp(&(a.listing.rank, &b.listing.id)));
    if games.len() > MOST_IN_A_LIST {
        let newness = |game: &Game| recent.unplayed.iter().position(|pack| pack == game.slot.pack());
        games[1..].sort_by_key(|game| Reverse((recent.last_played.as_ref() == Some(&game.slot), newness(game))));
    }
    games
}

fn games_in(pack: &Pack, content: &Content) -> Vec<Game> {
    let game = |listing: Listing, setup| Game { slot: Slot(listing.id.clone()), listing, setup };
    if let Some(listings) = pack.listings() {
        return listings.iter().map(|listing| game(listing.clone(), None)).collect();
    }
    let setups = Setup::find(content, pack.id()).into_iter().flatten();
    setups.map(|setup| game(setup.listing(content), Some(setup))).collect()
}

/// The ids of the packs that have to be open: of those games in sight that are pictured by a level, or of all in a list.
pub(in crate::screens) fn packs_to_picture(player: &Player) -> Vec<String> {
    let (panel, games) = (panel(player).staged(player.display), offered(player));
    let in_sight = &panel.list[panel.shown(player.navigation.cursor_on(&panel).scroll)];
    let is_in_sight = |game: &Game| in_sight.iter().any(|it| it.command == Some(Command::Launch(game.slot.clone())));
    let is_needed = |game: &&Game| games.len() <= MOST_IN_A_LIST || game.listing.picture.is_none() && is_in_sight(game);
    games.iter().filter(is_needed).map(|game| game.slot.pack().to_owned()).collect()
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
    } else if let Some(level) = offered(player).first().and_then(first_level) {
        let level = &content[level];
        for layer in level.backdrop_in(&content[level.mode]) {
            cover(scene, layer.sprite, content[level.mode].field.0, Tint::or(layer.tint, Tint::WHITE));
        }
    }
}
