//! The page on which players join.

use mortar_engine::defs::Seat;

use super::{Command, Page, Player};
use crate::{
    controls::Controller,
    draw::theme,
    input::{Control, key_name},
    screens::{
        panel::{Choice, Grid, Line, Panel},
        play::{Play, State},
    },
};

/// Leads here, if there is anything to settle.
pub(super) fn button(player: &Player, play: &Play) -> Option<Choice> {
    let count = play.run().world().seats().count();
    let label = match (count, player.seats.only_person(play.run().world())) {
        (1, _) => "1 Player".to_owned(),
        (2, Some(_)) => "You and Bot".to_owned(),
        _ => format!("{count} Players"),
    };
    (count > 1 || may_change_count(play)).then(|| Choice::new(label, Command::Show(Page::Seats)))
}

fn may_change_count(play: &Play) -> bool {
    play.state == State::AtStart && play.run().setup().seats(play.content()).count() > 1
}

pub(super) fn panel(player: &Player, play: &Play) -> Panel {
    let seats = play.run().world().seats();
    let count = seats.clone().count();
    let row = |seat: Seat| {
        let controller = player.seats.controller(seat);
        let label = format!("Player {}", seat.number());
        let has_all = player.seats.only_person(play.run().world()) == Some(seat);
        Choice {
            detail: if has_all { "Every device, while you are the only person".into() } else { keys(play, controller) },
            ..Choice::dial(&label, controller.to_string(), |step| Command::TurnController(seat, step))
        }
    };
    let mut list = Vec::from_iter(
        may_change_count(play).then(|| Choice::dial("Players", count.to_string(), Command::TurnPlayers)),
    );
    list.extend(seats.filter(|_| count > 1).map(row));
    let lines = vec![
        Line::Title("Who Plays?".into()),
        Line::Text("Press A on a gamepad to give it a seat.".into(), theme::FAINT),
    ];
    Panel { list, grid: Grid::ENTRIES, ..Panel::page("seats", play.content(), 620.0, lines) }
}

/// The first that each control has in a half of the keyboard.
fn keys(play: &Play, controller: Controller) -> String {
    let controls = Control::all(play.content(), play.run().world().mode());
    let mut names = Vec::new();
    for name in
        controls.filter_map(|(_, usual)| usual.keys.iter().copied().find(|&key| controller.has_key(key))).map(key_name)
    {
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    names.join("  ")
}
