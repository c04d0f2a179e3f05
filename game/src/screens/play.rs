//! A game on the screen, from its start panel to its end panel.

use std::{sync::Arc, time::Duration};

use glam::Vec2;
use mortar_engine::{Answer, Content, Event, Input, Phase, Recorder, Replay, Run, Setup, defs::Mode};

use super::{
    Command,
    notices::Notices,
    session::Session,
    transport::{Transport, Wish},
};
use crate::{
    Clock, Controls, DeviceEvent, Show, Speaker,
    draw::{Fit, Label, Rect, Scene, Tint, Viewport, Wording, theme},
    store::Board,
};

/// The end panel waits this long, so that the last moment is seen and a hammered key does not dismiss it.
const END_DELAY: Duration = Duration::from_millis(900);

pub(super) struct Play {
    pub session: Session,
    pub state: State,
    pub board: Board,
    pub show: Show,
    clock: Clock,
    events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    AtStart,
    Running,
    Paused,
    /// Paused without a panel, while another window has the focus.
    Held,
    /// The run is over, and has been for this long.
    Ending(Duration),
    Ended,
}

pub(super) struct Progress {
    pub moved: bool,
    pub ended: bool,
}

impl Play {
    pub fn new(content: Arc<Content>, setup: Setup) -> Self {
        Self::with(Session::Recorded(Recorder::new(content, setup)), State::AtStart)
    }

    pub fn replaying(replay: Replay) -> Self {
        Self::with(Session::Replayed(Box::new(replay.play()), Transport::default()), State::Running)
    }

    fn with(session: Session, state: State) -> Self {
        let board = Board::of(session.run().world().content(), session.run().setup());
        Self { session, state, board, show: Show::default(), clock: Clock::default(), events: Vec::new() }
    }

    pub fn run(&self) -> &Run {
        self.session.run()
    }

    pub fn content(&self) -> &Arc<Content> {
        self.run().world().content()
    }

    /// The name of the campaign or, for a level on its own, of that.
    pub fn title(&self) -> String {
        let (content, setup) = (self.content(), self.run().setup());
        let level = Some(content[setup.levels[0]].name.as_str()).filter(|name| !name.is_empty());
        let campaign =
            setup.campaign.filter(|&id| content[id].levels == setup.levels).map(|id| content[id].name.as_str());
        campaign.or(level).unwrap_or(content.about(setup.levels[0]).name()).to_owned()
    }

