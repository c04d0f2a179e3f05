//! Draws a panel.

use glam::Vec2;
use mortar_engine::defs::Align;

use super::{
    Award, Choice, Cursor, Line, Mounting, Panel, Picture, Spot, Thumbnails,
    layout::{dial_of, share},
};
use crate::draw::{Label, Rect, Scene, Tint, Viewport, theme};

/// A button this tall has its picture above its words.
const CARD_HEIGHT: f32 = 120.0;

pub(super) struct Painter<'a> {
    pub scene: &'a mut Scene,
    pub panel: &'a Panel,
    pub view: Viewport,
    pub thumbnails: &'a Thumbnails,
}

impl Panel {
    pub fn draw(&self, scene: &mut Scene, cursor: Cursor, thumbnails: &Thumbnails) {
        let (layout, view, shown) = (self.layout(cursor), self.stage.view, self.shown(cursor.scroll));
        scene.set_view(view);
        scene.set_font(&self.content, self.font);
        if self.mounting != Mounting::Aside || self.stage.is_tall {
            scene.veil(theme::SURROUND.faded(0.55));
        }
        if self.mounting == Mounting::Framed {
            scene.slab(layout.frame.grown(6.0), 24.0, theme::TROUGH.faded(0.35));
            scene.card(layout.frame, 18.0, theme::PANEL, theme::EDGE);
        }
        if let Some(choice) =
            self.choice(cursor.focus).filter(|it| self.mounting == Mounting::Shelf && !it.detail.is_empty())
        {
            scene.text(&choice.detail, layout.caption, Label::centred(19.0, theme::TEXT).shadowed());
        }
        let mut painter = Painter { scene, panel: self, view, thumbnails };
        self.lines.iter().zip(layout.lines).for_each(|(line, rect)| painter.line(line, rect, cursor.focus));
        for (spot, rect) in layout.spots {
            match spot {
                Spot::Choice(index) => self
                    .choice(index)
                    .into_iter()
                    .for_each(|choice| painter.choice(choice, rect, index == cursor.focus)),
                Spot::Less(_) => {}
                Spot::Earlier => painter.arrow("↑", shown.start, rect),
                Spot::Later => painter.arrow("↓", self.list.len() - shown.end, rect),
            }
        }
    }
}

