//! One entity of a play-test: its stats, its statuses and the rules that ran on it.

use egui::{Grid, RichText, Sense, Ui, vec2};
use glam::Vec2;
use mortar_engine::{Entity, EntityId, Event, Run, TICKS_PER_SECOND, Timeline, text::Node};

use crate::{
    app::{Command, Workspace},
    project::Subject,
    widgets::{kind_label, style, title},
};

/// How far back it looks, and how many rules it lists.
const MEMORY: u64 = 120 * TICKS_PER_SECOND as u64;
const MOST_LISTED: usize = 100;

pub(super) struct Probe {
    pub entity: EntityId,
    kind: String,
    /// Where it last was.
    at: Vec2,
    /// The oldest first.
    firings: Vec<Firing>,
}

struct Firing {
    rule: Node,
    /// The last step, and how many times in a row it ran.
    step: u64,
    times: u32,
}

impl Probe {
    /// For the smallest entity within reach of a place.
    pub fn at(timeline: &mut Timeline, place: Vec2, reach: f32) -> Option<Self> {
        let is_there =
            |entity: &Entity| ((entity.position() - place).abs() - entity.size() / 2.0).max_element() <= reach;
        let rank = |entity: &Entity| (entity.size().element_product(), entity.position().distance(place));
        let found = timeline
            .run()
            .world()
            .entities()
            .filter(is_there)
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))?;
        let kind = timeline.run().world().content().about(found.kind()).id.clone();
        Some(Self { entity: found.id(), kind, at: found.position(), firings: Vec::new() }.again(timeline))
    }

    /// As of another moment.
    pub fn again(mut self, timeline: &mut Timeline) -> Self {
        timeline.follow(Some(self.entity));
        self.firings.clear();
        timeline.scan(timeline.position().saturating_sub(MEMORY)..timeline.position(), |step, run, events| {
            self.note(step, run, events)
        });
        self
    }

    /// After an edit, entities may be numbered differently. The nearest of its kind is taken to be the same.
    pub fn moved_over(self, timeline: &mut Timeline) -> Option<Self> {
        let world = timeline.run().world();
        let alike = world.entities().filter(|entity| world.content().about(entity.kind()).id == self.kind);
        let entity =
            alike.min_by(|a, b| a.position().distance(self.at).total_cmp(&b.position().distance(self.at)))?.id();
        Some(Self { entity, ..self }.again(timeline))
    }

    pub fn note(&mut self, step: u64, run: &Run, events: &[Event]) {
        self.at = run.world().entity(self.entity).map_or(self.at, |entity| entity.position());
        for event in events {
            let Event::RuleRan(rule) = event else { continue };
            let is_same = |last: &mut Firing| {
                last.rule.span.source().name == rule.span.source().name && last.rule.span.range() == rule.span.range()
            };
            let times = self.firings.pop_if(is_same).map_or(1, |last| last.times + 1);
            self.firings.push(Firing { rule: (**rule).clone(), step, times });
        }
        self.firings.drain(..self.firings.len().saturating_sub(MOST_LISTED));
    }
}

/// Shows the entity that is picked in the play-test, if one is.
pub fn inspect(ui: &mut Ui, workspace: &mut Workspace) -> Option<()> {
    let playtest = workspace.playtest.as_mut()?;
    let (probe, world) = (playtest.probe.as_ref()?, playtest.timeline.run().world());
    let (content, commands) = (world.content(), &mut workspace.commands);
    let mut link = |ui: &mut Ui, text: &str, file: &str| {
        if ui.link(text).on_hover_text(file).clicked() {
            let patch = || workspace.project.own_file(file).map(|own| Command::Open(own.to_owned()));
            commands.extend(Subject::in_file(content, file).map(Command::Visit).or_else(patch));
        }
    };
    let kind = content.about(content.find::<mortar_engine::defs::Kind>(&probe.kind)?);
    let is_closed = ui.horizontal(|ui| {
        let (picture, _) = ui.allocate_exact_size(vec2(30.0, 22.0), Sense::hover());
        workspace.pictures.definition(ui.painter(), picture, content, kind);
        link(ui, &kind_label(content, &probe.kind), &kind.file.name);
        ui.small_button("Back to the level").clicked()
    });
    match world.entity(probe.entity) {
        None => drop(ui.weak("It is not in play at this moment.")),
        Some(entity) => {
            stats(ui, entity, &content[entity.kind()].stats);
            for held in entity.statuses().iter().chain(entity.shared_statuses()) {
                let left = held.ticks_left.map(|ticks| format!("{:.1} s left", ticks as f32 / TICKS_PER_SECOND as f32));
                let facts = [(held.stacks > 1).then(|| format!("× {}", held.stacks)), left];
                ui.horizontal(|ui| {
                    ui.weak("Status");
                    link(ui, content.about(held.status).name(), &content.about(held.status).file.name);
                    ui.weak(facts.into_iter().flatten().collect::<Vec<_>>().join(", "));
                });
            }
        }
    }
    ui.separator();
    ui.strong(if probe.firings.is_empty() {
        "No rule has run on it."
    } else {
        "The rules that ran on it, latest first"
    });
    for Firing { rule, step, times } in probe.firings.iter().rev() {
        let (name, trigger) =
            (rule.field("name").and_then(Node::text), rule.field("on").map_or(String::new(), Node::to_string));
        ui.horizontal(|ui| {
            ui.weak(format!("{:.2} s", *step as f32 / TICKS_PER_SECOND as f32));
            link(ui, &name.map_or("Rule".to_owned(), title), &rule.span.source().name);
            let times = if *times > 1 { format!(" × {times}") } else { String::new() };
            ui.add(egui::Label::new(RichText::new(trigger + &times).weak()).truncate())
                .on_hover_text(RichText::new(rule.to_string()).monospace());
        });
    }
    playtest.probe.take_if(|_| is_closed.inner);
    Some(())
}

/// Those that a status or a stage has changed stand out, and those at a default that is still in force are left out.
fn stats(ui: &mut Ui, entity: Entity, usual: &mortar_engine::defs::Stats) {
    let (at, defaults) = (entity.position(), mortar_engine::defs::Stats::default());
    Grid::new("stats").num_columns(2).spacing([12.0, 2.0]).show(ui, |ui| {
        let mut row = |name: &str, text: RichText| {
            ui.weak(name);
            ui.label(text);
            ui.end_row();
        };
        row("At", format!("{:.0}, {:.0} px, moving at {:.0} px/s", at.x, at.y, entity.velocity().length()).into());
        if entity.stats().health > 0.0 {
            row("Has", format!("{} hp", entity.health()).into());
        }
        for (((name, value, unit), (_, usual, _)), (_, default, _)) in
            entity.stats().each().zip(usual.each()).zip(defaults.each())
        {
            match () {
                () if value != usual => {
                    row(&title(name), RichText::new(format!("{value} {unit}, from {usual}")).color(style::ACCENT))
                }
                () if value != default => row(&title(name), format!("{value} {unit}").into()),
                () => {}
            }
        }
    });
}
