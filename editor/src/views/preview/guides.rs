//! What is drawn over the preview of a kind: the path that it follows, to be dragged about.

use egui::{CursorIcon, Rect, Response, Sense, Shape, Stroke, Ui, vec2};
use glam::Vec2;
use mortar_engine::defs::{Kind, Motion, Path};

use crate::{
    level::point_text,
    project::{Place, Project},
    session::Lens,
    ui::{Slot, style},
};

/// The path that a kind follows in a stage, or at full health.
pub(super) fn path_of(kind: &Kind, stage: Option<usize>) -> Option<(Option<usize>, &Path)> {
    fn among(motions: &[Motion]) -> Option<&Path> {
        motions.iter().find_map(|motion| if let Motion::Follow(path) = motion { Some(path) } else { None })
    }
    let of_stage = stage.and_then(|at| among(&kind.stages.get(at)?.changes.motion));
    of_stage.map(|path| (stage, path)).or(among(&kind.motion).map(|path| (None, path)))
}

/// The points of that path in the form.
fn points(project: &mut Project, file: &str, stage: Option<usize>) -> Option<Slot> {
    let whole = Slot::of_file(project, file)?;
    let owner =
        stage.map_or(Some(whole.clone()), |at| whole.at(&Place::field("stages"))?.items().into_iter().nth(at))?;
    owner.at(&Place::field("motion"))?.items().iter().find_map(|motion| motion.at(&Place::field("points")))
}

/// `start` is where the entity starts, which a relative path counts from.
pub(super) fn edit_path(
    ui: &Ui,
    project: &mut Project,
    file: &str,
    screen: &Response,
    lens: Lens,
    (stage, path): (Option<usize>, &Path),
    start: Vec2,
) {
    let (painter, origin) = (ui.painter_at(lens.rect), if path.relative { start } else { Vec2::ZERO });
    let line = (0..=120).map(|step| lens.to_screen(origin + path.point_at(path.length() * step as f32 / 120.0)));
    painter.add(Shape::line(line.collect(), Stroke::new(1.0, style::PATH)));
    let under_pointer =
        |response: &Response| Some(point_text((lens.to_field(response.interact_pointer_pos()?) - origin).round()));
    for (index, point) in path.points.iter().enumerate() {
        let rect = Rect::from_center_size(
            lens.to_screen(origin + point.0).clamp(lens.rect.min, lens.rect.max),
            vec2(14.0, 14.0),
        );
        let handle = ui.interact(rect, screen.id.with(index), Sense::drag()).on_hover_cursor(CursorIcon::Grab);
        painter.circle_filled(rect.center(), if handle.hovered() { 6.0 } else { 4.0 }, style::PATH);
        if let Some((text, points)) = under_pointer(&handle)
            .filter(|_| handle.dragged())
            .and_then(|text| Some((text, points(project, file, stage)?)))
        {
            project.begin("Move a point");
            points.items().get(index).into_iter().for_each(|point| point.set(project, &text));
        }
    }
    if let Some((text, points)) =
        under_pointer(screen).filter(|_| screen.clicked()).and_then(|text| Some((text, points(project, file, stage)?)))
    {
        project.begin("Add a point");
        points.push(project, text);
    }
    let (corner, font) = (lens.rect.left_bottom() + vec2(6.0, -4.0), egui::FontId::proportional(10.5));
    painter.text(corner, egui::Align2::LEFT_BOTTOM, "Drag the path's points; a click adds one.", font, style::PATH);
}
