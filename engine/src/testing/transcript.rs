//! Writes recorded play as a test.

use crate::{Answer, Input, Inputs, Outcome, Run, TICKS_PER_SECOND, World, defs::Seat, text::quote};

/// The text of a test, for the level's own pack, that plays this input from the start of a level. It expects the
/// outcome that the input led to in `end` or, if there was none, the counters.
pub fn write_test(name: &str, inputs: impl Iterator<Item = Inputs>, end: &Run) -> String {
    let (world, setup) = (end.world(), end.setup());
    let content = world.content();
    let mut fields =
        vec![format!("name: {}", quote(name)), format!("level: {}", quote(content.about(world.level()).name()))];
    fields.extend((setup.seed != 0).then(|| format!("seed: {}", setup.seed)));
    fields.extend((world.seats().count() > 1).then(|| format!("players: {}", world.seats().count())));
    let is_usual = setup.campaign.is_none_or(|campaign| content[campaign].usual_difficulty() == setup.difficulty);
    fields.extend(setup.difficulty(content).filter(|_| !is_usual).map(|it| format!("difficulty: {}", quote(&it.name))));
    let mut scribe = Scribe { world, lines: Vec::new(), before: Inputs::default(), seat: Seat::FIRST, waited: 0 };
    inputs.for_each(|inputs| scribe.note(inputs));
    scribe.end_wait();
    let lines = scribe.lines.iter().map(|line| line.join(", ")).chain(expectations(world));
    let steps: String = lines.map(|line| format!("        {line},\n")).collect();
    format!("Test(\n    {},\n    steps: [\n{steps}    ],\n)\n", fields.join(",\n    "))
}

fn expectations(world: &World) -> Vec<String> {
    let Some(outcome) = world.outcome() else {
        let counters = world.counters().filter(|&(counter, _)| world.counter_spec(counter).is_some());
        let mut checks = Vec::from_iter(
            counters.map(|(counter, value)| format!("{} == {value}", world.content().expression_for(counter))),
        );
        checks.push(format!("time >= {}", world.tick() / u64::from(TICKS_PER_SECOND)));
        return checks.iter().map(|check| format!("Expect({})", quote(check))).collect();
    };
    vec![if outcome == Outcome::Won { "Wins(1)" } else { "Loses(1)" }.to_owned()]
}

struct Scribe<'w> {
    world: &'w World,
    /// Each has the changes of one tick, and the wait after them.
    lines: Vec<Vec<String>>,
    before: Inputs,
    seat: Seat,
    waited: u32,
}

impl Scribe<'_> {
    fn note(&mut self, inputs: Inputs) {
        let mut steps: Vec<_> = self.world.seats().flat_map(|seat| self.changes(seat, inputs[seat])).collect();
        let single = self.world.seats().find_map(|seat| Some((seat, single_step(inputs[seat])?)));
        let takes_the_tick = single.is_some();
        steps.extend(single);
        if !steps.is_empty() || self.lines.is_empty() {
            self.end_wait();
            let mut line = Vec::new();
            for (seat, step) in steps {
                line.extend(
                    (std::mem::replace(&mut self.seat, seat) != seat).then(|| format!("Player({})", seat.number())),
                );
                line.push(step);
            }
            self.lines.push(line);
        }
        (self.before, self.waited) = (inputs, self.waited + u32::from(!takes_the_tick));
    }

    fn end_wait(&mut self) {
        let milliseconds = (f64::from(std::mem::take(&mut self.waited)) * 1000.0 / f64::from(TICKS_PER_SECOND)).round();
        if let Some(line) = self.lines.last_mut().filter(|_| milliseconds > 0.0) {
            line.push(format!("Wait({})", milliseconds / 1000.0));
        }
    }

    fn changes(&self, seat: Seat, now: Input) -> Vec<(Seat, String)> {
        let (before, mode, content) = (self.before[seat], self.world.mode(), self.world.content());
        let actions = mode.actions.iter().enumerate().filter(|&(slot, _)| now.holds(slot) != before.holds(slot));
        let actions = actions.map(|(slot, &(action, _))| {
            format!("{}({})", if now.holds(slot) { "Hold" } else { "Release" }, quote(content.spelling(action)))
        });
        let axes = mode.axes.iter().enumerate().filter(|&(slot, _)| now.axes[slot] != before.axes[slot]);
        let axes = axes.map(|(slot, &(axis, _))| {
            format!("Push({}, {})", quote(content.spelling(axis)), (now.axis(slot) * 1000.0).round() / 1000.0)
        });
        let pointer = (now.pointer != before.pointer)
            .then(|| now.pointer.map_or("StopPointing".to_owned(), |[x, y]| format!("Point({x}, {y})")));
        actions.chain(axes).chain(pointer).map(|step| (seat, step)).collect()
    }
}

fn single_step(input: Input) -> Option<String> {
    let answer = input.answer.map(|answer| if answer == Answer::Yes { "Accept" } else { "Decline" }.to_owned());
    let choice = input.choice.map(|place| format!("Choose({})", u32::from(place) + 1));
    choice.or(answer).or(input.click.map(|[x, y]| format!("Click({x}, {y})")))
}
