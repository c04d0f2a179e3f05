//! A game on the screen, from its start panel to its end panel.

mod interlude;
mod session;
mod transport;
mod view;

use std::{sync::Arc, time::Duration};

use mortar_engine::{Content, Event, Inputs, Outcome, Phase, Recorder, Replay, Run, Setup, defs::Medal};

pub(super) use self::session::Session;
use self::transport::{Transport, Wish};
use super::{Command, notices::Notices, pages::Page, panel::around};
use crate::{
    audio::Mixer,
    clock::Clock,
    controls::Seats,
    draw::Display,
    input::DeviceEvent,
    show::Show,
    store::{Board, Gains, PerCent, Slot, Win},
};

/// The end panel waits this long, so that the last moment is seen and a hammered key does not dismiss it.
const END_DELAY: Duration = Duration::from_millis(900);
/// Each of the three beats before play resumes.
const BEAT: Duration = Duration::from_millis(500);

pub(super) struct Play {
    pub session: Session,
    pub state: State,
    pub board: Board,
    pub show: Show,
    /// Tells it from other runs among the high scores, once it is on the screen.
    pub run_id: u64,
    pub saving: Saving,
    pub practice_of: Option<Origin>,
    /// The levels won since these were last taken.
    pub wins: Vec<Win>,
    /// Likewise, what the levels that ended add to the records.
    pub gains: Vec<Gains>,
    /// How long the level has been won while a shop kept it from ending.
    pub lingered: Duration,
    pub clock: Clock,
    /// Those of the last step.
    pub events: Vec<Event>,
}

/// The game that a level in practice is from, and the pages that led to it.
#[derive(Clone)]
pub(super) struct Origin {
    pub content: Arc<Content>,
    pub setup: Setup,
    pub pages: Vec<Page>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    AtStart,
    Running,
    Paused,
    /// Counting down, with this long to go.
    Resuming(Duration),
    /// Paused without a panel, while another window has the focus.
    Held,
    /// The run is over, and has been for this long.
    Ending(Duration),
    Ended,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Saving {
    Off,
    On,
    /// On, but the last write did not succeed.
    Failed,
}

/// What came of letting time pass.
#[derive(Default)]
pub(super) struct Passage {
    pub ticks: u32,
    pub moved: bool,
    pub ended: bool,
}

impl Play {
    pub fn new(content: Arc<Content>, setup: Setup) -> Self {
        Self::with(Session::Recorded(Recorder::new(content, setup).into()), State::AtStart)
    }

    /// Paused, so that the player can find their bearings before anything moves.
    pub fn continuing(recorder: Recorder) -> Self {
        let mut play = Self { saving: Saving::On, ..Self::with(Session::Recorded(recorder.into()), State::Running) };
        play.pause();
        play
    }

    pub fn replaying(replay: Replay) -> Self {
        Self::with(Session::Replayed(Box::new(replay.play()), Transport::default()), State::Running)
    }

    fn with(session: Session, state: State) -> Self {
        let board = Board::of(session.run().world().content(), session.run().setup());
        Self {
            session,
            state,
            board,
            show: Show::default(),
            run_id: 0,
            saving: Saving::Off,
            practice_of: None,
            wins: Vec::new(),
            gains: Vec::new(),
            lingered: Duration::ZERO,
            clock: Clock::default(),
            events: Vec::new(),
        }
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
        let campaign = setup.whole(content).map(|campaign| campaign.name.as_str());
        campaign.or(level).unwrap_or(content.about(setup.levels[0]).name()).to_owned()
    }

    pub fn slot(&self) -> Slot {
        Slot::of(self.content(), self.run().setup())
    }

    pub fn is_endless(&self) -> bool {
        self.run().setup().whole(self.content()).is_some_and(|campaign| campaign.endless.is_some())
    }

    /// Only an endless game makes anything of its seed, and a daily one has no choice of it.
    pub fn shows_seed(&self) -> bool {
        self.is_endless() && self.board.day.is_none()
    }

    pub fn can_retry(&self) -> bool {
        let has_chapters =
            self.run().setup().whole(self.content()).is_some_and(|campaign| !campaign.chapters.is_empty());
        has_chapters && self.counts() && self.run().phase() == Phase::Over(Outcome::Lost)
    }

