//! Fingers that work sticks.

use glam::Vec2;
use mortar_engine::defs::{Mode, Stick};

use super::{Controls, Finger, touch::Placed};
use crate::draw::{Rect, Scene, Viewport, theme};

/// How far a finger is dragged for a full push, as a share of the view's shorter side.
const REACH: f32 = 0.09;

#[derive(Clone, Copy, PartialEq)]
enum Hand {
    Left,
    Right,
}

/// Which stick that is a direction of, and which direction.
fn parts_of(stick: Stick) -> (Hand, Vec2) {
    match stick {
        Stick::LeftX => (Hand::Left, Vec2::X),
        Stick::LeftY => (Hand::Left, Vec2::Y),
        Stick::RightX => (Hand::Right, Vec2::X),
        _ => (Hand::Right, Vec2::Y),
    }
}

fn hands(mode: &Mode) -> impl Iterator<Item = Hand> {
    mode.axes.iter().filter(|(_, axis)| axis.finger_drag).filter_map(|(_, axis)| Some(parts_of(axis.stick?).0))
}

pub(super) fn takes_fingers(mode: &Mode) -> bool {
    hands(mode).next().is_some()
}

fn reach(mode: &Mode, view: Viewport) -> f32 {
    REACH * mode.field.0.min_element() * view.scale
}

impl Controls {
    /// The middle of a stick follows a finger that goes past its reach, so that turning round is quick.
    pub(super) fn drag_sticks(&mut self, mode: &Mode, view: Viewport) {
        for Finger { at, pivot, .. } in &mut self.fingers {
            *pivot = *at + (*pivot - *at).clamp_length_max(reach(mode, view));
        }
    }

    pub(super) fn finger_push(&self, stick: Stick, mode: &Mode, view: Viewport, buttons: &[Placed]) -> f32 {
        let ((hand, way), middle) = (parts_of(stick), view.to_pixel(mode.field.0 / 2.0).x);
        let is_alone = hands(mode).all(|other| other == hand);
        let finger = self.free_fingers(buttons).find(|it| is_alone || (it.start.x < middle) == (hand == Hand::Left));
        finger.map_or(0.0, |finger| (finger.at - finger.pivot).dot(way) / reach(mode, view).max(1.0))
    }

    pub(super) fn draw_sticks(&self, scene: &mut Scene, mode: &Mode, view: Viewport, buttons: &[Placed]) {
        let reach = reach(mode, view);
        for finger in self.free_fingers(buttons).filter(|_| takes_fingers(mode)) {
            for (centre, radius, opacity) in [(finger.pivot, 1.3 * reach, 0.12), (finger.at, 0.6 * reach, 0.35)] {
                scene.slab(Rect::around(centre, Vec2::splat(2.0 * radius)), radius, theme::TEXT.faded(opacity));
            }
        }
    }
}
