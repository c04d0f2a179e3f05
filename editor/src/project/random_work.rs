//! Mixes work in the editor with outside changes and crashes, and finds that nothing is lost without a question.
//!
//! Each piece of content is a line with a number of its own. It must stay on disk or in the editor until somebody lets
//! it go: a program that overwrites it, or the user, by deleting what they see, by undoing what they typed themselves,
//! or by answering a question about it.

use std::{collections::BTreeSet, fs, path::PathBuf};

use mortar_game::Home;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{Journal, Project, is_text};

/// The first three are there at the start.
const FILES: [&str; 5] = ["bricks/a.ron", "sprites/x.png", "bricks/b.ron", "sprites/y.png", "bricks/c.ron"];

type File = &'static str;
type Pieces = BTreeSet<u32>;

#[derive(Clone, Debug)]
enum Event {
    /// While there is a question, the user can only answer it, and does so with this.
    User(Action, bool),
    Outside(Interference),
    /// The watcher reports.
    Notice,
    /// The editor is killed, and started again after these.
    Kill(Vec<Interference>, Whereabouts),
}

#[derive(Clone, Debug)]
enum Action {
    /// Adds to a text, or replaces a picture.
    Edit(File),
    Delete(File),
    Rename(File, File),
    Undo(usize),
    Redo,
    ClickInHistory(usize),
    Save,
}

#[derive(Clone, Debug)]
enum Interference {
    Write(File),
    Delete(File),
    Rename(File, File),
    Protect(File),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Whereabouts {
    Same,
    Moved,
}

fn event() -> impl Strategy<Value = Event> {
    let file = || prop::sample::select(&FILES[..]);
    let action = prop_oneof![
        8 => file().prop_map(Action::Edit),
        1 => file().prop_map(Action::Delete),
        2 => (file(), file()).prop_map(|(from, to)| Action::Rename(from, to)),
        4 => (1..4usize).prop_map(Action::Undo),
        2 => Just(Action::Redo),
        1 => (0..8usize).prop_map(Action::ClickInHistory),
        6 => Just(Action::Save),
    ];
    let interference = || {
        prop_oneof![
            8 => file().prop_map(Interference::Write),
            1 => file().prop_map(Interference::Delete),
            1 => (file(), file()).prop_map(|(from, to)| Interference::Rename(from, to)),
            1 => file().prop_map(Interference::Protect),
        ]
    };
    let whereabouts = prop::sample::select(&[Whereabouts::Same, Whereabouts::Moved][..]);
    prop_oneof![
        20 => (action, prop::bool::weighted(0.7)).prop_map(|(action, yes)| Event::User(action, yes)),
        5 => interference().prop_map(Event::Outside),
        4 => Just(Event::Notice),
        1 => (prop::collection::vec(interference(), 0..3), whereabouts).prop_map(|(all, at)| Event::Kill(all, at)),
    ]
}

fn pieces_in(bytes: &[u8]) -> Pieces {
    String::from_utf8_lossy(bytes).lines().filter_map(|line| line.strip_prefix("// ")?.parse().ok()).collect()
}

/// The pack's folder, and the account of what must not be lost.
struct Ledger {
    root: PathBuf,
    count: u32,
    owed: Pieces,
    typed: Pieces,
}

impl Ledger {
    /// A text with one more piece, or a picture that is a new piece.
    fn extended(&mut self, file: File, old: Option<&[u8]>) -> Vec<u8> {
        self.count += 1;
        self.owed.insert(self.count);
        let start = if is_text(file) { old.unwrap_or(b"Kind()\n") } else { b"\x89PNG\n" };
        [start, format!("// {}\n", self.count).as_bytes()].concat()
    }

    fn release(&mut self, pieces: &Pieces) {
        self.owed = &self.owed - pieces;
    }

    fn on_disk(&self, file: &str) -> Pieces {
        pieces_in(&fs::read(self.root.join(file)).unwrap_or_default())
    }

    fn all_on_disk(&self) -> Pieces {
        FILES.iter().flat_map(|file| self.on_disk(file)).collect()
    }

    fn protected(&self) -> Vec<(File, Pieces)> {
        let is_protected = |file: &File| self.root.join(file).metadata().is_ok_and(|it| it.permissions().readonly());
        FILES.into_iter().filter(is_protected).map(|file| (file, self.on_disk(file))).collect()
    }

    fn suffer(&mut self, interference: Interference) {
        let (before, root) = (self.all_on_disk(), self.root.clone());
        match interference {
            Interference::Write(file) => {
                let bytes = self.extended(file, fs::read(root.join(file)).ok().as_deref());
                fs::remove_file(root.join(file)).ok();
                fs::write(root.join(file), bytes).unwrap();
            }
            Interference::Delete(file) => drop(fs::remove_file(root.join(file))),
            Interference::Rename(from, to) if is_text(from) == is_text(to) => {
                fs::rename(root.join(from), root.join(to)).ok();
            }
            Interference::Rename(..) => {}
            Interference::Protect(file) => {
                if let Ok(mut permissions) = root.join(file).metadata().map(|about| about.permissions()) {
                    permissions.set_readonly(true);
                    fs::set_permissions(root.join(file), permissions).unwrap();
                }
            }
        }
        self.release(&(&before - &self.all_on_disk()));
    }
}

struct Session {
    project: Project,
    journal: Journal,
}

impl Session {
    fn start(ledger: &Ledger, home: &Home) -> Self {
        // Loading the shipped packs would take nearly all of the time.
        let project = Project::new(ledger.root.canonicalize().unwrap(), home, |pack| [pack].into_iter().collect());
        Self { journal: Journal::of(&project), project }
    }

