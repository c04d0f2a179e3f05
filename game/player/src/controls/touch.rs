//! The buttons for a touch screen.

use glam::Vec2;
use mortar_engine::{World, defs::TouchButton};

use super::Controls;
use crate::draw::{Label, Rect, Scene, Viewport, theme};

/// A button, and the pixels of its circle.
#[derive(Clone, Copy)]
pub(super) struct Placed<'m> {
    pub button: &'m TouchButton,
    area: Rect,
    /// In a row, all of its share of that presses it.
    cell: Option<Rect>,
}

impl Placed<'_> {
    pub fn is_at(&self, pixel: Vec2) -> bool {
        self.cell
            .map_or(pixel.distance(self.area.centre()) <= self.area.size().x / 2.0 * 1.15, |cell| cell.contains(pixel))
    }
}

impl Controls {
    pub(super) fn touch_buttons<'m>(&self, world: &'m World, view: Viewport) -> Vec<Placed<'m>> {
        let mode = world.mode();
        let of_axes = mode.axes.iter().flat_map(|(_, axis)| [&axis.negative, &axis.positive]);
        let bindings = mode.actions.iter().map(|(_, binding)| binding).chain(of_axes);
        let mut buttons: Vec<_> =
            bindings.filter_map(|binding| binding.touch.as_ref()).filter(|it| world.holds(&it.when)).collect();
        buttons.sort_by(|a, b| a.at.0.x.total_cmp(&b.at.0.x));
        let place = |(index, &button): (usize, &&'m TouchButton)| match self.button_row {
            None => Placed {
                button,
                area: view.to_pixels(Rect::around(button.at.0, Vec2::splat(2.0 * button.radius.0))),
                cell: None,
            },
            Some(row) => {
                let size = row.size() / Vec2::new(buttons.len() as f32, 1.0);
                let cell = row.part(index as f32 * size.x, 0.0, size.x, size.y);
                Placed {
                    button,
                    area: Rect::around(cell.centre(), Vec2::splat(0.88 * size.min_element())),
                    cell: Some(cell),
                }
            }
        };
        buttons.iter().enumerate().map(place).collect()
    }

    pub(crate) fn draw(&self, scene: &mut Scene, world: &World, view: Viewport) {
        scene.set_view(Viewport::PIXELS);
        let buttons = self.touch_buttons(world, view);
        self.draw_sticks(scene, world.mode(), view, &buttons);
        for placed in buttons {
            let (area, pressed) =
                (placed.area, self.fingers.iter().any(|finger| finger.is_down() && placed.is_at(finger.start)));
            scene.slab(area, area.size().x / 2.0, theme::TEXT.faded(if pressed { 0.5 } else { 0.16 }));
            let label = Label::centred(area.size().x * if self.button_row.is_some() { 0.3 } else { 0.24 }, theme::TEXT);
            let words = Rect::around(area.centre(), area.size() * Vec2::new(0.9, 0.3));
            scene.text(&placed.button.label, words, label.shadowed());
        }
    }
}
