//! The part of a pane that the game's renderer draws on: panning, zooming, and working a tool in it.

use egui::{Color32, CursorIcon, Key, Painter, PointerButton, Rect, Response, Sense, Stroke, StrokeKind, Ui, pos2};
use glam::Vec2;
use mortar_engine::Entity;
use mortar_player::Scene;

use super::{context::ViewContext, widgets::style};
use crate::{
    level::{Cell, Grid},
    session::{Camera, Canvas, Command, Lens, Session},
    tools::{self, Pointer, Strokes},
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

/// What the tool in hand would do, and where.
pub struct Aim {
    pub lens: Lens,
    pub pointer: Option<Pointer>,
    pub preview: Strokes,
    /// The other corner of the frame that is being drawn.
    pub marquee: Option<Vec2>,
}

/// Pans, zooms and works the tool on the open level or picture, of which `shown` fills the pane at first.
pub fn edit(ui: &Ui, cx: &mut ViewContext, response: &Response, shown: mortar_player::Rect) -> Option<Aim> {
    let most_zoom = if cx.session.is_drawing_pixels() { 80.0 } else { 8.0 };
    let (mut lens, camera) = (fit(ui, shown, response.rect), &mut cx.session.tab_mut()?.camera);
    lens.camera = camera.unwrap_or(lens.camera);
    let panning =
        ui.input(|input| input.key_down(Key::Space) || input.pointer.middle_down()) && !ui.ctx().text_edit_focused();
    if follow_pointer(&mut lens, ui, response, panning, most_zoom) {
        *camera = Some(lens.camera);
    }
    cx.session.canvas.lens = Some(lens);
    if response.hovered() {
        ui.ctx().set_cursor_icon(if panning { CursorIcon::Grab } else { CursorIcon::Crosshair });
    }
    let pointer = use_tool(ui, cx, lens, response, panning);
    let (tool, target) = cx.session.tool_in_hand(cx.project)?;
    let preview = pointer.map_or(Strokes::new(), |pointer| tool.preview(&target, pointer));
    Some(Aim { lens, pointer, preview, marquee: tool.marquee() })
}

/// Draws the lines of a grid, its mirrors, its selection, and what the tool is about to erase.
pub fn draw_grid(painter: &Painter, session: &Session, grid: Grid, Aim { lens, pointer, preview, marquee }: &Aim) {
    let corner = |cell: Cell| lens.to_screen(grid.corner_of(cell));
    let cell_rect = |cell: Cell| Rect::from_min_max(corner(cell), corner(cell + 1));
    let [min, max] = lens.cells_in_sight(grid);
    let in_sight = |cell: &Cell| cell.cmpge(min).all() && cell.cmple(max).all();
    if grid.cell.min_element() * lens.camera.zoom >= 5.0 {
        let columns = (min.x..=max.x + 1).map(|x| [min.with_x(x), Cell::new(x, max.y + 1)]);
        let rows = (min.y..=max.y + 1).map(|y| [min.with_y(y), Cell::new(max.x + 1, y)]);
        painter.extend(columns.chain(rows).map(|ends| egui::Shape::line_segment(ends.map(corner), style::faint(22))));
    }
    let whole = Rect::from_min_max(corner(Cell::ZERO), corner(grid.size));
    let axes = [
        (Command::MirrorX, [whole.center_top(), whole.center_bottom()]),
        (Command::MirrorY, [whole.left_center(), whole.right_center()]),
    ];
    for (_, ends) in axes.into_iter().filter(|(mirror, _)| session.is_on(mirror)) {
        painter.extend(egui::Shape::dashed_line(&ends, Stroke::new(1.0, style::ACCENT), 6.0, 5.0));
    }
    for (cell, _) in preview.iter().filter(|(cell, ink)| ink.is_none() && in_sight(cell)) {
        painter.rect_filled(cell_rect(*cell), 0.0, style::ERROR.gamma_multiply(0.35));
    }
    let Some(selected) = session.tab().map(|tab| &tab.selection.cells) else { return };
    for &cell in selected.iter().filter(|cell| in_sight(cell)) {
        painter.rect_filled(cell_rect(cell), 0.0, style::ACCENT.gamma_multiply(0.18));
        let sides = [
            (Cell::NEG_X, Cell::ZERO, Cell::Y),
            (Cell::X, Cell::X, Cell::ONE),
            (Cell::NEG_Y, Cell::ZERO, Cell::X),
            (Cell::Y, Cell::Y, Cell::ONE),
        ];
        for (_, from, to) in sides.into_iter().filter(|(beyond, ..)| !selected.contains(&(cell + beyond))) {
            painter.line_segment([corner(cell + from), corner(cell + to)], Stroke::new(1.5, style::ACCENT));
        }
    }
    if let Some(pointer) = pointer.filter(|pointer| grid.contains(pointer.cell) && session.tool.aims_at_cells) {
        painter.rect_stroke(cell_rect(pointer.cell), 0.0, style::faint(200), StrokeKind::Inside);
    }
    if let Some((from, pointer)) = marquee.zip(*pointer) {
        let frame = Rect::from_two_pos(lens.to_screen(from), lens.to_screen(pointer.at));
        painter.rect(frame, 0.0, style::ACCENT.gamma_multiply(0.1), (1.0, style::ACCENT), StrokeKind::Inside);
    }
}

/// Pans and zooms as the pointer asks, and says whether it did.
fn follow_pointer(lens: &mut Lens, ui: &Ui, response: &Response, panning: bool, most_zoom: f32) -> bool {
    let before = lens.camera;
    let mut shift = if panning { response.drag_delta() } else { egui::Vec2::ZERO };
    if let Some(position) = response.hover_pos() {
        let (factor, scrolled) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        let from_middle = position - lens.rect.center();
        let from_middle = Vec2::new(from_middle.x, from_middle.y);
        shift += scrolled;
        if factor != 1.0 {
            // What is under the pointer stays there.
            let zoom = (before.zoom * factor).clamp(0.005, most_zoom);
            lens.camera = Camera { centre: before.centre + from_middle / before.zoom - from_middle / zoom, zoom };
        }
    }
    lens.camera.centre -= Vec2::new(shift.x, shift.y) / lens.camera.zoom;
    lens.camera != before
}

/// Draws an entity's collision shape.
pub fn outline(lens: Lens, painter: &Painter, entity: Entity) {
    if entity.segments_between_ticks(1.0).next().is_some() {
        let stroke =
            Stroke::new((2.0 * entity.thickness() * lens.camera.zoom).max(1.0), style::PATH.gamma_multiply(0.7));
        let on_screen = |ends: [Vec2; 2]| ends.map(|end| lens.to_screen(entity.position() + end));
        return painter
            .extend(entity.segments_between_ticks(1.0).map(|ends| egui::Shape::line_segment(on_screen(ends), stroke)));
    }
    let (rect, rounding) = (lens.rect_around(entity.position(), entity.size()), entity.rounding() * lens.camera.zoom);
    painter.rect_stroke(rect, rounding, Stroke::new(1.0, style::PATH), StrokeKind::Inside);
}

/// Gives the tool each of the frame's pointer events in turn, so that even a click within one frame is whole.
pub fn use_tool(ui: &Ui, cx: &mut ViewContext, lens: Lens, response: &Response, panning: bool) -> Option<Pointer> {
    let (events, modifiers, latest) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
    let pointer_at = |grid: Grid, position, modifiers: egui::Modifiers| {
        let at = lens.to_field(position);
        // Far outside, a line to the pointer would be as long as it is useless.
        let cell = grid.cell_at(at).clamp(-grid.size, 2 * grid.size);
        Pointer { at, cell, shift: modifiers.shift, alt: modifiers.alt, reach: 8.0 / lens.camera.zoom }
    };
    let is_ours = |position| {
        lens.rect.contains(position)
            && !panning
            && ui.ctx().layer_id_at(position) == Some(ui.layer_id())
            && !egui::Popup::is_any_open(ui.ctx())
    };
    let reachable = response.contains_pointer()
        || response.is_pointer_button_down_on()
        || response.drag_stopped()
        || response.clicked();
    let is_painting = cx.session.tool.aims_at_cells;
    for event in events {
        let mut drawing = cx.session.canvas.drawing;
        let (tool, mut target) = cx.session.tool_in_hand(cx.project)?;
        match event {
            egui::Event::PointerButton { pos, button, pressed, modifiers } => {
                let pointer = pointer_at(target.surface.grid(), pos, modifiers);
                match (button, pressed) {
                    (PointerButton::Primary, true) if reachable && is_ours(pos) => {
                        drawing = true;
                        target.project.end_step();
                        tool.press(&mut target, pointer);
                    }
                    (PointerButton::Primary, false) if std::mem::take(&mut drawing) => {
                        tool.release(&mut target, pointer);
                        target.finish();
                        target.options.seed += 1;
                    }
                    (PointerButton::Secondary, true) if reachable && is_ours(pos) => tools::pick(&mut target, pointer),
                    _ => {}
                }
            }
            egui::Event::PointerMoved(pos) if drawing => {
                let pointer = pointer_at(target.surface.grid(), pos, modifiers);
                tool.drag(&mut target, pointer);
            }
            _ => {}
        }
        cx.session.canvas.drawing = drawing;
        // Cells are painted on the level as it starts.
        cx.session.tab_mut()?.playhead.take_if(|_| drawing && is_painting);
    }
    let position = latest.filter(|_| cx.session.canvas.drawing || response.hovered() && !panning)?;
    Some(pointer_at(cx.session.tool_in_hand(cx.project)?.1.surface.grid(), position, modifiers))
}
