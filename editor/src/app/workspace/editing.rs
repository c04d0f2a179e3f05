//! The commands that change the open level or picture.

use egui::Context;

use super::Workspace;
use crate::{
    level::Item,
    session::{Command, Pane},
    tools::{self, Stamp, ToolContext},
};

impl Workspace {
    pub(super) fn edit(&mut self, ctx: &Context, command: Command) {
        let Some(mut target) = self.tool_context() else { return };
        match command {
            Command::Copy | Command::Cut => {
                target.selection_as_text().into_iter().for_each(|text| ctx.copy_text(text));
                if command == Command::Cut {
                    target.delete_selection("Cut");
                }
            }
            Command::Pasted(text) => match Stamp::from_text(&text) {
                Some(stamp) if target.surface.takes(&stamp.cells[0].1) => self.session.take_stamp(stamp),
                _ if target.paste_items(&text) => self.session.take_tool(tools::ARRANGE),
                _ => self.session.say("The clipboard holds nothing that can go here.".to_owned()),
            },
            Command::MakeStamp => {
                if let Some((stamp, _)) = target.lift(target.selection.layer).filter(|(it, _)| !it.cells.is_empty()) {
                    self.session.commands.push(Command::KeepStamp(stamp.clone()));
                    self.session.take_stamp(stamp);
                }
            }
            Command::Delete => target.delete_selection("Delete"),
            Command::Duplicate => target.duplicate_selection(),
            Command::AddMirrorImage => target.mirror_items(),
            Command::Align(alignment) => target.align_items(alignment),
            Command::Turn(turn) => {
                let fitted = target.turn(turn);
                if !fitted {
                    self.session.say("Rotated, the selection would not fit in the grid.".to_owned());
                }
            }
            Command::Deselect => {
                target.selection.choose([]);
                self.session.tab_mut().into_iter().for_each(|tab| tab.playhead = None);
            }
            Command::SelectAll => {
                (target.selection.cells, target.selection.items) =
                    (target.surface.grid().cells().collect(), Vec::new());
                self.session.take_tool(tools::SELECT);
            }
            Command::AddLayer => {
                target.project.begin("Add a layer");
                target.selection.layer =
                    target.surface.level().map(|it| it.add_layer(target.project)).unwrap_or_default();
            }
            Command::AddWave if add_wave(&mut target).is_some() => {
                self.session.take_tool(tools::PLACE);
                self.session.commands.push(Command::Raise(Pane::Waves));
            }
            _ => {}
        }
        self.tool_context().into_iter().for_each(|mut target| target.finish());
    }
}

fn add_wave(cx: &mut ToolContext) -> Option<()> {
    let (level, kind) = (cx.surface.level()?, cx.options.kind()?);
    let latest = level.level().spawners.iter().map(|spawner| spawner.start.get() + 4.0).reduce(f32::max);
    let path = if let Some(Item::Path(name)) = cx.selection.item() { Some(name.as_str()) } else { level.unused_path() };
    cx.project.begin("Add a wave");
    let wave = level.add_spawner(cx.project, kind, latest.unwrap_or(1.0).round(), path);
    cx.selection.choose([wave]);
    Some(())
}
