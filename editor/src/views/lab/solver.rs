//! "Can this be won?", and the solver's answer.

use std::time::Duration;

use egui::{DragValue, Label, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{
    ConditionReport, SolveReport, TICKS_PER_SECOND,
    defs::{Id, Level},
};

use crate::{
    session::{Command, Session},
    ui::{ViewContext, announce, style},
};

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext, level: Id<Level>) {
    let (Session { solving, lab, commands, .. }, content) = (&mut *cx.session, cx.project.content());
    if let Some(job) = &solving.job {
        let (state, spent) = (job.state(), job.started.elapsed());
        let bar = ProgressBar::new(spent.div_duration_f32(state.limit.max(spent))).desired_width(170.0);
        ui.add(bar.text(format!("Searching for {} s", spent.as_secs())));
        ui.button("Stop").clicked().then(|| job.stop());
        ui.weak(format!("{} states, {:.0}% of the way", state.progress.states, 100.0 * state.progress.share_done));
        return ui.ctx().request_repaint_after(Duration::from_millis(250));
    }
    let button = ui.button(format!("{} Can this be won?", icon::PATH)).on_hover_text(Command::Solve.tip(ui.ctx()));
    commands.extend(button.clicked().then_some(Command::Solve));
    announce(&ui.add(DragValue::new(&mut solving.seconds).range(1..=3600).prefix("within ").suffix(" s")), "Seconds");
    let Some(answer) = solving.answers.get(&content.about(level).id) else { return };
    let label = if answer.search.is_solved() { "Watch the win" } else { "Watch the best try" };
    commands.extend(ui.button(format!("{} {label}", icon::PLAY)).clicked().then_some(Command::WatchSolution));
    ui.toggle_value(&mut solving.shows_route, "Route");
    let (text, colour) = if answer.fingerprint != lab.fingerprint(content, level) {
        (format!("{} The level has changed since.", icon::WARNING), style::ACCENT)
    } else {
        (verdict(&answer.search), if answer.search.is_solved() { style::PATH } else { style::ERROR })
    };
    ui.add(Label::new(RichText::new(text).color(colour)).wrap());
}

fn verdict(search: &SolveReport) -> String {
    if search.is_solved() {
        return format!("Yes, in {:.1} s of play.", search.replay.steps() as f32 / TICKS_PER_SECOND as f32);
    }
    let unmet: Vec<_> = search.world().unmet_win_conditions().iter().map(ConditionReport::to_string).collect();
    if unmet.is_empty() {
        return "Nothing says how this level is won.".to_owned();
    }
    format!("No win was found, but there may be one. The best try still wanted {}.", unmet.join(" and "))
}
