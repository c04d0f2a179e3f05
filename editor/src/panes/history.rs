//! The undo history. A click goes back or forward to that step.

use egui::{RichText, Ui};

use crate::app::Workspace;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (history, mut chosen) = (workspace.project.history(), None);
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
        let labels: Vec<_> = ["As opened"].into_iter().chain(history.labels()).collect();
        for (done, label) in labels.into_iter().enumerate().rev() {
            let text = if done > history.done() { RichText::new(label).weak() } else { RichText::new(label) };
            chosen = chosen.or(ui.selectable_label(done == history.done(), text).clicked().then_some(done));
        }
    });
    if let Some(done) = chosen {
        workspace.travel_to(done);
    }
}
