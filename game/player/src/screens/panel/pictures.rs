//! The pictures on a panel: sprites, kinds and levels in small.

use std::{cell::RefCell, sync::Arc};

use glam::Vec2;
use mortar_engine::{
    Content, Input, TICKS_PER_SECOND, World,
    defs::{Id, Level, Sprite},
};

use super::{Picture, paint::Painter};
use crate::{
    draw::{Fit, Rect, Scene, Tint, Viewport, theme},
    show::Show,
};

/// A level is pictured this far in, so that one which starts empty has something to show.
const POSING_TICKS: u32 = 5 * TICKS_PER_SECOND;
const KEPT: usize = 32;

/// The worlds of the levels that were pictured last.
#[derive(Default)]
pub(in crate::screens) struct Thumbnails(RefCell<Vec<World>>);

impl Thumbnails {
    fn draw(&self, scene: &mut Scene, content: &Arc<Content>, level: Id<Level>, pixels: Rect) {
        let mut worlds = self.0.borrow_mut();
        worlds.retain(|world| Arc::ptr_eq(world.content(), content));
        let kept = worlds.iter().position(|world| world.level() == level).map(|place| worlds.remove(place));
        let world = kept.unwrap_or_else(|| {
            let mut world = World::new(content.clone(), level, 0);
            (0..POSING_TICKS).for_each(|_| _ = world.step(Input::default()));
            world
        });
        let view = Viewport::fitting(Rect::at(Vec2::ZERO, world.mode().field.0), pixels.size());
        Show::default().draw_field(scene, &world, Viewport { origin: view.origin + pixels.min.round(), ..view }, 1.0);
        worlds.truncate(KEPT);
        worlds.insert(0, world);
    }
}

impl Painter<'_> {
    pub(super) fn picture(&mut self, picture: Picture, rect: Rect) {
        let (scene, content) = (&mut *self.scene, &self.panel.content);
        match picture {
            Picture::Sprite(sprite) => scene.icon(content, sprite, rect),
            Picture::Kind(kind) => {
                let look = &content[kind].look;
                scene.slab(rect, 6.0, theme::PANEL);
                for (sprite, tint) in [(look.sprite, Tint::or(look.tint, Tint::WHITE)), (look.badge, Tint::WHITE)] {
                    let fit = Fit::Within(rect.grown(-7.0).size());
                    sprite.into_iter().for_each(|sprite| scene.picture(content, sprite, rect.centre(), fit, tint));
                }
            }
            Picture::Level(level) => {
                self.thumbnails.draw(scene, content, level, self.view.to_pixels(rect));
                scene.set_view(self.view);
            }
            Picture::Padlock => {
                let shackle = Rect::around(rect.centre() - Vec2::Y * 6.0, Vec2::new(26.0, 36.0));
                scene.slab(shackle, 13.0, theme::EDGE);
                scene.slab(shackle.grown(-5.0), 8.0, theme::TROUGH);
                scene.slab(Rect::around(rect.centre() + Vec2::Y * 9.0, Vec2::new(36.0, 28.0)), 5.0, theme::EDGE);
            }
        }
    }
}

impl Scene {
    /// One that is not earned is small as well as dim, so that colour alone does not tell.
    pub(in crate::screens) fn medal(&mut self, content: &Content, icon: Id<Sprite>, rect: Rect, earned: bool) {
        let (scale, tint) = if earned { (1.0, Tint::WHITE) } else { (0.62, theme::FAINT.faded(0.4)) };
        self.picture(content, icon, rect.centre(), Fit::Within(rect.size() * scale), tint);
    }
}
