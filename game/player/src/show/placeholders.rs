//! Fills in the placeholders of texts from content.

use mortar_engine::{
    Run, World,
    defs::{Counter, Id, Level, Motion, Seat},
};

use super::Show;
use crate::input::Device;

/// What `{key:…}`, `{use:…}`, `{best}`, `{level}`, `{name}`, `{winner}`, expressions and the names of counters stand for.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub world: &'a World,
    /// Whose counters are meant.
    seat: Option<Seat>,
    level: Id<Level>,
    number: usize,
    show: &'a Show,
}

impl<'a> Wording<'a> {
    pub fn of(run: &'a Run, show: &'a Show) -> Self {
        Self { world: run.world(), seat: None, level: run.level(), number: run.level_number(), show }
    }

    /// Between two levels, for what is still on the screen of the one that was won.
    pub fn of_field(run: &'a Run, show: &'a Show) -> Self {
        Self { level: run.world().level(), number: run.world_level_number(), ..Self::of(run, show) }
    }

    pub fn for_player(self, seat: Option<Seat>) -> Self {
        Self { seat, ..self }
    }

    /// What is filled in is never looked at again, so a name may hold braces of its own.
    pub fn fill(&self, template: &str) -> String {
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((self.value(name)?, rest))) {
                Some((value, rest)) => text.extend([&value, rest]),
                None => text.extend(["{", piece]),
            }
        }
        text
    }

    fn value(&self, name: &str) -> Option<String> {
        match name {
            "level" => Some(self.number.to_string()),
            "name" => Some(self.world.content()[self.level].name.clone()),
            "author" => Some(self.world.content()[self.level].author.clone()),
            _ if let Some(expression) = self.world.content().expression_in_braces(name) => {
                Some(number(self.world.seen_by(self.seat).number(expression)))
            }
            _ if let Some(control) = name.strip_prefix("key:") => self.control(&control.to_lowercase(), false),
            _ if let Some(control) = name.strip_prefix("use:") => self.control(&control.to_lowercase(), true),
            "best"
                if self
                    .world
                    .content()
                    .word::<Counter>(name)
                    .is_none_or(|own| self.world.counter_spec(own).is_none()) =>
            {
                Some(self.score_to_beat().unwrap_or_default())
            }
            "description" if self.world.content().word::<Counter>(name).is_none() => {
                Some(self.world.content()[self.level].description.clone())
            }
            "winner" if let Some(winner) = self.world.winner() => Some(winner.number().to_string()),
            _ => self
                .world
                .content()
                .word::<Counter>(name)
                .map(|counter| number(self.world.seen_by(self.seat).counter(counter))),
        }
    }

    fn control(&self, word: &str, may_name_mouse: bool) -> Option<String> {
        let (world, settings) = (self.world, &self.show.settings);
        let mut motions = world.controlled_entities().flat_map(|entity| entity.motion());
        let steered = motions.find_map(|motion| match *motion {
            Motion::Control(control) if control.pointer.0 > 0.0 => Some([control.x, control.y]),
            _ => None,
        });
        let device = match (self.show.devices[self.seat.map_or(0, Seat::number)], steered.filter(|_| may_name_mouse)) {
            (Device::Mouse, None) => Device::Keyboard,
            (Device::Mouse, Some(axes))
                if axes.iter().flatten().any(|&axis| world.content().spelling(axis) == word) =>
            {
                return Some(if settings.drags(world.mode()) { "a drag of the mouse" } else { "the mouse" }.to_owned());
            }
            (device, _) => device,
        };
        settings.bindings.hint(world.content(), world.mode(), word, device)
    }

    fn score_to_beat(&self) -> Option<String> {
        let mode = self.world.mode();
        Some(format!("{} {}", mode.texts.best, number(self.show.best?.max(self.world.counter(mode.score?)))))
    }
}

/// A counter's value as players see it: whole, with its thousands set apart.
pub(crate) fn number(value: f64) -> String {
    let digits = value.abs().floor().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if value <= -1.0 { "-" } else { "" }, groups.join(","))
}

/// A number of ticks as minutes and seconds.
pub fn clock_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(mortar_engine::TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
