//! The report on the open level or campaign.

mod plots;
mod solver;

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use egui::{ComboBox, DragValue, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{
    Content, Skill,
    defs::{Id, Level},
};

use crate::{
    session::{BotRequest, Command, Heat, Lab, LevelReports},
    ui::{ViewContext, announce, style},
};

const HEAT_MAPS: [(Heat, &str, &str); 3] = [
    (
        Heat::HitLast,
        "Hit last",
        "The number is how far through a run a target is hit, in per cent. A cross marks one that is never hit.",
    ),
    (Heat::LivesLost, "Lives lost", "How many lives were lost at each place, over all the runs."),
    (Heat::Nothing, "No map", "Leave the canvas clear."),
];

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    cx.session.lab.shown_in = Some(ui.ctx().cumulative_pass_nr());
    let (Some(BotRequest { setup, is_campaign }), content) =
        (cx.session.assignment(cx.project), cx.project.content().clone())
    else {
        return drop(ui.weak("Open a level or a campaign, and the bot can tell you how it plays."));
    };
    if !is_campaign {
        ui.horizontal(|ui| solver::show(ui, cx, setup.levels[0]));
    }
    let lab = &mut cx.session.lab;
    let stale = setup.levels.iter().filter(|&&level| lab.is_stale(&content, level)).count();
    ui.horizontal(|ui| {
        cx.session.commands.extend(starter(lab, ui, is_campaign).then_some(Command::RunBot));
        match (stale, is_campaign) {
            (0, _) => ui.add(
                egui::Label::new(RichText::new("These are the bot's estimates. People play differently.").weak())
                    .truncate(),
            ),
            (_, false) => {
                ui.colored_label(style::ACCENT, format!("{} Stale: the level has changed since.", icon::WARNING))
            }
            (_, true) => ui.colored_label(
                style::ACCENT,
                format!("{} Stale: {stale} of the levels have changed since.", icon::WARNING),
            ),
        };
    });
    if is_campaign {
        return campaign(ui, lab, &content, &setup.levels);
    }
    let Some(study) = lab.studies.get(&content.about(setup.levels[0]).id) else { return };
    let wants_proof = egui::Panel::left("findings")
        .exact_size(258.0)
        .resizable(false)
        .frame(egui::Frame::NONE)
        .show_separator_line(false)
        .show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| findings(ui, study, &mut lab.skill, &mut lab.heat)).inner
        });
    plots::of_level(ui, &study.reports);
    cx.session.commands.extend(wants_proof.inner.then_some(Command::WatchWin));
}

/// The button that starts the bot, which is said to have been clicked, or its progress.
fn starter(lab: &mut Lab, ui: &mut Ui, is_campaign: bool) -> bool {
    let Some(job) = &lab.job else {
        let is_clicked = ui
            .button(format!("{} Let the bot play", icon::ROBOT))
            .on_hover_text(Command::RunBot.tip(ui.ctx()))
            .clicked();
        let runs = ui.add(DragValue::new(lab.runs(is_campaign)).range(1..=2000).suffix(" runs a skill"));
        announce(&runs, "Runs");
        return is_clicked;
    };
    let done = job.done.load(Ordering::Relaxed);
    let bar = ProgressBar::new(done as f32 / job.total as f32).desired_width(170.0);
    ui.add(bar.text(format!("{done} of {} runs", job.total)));
    lab.job.take_if(|_| ui.button("Cancel").clicked());
    ui.ctx().request_repaint_after(Duration::from_millis(250));
    false
}

/// Says whether the proof was asked for.
fn findings(ui: &mut Ui, study: &LevelReports, skill: &mut usize, heat: &mut Heat) -> bool {
    let [wins, runs] = [
        study.reports.iter().map(|it| it.wins()).sum::<usize>(),
        study.reports.iter().map(|it| it.attempts.len()).sum(),
    ];
    let wants_proof = ui.horizontal_wrapped(|ui| {
        if wins == 0 {
            ui.colored_label(style::ERROR, format!("Not cleared in {runs} runs."));
            ui.weak("A person may still find a way.");
            return false;
        }
        ui.colored_label(style::PATH, format!("Cleared in {wins} of {runs} runs."));
        ui.button(format!("{} Watch", icon::PLAY)).on_hover_text("Watch a typical win, on the timeline").clicked()
    });
    ComboBox::from_id_salt("skill")
        .show_index(ui, skill, Skill::ALL.len(), |index| format!("The {} bot", Skill::ALL[index]));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        HEAT_MAPS
            .into_iter()
            .for_each(|(choice, label, tip)| drop(ui.selectable_value(heat, choice, label).on_hover_text(tip)));
    });
    let (report, never_hit) =
        (&study.reports[*skill], study.targets[*skill].iter().filter(|target| target.hit_in == 0).count());
    if let Some(tail) = report.tail_share() {
        let colour = if tail >= 0.25 { style::ACCENT } else { ui.visuals().text_color() };
        ui.colored_label(colour, format!("The last tenth of the targets takes {:.0}% of the time.", 100.0 * tail));
    }
    (never_hit > 0).then(|| ui.colored_label(style::ERROR, format!("Targets never hit: {never_hit}.")));
    (report.gave_up() > 0).then(|| ui.label(format!("Runs given up, since they got nowhere: {}.", report.gave_up())));
    wants_proof.inner
}

fn campaign(ui: &mut Ui, lab: &Lab, content: &Arc<Content>, levels: &[Id<Level>]) {
    let entry = |&level: &Id<Level>| {
        let name = if content[level].name.is_empty() { content.about(level).name() } else { &content[level].name };
        (name.to_owned(), lab.studies.get(&content.about(level).id).map(|study| &study.reports[..]))
    };
    let levels: Vec<_> = levels.iter().map(entry).collect();
    let uncleared =
        levels.iter().filter(|(_, reports)| reports.is_some_and(|all| all.iter().all(|report| report.wins() == 0)));
    let uncleared: Vec<_> = uncleared.map(|(name, _)| name.as_str()).collect();
    if !uncleared.is_empty() {
        let text = RichText::new(format!("Not cleared by the bot: {}.", uncleared.join(", ")));
        ui.add(egui::Label::new(text.color(style::ERROR)).truncate());
    }
    if levels.iter().any(|(_, reports)| reports.is_some()) {
        plots::of_campaign(ui, &levels);
    }
}
