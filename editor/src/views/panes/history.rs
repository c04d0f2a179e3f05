//! The undo history. A click goes back or forward to that step.

use egui::{Align, FontSelection, RichText, Ui, text::LayoutJob};
use mortar_engine::text::printable;

use crate::{
    project::UndoStep,
    session::Command,
    ui::{ViewContext, style},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let (history, mut chosen) = (cx.project.history(), None);
    ui.with_layout(egui::Layout::top_down_justified(Align::Min), |ui| {
        for (index, step) in history.steps().iter().enumerate().rev() {
            let done = index + 1;
            let row = ui.selectable_label(done == history.done(), caption(ui, step, done > history.done()));
            let row = row.on_hover_ui(|ui| step.files().iter().for_each(|file| drop(ui.label(printable(file)))));
            chosen = chosen.or(row.clicked().then_some(done));
        }
        chosen = chosen.or(ui.selectable_label(history.done() == 0, "As opened").clicked().then_some(0));
    });
    if let Some(done) = chosen {
        cx.session.commands.push(Command::TravelTo(done));
    }
}

/// What a step did, over the files that it did it to.
fn caption(ui: &Ui, step: &UndoStep, is_undone: bool) -> LayoutJob {
    let files = match step.files() {
        [first, _, _, ..] => format!("{first} and {} more", step.files().len() - 1),
        few => few.join(", "),
    };
    let label = if is_undone { RichText::new(&step.label).weak() } else { RichText::new(&step.label) };
    let mut job = LayoutJob::default();
    for part in [label, RichText::new(format!("\n{}", printable(&files))).size(11.0).color(style::INHERITED)] {
        part.append_to(&mut job, ui.style(), FontSelection::Default, Align::Min);
    }
    job
}
