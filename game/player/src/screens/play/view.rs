//! The picture of a game on the screen.

use glam::Vec2;
use mortar_engine::Phase;

use super::{BEAT, Play, Session, State, transport};
use crate::{
    controls::Controls,
    draw::{Display, Label, Rect, Scene, Viewport, theme},
    show::Layout,
};

impl Play {
    pub fn layout(&self, display: Display) -> Layout {
        let height = if self.is_replay() { transport::top_on(display).max(1.0) } else { display.size.y };
        Layout::of(self.run().world(), Display { size: display.size.with_y(height), ..display })
    }

    /// A mouse or a touch screen has no Escape key.
    pub fn pause_button_at(&self, pixel: Vec2, display: Display) -> bool {
        let button = self.layout(display).pause_button;
        button.grown(button.size().x / 7.0).contains(pixel)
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
        if let State::Resuming(left) = self.state {
            let (beats, side) = (left.div_duration_f32(BEAT), mode.field.0.min_element() / 4.0);
            let label = Label::centred(side, theme::ACCENT.faded(1.4 - (beats.ceil() - beats))).shadowed();
            scene.text(beats.ceil().to_string(), Rect::around(mode.field.0 / 2.0, Vec2::splat(1.2 * side)), label);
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
            controls.draw(scene, run.world(), layout.view);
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