    pub fn retried(&self) -> Option<Self> {
        let Session::Recorded(recorder) = &self.session else { return None };
        let next = Self::with(Session::Recorded(recorder.retry().into()), State::Running);
        Some(Self { practice_of: self.practice_of.clone(), ..next })
    }

    /// Whether the level is won or, if it cannot be, is over.
    fn is_accomplished(&self) -> bool {
        let world = self.run().world();
        let has_no_win =
            [&world.content()[world.level()].script, &world.mode().script].iter().all(|it| it.win.is_empty());
        world.is_won() || world.outcome().is_some() && has_no_win
    }

    /// The medals of a level that has just been accomplished, and whether each was earned.
    pub fn medals(&self) -> impl Iterator<Item = (&Medal, bool)> {
        let world = self.run().world();
        let medals = world.mode().medals.iter().filter(|_| self.is_accomplished());
        medals.map(|medal| (medal, world.holds(&medal.when)))
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.session, Session::Replayed(..))
    }

    pub fn work_transport(&mut self, event: DeviceEvent, display: Display) -> Option<Command> {
        let Session::Replayed(playback, transport) = &mut self.session else { return None };
        match transport.handle(event, playback, display)? {
            Wish::Seek(step) => playback.seek(step),
            Wish::Leave => return Some(Command::Leave),
        }
        self.show = Show::default();
        None
    }

    /// How fast time passes for the run while it is running.
    pub fn pace(&self) -> f32 {
        match &self.session {
            Session::Replayed(playback, _) if playback.timeline().position() == playback.timeline().end() => 0.0,
            Session::Replayed(_, transport) => transport.pace(),
            _ if self.is_asking() => 0.0,
            _ => self.show.settings.factor(PerCent::Speed),
        }
    }

    /// For the start panel.
    pub fn change_setup(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.run().setup().clone();
        change(&mut setup);
        *self = Self::new(self.content().clone(), setup);
    }

    pub fn turn_difficulty(&mut self, step: isize) {
        let count = self.run().setup().campaign.map_or(0, |id| self.content()[id].difficulties.len());
        self.change_setup(|setup| setup.difficulty = around(setup.difficulty, step, count));
    }

    pub fn pause(&mut self) {
        if matches!(self.state, State::Running | State::Resuming(_) | State::Held) && !self.is_asking() {
            self.state = State::Paused;
        }
    }

    pub fn resume(&mut self) {
        let is_hurried =
            self.run().phase() == Phase::Playing && !self.is_asking() && !self.run().world().mode().takes_turns;
        self.state =
            if is_hurried && self.show.settings.countdown { State::Resuming(3 * BEAT) } else { State::Running };
    }

    pub fn hold(&mut self, held: bool) {
        if matches!(self.state, State::Running | State::Held) {
            self.state = if held { State::Held } else { State::Running };
        }
    }

    /// Whether an offer waits for the player.
    pub fn is_asking(&self) -> bool {
        !self.is_replay() && self.run().world().offer().is_some()
    }

    /// Whether a win is still to be seen before the shop that it opened.
    pub fn is_lingering(&self) -> bool {
        let world = self.run().world();
        self.is_asking() && world.is_won() && self.lingered.as_secs_f32() < world.mode().linger.get()
    }

    pub fn is_steered(&self) -> bool {
        self.state == State::Running && !self.is_asking() && !self.is_replay()
    }

