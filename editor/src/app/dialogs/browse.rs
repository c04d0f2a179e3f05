//! Choosing files and folders.

use egui::{Align2, Context};
use egui_file_dialog::{DialogState, FileDialog};
use mortar_engine::defs::DefType;

use crate::{app::Editor, session::Command};

/// What is being chosen.
#[derive(Clone, Copy)]
pub enum Browsing {
    /// A pack to open.
    Pack,
    /// Files to add to the open one.
    Assets,
    /// A folder, for the dialog that is open.
    Folder,
    /// A file, likewise.
    File,
}

impl Editor {
    pub(in crate::app) fn browse(&mut self, purpose: Browsing) {
        let beside_the_last = self.preferences.recent.first().and_then(|pack| pack.parent()).map(Into::into);
        let start = beside_the_last.or(std::env::current_dir().ok()).unwrap_or_default();
        let mut dialog = FileDialog::new().initial_directory(start).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        dialog = match purpose {
            Browsing::Pack => dialog.title("Open a pack's folder"),
            Browsing::Folder => dialog.title("Choose a folder"),
            Browsing::File => dialog.title("Choose a file to import"),
            Browsing::Assets => {
                const USABLE: &str = "Pictures, sounds and typefaces";
                let extensions =
                    DefType::ALL.iter().flat_map(|def_type| def_type.asset_extensions()).copied().collect();
                dialog
                    .title("Add to the pack")
                    .add_file_filter_extensions(USABLE, extensions)
                    .default_file_filter(USABLE)
            }
        };
        match purpose {
            Browsing::Assets => dialog.pick_multiple(),
            Browsing::File => dialog.pick_file(),
            Browsing::Pack | Browsing::Folder => dialog.pick_directory(),
        }
        self.browser = Some((dialog, purpose));
    }

    pub(super) fn file_dialog(&mut self, ctx: &Context) -> Option<Command> {
        let (mut chooser, purpose) = self.browser.take()?;
        chooser.update(ctx);
        if matches!(chooser.state(), DialogState::Open) {
            self.browser = Some((chooser, purpose));
            return None;
        }
        ctx.request_repaint();
        match purpose {
            Browsing::Pack => chooser.take_picked().map(Command::OpenPack),
            Browsing::Assets => chooser.take_picked_multiple().map(Command::AddAssets),
            Browsing::Folder | Browsing::File => {
                self.dialog.as_mut()?.take_path(&chooser.take_picked()?);
                None
            }
        }
    }
}
