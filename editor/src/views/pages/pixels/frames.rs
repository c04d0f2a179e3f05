//! The strip of a sprite's frames.

use egui::{Button, Color32, DragValue, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;
use glam::UVec2;

use super::{part_for, texture};
use crate::{
    picture::{LARGEST_FRAME, PictureView},
    ui::{ViewContext, announce, tick_menu, tile_face},
};

/// The frames that a sprite is to have, as places among those that it has.
struct FrameEdit {
    label: &'static str,
    order: Vec<u32>,
    size: UVec2,
    /// The one to go on with.
    current: usize,
}

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    let picture = cx.session.tabs.get_mut(cx.session.active)?.picture.as_mut()?;
    let texture = texture(ui, &mut cx.session.pixel_editor, picture);
    ui.add_space(4.0);
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            for frame in 0..picture.frame_count() {
                let ((rect, response), is_current) =
                    (ui.allocate_exact_size(vec2(44.0, 44.0), Sense::click()), frame == picture.frame);
                response.widget_info(|| {
                    WidgetInfo::selected(WidgetType::Button, true, is_current, format!("Frame {}", frame + 1))
                });
                tile_face(ui, rect, ui.visuals().faint_bg_color, is_current);
                let size = picture.frame_size().as_vec2() * 36.0 / picture.frame_size().max_element() as f32;
                let fitted = Rect::from_center_size(rect.center(), vec2(size.x, size.y));
                ui.painter().image(texture, fitted, part_for(picture, frame), Color32::WHITE);
                picture.frame = if response.clicked() { frame } else { picture.frame };
            }
        });
    });
    let FrameEdit { label, order, size, current } = ui.horizontal_wrapped(|ui| buttons(ui, picture)).inner?;
    cx.project.begin(label);
    picture.frame = current as u32;
    picture.lay_out(cx.project, &order, size);
    Some(())
}

fn buttons(ui: &mut Ui, picture: &PictureView) -> Option<FrameEdit> {
    let (all, at, size) = (Vec::from_iter(0..picture.frame_count()), picture.frame as usize, picture.frame_size());
    let swapped = |other: usize| {
        let mut order = all.clone();
        (other < all.len()).then(|| order.swap(at, other)).map(|()| (order, other))
    };
    let offers = [
        (
            format!("{} Add a frame", icon::PLUS),
            "Add a frame",
            Some(([&all[..], &[picture.frame]].concat(), all.len())),
        ),
        ("←".to_owned(), "Move the frame earlier", at.checked_sub(1).and_then(swapped)),
        ("→".to_owned(), "Move the frame later", swapped(at + 1)),
        (
            icon::TRASH.to_owned(),
            "Delete the frame",
            Some(([&all[..at], &all[at + 1..]].concat(), at.saturating_sub(1))),
        ),
    ];
    let mut change = None;
    for (text, label, outcome) in offers {
        let outcome =
            outcome.filter(|(order, _)| !order.is_empty() && PictureView::has_room_for(size, order.len() as u32));
        let button = ui.add_enabled(outcome.is_some(), Button::new(text));
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, outcome.is_some(), label));
        if let Some((order, current)) = outcome.filter(|_| button.on_hover_text(label).clicked()) {
            change = Some(FrameEdit { label, order, size, current });
        }
    }
    tick_menu(ui, format!("{} × {} px", size.x, size.y), |ui| {
        let resized = resizer(ui, size, all.len() as u32);
        change = resized.map(|size| FrameEdit { label: "Resize the frames", order: all.clone(), size, current: at });
    });
    change
}

fn resizer(ui: &mut Ui, old: UVec2, count: u32) -> Option<UVec2> {
    let memory = ui.id().with(old);
    let mut size: UVec2 = ui.data(|data| data.get_temp(memory)).unwrap_or(old);
    ui.horizontal(|ui| {
        for (label, side) in [("Width", &mut size.x), ("Height", &mut size.y)] {
            announce(&ui.add(DragValue::new(side).range(1..=LARGEST_FRAME).prefix(format!("{label} "))), label);
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, size));
    let button =
        ui.add_enabled(size != old && PictureView::has_room_for(size, count), Button::new("Resize the frames"));
    button.clicked().then(|| ui.close()).map(|()| size)
}