    /// Moves over to reloaded content, unless that lacks the level.
    pub fn move_to(&mut self, content: &Arc<Content>) -> bool {
        let Some(run) = self.run().on_content(content) else { return false };
        self.session = Session::Altered(run.into());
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
        seats: &mut Seats,
        display: Display,
        notices: &mut Notices,
    ) -> Passage {
        let (before, showing) = (self.state, self.show.is_busy());
        let is_slow = self.show.settings.factor(PerCent::Speed) < 1.0;
        match self.state {
            State::AtStart => self.board.slowed = is_slow,
            State::Running => self.board.slowed |= is_slow,
            _ => {}
        }
        match self.state {
            State::Resuming(left) => {
                // What is held goes on being held, but no press is kept for later.
                seats.read(self.run().world(), self.layout(display).view);
                self.state =
                    left.checked_sub(elapsed).filter(|left| !left.is_zero()).map_or(State::Running, State::Resuming);
            }
            State::Running if self.is_asking() && !self.is_lingering() && seats.is_bot_asked(self.run().world()) => {
                self.step(seats.read(self.run().world(), self.layout(display).view), notices);
                return Passage { ticks: 1, moved: true, ended: self.state != before };
            }
            State::Running if self.is_asking() && self.run().world().is_won() => {
                let moved = showing || self.is_lingering();
                self.lingered += elapsed;
                self.show.pass(elapsed.as_secs_f32());
                return Passage { moved, ..Passage::default() };
            }
            State::Running if self.pace() > 0.0 => {
                let ticks = self.clock.ticks_at(elapsed, self.pace());
                let view = self.layout(display).view;
                for _ in 0..ticks {
                    if self.state == State::Running && self.pace() > 0.0 && !self.show.takes_pause() {
                        self.step(seats.read(self.run().world(), view), notices);
                    }
                }
                return Passage { ticks, moved: true, ended: self.state != before };
            }
            State::Ending(so_far) => {
                self.show.pass(elapsed.as_secs_f32());
                self.state = if so_far + elapsed < END_DELAY { State::Ending(so_far + elapsed) } else { State::Ended };
            }
            State::Running if self.is_replay() && self.run().phase() != Phase::Playing => {
                self.show.pass(elapsed.as_secs_f32())
            }
            State::Ended => self.show.pass(elapsed.as_secs_f32()),
            _ => return Passage::default(),
        }
        Passage { moved: showing || self.state != before, ..Passage::default() }
    }

    pub fn step(&mut self, inputs: Inputs, notices: &mut Notices) {
        let (content, was_playing) = (self.content().clone(), self.run().phase() == Phase::Playing);
        if let Some(log) = notices.trace.as_ref().filter(|_| self.run().world().tracing().is_none()) {
            self.session.trace(log.tracing.clone());
        }
        self.events.clear();
        self.events.extend_from_slice(self.session.step(inputs));
        if !Arc::ptr_eq(&content, self.content()) {
            self.show.forget_content();
            self.board.take_in(&Board::of(self.content(), self.run().setup()));
        }
        if was_playing && self.counts() && self.run().phase() != Phase::Playing {
            self.note_ending();
        }
        if !self.run().world().is_won() {
            self.lingered = Duration::ZERO;
        }
        self.show.follow(self.session.run(), &self.events);
        for event in &self.events {
            if let Some(log) = &notices.trace {
                self.run().world().trace_line(event).iter().for_each(|line| (log.write)(line));
            }
            if let Event::Overrun(problem) | Event::Fault(problem) = event {
                notices.warn(super::notices::summary(problem));
            }
        }
        if matches!(self.run().phase(), Phase::Over(_)) && !self.is_replay() {
            self.state = State::Ending(Duration::ZERO);
        }
    }

    fn note_ending(&mut self) {
        let (content, run) = (self.content(), self.run());
        let gains = run.setup().campaign.map(|id| Gains::of(&content[id], run.world(), self.is_accomplished()));
        let opens = matches!(run.phase(), Phase::Interlude(_)) && !self.is_endless();
        let win = self.is_accomplished().then(|| Win {
            level: content.about(run.world().level()).id.clone(),
            medals: self.medals().filter(|(_, earned)| *earned).map(|(medal, _)| medal.name.clone()).collect(),
            next: opens.then(|| content.about(run.level()).id.clone()),
        });
        self.gains.extend(gains.filter(|gains| !gains.is_empty()));
        self.wins.extend(win);
    }

    pub fn sound(&mut self, mixer: &mut Mixer, plays_on: bool) {
        let world = self.session.run().world();
        self.show.take_sounds().into_iter().for_each(|sound| mixer.play(world.content(), sound));
        let of_status = world.statuses().iter().rev().find_map(|held| world.content()[held.status].music);
        let music = of_status.or(world.content()[world.level()].music).or(world.mode().music);
        let playing = matches!(self.state, State::Running | State::Paused | State::Resuming(_) | State::Held);
        mixer.keep_playing(
            world.content(),
            music.filter(|_| playing),
            self.state != State::Running && !plays_on || self.is_replay() && self.pace() == 0.0,
        );
    }
}
