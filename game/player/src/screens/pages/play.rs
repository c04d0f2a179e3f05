//! The panels of a game, in its mode's own words.

use mortar_engine::{Outcome, Phase};

use super::{Command, Page, Player, entry::Entry, facts, levels, offers, seats};
use crate::{
    draw::theme,
    screens::{
        panel::{Award, Choice, Line, Panel, Picture},
        play::{Play, Saving, State},
    },
    show::{Wording, number},
    store::SaveNote,
};

pub(super) fn panel(player: &Player, play: &Play) -> Option<Panel> {
    let world = play.run().world();
    let panel = match play.state {
        State::AtStart => start(player, play),
        State::Paused => paused(player, play),
        State::Ended => end(player, play),
        _ if play.is_asking() && !player.seats.is_bot_asked(world) => offers::panel(play)?,
        _ => return None,
    };
    Some(Panel { font: world.mode().font, ..panel })
}

fn start(player: &Player, play: &Play) -> Panel {
    let (content, setup, texts) = (play.content(), play.run().setup(), &play.run().world().mode().texts);
    let logo = setup.whole(content).and_then(|campaign| campaign.logo);
    let heading = logo.map_or(Line::Title(play.title()), |logo| Line::Picture(Picture::Sprite(logo), 110.0));
    let mut lines = vec![heading, help(play)];
    lines.extend(best(player, play));
    let mut list =
        Vec::from_iter(player.has_save(play).then(|| Choice::new("Continue", Command::Continue(play.slot()))));
    list.push(Choice::new(&texts.start, Command::Start(0)));
    let campaign = setup.campaign.map(|id| &content[id]).filter(|campaign| campaign.difficulties.len() > 1);
    if let Some(chosen) = campaign.and_then(|campaign| campaign.difficulties.get(setup.difficulty)) {
        list.push(Choice::dial(texts.difficulty.trim_end_matches(':'), chosen.name.clone(), Command::TurnDifficulty));
    }
    list.extend(seats::button(play));
    let mut row = Vec::new();
    if play.is_endless() {
        list.push(Choice::new(seed(play), Command::Show(Page::Entry(Entry::Seed, String::new()))));
    } else if setup.levels.len() > 1 {
        row.push(Choice::new("Levels", Command::Show(levels::furthest(play, &player.progress))));
    }
    list.push(Choice::new(&texts.quit, Command::Leave));
    row.extend(scores(play).into_iter().chain(help_and_settings()));
    Panel { list, row, back: Some(Command::Leave), width: 560.0, ..Panel::new("start", content, lines) }
}

fn paused(player: &Player, play: &Play) -> Panel {
    let texts = &play.run().world().mode().texts;
    let mut lines = vec![Line::Title(fill(play, &texts.paused)), help(play)];
    let is_saved = play.saving == Saving::On && player.store.storage.is_lasting();
    let saved = if is_saved { "Saved. Quit now, and continue from here whenever you like." } else { "" };
    lines.extend(note(facts([saved.to_owned(), seed(play)])));
    Panel {
        list: vec![Choice::new(&texts.resume, Command::Resume), Choice::new(&texts.quit, Command::GiveUp)],
        row: seats::button(play).into_iter().chain(help_and_settings()).collect(),
        back: Some(Command::Resume),
        width: 560.0,
        ..Panel::new("paused", play.content(), lines)
    }
}

fn end(player: &Player, play: &Play) -> Panel {
    let (run, texts) = (play.run(), &play.run().world().mode().texts);
    let heading = match run.phase() {
        _ if run.world().winner().is_some() => &texts.winner,
        Phase::Over(Outcome::Won) => &texts.won,
        _ => &texts.lost,
    };
    let mut lines = vec![Line::Title(fill(play, heading)), Line::Text(fill(play, &texts.summary), theme::TEXT)];
    let awards = play.medals().map(|(medal, earned)| Award { icon: medal.icon, words: medal.name.clone(), earned });
    lines.extend(Some(awards.collect::<Vec<_>>()).filter(|awards| !awards.is_empty()).map(Line::Medals));
    lines.extend(best(player, play).into_iter().chain(note(seed(play))));
    let mut row = Vec::from_iter(scores(play));
    if let Some(place) = player.scores.table(&play.board).iter().position(|score| score.run == play.run_id) {
        lines.push(Line::Text(format!("High score no. {}, by {}", place + 1, player.scores.player_name), theme::GOOD));
        row.push(Choice::new("Enter Name", Command::Show(Page::Entry(Entry::Name, String::new()))));
    }
    let mut list = Vec::from_iter(play.can_retry().then(|| Choice::new("Try This Level Again", Command::Retry)));
    list.extend([Choice::new(&texts.again, Command::Start(0)), Choice::new(&texts.quit, Command::GiveUp)]);
    Panel { list, row, back: Some(Command::GiveUp), width: 480.0, ..Panel::new("end", play.content(), lines) }
}

pub(super) fn start_over(player: &Player, play: &Play, first: usize) -> Panel {
    let mut lines = vec![
        Line::Title("Start Over?".into()),
        Line::Text("A new game takes the place of the saved one. Levels reached and medals stay.".into(), theme::TEXT),
    ];
    lines.extend(player.progress.save(&play.slot()).map(saved_at).and_then(note));
    let mut panel = Panel::page("start over", play.content(), 560.0, lines);
    panel.row.insert(0, Choice::new("Start Over", Command::StartOver(first)));
    Panel { first: 1, ..panel }
}

/// Where a saved game stands.
pub(super) fn saved_at(note: &SaveNote) -> String {
    let score = note.points.map(|score| format!("Score {}", number(score)));
    facts([format!("Level {}", note.level_number), note.level_name.clone(), score.unwrap_or_default()])
}

fn fill(play: &Play, template: &str) -> String {
    Wording::of(play.run(), &play.show).fill(template)
}

fn help(play: &Play) -> Line {
    Line::Text(fill(play, &play.run().world().mode().texts.help), theme::FAINT)
}

fn note(text: String) -> Option<Line> {
    (!text.is_empty()).then_some(Line::Text(text, theme::GOOD))
}

fn best(player: &Player, play: &Play) -> Option<Line> {
    let words = &play.run().world().mode().texts.best;
    player.scores.best(&play.board).map(|best| Line::Text(format!("{words} {}", number(best)), theme::ACCENT))
}

/// Only an endless game makes anything of its seed.
fn seed(play: &Play) -> String {
    if play.is_endless() { format!("Seed {}", play.run().setup().seed) } else { String::new() }
}

fn scores(play: &Play) -> Option<Choice> {
    play.run().world().mode().score.map(|_| Choice::new("Scores", Command::Show(Page::Scores)))
}

fn help_and_settings() -> [Choice; 2] {
    [Choice::new("Help", Command::Show(Page::Help(0))), Choice::new("Settings", Command::Show(Page::Settings))]
}
