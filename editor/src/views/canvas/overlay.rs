//! What the editor draws over the level: the grid, the selection, paths, markers and problems.

use egui::{Align2, Color32, FontId, Painter, Shape, Stroke, StrokeKind, vec2};
use egui_phosphor::regular as icon;
use glam::Vec2;

use crate::{
    level::{Item, LevelView},
    session::Lens,
    tools,
    ui::{
        ViewContext,
        style::{self, faint},
        viewport::{self, Aim},
    },
};

pub fn draw(painter: &Painter, cx: &ViewContext, aim: &Aim) -> Option<()> {
    let (tab, level) = cx.session.tab().and_then(|tab| Some((tab, tab.level.as_ref()?)))?;
    let (selection, lens) = (&tab.selection, aim.lens);
    painter.rect_stroke(lens.rect_around(level.field() / 2.0, level.field()), 0.0, faint(90), StrokeKind::Outside);
    if level.world.has_camera() {
        let (view, colour) = (level.world.view(1.0), Color32::from_white_alpha(150));
        let frame = lens.rect_around(view.center(), view.size);
        let corners =
            [frame.left_top(), frame.right_top(), frame.right_bottom(), frame.left_bottom(), frame.left_top()];
        // The dark line and plate keep these legible on a light sky.
        painter.add(Shape::line(corners.to_vec(), Stroke::new(1.5, Color32::from_black_alpha(160))));
        painter.extend(Shape::dashed_line(&corners, Stroke::new(1.5, colour), 8.0, 6.0));
        painter.rect_filled(
            egui::Rect::from_min_size(frame.left_top(), vec2(126.0, 22.0)),
            0.0,
            Color32::from_black_alpha(160),
        );
        painter.text(
            frame.left_top() + vec2(6.0, 4.0),
            Align2::LEFT_TOP,
            "Camera at the start",
            FontId::proportional(12.0),
            colour,
        );
    }
    viewport::draw_grid(painter, cx.session, level.grid(), aim);
    paths(painter, level, lens, &selection.items, cx.session.tool == tools::PATH);
    for point in cx.session.canvas.flights.tracks.iter().flatten() {
        painter.circle_filled(lens.to_screen(*point), 1.6, style::SPAWNER);
    }
    for marker in level.markers() {
        let (selected, is_spawner) = (selection.items.contains(&marker.item), matches!(marker.item, Item::Spawner(_)));
        let stroke = if selected {
            Stroke::new(2.0, style::ACCENT)
        } else if is_spawner {
            Stroke::new(1.0, style::SPAWNER)
        } else {
            faint(110)
        };
        let outline = lens.rect_around(marker.at, marker.size).expand(2.0);
        match is_spawner {
            true => painter.circle_stroke(lens.to_screen(marker.at), (26.0 * lens.camera.zoom).max(8.0), stroke),
            false => painter.rect_stroke(outline, 3.0, stroke, StrokeKind::Outside),
        };
    }
    let places =
        cx.session.findings.of_levels().filter(|(file, _)| *file == tab.file).flat_map(|(_, finding)| &finding.places);
    for place in places.map(|&place| lens.to_screen(place)).filter(|&place| lens.rect.contains(place)).take(400) {
        painter.circle_filled(place, 8.0, Color32::from_black_alpha(210));
        painter.text(place, Align2::CENTER_CENTER, icon::WARNING, FontId::proportional(12.0), style::ACCENT);
    }
    Some(())
}

fn paths(painter: &Painter, level: &LevelView, lens: Lens, selected: &[Item], with_handles: bool) {
    let waves =
        level.level().spawners.iter().enumerate().filter(|(index, _)| selected.contains(&Item::Spawner(*index)));
    let followed: Vec<_> = waves.filter_map(|(_, wave)| Some(level.content().spelling(wave.pattern.path?))).collect();
    for (name, path, origin) in level.paths() {
        let is_bright = with_handles || followed.contains(&name);
        let is_selected = selected.contains(&Item::Path(name.to_owned()));
        let colour =
            if is_selected { style::ACCENT } else { style::PATH.gamma_multiply(if is_bright { 1.0 } else { 0.45 }) };
        let on_screen = |point: Vec2| lens.to_screen(origin + point);
        let pieces = (path.length() / 6.0).clamp(1.0, 2000.0) as usize;
        let line: Vec<_> =
            (0..=pieces).map(|piece| on_screen(path.point_at(path.length() * piece as f32 / pieces as f32))).collect();
        if let [.., before, end] = line[..] {
            let way = (end - before).normalized() * 9.0;
            painter.line(
                vec![end - way + way.rot90() * 0.6, end, end - way - way.rot90() * 0.6],
                Stroke::new(1.5, colour),
            );
        }
        painter.line(line, Stroke::new(1.5, colour));
        if with_handles || is_selected {
            for point in &path.points {
                painter.circle(on_screen(point.0), 4.0, Color32::BLACK, (1.5, colour));
            }
            let corner = on_screen(path.points[0].0) + vec2(8.0, -4.0);
            painter.text(corner, Align2::LEFT_BOTTOM, name, FontId::proportional(11.0), colour);
        }
    }
}
