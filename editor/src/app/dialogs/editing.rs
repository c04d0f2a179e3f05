//! Dialogs that change the open pack.

use egui::{DragValue, Ui};
use mortar_engine::limits;

use super::{
    Dialog, Fate,
    widgets::{confirm, name_field},
};
use crate::{
    app::{Workspace, templates},
    level::KindName,
    widgets::kind_label,
};

pub(super) fn about_the_pack(ui: &mut Ui, dialog: &mut Dialog, workspace: &mut Workspace) -> Result<Fate, String> {
    match dialog {
        Dialog::NewLevel { name, mode } => {
            ui.heading("New level");
            name_field(ui, name, "The Hive");
            let modes = templates::modes(workspace.project.content());
            ui.horizontal_wrapped(|ui| {
                for (id, name) in modes {
                    ui.selectable_value(mode, id, name);
                }
            });
            confirm(ui, "Create", !name.trim().is_empty(), || {
                workspace.project.begin(format!("Make {}", name.trim()));
                let file = templates::create_level(&mut workspace.project, name.trim(), mode);
                workspace.open(&file);
                Ok(Fate::Closes)
            })
        }
        Dialog::New(new) => new.show(ui, workspace),
        Dialog::Naming(naming) => naming.show(ui, workspace),
        Dialog::Delete(deletion) => deletion.show(ui, workspace),
        Dialog::Export(path) => super::export::show(ui, path, workspace),
        Dialog::Resize { size, fit } => {
            ui.heading("Resize the grid");
            ui.horizontal(|ui| {
                for (label, count) in [("Columns", &mut size.x), ("Rows", &mut size.y)] {
                    let label = ui.label(label);
                    ui.add(DragValue::new(count).range(1..=limits::GRID_SIDE)).labelled_by(label.id);
                }
            });
            ui.checkbox(fit, "Change the size of the cells, so that the grid covers the same area");
            confirm(ui, "Resize", true, || {
                if let Some(bench) = workspace.bench() {
                    bench.project.begin("Resize the grid");
                    bench.level.resize(bench.project, *size, *fit);
                    bench.selection.cells.clear();
                }
                Ok(Fate::Closes)
            })
        }
        _ => Ok(replace_all(ui, workspace).unwrap_or(Fate::Closes)),
    }
}

fn replace_all(ui: &mut Ui, workspace: &mut Workspace) -> Option<Fate> {
    let mut bench = workspace.bench()?;
    let mut counts = std::collections::BTreeMap::<KindName, usize>::new();
    let cells = bench
        .level
        .sheet
        .cells()
        .filter(|cell| bench.selection.cells.is_empty() || bench.selection.cells.contains(cell));
    cells
        .filter_map(|cell| bench.level.sheet.name_at(bench.selection.layer, cell))
        .for_each(|kind| *counts.entry(kind.clone()).or_default() += 1);
    let name = |kind: &str| kind_label(bench.level.content(), kind);
    ui.heading("Replace all");
    ui.label(format!("Which kind is to become {}?", name(bench.kit.kind()?)));
    let chosen: Vec<_> =
        counts.into_iter().filter(|(kind, count)| ui.button(format!("{} ({count})", name(kind))).clicked()).collect();
    chosen.iter().for_each(|(kind, _)| bench.replace_all(kind));
    Some(if ui.button("Cancel").clicked() || !chosen.is_empty() { Fate::Closes } else { Fate::Stays })
}