    pub fn start(&mut self, seed: u64) {
        *self = Self {
            state: State::Running,
            ..Self::new(self.content().clone(), self.run().setup().clone().with_seed(seed))
        };
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.session, Session::Replayed(..))
    }

    pub fn work_transport(&mut self, event: DeviceEvent, size: Vec2) -> Option<Command> {
        let Session::Replayed(playback, transport) = &mut self.session else { return None };
        match transport.handle(event, playback, size)? {
            Wish::Seek(step) => playback.seek(step),
            Wish::Leave => return Some(Command::Leave),
        }
        self.show = Show::default();
        None
    }

    /// How fast time passes for the run while it is running.
    fn pace(&self) -> f32 {
        match &self.session {
            Session::Replayed(playback, _) if playback.timeline().position() == playback.timeline().end() => 0.0,
            Session::Replayed(_, transport) => transport.pace(),
            _ => f32::from(!self.is_asking()),
        }
    }

    pub fn give_up(&mut self) {
        *self = Self::new(self.content().clone(), self.run().setup().clone());
    }

    pub fn next_difficulty(&mut self) {
        let mut setup = self.run().setup().clone();
        let count = setup.campaign.map_or(0, |id| self.content()[id].difficulties.len());
        setup.difficulty = (setup.difficulty + 1) % count.max(1);
        *self = Self::new(self.content().clone(), setup);
    }

    pub fn pause(&mut self) {
        if matches!(self.state, State::Running | State::Held) && !self.is_asking() {
            self.state = State::Paused;
        }
    }

    pub fn resume(&mut self) {
        self.state = State::Running;
    }

    pub fn hold(&mut self, held: bool) {
        if matches!(self.state, State::Running | State::Held) {
            self.state = if held { State::Held } else { State::Running };
        }
    }

    pub fn answer(&mut self, answer: Answer, notices: &mut Notices) {
        self.step(Input::default().answering(answer), notices);
    }

    /// Whether an offer waits for the player.
    pub fn is_asking(&self) -> bool {
        !self.is_replay() && self.run().world().offer().is_some()
    }

    pub fn is_steered(&self) -> bool {
        self.state == State::Running && !self.is_asking() && !self.is_replay()
    }

    /// Moves over to reloaded content, unless that lacks the level.
    pub fn move_to(&mut self, content: &Arc<Content>) -> bool {
        let Some(run) = self.run().on_content(content) else { return false };
        self.session = Session::Altered(run);
        self.show.forget_content();
        true
    }

    pub fn score(&self) -> Option<f64> {
        let world = self.run().world();
        let counter = world.mode().score.filter(|_| self.counts())?;
        Some(world.counter(counter))
    }

    pub fn replay(&self) -> Option<Replay> {
        match &self.session {
            Session::Recorded(recorder) if self.counts() => Some(recorder.replay()),
            _ => None,
        }
    }

    fn counts(&self) -> bool {
        matches!(self.session, Session::Recorded(_)) && self.state != State::AtStart
    }

    pub fn advance(
        &mut self,
        elapsed: Duration,
        controls: &mut Controls,
        size: Vec2,
        notices: &mut Notices,
    ) -> Progress {
        let (before, showing) = (self.state, self.show.is_busy());
        match self.state {
            State::Running if self.pace() > 0.0 => {
                for _ in 0..self.clock.ticks_at(elapsed, self.pace()) {
                    if self.state == State::Running && self.pace() > 0.0 {
                        let input = controls.read(self.run().world(), self.view(size));
                        self.step(input, notices);
                    }
                }
                return Progress { moved: true, ended: self.state != before };
            }
            State::Ending(so_far) => {
                self.show.pass(elapsed.as_secs_f32());
                self.state = if so_far + elapsed < END_DELAY { State::Ending(so_far + elapsed) } else { State::Ended };
            }
            State::Running if self.is_replay() && self.run().phase() != Phase::Playing => {
                self.show.pass(elapsed.as_secs_f32())
            }
            State::Ended => self.show.pass(elapsed.as_secs_f32()),
            _ => return Progress { moved: false, ended: false },
        }
        Progress { moved: showing || self.state != before, ended: false }
    }

    fn step(&mut self, input: Input, notices: &mut Notices) {
        self.events.clear();
        self.events.extend_from_slice(self.session.step(input));
        self.show.follow(self.session.run(), &self.events);
        for event in &self.events {
            if let Event::Overrun(problem) = event {
                notices.warn(super::notices::summary(problem));
            }
        }
        if matches!(self.run().phase(), Phase::Over(_)) && !self.is_replay() {
            self.state = State::Ending(Duration::ZERO);
        }
    }

    pub fn sound(&mut self, speaker: &mut Speaker) {
        let world = self.session.run().world();
        self.show.take_sounds().into_iter().for_each(|sound| speaker.play(world.content(), sound));
        let music = world.content()[world.level()].music.or(world.mode().music);
        let playing = matches!(self.state, State::Running | State::Paused | State::Held);
        speaker.keep_playing(
            world.content(),
            music.filter(|_| playing),
            self.state != State::Running || self.is_replay() && self.pace() == 0.0,
        );
    }

    fn view(&self, size: Vec2) -> Viewport {
        Viewport::fitting(Rect::of_view(self.run().world().mode()).grown(2.0), size)
    }

    pub fn pause_button_at(&self, pixel: Vec2, size: Vec2) -> bool {
        pause_button(self.run().world().mode()).grown(6.0).contains(self.view(size).to_point(pixel))
    }

    pub fn draw(&self, scene: &mut Scene, controls: &Controls) {
        let (run, view) = (self.run(), self.view(scene.size()));
        let (content, mode) = (self.content(), run.world().mode());
        let moving = self.state == State::Running && run.phase() == Phase::Playing && self.pace() > 0.0;
        self.show.draw(scene, run, view, if moving { self.clock.share() } else { 1.0 });
        let band = Rect::around(mode.field.0 / 2.0, mode.field.0 * Vec2::new(1.0, 0.2));
        if let Phase::Interlude(_) = run.phase() {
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
            scene.slab(band, 0.0, theme::SURROUND.faded(0.7));
            let text = Wording::of(run, &self.show).fill(&next_mode.texts.interlude);
            scene.text(text, band.grown(-8.0), Label::centred(band.size().y * 0.5, theme::TEXT));
        }
        if self.state == State::Held {
            let tag = Rect::around(mode.field.0 * Vec2::new(0.5, 0.85), Vec2::new(140.0, 32.0));
            scene.card(tag, 16.0, theme::PANEL, theme::EDGE);
            scene.text(&mode.texts.paused, tag.grown(-5.0), Label::centred(19.0, theme::TEXT));
        }
        if let Session::Replayed(playback, transport) = &self.session {
            transport.draw(scene, playback);
        }
        if self.is_steered() && controls.has_touch() {
            controls.draw(scene, mode, view);
            let button = pause_button(mode);
            let unit = button.size().x / 10.0;
            scene.slab(button, 5.0 * unit, theme::TEXT.faded(0.16));
            [3.0, 5.6]
                .into_iter()
                .for_each(|x| scene.slab(button.part(x * unit, 3.0 * unit, 1.4 * unit, 4.0 * unit), 0.0, theme::TEXT));
        }
    }
}

/// A touch screen has no Escape key. The button is in the field, since the margins are the HUD's.
fn pause_button(mode: &Mode) -> Rect {
    let side = mode.field.0.min_element() * 0.07;
    Rect::new(mode.field.0.x - 1.2 * side, 0.2 * side, side, side)
}
