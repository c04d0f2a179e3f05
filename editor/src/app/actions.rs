//! The commands that concern the editor as a whole. The rest are passed on to the workspace.

use egui::Context;
use mortar_engine::defs::DefType;

use super::{Browsing, Editor, Exit, Workspace, dialogs, dock};
use crate::session::Command;

impl Editor {
    pub(super) fn can(&self, command: &Command) -> bool {
        self.workspace.as_ref().map_or(command.needs_no_pack(), |workspace| workspace.can(command))
    }

    pub(super) fn is_on(&self, command: &Command) -> bool {
        self.workspace.as_ref().is_some_and(|workspace| workspace.session.is_on(command))
    }

    pub(super) fn execute(&mut self, ctx: &Context, command: Command) {
        ctx.request_repaint();
        match command {
            Command::ChoosePack => self.browse(Browsing::Pack),
            Command::OpenPack(path) => self.leave(Exit::Open(path)),
            Command::ClosePack => self.leave(Exit::StartScreen),
            Command::Quit => self.leave(Exit::Quit),
            Command::KeepStamp(stamp) => self.remember(|preferences| preferences.stamps.push(stamp)),
            Command::ResetLayout => self.layouts = Default::default(),
            Command::Show(pane) => dock::reveal(self.layouts.around(self.workspace.as_ref()), pane),
            Command::ChooseAssets => self.browse(Browsing::Assets),
            Command::New(folder) if folder.def_type == DefType::Font => self.browse(Browsing::Assets),
            Command::AddAssets(paths) => {
                if let Some(Err(refusal)) = self.workspace.as_mut().map(|workspace| workspace.add_assets(&paths)) {
                    self.tell(refusal);
                }
            }
            Command::Raise(pane) => {
                dock::raise(self.layouts.around(self.workspace.as_ref()), pane);
            }
            Command::Save => {
                if let Some(Err(failure)) = self.workspace.as_mut().map(Workspace::save) {
                    self.tell(failure);
                }
            }
            command => match (dialogs::for_command(&command, self.workspace.as_mut()), &mut self.workspace) {
                (Some(dialog), _) => self.dialog = Some(dialog),
                (None, Some(workspace)) => workspace.execute(ctx, command),
                (None, None) => {}
            },
        }
    }
}
