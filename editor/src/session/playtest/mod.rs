//! Plays a level, unsaved edits included, and records that on a timeline. It touches no file.

mod probe;
mod stops;
mod trails;
mod watches;

use std::sync::Arc;

use glam::Vec2;
use mortar_engine::{
    Content, Event, Inputs, Phase, Rehearsal, Replay, RuleFilter, Run, Setup, Timeline, Trace, Tracing, defs::Seat,
    limits, text::Node, write_test,
};
use mortar_player::{Button, Clock, Controller, DeviceEvent, Seats, Show};

pub use self::{
    probe::{Probe, RuleRecord},
    stops::Stops,
    trails::{Track, Trails},
    watches::{Watch, Watches},
};
use super::lab::fingerprint;
use crate::level::LevelView;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// The designer plays, and the timeline grows.
    Playing,
    /// The recorded input plays.
    Watching,
    Paused,
}

pub struct Playtest {
    /// The level's.
    pub file: String,
    pub timeline: Timeline,
    pub show: Show,
    pub pace: Pace,
    pub slow: bool,
    pub shapes: bool,
    /// Whether the pointer works the tool in hand while it is paused, instead of picking entities.
    pub paints: bool,
    /// `None` once the timeline no longer begins where the level does.
    head_start: Option<HeadStart>,
    pub trails: Trails,
    pub probe: Option<Probe>,
    pub watches: Watches,
    pub stops: Stops,
    /// The run of a rule that has paused it at this moment.
    pub stopped_by: Option<Trace>,
    pub seats: Seats,
    /// Whether a click is meant for the game, and not for a form beside it.
    pub hears_mouse: bool,
    /// Likewise for a key.
    pub hears_keys: bool,
    pub clock: Clock,
    pub steps_asked: u32,
    /// The time of the last frame, by egui's clock.
    pub last_frame: Option<f64>,
    pub overrun: Option<String>,
}

/// Who takes part in a play-test of a mode for several.
pub struct Seating {
    pub players: usize,
    pub controllers: [Controller; limits::PLAYERS],
}

impl Default for Seating {
    fn default() -> Self {
        Self {
            players: 1,
            controllers: [Controller::LeftKeys, Controller::RightKeys, Controller::Bot, Controller::Bot],
        }
    }
}

/// A [`Rehearsal`] that holds in any content.
#[derive(Default)]
pub struct HeadStart {
    pub place: Option<Vec2>,
    pub spawner: Option<usize>,
    pub upgrades: Vec<String>,
}

impl HeadStart {
    fn run(&self, content: &Arc<Content>, setup: Setup) -> Run {
        let (mut run, mut rehearsal) = (Run::new(content.clone(), setup), Rehearsal::default());
        (rehearsal.place, rehearsal.spawner) = (self.place, self.spawner);
        rehearsal.upgrades = self.upgrades.iter().filter_map(|id| content.find(id)).collect();
        run.trace(Some(every_rule()));
        run.rehearse(&rehearsal);
        run
    }
}

/// For laying a level out, when it is not known yet whose first rules will be asked about.
fn every_rule() -> Tracing {
    Tracing::from_iter([RuleFilter::All])
}

impl Playtest {
    pub fn start(level: &LevelView, head_start: HeadStart, seating: &Seating, seed: u32) -> Self {
        let setup =
            Setup::level(level.content(), level.world.level()).with_seed(seed.into()).with_players(seating.players);
        let timeline = Timeline::new(head_start.run(level.content(), setup));
        let mut playtest = Self::new(level.file.clone(), timeline, head_start, Pace::Playing);
        Seat::up_to(limits::PLAYERS)
            .zip(seating.controllers)
            .for_each(|(seat, controller)| playtest.seats.assign(seat, controller));
        playtest
    }

    /// Shows a recording of the level in a file.
    pub fn watching(file: String, replay: Replay) -> Self {
        Self::new(file, replay.play_traced(Some(every_rule())).timeline().clone(), HeadStart::default(), Pace::Watching)
    }

    fn new(file: String, timeline: Timeline, head_start: HeadStart, pace: Pace) -> Self {
        let mut playtest = Self {
            file,
            trails: Trails::new(timeline.run().world()),
            watches: Watches::of_counters(timeline.run().world()),
            stops: Stops::default(),
            stopped_by: None,
            timeline,
            show: Show::default(),
            pace,
            slow: false,
            shapes: false,
            paints: false,
            head_start: Some(head_start),
            probe: None,
            seats: Seats::default(),
            hears_mouse: true,
            hears_keys: true,
            clock: Clock::default(),
            steps_asked: 0,
            last_frame: None,
            overrun: None,
        };
        playtest.listen();
        playtest
    }

    /// Takes over what was watched and stopped at in an earlier one.
    pub fn succeed(&mut self, earlier: Self) {
        if earlier.file == self.file {
            self.watches = earlier.watches;
            self.watches.forget();
        }
        self.stops = earlier.stops;
        self.listen();
    }

    pub fn pick(&mut self, probe: Option<Probe>) {
        self.probe = probe;
        self.listen();
        self.probe.iter_mut().for_each(|probe| probe.look_back(&self.timeline));
    }

