//! The panels of a game, in its mode's own words.

use mortar_engine::{Answer, Offer, Outcome, Phase, World, defs::Counter};

use super::{
    Command,
    panel::{Choice, Line, Panel},
    play::{Play, State},
};
use crate::{
    draw::{Wording, number, theme},
    store::Scores,
};

pub(super) fn panel(play: &Play, scores: &Scores) -> Option<Panel> {
    let (run, content) = (play.run(), play.content());
    let (mode, wording) = (run.world().mode(), Wording::of(run, &play.show));
    let texts = &mode.texts;
    let title = |template: &str| Line::Title(wording.fill(template));
    let best =
        scores.best(&play.board).map(|best| Line::Text(format!("{} {}", texts.best, number(best)), theme::ACCENT));
    let two_ways = |name, lines, first: Choice, back: Command| Panel {
        list: vec![first, Choice::new(&texts.quit, Command::GiveUp)],
        back: Some(back),
        ..Panel::new(name, content, lines)
    };
    let panel = match play.state {
        State::AtStart => {
            let campaign = run.setup().campaign.map(|id| &content[id]);
            let logo =
                campaign.filter(|campaign| campaign.levels == run.setup().levels).and_then(|campaign| campaign.logo);
            let heading = logo.map_or(Line::Title(play.title()), |logo| Line::Picture(logo, 110.0));
            let lines =
                [heading, Line::Text(wording.fill(&texts.help), theme::FAINT)].into_iter().chain(best).collect();
            let choice = campaign.filter(|campaign| campaign.difficulties.len() > 1);
            let difficulty = choice.and_then(|campaign| campaign.difficulties.get(run.setup().difficulty));
            let mut list = vec![Choice::new(&texts.start, Command::Start)];
            list.extend(
                difficulty.map(|chosen| {
                    Choice::new(format!("{} {}", texts.difficulty, chosen.name), Command::NextDifficulty)
                }),
            );
            list.push(Choice::new(&texts.quit, Command::Leave));
            Panel { list, back: Some(Command::Leave), width: 560.0, ..Panel::new("start", content, lines) }
        }
        State::Paused => {
            let lines = vec![title(&texts.paused), Line::Text(wording.fill(&texts.help), theme::FAINT)];
            Panel {
                width: 560.0,
                ..two_ways("paused", lines, Choice::new(&texts.resume, Command::Resume), Command::Resume)
            }
        }
        State::Ended => {
            let heading = if run.phase() == Phase::Over(Outcome::Won) { &texts.won } else { &texts.lost };
            let lines = [title(heading), Line::Text(wording.fill(&texts.summary), theme::TEXT)].into_iter().chain(best);
            two_ways("end", lines.collect(), Choice::new(&texts.again, Command::Start), Command::GiveUp)
        }
        _ => offer(run.world(), &run.world().offer().filter(|_| play.is_asking())?),
    };
    Some(Panel { font: mode.font, ..panel })
}

fn offer(world: &World, offer: &Offer) -> Panel {
    let (content, texts) = (world.content(), &world.mode().texts);
    let upgrade = &content[offer.upgrade];
    let amounts = |amounts: &mut dyn Iterator<Item = (Counter, f64)>| {
        amounts
            .map(|(counter, amount)| format!("{} {}", number(amount), world.counter_name(counter)))
            .collect::<Vec<_>>()
            .join(" + ")
    };
    let price = if offer.price.is_empty() { texts.free.clone() } else { amounts(&mut offer.price.iter().copied()) };
    let mut lines = vec![Line::Text(texts.offer.clone(), theme::FAINT)];
    lines.extend(upgrade.picture.map(|picture| Line::Picture(picture, 120.0)));
    lines.extend([
        Line::Title(upgrade.name.clone()),
        Line::Text(upgrade.description.clone(), theme::TEXT),
        Line::Text(price, theme::ACCENT),
    ]);
    if !upgrade.needs.is_empty() {
        let needs = amounts(&mut upgrade.needs.iter().map(|&(counter, amount)| (counter, amount.0)));
        lines.push(Line::Text(format!("{} {needs}", texts.needs), theme::FAINT));
    }
    Panel {
        row: vec![
            Choice::new(&texts.yes, Command::Answer(Answer::Yes)),
            Choice::new(&texts.no, Command::Answer(Answer::No)),
        ],
        back: Some(Command::Answer(Answer::No)),
        ..Panel::new("offer", content, lines)
    }
}
