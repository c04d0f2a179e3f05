//! What is shown between two levels.

use glam::Vec2;

use super::Play;
use crate::{
    draw::{Fit, Label, Rect, Scene, Tint, theme},
    screens::map::Journey,
    show::Wording,
};

impl Play {
    /// `left` is how many ticks there are to go.
    pub(super) fn draw_interlude(&self, scene: &mut Scene, left: u32) {
        let (run, content) = (self.run(), self.content());
        let (field, next) = (Rect::at(Vec2::ZERO, run.world().mode().field.0), &content[run.level()]);
        let next_mode = &content[next.mode];
        // Drawn unseen, so that it is rasterised by the time that it is needed.
        for layer in next.backdrop_in(next_mode) {
            let size = Fit::Stretch(next_mode.field.0);
            scene.picture(content, layer.sprite, field.centre(), size, Tint::WHITE.faded(0.0));
        }
        // A shop has let the win be seen, and shown its medals.
        let has_shopped = !self.won_for.is_zero();
        let lingers = if has_shopped { 0 } else { run.world().mode().banner_delay.ticks };
        let Some(shown_for) = next_mode.interlude.ticks.saturating_sub(left).checked_sub(lingers) else { return };
        let band = Rect::around(field.centre(), field.size() * Vec2::new(1.0, 0.2));
        let mapped = run.setup().campaign.filter(|&id| content[id].map.is_some() && !self.is_endless());
        if let Some((campaign, map)) = mapped.and_then(|id| Some((id, content[id].map.as_ref()?))) {
            let share = (2.0 * shown_for as f32 / (shown_for + left) as f32 - 0.3).clamp(0.0, 1.0);
            Journey { campaign, from: run.world().level(), ahead: vec![run.level()], share }
                .draw(scene, content, field, 0);
            let is_low = map.places.get(run.level()).is_some_and(|place| place.0.y > map.size.0.y / 2.0);
            let size = band.size() * Vec2::new(1.0, 0.7);
            return self.draw_next(scene, Rect::at(Vec2::Y * field.size().y * if is_low { 0.36 } else { 0.72 }, size));
        }
        let has_medals = !has_shopped && self.medals().next().is_some();
        let lowered = Vec2::Y * if has_medals { 0.6 * band.size().y } else { 0.0 };
        self.draw_next(scene, Rect::at(band.min + lowered, band.size()));
        if has_medals {
            self.draw_medals(scene, Rect::at(band.min - 1.4 * lowered, band.size() * Vec2::new(1.0, 1.3)));
        }
    }

    fn draw_next(&self, scene: &mut Scene, band: Rect) {
        let (run, content) = (self.run(), self.content());
        let (next, Vec2 { x: width, y: height }) = (&content[run.level()], band.size());
        let has_winner = run.world().winner().is_some();
        let words = if has_winner { &run.world().mode().texts.winner } else { &content[next.mode].texts.interlude };
        scene.slab(band, 0.0, theme::SURROUND.faded(0.7));
        scene.text(
            Wording::of(run, &self.show).fill(words),
            band.grown(-8.0),
            Label::centred(height * 0.5, theme::TEXT),
        );
        if !next.description.is_empty() {
            let note = band.part(0.0, height, width, 0.42 * height);
            scene.slab(note, 0.0, theme::SURROUND.faded(0.7));
            scene.text(&next.description, note.grown(-4.0), Label::centred(height * 0.18, theme::ACCENT));
        }
    }

    fn draw_medals(&self, scene: &mut Scene, band: Rect) {
        let (count, unit) = (self.medals().count() as f32, band.size().y / 13.0);
        let heading = Wording::of_field(self.run(), &self.show).fill(&self.run().world().mode().texts.cleared);
        scene.slab(band, 0.0, theme::SURROUND.faded(0.7));
        scene.text(
            heading,
            band.part(0.0, 0.6 * unit, band.size().x, 2.8 * unit),
            Label::centred(2.4 * unit, theme::GOOD),
        );
        for (place, (medal, earned)) in self.medals().enumerate() {
            let x = band.centre().x + (place as f32 - (count - 1.0) / 2.0) * 13.0 * unit;
            let at = |y: f32, size: Vec2| Rect::around(Vec2::new(x, band.min.y + y * unit), size * unit);
            scene.medal(self.content(), medal.icon, at(6.8, Vec2::splat(6.0)), earned);
            let label = Label::centred(1.6 * unit, if earned { theme::ACCENT } else { theme::FAINT.faded(0.6) });
            scene.text(&medal.name, at(11.2, Vec2::new(12.5, 2.0)), label);
        }
    }
}
