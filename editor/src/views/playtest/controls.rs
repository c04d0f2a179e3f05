//! The rows above a play-test: its buttons, and the bar that winds it back and forth.

use egui::{Slider, Ui};
use egui_phosphor::regular as icon;
use mortar_player::clock_time;

use super::trails;
use crate::{
    session::{Command, Pace, Pane, Playtest},
    tools,
    ui::{ViewContext, announce, command_button, play_button, tick_menu, toggle},
};

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        play_button(ui, cx, &format!("{} Stop", icon::STOP));
        let buttons = [
            (icon::PAUSE, Command::Pause),
            (icon::SKIP_BACK, Command::StepBack),
            (icon::SKIP_FORWARD, Command::Step),
            (icon::GAME_CONTROLLER, Command::TakeControl),
            (icon::HOURGLASS, Command::SlowMotion),
            (icon::BOUNDING_BOX, Command::Shapes),
            (icon::EYE, Command::Show(Pane::Watch)),
            (icon::TEST_TUBE, Command::KeepAsTest),
        ];
        buttons.into_iter().for_each(|(icon, command)| command_button(ui, cx, icon, command));
        let is_on_canvas = cx.session.is_playing_on_canvas();
        let Some(playtest) = &mut cx.session.playtest else { return };
        tick_menu(ui, "Trails", |ui| trails::menu(&mut playtest.trails, ui, playtest.timeline.run().world()));
        if is_on_canvas && playtest.pace == Pace::Paused {
            ui.separator();
            playtest.paints &= !toggle(ui, icon::CURSOR, "Inspect what is clicked", !playtest.paints);
            for tool in [tools::BRUSH, tools::ERASER, tools::PLACE] {
                command_button(ui, cx, tool.icon, Command::Tool(tool));
            }
        }
    });
    cx.session.playtest.iter_mut().for_each(|playtest| bar(ui, playtest));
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
