//! Going on with a run from where its replay ends, which makes a replay a saved game.

use std::{borrow::Cow, sync::Arc};

use super::{Bookmark, Recorder, Replay, bookmark::LevelStart, checks::hash_of};
use crate::{Content, Setup, sim::Simulation, text::printable};

/// Why a run cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The pack with this id is gone, switched off or broken.
    #[error("it needs the pack `{}`, which is not in use", printable(.0))]
    MissingPack(String),
    /// Its pack no longer has the campaign or level with this id.
    #[error("it needs `{}`, which its pack no longer has", printable(.0))]
    MissingPart(String),
    /// It has no snapshot, and its input does not lead to the state that it was saved in.
    #[error("it does not play back as it was recorded")]
    OutOfSync,
}

impl Replay {
    /// The run at its last tick, to be played on with the packs that are installed now.
    ///
    /// If those lay the level in play out differently, or lack something that is in it, that level is finished on the
    /// definitions in the replay, and the installed ones take over with the next. The recording goes on if it would
    /// still play the same, and otherwise starts afresh from here.
    pub fn resume(&self, installed: &Arc<Content>) -> Result<Recorder, ResumeError> {
        let (setup, end) = (self.setup_in(installed)?, self.end().ok_or(ResumeError::OutOfSync)?);
        let is_unchanged = self.excerpt(installed, &setup) == self.excerpt(&self.content, &self.setup);
        // One that a timeline has made has no checks to go on from.
        let is_checked = self.checks.pulses.len() as u64 == self.steps();
        if is_unchanged && is_checked && self.simulation == Simulation::LATEST {
            let (start, tape, checks) = (self.start.clone(), self.tape.clone(), self.checks.clone());
            return Ok(Recorder {
                run: end.run(installed, setup, self.simulation),
                start,
                upcoming: None,
                tape,
                checks,
            });
        }
        let own = end.run(&self.content, self.setup.clone(), Simulation::LATEST);
        match end
            .whole_run(installed, setup)
            .filter(|run| end.midway.is_none() || run.world().has_layout_of(own.world()))
        {
            Some(mut run) => {
                run.fit_damage_taken();
                Ok(Recorder::of(run))
            }
            None => Ok(Recorder { upcoming: Some(installed.clone()), ..Recorder::of(own) }),
        }
    }

    /// Where its input ends. A replay that holds no snapshot of that is played there, under its own simulation.
    fn end(&self) -> Option<Cow<'_, Bookmark>> {
        if self.ends_at_latest() {
            return Some(Cow::Borrowed(&self.latest));
        }
        let from = std::cmp::max_by_key(&self.start, &self.latest, |bookmark| bookmark.steps());
        let mut run = from.run(&self.content, self.setup.clone(), self.simulation);
        for step in from.steps() - self.start.steps()..self.steps() {
            run.step_all(self.tape.get(step)?);
        }
        (hash_of(&run) == self.last).then(|| Cow::Owned(Bookmark::of(&run)))
    }

    /// The run as its last level began, on the packs that are installed now. This needs no input to be played, so it
    /// holds even if the engine now plays that differently.
    pub fn restart_level(&self, installed: &Arc<Content>) -> Result<Recorder, ResumeError> {
        Ok(Recorder::of(self.latest.level_start.run(installed, self.setup_in(installed)?, Simulation::LATEST)))
    }

    fn setup_in(&self, installed: &Content) -> Result<Setup, ResumeError> {
        let setup = self.setup.translate(&self.content, installed);
        let lost_campaign = self.setup.campaign.filter(|_| setup.as_ref().is_none_or(|setup| setup.campaign.is_none()));
        let Some(setup) = setup.filter(|_| lost_campaign.is_none()) else {
            let lost_level =
                self.setup.levels.iter().find(|&&level| self.content.translate(level, installed).is_none());
            let lost = lost_campaign.map_or_else(
                || self.content.about(*lost_level.unwrap_or(&self.setup.levels[0])),
                |id| self.content.about(id),
            );
            let has_pack = installed.packs().iter().any(|pack| pack.id() == lost.pack());
            return Err(if has_pack {
                ResumeError::MissingPart(lost.id.clone())
            } else {
                ResumeError::MissingPack(lost.pack().to_owned())
            });
        };
        Ok(setup)
    }
}

impl Recorder {
    /// As a level begins, moves over to the content that has been waiting.
    pub(super) fn take_up_upcoming(&mut self) {
        let Some(content) = self.upcoming.take_if(|_| self.run.entry().steps == self.run.steps()) else { return };
        if let Some(setup) = self.run.setup().translate(self.run.world().content(), &content) {
            *self = Self::of(LevelStart::of(&self.run).run(&content, setup, Simulation::LATEST));
        }
    }
}
