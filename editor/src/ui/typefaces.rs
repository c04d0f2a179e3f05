//! egui knows only the typefaces that it is given, so the system's are added as letters turn up that need them.

use std::{
    collections::BTreeSet,
    sync::{Arc, Weak},
};

use egui::{
    Event, FontData, FontFamily, FontId,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use mortar_engine::{Content, text::Source};
use mortar_game::desktop::SYSTEM_FONTS;

use crate::project::Project;

#[derive(Default)]
pub struct Typefaces {
    /// The letters that have been looked for.
    tried: BTreeSet<char>,
    searched: Weak<Content>,
}

impl Typefaces {
    /// Looks at what has been typed in this frame, and at the pack if that has changed.
    pub fn follow(&mut self, ctx: &egui::Context, project: Option<&Project>) {
        let mut text = String::new();
        ctx.input(|input| {
            for event in &input.events {
                if let Event::Text(typed) | Event::Paste(typed) | Event::Ime(egui::ImeEvent::Commit(typed)) = event {
                    text += typed;
                }
            }
        });
        if let Some(project) = project.filter(|project| self.searched.as_ptr() != Arc::as_ptr(project.content())) {
            self.searched = Arc::downgrade(project.content());
            text.extend(project.content().packs().iter().map(|pack| pack.name()));
            for file in project.pack().files() {
                text += &file.name;
                if file.path.to_lowercase().ends_with(".ron") && !file.bytes.is_ascii() {
                    text += &Source::decode("", "", &file.bytes).text;
                }
            }
        }
        let new = text.chars().filter(|letter| !letter.is_ascii() && self.tried.insert(*letter));
        let missing: String =
            new.filter(|&letter| !ctx.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter))).collect();
        for face in SYSTEM_FONTS.covering(&missing) {
            let families = [FontFamily::Proportional, FontFamily::Monospace];
            let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            let data = FontData { index: face.index, ..FontData::from_owned(face.bytes) };
            ctx.add_font(FontInsert::new(&face.name, data, families.into()));
            ctx.request_repaint();
        }
    }
}
