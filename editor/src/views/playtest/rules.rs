//! How each rule of the picked entity has fared, and why one did not run.

use egui::{Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{TICKS_PER_SECOND, Trace, World, text::Node};

use crate::{
    session::{Probe, RuleRecord, Stops},
    ui::{announce, style, title},
};

/// Those that were set off come first, the latest at the top. Returns one whose stop was clicked.
pub(super) fn list(
    ui: &mut Ui,
    probe: &Probe,
    world: &World,
    stops: &Stops,
    link: &mut impl FnMut(&mut Ui, &str, &str),
) -> Option<Node> {
    let set_off = probe.records.iter().rev().map(|record| (&record.rule, Some(record)));
    let idle = world.rules_on(probe.entity()).filter(|rule| !probe.records.iter().any(|record| record.is_of(rule)));
    let rules: Vec<_> = set_off.chain(idle.map(|rule| (rule, None))).collect();
    ui.strong(if rules.is_empty() { "It has no rules." } else { "Its rules" });
    let mut clicked = None;
    for (rule, record) in rules {
        ui.horizontal(|ui| {
            clicked = clicked.or(stop_button(ui, rule, stops.has(rule)).then_some(rule));
            link(
                ui,
                &rule.field("name").and_then(Node::text).map_or("Rule".to_owned(), title),
                &rule.span.source().name,
            );
            let trigger = RichText::new(rule.field("on").map_or(String::new(), Node::to_string)).weak();
            ui.add(Label::new(trigger).truncate()).on_hover_text(RichText::new(rule.to_string()).monospace());
        });
        ui.horizontal(|ui| {
            ui.add_space(26.0);
            ui.vertical(|ui| fate(ui, record));
        });
    }
    clicked.cloned()
}

pub(super) fn stop_button(ui: &mut Ui, rule: &Node, is_on: bool) -> bool {
    let sign = RichText::new(if is_on { icon::PAUSE_CIRCLE } else { icon::CIRCLE });
    let button = ui.add(
        Button::new(if is_on { sign.color(style::ERROR) } else { sign.weak() }).frame_when_inactive(false).small(),
    );
    announce(&button, &format!("Stop at {}", Trace::title_of(rule)));
    button.on_hover_text("Stop when this rule runs, on any entity").clicked()
}

fn fate(ui: &mut Ui, record: Option<&RuleRecord>) {
    let (small, seconds) =
        (|text: String| RichText::new(text).size(11.0), |step: u64| step as f32 / TICKS_PER_SECOND as f32);
    let Some(RuleRecord { runs, last_run, held_back, .. }) = record else {
        return drop(ui.label(small("Nothing has set it off.".into()).weak()));
    };
    if let Some((step, condition)) = held_back {
        let text = format!("Did not run at {:.2} s, for want of {condition}", seconds(*step));
        ui.add(Label::new(small(text).color(style::ACCENT)).wrap());
    }
    match runs {
        0 => {}
        1 => drop(ui.label(small(format!("Ran at {:.2} s.", seconds(*last_run))))),
        _ => drop(ui.label(small(format!("Ran {runs} times, last at {:.2} s.", seconds(*last_run))))),
    }
}
