//! A campaign's map, with the player's place on it.

use glam::Vec2;
use mortar_engine::{
    Content,
    defs::{Campaign, Id, Level},
};

use crate::draw::{Fit, Rect, Scene, Tint, theme};

/// Where the player is, and may go.
pub(super) struct Journey {
    pub campaign: Id<Campaign>,
    pub from: Id<Level>,
    pub ahead: Vec<Id<Level>>,
    /// How far the marker has come towards the first of those, from 0 to 1.
    pub share: f32,
}

impl Journey {
    /// As wide as the frame, and cut off around the player and what is ahead if that is too low. `chosen` is a place among those ahead.
    pub fn draw(&self, scene: &mut Scene, content: &Content, frame: Rect, chosen: usize) {
        let campaign = &content[self.campaign];
        let Some(map) = &campaign.map else { return };
        let on_map = |level| map.places.get(level).map(|place| place.0);
        let (scale, start) = (frame.size().x / map.size.0.x, on_map(self.from).unwrap_or(map.size.0 / 2.0));
        let spare = frame.size().y - map.size.0.y * scale;
        let heights = self.ahead.iter().filter_map(|&level| on_map(level)).map(|place| place.y);
        let middle = (heights.clone().fold(start.y, f32::min) + heights.fold(start.y, f32::max)) / 2.0;
        let top = if spare < 0.0 { (frame.size().y / 2.0 - middle * scale).clamp(spare, 0.0) } else { spare / 2.0 };
        let (whole, unit) = (frame.part(0.0, top, frame.size().x, map.size.0.y * scale), frame.size().x / 800.0);
        let place_of = |level| on_map(level).map(|place| whole.min + place * scale);
        scene.clip(Some(frame));
        scene.picture(content, map.picture, whole.centre(), Fit::Stretch(whole.size()), Tint::WHITE);

        let passed = campaign.levels.iter().position(|&level| level == self.from).unwrap_or(0);
        for (index, &level) in campaign.levels.iter().enumerate() {
            for (to, ends) in campaign.ways_from(level).filter_map(|to| Some((to, [place_of(level)?, place_of(to)?]))) {
                let is_chosen = level == self.from && self.ahead.get(chosen) == Some(&to);
                let tint =
                    if is_chosen { theme::ACCENT } else { theme::TEXT.faded(if index < passed { 0.6 } else { 0.25 }) };
                scene.line(ends, if is_chosen { 2.5 } else { 1.3 } * unit, tint);
            }
        }
        for (index, &level) in campaign.levels.iter().enumerate() {
            let Some(at) = place_of(level) else { continue };
            let (radius, fill) = match self.ahead.iter().position(|&other| other == level) {
                Some(place) => (12.0, if place == chosen { theme::ACCENT } else { theme::TEXT }),
                None => (7.0, if index <= passed { theme::GOOD } else { theme::EDGE }),
            };
            scene.card(
                Rect::around(at, Vec2::splat(2.0 * radius * unit + 2.0)),
                radius * unit + 1.0,
                fill,
                theme::TROUGH,
            );
        }
        let start = whole.min + start * scale;
        let at = self.ahead.first().and_then(|&to| place_of(to)).map_or(start, |end| start.lerp(end, self.share));
        let figure = Rect::around(at - Vec2::Y * 24.0 * unit, Vec2::splat(64.0 * unit));
        match map.marker {
            Some(marker) => scene.icon(content, marker, figure),
            None => scene.card(Rect::around(at, Vec2::splat(16.0)), 8.0, theme::ACCENT, theme::TEXT),
        }
        scene.clip(None);
    }
}
