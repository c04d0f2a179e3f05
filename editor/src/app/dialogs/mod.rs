//! Questions that the editor asks.

mod definitions;
mod editing;
mod export;
mod gallery;
mod import;
mod packs;
mod rescue;
mod widgets;

use std::{path::PathBuf, sync::Arc};

use egui::{Context, Modal, Ui};
use egui_file_dialog::DialogState;
use glam::IVec2;
use mortar_engine::{Definition, defs::DefType};

pub(super) use self::import::Importing;
use self::{
    definitions::{Creation, Deletion, Naming},
    editing::about_the_pack,
    gallery::Gallery,
    rescue::question,
    widgets::entered,
};
use super::{Browsing, Command, Editor, Exit, Workspace};

pub(super) enum Dialog {
    Message(String),
    Unsaved(Exit),
    Palette {
        search: String,
        row: usize,
    },
    NewPack {
        name: String,
        parent: String,
        error: String,
        then_copy: Option<Arc<Definition>>,
    },
    /// `into` is `None` for a new pack.
    CopyShipped {
        gallery: Gallery,
        into: Option<PathBuf>,
    },
    NewLevel {
        name: String,
        mode: String,
    },
    New(Creation),
    Naming(Naming),
    Delete(Deletion),
    Export(String),
    Import(Box<Importing>),
    Resize {
        size: IVec2,
        fit: bool,
    },
    ReplaceAll,
}

/// What becomes of a dialog after a frame.
enum Fate {
    Stays,
    Closes,
    Runs(Command),
}

impl Dialog {
    pub fn new_pack(then_copy: Option<Arc<Definition>>) -> Self {
        let parent = std::env::current_dir().unwrap_or_default().display().to_string();
        Self::NewPack { name: String::new(), parent, error: String::new(), then_copy }
    }

    pub fn copy_shipped(editor: &Editor) -> Self {
        Self::CopyShipped {
            gallery: Gallery::of_shipped_levels(),
            into: editor.workspace.as_ref().map(|open| open.project.root().into()),
        }
    }

    /// The dialog that a command needs answered first, if it needs one.
    pub fn for_command(command: &Command, workspace: &mut Workspace) -> Option<Self> {
        let level = workspace.tab().and_then(|tab| tab.level.as_ref());
        let file = workspace.tab().map(|tab| tab.file.clone());
        Some(match command {
            Command::New(DefType::Level, _) => {
                let usual = level.map(|level| level.content().about(level.level().mode).id.clone());
                Self::NewLevel { name: String::new(), mode: usual.unwrap_or("base:breaker".to_owned()) }
            }
            &Command::New(def_type, folder) => Self::New(Creation::new(&workspace.project, def_type, folder)),
            Command::Export => Self::Export(export::usual_path(&workspace.project)),
            Command::Resize => Self::Resize { size: level?.sheet.size, fit: true },
            Command::ReplaceAll => Self::ReplaceAll,
            Command::Rename | Command::DuplicateFile => {
                Self::Naming(Naming::new(&mut workspace.project, &file?, *command == Command::DuplicateFile)?)
            }
            Command::DeleteFile => Self::Delete(Deletion::new(&mut workspace.project, &file?)),
            _ => return None,
        })
    }
}

impl Editor {
    pub(super) fn dialogs(&mut self, ctx: &Context) -> Option<Command> {
        if self.browser.is_some() {
            return self.file_dialog(ctx);
        }
        if let Some(workspace) = self.workspace.as_mut().filter(|workspace| workspace.has_question()) {
            Modal::new("question".into()).show(ctx, |ui| question(ui, workspace));
            return None;
        }
        let mut dialog = self.dialog.take()?;
        let modal = Modal::new("dialog".into()).show(ctx, |ui| {
            ui.set_width(if matches!(dialog, Dialog::CopyShipped { .. }) { 640.0 } else { 420.0 });
            ui.spacing_mut().item_spacing.y = 8.0;
            self.dialog_contents(ui, &mut dialog)
        });
        let dismissed = modal.should_close();
        match modal.inner.unwrap_or_else(|message| {
            self.dialog = Some(Dialog::Message(message));
            Fate::Closes
        }) {
            Fate::Stays if !dismissed => self.dialog = Some(dialog),
            Fate::Runs(command) => return Some(command),
            _ => ctx.request_repaint(),
        }
        None
    }

    fn file_dialog(&mut self, ctx: &Context) -> Option<Command> {
        let (mut chooser, purpose) = self.browser.take()?;
        chooser.update(ctx);
        if let Some(paths) = matches!(purpose, Browsing::Assets).then(|| chooser.take_picked_multiple()).flatten() {
            return Some(Command::AddAssets(paths));
        }
        match (chooser.take_picked(), purpose, &mut self.dialog) {
            (Some(path), Browsing::Open, _) => return Some(Command::OpenPack(path)),
            (Some(path), Browsing::Import, _) => return Some(Command::Import(Some(path))),
            (Some(path), Browsing::Parent, Some(Dialog::NewPack { parent, .. })) => {
                *parent = path.display().to_string()
            }
            _ if matches!(chooser.state(), DialogState::Open) => self.browser = Some((chooser, purpose)),
            _ => {}
        }
        None
    }

    fn dialog_contents(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> Result<Fate, String> {
        match dialog {
            Dialog::Message(message) => {
                ui.label(&*message);
                Ok(if ui.button("OK").clicked() || entered(ui) { Fate::Closes } else { Fate::Stays })
            }
            Dialog::Palette { search, row } => Ok(self.palette(ui, search, row).map_or(Fate::Stays, Fate::Runs)),
            Dialog::Import(importing) => importing.show(ui, self),
            Dialog::Unsaved(exit) => self.unsaved(ui, exit),
            Dialog::NewPack { name, parent, error, then_copy } => {
                self.new_pack(ui, name, parent, error, then_copy.as_deref())
            }
            Dialog::CopyShipped { gallery, into } => self.copy_shipped(ui, gallery, into),
            other => self.workspace.as_mut().map_or(Ok(Fate::Closes), |workspace| about_the_pack(ui, other, workspace)),
        }
    }

    fn unsaved(&mut self, ui: &mut Ui, exit: &Exit) -> Result<Fate, String> {
        let Some(workspace) = &mut self.workspace else { return Ok(Fate::Closes) };
        ui.heading("Save your work?");
        egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| workspace.project.unsaved().for_each(|file| drop(ui.label(file))));
        let [save, discard, cancel] =
            ui.horizontal(|ui| ["Save", "Don't save", "Cancel"].map(|label| ui.button(label).clicked())).inner;
        let save = save || entered(ui);
        if save {
            workspace.save()?;
        }
        if discard || save && workspace.project.unsaved().next().is_none() {
            self.go(exit.clone());
        }
        Ok(if save || discard || cancel { Fate::Closes } else { Fate::Stays })
    }
}
