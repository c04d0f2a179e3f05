//! The way that the solver has found, laid over the canvas.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use egui_phosphor::regular as icon;

use crate::{
    level::LevelView,
    session::{Lab, Lens, Solving},
    ui::style,
};

/// In pixels of the screen.
const BETWEEN_ARROWS: f32 = 70.0;

/// One that has gone stale is faint.
pub fn draw(mut painter: Painter, solving: &Solving, lab: &mut Lab, level: &LevelView, lens: Lens) -> Option<()> {
    let answer = solving.answers.get(&level.about().id).filter(|_| solving.shows_route)?;
    let is_stale = answer.fingerprint != lab.fingerprint(level.content(), level.world.level());
    painter.multiply_opacity(if is_stale { 0.3 } else { 1.0 });
    let (route, is_solved) = (&answer.search.route, answer.search.is_solved());
    let goal_colour = if is_solved { style::PATH } else { style::ERROR };
    let (points, mut travelled) = (route.iter().map(|&at| lens.to_screen(at)).collect::<Vec<_>>(), 0.0);
    // What wraps round the field, or is put elsewhere, has not been in between.
    let is_joined = |a: &Pos2, b: &Pos2| a.distance(*b) < 100.0 * lens.camera.zoom;
    for stretch in points.chunk_by(is_joined) {
        painter.add(Shape::line(stretch.to_vec(), (4.5, Color32::from_black_alpha(170))));
    }
    for (index, &[from, to]) in points.array_windows().enumerate().filter(|(_, [from, to])| is_joined(from, to)) {
        // It pales towards its start, so that it can be followed where it crosses itself.
        let stroke = Stroke::new(2.0, Color32::WHITE.lerp_to_gamma(goal_colour, index as f32 / points.len() as f32));
        painter.line_segment([from, to], stroke);
        travelled += from.distance(to);
        if travelled > BETWEEN_ARROWS {
            let back = 6.0 * (from - to).normalized();
            painter.add(Shape::line(vec![to + back + back.rot90() * 0.7, to, to + back - back.rot90() * 0.7], stroke));
            travelled = 0.0;
        }
    }
    let end = *points.last()?;
    painter.circle(end, 10.0, Color32::from_black_alpha(220), (2.0, goal_colour));
    painter.text(
        end,
        Align2::CENTER_CENTER,
        if is_solved { icon::FLAG } else { icon::X },
        FontId::proportional(13.0),
        Color32::WHITE,
    );
    Some(())
}
