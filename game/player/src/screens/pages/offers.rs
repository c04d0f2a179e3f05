//! The panels on which upgrades are bought.

use mortar_engine::{Answer, Offer, Stall, World, defs::Counter};

use super::Command;
use crate::{
    draw::theme,
    screens::{
        panel::{Choice, Grid, Line, Panel, Picture},
        play::Play,
    },
    show::{Wording, number},
};

pub(super) fn panel(play: &Play) -> Option<Panel> {
    let world = play.run().world();
    Some(match world.stall() {
        Some(stall) => shop(Wording::of(play.run(), &play.show).for_player(stall.player), &stall),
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
    Panel {
        row: vec![
            Choice::new(&texts.yes, Command::Answer(Answer::Yes)),
            Choice::new(&texts.no, Command::Answer(Answer::No)),
        ],
        back: Some(Command::Answer(Answer::No)),
        ..Panel::new("offer", content, lines)
    }
}

fn shop(wording: Wording, stall: &Stall) -> Panel {
    let (Stall { shop, player, offers, .. }, world) = (stall, wording.world);
    let mut lines = Vec::from_iter(shop.picture.map(|picture| Line::Picture(Picture::Sprite(picture), 90.0)));
    lines.extend(
        player
            .filter(|_| world.seats().count() > 1)
            .map(|seat| Line::Text(format!("Player {}", seat.number()), theme::ACCENT)),
    );
    lines.extend((!shop.title.is_empty()).then(|| Line::Title(wording.fill(&shop.title))));
    lines.extend((!shop.text.is_empty()).then(|| Line::Text(wording.fill(&shop.text), theme::FAINT)));
    let card = |(place, offer): (usize, &Offer)| {
        let upgrade = &world.content()[offer.upgrade];
        Choice {
            label: upgrade.name.clone(),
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
    let (columns, leave) =
        ((shop.columns.0 as usize).min(offers.len()).max(1), stall.may_leave().then_some(Command::Answer(Answer::No)));
    let is_one_row = offers.len() == columns && columns > 1;
    Panel {
        list: offers.iter().enumerate().map(card).collect(),
        grid: Grid { columns, height: if is_one_row { 230.0 } else { 84.0 } },
        row: Vec::from_iter(leave.clone().map(|leave| Choice::new(&shop.leave, leave))),
        back: leave,
        width: (columns as f32 * if is_one_row { 230.0 } else { 440.0 } + 50.0).clamp(560.0, 1100.0),
        ..Panel::new("shop", world.content(), lines)
    }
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
