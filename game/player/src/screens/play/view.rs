//! The picture of a game on the screen.

use glam::Vec2;
use mortar_engine::Phase;

use super::{Play, Session, State};
use crate::{
    controls::Controls,
    draw::{Display, Fit, Label, Rect, Scene, Tint, Viewport, theme},
    show::{Layout, Wording},
};

impl Play {
    pub fn layout(&self, display: Display) -> Layout {
        Layout::of(self.run().world(), display)
    }

    /// A mouse or a touch screen has no Escape key.
    pub fn pause_button_at(&self, pixel: Vec2, display: Display) -> bool {
        let button = self.layout(display).pause_button;
        button.grown(button.size().x / 7.0).contains(pixel)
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

    fn draw_interlude(&self, scene: &mut Scene, left: u32) {
        let (run, content, mode) = (self.run(), self.content(), self.run().world().mode());
        let band = Rect::around(mode.field.0 / 2.0, mode.field.0 * Vec2::new(1.0, 0.2));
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
        if next_mode.interlude.ticks.saturating_sub(left) < mode.linger.ticks {
            return;
        }
        scene.slab(band, 0.0, theme::SURROUND.faded(0.7));
        let words = if run.world().winner().is_some() { &mode.texts.winner } else { &next_mode.texts.interlude };
        let text = Wording::of(run, &self.show).fill(words);
        scene.text(text, band.grown(-8.0), Label::centred(band.size().y * 0.5, theme::TEXT));
        let note = Rect::at(
            band.min.with_y(band.max.y),
            band.size() * Vec2::new(1.0, if next.description.is_empty() { 0.0 } else { 0.42 }),
        );
        if !next.description.is_empty() {
            scene.slab(note, 0.0, theme::SURROUND.faded(0.7));
            scene.text(&next.description, note.grown(-4.0), Label::centred(band.size().y * 0.18, theme::ACCENT));
        }
        self.draw_medals(scene, Rect::at(note.min.with_y(note.max.y), band.size()));
    }

    pub fn draw(&self, scene: &mut Scene, controls: &Controls, display: Display) {
        let (run, layout) = (self.run(), self.layout(display));
        let mode = run.world().mode();
        let moving = self.state == State::Running
            && run.phase() == Phase::Playing
            && self.pace() > 0.0
            && !self.show.is_pausing();
        self.show.draw_in(scene, run, &layout, if moving { self.clock.share() } else { 1.0 });
        if let Phase::Interlude(left) = run.phase() {
            self.draw_interlude(scene, left);
        }
        if self.state == State::Held {
            let tag = Rect::around(mode.field.0 * Vec2::new(0.5, 0.85), Vec2::new(140.0, 32.0));
            scene.card(tag, 16.0, theme::PANEL, theme::EDGE);
            scene.text(&mode.texts.paused, tag.grown(-5.0), Label::centred(19.0, theme::TEXT));
        }
        if let Session::Replayed(playback, transport) = &self.session {
            transport.draw(scene, playback, display);
        }
        if self.is_steered() && controls.has_touch() {
            controls.draw(scene, mode, layout.view);
        }
        if self.is_steered() && controls.points() {
            let button = layout.pause_button;
            scene.set_view(Viewport::PIXELS);
            let unit = button.size().x / 10.0;
            scene.slab(button, 5.0 * unit, theme::TEXT.faded(0.16));
            [3.0, 5.6]
                .into_iter()
                .for_each(|x| scene.slab(button.part(x * unit, 3.0 * unit, 1.4 * unit, 4.0 * unit), 0.0, theme::TEXT));
        }
    }
}
