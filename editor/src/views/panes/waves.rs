//! The level's spawners along a time strip. Dragging one changes when it starts.

use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};
use egui_phosphor::regular as icon;
use mortar_engine::defs::Spawner;

use crate::{
    level::Item,
    session::{Command, Playhead, Tab},
    tools,
    ui::{ViewContext, style, tile_face},
};

const LANE: f32 = 22.0;
const RULER: f32 = 16.0;
/// The least width of a wave, in which its picture fits.
const STUB: f32 = 30.0;

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(level) = cx.session.level() else { return };
    let (content, id, file) = (level.content().clone(), level.world.level(), level.file.clone());
    let (spawners, selected) =
        (&content[id].spawners, cx.session.tab().map_or(Vec::new(), |tab| tab.selection.items.clone()));
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| buttons(ui, cx, matches!(selected[..], [Item::Spawner(_)])));
        let (corner, width) = (ui.cursor().min, ui.available_width() - 8.0);
        // The scale stays as it is during a drag, or the wave would run away from the pointer.
        let span = spawners.iter().map(|spawner| end(spawner).unwrap_or(spawner.start.get())).fold(20.0, f32::max)
            * 1.15
            + 2.0;
        let memory = ui.id().with("span");
        let span = ui.data(|data| data.get_temp(memory)).filter(|_| ui.ctx().dragged_id().is_some()).unwrap_or(span);
        ui.data_mut(|data| data.insert_temp(memory, span));
        let x_of = |seconds: f32| corner.x + seconds / span * width;

        let mut lanes: Vec<f32> = Vec::new();
        let mut order: Vec<_> = spawners.iter().enumerate().collect();
        order.sort_by_key(|(_, spawner)| spawner.start);
        for (index, spawner) in order {
            let left = x_of(spawner.start.get());
            let right = end(spawner).map_or(corner.x + width, x_of).max(left + STUB);
            let lane = lanes.iter().position(|&taken| taken + 2.0 <= left).unwrap_or(lanes.len());
            lanes.resize(lanes.len().max(lane + 1), 0.0);
            lanes[lane] = right;
            let rect = Rect::from_min_size(
                pos2(left, corner.y + RULER + lane as f32 * (LANE + 2.0)),
                vec2(right - left, LANE),
            );
            let kind = spawner.pattern.candidates(&content).next().map(|(kind, _)| kind);
            let response = wave(ui, rect, index, spawner, selected.contains(&Item::Spawner(index)));
            if let Some(kind) = kind {
                let stub = Rect::from_min_size(rect.min, vec2(STUB, LANE));
                cx.pictures.kind(ui.painter(), stub.shrink(2.0), &content, kind);
            }
            if response.drag_started() || response.clicked() {
                let adds = ui.input(|input| input.modifiers.shift);
                let others = selected.iter().filter(|item| adds && **item != Item::Spawner(index)).cloned();
                cx.session
                    .tab_mut()
                    .into_iter()
                    .for_each(|tab| tab.selection.choose(others.clone().chain([Item::Spawner(index)])));
                cx.session.take_tool(tools::PLACE);
            }
            let grip = ui.id().with("grip");
            if response.drag_started() {
                let pressed = ui.input(|input| input.pointer.press_origin()).map_or(left, |origin| origin.x);
                ui.data_mut(|data| data.insert_temp(grip, pressed - left));
            }
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                let x = pointer.x - ui.data(|data| data.get_temp(grip)).unwrap_or(0.0);
                let start = ((x - corner.x) / width * span * 4.0).round().clamp(0.0, 4.0 * 86_400.0) / 4.0;
                cx.project.begin("Move a wave");
                cx.project.set(&file, &Item::Spawner(index).place().then("start"), &start.to_string());
            }
        }
        let height = (RULER + lanes.len() as f32 * (LANE + 2.0)).max(ui.available_height() - 4.0);
        ruler(ui, Rect::from_min_size(corner, vec2(width, height)), span);
        playhead(ui, cx, Rect::from_min_size(corner, vec2(width, height)), span);
        ui.allocate_space(vec2(width, height));
    });
}

