//! A mode as the player first sees it. Its HUD, its things and its touch buttons are dragged there.

use egui::{Align2, Color32, CursorIcon, FontId, Pos2, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;
use glam::Vec2;
use mortar_engine::{
    Run,
    defs::{ActionBinding, Mode},
};
use mortar_player::{Rect, Show};

use crate::{
    level::point_text,
    project::{Place, Project},
    session::{Detail, Lens},
    ui::{Slot, ViewContext, style, templates, title, viewport},
};

/// Something that can be dragged.
struct Handle {
    label: String,
    outline: egui::Rect,
    /// Its `at`, and the points on the screen to a px of that.
    at: Vec2,
    zoom: f32,
    holder: Holder,
}

/// What has the `at`.
enum Holder {
    Item(Detail),
    Record(Place),
}

pub fn show(ui: &mut Ui, cx: &mut ViewContext, file: &str) -> Option<()> {
    let (content, id) = (cx.project.content().clone(), cx.project.definition(file)?.id.clone());
    let mode = &content[content.find::<Mode>(&id)?];
    let level = templates::model_level(cx.project, &id);
    ui.horizontal(|ui| toolbar(ui, cx, file, mode));
    let (response, mut scene) = viewport::screen(ui, &cx.session.canvas);
    let (lens, run) = (
        viewport::fit(ui, Rect::of_view(mode), response.rect),
        cx.session.preview.screen.run(&content, &id, level.as_deref())?,
    );
    Show::default().draw(&mut scene, run, lens.viewport(), 1.0);
    let mut handles = handles(run, lens);
    cx.session.canvas.scene = Some(scene);
    // What is small lies on top, where it can be reached.
    handles.sort_by(|a, b| b.outline.area().total_cmp(&a.outline.area()));
    for handle in handles {
        drag(ui, cx, file, &handle, lens.rect);
    }
    Some(())
}

fn toolbar(ui: &mut Ui, cx: &mut ViewContext, file: &str, mode: &Mode) -> Option<()> {
    let is_clicked = ui.button(format!("{} Add a text", icon::PLUS)).clicked();
    ui.add(egui::Label::new(egui::RichText::new("Drag parts of the HUD, and what the mode places.").weak()).truncate());
    if is_clicked {
        let name =
            (1..).map(|number| format!("text_{number}")).find(|name| mode.hud.iter().all(|part| part.name != *name))?;
        let part = format!(
            "(name: \"{name}\", at: {}, align: Center, show: Text(\"{{name}}\", 22))",
            point_text(mode.field.0 / 2.0)
        );
        cx.project.begin("Add to the HUD");
        Slot::of_field(cx.project, file, "hud")?.push(cx.project, part);
        cx.session.tab_mut()?.detail = Some(Detail { list: "hud", index: mode.hud.len() });
    }
    Some(())
}

fn handles(run: &Run, lens: Lens) -> Vec<Handle> {
    let (world, mode, content) = (run.world(), run.world().mode(), run.world().content());
    let handle = |label: String, lens: Lens, outline: Rect, at, holder| Handle {
        label,
        outline: lens.rect_around(outline.centre(), outline.size()).expand(2.0),
        at,
        zoom: lens.camera.zoom,
        holder,
    };
    let mut handles = Vec::new();
    for (index, part) in mode.hud.iter().enumerate() {
        let label = if part.name.is_empty() { format!("Part {}", index + 1) } else { title(&part.name) };
        let outline = Show::default().outline_of(run, part);
        handles.push(handle(label, lens, outline, part.at.0, Holder::Item(Detail { list: "hud", index })));
    }
    for (index, thing) in mode.script.things.iter().enumerate() {
        let (kind, holder) = (&content[thing.kind], Holder::Item(Detail { list: "things", index }));
        if kind.look.sprite.is_some() && thing.path.is_none() {
            let label = format!(
                "Start of {}",
                if kind.name.is_empty() { content.about(thing.kind).name() } else { &kind.name }
            );
            let outline = Rect::around(thing.at.0, kind.size(world.lattice().cell.0));
            handles.push(handle(label, lens.through_camera(world, 1.0), outline, thing.at.0, holder));
        }
    }
    let mut bindings: Vec<(Place, &ActionBinding)> = Vec::new();
    bindings.extend(mode.actions.iter().map(|(name, it)| (Place::field("actions").key(content.spelling(*name)), it)));
    for (name, axis) in mode.axes.iter() {
        let place = Place::field("axes").key(content.spelling(*name));
        bindings.extend([(place.then("negative"), &axis.negative), (place.then("positive"), &axis.positive)]);
    }
    for (place, button) in
        bindings.into_iter().filter_map(|(place, it)| Some((place.then("touch"), it.touch.as_ref()?)))
    {
        let outline = Rect::around(button.at.0, Vec2::splat(2.0 * button.radius.0));
        handles.push(handle(format!("Touch: {}", button.label), lens, outline, button.at.0, Holder::Record(place)));
    }
    handles
}

fn drag(ui: &Ui, cx: &mut ViewContext, file: &str, handle: &Handle, screen: egui::Rect) -> Option<()> {
    let (id, detail) = match &handle.holder {
        Holder::Item(detail) => (ui.id().with((detail.list, detail.index)), Some(*detail)),
        Holder::Record(place) => (ui.id().with(place), None),
    };
    let response =
        ui.interact(handle.outline.intersect(screen), id, Sense::click_and_drag()).on_hover_cursor(CursorIcon::Grab);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &handle.label));
    let tab = cx.session.tab_mut()?;
    if response.clicked() || response.drag_started() {
        tab.detail = detail;
        let pressed = ui.input(|input| input.pointer.press_origin()).unwrap_or_default();
        ui.data_mut(|data| data.insert_temp(id, (pressed, handle.at)));
    }
    let is_picked = detail.is_some() && tab.detail == detail;
    let (painter, is_lit) = (ui.painter_at(screen), response.hovered() || response.dragged());
    let stroke = if is_picked { (2.0, style::ACCENT).into() } else { style::faint(if is_lit { 255 } else { 130 }) };
    let rounding = if detail.is_some() { 3.0 } else { handle.outline.width() / 2.0 };
    // The dark line keeps it legible on a light sky.
    painter.rect_stroke(handle.outline, rounding, (1.0, Color32::from_black_alpha(110)), StrokeKind::Inside);
    painter.rect_stroke(handle.outline, rounding, stroke, StrokeKind::Outside);
    if is_lit || detail.is_none() {
        let galley = painter.layout_no_wrap(handle.label.clone(), FontId::proportional(11.0), Color32::WHITE);
        let place = Align2::CENTER_TOP.anchor_size(handle.outline.center_bottom() + vec2(0.0, 4.0), galley.size());
        let place =
            place.translate(screen.shrink2(place.size() / 2.0 + vec2(3.0, 3.0)).clamp(place.center()) - place.center());
        painter.rect_filled(place.expand(2.0), 3.0, Color32::from_black_alpha(200));
        painter.galley(place.min, galley, Color32::WHITE);
    }
    let pointer = response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())?;
    let (pressed, from): (Pos2, Vec2) = ui.data(|data| data.get_temp(id))?;
    let to = (from + Vec2::new(pointer.x - pressed.x, pointer.y - pressed.y) / handle.zoom).round();
    let mut slot = holder_slot(cx.project, file, &handle.holder)?;
    cx.project.begin(format!("Move {}", handle.label.to_lowercase()));
    if let Some(Detail { list, .. }) = detail.filter(|_| slot.is_locked()) {
        // Its copy comes last in the list, which would pull it from under the pointer, so that waits for the drop.
        painter.rect_stroke(handle.outline.translate(pointer - pressed), 3.0, stroke, StrokeKind::Outside);
        response.drag_stopped().then(|| slot.take_over(cx.project))?;
        slot = Slot::of_field(cx.project, file, list)?.items().pop()?;
        cx.session.tab_mut()?.detail = None;
    }
    slot.at(&Place::field("at"))?.set(cx.project, &point_text(to));
    Some(())
}

fn holder_slot(project: &mut Project, file: &str, holder: &Holder) -> Option<Slot> {
    match holder {
        Holder::Item(Detail { list, index }) => Slot::of_field(project, file, list)?.items().into_iter().nth(*index),
        Holder::Record(place) => Slot::of_file(project, file)?.at(place),
    }
}
