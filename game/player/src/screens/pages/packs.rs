//! The screens that list packs, switch them on and off, and show their problems.

use mortar_engine::{Diagnostic, Live, Pack, PackState};

use super::{Command, Page, Player, facts};
use crate::{
    Platform,
    draw::{Tint, theme},
    screens::{
        notices::{and_more, summary},
        panel::{Choice, Grid, Line, Panel},
    },
};

fn problems<'a>(live: &'a Live, pack: &Pack) -> Vec<&'a Diagnostic> {
    let mut problems: Vec<_> = live.latest().diagnostics.iter().filter(|problem| problem.pack() == pack.id()).collect();
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn tint(problem: &Diagnostic) -> Tint {
    if problem.is_error() { theme::BAD } else { theme::ACCENT }
}

pub(super) fn list(player: &Player) -> Panel {
    let live = &player.live;
    let choice = |(pack, state): &(std::sync::Arc<Pack>, PackState)| {
        let problems = problems(live, pack);
        let (word, tint) = match state {
            PackState::Active if problems.is_empty() => ("On", theme::GOOD),
            PackState::Active => ("Warnings", theme::ACCENT),
            PackState::SwitchedOff => ("Off", theme::FAINT),
            _ => ("Failed", theme::BAD),
        };
        let about =
            problems.first().map(|problem| &problem.message).or(pack.manifest().map(|manifest| &manifest.description));
        let command = Command::Show(Page::Pack(pack.id().to_owned()));
        Choice {
            detail: about.cloned().unwrap_or_default(),
            badge: Some((word.to_owned(), tint)),
            ..Choice::new(pack.title(), command)
        }
    };
    let Platform { takes_drops, picks_files, is_browser, .. } = player.platform;
    let files = if is_browser { "a pack's zip" } else { "a pack's zip, or levels from Tiled, LDtk or LBreakout" };
    let how_to_add = match (takes_drops, picks_files) {
        (true, _) => format!("Drop {files} on this window."),
        (false, true) => format!("You can add {files}."),
        (false, false) => format!("Packs in {} are added at the next start.", player.store.shelf().display()),
    };
    let lines = vec![Line::Title("Packs".into()), Line::Text(how_to_add, theme::FAINT)];
    let mut packs = Vec::from_iter(&live.latest().packs);
    // What the player has added comes first.
    packs.sort_by_key(|(pack, _)| pack.location().is_none() && !player.can_uninstall(pack.id()));
    let list = packs.into_iter().map(choice).collect();
    let mut panel = Panel::page("packs", live.content(), 700.0, lines);
    panel.row.splice(0..0, picks_files.then(|| Choice::new("Add a Pack", Command::PickFile)));
    Panel { list, grid: Grid::ENTRIES, ..panel }
}

pub(super) fn details(player: &Player, id: &str) -> Option<Panel> {
    const PROBLEMS_SHOWN: usize = 3;
    let live = &player.live;
    let (pack, state) = live.latest().packs.iter().find(|(pack, _)| pack.id() == id)?;
    let mut lines = vec![Line::Title(pack.title())];
    if let Some(manifest) = pack.manifest() {
        let needs: Vec<_> = manifest.requires.iter().map(|(id, _)| id.as_str()).collect();
        let known =
            [("By", manifest.authors.join(", ")), ("Licence:", manifest.license.clone()), ("Needs:", needs.join(", "))];
        let known = known.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name} {value}"));
        lines.extend([Line::Text(manifest.description.clone(), theme::TEXT), Line::Text(facts(known), theme::FAINT)]);
    }
    let problems = problems(live, pack);
    for problem in problems.iter().take(PROBLEMS_SHOWN) {
        lines.push(Line::Note(summary(problem), tint(problem)));
    }
    lines.extend(and_more(problems.len(), PROBLEMS_SHOWN).map(|more| Line::Note(more, theme::FAINT)));
    let switch = if *state == PackState::SwitchedOff { "Switch On" } else { "Switch Off" };
    let mut panel = Panel::page("pack", live.content(), 700.0, lines);
    panel.row.splice(0..0, player.can_uninstall(id).then(|| Choice::new("Remove", Command::Uninstall(id.to_owned()))));
    panel.row.insert(0, Choice::new(switch, Command::SwitchPack(id.to_owned())));
    Some(panel)
}
