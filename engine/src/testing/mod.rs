//! Runs a pack's tests, and writes play down as one.

mod input;
mod transcript;

use std::sync::Arc;

use self::input::ScriptedInput;
pub use self::transcript::write_test;
use crate::{
    ConditionReport, Content, Diagnostic, Event, Outcome, Recorder, Replay, Setup, TICKS_PER_SECOND, Tracing, World,
    defs::{Condition, Id, Seconds, Test, TestStep},
    limits,
    text::Node,
};

/// How many of a test's last lines of `Log` are kept.
const LOG_LINES: usize = 20;

/// How a test went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestReport {
    /// The step that failed, and the values that it found.
    pub failure: Option<Diagnostic>,
    /// Up to its end, or to the moment at which it failed.
    pub replay: Replay,
    /// The last lines that `Log` wrote.
    pub log: Vec<String>,
}

/// Plays a test of a pack that was loaded [`with_tests`](crate::Pack::with_tests). Any warning in play fails it too.
pub fn run_test(content: &Arc<Content>, id: Id<Test>) -> TestReport {
    let (test, about) = (&content[id], content.about(id));
    let own_level = content.find(&Test::level_of(&about.id)).expect("each test has one");
    let usual = Setup::level(content, test.level.unwrap_or(own_level)).only(own_level);
    let usual = usual.with_seed(test.seed.into()).with_players(test.players.number());
    let setup = test.difficulty.as_ref().map_or(Ok(usual.clone()), |name| usual.clone().with_difficulty(content, name));
    let mut recorder = Recorder::new(content.clone(), setup.as_ref().unwrap_or(&usual).clone());
    recorder.trace(Some(Tracing::default()));
    let mut test_run = TestRun { recorder, input: ScriptedInput::new(test.seed.into()), log: Vec::new() };
    let failure = match setup {
        Err(error) => Some(Diagnostic::error(&about.place_of("difficulty"), error.to_string())),
        Ok(_) if !test.steps.iter().any(is_expectation) => {
            let problem = Diagnostic::error(&about.place_of("steps"), "this test expects nothing");
            Some(problem.with_help("add `Expect`, `Within`, `Throughout`, `Wins` or `Loses`"))
        }
        Ok(_) => {
            let mut steps = test.steps.iter().zip(about.tree.items_of("steps"));
            steps.find_map(|(step, node)| test_run.take(step, node).err()).map(|problem| *problem)
        }
    };
    TestReport { failure, replay: test_run.recorder.replay(), log: test_run.log }
}

fn is_expectation(step: &TestStep) -> bool {
    use TestStep::{Expect, Loses, Throughout, Wins, Within};
    matches!(step, Expect(_) | Within(..) | Throughout(..) | Wins(_) | Loses(_))
}

struct TestRun {
    recorder: Recorder,
    input: ScriptedInput,
    log: Vec<String>,
}

type Checked<T = ()> = Result<T, Box<Diagnostic>>;

impl TestRun {
    fn world(&self) -> &World {
        self.recorder.run().world()
    }

    fn take(&mut self, step: &TestStep, node: &Node) -> Checked {
        let holds = |condition, world: &World| world.holds(std::slice::from_ref(condition));
        match *step {
            TestStep::Wait(time) => self.pass(time.ticks, node, |_| false),
            TestStep::Expect(ref condition) => self.expect(condition, node, "does not hold"),
            TestStep::Within(time, ref condition) => {
                self.pass(time.ticks, node, |world| holds(condition, world))?;
                self.expect(condition, node, "still does not hold")
            }
            TestStep::Throughout(time, ref condition) => {
                self.pass(time.ticks, node, |world| !holds(condition, world))?;
                self.expect(condition, node, "does not hold")
            }
            TestStep::Wins(time) => self.expect_end(Outcome::Won, time, node),
            TestStep::Loses(time) => self.expect_end(Outcome::Lost, time, node),
            _ => {
                let ticks = self.input.take(step, self.recorder.run().world());
                self.pass(ticks.map_err(|refusal| self.failure(node, refusal))?, node, |_| false)
            }
        }
    }

    fn pass(&mut self, ticks: u32, node: &Node, is_enough: impl Fn(&World) -> bool) -> Checked {
        for _ in 0..ticks {
            if self.world().outcome().is_some() || is_enough(self.world()) {
                break;
            }
            if self.recorder.run().steps() == limits::REPLAY_TICKS {
                return Err(
                    self.failure(node, format!("the test is longer than the limit of {} ticks", limits::REPLAY_TICKS))
                );
            }
            self.recorder.step_all(self.input.next(self.recorder.run().world()));
            let world = self.recorder.run().world();
            for event in world.events() {
                match event {
                    Event::Logged(_) => self.log.extend(world.trace_line(event)),
                    Event::Fault(problem) | Event::Overrun(problem) => {
                        return Err(self
                            .failure(node, &problem.message)
                            .with_related(&problem.span, "in this rule")
                            .into());
                    }
                    _ => {}
                }
            }
            self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        }
        Ok(())
    }

    fn expect(&self, condition: &Condition, step: &Node, failing: &str) -> Checked {
        if self.world().holds(std::slice::from_ref(condition)) {
            return Ok(());
        }
        let report = self.world().condition_report(condition, step.items().last().unwrap_or(step));
        let values = if report.values.is_empty() { String::new() } else { format!(": {}", report.values_in_a_line()) };
        Err(self.failure(step, format!("`{}` {failing}{values}", report.condition)))
    }

    fn expect_end(&mut self, outcome: Outcome, time: Seconds, node: &Node) -> Checked {
        self.pass(time.ticks, node, |_| false)?;
        let unmet: Vec<_> = self.world().unmet_win_conditions().iter().map(ConditionReport::to_string).collect();
        match (self.world().outcome(), outcome) {
            (Some(found), _) if found == outcome => Ok(()),
            (None, Outcome::Won) if !unmet.is_empty() => {
                Err(self.failure(node, format!("the level is not won, for want of {}", unmet.join(" and "))))
            }
            (_, Outcome::Won) => Err(self.failure(node, "the level is not won")),
            (_, Outcome::Lost) => Err(self.failure(node, "the level is not lost")),
        }
    }

    fn failure(&self, step: &Node, what: impl std::fmt::Display) -> Box<Diagnostic> {
        let seconds = self.recorder.run().steps() as f64 / f64::from(TICKS_PER_SECOND);
        let verdict = self.world().verdict().map_or(String::new(), |verdict| format!("; the level was {verdict}"));
        Diagnostic::error(&step.span, format!("at {seconds:.2} s, {what}{verdict}")).into()
    }
}
