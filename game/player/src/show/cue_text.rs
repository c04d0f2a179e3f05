//! What cues say: floating words, banners and hints.

use glam::Vec2;

use super::timed::Timed;
use crate::draw::{Label, Rect, Scene, Tint, theme};

const MOST_FLOATING: usize = 24;
/// In px/s.
const RISE: f32 = 36.0;

#[derive(Default)]
pub(super) struct Words {
    floating: Vec<Timed<(Saying, Rect)>>,
    banner: Option<Timed<Saying>>,
    hint: Option<Timed<Saying>>,
}

pub(super) struct Saying {
    pub text: String,
    pub tint: Tint,
}

impl Saying {
    fn letters(&self) -> f32 {
        self.text.chars().count() as f32
    }
}

impl Words {
    /// Over a place, or as near to it as there is room within the view. All rise alike, so none comes to cover another.
    pub fn float(&mut self, saying: Saying, at: Vec2, height: f32, view: Rect) {
        if saying.text.is_empty() || self.floating.len() >= MOST_FLOATING {
            return;
        }
        let size = Vec2::new((0.6 * height * saying.letters() + 10.0).min(view.size().x), 1.2 * height);
        let inside = |centre: Vec2| centre.min(view.max - size / 2.0).max(view.min + size / 2.0 + Vec2::Y * RISE);
        // Low in the view, words beneath would cover the player.
        let rows = [1.0, 2.0, 3.0, 4.0, 0.0, -1.0, -2.0].into_iter().filter(|&row| row > 0.0 || at.y < view.centre().y);
        let mut places = rows.map(|row| Rect::around(inside(at - Vec2::Y * row * size.y), size));
        let free = places.find(|place| self.floating.iter().all(|other| !risen(other).overlaps(place.grown(-1.0))));
        if let Some(place) = free {
            self.floating.push(Timed::new((saying, place), 1.0));
        }
    }

    pub fn announce(&mut self, saying: Saying) {
        let life = (0.06 * saying.letters()).clamp(2.2, 5.0);
        if !saying.text.is_empty() {
            self.banner = Some(Timed::new(saying, life));
        }
    }

    /// It stays longer than a banner, since it is read in glances.
    pub fn hint(&mut self, saying: Saying) {
        let life = (0.12 * saying.letters()).clamp(4.0, 8.0);
        if !saying.text.is_empty() {
            self.hint = Some(Timed::new(saying, life));
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        self.floating.retain_mut(|words| words.pass(seconds));
        self.banner.take_if(|banner| !banner.pass(seconds));
        self.hint.take_if(|hint| !hint.pass(seconds));
    }

    pub fn is_busy(&self) -> bool {
        !self.floating.is_empty() || self.banner.is_some() || self.hint.is_some()
    }

    pub fn draw_floating(&self, scene: &mut Scene) {
        for timed in &self.floating {
            let (Saying { text, tint }, place) = &timed.what;
            scene.text(
                text,
                risen(timed),
                Label::centred(place.size().y / 1.2, tint.faded(timed.opacity())).shadowed(),
            );
        }
    }

    /// `least_text` is the height below which text cannot be read.
    pub fn draw_across(&self, scene: &mut Scene, field: Vec2, least_text: f32, text_size: f32) {
        if let Some(timed) = &self.banner {
            let (Saying { text, tint }, opacity) = (&timed.what, timed.opacity().min(timed.steady_opacity()));
            let rect = Rect::around(field * Vec2::new(0.5, 0.42), field * Vec2::new(0.9, 0.11));
            scene.slab(
                Rect::around(rect.centre(), rect.size().with_x(field.x)),
                0.0,
                theme::SURROUND.faded(0.62 * opacity),
            );
            scene.text(text, rect, Label::centred(field.y / 14.0, tint.faded(opacity)).shadowed());
        }
        if let Some(timed) = &self.hint {
            let (Saying { text, tint }, opacity) = (&timed.what, timed.steady_opacity());
            let height = (field.y / 25.0).max(1.1 * least_text) * text_size;
            let width = 0.46 * height * timed.what.letters() + 2.0 * height;
            let size = Vec2::new(width.min(0.96 * field.x), height * ((width / (0.96 * field.x)).ceil() + 0.5));
            let pill = Rect::around(field * Vec2::new(0.5, 0.78), size);
            scene.slab(pill, 0.75 * height, theme::SURROUND.faded(0.6 * opacity));
            scene.text(text, pill.grown(-0.2 * height), Label::centred(height, tint.faded(opacity)).shadowed());
        }
    }
}

fn risen(timed: &Timed<(Saying, Rect)>) -> Rect {
    let (_, place) = timed.what;
    Rect::at(place.min - Vec2::Y * RISE * timed.age, place.size())
}
