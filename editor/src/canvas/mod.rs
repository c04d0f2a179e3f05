//! The middle of the editor: the open files' tabs, and the level as the game draws it.

mod definition;
mod flights;
mod lens;
mod overlay;
mod toolbar;

use egui::{Color32, CursorIcon, Key, PointerButton, Response, Sense, TextureId, Ui, pos2};
use glam::Vec2;
use mortar_engine::defs::{Id, Kind};
use mortar_player::{Scene, Show};

use self::flights::Flights;
pub use self::{
    lens::{Camera, Lens},
    toolbar::{command_button, play_button},
};
use crate::{
    app::{Tab, Workspace},
    form::Slot,
    lab,
    level::{Cell, Layer, LevelView, cells_between},
    panes, playtest,
    tools::{self, Pointer, Strokes},
    widgets::kind_label,
};

#[derive(Default)]
pub struct Canvas {
    /// What the scene will be drawn on, and its size in pixels.
    pub texture: Option<(TextureId, [u32; 2])>,
    pub scene: Option<Scene>,
    pub lens: Option<Lens>,
    /// Where in the field the pointer last was.
    pub pointer: Option<Vec2>,
    /// What is under it, for the status bar.
    pub readout: String,
    /// Whether the active tab has yet to be scrolled into view.
    pub seeks_tab: bool,
    drawing: bool,
    flights: Flights,
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    toolbar::tabs(ui, workspace);
    let Some(tab) = workspace.tab() else {
        ui.centered_and_justified(|ui| ui.weak("Choose something in the Pack pane, or make a level with Ctrl+N."));
        return;
    };
    let file = tab.file.clone();
    if workspace.is_playing_on_canvas() {
        playtest::show(ui, workspace);
        return;
    }
    if panes::text::has_focus(ui, &file) {
        return panes::text::show_under_problems(ui, workspace, &file);
    }
    if tab.level.is_none() {
        let is_readable = !LevelView::is_for(&file) && workspace.project.parsed(&file).problems.is_empty();
        return match Slot::of_file(&mut workspace.project, &file).filter(|_| is_readable) {
            Some(whole) => definition::show(ui, workspace, &file, &whole),
            None => panes::text::show_under_problems(ui, workspace, &file),
        };
    }
    toolbar::tools(ui, workspace);
    let (response, mut scene) = screen(ui, &workspace.canvas);
    edit(ui, workspace, response.rect, &response, &mut scene);
    workspace.canvas.scene = Some(scene);
}

/// Works the tool in hand on the level's file, while something else is on the canvas.
pub fn paint_through(ui: &Ui, workspace: &mut Workspace, lens: Lens, response: &Response) -> Option<()> {
    let pointer = use_tool(ui, workspace, lens, response, false)?;
    let level = workspace.level().filter(|level| level.sheet.contains(pointer.cell))?;
    let cell = lens.rect_around(level.centre_of(pointer.cell), level.lattice().cell.0);
    ui.painter_at(lens.rect).rect_stroke(cell, 0.0, (1.0, Color32::WHITE), egui::StrokeKind::Inside);
    ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    Some(())
}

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

fn edit(ui: &Ui, workspace: &mut Workspace, rect: egui::Rect, response: &Response, scene: &mut Scene) -> Option<()> {
    let draws_paths = workspace.tool == tools::PATH;
    let Tab { level, camera, .. } = workspace.tab_mut()?;
    let mut lens = Lens::fitting(ui, extent(level.as_ref()?, draws_paths), rect);
    lens.camera = camera.unwrap_or(lens.camera);
    let panning =
        ui.input(|input| input.key_down(Key::Space) || input.pointer.middle_down()) && !ui.ctx().text_edit_focused();
    if lens.follow_pointer(ui, response, panning) {
        *camera = Some(lens.camera);
    }
    workspace.canvas.lens = Some(lens);
    if response.hovered() {
        ui.ctx().set_cursor_icon(if panning { CursorIcon::Grab } else { CursorIcon::Crosshair });
    }
    let pointer = use_tool(ui, workspace, lens, response, panning);
    let (tool, bench) = workspace.tool_and_bench()?;
    let preview = pointer.map_or(Strokes::new(), |pointer| tool.preview(&bench, pointer));
    workspace.canvas.pointer = pointer.map(|pointer| pointer.at).or(workspace.canvas.pointer);

    let tab = workspace.tabs.get(workspace.active)?;
    let level = tab.level.as_ref()?;
    workspace.canvas.readout = readout(level, tab.selection.layer, pointer, lens);
    workspace.canvas.flights.update(level, tab.selection.item.as_ref());
    draw_level(scene, tab, level, lens, &preview);
    lab::draw_heat(ui.painter_at(rect), &mut workspace.lab, level, lens);
    overlay::draw(&ui.painter_at(rect), workspace, lens, &preview, pointer.map(|pointer| pointer.cell));
    Some(())
}

