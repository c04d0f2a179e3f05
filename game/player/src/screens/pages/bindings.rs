//! The pages on which keys and gamepad buttons are chosen.

use std::sync::Arc;

use mortar_engine::{
    Content,
    defs::{ActionBinding, Id, Level, Mode, Stick},
};

use super::{Command, Page, facts};
use crate::{
    draw::theme,
    input::{Bindings, Control, Device, End, ModeBindings},
    screens::{
        panel::{Choice, Grid, Keys, Line, Panel},
        play::Play,
    },
};

/// Those of the game on the screen or, on the title, of the packs that are open.
fn rows(content: &Content, play: Option<&Play>, bindings: &Bindings) -> Vec<(Control, Choice)> {
    match play {
        Some(play) => controls(play.content(), play.run().setup().levels.iter().copied(), bindings),
        None => controls(content, content.all(), bindings),
    }
}

pub(super) fn list(content: &Arc<Content>, play: Option<&Play>, bindings: &Bindings) -> Panel {
    let rows = rows(content, play, bindings);
    let choice = |(name, choice)| Choice { command: Some(Command::Show(Page::Binding(name))), ..choice };
    let elsewhere = if play.is_some() { "" } else { "\nEach game lists its own under its Settings." };
    let note =
        Line::Text(format!("Choose a control, then press its new key or gamepad button.{elsewhere}"), theme::FAINT);
    let mut panel = Panel::page("bindings", content, 780.0, vec![Line::Title("Controls".into()), note]);
    panel.row.insert(0, Choice::new("Reset All", Command::ResetBindings));
    Panel { list: rows.into_iter().map(choice).collect(), grid: Grid { columns: 2, height: 42.0 }, ..panel }
}

/// Each control of these levels once, with a row that says what works it.
pub(super) fn controls(
    content: &Content,
    levels: impl Iterator<Item = Id<Level>>,
    bindings: &Bindings,
) -> Vec<(Control, Choice)> {
    let mut modes: Vec<_> = levels.map(|level| content[level].mode).collect();
    modes.dedup();
    let mut rows: Vec<(Control, Choice)> = Vec::new();
    let controls =
        modes.into_iter().flat_map(|mode| Control::all(content, &content[mode]).map(move |control| (mode, control)));
    for (mode, (name, usual)) in controls {
        if rows.iter().all(|(known, _)| *known != name) {
            let badge = Some((buttons(&bindings.within(content, &content[mode]), &name, usual), theme::TEXT));
            rows.push((name.clone(), Choice { label: label(content, &name), badge, ..Choice::default() }));
        }
    }
    rows
}

/// What has become of a control whose button was given to another.
pub(in crate::screens) fn news_of(
    content: &Content,
    play: Option<&Play>,
    bindings: &Bindings,
    control: &Control,
) -> Option<String> {
    let (_, row) = rows(content, play, bindings).into_iter().find(|(name, _)| name == control)?;
    Some(format!("That was in use. {} now has: {}", row.label, row.badge?.0))
}

pub(super) fn listening(content: &Arc<Content>, control: &Control) -> Panel {
    let lines = vec![
        Line::Title(label(content, control)),
        Line::Text("Press a key or a gamepad button.\nEscape or Start leaves it as it is.".into(), theme::FAINT),
    ];
    Panel { keys: Keys::Answer, ..Panel::page("binding", content, 440.0, lines) }
}

fn buttons(bindings: &ModeBindings, control: &Control, usual: &ActionBinding) -> String {
    let pad = bindings.name(control, usual, Device::Pad).map(|name| format!("Pad {}", name.trim_start_matches("Pad ")));
    facts([bindings.name(control, usual, Device::Keyboard).unwrap_or("No key".into()), pad.unwrap_or_default()])
}

/// A control's name as words. The ends of an axis are called after the way that its stick is pushed.
fn label(content: &Content, control: &Control) -> String {
    let word = control.word.as_str();
    let is_upright = || {
        let mut axes = content.all::<Mode>().flat_map(|mode| content[mode].axes.iter());
        axes.any(|(axis, how)| {
            content.spelling(*axis) == word && matches!(how.stick, Some(Stick::LeftY | Stick::RightY))
        })
    };
    let way = match control.end {
        None => "",
        Some(End::Negative) if is_upright() => "up",
        Some(End::Negative) => "left",
        Some(End::Positive) if is_upright() => "down",
        Some(End::Positive) => "right",
    };
    // So that `aim_down` is not "Aim down up".
    let is_said_by_the_way = |part: &&str| control.end.is_some() && ["across", "down", "x", "y"].contains(part);
    let parts = word.split('_').filter(|part| !is_said_by_the_way(part)).chain(way.split_whitespace());
    let words = Vec::from_iter(parts).join(" ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
