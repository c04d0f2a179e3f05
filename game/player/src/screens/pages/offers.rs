//! The panels on which upgrades are bought.

use mortar_engine::{
    Answer, Offer, ShopView, World,
    defs::{Counter, TallyItem},
};

use super::Command;
use crate::{
    draw::theme,
    screens::{
        map::Journey,
        panel::{Choice, Grid, Line, Panel, Picture},
        play::Play,
    },
    show::{Wording, number},
};

pub(super) fn panel(play: &Play) -> Option<Panel> {
    let world = play.run().world();
    Some(match world.shop() {
        Some(shop_view) => shop(play, &shop_view),
        None => offer(world, &world.offer()?),
    })
}

fn offer(world: &World, offer: &Offer) -> Panel {
    let (content, texts) = (world.content(), &world.mode().texts);
    let upgrade = &content[offer.upgrade];
    let mut lines = vec![Line::Text(texts.offer.clone(), theme::FAINT)];
    lines.extend(upgrade.icon.map(|picture| Line::Picture(Picture::Sprite(picture), 120.0)));
    lines.extend([
        Line::Title(upgrade.name.clone()),
        Line::Text(upgrade.description.clone(), theme::TEXT),
        Line::Text(price(world, offer).unwrap_or_else(|| texts.free.clone()), theme::ACCENT),
    ]);
    lines.extend(needs(world, offer).map(|needs| Line::Text(needs, theme::FAINT)));
    lines.extend(shortfall(world, offer).map(|short| Line::Text(short, theme::BAD)));
    Panel {
        row: vec![
            Choice::new(&texts.yes, Command::Answer(Answer::Yes)),
            Choice::new(&texts.no, Command::Answer(Answer::No)),
        ],
        back: Some(Command::Answer(Answer::No)),
        ..Panel::new("offer", content, lines)
    }
}

fn shop(play: &Play, shop_view: &ShopView) -> Panel {
    let (ShopView { shop, player, offers, .. }, world) = (shop_view, play.run().world());
    let (wording, fork) = (Wording::of(play.run(), &play.show).for_player(*player), fork(play));
    let mut lines = Vec::from_iter(shop.picture.map(|picture| Line::Picture(Picture::Sprite(picture), 90.0)));
    lines.extend(
        player
            .filter(|_| world.seats().count() > 1)
            .map(|seat| Line::Text(format!("Player {}", seat.number()), theme::ACCENT)),
    );
    lines.extend((!shop.title.is_empty()).then(|| Line::Title(wording.fill(&shop.title))));
    if !shop.tally.is_empty() {
        let figure = |it: &TallyItem| [it.name.clone(), number(world.seen_by(*player).number(it.value))];
        lines.extend(
            super::play::medals(play).into_iter().chain([Line::Figures(shop.tally.iter().map(figure).collect())]),
        );
    }
    lines.extend((!shop.text.is_empty()).then(|| Line::Text(wording.fill(&shop.text), theme::FAINT)));
    let card = |(place, offer): (usize, &Offer)| {
        let upgrade = &world.content()[offer.upgrade];
        Choice {
            label: match &fork {
                Some(journey) => format!("{}: {}", upgrade.name, world.content()[journey.ahead[place]].name),
                None => upgrade.name.clone(),
            },
            detail: [Some(upgrade.description.clone()), needs(world, offer)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("\n"),
            picture: upgrade.icon.map(Picture::Sprite),
            badge: price(world, offer)
                .map(|price| (price, if offer.lacking.is_some() { theme::BAD } else { theme::ACCENT })),
            command: offer.lacking.is_none().then_some(Command::Choose(place)),
            ..Choice::default()
        }
    };
    let (columns, leave) = (
        (shop.columns.0 as usize).min(offers.len()).max(1),
        shop_view.may_leave().then_some(Command::Answer(Answer::No)),
    );
    let (list, has_cards) = (offers.iter().enumerate().map(card).collect(), offers.len() == columns && columns > 1);
    let (name, height, cell) = match (&fork, has_cards) {
        (Some(_), _) => ("fork", 84.0, 440.0),
        (None, true) => ("cards", if shop.tally.is_empty() { 230.0 } else { 210.0 }, 250.0),
        (None, false) => ("shop", 76.0, 500.0),
    };
    lines.extend(fork.map(Line::Map));
    Panel {
        list,
        grid: Grid { columns, height },
        row: Vec::from_iter(leave.clone().map(|leave| Choice::new(&shop.leave, leave))),
        // A pick must not be lost to a wish to pause.
        back: leave.filter(|_| shop.picks.is_none()).or(Some(Command::Pause)),
        width: (columns as f32 * cell + 50.0).clamp(560.0, 1100.0),
        ..Panel::new(name, world.content(), lines)
    }
}

fn fork(play: &Play) -> Option<Journey> {
    let (campaign, from) = (play.run().setup().campaign?, play.run().world().level());
    Some(Journey { campaign, from, ahead: play.fork.clone()?, share: 0.0 })
}

fn shortfall(world: &World, offer: &Offer) -> Option<String> {
    let short = world.mode().texts.short.replace("{amount}", &number(offer.shortfall.ceil()));
    Some(short.replace("{counter}", world.counter_name(offer.lacking?)))
}

fn price(world: &World, offer: &Offer) -> Option<String> {
    offer.price.iter().any(|&(_, amount)| amount != 0.0).then(|| amounts(world, offer.price.iter().copied()))
}

fn needs(world: &World, offer: &Offer) -> Option<String> {
    let needs = &world.content()[offer.upgrade].needs;
    let listed = amounts(world, needs.iter().map(|&(counter, amount)| (counter, amount.0)));
    (!needs.is_empty()).then(|| format!("{} {listed}", world.mode().texts.needs))
}

fn amounts(world: &World, amounts: impl Iterator<Item = (Counter, f64)>) -> String {
    amounts
        .map(|(counter, amount)| format!("{} {}", number(amount), world.counter_name(counter)))
        .collect::<Vec<_>>()
        .join(" + ")
}
