//! The row above the canvas.

use std::ops::RangeInclusive;

use egui::{RichText, ScrollArea, Ui, WidgetInfo, WidgetType};
use egui_phosphor::regular as icon;
use mortar_engine::defs::Upgrade;
use mortar_player::Controller;

use crate::{
    session::{Command, Seating},
    tools::TOOLS,
    ui::{ViewContext, command_button, play_button, search_field, style, tick_menu},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        play_button(ui, cx, &format!("{} Play", icon::PLAY));
        let gift = match cx.session.upgrades.len() {
            0 => RichText::new(icon::GIFT).size(17.0),
            count => RichText::new(format!("{} Starts with {count}", icon::GIFT)).color(style::ACCENT),
        };
        let gift = tick_menu(ui, gift, |ui| upgrades(ui, cx));
        gift.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("Upgrades: {}", cx.session.upgrades.len()))
        });
        gift.on_hover_text("Upgrades to play-test with");
        if let Some(seats) = cx.session.level().map(|level| level.world.mode().seats()).filter(|seats| *seats.end() > 1)
        {
            let players =
                tick_menu(ui, RichText::new(icon::USERS).size(17.0), |ui| seating(ui, &mut cx.session.seating, seats));
            players.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Players"));
            players.on_hover_text("Who play-tests it");
        }
        command_button(ui, cx, icon::ROBOT, Command::RunBot);
        ui.separator();
        TOOLS.iter().for_each(|tool| command_button(ui, cx, tool.icon, Command::Tool(tool)));
        ui.separator();
        let switches = [
            (icon::FLIP_HORIZONTAL, Command::MirrorX),
            (icon::FLIP_VERTICAL, Command::MirrorY),
            (icon::MAGNET, Command::Snap),
            (icon::CORNERS_OUT, Command::Fit),
            (icon::LAYOUT, Command::EditScreen),
        ];
        switches.into_iter().for_each(|(icon, command)| command_button(ui, cx, icon, command));
    });
}

fn seating(ui: &mut Ui, seating: &mut Seating, seats: RangeInclusive<usize>) {
    use Controller::{Bot, LeftKeys, Pad, Pointer, RightKeys};
    seating.players = seating.players.clamp(*seats.start(), *seats.end());
    ui.horizontal(|ui| {
        for count in seats {
            ui.selectable_value(
                &mut seating.players,
                count,
                if count == 1 { "Alone".into() } else { format!("{count} players") },
            );
        }
    });
    for (chosen, number) in seating.controllers.iter_mut().zip(1..=seating.players).filter(|_| seating.players > 1) {
        ui.horizontal(|ui| {
            ui.weak(format!("Player {number}"));
            for controller in [LeftKeys, RightKeys, Pointer, Pad(0), Pad(1), Bot] {
                ui.selectable_value(chosen, controller, controller.to_string());
            }
        });
    }
}

fn upgrades(ui: &mut Ui, cx: &mut ViewContext) {
    let content = cx.project.content().clone();
    ui.set_width(220.0);
    let (_, search) = search_field(ui, egui::Id::new("upgrades"), "Search upgrades");
    if !cx.session.upgrades.is_empty() && ui.button("Start with none").clicked() {
        cx.session.upgrades.clear();
    }
    let is_found = |it: &Upgrade| {
        !it.name.is_empty() && format!("{} {}", it.name, it.description).to_lowercase().contains(&search)
    };
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        let named = content.all::<Upgrade>().filter(|&upgrade| is_found(&content[upgrade]));
        for upgrade in named.filter(|&upgrade| cx.project.is_same_game(content.about(upgrade).pack())) {
            let id = &content.about(upgrade).id;
            let mut chosen = cx.session.upgrades.contains(id);
            if ui.checkbox(&mut chosen, &content[upgrade].name).on_hover_text(&content[upgrade].description).changed() {
                cx.session.upgrades.retain(|other| other != id);
                cx.session.upgrades.extend(chosen.then(|| id.clone()));
            }
        }
    });
}
