//! Dialogs that change a level's grid.

use std::collections::BTreeMap;

use egui::{DragValue, Ui};
use glam::IVec2;
use mortar_engine::limits;

use super::{Fate, PackDialog, widgets::confirm};
use crate::{
    app::Workspace,
    level::{KindName, LevelView},
    widgets::{kind_label, style},
};

pub(super) struct Resize {
    size: IVec2,
    fit: bool,
}

impl Resize {
    pub fn new(level: &LevelView) -> Self {
        Self { size: level.sheet.size, fit: true }
    }
}

impl PackDialog for Resize {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Fate {
        let Self { size, fit } = self;
        ui.heading("Resize the grid");
        ui.horizontal(|ui| {
            for (label, count) in [("Columns", &mut size.x), ("Rows", &mut size.y)] {
                let label = ui.label(label);
                ui.add(DragValue::new(count).range(1..=limits::GRID_SIDE)).labelled_by(label.id);
            }
        });
        ui.checkbox(fit, "Change the size of the cells, so that the grid covers the same area");
        let lost = workspace.level().map_or(0, |LevelView { sheet, .. }| {
            let is_filled = |&cell: &IVec2| sheet.layers().any(|layer| sheet.name_at(layer, cell).is_some());
            sheet.cells().filter(|cell| cell.cmpge(*size).any()).filter(is_filled).count()
        });
        if lost > 0 {
            ui.colored_label(style::ACCENT, format!("Filled cells that will be cut off: {lost}."));
        }
        confirm(ui, "Resize", true, || {
            if let Some(bench) = workspace.bench() {
                bench.project.begin("Resize the grid");
                bench.level.resize(bench.project, *size, *fit);
                bench.selection.cells.clear();
            }
            Fate::Closes
        })
    }
}

pub(super) struct ReplaceAll;

impl PackDialog for ReplaceAll {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Fate {
        let Some(mut bench) = workspace.bench() else { return Fate::Closes };
        let Some(brush) = bench.kit.kind() else { return Fate::Closes };
        let mut counts = BTreeMap::<KindName, usize>::new();
        bench.replaceable().for_each(|(_, kind)| *counts.entry(kind.clone()).or_default() += 1);
        let name = |kind: &str| kind_label(bench.level.content(), kind);
        ui.heading("Replace all");
        ui.label(format!("Which kind is to become {}?", name(brush)));
        let chosen: Vec<_> = counts
            .into_iter()
            .filter(|(kind, count)| ui.button(format!("{} ({count})", name(kind))).clicked())
            .collect();
        chosen.iter().for_each(|(kind, _)| bench.replace_all(kind));
        if ui.button("Cancel").clicked() || !chosen.is_empty() { Fate::Closes } else { Fate::Stays }
    }
}
