//! A sprite's pixels, under the tools of the level editor.

mod colours;
mod frames;

use egui::{Color32, ColorImage, Panel, Rect, Sense, StrokeKind, TextureId, TextureOptions, Ui, pos2};
use egui_phosphor::regular as icon;
use glam::{UVec2, Vec2};

use crate::{
    picture::PictureView,
    session::{Command, PixelEditor},
    tools::{self, Ink, TOOLS},
    ui::{ViewContext, checks, command_button, style, toggle, viewport},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    if !cx.session.tool.aims_at_cells {
        cx.session.take_tool(tools::BRUSH);
    }
    ui.horizontal_wrapped(|ui| toolbar(ui, cx));
    Panel::bottom("frames").resizable(false).show(ui, |ui| frames::show(ui, cx));
    Panel::left("colours").resizable(false).exact_size(colours::WIDTH).show(ui, |ui| colours::show(ui, cx));
    let (id, rect) = ui.allocate_space(ui.available_size().max(egui::Vec2::splat(1.0)));
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    let size = cx.session.tab()?.picture.as_ref()?.frame_size().as_vec2();
    let aim = viewport::edit(ui, cx, &response, mortar_player::Rect::around(size / 2.0, size * 1.06))?;

    let (picture, painter) = (cx.session.tabs.get(cx.session.active)?.picture.as_ref()?, ui.painter_at(rect));
    let (texture, whole) = (texture(ui, &mut cx.session.pixel_editor, picture), aim.lens.rect_around(size / 2.0, size));
    checks(&painter, whole);
    if picture.frame_count() > 1 && !cx.session.pixel_editor.hides_onion_skin {
        let before = picture.frame.checked_sub(1).unwrap_or(picture.frame_count() - 1);
        painter.image(texture, whole, part_for(picture, before), Color32::from_white_alpha(70));
    }
    painter.image(texture, whole, part_for(picture, picture.frame), Color32::WHITE);
    for (cell, ink) in aim.preview.iter().filter(|(cell, _)| picture.grid().contains(*cell)) {
        if let Some(colour) = ink.as_ref().and_then(Ink::colour) {
            let pixel = aim.lens.rect_around(cell.as_vec2() + 0.5, Vec2::ONE);
            painter.rect_filled(pixel, 0.0, style::colour(colour).gamma_multiply(0.75));
        }
    }
    painter.rect_stroke(whole, 0.0, style::faint(90), StrokeKind::Outside);
    viewport::draw_grid(&painter, cx.session, picture.grid(), &aim);
    let cell = aim.pointer.map(|pointer| pointer.cell).filter(|&cell| picture.grid().contains(cell))?;
    let colour = picture.colour_at(cell).map_or("clear".to_owned(), String::from);
    cx.session.canvas.readout = format!("{colour}   ·   column {}, row {}", cell.x + 1, cell.y + 1);
    Some(())
}

fn toolbar(ui: &mut Ui, cx: &mut ViewContext) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for tool in TOOLS.iter().filter(|tool| tool.aims_at_cells) {
        command_button(ui, cx, tool.icon, Command::Tool(tool));
    }
    ui.separator();
    command_button(ui, cx, icon::FLIP_HORIZONTAL, Command::MirrorX);
    command_button(ui, cx, icon::FLIP_VERTICAL, Command::MirrorY);
    let hides = &mut cx.session.pixel_editor.hides_onion_skin;
    *hides ^= toggle(ui, icon::STACK_SIMPLE, "Onion skin: the frame before shows through", !*hides);
    command_button(ui, cx, icon::CORNERS_OUT, Command::Fit);
}

/// All the frames.
fn texture(ui: &Ui, pixel_editor: &mut PixelEditor, picture: &PictureView) -> TextureId {
    pixel_editor.texture.take_if(|(bytes, _)| *bytes != picture.bytes);
    let load = || {
        let size = [picture.image.width(), picture.image.height()].map(|side| side as usize);
        let image = ColorImage::from_rgba_unmultiplied(size, &picture.image);
        (picture.bytes.clone(), ui.ctx().load_texture("pixels", image, TextureOptions::NEAREST))
    };
    pixel_editor.texture.get_or_insert_with(load).1.id()
}

/// Where a frame is in that.
fn part_for(picture: &PictureView, frame: u32) -> Rect {
    let share = |pixel: UVec2| pixel.as_vec2() / UVec2::from(picture.image.dimensions()).as_vec2();
    let [min, max] = [picture.corner_of(frame), picture.corner_of(frame) + picture.frame_size()].map(share);
    Rect::from_min_max(pos2(min.x, min.y), pos2(max.x, max.y))
}
