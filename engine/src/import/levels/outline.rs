//! The shape that stands for a tile's collision shapes.

use glam::Vec2;

use crate::import::model::{Area, Outline};
use crate::import::writing::{rounded, size};

/// In the map's px. Shapes are drawn by hand.
const SLACK: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Body {
    pub area: Area,
    form: Form,
    pub is_exact: bool,
}

#[derive(Clone, Copy)]
enum Form {
    Box,
    Round,
    /// The shares of its height at the left and at the right.
    Slope(f32, f32),
}

impl Body {
    pub fn filling(area: Area, is_round: bool) -> Self {
        let is_circle = is_round && (area.size.x - area.size.y).abs() <= SLACK;
        Self { area, form: if is_circle { Form::Round } else { Form::Box }, is_exact: is_circle || !is_round }
    }

    /// Of a picture that is `drawn` in an area. Only what has the size of a `cell` can be a slope.
    pub fn of(outlines: &[Outline], drawn: Area, cell: Vec2) -> Option<Self> {
        let points = Vec::from_iter(outlines.iter().flat_map(|it| &it.points).map(|&shares| drawn.at(shares)));
        let (bounds, is_at) = (Area::around(points.iter().copied()), |a: Vec2, b: Vec2| a.abs_diff_eq(b, SLACK));
        let has = |corner: &Vec2| points.iter().any(|&point| is_at(point, *corner));
        let is_a_box = bounds.corners().iter().all(has) && points.len() <= 5;
        let bounds =
            if bounds.corners().iter().zip(drawn.corners()).all(|(a, b)| is_at(*a, b)) { drawn } else { bounds };
        let height_at = |side: f32| {
            let on_it = points.iter().filter(|point| (point.x - side).abs() <= SLACK);
            rounded(on_it.map(|point| 1.0 - (point.y - drawn.corner.y) / drawn.size.y).fold(0.0, f32::max).min(1.0))
        };
        let [left, right] = [drawn.corner.x, drawn.corner.x + drawn.size.x];
        let is_a_slope = drawn.size == cell
            && drawn.corners()[2..].iter().all(has)
            && points.iter().all(|point| (point.x - left).abs().min((point.x - right).abs()) <= SLACK);
        Some(match outlines {
            [] => return None,
            [only] if is_a_box => Self::filling(bounds, only.is_round),
            [_] if is_a_slope => {
                Self { area: drawn, form: Form::Slope(height_at(left), height_at(right)), is_exact: true }
            }
            _ => Self { is_exact: false, ..Self::filling(bounds, false) },
        })
    }

    /// As RON, for a kind that would be a box of the `usual` size. `None` if it is just that.
    pub fn shape(&self, scale: f32, usual: Vec2) -> Option<String> {
        let own = (self.area.size * scale * 100.0).round() / 100.0;
        match self.form {
            Form::Box if own.abs_diff_eq(usual, 0.02) => None,
            Form::Box => Some(format!("Box{}", size(own))),
            Form::Round => Some(format!("Circle({})", (own.x / 2.0).clamp(1.0, 1e5))),
            Form::Slope(left, right) => Some(format!("Slope({left}, {right})")),
        }
    }
}
