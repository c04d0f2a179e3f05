//! The screen that shows while no pack is open.

use egui::{Button, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::Editor;
use crate::{session::Command, ui::style};

impl Editor {
    pub(super) fn start_screen(&self, ui: &mut Ui) -> Option<Command> {
        const WIDTH: f32 = 420.0;
        let mut chosen = None;
        ui.vertical_centered(|ui| {
            ui.add_space((ui.available_height() - 480.0).max(0.0) / 2.5);
            ui.label(RichText::new("Mortar Editor").size(38.0).color(style::ACCENT));
            ui.label(RichText::new("Levels and all that is in them live in a pack: a folder of your own.").size(15.0));
            ui.add_space(18.0);
            let choices = [
                (icon::PLUS, "New pack", Command::NewPack),
                (icon::FOLDER_OPEN, "Open a pack", Command::ChoosePack),
                (icon::COPY, "Copy a shipped level into my pack", Command::CopyShipped),
                (icon::DOWNLOAD_SIMPLE, "Import from Tiled, LDtk or LBreakout", Command::Import),
            ];
            for (icon, label, command) in choices {
                if ui
                    .add_sized(vec2(WIDTH, 40.0), Button::new(RichText::new(format!("{icon}  {label}")).size(16.0)))
                    .clicked()
                {
                    chosen = Some(command);
                }
            }
            ui.add_space(18.0);
            let recent: Vec<_> = self.preferences.recent_packs().collect();
            if !recent.is_empty() {
                ui.weak("Recent");
            }
            for pack in recent {
                let name = pack.file_name().unwrap_or_default().to_string_lossy();
                let note = if self.packs_with_work.contains(pack) {
                    RichText::new("unsaved work to restore").color(style::ACCENT)
                } else {
                    RichText::new(pack.to_string_lossy()).weak()
                };
                if ui.add_sized(vec2(WIDTH, 26.0), Button::new(name).right_text(note).truncate()).clicked() {
                    chosen = Some(Command::OpenPack(pack.clone()));
                }
            }
        });
        chosen
    }
}
