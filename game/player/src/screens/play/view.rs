//! The picture of a game on the screen.

use glam::Vec2;
use mortar_engine::{Phase, defs::Mode};

use super::{Play, Session, State};
use crate::{
    controls::Controls,
    draw::{Fit, Label, Rect, Scene, Tint, Viewport, theme},
    show::Wording,
};

impl Play {
    pub fn view(&self, size: Vec2) -> Viewport {
        Viewport::fitting(Rect::of_view(self.run().world().mode()).grown(2.0), size)
    }

    pub fn pause_button_at(&self, pixel: Vec2, size: Vec2) -> bool {
        pause_button(self.run().world().mode()).grown(6.0).contains(self.view(size).to_point(pixel))
    }

    fn draw_medals(&self, scene: &mut Scene, band: Rect) {
        let (count, unit) = (self.medals().count() as f32, band.size().y / 10.0);
        if count > 0.0 {
            scene.slab(band, 0.0, theme::SURROUND.faded(0.7));
        }
        for (place, (medal, earned)) in self.medals().enumerate() {
            let x = band.centre().x + (place as f32 - (count - 1.0) / 2.0) * 13.0 * unit;
            let at = |y: f32, size: Vec2| Rect::around(Vec2::new(x, band.min.y + y * unit), size * unit);
            scene.medal(self.content(), medal.icon, at(3.0, Vec2::splat(6.0)), earned);
            let label = Label::centred(1.6 * unit, if earned { theme::ACCENT } else { theme::FAINT.faded(0.6) });
            scene.text(&medal.name, at(7.5, Vec2::new(12.5, 2.0)), label);
        }
    }

    pub fn draw(&self, scene: &mut Scene, controls: &Controls) {
        let (run, view) = (self.run(), self.view(scene.size()));
        let (content, mode) = (self.content(), run.world().mode());
        let moving = self.state == State::Running
            && run.phase() == Phase::Playing
            && self.pace() > 0.0
            && !self.show.is_pausing();
        self.show.draw(scene, run, view, if moving { self.clock.share() } else { 1.0 });
        let band = Rect::around(mode.field.0 / 2.0, mode.field.0 * Vec2::new(1.0, 0.2));
        if let Phase::Interlude(_) = run.phase() {
            let (next, next_mode) = (&content[run.level()], &content[content[run.level()].mode]);
            // Drawn unseen, so that it is rasterised by the time that it is needed.
            for layer in next.backdrop_in(next_mode) {
                scene.picture(
                    content,
                    layer.sprite,
                    band.centre(),
                    Fit::Stretch(next_mode.field.0),
                    Tint::WHITE.faded(0.0),
                );
            }
            scene.slab(band, 0.0, theme::SURROUND.faded(0.7));
            let text = Wording::of(run, &self.show).fill(&next_mode.texts.interlude);
            scene.text(text, band.grown(-8.0), Label::centred(band.size().y * 0.5, theme::TEXT));
            self.draw_medals(scene, Rect::at(band.min.with_y(band.max.y), band.size()));
        }
        if self.state == State::Held {
            let tag = Rect::around(mode.field.0 * Vec2::new(0.5, 0.85), Vec2::new(140.0, 32.0));
            scene.card(tag, 16.0, theme::PANEL, theme::EDGE);
            scene.text(&mode.texts.paused, tag.grown(-5.0), Label::centred(19.0, theme::TEXT));
        }
        if let Session::Replayed(playback, transport) = &self.session {
            transport.draw(scene, playback);
        }
        if self.is_steered() && controls.has_touch() {
            controls.draw(scene, mode, view);
        }
        if self.is_steered() && controls.points() {
            let button = pause_button(mode);
            let unit = button.size().x / 10.0;
            scene.slab(button, 5.0 * unit, theme::TEXT.faded(0.16));
            [3.0, 5.6]
                .into_iter()
                .for_each(|x| scene.slab(button.part(x * unit, 3.0 * unit, 1.4 * unit, 4.0 * unit), 0.0, theme::TEXT));
        }
    }
}

/// A mouse or a touch screen has no Escape key. The button is in the field, since the margins are the HUD's.
fn pause_button(mode: &Mode) -> Rect {
    let side = mode.field.0.min_element() * 0.07;
    Rect::new(mode.field.0.x - 1.2 * side, 0.2 * side, side, side)
}
