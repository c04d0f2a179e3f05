//! The pack's errors and the lints' findings. A click leads to the place.

use egui::{AtomExt, Button, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::{
    project::is_text,
    session::{Command, ProblemSite},
    ui::{ViewContext, in_a_line, name_of, style},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let loading = cx.project.diagnostics().iter().chain(&cx.session.findings.of_pack);
    let loading = loading.map(|problem| (cx.project.file_of(problem), problem, &[][..]));
    let linted =
        cx.session.findings.of_levels().map(|(file, finding)| (Some(file), &finding.diagnostic, &finding.places[..]));
    let mut problems: Vec<_> = loading.chain(linted).collect();
    problems
        .sort_by_key(|(file, problem, _)| (problem.severity, *file != cx.session.tab().map(|tab| tab.file.as_str())));
    if problems.is_empty() {
        ui.weak(format!("{} No problems.", icon::CHECK));
    }
    let mut chosen = None;
    for (file, problem, places) in problems {
        let (sign, colour) =
            if problem.is_error() { (icon::WARNING_OCTAGON, style::ERROR) } else { (icon::WARNING, style::ACCENT) };
        let text = format!("{} · {}", file.map_or(String::new(), |file| name_of(cx.project, file)), in_a_line(problem));
        let row = Button::selectable(false, (RichText::new(sign).color(colour), text.atom_shrink(true))).wrap();
        if ui
            .add(row)
            .on_hover_ui(|ui| {
                ui.monospace(problem.to_string());
            })
            .clicked()
        {
            let (source, offset) = (problem.span.source().name.clone(), problem.span.range().start);
            chosen = file.map(|file| (file.to_owned(), ProblemSite { source, offset, places: places.to_vec() }));
        }
    }
    if let Some((file, site)) = chosen {
        let file =
            cx.project.subject(&file).filter(|_| !is_text(&file)).map_or(file, |asset| cx.project.file_for(&asset));
        cx.session.commands.extend(is_text(&file).then_some(Command::Locate(file, site)));
    }
}
