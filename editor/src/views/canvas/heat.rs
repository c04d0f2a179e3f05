//! A study's findings, laid over the canvas.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Painter, StrokeKind};
use egui_phosphor::regular as icon;
use glam::Vec2;
use mortar_engine::{LevelReport, TargetReport};

use crate::{
    level::LevelView,
    session::{Heat, Lab, Lens},
    ui::style,
};

/// That of a study which has gone stale is faint.
pub fn draw(mut painter: Painter, lab: &mut Lab, level: &LevelView, lens: Lens) {
    painter.multiply_opacity(if lab.is_stale(level.content(), level.world.level()) { 0.3 } else { 1.0 });
    let Some(study) = lab.studies.get(&level.about().id) else { return };
    match lab.heat {
        Heat::Nothing => {}
        Heat::LivesLost => losses(&painter, lens, &study.reports[lab.skill], level.field()),
        Heat::HitLast => targets(&painter, lens, &study.targets[lab.skill]),
    }
}

/// From a dark blue through red to a light yellow, so that it reads without its hues too.
fn colour(heat: f32) -> Color32 {
    let stops = [Color32::from_rgb(22, 30, 110), Color32::from_rgb(215, 50, 70), Color32::from_rgb(255, 235, 120)];
    let place = 2.0 * heat.clamp(0.0, 0.999);
    stops[place as usize].lerp_to_gamma(stops[place as usize + 1], place.fract())
}

fn caption(painter: &Painter, rect: egui::Rect, text: String, heat: f32) {
    if rect.width() >= 16.0 && rect.height() >= 9.0 {
        let font = FontId::proportional(rect.height().min(11.0).floor());
        let ink = if heat > 0.7 { Color32::BLACK } else { Color32::WHITE };
        painter.text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
    }
}

fn targets(painter: &Painter, lens: Lens, targets: &[TargetReport]) {
    for (target, rect) in
        targets.iter().map(|it| (it, lens.rect_around(it.at, it.size))).filter(|(_, rect)| lens.rect.intersects(*rect))
    {
        if let Some(lateness) = target.lateness {
            painter.rect_filled(rect.shrink(0.5), 2.0, colour(lateness).gamma_multiply(0.88));
            caption(painter, rect, format!("{:.0}", 100.0 * lateness), lateness);
        } else {
            painter.rect(rect, 2.0, Color32::from_black_alpha(215), (1.5, style::ERROR), StrokeKind::Inside);
            let font = FontId::proportional(rect.height().clamp(4.0, 18.0).floor());
            painter.text(rect.center(), Align2::CENTER_CENTER, icon::X, font, Color32::WHITE);
        }
    }
}

fn losses(painter: &Painter, lens: Lens, report: &LevelReport, field: Vec2) {
    let (side, mut counts) = (field.max_element() / 20.0, BTreeMap::<[u32; 2], u32>::new());
    for at in report.attempts.iter().flat_map(|attempt| &attempt.losses) {
        *counts.entry((at.min(field - 0.5) / side).as_uvec2().to_array()).or_default() += 1;
    }
    let most = counts.values().copied().max().unwrap_or(1);
    for (square, count) in counts {
        let rect = lens.rect_around((glam::UVec2::from(square).as_vec2() + 0.5) * side, Vec2::splat(side));
        let heat = count as f32 / most as f32;
        painter.rect_filled(rect.shrink(0.5), 3.0, colour(heat).gamma_multiply(0.88));
        caption(painter, rect, count.to_string(), heat);
    }
}