/// The field, with room around it for where waves start. That room is there before the first point of a path is
/// put down, or the view would jump under the pointer.
fn extent(level: &LevelView, draws_paths: bool) -> mortar_player::Rect {
    let has_waves = draws_paths || !level.level().spawners.is_empty() || !level.level().paths.is_empty();
    mortar_player::Rect::around(level.field() / 2.0, level.field() + if has_waves { 140.0 } else { 20.0 })
}

/// Gives the tool each of the frame's pointer events in turn, so that even a click within one frame is whole.
fn use_tool(ui: &Ui, workspace: &mut Workspace, lens: Lens, response: &Response, panning: bool) -> Option<Pointer> {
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
        let mut drawing = workspace.canvas.drawing;
        let (tool, mut bench) = workspace.tool_and_bench()?;
        match event {
            egui::Event::PointerButton { pos, button, pressed, modifiers } => {
                let pointer = pointer_at(bench.level, pos, modifiers);
                match (button, pressed) {
                    (PointerButton::Primary, true) if reachable && is_ours(pos) => {
                        drawing = true;
                        bench.project.end_gesture();
                        tool.press(&mut bench, pointer);
                    }
                    (PointerButton::Primary, false) if std::mem::take(&mut drawing) => {
                        tool.release(&mut bench, pointer);
                        bench.project.end_gesture();
                        bench.kit.luck += 1;
                    }
                    (PointerButton::Secondary, true) if reachable && is_ours(pos) => tools::pick(&mut bench, pointer),
                    _ => {}
                }
            }
            egui::Event::PointerMoved(pos) if drawing => {
                let pointer = pointer_at(bench.level, pos, modifiers);
                tool.drag(&mut bench, pointer);
            }
            _ => {}
        }
        workspace.canvas.drawing = drawing;
    }
    let position = latest.filter(|_| workspace.canvas.drawing || response.hovered() && !panning)?;
    Some(pointer_at(workspace.level()?, position, modifiers))
}

fn readout(level: &LevelView, layer: Layer, pointer: Option<Pointer>, lens: Lens) -> String {
    let zoom = format!("{:.0}%", lens.camera.zoom * 100.0);
    let Some(Pointer { at, cell, .. }) = pointer else { return zoom };
    let kind = level.sheet.name_at(layer, cell).map(|kind| kind_label(level.content(), kind));
    let place = level.sheet.contains(cell).then(|| format!("column {}, row {}", cell.x + 1, cell.y + 1));
    [kind, place, Some(format!("{:.0}, {:.0} px", at.x, at.y)), Some(zoom)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("   ·   ")
}

fn draw_level(scene: &mut Scene, tab: &Tab, level: &LevelView, lens: Lens, preview: &Strokes) {
    let (world, view) = (&level.world, lens.viewport());
    Show::default().draw_field(scene, world, view, 1.0);
    let mut draw = |layer: Layer, kind: Id<Kind>, cell: Cell, opacity: f32| {
        let size = level.content()[kind].size(level.lattice().cell.0);
        // A drop is drawn small, so that the cell that holds it still shows.
        let scale =
            if layer == Layer::Drops { (level.lattice().cell.0 * 0.85 / size).min_element().min(1.0) } else { 1.0 };
        scene.kind(world, view, kind, level.centre_of(cell), scale, opacity);
    };
    let [min, max] = lens.cells_in_sight(level);
    for layer in level.sheet.layers().filter(|layer| !tab.hidden.contains(layer)) {
        let opacity = if tab.selection.layer == Layer::Drops && layer != Layer::Drops { 0.55 } else { 1.0 };
        for cell in cells_between(min, max) {
            if let Some(kind) = level.sheet.kind_at(layer, cell) {
                draw(layer, kind, cell, opacity);
            }
        }
    }
    for (cell, kind) in preview.iter().filter(|(cell, _)| cell.cmpge(min).all() && cell.cmple(max).all()) {
        if let Some(kind) = kind.as_ref().and_then(|kind| level.content().find(kind)) {
            draw(tab.selection.layer, kind, *cell, 0.65);
        }
    }
    for marker in level.markers().into_iter().filter(|marker| matches!(marker.item, crate::level::Item::Spawner(_))) {
        let opacity = if tab.selection.item.as_ref() == Some(&marker.item) { 1.0 } else { 0.5 };
        let scale = (44.0 / marker.size.max_element()).min(1.0);
        if let Some(kind) = marker.kind {
            scene.kind(world, view, kind, marker.at, scale, opacity);
        }
    }
}
