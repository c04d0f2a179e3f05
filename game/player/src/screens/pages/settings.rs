//! The page of settings.

use std::sync::Arc;

use mortar_engine::{Content, defs::PointerUse};

use super::{Command, Page};
use crate::{
    draw::theme,
    screens::panel::{Choice, Grid, Line, Panel, around},
    store::{PerCent, Settings},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::screens) enum Setting {
    Level(PerCent),
    FullScreen,
    Pointer,
    Tilt,
    InvertTilt,
    HighContrast,
    Countdown,
}

const POINTERS: [(Option<PointerUse>, &str); 3] =
    [(None, "As the game likes"), (Some(PointerUse::Follow), "Follow"), (Some(PointerUse::Drag), "Drag")];

impl Setting {
    pub fn turn(self, settings: &mut Settings, step: isize) {
        match self {
            Self::Level(level) => settings.turn(level, step),
            Self::FullScreen => settings.full_screen ^= true,
            Self::Tilt => settings.tilt ^= true,
            Self::InvertTilt => settings.invert_tilt ^= true,
            Self::HighContrast => settings.high_contrast ^= true,
            Self::Countdown => settings.resume_countdown ^= true,
            Self::Pointer => settings.pointer = POINTERS[around(pointer_place(settings), step, POINTERS.len())].0,
        }
    }

    fn value(self, settings: &Settings) -> String {
        let switch = |on| if on { "On" } else { "Off" }.to_owned();
        match self {
            Self::Level(level) => format!("{:.0}%", settings.factor(level) * 100.0),
            Self::FullScreen => switch(settings.full_screen),
            Self::Tilt => switch(settings.tilt),
            Self::InvertTilt => switch(settings.invert_tilt),
            Self::HighContrast => switch(settings.high_contrast),
            Self::Countdown => switch(settings.resume_countdown),
            Self::Pointer => POINTERS[pointer_place(settings)].1.to_owned(),
        }
    }
}

fn pointer_place(settings: &Settings) -> usize {
    POINTERS.iter().position(|(pointer, _)| *pointer == settings.pointer).unwrap_or(0)
}

pub(super) fn panel(content: &Arc<Content>, settings: &Settings, has_accelerometer: bool) -> Panel {
    let rows = [
        ("Sound", Setting::Level(PerCent::Sound)),
        ("Music", Setting::Level(PerCent::Music)),
        ("Full screen", Setting::FullScreen),
        ("Mouse", Setting::Pointer),
        ("Sensitivity", Setting::Level(PerCent::Sensitivity)),
        ("Steer by tilting", Setting::Tilt),
        ("Invert tilt", Setting::InvertTilt),
        ("Game speed", Setting::Level(PerCent::Speed)),
        ("Shake and hit-pause", Setting::Level(PerCent::Shake)),
        ("Flashing", Setting::Level(PerCent::Flashing)),
        ("Text size", Setting::Level(PerCent::TextSize)),
        ("High contrast", Setting::HighContrast),
        ("Count down to resume", Setting::Countdown),
    ];
    let rows = rows.into_iter().filter(|(_, setting)| settings.tilt || *setting != Setting::InvertTilt);
    let choice = |(label, setting): (&str, Setting)| match setting {
        Setting::Tilt if !has_accelerometer => Choice {
            label: label.to_owned(),
            badge: Some(("No sensor found".to_owned(), theme::FAINT)),
            ..Choice::default()
        },
        _ => Choice::dial(label, setting.value(settings), |step| Command::Turn(setting, step)),
    };
    let mut panel = Panel::page("settings", content, 560.0, vec![Line::Title("Settings".into())]);
    panel.row.insert(0, Choice::new("Controls", Command::Show(Page::Bindings)));
    Panel { list: rows.map(choice).collect(), grid: Grid::rows(30.0), ..panel }
}
