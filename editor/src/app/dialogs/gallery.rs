//! The shipped levels, as pictures to choose from.

use std::sync::Arc;

use egui::{Align2, FontId, Rect, Response, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, WidgetType, vec2};
use mortar_engine::{
    Content, Definition, Library,
    defs::{Id, Level},
};

use crate::ui::Pictures;

pub struct Gallery {
    content: Arc<Content>,
    pictures: Pictures,
    search: String,
}

impl Gallery {
    pub fn of_shipped_levels() -> Self {
        let content = Library::from_iter(mortar_game::shipped_packs()).load().content;
        Self { content, pictures: Pictures::default(), search: String::new() }
    }

    /// Returns the level that was clicked.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Arc<Definition>> {
        let field = TextEdit::singleline(&mut self.search).hint_text("Search levels and packs");
        ui.add(field.desired_width(f32::INFINITY)).request_focus();
        let (content, search) = (self.content.clone(), self.search.to_lowercase());
        let matches = |&level: &Id<Level>| {
            format!("{} {}", content[level].name, content.about(level).id).to_lowercase().contains(&search)
        };
        let mut chosen = None;
        ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for level in content.all::<Level>().filter(matches) {
                    if self.tile(ui, level).clicked() {
                        chosen = Some(content.about(level).clone());
                    }
                }
            });
        });
        chosen
    }

    fn tile(&mut self, ui: &mut Ui, level: Id<Level>) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(120.0, 110.0), Sense::click());
        let (name, painter) = (&self.content[level].name, ui.painter_at(rect));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        if ui.is_rect_visible(rect) {
            painter.rect_filled(rect, 4.0, ui.style().interact(&response).bg_fill);
            let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(112.0, 84.0));
            self.pictures.level(&painter, picture, &self.content, level);
            let (caption, colour) = (rect.center_bottom() - vec2(0.0, 11.0), ui.visuals().strong_text_color());
            painter.text(caption, Align2::CENTER_CENTER, name, FontId::proportional(11.0), colour);
        }
        response.on_hover_text(&self.content.about(level).id)
    }
}
