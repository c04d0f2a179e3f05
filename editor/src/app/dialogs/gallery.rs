//! The shipped levels and the templates, as pictures to choose from.

use std::sync::Arc;

use egui::{Response, ScrollArea, TextEdit, Ui};
use mortar_engine::{
    Content, Definition, Library,
    defs::{Id, Level},
};

use mortar_game::packs::{TEMPLATES, Template, pack_from};

use crate::ui::{Pictures, picture_tile, title};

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

    pub fn of_templates() -> Self {
        let needed = mortar_game::shipped_packs().filter(|pack| pack.id() == "base");
        let content =
            Library::from_iter(needed.chain(TEMPLATES.iter().map(|it| pack_from(it, it.name)))).load().content;
        Self { content, pictures: Pictures::default(), search: String::new() }
    }

    /// Each is pictured by its first level.
    pub fn choose_template(&mut self, ui: &mut Ui, chosen: &mut &'static Template) {
        let content = self.content.clone();
        ui.horizontal_wrapped(|ui| {
            for template in TEMPLATES {
                let Some(level) = content.all::<Level>().find(|&it| content.about(it).pack() == template.name) else {
                    continue;
                };
                if self.tile(ui, level, &title(template.name), template.name == chosen.name).clicked() {
                    *chosen = template;
                }
            }
        });
        ui.label(chosen.description);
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
                    if self
                        .tile(ui, level, &content[level].name, false)
                        .on_hover_text(&content.about(level).id)
                        .clicked()
                    {
                        chosen = Some(content.about(level).clone());
                    }
                }
            });
        });
        chosen
    }

    fn tile(&mut self, ui: &mut Ui, level: Id<Level>, name: &str, is_chosen: bool) -> Response {
        let (response, picture) = picture_tile(ui, name, is_chosen);
        if ui.is_rect_visible(picture) {
            self.pictures.level(ui.painter(), picture, &self.content, level);
        }
        response
    }
}
