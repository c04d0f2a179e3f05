//! The part of a pane that the game's renderer draws on: panning, zooming, and working a tool in it.

use egui::{Color32, Painter, PointerButton, Rect, Response, Sense, Stroke, StrokeKind, Ui, pos2};
use glam::Vec2;
use mortar_engine::Entity;
use mortar_player::Scene;

use super::{context::ViewContext, widgets::style};
use crate::{
    level::LevelView,
    session::{Camera, Canvas, Lens},
    tools::{self, Pointer},
};

/// Gives the rest of a pane to the game's renderer, which draws one scene in a frame.
pub fn screen(ui: &mut Ui, canvas: &Canvas) -> (Response, Scene) {
    let (id, rect) = ui.allocate_space(ui.available_size().max(egui::Vec2::splat(1.0)));
    let rect = egui::emath::GuiRounding::round_to_pixels(rect, ui.pixels_per_point());
    let pixels = rect.size() * ui.pixels_per_point();
    if let Some((texture, [width, height])) = canvas.texture {
        let used = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(pixels.x / width as f32, pixels.y / height as f32));
        ui.painter().image(texture, rect, used, Color32::WHITE);
    }
    (ui.interact(rect, id, Sense::CLICK | Sense::DRAG), Scene::new(Vec2::new(pixels.x, pixels.y)))
}

/// A lens through which a part of the field fills a rectangle.
pub fn fit(ui: &Ui, shown: mortar_player::Rect, rect: Rect) -> Lens {
    let zoom = (Vec2::new(rect.width(), rect.height()) / shown.size()).min_element();
    Lens { rect, camera: Camera { centre: shown.centre(), zoom }, density: ui.pixels_per_point() }
}

/// Pans and zooms as the pointer asks, and says whether it did.
pub fn follow_pointer(lens: &mut Lens, ui: &Ui, response: &Response, panning: bool) -> bool {
    let before = lens.camera;
    let mut shift = if panning { response.drag_delta() } else { egui::Vec2::ZERO };
    if let Some(position) = response.hover_pos() {
        let (factor, scrolled) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        let from_middle = position - lens.rect.center();
        let from_middle = Vec2::new(from_middle.x, from_middle.y);
        shift += scrolled;
        if factor != 1.0 {
            // What is under the pointer stays there.
            let zoom = (before.zoom * factor).clamp(0.005, 8.0);
            lens.camera = Camera { centre: before.centre + from_middle / before.zoom - from_middle / zoom, zoom };
        }
    }
    lens.camera.centre -= Vec2::new(shift.x, shift.y) / lens.camera.zoom;
    lens.camera != before
}

/// Draws an entity's collision shape.
pub fn outline(lens: Lens, painter: &Painter, entity: Entity) {
    if entity.lines(1.0).next().is_some() {
        let stroke =
            Stroke::new((2.0 * entity.thickness() * lens.camera.zoom).max(1.0), style::PATH.gamma_multiply(0.7));
        let on_screen = |ends: [Vec2; 2]| ends.map(|end| lens.to_screen(entity.position() + end));
        return painter.extend(entity.lines(1.0).map(|ends| egui::Shape::line_segment(on_screen(ends), stroke)));
    }
    let (rect, rounding) = (lens.rect_around(entity.position(), entity.size()), entity.rounding() * lens.camera.zoom);
    painter.rect_stroke(rect, rounding, Stroke::new(1.0, style::PATH), StrokeKind::Inside);
}

/// Gives the tool each of the frame's pointer events in turn, so that even a click within one frame is whole.
pub fn use_tool(ui: &Ui, cx: &mut ViewContext, lens: Lens, response: &Response, panning: bool) -> Option<Pointer> {
    let (events, modifiers, latest) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
    let pointer_at = |level: &LevelView, position, modifiers: egui::Modifiers| {
        let at = lens.to_field(position);
        // Far outside, a line to the pointer would be as long as it is useless.
        let cell = level.cell_at(at).clamp(-level.sheet.size, 2 * level.sheet.size);
        Pointer { at, cell, shift: modifiers.shift, alt: modifiers.alt, reach: 8.0 / lens.camera.zoom }
    };
    let is_ours = |position| {
        lens.rect.contains(position)
            && !panning
            && ui.ctx().layer_id_at(position) == Some(ui.layer_id())
            && !ui.ctx().any_popup_open()
    };
    let reachable = response.contains_pointer()
        || response.is_pointer_button_down_on()
        || response.drag_stopped()
        || response.clicked();
    for event in events {
        let mut drawing = cx.session.canvas.drawing;
        let (tool, mut target) = cx.session.tool_in_hand(cx.project)?;
        match event {
            egui::Event::PointerButton { pos, button, pressed, modifiers } => {
                let pointer = pointer_at(target.level, pos, modifiers);
                match (button, pressed) {
                    (PointerButton::Primary, true) if reachable && is_ours(pos) => {
                        drawing = true;
                        target.project.end_gesture();
                        tool.press(&mut target, pointer);
                    }
                    (PointerButton::Primary, false) if std::mem::take(&mut drawing) => {
                        tool.release(&mut target, pointer);
                        target.project.end_gesture();
                        target.options.seed += 1;
                    }
                    (PointerButton::Secondary, true) if reachable && is_ours(pos) => tools::pick(&mut target, pointer),
                    _ => {}
                }
            }
            egui::Event::PointerMoved(pos) if drawing => {
                let pointer = pointer_at(target.level, pos, modifiers);
                tool.drag(&mut target, pointer);
            }
            _ => {}
        }
        cx.session.canvas.drawing = drawing;
    }
    let position = latest.filter(|_| cx.session.canvas.drawing || response.hovered() && !panning)?;
    Some(pointer_at(cx.session.level()?, position, modifiers))
}
