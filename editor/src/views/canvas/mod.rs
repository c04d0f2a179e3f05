//! The open level, as the game draws it, to be edited.

mod heat;
mod minimap;
mod overlay;
mod route;
mod toolbar;

use egui::Ui;
use mortar_engine::defs::{Id, Kind};
use mortar_player::{Scene, Show};

use crate::{
    level::{Cell, Item, Layer, LevelView, cells_between},
    session::{Canvas, Lens, Tab},
    tools::{self, Pointer, Strokes},
    ui::{ViewContext, kind_label, viewport},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    toolbar::show(ui, cx);
    let (response, scene) = viewport::screen(ui, &cx.session.canvas);
    cx.session.canvas.scene = Some(scene);
    let aim = viewport::edit(ui, cx, &response, extent(cx.session.level()?, cx.session.tool == tools::PATH))?;
    let (tab, canvas, lens) = (cx.session.tabs.get(cx.session.active)?, &mut cx.session.canvas, aim.lens);
    let level = tab.level.as_ref()?;
    canvas.pointer = aim.pointer.map(|pointer| pointer.at).or(canvas.pointer);
    canvas.readout = readout(level, tab.selection.layer, aim.pointer, lens);
    canvas.flights.update(level, tab.selection.item());
    let Canvas { scene: Some(scene), playhead, .. } = canvas else { return None };
    match tab.playhead.and_then(|seconds| playhead.world_at(level, seconds)) {
        Some(world) => Show::default().draw_whole_field(scene, world, lens.viewport(), |_| {}),
        None => draw_level(scene, tab, level, lens, &aim.preview),
    }
    let painter = ui.painter_at(lens.rect);
    if cx.session.lab.shown_in.is_some_and(|frame| frame + 1 >= ui.ctx().cumulative_pass_nr()) {
        heat::draw(painter.clone(), &mut cx.session.lab, level, lens);
        route::draw(painter.clone(), &cx.session.solving, &mut cx.session.lab, level, lens);
    }
    overlay::draw(&painter, cx, &aim);
    minimap::show(ui, cx, lens)
}

/// The field or, of a large one, what the camera starts on; with room around it for where waves start. That room is
/// there before the first point of a path is put down, or the view would jump under the pointer.
fn extent(level: &LevelView, draws_paths: bool) -> mortar_player::Rect {
    let has_waves = draws_paths || !level.level().spawners.is_empty() || !level.level().paths.is_empty();
    let (centre, size) = if minimap::is_needed(level) {
        (level.world.view(1.0).center(), level.world.view(1.0).size * 1.3)
    } else {
        (level.field() / 2.0, level.field())
    };
    mortar_player::Rect::around(centre, size + if has_waves { 140.0 } else { 20.0 })
}

fn readout(level: &LevelView, layer: Layer, pointer: Option<Pointer>, lens: Lens) -> String {
    let zoom = format!("{:.0}%", lens.camera.zoom * 100.0);
    let Some(Pointer { at, cell, .. }) = pointer else { return zoom };
    let kind = level.grids.name_at(layer, cell).map(|kind| kind_label(level.content(), kind));
    let place = level.grid().contains(cell).then(|| format!("column {}, row {}", cell.x + 1, cell.y + 1));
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
            let beside = [Cell::NEG_Y, Cell::X, Cell::Y, Cell::NEG_X].map(|way| level.grids.kind_at(layer, cell + way));
            return scene.cell(world, view, kind, level.centre_of(cell), beside, opacity);
        }
        // A drop is drawn small, so that the cell that holds it still shows.
        let scale =
            (level.lattice().cell.0 * 0.85 / level.content()[kind].size(level.lattice().cell.0)).min_element().min(1.0);
        scene.kind(world, view, kind, level.centre_of(cell), scale, opacity);
    };
    let [min, max] = lens.cells_in_sight(level.grid());
    let decoration = |layer: Layer| match layer {
        Layer::Extra(index) => level.level().layers.get(index).filter(|layer| layer.decoration),
        _ => None,
    };
    let draw_layer = |scene: &mut Scene, layer: Layer| {
        let opacity = if tab.selection.layer == Layer::Drops && layer != Layer::Drops { 0.55 } else { 1.0 };
        for cell in cells_between(min, max) {
            if let Some(kind) = level.grids.kind_at(layer, cell) {
                draw(scene, layer, kind, cell, opacity);
            }
        }
        decoration(layer).into_iter().flat_map(|it| &it.ornaments).for_each(|it| scene.ornament(world, view, it));
    };
    let shown = level.grids.layers().filter(|layer| !tab.hidden.contains(layer));
    let (behind, in_front): (Vec<_>, Vec<_>) = shown.partition(|&layer| decoration(layer).is_some());
    let scenery = |scene: &mut Scene| behind.iter().for_each(|&layer| draw_layer(scene, layer));
    Show::default().draw_whole_field(scene, world, view, scenery);
    in_front.into_iter().for_each(|layer| draw_layer(scene, layer));
    for (cell, ink) in preview.iter().filter(|(cell, _)| cell.cmpge(min).all() && cell.cmple(max).all()) {
        if let Some(kind) = ink.as_ref().and_then(|ink| level.content().find(ink.kind()?)) {
            draw(scene, tab.selection.layer, kind, *cell, 0.65);
        }
    }
    for marker in level.markers().into_iter().filter(|marker| matches!(marker.item, Item::Spawner(_))) {
        let opacity = if tab.selection.items.contains(&marker.item) { 1.0 } else { 0.5 };
        let scale = (44.0 / marker.size.max_element()).min(1.0);
        if let Some(kind) = marker.kind {
            scene.kind(world, view, kind, marker.at, scale, opacity);
        }
    }
}
