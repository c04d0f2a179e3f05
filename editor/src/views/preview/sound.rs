//! A sound: its waveform, a way to hear it, and recipes to start from.

use std::sync::Arc;

use egui::{Rect, Sense, Ui, pos2};
use egui_phosphor::regular as icon;
use mortar_engine::{Definition, defs::Sound};
use mortar_player::Waveform;

use crate::ui::{Slot, ViewContext, accent_button, recipes::PRESETS, style};

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext, file: &str, definition: &Arc<Definition>) {
    let (content, audition) = (cx.project.content().clone(), &mut cx.session.preview.sound);
    let Some(sound) = content.find::<Sound>(&definition.id) else { return };
    // A tune is long, and takes a while to make.
    let (is_tune, is_settled) = (!content[sound].parts.is_empty(), ui.input(|input| !input.pointer.any_down()));
    if let Some((old, _)) =
        audition.shown.take_if(|(shown, _)| !Arc::ptr_eq(shown, definition) && (is_settled || !is_tune))
    {
        audition.is_unheard = old.id == definition.id
            && old.tree.to_string() != definition.tree.to_string()
            && definition.asset.is_none();
    }
    let (_, waveform) = audition.shown.get_or_insert_with(|| (definition.clone(), Waveform::of(&content, sound)));
    let mut preset = None;
    ui.horizontal_wrapped(|ui| {
        if accent_button(ui, &format!("{} Play", icon::PLAY)).clicked() || audition.is_unheard && is_settled && !is_tune
        {
            cx.session.sounds.push((content.clone(), sound.into()));
            audition.is_unheard = false;
        }
        ui.weak(format!("{:.2} s", waveform.seconds));
    });
    if definition.asset.is_none() && !is_tune {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            preset = PRESETS
                .iter()
                .filter(|preset| ui.button(preset.name).on_hover_text("Replace the tones with this preset").clicked())
                .last();
        });
    }
    draw(ui, waveform);
    if let Some(preset) = preset
        && let Some(slot) = Slot::of_field(cx.project, file, "tones")
    {
        cx.project.begin(format!("Use the preset {}", preset.name));
        slot.set(cx.project, &preset.tones());
    }
}

fn draw(ui: &mut Ui, waveform: &Waveform) {
    let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    ui.painter().rect_filled(area, 4.0, ui.visuals().extreme_bg_color);
    let (inner, count) = (area.shrink(8.0), waveform.peaks.len() as f32);
    for (index, peak) in waveform.peaks.iter().enumerate() {
        let [left, right] = [index, index + 1].map(|edge| inner.left() + inner.width() * edge as f32 / count);
        let half = (peak.min(1.0) * inner.height() / 2.0).max(0.5);
        let bar = Rect::from_min_max(pos2(left, inner.center().y - half), pos2(right, inner.center().y + half));
        ui.painter().rect_filled(bar, 0.0, style::SPAWNER);
    }
}
