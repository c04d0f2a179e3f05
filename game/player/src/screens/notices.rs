//! Messages over whatever screen is up.

use std::time::Duration;

use glam::Vec2;
use mortar_engine::{Diagnostic, defs::Align};

use super::stage::Stage;
use crate::{
    TraceLog,
    draw::{Display, Label, Rect, Scene, Tint, theme},
};

#[derive(Default)]
pub(super) struct Notices {
    passing: Vec<Passing>,
    /// What is wrong with the files being watched, which stays until they are mended.
    problems: Vec<String>,
    failures: Vec<String>,
    pub trace: Option<TraceLog>,
}

/// A message that goes when its time is up.
struct Passing {
    text: String,
    tint: Tint,
    left: Duration,
}

impl Notices {
    pub fn tell(&mut self, text: String) {
        self.passing.push(Passing { text, tint: theme::GOOD, left: Duration::from_secs(4) });
    }

    pub fn warn(&mut self, text: String) {
        self.passing.push(Passing { text, tint: theme::BAD, left: Duration::from_secs(10) });
    }

    /// Tells of a file that could not be written.
    pub fn report(&mut self, written: Result<(), String>) {
        if let Err(failure) = written {
            self.warn(failure.clone());
            if !self.failures.contains(&failure) {
                self.failures.push(failure);
            }
        }
    }

    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    pub fn show_problems<'a>(&mut self, errors: impl Iterator<Item = &'a Diagnostic>) {
        const SHOWN: usize = 2;
        let errors: Vec<_> = errors.collect();
        self.problems = errors.iter().take(SHOWN).map(|error| summary(error)).collect();
        self.problems.extend(and_more(errors.len(), SHOWN));
    }

    /// Says whether a message has gone.
    pub fn pass(&mut self, elapsed: Duration) -> bool {
        let before = self.passing.len();
        self.passing.retain_mut(|Passing { left, .. }| left.checked_sub(elapsed).map(|rest| *left = rest).is_some());
        self.passing.len() != before
    }

    pub fn draw(&self, scene: &mut Scene, display: Display) {
        let Stage { view, size, .. } = Stage::of(display).enlarged(display.text_size, display);
        let width = (size.x - 40.0).min(760.0);
        scene.set_view(view);
        let mut top = view.to_point(Vec2::ZERO).y + 8.0;
        let passing = self.passing.iter().rev().take(3).map(|Passing { text, tint, .. }| (text, *tint));
        for (text, tint) in self.problems.iter().map(|text| (text, theme::BAD)).chain(passing) {
            let rows: usize = text.lines().map(|line| line.chars().count() / (width / 7.6) as usize + 1).sum();
            let card = Rect::new((size.x - width) / 2.0, top, width, rows.min(8) as f32 * 17.0 + 20.0);
            scene.card(card, 10.0, theme::PANEL, tint);
            scene.text(text, card.grown(-10.0), Label::centred(17.0, theme::TEXT).aligned(Align::Left));
            top = card.max.y + 6.0;
        }
    }
}

/// A problem in a few lines: its place, its cause and its remedy.
pub(super) fn summary(problem: &Diagnostic) -> String {
    let help = problem.help.as_ref().map_or(String::new(), |help| format!("\nHelp: {help}"));
    format!("{}\n{}{help}", problem.span, problem.message)
}

/// What follows a list of problems that was cut short.
pub(super) fn and_more(all: usize, shown: usize) -> Option<String> {
    (all > shown).then(|| format!("And {} more: `mortar check` lists them all.", all - shown))
}