impl Painter<'_> {
    fn line(&mut self, line: &Line, rect: Rect, focus: usize) {
        let (scene, Vec2 { x: width, y: height }) = (&mut *self.scene, rect.size());
        match line {
            Line::Title(text) => scene.text(text, rect, Label::centred(44.0, theme::TEXT).shadowed()),
            Line::Picture(picture, _) => self.picture(*picture, rect),
            Line::Text(text, tint) => scene.text(text, rect, Label::centred(20.0, *tint)),
            Line::Note(text, tint) => scene.text(text, rect, Label::centred(16.0, *tint).aligned(Align::Left)),
            Line::Cells(cells, tint) => {
                scene.slab(rect.grown(2.0), 6.0, theme::BUTTON.faded(0.45));
                let shares = [(0.0, 0.06), (0.085, 0.35), (0.445, 0.335), (0.79, 0.19)];
                let columns = shares.map(|(x, share)| (x * width, share * width));
                let size = if self.panel.stage.is_tall { 17.0 } else { 21.0 };
                let aligns = [Align::Right, Align::Left, Align::Right, Align::Right];
                for ((cell, (x, width)), align) in cells.iter().zip(columns).zip(aligns) {
                    scene.text(cell, rect.part(x, 0.0, width, height), Label::centred(size, *tint).aligned(align));
                }
            }
            Line::Medals(awards) => {
                for (index, award) in awards.iter().enumerate() {
                    let cell = share(rect, index, awards.len());
                    self.award(award, cell.part(0.0, 4.0, cell.size().x, 48.0));
                    let tint = if award.earned { theme::TEXT } else { theme::FAINT };
                    self.scene.text(
                        &award.words,
                        cell.part(0.0, 56.0, cell.size().x, height - 56.0),
                        Label::centred(16.0, tint),
                    );
                }
            }
            Line::Figures(figures) => {
                for (index, [caption, number]) in figures.iter().enumerate() {
                    let cell = share(rect, index, figures.len());
                    scene.slab(cell, 8.0, theme::TROUGH.faded(0.5));
                    scene.text(
                        caption,
                        cell.part(4.0, 4.0, cell.size().x - 8.0, 17.0),
                        Label::centred(15.0, theme::FAINT),
                    );
                    scene.text(
                        number,
                        cell.part(4.0, 22.0, cell.size().x - 8.0, 28.0),
                        Label::centred(26.0, theme::ACCENT),
                    );
                }
            }
            Line::Map(journey) => journey.draw(scene, &self.panel.content, rect, focus),
            Line::Field(text) => {
                scene.card(rect, 10.0, theme::TROUGH, theme::EDGE);
                scene.text(format!("{text}|"), rect.grown(-8.0), Label::centred(30.0, theme::TEXT));
            }
        }
    }

    fn arrow(&mut self, arrow: &str, more: usize, rect: Rect) {
        if more > 0 {
            self.scene.slab(rect, 8.0, theme::BUTTON.faded(0.7));
            self.scene.text(format!("{arrow} {more} more"), rect, Label::centred(16.0, theme::FAINT));
        }
    }

    fn choice(&mut self, choice: &Choice, rect: Rect, focused: bool) {
        let (fill, strong, faint) = match (focused, &choice.command) {
            (true, Some(_)) => (theme::ACCENT, theme::ON_ACCENT, theme::ON_ACCENT.faded(0.8)),
            (true, None) => (theme::EDGE, theme::TEXT, theme::TEXT),
            (false, Some(_)) => (theme::BUTTON, theme::TEXT, theme::FAINT),
            (false, None) => (theme::BUTTON.faded(0.45), theme::TEXT, theme::FAINT),
        };
        self.scene.slab(Rect::at(rect.min + Vec2::Y * 3.0, rect.size()), 10.0, theme::TROUGH.faded(0.45));
        self.scene.slab(rect, 10.0, fill);
        if rect.size().y >= CARD_HEIGHT && !choice.detail.is_empty() && self.panel.mounting != Mounting::Shelf {
            return self.described_card(choice, rect.grown(-12.0), strong, faint);
        }
        if rect.size().y >= CARD_HEIGHT {
            return self.card(choice, rect.grown(-6.0), strong);
        }
        let mut inner = Rect { min: rect.min + Vec2::new(16.0, 5.0), max: rect.max - Vec2::new(16.0, 5.0) };
        let height = inner.size().y;
        if let Some(picture) = choice.picture {
            let frame = inner.part(-11.0, 0.0, (height * 4.0 / 3.0).min(0.22 * rect.size().x), height);
            self.picture(picture, frame);
            inner.min.x = frame.max.x + 12.0;
        }
        let has_room_below = self.panel.stage.is_tall && !choice.detail.is_empty();
        let mut label_width = inner.size().x;
        if let Some((word, tint)) = choice.badge.as_ref().filter(|_| has_room_below) {
            self.badge(word, *tint, Vec2::new(inner.max.x + 8.0 - badge_width(word) / 2.0, inner.min.y + 13.0));
            label_width -= badge_width(word);
        } else if let Some((word, tint)) = &choice.badge {
            self.badge(word, *tint, Vec2::new(inner.max.x - badge_width(word) / 2.0, inner.centre().y));
            inner.max.x -= badge_width(word) + 8.0;
        }
        if let Some(dial) = &choice.dial {
            let (area, label) = (dial_of(choice, rect), Label::centred(22.0, strong));
            let width = area.size().x;
            self.scene.text("←", area.part(6.0, 0.0, 36.0, area.size().y), Label { tint: faint, ..label });
            self.scene.text(&dial.value, area.part(42.0, 5.0, width - 84.0, height), label);
            self.scene.text("→", area.part(width - 42.0, 0.0, 36.0, area.size().y), Label { tint: faint, ..label });
            inner.max.x = area.min.x;
        }
        let is_plain = choice.picture.is_none() && choice.badge.is_none() && choice.dial.is_none();
        let (width, left) = (inner.size().x, |size, tint| Label::centred(size, tint).aligned(Align::Left));
        if !choice.detail.is_empty() {
            self.scene.text(&choice.label, inner.part(0.0, 1.0, width.min(label_width), 25.0), left(23.0, strong));
            self.scene.text(
                &choice.detail,
                inner.part(0.0, 27.0, width, height - 28.0),
                left(if self.panel.stage.is_tall { 16.0 } else { 15.0 }, faint),
            );
        } else if is_plain {
            self.scene.text(&choice.label, inner, Label::centred(23.0, strong));
        } else {
            self.scene.text(&choice.label, inner, left(22.0, strong));
        }
    }

    fn badge(&mut self, word: &str, tint: Tint, centre: Vec2) {
        let pill = Rect::around(centre, Vec2::new(badge_width(word), 26.0));
        self.scene.slab(pill, 13.0, theme::PANEL);
        self.scene.text(word, pill, Label::centred(16.0, tint));
    }

    fn described_card(&mut self, choice: &Choice, rect: Rect, strong: Tint, faint: Tint) {
        let Vec2 { x: width, y: height } = rect.size();
        let (top, foot) = (
            if choice.picture.is_some() { 0.4 * height } else { 0.15 * height },
            if choice.badge.is_some() { 30.0 } else { 0.0 },
        );
        choice.picture.into_iter().for_each(|picture| self.picture(picture, rect.part(0.0, 0.0, width, top - 6.0)));
        self.scene.text(&choice.label, rect.part(0.0, top, width, 26.0), Label::centred(23.0, strong));
        self.scene.text(
            &choice.detail,
            rect.part(0.0, top + 28.0, width, height - top - 28.0 - foot),
            Label::centred(16.0, faint),
        );
        choice
            .badge
            .iter()
            .for_each(|(word, tint)| self.badge(word, *tint, Vec2::new(rect.centre().x, rect.max.y - 13.0)));
    }

    fn card(&mut self, choice: &Choice, rect: Rect, ink: Tint) {
        let Vec2 { x: width, y: height } = rect.size();
        let frame = rect.part(0.0, 0.0, width, height - 26.0);
        self.scene.slab(frame, 2.0, theme::TROUGH);
        self.picture(choice.picture.unwrap_or(Picture::Padlock), frame);
        if let Some((word, tint)) = &choice.badge {
            self.badge(word, *tint, Vec2::new(frame.centre().x, frame.max.y - 16.0));
        }
        self.scene.text(&choice.label, rect.part(0.0, height - 22.0, width, 20.0), Label::centred(18.0, ink));
        let strip = Rect { min: frame.max - Vec2::new(choice.awards.len() as f32 * 28.0, 30.0), max: frame.max };
        self.scene.slab(strip, 6.0, theme::TROUGH.faded(0.75));
        for (index, award) in choice.awards.iter().enumerate() {
            self.award(award, strip.part(index as f32 * 28.0 + 1.0, 2.0, 26.0, 26.0));
        }
    }

    fn award(&mut self, award: &Award, rect: Rect) {
        self.scene.medal(&self.panel.content, award.icon, rect, award.earned);
    }
}

fn badge_width(word: &str) -> f32 {
    (word.chars().count() as f32 * 8.0 + 24.0).clamp(88.0, 190.0)
}
