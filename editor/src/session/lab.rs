//! The play-test lab: the bot plays levels in the background, and reports on them.

use std::{
    collections::BTreeMap,
    hash::Hasher,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
};

use mortar_engine::{
    Content, Definition, LevelReport, PackFile, Replay, Setup, Skill, TargetReport, Trial,
    defs::{DefType, Id, Level},
};
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, set_current_thread_priority};

use super::Wake;
use crate::project::is_text;

pub struct Lab {
    /// By the level's id.
    pub studies: BTreeMap<String, Study>,
    pub job: Option<Job>,
    /// For each skill.
    runs_on_a_level: u32,
    /// Likewise, on each level of a campaign.
    runs_in_a_campaign: u32,
    /// Whose runs the heat map and the figures under it are of: a place in [`Skill::ALL`].
    pub skill: usize,
    pub heat: Heat,
    /// The content that was last asked about, and the fingerprints of levels in it.
    printed: Option<Arc<Content>>,
    prints: BTreeMap<String, u64>,
}

/// What is laid over the canvas.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Heat {
    Nothing,
    LivesLost,
    #[default]
    HitLast,
}

/// What the bot is to play.
pub struct Assignment {
    pub setup: Setup,
    pub is_campaign: bool,
}

impl Assignment {
    /// `None` for what is neither a level nor a campaign.
    pub fn of(content: &Content, definition: &Definition) -> Option<Self> {
        let setup = match definition.def_type {
            DefType::Level => Setup::level(content, content.find(&definition.id)?),
            DefType::Campaign => Setup::campaign(content, content.find(&definition.id)?),
            _ => return None,
        };
        Some(Self { setup, is_campaign: definition.def_type == DefType::Campaign })
    }
}

/// How every skill fared on one level.
pub struct Study {
    fingerprint: u64,
    /// In the order of [`Skill::ALL`], as are the targets.
    pub reports: Vec<LevelReport>,
    pub targets: Vec<Vec<TargetReport>>,
}

pub struct Job {
    trial: Trial,
    pub done: Arc<AtomicUsize>,
    pub total: usize,
    studies: Receiver<(String, Study)>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.trial.cancel();
    }
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            studies: BTreeMap::new(),
            job: None,
            runs_on_a_level: 100,
            runs_in_a_campaign: 30,
            skill: 1,
            heat: Heat::default(),
            printed: None,
            prints: BTreeMap::new(),
        }
    }
}

impl Lab {
    /// Has the bot play each of the levels on its own, in the place of whatever it was playing.
    pub fn study(&mut self, content: &Arc<Content>, Assignment { setup, is_campaign }: Assignment, wake: &Wake) {
        let runs = *self.runs(is_campaign);
        let (trial, done, (sender, studies)) = (Trial::new(runs), Arc::new(AtomicUsize::new(0)), mpsc::channel());
        let total = setup.levels.len() * Skill::ALL.len() * runs as usize;
        self.job = Some(Job { trial: trial.clone(), done: done.clone(), total, studies });
        let (content, wake) = (content.clone(), wake.clone());
        let work = move || {
            let count = || {
                done.fetch_add(1, Ordering::Relaxed);
            };
            for &level in &setup.levels {
                let play = |&skill: &Skill| trial.play(&content, &setup.clone().only(level), skill, count);
                let Some(reports) = Skill::ALL.iter().map(play).collect::<Option<Vec<_>>>() else { break };
                let targets = reports.iter().map(LevelReport::targets).collect();
                let study = Study { fingerprint: fingerprint(&content, level), reports, targets };
                sender.send((content.about(level).id.clone(), study)).ok();
            }
            drop(sender);
            wake();
        };
        match pool() {
            Some(pool) => pool.spawn(work),
            None => rayon::spawn(work),
        }
    }

    /// Takes in the studies that are finished, and says whether there is anything new.
    pub fn poll(&mut self) -> bool {
        let mut is_new = false;
        while let Some(job) = &self.job {
            match job.studies.try_recv() {
                Ok(study) => self.studies.extend([study]),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.job = None,
            }
            is_new = true;
        }
        is_new
    }

    pub fn runs(&mut self, is_campaign: bool) -> &mut u32 {
        if is_campaign { &mut self.runs_in_a_campaign } else { &mut self.runs_on_a_level }
    }

    /// Whether a level has a study, and has changed since.
    pub fn is_stale(&mut self, content: &Arc<Content>, level: Id<Level>) -> bool {
        if self.printed.as_ref().is_none_or(|known| !Arc::ptr_eq(known, content)) {
            (self.printed, self.prints) = (Some(content.clone()), BTreeMap::new());
        }
        let id = &content.about(level).id;
        let mut now = || *self.prints.entry(id.clone()).or_insert_with(|| fingerprint(content, level));
        self.studies.get(id).is_some_and(|study| study.fingerprint != now())
    }
}

impl Study {
    /// A typical win of the best skill that has one.
    pub fn proof(&self) -> Option<Replay> {
        let report = self.reports.iter().rfind(|report| report.wins() > 0)?;
        let median = report.clear_seconds(0.5)?;
        Some(report.replay(report.won().min_by_key(|attempt| (attempt.seconds() - median).abs() as u64)?))
    }
}

/// One thread for each core, at the lowest priority, so that the interface never waits for the bot.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    // Where the system refuses, the threads merely compete with the interface.
    let step_back = |_| drop(set_current_thread_priority(ThreadPriority::Min));
    POOL.get_or_init(|| ThreadPoolBuilder::new().start_handler(step_back).build().ok()).as_ref()
}

/// Stands for every text that can have a say in how a level plays.
pub fn fingerprint(content: &Content, level: Id<Level>) -> u64 {
    const FOR_SHOW: [DefType; 5] = [DefType::Level, DefType::Cue, DefType::Sprite, DefType::Sound, DefType::Font];
    let has_a_say = |path: &str| {
        PackFile::defined_at(path).map_or(PackFile::is_patch_at(path), |(def_type, _)| !FOR_SHOW.contains(&def_type))
    };
    let shared = content
        .packs()
        .iter()
        .flat_map(|pack| pack.files())
        .filter(|file| is_text(&file.path) && has_a_say(&file.path));
    let own = std::iter::successors(Some(content.about(level)), |heir| content.parent(heir))
        .map(|definition| &definition.file);
    let mut print = fnv::FnvHasher::default();
    shared.chain(own).for_each(|file| print.write(&file.bytes));
    print.finish()
}