    fn shown(&self, file: &str) -> Pieces {
        self.project.edited(file).map(|contents| pieces_in(contents.bytes())).unwrap_or_default()
    }

    fn all_shown(&self) -> Pieces {
        FILES.iter().flat_map(|file| self.shown(file)).collect()
    }

    /// Says whether there was a question.
    fn answer(&mut self, yes: bool, ledger: &mut Ledger) -> bool {
        if let Some(file) = self.project.conflict().map(str::to_owned) {
            let (mine, theirs) = (self.shown(&file), pieces_in(self.project.conflicts[&file].theirs.bytes()));
            self.project.settle_conflict(yes);
            assert_eq!(&self.shown(&file), if yes { &mine } else { &theirs });
            // The question says that Undo brings back the other, so neither is owed any more.
            ledger.release(&(&mine ^ &theirs));
        } else if !self.project.read_only().is_empty() {
            if yes { self.project.save_read_only().unwrap() } else { self.project.spare_read_only() }
        } else if self.journal.recoverable().is_empty() {
            return false;
        } else if yes {
            self.journal.restore(&mut self.project);
        } else {
            self.journal.decline();
            ledger.release(&(&ledger.owed - &ledger.all_on_disk()));
        }
        true
    }

    fn act(&mut self, action: Action, yes: bool, ledger: &mut Ledger) {
        self.project.begin(format!("{action:?}"));
        match action {
            Action::Edit(file) => {
                let (before, old) = (self.shown(file), self.project.contents(file));
                self.project.put(file, Some(ledger.extended(file, old.as_deref()).into()));
                ledger.typed.insert(ledger.count);
                ledger.release(&(&before - &self.shown(file)));
            }
            Action::Delete(file) => {
                ledger.release(&self.shown(file));
                self.project.delete(file);
            }
            Action::Rename(from, to) => {
                let [from, to] = [from, to].map(|file| self.project.subject(file).unwrap());
                if from.def_type == to.def_type && !self.project.is_taken(to.def_type, to.name()) {
                    self.project.rename(&from, to.name());
                }
            }
            Action::Undo(times) => {
                (0..times).for_each(|_| self.travel_to(self.project.history().undo_target(), yes && times == 1, ledger))
            }
            Action::Redo => self.travel_to(self.project.history().done() + 1, yes, ledger),
            Action::ClickInHistory(done) => self.travel_to(done, yes, ledger),
            Action::Save => {
                let protected = ledger.protected();
                self.project.save().unwrap();
                assert_eq!(ledger.protected(), protected, "a read-only file was changed without a question");
                let asks = self.project.conflict().is_some() || !self.project.read_only().is_empty();
                assert!(asks || !self.project.has_unsaved(), "work was left unsaved without a word");
            }
        }
        self.project.end_step();
    }

    fn travel_to(&mut self, done: usize, takes_back: bool, ledger: &mut Ledger) {
        let before = self.all_shown();
        let obstacle = self.project.travel_to(done).obstacle;
        ledger.release(&(&(&before - &self.all_shown()) & &ledger.typed));
        if let Some(file) = obstacle.filter(|_| takes_back) {
            let before = self.shown(&file);
            self.project.take_back(&file);
            ledger.release(&(&before - &self.shown(&file)));
        }
    }
}

fn check(events: Vec<Event>) {
    let folder = tempfile::tempdir().unwrap();
    let (root, home) = (folder.path().join("mine"), Home::at(folder.path().join("home")));
    ["bricks", "sprites"].iter().for_each(|name| fs::create_dir_all(root.join(name)).unwrap());
    fs::write(root.join("pack.ron"), r#"Pack(format: 1, id: "mine", version: "1.0.0")"#).unwrap();
    let mut ledger = Ledger { root, count: 0, owed: Pieces::new(), typed: Pieces::new() };
    FILES[..3].iter().for_each(|file| ledger.suffer(Interference::Write(file)));
    let mut session = Session::start(&ledger, &home);
    let last_save = [(); 8].map(|()| Event::User(Action::Save, true));
    for (step, event) in events.into_iter().chain(last_save).enumerate() {
        match event {
            Event::User(action, yes) => {
                if !session.answer(yes, &mut ledger) {
                    session.act(action, yes, &mut ledger);
                }
            }
            Event::Outside(interference) => ledger.suffer(interference),
            Event::Notice => session.project.reread(&["bricks".to_owned(), "sprites".to_owned()]),
            Event::Kill(interferences, whereabouts) => {
                drop(session);
                interferences.into_iter().for_each(|interference| ledger.suffer(interference));
                // Where folders have no date, a pack that has both moved and changed is not recognised.
                if whereabouts == Whereabouts::Moved && ledger.root.metadata().unwrap().created().is_ok() {
                    let moved = folder.path().join(format!("moved_{step}"));
                    fs::rename(std::mem::replace(&mut ledger.root, moved), &ledger.root).unwrap();
                }
                session = Session::start(&ledger, &home);
            }
        }
        session.project.refresh();
        session.journal.write(&session.project).unwrap();
        if session.journal.recoverable().is_empty() {
            let lost = &(&ledger.owed - &ledger.all_on_disk()) - &session.all_shown();
            assert!(lost.is_empty(), "step {step} has lost {lost:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(16),
        max_shrink_iters: 40,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_is_lost_without_a_question(events in prop::collection::vec(event(), 20..60)) {
        check(events);
    }
}
