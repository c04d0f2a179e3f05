//! Questions that the editor asks.

mod browse;
mod creation;
mod deletion;
mod differences;
mod export;
mod forgetting;
mod gallery;
mod grid;
mod import;
mod message;
mod naming;
mod new_asset;
mod new_level;
mod packs;
mod palette;
mod questions;
mod recipes;
mod take_back;
mod unsaved;
mod widgets;

use std::path::Path;

use egui::{Context, Modal, Ui};
use mortar_engine::defs::DefType;

pub(super) use self::{browse::Browsing, unsaved::Unsaved};
use self::{
    creation::Creation,
    deletion::Deletion,
    export::Export,
    forgetting::Forgetting,
    grid::{ReplaceAll, Resize},
    import::Importing,
    message::Message,
    naming::Naming,
    new_asset::{NewSprite, NewTune},
    new_level::{NewLevel, NewMode},
    packs::{CopyShipped, NewPack},
    palette::Palette,
    recipes::RecipeDialog,
    take_back::TakeBack,
    widgets::{buttons, confirm, entered, name_field, text_row, typed_path},
};
use super::{Editor, Workspace};
use crate::session::Command;

const USUAL_WIDTH: f32 = 420.0;

/// A dialog is one small type.
pub(super) trait Dialog {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome;

    fn width(&self) -> f32 {
        USUAL_WIDTH
    }

    /// Takes the file or folder that it asked the user to browse for.
    fn take_path(&mut self, _: &Path) {}
}

/// One that needs nothing but the open pack.
trait PackDialog {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome;
}

impl<T: PackDialog> Dialog for T {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        editor.workspace.as_mut().map_or(Outcome::Closes, |workspace| PackDialog::show(self, ui, workspace))
    }
}

/// What becomes of a dialog after a frame.
pub(super) enum Outcome {
    Stays,
    Closes,
    Runs(Command),
    /// It gives way to a message.
    Fails(String),
}

/// The dialog that a command needs answered first, if it needs one.
pub(super) fn for_command(command: &Command, workspace: Option<&mut Workspace>) -> Option<Box<dyn Dialog>> {
    Some(match (command, workspace) {
        (Command::NewPack, _) => Box::new(NewPack::new(None)),
        (Command::CopyShipped, workspace) => Box::new(CopyShipped::new(workspace.as_deref())),
        (Command::Import, Some(workspace)) => Box::new(Importing::for_project(&workspace.project)),
        (Command::Import, None) => Box::new(Importing::default()),
        (Command::ForgetStamp(stamp), _) => Box::new(Forgetting(stamp.clone())),
        (Command::SearchCommands, _) => Box::new(Palette::default()),
        (Command::New(folder), Some(workspace)) => match folder.def_type {
            DefType::Level => Box::new(NewLevel::new(workspace)),
            DefType::Mode => Box::new(NewMode::default()),
            DefType::Sprite => Box::new(NewSprite::default()),
            _ if folder.name == "music" => Box::new(NewTune::new(workspace)),
            _ => Box::new(Creation::new(&workspace.project, *folder)),
        },
        (Command::Make(recipe), Some(workspace)) => match RecipeDialog::new(workspace, *recipe) {
            Some(dialog) => Box::new(dialog),
            None => Box::new(Message("That needs a game with a player in it. Make a mode first.".to_owned())),
        },
        (Command::Export, Some(workspace)) => Box::new(Export::new(&workspace.project)),
        (Command::Resize, Some(workspace)) => Box::new(Resize::new(workspace.session.level()?)),
        (Command::ReplaceAll, Some(_)) => Box::new(ReplaceAll),
        (Command::Rename | Command::DuplicateFile, Some(workspace)) => {
            let file = workspace.session.tab()?.file.clone();
            Box::new(Naming::new(&mut workspace.project, &file, *command == Command::DuplicateFile)?)
        }
        (Command::DeleteFile, Some(workspace)) => {
            let file = workspace.session.tab()?.file.clone();
            Box::new(Deletion::new(&mut workspace.project, &file))
        }
        (Command::TakeBack { file, then_to }, _) => Box::new(TakeBack { file: file.clone(), then_to: *then_to }),
        _ => return None,
    })
}

impl Editor {
    pub(super) fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    pub(super) fn tell(&mut self, message: String) {
        self.ask(Message(message));
    }

    pub(super) fn dialogs(&mut self, ctx: &Context) -> Option<Command> {
        if self.browser.is_some() {
            return self.file_dialog(ctx);
        }
        let lay_out = |ui: &mut Ui, width| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 8.0;
        };
        if let Some(workspace) = self.workspace.as_mut().filter(|workspace| workspace.has_question()) {
            let modal = Modal::new("question".into()).show(ctx, |ui| {
                lay_out(ui, USUAL_WIDTH);
                questions::question(ui, workspace)
            });
            modal.inner.unwrap_or_else(|failure| self.tell(failure));
            return None;
        }
        let mut dialog = self.dialog.take()?;
        let modal = Modal::new("dialog".into()).show(ctx, |ui| {
            lay_out(ui, dialog.width());
            dialog.show(ui, self)
        });
        let dismissed = modal.should_close();
        match modal.inner {
            Outcome::Stays if !dismissed => {
                self.dialog = Some(dialog);
                return None;
            }
            Outcome::Stays | Outcome::Closes => {}
            Outcome::Runs(command) => return Some(command),
            Outcome::Fails(message) => self.tell(message),
        }
        ctx.request_repaint();
        None
    }
}
