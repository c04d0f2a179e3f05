//! The pack's errors and the lints' findings. A click leads to the place.

use egui::{AtomExt, Button, RichText, Ui};
use egui_phosphor::regular as icon;
use glam::Vec2;
use mortar_engine::{Diagnostic, text::Node};

use crate::{
    app::{Command, Pane, Workspace},
    canvas::Camera,
    level::Item,
    project::is_text,
    widgets::{in_a_line, style},
};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let loading =
        workspace.project.diagnostics().iter().map(|problem| (workspace.project.file_of(problem), problem, &[][..]));
    let linted = workspace.findings.all().map(|(file, finding)| (Some(file), &finding.diagnostic, &finding.places[..]));
    let mut problems: Vec<_> = loading.chain(linted).collect();
    problems
        .sort_by_key(|(file, problem, _)| (problem.severity, *file != workspace.tab().map(|tab| tab.file.as_str())));
    if problems.is_empty() {
        ui.weak(format!("{} No problems.", icon::CHECK));
    }
    let mut chosen = None;
    for (file, problem, places) in problems {
        let (sign, colour) =
            if problem.is_error() { (icon::WARNING_OCTAGON, style::ERROR) } else { (icon::WARNING, style::ACCENT) };
        let text = format!("{} · {}", file.map_or(String::new(), |file| workspace.name_of(file)), in_a_line(problem));
        let row = Button::selectable(false, (RichText::new(sign).color(colour), text.atom_shrink(true))).wrap();
        if ui
            .add(row)
            .on_hover_ui(|ui| {
                ui.monospace(problem.to_string());
            })
            .clicked()
        {
            chosen = file.map(|file| (file.to_owned(), problem.clone(), places.to_vec()));
        }
    }
    if let Some((file, problem, places)) = chosen {
        let file = workspace
            .project
            .subject(&file)
            .filter(|_| !is_text(&file))
            .map_or(file, |asset| workspace.project.file_for(&asset));
        if !is_text(&file) {
            return;
        }
        workspace.open(&file);
        workspace.commands.push(Command::Raise(Pane::Problems));
        lead_to(workspace, &problem, &places);
    }
}

/// Selects what a problem is about, and brings it into view.
fn lead_to(workspace: &mut Workspace, problem: &Diagnostic, places: &[Vec2]) -> Option<()> {
    let lens = workspace.canvas.lens;
    let tab = workspace.tab_mut()?;
    let level = tab.level.as_ref()?;
    let holds_it = |node: &Node| {
        node.span.source().name == problem.span.source().name && node.span.range().contains(&problem.span.range().start)
    };
    let is_about = |item: &Item| item.place().find(&level.about().tree).is_some_and(holds_it);
    tab.selection.item = level.markers().into_iter().map(|marker| marker.item).find(is_about);
    tab.selection.cells = places
        .iter()
        .map(|&place| level.cell_at(place))
        .filter(|&cell| tab.selection.item.is_none() && level.sheet.contains(cell))
        .collect();
    let (&first, lens) = places.first().zip(lens)?;
    if !lens.rect.shrink(20.0).contains(lens.to_screen(first)) {
        tab.camera = Some(Camera { centre: first, ..lens.camera });
    }
    Some(())
}
