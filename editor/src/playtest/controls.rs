//! The rows above a play-test: its buttons, and the bar that winds it back and forth.

use egui::{Slider, Ui};
use egui_phosphor::regular as icon;
use mortar_player::clock_time;

use super::{Pace, Playtest};
use crate::{
    app::{Command, Workspace},
    canvas::{command_button, play_button},
    tools,
    widgets::{announce, tick_menu, toggle},
};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        play_button(ui, workspace, &format!("{} Stop", icon::STOP));
        let buttons = [
            (icon::PAUSE, Command::Pause),
            (icon::SKIP_BACK, Command::StepBack),
            (icon::SKIP_FORWARD, Command::Step),
            (icon::GAME_CONTROLLER, Command::TakeControl),
            (icon::HOURGLASS, Command::SlowMotion),
            (icon::BOUNDING_BOX, Command::Shapes),
        ];
        buttons.into_iter().for_each(|(icon, command)| command_button(ui, workspace, icon, command));
        let is_on_canvas = workspace.is_playing_on_canvas();
        let Some(playtest) = &mut workspace.playtest else { return };
        tick_menu(ui, "Trails", |ui| playtest.trails.menu(ui, playtest.timeline.run().world()));
        if is_on_canvas && playtest.pace == Pace::Paused {
            ui.separator();
            playtest.paints &= !toggle(ui, icon::CURSOR, "Inspect what is clicked", !playtest.paints);
            for tool in [tools::BRUSH, tools::ERASER, tools::PLACE] {
                command_button(ui, workspace, tool.icon, Command::Tool(tool));
            }
        }
    });
    workspace.playtest.iter_mut().for_each(|playtest| bar(ui, playtest));
}

fn bar(ui: &mut Ui, playtest: &mut Playtest) {
    let (start, mut position, end) = (playtest.timeline.start(), playtest.timeline.position(), playtest.timeline.end());
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 160.0).max(40.0);
        let slider = Slider::new(&mut position, start..=end.max(start + 1))
            .show_value(false)
            .trailing_fill(true)
            .smart_aim(false);
        let slider = ui.add(slider);
        announce(&slider, "Timeline");
        if slider.changed() {
            playtest.seek(position);
        }
        ui.weak(format!("{} / {}", clock_time(position), clock_time(end)));
        ui.weak(format!("Tick {}", playtest.run().world().tick()));
    });
}
