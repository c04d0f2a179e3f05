//! Dialogs that change a level's grid.

use std::collections::BTreeMap;

use egui::{DragValue, Ui};
use glam::IVec2;
use mortar_engine::limits;

use super::{Outcome, PackDialog, confirm};
use crate::{
    app::Workspace,
    level::{KindName, LevelView},
    tools::{Surface, ToolContext},
    ui::{kind_label, style},
};

pub(super) struct Resize {
    size: IVec2,
    fit: bool,
}

impl Resize {
    pub fn new(level: &LevelView) -> Self {
        Self { size: level.grids.size, fit: true }
    }
}

impl PackDialog for Resize {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        let Self { size, fit } = self;
        ui.heading("Resize the grid");
        ui.horizontal(|ui| {
            for (label, count) in [("Columns", &mut size.x), ("Rows", &mut size.y)] {
                let label = ui.label(label);
                ui.add(DragValue::new(count).range(1..=limits::GRID_SIDE)).labelled_by(label.id);
            }
        });
        ui.checkbox(fit, "Change the size of the cells, so that the grid covers the same area");
        let lost = workspace.session.level().map_or(0, |level @ LevelView { grids, .. }| {
            let is_filled = |&cell: &IVec2| grids.layers().any(|layer| grids.name_at(layer, cell).is_some());
            level.grid().cells().filter(|cell| cell.cmpge(*size).any()).filter(is_filled).count()
        });
        if lost > 0 {
            ui.colored_label(style::ACCENT, format!("Filled cells that will be cut off: {lost}."));
        }
        confirm(ui, "Resize", true, || {
            if let Some(ToolContext { project, surface: Surface::Level(level), selection, .. }) =
                workspace.tool_context()
            {
                project.begin("Resize the grid");
                level.resize(project, *size, *fit);
                selection.cells.clear();
            }
            Outcome::Closes
        })
    }
}

pub(super) struct ReplaceAll;

impl PackDialog for ReplaceAll {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        let Some(mut target) = workspace.tool_context() else { return Outcome::Closes };
        let Some(brush) = target.options.kind() else { return Outcome::Closes };
        let mut counts = BTreeMap::<KindName, usize>::new();
        target
            .replaceable()
            .filter_map(|(_, ink)| ink.kind().cloned())
            .for_each(|kind| *counts.entry(kind).or_default() += 1);
        let name = |kind: &str| kind_label(target.project.content(), kind);
        ui.heading("Replace all");
        ui.label(format!("Which kind is to become {}?", name(brush)));
        let chosen: Vec<_> = counts
            .into_iter()
            .filter(|(kind, count)| ui.button(format!("{} ({count})", name(kind))).clicked())
            .collect();
        chosen.iter().for_each(|(kind, _)| target.replace_all(kind));
        if ui.button("Cancel").clicked() || !chosen.is_empty() { Outcome::Closes } else { Outcome::Stays }
    }
}
