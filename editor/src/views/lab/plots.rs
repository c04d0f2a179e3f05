//! The bot's figures, drawn.

use egui::{Align2, Color32, RichText, Ui};
use egui_plot::{
    AxisHints, Bar, BarChart, BoxElem, BoxPlot, BoxSpread, Corner, Legend, Line, LineStyle, MarkerShape, Plot,
    PlotPoint, PlotUi, Points, Text,
};
use mortar_engine::{LevelReport, Skill};

use crate::ui::{style, title};

/// By skill. Lines differ in their dashes and their marks too.
const LOOKS: [(Color32, MarkerShape, LineStyle); 3] = [
    (style::ERROR, MarkerShape::Down, LineStyle::Dotted { spacing: 4.0 }),
    (style::ACCENT, MarkerShape::Square, LineStyle::Dashed { length: 7.0 }),
    (style::PATH, MarkerShape::Up, LineStyle::Solid),
];

/// Win rate, clear time and lives lost, for each skill.
pub(super) fn of_level(ui: &mut Ui, reports: &[LevelReport]) {
    let bars = |ui: &mut Ui, name: &str, least_top: f64, value: fn(&LevelReport) -> f64, text: fn(f64) -> String| {
        let top = reports.iter().map(value).fold(least_top, f64::max);
        by_skill(ui, name, top, None, |plot| {
            for ((place, report), (colour, ..)) in (0..).map(f64::from).zip(reports).zip(LOOKS) {
                plot.bar_chart(
                    BarChart::new("", vec![Bar::new(place, value(report)).width(0.6).fill(colour)]).color(colour),
                );
                figure(plot, place, value(report), text(value(report)));
            }
        });
    };
    ui.columns_const(|[wins, time, lives]| {
        bars(wins, "Win rate", 100.0, |report| 100.0 * report.win_rate(), |rate| format!("{rate:.0}%"));
        bars(lives, "Lives lost in a run", 1.0, LevelReport::lives_lost, |lives| format!("{lives:.1}"));
        let spreads = reports.iter().map(|report| [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| report.clear_seconds(share)));
        let top = spreads.clone().filter_map(|spread| spread[4]).fold(1.0, f64::max);
        by_skill(time, "Clear time", top, Some(" s"), |plot| {
            for ((place, spread), (colour, ..)) in (0..).map(f64::from).zip(spreads).zip(LOOKS) {
                let [Some(least), Some(lower), Some(median), Some(upper), Some(most)] = spread else {
                    figure(plot, place, 0.0, "no win".to_owned());
                    continue;
                };
                let spread = BoxElem::new(place, BoxSpread::new(least, lower, median, upper, most))
                    .box_width(0.4)
                    .whisker_width(0.25);
                plot.box_plot(BoxPlot::new("", vec![spread]).color(colour));
                let text = RichText::new(format!(" {median:.0}")).size(11.0);
                let beside = Text::new("", PlotPoint::new(place + 0.2, median), text);
                plot.text(beside.color(Color32::WHITE).anchor(Align2::LEFT_CENTER));
            }
        });
    });
}

/// The same across a campaign's levels, of which some may have no study yet.
pub(super) fn of_campaign(ui: &mut Ui, levels: &[(String, Option<&[LevelReport]>)]) {
    let curve =
        |ui: &mut Ui, name: &str, unit: &'static str, least_top: f64, value: fn(&LevelReport) -> Option<f64>| {
            ui.label(RichText::new(name).size(11.0));
            let plot =
                still(name).include_x(0.6).include_x(levels.len() as f64 + 0.4).include_y(0.0).include_y(least_top);
            let numbers = AxisHints::new_x().label_spacing(14.0..=20.0);
            let plot = plot.custom_x_axes(vec![numbers.formatter(|mark, _| format!("{:.0}", mark.value))]);
            let plot = plot.show_grid(true).x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 5.0, 10.0]));
            let plot = if least_top > 1.0 {
                let legend = Legend::default().follow_insertion_order(true).position(Corner::LeftBottom);
                plot.legend(legend.text_style(egui::TextStyle::Small))
            } else {
                plot
            };
            let shown = plot.y_axis_formatter(move |mark, _| format!("{}{unit}", mark.value)).show(ui, |plot| {
                for ((index, skill), (colour, shape, style)) in Skill::ALL.iter().enumerate().zip(LOOKS) {
                    let point = |(number, (_, reports)): (u32, &(_, Option<&[LevelReport]>))| {
                        Some([f64::from(number), value(&(*reports)?[index])?])
                    };
                    let points: Vec<_> = (1..).zip(levels).filter_map(point).collect();
                    plot.line(Line::new(title(&skill.to_string()), points.clone()).color(colour).style(style));
                    plot.points(Points::new(title(&skill.to_string()), points).color(colour).shape(shape).radius(3.5));
                }
                plot.pointer_coordinate().and_then(|at| levels.get((at.x.round() as usize).checked_sub(1)?))
            });
            if let Some((name, reports)) = shown.inner {
                let line = |report: &LevelReport| {
                    let figure = value(report).map_or("no win".to_owned(), |it| format!("{it:.0}{unit}"));
                    format!("\n{}: {figure}", report.skill)
                };
                shown.response.on_hover_text_at_pointer(
                    name.clone() + &reports.unwrap_or_default().iter().map(line).collect::<String>(),
                );
            }
        };
    ui.columns_const(|[wins, time]| {
        curve(wins, "Win rate, level by level", "%", 100.0, |report| Some(100.0 * report.win_rate()));
        curve(time, "Median clear time", " s", 1.0, |report| report.clear_seconds(0.5));
    });
}

fn still<'a>(name: &str) -> Plot<'a> {
    let plot = Plot::new(name).allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_grid([false, true])
        .min_size(egui::vec2(40.0, 40.0))
}

/// With a unit, it has an axis.
fn by_skill(ui: &mut Ui, name: &str, top: f64, unit: Option<&'static str>, contents: impl FnOnce(&mut PlotUi)) {
    ui.add(egui::Label::new(RichText::new(name).size(11.0)).truncate());
    let mark = move |value: f64| unit.filter(|_| value >= 0.0).map_or(String::new(), |unit| format!("{value}{unit}"));
    let step = [1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 300.0]
        .into_iter()
        .find(|step| 3.0 * step >= top)
        .unwrap_or(600.0);
    let plot = still(name)
        .show_axes([false, unit.is_some()])
        .show_grid([false, unit.is_some()])
        .y_grid_spacer(egui_plot::uniform_grid_spacer(move |_| [step, 100.0 * step, 10_000.0 * step]))
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(6.0..=8.0).formatter(move |at, _| mark(at.value))])
        .default_x_bounds(-0.5, 2.6)
        .default_y_bounds(-0.2 * top, 1.22 * top);
    plot.auto_bounds(false).reset().show(ui, |plot| {
        contents(plot);
        for (place, skill) in (0..).map(f64::from).zip(Skill::ALL) {
            plot.text(
                Text::new("", PlotPoint::new(place, -0.1 * top), RichText::new(skill.to_string()).size(10.0))
                    .color(style::INHERITED),
            );
        }
    });
}

fn figure(plot: &mut PlotUi, x: f64, y: f64, text: String) {
    let text = Text::new("", PlotPoint::new(x, y), RichText::new(text).size(11.0));
    plot.text(text.color(Color32::WHITE).anchor(Align2::CENTER_BOTTOM));
}
