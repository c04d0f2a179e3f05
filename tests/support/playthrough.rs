//! Drives the packs in `content/` through input, and keeps the events.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use mortar_engine::{
    Bot, Content, Entity, Event, Fate, Input, Library, Pack, Phase, Run, Setup, Skill, TICKS_PER_SECOND, World,
};

pub fn content_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../content")
}

/// Those of the shipped packs and the examples.
pub fn pack_folders() -> Vec<PathBuf> {
    let entries =
        ["", "examples"].into_iter().flat_map(|shelf| std::fs::read_dir(content_folder().join(shelf)).unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|folder| folder.join("pack.ron").exists()).collect()
}

/// The shipped packs, and a pack `test` of these files that can see them all.
pub fn content_with(files: &[(&str, &str)]) -> Arc<Content> {
    static SHIPPED: LazyLock<Vec<Pack>> = LazyLock::new(|| {
        let folders = ["base", "classic", "skywar", "examples/rocks", "lbreakout", "voyage"]
            .map(|name| content_folder().join(name));
        folders.iter().filter(|folder| folder.join("pack.ron").exists()).map(Pack::open).collect()
    });
    let needs: String = SHIPPED.iter().map(|pack| format!(r#""{}": "*","#, pack.id())).collect();
    let manifest = format!(r#"Pack(format: 2, id: "test", version: "1.0.0", requires: {{{needs}}})"#);
    let test = Pack::from_files("test", files.iter().copied().chain([("pack.ron", manifest.as_str())]));
    let loaded = SHIPPED.iter().cloned().chain([test]).collect::<Library>().load();
    let errors: Vec<_> = loaded.errors().map(ToString::to_string).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
    loaded.content
}

/// A run, the input that is being held, and every event so far.
#[derive(Clone)]
pub struct Playthrough {
    pub run: Run,
    pub input: Input,
    pub events: Vec<Event>,
}

impl Playthrough {
    /// Plays a shipped pack, campaign or level.
    pub fn of(target: &str, seed: u64) -> Self {
        static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| content_with(&[]));
        Self::on(&CONTENT, target, seed)
    }

    /// Plays a level written out here.
    pub fn level(text: &str) -> Self {
        Self::on(&content_with(&[("levels/level.ron", text)]), "test:level", 1)
    }

    pub fn on(content: &Arc<Content>, target: &str, seed: u64) -> Self {
        let setup = Setup::find(content, target).unwrap().remove(0).with_seed(seed);
        Self { run: Run::new(content.clone(), setup), input: Input::default(), events: Vec::new() }
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    pub fn step(&mut self, input: Input) {
        self.events.extend_from_slice(self.run.step(input));
    }

    /// Lets time pass with the held input.
    pub fn wait(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.step(self.input));
    }

    /// Steps with the held input until something holds, and returns the seconds that took.
    #[track_caller]
    pub fn wait_until(&mut self, most_seconds: f32, done: impl Fn(&Self) -> bool) -> f32 {
        self.drive_until(most_seconds, |trial| trial.input, done)
    }

    /// Has the bot play until something holds, and returns the seconds that took.
    #[track_caller]
    pub fn autoplay_until(&mut self, most_seconds: f32, done: impl Fn(&Self) -> bool) -> f32 {
        let mut bot = Bot::new(Skill::Expert, self.run.setup().seed);
        self.drive_until(most_seconds, |trial| bot.decide(trial.world()), done)
    }

    #[track_caller]
    pub fn drive_until(
        &mut self,
        most_seconds: f32,
        mut input: impl FnMut(&Self) -> Input,
        done: impl Fn(&Self) -> bool,
    ) -> f32 {
        for tick in 0..=ticks(most_seconds) {
            if done(self) {
                return tick as f32 / TICKS_PER_SECOND as f32;
            }
            let input = input(self);
            self.step(input);
        }
        panic!("it did not happen within {most_seconds} s; the run is {:?}", self.run.phase());
    }

    /// The held input with an action held too.
    pub fn holding(&self, action: &str) -> Input {
        self.input.holding(self.world().action(action).expect("the mode has this action"))
    }

    /// The held input with an axis pushed too.
    pub fn pushing(&self, axis: &str, amount: f32) -> Input {
        self.input.pushing(self.world().axis(axis).expect("the mode has this axis"), amount)
    }

    /// Presses an action for one tick and lets go for one.
    pub fn press(&mut self, action: &str) {
        self.step(self.holding(action));
        self.step(self.input);
    }

    pub fn counter(&self, name: &str) -> f64 {
        self.world().counter(name)
    }

    pub fn count(&self, tag: &str) -> usize {
        self.world().count(tag)
    }

    /// The first entity with a tag.
    #[track_caller]
    pub fn the(&self, tag: &str) -> Entity<'_> {
        self.world().tagged(tag).next().unwrap_or_else(|| panic!("nothing has the tag `{tag}`"))
    }

    /// The id of an entity's kind.
    pub fn kind_of(&self, entity: &Entity) -> &str {
        &self.world().content().about(entity.kind()).id
    }

    /// How many entities of a kind have died.
    pub fn deaths(&self, kind: &str) -> usize {
        let wanted = self.world().content().find(kind).expect("there is such a kind");
        self.events
            .iter()
            .filter(|event| matches!(event, Event::Gone { kind, fate: Fate::Died, .. } if *kind == wanted))
            .count()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.run.phase(), Phase::Over(_))
    }
}

fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