/// Dragged along the ruler, it has the canvas show that moment.
fn playhead(ui: &Ui, cx: &mut ViewContext, strip: Rect, span: f32) {
    let Some(Tab { playhead, .. }) = cx.session.tab_mut() else { return };
    let response =
        ui.interact(strip.with_max_y(strip.top() + RULER), ui.id().with("playhead"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Playhead"));
    if let Some(pointer) = response.interact_pointer_pos() {
        let seconds = (pointer.x - strip.left()) / strip.width() * span;
        *playhead = Some(seconds.min(span).min(Playhead::LATEST_SECOND)).filter(|&seconds| seconds > 0.0);
    }
    response.on_hover_text("Drag here to see the level at that moment, with nobody playing. Escape goes back.");
    let x = strip.left() + playhead.unwrap_or(0.0) / span * strip.width();
    let tip = [pos2(x - 5.0, strip.top()), pos2(x + 5.0, strip.top()), pos2(x, strip.top() + 9.0)];
    ui.painter().add(egui::Shape::convex_polygon(tip.to_vec(), style::ACCENT, Stroke::NONE));
    if let Some(seconds) = playhead {
        ui.painter().vline(x, strip.y_range(), Stroke::new(1.5, style::ACCENT));
        cx.session.canvas.readout = format!("{seconds:.1} s into the level");
    }
}

/// When its last spawn is; `None` if it has no last.
fn end(spawner: &Spawner) -> Option<f32> {
    spawner.times.map(|times| spawner.start.get() + spawner.every.get() * times.0.saturating_sub(1) as f32)
}

fn buttons(ui: &mut Ui, cx: &mut ViewContext, has_selected: bool) {
    let add =
        ui.add_enabled(cx.session.options.kind().is_some(), egui::Button::new(format!("{} Add a wave", icon::PLUS)));
    let add = add.on_hover_text("Of the kind chosen in the palette, along the path that is selected or was just drawn");
    if add.on_disabled_hover_text("Choose a kind in the palette first").clicked() {
        cx.session.commands.push(Command::AddWave);
    }
    let play = ui.add_enabled(has_selected, egui::Button::new(format!("{} From here", icon::PLAY)));
    if play.on_hover_text(Command::PlayFromWave.tip(ui.ctx())).clicked() {
        cx.session.commands.push(Command::PlayFromWave);
    }
}

fn wave(ui: &Ui, rect: Rect, index: usize, spawner: &Spawner, selected: bool) -> egui::Response {
    let response = ui.interact(rect, ui.id().with(index), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, format!("Wave {}", index + 1)));
    let waits = !spawner.when.is_empty();
    let fill = if waits { Color32::from_rgb(96, 66, 130) } else { Color32::from_rgb(44, 84, 130) };
    tile_face(ui, rect, fill, selected);
    let count = spawner
        .times
        .map_or("endless".to_owned(), |times| format!("×{}", u64::from(times.0) * u64::from(spawner.pattern.count.0)));
    if rect.width() > STUB + 8.0 * count.len() as f32 {
        let after_stub = rect.left_center() + vec2(STUB, 0.0);
        ui.painter().text(after_stub, Align2::LEFT_CENTER, &count, FontId::proportional(11.0), Color32::WHITE);
    }
    let when = if waits { "after its conditions hold" } else { "into the level" };
    response.on_hover_text(format!("{} {count}, from {} s {when}", spawner.name, spawner.start.get()).trim().to_owned())
}

fn ruler(ui: &Ui, rect: Rect, span: f32) {
    let step = [1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0, 1800.0]
        .into_iter()
        .find(|step| step / span * rect.width() > 44.0)
        .unwrap_or(span);
    for seconds in (0..=(span / step) as usize).map(|mark| mark as f32 * step) {
        let x = rect.left() + seconds / span * rect.width();
        ui.painter().vline(x, rect.y_range(), Stroke::new(1.0, Color32::from_white_alpha(14)));
        let (font, colour) = (FontId::proportional(10.0), ui.visuals().weak_text_color());
        ui.painter().text(pos2(x + 3.0, rect.top()), Align2::LEFT_TOP, format!("{seconds} s"), font, colour);
    }
}
