//! Questions that the editor asks.

mod editing;
mod gallery;
mod packs;
mod rescue;
mod widgets;

use std::{path::PathBuf, sync::Arc};

use egui::{Context, Modal, Ui};
use egui_file_dialog::DialogState;
use glam::IVec2;
use mortar_engine::{Definition, text::Node};

use self::{editing::about_the_pack, gallery::Gallery, rescue::question, widgets::entered};
use super::{Command, Editor, Exit, FolderUse, Workspace};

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
    NewCampaign(String),
    Rename(String),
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
        Some(match command {
            Command::NewLevel => {
                let usual = level.map(|level| level.content().about(level.level().mode).id.clone());
                Self::NewLevel { name: String::new(), mode: usual.unwrap_or("base:breaker".to_owned()) }
            }
            Command::NewCampaign => Self::NewCampaign(String::new()),
            Command::Resize => Self::Resize { size: level?.sheet.size, fit: true },
            Command::ReplaceAll => Self::ReplaceAll,
            Command::Rename => {
                let file = workspace.tab()?.file.clone();
                Self::Rename(
                    workspace
                        .project
                        .parsed(&file)
                        .root
                        .field("name")
                        .and_then(Node::text)
                        .unwrap_or_default()
                        .to_owned(),
                )
            }
            _ => return None,
        })
    }
}

impl Editor {
    pub(super) fn dialogs(&mut self, ctx: &Context) -> Option<Command> {
        if self.folders.is_some() {
            return self.folder_dialog(ctx);
        }
        if let Some(workspace) = self.workspace.as_mut().filter(|workspace| workspace.has_question()) {
            Modal::new("question".into()).show(ctx, |ui| question(ui, workspace));
            return None;
        }
        let mut dialog = self.dialog.take()?;
        let modal = Modal::new("dialog".into()).show(ctx, |ui| {
            ui.set_width(if matches!(dialog, Dialog::CopyShipped { .. }) { 640.0 } else { 380.0 });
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

    fn folder_dialog(&mut self, ctx: &Context) -> Option<Command> {
        let (mut chooser, purpose) = self.folders.take()?;
        chooser.update(ctx);
        match (chooser.take_picked(), purpose, &mut self.dialog) {
            (Some(path), FolderUse::Open, _) => return Some(Command::OpenPack(path)),
            (Some(path), FolderUse::Parent, Some(Dialog::NewPack { parent, .. })) => {
                *parent = path.display().to_string()
            }
            _ if matches!(chooser.state(), DialogState::Open) => self.folders = Some((chooser, purpose)),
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
        for (file, _) in workspace.project.unsaved() {
            ui.label(file);
        }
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
