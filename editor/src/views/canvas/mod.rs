//! The open level, as the game draws it, to be edited.

mod heat;
mod minimap;
mod overlay;
mod route;
mod toolbar;

use egui::{CursorIcon, Key, Ui};
use mortar_engine::defs::{Id, Kind};
use mortar_player::{Scene, Show};

use crate::{
    level::{Cell, Item, Layer, LevelView, cells_between},
    session::{Lens, Tab},
    tools::{self, Pointer, Strokes},
    ui::{ViewContext, kind_label, viewport},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    toolbar::show(ui, cx);
    let (response, scene) = viewport::screen(ui, &cx.session.canvas);
    cx.session.canvas.scene = Some(scene);
    let (rect, draws_paths) = (response.rect, cx.session.tool == tools::PATH);
    let Tab { level, camera, .. } = cx.session.tab_mut()?;
    let mut lens = viewport::fit(ui, extent(level.as_ref()?, draws_paths), rect);
    lens.camera = camera.unwrap_or(lens.camera);
    let panning =
        ui.input(|input| input.key_down(Key::Space) || input.pointer.middle_down()) && !ui.ctx().text_edit_focused();
    if viewport::follow_pointer(&mut lens, ui, &response, panning) {
        *camera = Some(lens.camera);
    }
    cx.session.canvas.lens = Some(lens);
    if response.hovered() {
        ui.ctx().set_cursor_icon(if panning { CursorIcon::Grab } else { CursorIcon::Crosshair });
    }
    let pointer = viewport::use_tool(ui, cx, lens, &response, panning);
    let (tool, target) = cx.session.tool_in_hand(cx.project)?;
    let preview = pointer.map_or(Strokes::new(), |pointer| tool.preview(&target, pointer));
    cx.session.canvas.pointer = pointer.map(|pointer| pointer.at).or(cx.session.canvas.pointer);

    let tab = cx.session.tabs.get(cx.session.active)?;
    let level = tab.level.as_ref()?;
    cx.session.canvas.readout = readout(level, tab.selection.layer, pointer, lens);
    cx.session.canvas.flights.update(level, tab.selection.item.as_ref());
    draw_level(cx.session.canvas.scene.as_mut()?, tab, level, lens, &preview);
    heat::draw(ui.painter_at(rect), &mut cx.session.lab, level, lens);
    route::draw(ui.painter_at(rect), &cx.session.solving, &mut cx.session.lab, level, lens);
    overlay::draw(&ui.painter_at(rect), cx, lens, &preview, pointer.map(|pointer| pointer.cell));
    minimap::show(ui, cx, lens)
}

/// The field or, of a large one, what the camera starts on; with room around it for where waves start. That room is
/// there before the first point of a path is put down, or the view would jump under the pointer.
fn extent(level: &LevelView, draws_paths: bool) -> mortar_player::Rect {
    let has_waves = draws_paths || !level.level().spawners.is_empty() || !level.level().paths.is_empty();
    let (centre, size) = if minimap::is_needed(level) {
        (level.world.view(1.0).centre(), level.world.view(1.0).size * 1.3)
    } else {
        (level.field() / 2.0, level.field())
    };
    mortar_player::Rect::around(centre, size + if has_waves { 140.0 } else { 20.0 })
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
    let draw = |scene: &mut Scene, layer: Layer, kind: Id<Kind>, cell: Cell, opacity: f32| {
        if layer != Layer::Drops {
            let beside = [Cell::NEG_Y, Cell::X, Cell::Y, Cell::NEG_X].map(|way| level.sheet.kind_at(layer, cell + way));
            return scene.cell(world, view, kind, level.centre_of(cell), beside, opacity);
        }
        // A drop is drawn small, so that the cell that holds it still shows.
        let scale =
            (level.lattice().cell.0 * 0.85 / level.content()[kind].size(level.lattice().cell.0)).min_element().min(1.0);
        scene.kind(world, view, kind, level.centre_of(cell), scale, opacity);
    };
    let [min, max] = lens.cells_in_sight(level);
    let decoration = |layer: Layer| match layer {
        Layer::Extra(index) => level.level().layers.get(index).filter(|layer| layer.decoration),
        _ => None,
    };
    let draw_layer = |scene: &mut Scene, layer: Layer| {
        let opacity = if tab.selection.layer == Layer::Drops && layer != Layer::Drops { 0.55 } else { 1.0 };
        for cell in cells_between(min, max) {
            if let Some(kind) = level.sheet.kind_at(layer, cell) {
                draw(scene, layer, kind, cell, opacity);
            }
        }
        decoration(layer).into_iter().flat_map(|it| &it.ornaments).for_each(|it| scene.ornament(world, view, it));
    };
    let shown = level.sheet.layers().filter(|layer| !tab.hidden.contains(layer));
    let (behind, in_front): (Vec<_>, Vec<_>) = shown.partition(|&layer| decoration(layer).is_some());
    let scenery = |scene: &mut Scene| behind.iter().for_each(|&layer| draw_layer(scene, layer));
    Show::default().draw_whole_field(scene, world, view, scenery);
    in_front.into_iter().for_each(|layer| draw_layer(scene, layer));
    for (cell, kind) in preview.iter().filter(|(cell, _)| cell.cmpge(min).all() && cell.cmple(max).all()) {
        if let Some(kind) = kind.as_ref().and_then(|kind| level.content().find(kind)) {
            draw(scene, tab.selection.layer, kind, *cell, 0.65);
        }
    }
    for marker in level.markers().into_iter().filter(|marker| matches!(marker.item, Item::Spawner(_))) {
        let opacity = if tab.selection.item.as_ref() == Some(&marker.item) { 1.0 } else { 0.5 };
        let scale = (44.0 / marker.size.max_element()).min(1.0);
        if let Some(kind) = marker.kind {
            scene.kind(world, view, kind, marker.at, scale, opacity);
        }
    }
}
