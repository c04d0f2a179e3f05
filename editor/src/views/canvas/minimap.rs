//! The whole of a large level in a corner of the canvas. A click on it goes there.

use egui::{Area, Color32, Order, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use glam::Vec2;

use crate::{
    level::LevelView,
    session::{Camera, Lens},
    ui::{ViewContext, style},
};

const LARGEST: Vec2 = Vec2::new(300.0, 130.0);
/// A level that is much longer than it is high is stretched to this.
const THINNEST: f32 = 36.0;

pub fn is_needed(level: &LevelView) -> bool {
    level.field().cmpgt(level.world.mode().field.0 * 1.5).any()
}

pub fn show(ui: &Ui, cx: &mut ViewContext, lens: Lens) -> Option<()> {
    let tab = cx.session.tab_mut()?;
    let level = tab.level.as_ref().filter(|level| is_needed(level))?;
    let (field, room) = (level.field(), LARGEST.min(Vec2::new(lens.rect.width(), lens.rect.height()) * 0.45));
    let size = (field * (room / field).min_element()).max(Vec2::splat(THINNEST));
    let corner = lens.rect.right_top() + vec2(-size.x - 10.0, 10.0);
    // In a layer of its own, so that the tool in hand does not hear its clicks.
    let chosen = Area::new(ui.id().with("minimap")).order(Order::Middle).fixed_pos(corner).show(ui.ctx(), |ui| {
        let (response, painter) = ui.allocate_painter(vec2(size.x, size.y), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Minimap"));
        cx.pictures.map(&painter, response.rect, level.content(), level.world.level());
        let on_map = |place: Vec2| response.rect.min + egui::Vec2::from((place / field * size).to_array());
        let seen = Rect::from_min_max(on_map(lens.to_field(lens.rect.min)), on_map(lens.to_field(lens.rect.max)));
        painter.rect_stroke(response.rect, 0.0, Stroke::new(1.0, Color32::GRAY), StrokeKind::Inside);
        painter.rect_stroke(seen.intersect(response.rect), 0.0, Stroke::new(1.5, style::ACCENT), StrokeKind::Inside);
        let pointed = response.interact_pointer_pos()?.clamp(response.rect.min, response.rect.max) - response.rect.min;
        Some(Vec2::new(pointed.x, pointed.y) / size * field)
    });
    tab.camera = Some(Camera { centre: chosen.inner?, ..lens.camera });
    Some(())
}
