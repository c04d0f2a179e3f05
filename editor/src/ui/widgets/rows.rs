//! Rows and tiles to choose from, each with room for a picture.

use egui::{
    Align2, Color32, FontId, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::style;

pub const THUMBNAIL: Vec2 = vec2(26.0, 18.0);

/// A row of a list to choose from, with room for a thumbnail, which is returned.
pub fn picture_choice(ui: &mut Ui, label: &str, note: &str, selected: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, label));
    if ui.is_rect_visible(rect) {
        let (visuals, painter) = (ui.style().interact_selectable(&response, selected), ui.painter_at(rect));
        if selected || response.hovered() {
            painter.rect_filled(rect, 3.0, visuals.weak_bg_fill);
        }
        let mut job = egui::text::LayoutJob::default();
        job.append(label, 0.0, egui::TextFormat::simple(egui::FontId::proportional(12.5), visuals.text_color()));
        job.append(
            note,
            8.0,
            egui::TextFormat::simple(egui::FontId::proportional(11.0), ui.visuals().weak_text_color()),
        );
        job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - THUMBNAIL.x - 12.0);
        let galley = painter.layout_job(job);
        painter.galley(
            rect.left_center() + vec2(THUMBNAIL.x + 10.0, -galley.size().y / 2.0),
            galley,
            visuals.text_color(),
        );
    }
    (response, Rect::from_center_size(rect.left_center() + vec2(THUMBNAIL.x / 2.0 + 3.0, 0.0), THUMBNAIL))
}

/// A row with room for a thumbnail, which is returned, beside a title and a note.
pub fn picture_row(ui: &mut Ui, title: &str, note: &str, selected: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, title));
    let (visuals, painter) = (ui.style().interact_selectable(&response, selected), ui.painter_at(rect));
    if selected || response.hovered() {
        painter.rect_filled(rect, 4.0, visuals.weak_bg_fill);
    }
    for (text, y, size, colour) in
        [(title, 16.0, 13.0, visuals.text_color()), (note, 33.0, 11.0, ui.visuals().text_color())]
    {
        let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 70.0);
        let galley = painter.layout_job(job);
        painter.galley(Align2::LEFT_CENTER.anchor_size(rect.min + vec2(66.0, y), galley.size()).min, galley, colour);
    }
    (response, Rect::from_min_size(rect.min + vec2(3.0, 3.0), vec2(56.0, 42.0)))
}

/// The background of a tile, ringed if it is selected.
pub fn tile_face(ui: &Ui, rect: Rect, fill: Color32, selected: bool) {
    let ring = if selected { Stroke::new(2.0, style::ACCENT) } else { Stroke::NONE };
    ui.painter().rect(rect, 4.0, fill, ring, StrokeKind::Inside);
}

/// A tile with room for a picture, which is returned, over a caption.
pub fn picture_tile(ui: &mut Ui, caption: &str, selected: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(vec2(120.0, 110.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, caption));
    if ui.is_rect_visible(rect) {
        tile_face(ui, rect, ui.style().interact(&response).bg_fill, selected);
        let colour = ui.visuals().strong_text_color();
        let mut job = egui::text::LayoutJob::simple_singleline(caption.to_owned(), FontId::proportional(11.0), colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 8.0);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(rect.center_bottom() - vec2(0.0, 11.0) - galley.size() / 2.0, galley, colour);
    }
    (response, Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(112.0, 84.0)))
}

/// The pattern that shows where a picture is clear.
pub fn checks(painter: &Painter, rect: Rect) {
    const SIDE: f32 = 12.0;
    let rect = rect.intersect(painter.clip_rect());
    painter.rect_filled(rect, 0.0, Color32::from_gray(62));
    for row in 0..(rect.height() / SIDE).ceil() as usize {
        for column in (row % 2..(rect.width() / SIDE).ceil() as usize).step_by(2) {
            let square = Rect::from_min_size(rect.min + vec2(column as f32, row as f32) * SIDE, vec2(SIDE, SIDE));
            painter.rect_filled(square.intersect(rect), 0.0, Color32::from_gray(78));
        }
    }
}
