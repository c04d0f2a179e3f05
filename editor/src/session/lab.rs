//! The play-test lab: the bot plays levels in the background, and reports on them.

use std::{
    collections::BTreeMap,
    hash::Hasher,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use mortar_engine::{
    Content, Definition, LevelReport, PackFile, Replay, Setup, Skill, TargetReport, Trial,
    defs::{DefType, Id, Level},
};

use super::task::{Task, Wake, on_all_cores};
use crate::project::is_text;

pub struct Lab {
    /// By the level's id.
    pub studies: BTreeMap<String, LevelReports>,
    pub job: Option<BotJob>,
    /// For each skill.
    runs_on_a_level: u32,
    /// Likewise, on each level of a campaign.
    runs_in_a_campaign: u32,
    /// Whose runs the heat map and the figures under it are of: a place in [`Skill::ALL`].
    pub skill: usize,
    pub heat: Heat,
    /// The last frame in which the Report pane was shown. What it lays over the canvas goes with it.
    pub shown_in: Option<u64>,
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
pub struct BotRequest {
    pub setup: Setup,
    pub is_campaign: bool,
}

impl BotRequest {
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
pub struct LevelReports {
    fingerprint: u64,
    /// In the order of [`Skill::ALL`], as are the targets.
    pub reports: Vec<LevelReport>,
    pub targets: Vec<Vec<TargetReport>>,
}

pub struct BotJob {
    trial: Trial,
    pub done: Arc<AtomicUsize>,
    pub total: usize,
    studies: Task<(String, LevelReports)>,
}

impl Drop for BotJob {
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
            shown_in: None,
            heat: Heat::default(),
            printed: None,
            prints: BTreeMap::new(),
        }
    }
}

impl Lab {
    /// Has the bot play each of the levels on its own, in the place of whatever it was playing.
    pub fn study(&mut self, content: &Arc<Content>, BotRequest { setup, is_campaign }: BotRequest, wake: &Wake) {
        let runs = *self.runs(is_campaign);
        let (trial, done) = (Trial::new(runs), Arc::new(AtomicUsize::new(0)));
        let total = setup.levels.len() * Skill::ALL.len() * runs as usize;
        let (content, own_trial, own_count) = (content.clone(), trial.clone(), done.clone());
        let studies = Task::start(wake, move |outbox| {
            let count = || _ = own_count.fetch_add(1, Ordering::Relaxed);
            for &level in &setup.levels {
                let play = |&skill: &Skill| {
                    on_all_cores(|| own_trial.play(&content, &setup.clone().only(level), skill, count))
                };
                let Some(reports) = Skill::ALL.iter().map(play).collect::<Option<Vec<_>>>() else { break };
                let targets = reports.iter().map(LevelReport::targets).collect();
                let study = LevelReports { fingerprint: fingerprint(&content, level), reports, targets };
                outbox.send((content.about(level).id.clone(), study));
            }
        });
        self.job = Some(BotJob { trial, done, total, studies });
    }

    /// Takes in the studies that are finished, and says whether there is anything new.
    pub fn poll(&mut self) -> bool {
        let news = self.job.as_mut().map_or(Vec::new(), |job| job.studies.news());
        let is_new = !news.is_empty() | self.job.take_if(|job| job.studies.is_done).is_some();
        self.studies.extend(news);
        is_new
    }

    pub fn runs(&mut self, is_campaign: bool) -> &mut u32 {
        if is_campaign { &mut self.runs_in_a_campaign } else { &mut self.runs_on_a_level }
    }

    /// Whether a level has a study, and has changed since.
    pub fn is_stale(&mut self, content: &Arc<Content>, level: Id<Level>) -> bool {
        let studied = self.studies.get(&content.about(level).id).map(|study| study.fingerprint);
        studied.is_some_and(|studied| studied != self.fingerprint(content, level))
    }

    /// As [`fingerprint`], but remembered.
    pub fn fingerprint(&mut self, content: &Arc<Content>, level: Id<Level>) -> u64 {
        if self.printed.as_ref().is_none_or(|known| !Arc::ptr_eq(known, content)) {
            (self.printed, self.prints) = (Some(content.clone()), BTreeMap::new());
        }
        *self.prints.entry(content.about(level).id.clone()).or_insert_with(|| fingerprint(content, level))
    }
}

impl LevelReports {
    /// A typical win of the best skill that has one.
    pub fn proof(&self) -> Option<Replay> {
        let report = self.reports.iter().rfind(|report| report.wins() > 0)?;
        let median = report.clear_seconds(0.5)?;
        Some(report.replay(report.won().min_by_key(|attempt| (attempt.seconds() - median).abs() as u64)?))
    }
}

/// Stands for every text that can have a say in how a level plays.
pub fn fingerprint(content: &Content, level: Id<Level>) -> u64 {
    const FOR_SHOW: [DefType; 6] =
        [DefType::Level, DefType::Test, DefType::Cue, DefType::Sprite, DefType::Sound, DefType::Font];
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
