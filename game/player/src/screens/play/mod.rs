//! A game on the screen, from its start panel to its end panel.

mod interlude;
mod session;
mod time;
mod transport;
mod view;

use std::{sync::Arc, time::Duration};

use mortar_engine::{
    Content, Event, Outcome, Phase, Recorder, Replay, Run, Setup,
    defs::{Id, Level, Medal},
};

use self::transport::{Transport, Wish};
pub(super) use self::{session::Session, time::Passage};
use super::{Command, pages::Page, panel::around};
use crate::{
    clock::Clock,
    draw::Display,
    input::DeviceEvent,
    show::Show,
    store::{Board, Gains, PerCent, Slot, Win},
};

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
    pub won_for: Duration,
    /// Whether the run has come to its end since this was last taken.
    pub has_just_ended: bool,
    /// For each offer of the open shop, the level that it leads to, if the shop is a fork.
    pub fork: Option<Vec<Id<Level>>>,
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
            state,
            board,
            show: Show::default(),
            run_id: 0,
            saving: Saving::Off,
            practice_of: None,
            wins: Vec::new(),
            gains: Vec::new(),
            won_for: Duration::ZERO,
            has_just_ended: false,
            fork: fork_in(session.run()),
            clock: Clock::default(),
            events: Vec::new(),
            session,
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
            if is_hurried && self.show.settings.resume_countdown { State::Resuming(3 * BEAT) } else { State::Running };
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
    pub fn is_delaying_shop(&self) -> bool {
        let world = self.run().world();
        self.is_asking() && world.is_won() && self.won_for.as_secs_f32() < world.mode().banner_delay.get()
    }

    pub fn is_steered(&self) -> bool {
        self.state == State::Running && !self.is_asking() && !self.is_replay()
    }

    /// Moves over to reloaded content, unless that lacks the level.
    pub fn move_to(&mut self, content: &Arc<Content>) -> bool {
        let Some(run) = self.run().on_content(content) else { return false };
        self.fork = fork_in(&run);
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
}

/// If the campaign has a map, and each of the upgrades leads somewhere on it but not all to one place.
fn fork_in(run: &Run) -> Option<Vec<Id<Level>>> {
    let (world, shop) = (run.world(), run.world().shop()?);
    let campaign = run.setup().campaign.map(|id| &world.content()[id]).filter(|campaign| campaign.map.is_some())?;
    campaign.ways_from(world.level()).nth(1)?;
    let ahead: Vec<_> = (0..shop.offers.len()).map(|place| run.level_after_choosing(place)).collect::<Option<_>>()?;
    ahead.iter().any(|&level| level != ahead[0]).then_some(ahead)
}
