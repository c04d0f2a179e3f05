//! The pack's tests, and how they went.

use std::time::Duration;

use egui::{Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::{
    session::{Command, TestRuns},
    ui::{ViewContext, name_of, sign_button, style},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let (content, runs) = (cx.project.content(), &cx.session.tests);
    let files = TestRuns::tests_of(cx.project).into_iter().map(|test| &content.about(test).file.path);
    let mut rows: Vec<_> = files.map(|file| (file, runs.reports.get(file))).collect();
    if rows.is_empty() {
        return drop(ui.weak(
            "This pack has no tests yet. Play a level with F5, and choose Play › Keep the play-test as a test.",
        ));
    }
    rows.sort_by_key(|(_, report)| report.is_none_or(|report| report.failure.is_none()));
    let commands = &mut cx.session.commands;
    ui.horizontal(|ui| {
        let button =
            ui.button(format!("{} Run the tests", icon::TEST_TUBE)).on_hover_text(Command::RunTests.tip(ui.ctx()));
        commands.extend(button.clicked().then_some(Command::RunTests));
        summary(ui, runs, cx.project.revision());
    });
    for (file, report) in rows {
        let (sign, colour) = match report.map(|report| &report.failure) {
            None => (icon::CIRCLE, style::COMMENT),
            Some(None) => (icon::CHECK_CIRCLE, style::PATH),
            Some(Some(_)) => (icon::X_CIRCLE, style::ERROR),
        };
        ui.horizontal(|ui| {
            let name = name_of(cx.project, file);
            let watch = ui.add_enabled_ui(report.is_some(), |ui| sign_button(ui, icon::PLAY, &format!("Watch {name}")));
            commands.extend(watch.inner.clicked().then(|| Command::WatchTest(file.clone())));
            let row = ui.add(Button::selectable(false, (RichText::new(sign).color(colour), name)).truncate());
            commands.extend(row.clicked().then(|| Command::Open(file.clone())));
            if let Some(failure) = report.and_then(|report| report.failure.as_ref()) {
                let text = format!("Line {}: {}", failure.span.line(), failure.message);
                ui.add(Label::new(RichText::new(text).color(style::ERROR)).wrap());
            }
        });
    }
}

fn summary(ui: &mut Ui, runs: &TestRuns, revision: u64) {
    let failed = runs.reports.values().filter(|report| report.failure.is_some()).count();
    if runs.is_running() {
        ui.weak("Running…");
        ui.ctx().request_repaint_after(Duration::from_millis(250));
    } else if !runs.reports.is_empty() {
        let colour = if failed == 0 { style::PATH } else { style::ERROR };
        ui.colored_label(colour, format!("{} passed, {failed} failed.", runs.reports.len() - failed));
        (runs.revision != revision).then(|| ui.weak("The pack has changed since."));
    }
}
