//! The page on which a name or a seed is typed, with keys on the screen for those who have no others.

use std::sync::Arc;

use mortar_engine::Content;

use super::Command;
use crate::{
    draw::theme,
    screens::panel::{Choice, Grid, Keys, Line, Panel},
};

const BACKSPACE: char = '\u{8}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::screens) enum Entry {
    Name,
    Seed,
}

impl Entry {
    pub fn type_into(self, text: &mut String, letter: char) {
        let fits = match self {
            Self::Name => !letter.is_control() && text.chars().count() < 16,
            Self::Seed => {
                letter.is_ascii_digit() && format!("{text}{letter}").parse::<u64>().is_ok() && text.len() < 20
            }
        };
        if letter == BACKSPACE {
            text.pop();
        } else if fits {
            text.push(letter);
        }
    }
}

pub(super) fn panel(content: &Arc<Content>, entry: Entry, text: &str) -> Panel {
    let (title, note, keys) = match entry {
        Entry::Name => ("Your Name", "It goes beside your high scores.", "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-.! "),
        Entry::Seed => ("Seed", "The same seed deals the same game. Leave it empty for a new one.", "1234567890"),
    };
    let key = |letter| Choice::new(if letter == ' ' { '␣' } else { letter }, Command::Type(letter));
    let lines = vec![Line::Title(title.into()), Line::Text(note.into(), theme::FAINT), Line::Field(text.to_owned())];
    let mut panel = Panel::page("entry", content, 680.0, lines);
    panel.row.splice(0..0, [Choice::new("Done", Command::Enter), Choice::new("Erase", Command::Type(BACKSPACE))]);
    Panel {
        list: keys.chars().map(key).collect(),
        grid: Grid { columns: 10, height: 46.0 },
        first: keys.len(),
        keys: Keys::Type,
        ..panel
    }
}