    pub fn toggle_stop(&mut self, rule: &Node) {
        self.stops.toggle(rule);
        self.listen();
    }

    fn listen(&mut self) {
        let picked = self.probe.as_ref().map(Probe::entity);
        self.timeline.trace(Some(self.stops.filters().chain(picked.map(RuleFilter::On)).collect()));
        self.watches.pick(picked.flatten());
    }

    /// The text of a test that plays as this has up to its present moment, or why there can be none.
    pub fn as_test(&self, name: &str) -> Result<String, &'static str> {
        let is_plain = |it: &HeadStart| it.place.is_none() && it.spawner.is_none() && it.upgrades.is_empty();
        if !LevelView::is_for(&self.file) {
            Err("This is a test already.")
        } else if self.timeline.start() > 0 || !self.head_start.as_ref().is_some_and(is_plain) {
            Err("A test begins where the level does. Play it with F5, with no upgrades and no edits on the way.")
        } else {
            Ok(write_test(name, self.timeline.inputs(), self.run()))
        }
    }

    pub fn run(&self) -> &Run {
        self.timeline.run()
    }

    /// Whether the keys are the game's.
    pub fn is_steered(&self) -> bool {
        self.pace == Pace::Playing && self.run().phase() == Phase::Playing
    }

    pub fn is_at_the_end(&self) -> bool {
        self.timeline.position() == self.timeline.end()
    }

    pub fn is_running(&self) -> bool {
        self.pace == Pace::Watching
            || self.is_steered()
                && (self.run().world().offer().is_none() || self.seats.is_bot_asked(self.run().world()))
    }

    /// From a pause, what is recorded plays on. Where that ends, the designer does.
    pub fn toggle_pause(&mut self) {
        match self.pace {
            Pace::Paused if self.is_at_the_end() => self.take_control(),
            Pace::Paused => self.pace = Pace::Watching,
            _ => (self.pace, self.paints) = (Pace::Paused, false),
        }
    }

    /// What was recorded after this moment is dropped with the next step.
    pub fn take_control(&mut self) {
        self.pace = Pace::Playing;
        self.seats.discard_presses();
    }

    pub fn single_step(&mut self) {
        (self.pace, self.steps_asked) = (Pace::Paused, self.steps_asked + 1);
    }

    pub fn seek(&mut self, step: u64) {
        self.timeline.seek(step);
        (self.pace, self.show, self.stopped_by) = (Pace::Paused, Show::default(), None);
        self.trails.forget_comparison();
        self.probe.iter_mut().for_each(|probe| probe.is_stale = true);
    }

    /// Goes on with edited content, unless the level does not load in that.
    ///
    /// The recorded input is played again on it. But that would pull the game from under someone who is playing, so
    /// then the world is moved over as it stands, and the timeline begins anew.
    pub fn follow(&mut self, content: &Arc<Content>) -> Option<()> {
        let (first, old) = (self.timeline.first(), self.run().world().content());
        let setup = first.setup().translate(old, content).filter(|_| !Arc::ptr_eq(old, content))?;
        let plays_alike = || fingerprint(old, first.level()) == fingerprint(content, setup.levels[0]);
        if self.is_steered() && !plays_alike() {
            (self.timeline, self.head_start) = (Timeline::new(self.run().on_content(content)?), None);
        } else {
            let head_start = self.head_start.as_ref().filter(|_| self.timeline.start() == 0);
            let run =
                head_start.map_or_else(|| first.on_content(content), |it| Some(it.run(content, setup.clone())))?;
            self.trails.keep_for_comparison();
            self.timeline.restart_with(run);
        }
        self.show.forget_content();
        self.watches.forget();
        let probe = self.probe.take().and_then(|probe| probe.moved_over(self.run().world()));
        self.pick(probe);
        Some(())
    }

    pub fn hear(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Pressed(Button::Mouse(_)) | DeviceEvent::MouseMoved(_) if !self.hears_mouse => {}
            DeviceEvent::Pressed(Button::Key(_)) if !self.hears_keys => {}
            event => self.seats.handle(event),
        }
    }

    /// Takes a step with new input or, without any, with what is recorded.
    pub fn step(&mut self, inputs: Option<Inputs>) {
        let events = match inputs {
            Some(_) if self.run().phase() != Phase::Playing => return,
            Some(inputs) => {
                self.watches.cut_after(self.timeline.position());
                self.timeline.record_all(inputs).to_vec()
            }
            None => self.timeline.advance().unwrap_or_default().to_vec(),
        };
        self.show.follow(self.timeline.run(), &events);
        self.trails.forget_comparison();
        self.probe.iter_mut().for_each(|probe| probe.note(self.timeline.position(), self.timeline.run(), &events));
        self.watches.note(self.timeline.position(), self.timeline.run().world(), &events);
        self.stopped_by = self.stops.among(&events).cloned();
        if self.stopped_by.is_some() {
            (self.pace, self.paints) = (Pace::Paused, false);
        }
        for event in events {
            if let Event::Overrun(problem) | Event::Fault(problem) = event {
                self.overrun = Some(format!("{}: {}", problem.span, problem.message));
            }
        }
    }
}
