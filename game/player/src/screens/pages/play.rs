//! The panels of a game, in its mode's own words.

use mortar_engine::{Outcome, Phase, defs::Texts};

use super::{Command, Page, Player, entry::Entry, facts, levels, offers, records, seats};
use crate::{
    draw::theme,
    screens::{
        panel::{Award, Choice, Grid, Line, Panel, Picture},
        play::{Play, Saving, Session, State},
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
        _ if play.is_asking() && !play.is_delaying_shop() && !player.seats.is_bot_asked(world) => offers::panel(play)?,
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
    let daily =
        |_| format!("Today's game is the same for everyone. The next comes in {} h.", player.hours_left_today());
    lines.extend(play.board.day.map(daily).and_then(note));
    let mut list =
        Vec::from_iter(player.has_save(play).then(|| Choice::new("Continue", Command::Continue(play.slot()))));
    list.push(Choice::new(&texts.start, Command::Start(0)));
    let campaign = setup.campaign.map(|id| &content[id]);
    let difficulties = campaign.map(|campaign| &campaign.difficulties).filter(|all| all.len() > 1);
    if let Some(chosen) = difficulties.and_then(|all| all.get(setup.difficulty)) {
        list.push(Choice::dial(texts.difficulty.trim_end_matches(':'), chosen.name.clone(), Command::TurnDifficulty));
        let about = (!chosen.description.is_empty()).then(|| format!("{}: {}", chosen.name, chosen.description));
        lines.extend(about.map(|about| Line::Text(about, theme::TEXT)));
    }
    list.extend(
        play.shows_seed().then(|| Choice::new(seed(play), Command::Show(Page::Entry(Entry::Seed, String::new())))),
    );
    list.push(Choice::new(if player.has_menu { back(texts) } else { &texts.quit }, Command::Leave));
    let has_levels = setup.levels.len() > 1 && !play.is_endless();
    let row = [
        seats::button(player, play),
        campaign.filter(|it| !it.gear.is_empty()).map(|_| Choice::new("Gear", Command::Show(Page::Gear(0)))),
        has_levels.then(|| Choice::new("Levels", Command::Show(levels::furthest(play, &player.progress)))),
        scores(play),
        records::button(play),
    ];
    let row = row.into_iter().flatten().chain(help_and_settings()).collect();
    Panel { list, row, back: Some(Command::Leave), width: 640.0, ..Panel::new("start", content, lines) }
}

fn paused(player: &Player, play: &Play) -> Panel {
    let texts = &play.run().world().mode().texts;
    let mut lines = vec![Line::Title(fill(play, &texts.paused)), help(play)];
    let is_saved = play.saving == Saving::On && player.store.storage.is_lasting();
    let saved = if is_saved { "Saved. Quit now, and continue from here whenever you like." } else { "" };
    lines.extend([saved.to_owned(), seed(play)].into_iter().filter_map(note));
    let restart = Choice::new("Restart", Command::Show(Page::Restart));
    Panel {
        list: vec![Choice::new(&texts.resume, Command::Resume), Choice::new(&texts.quit, Command::GiveUp)],
        row: [restart].into_iter().chain(seats::button(player, play)).chain(help_and_settings()).collect(),
        back: Some(Command::Resume),
        width: 560.0,
        ..Panel::new("paused", play.content(), lines)
    }
}

pub(super) fn restart(play: &Play) -> Panel {
    let way = |label, detail: &str, command| Choice { detail: detail.to_owned(), ..Choice::new(label, command) };
    let (run, is_recorded) = (play.run(), matches!(play.session, Session::Recorded(_)));
    let is_midway = is_recorded && run.level_number() > 1 && run.setup().levels.len() > 1 && !run.world().is_won();
    let list = [
        is_midway.then(|| way("This Level", "With what you brought to it, but not your score.", Command::Retry)),
        Some(way("From the Start", "A new game takes the place of this one.", Command::StartOver(0))),
    ];
    let panel = Panel::page("restart", play.content(), 480.0, vec![Line::Title("Restart".into())]);
    Panel { list: list.into_iter().flatten().collect(), grid: Grid::ENTRIES, ..panel }
}

fn end(player: &Player, play: &Play) -> Panel {
    let (run, texts) = (play.run(), &play.run().world().mode().texts);
    let heading = match run.phase() {
        _ if run.world().winner().is_some() => &texts.winner,
        Phase::Over(Outcome::Won) => &texts.won,
        _ => &texts.lost,
    };
    let mut lines = vec![Line::Title(fill(play, heading)), Line::Text(fill(play, &texts.summary), theme::TEXT)];
    lines.extend(medals(play));
    lines.extend(best(player, play).into_iter().chain(note(seed(play))));
    let mut row = Vec::from_iter(scores(play));
    if let Some(place) = player.scores.table(&play.board).iter().position(|score| score.run == play.run_id) {
        lines.push(Line::Text(format!("High score no. {}, by {}", place + 1, player.scores.player_name), theme::GOOD));
        row.push(Choice::new("Enter Name", Command::Show(Page::Entry(Entry::Name, String::new()))));
    }
    let mut list = Vec::from_iter(play.can_retry().then(|| Choice::new("Try This Level Again", Command::Retry)));
    list.extend([Choice::new(&texts.again, Command::Start(0)), Choice::new(back(texts), Command::GiveUp)]);
    Panel { list, row, back: Some(Command::GiveUp), width: 480.0, ..Panel::new("end", play.content(), lines) }
}

pub(super) fn start_over(player: &Player, play: &Play, first: usize) -> Panel {
    let mut lines = vec![
        Line::Title("Start Over?".into()),
        Line::Text("A new game takes the place of the saved one. Levels reached and medals stay.".into(), theme::TEXT),
    ];
    lines.extend(player.progress.save_note(&play.slot()).map(saved_at).and_then(note));
    let mut panel = Panel::page("start over", play.content(), 560.0, lines);
    panel.row.insert(0, Choice::new("Start Over", Command::StartOver(first)));
    Panel { first: 1, ..panel }
}

/// Where a saved game stands.
pub(super) fn saved_at(note: &SaveNote) -> String {
    let score = note.points.map(|score| format!("Score {}", number(score)));
    facts([format!("Level {}", note.level_number), note.level_name.clone(), score.unwrap_or_default()])
}

/// Those of a level that has just been accomplished.
pub(super) fn medals(play: &Play) -> Option<Line> {
    let awards = play.medals().map(|(medal, earned)| Award { icon: medal.icon, words: medal.name.clone(), earned });
    Some(awards.collect::<Vec<_>>()).filter(|awards| !awards.is_empty()).map(Line::Medals)
}

/// A pack that has its own word for quitting may be in another language.
fn back(texts: &Texts) -> &str {
    texts.back.as_deref().unwrap_or(if texts.quit == "Quit" { "Back" } else { &texts.quit })
}

fn fill(play: &Play, template: &str) -> String {
    Wording::of(play.run(), &play.show).fill(template)
}

pub(super) fn help(play: &Play) -> Line {
    Line::Text(fill(play, &play.run().world().mode().texts.help), theme::FAINT)
}

fn note(text: String) -> Option<Line> {
    (!text.is_empty()).then_some(Line::Text(text, theme::GOOD))
}

fn best(player: &Player, play: &Play) -> Option<Line> {
    let words = &play.run().world().mode().texts.best;
    player.scores.best(&play.board).map(|best| Line::Text(format!("{words} {}", number(best)), theme::ACCENT))
}

fn seed(play: &Play) -> String {
    if play.shows_seed() { format!("Seed {}", play.run().setup().seed) } else { String::new() }
}

fn scores(play: &Play) -> Option<Choice> {
    play.run().world().mode().score.map(|_| Choice::new("Scores", Command::Show(Page::Scores)))
}

fn help_and_settings() -> [Choice; 2] {
    [Choice::new("Help", Command::Show(Page::Help(0))), Choice::new("Settings", Command::Show(Page::Settings))]
}
