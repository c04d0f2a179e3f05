//! Going on with a run from where its replay ends, which makes a replay a saved game.
//!
//! The level in play is played again from its checkpoint, so what is restored is the very state, and the hash says so.

use std::sync::Arc;

use super::{Checkpoint, Recorder, Replay, needs::needed_packs};
use crate::{Content, Pack, Setup, defs::DefType, packs::Role, text::printable};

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
    /// Its input does not lead to the state that it was saved in.
    #[error("it does not play back as it was recorded")]
    OutOfSync,
}

impl Replay {
    /// The run at its last tick, to be played on with the packs that are installed now.
    ///
    /// If those would have changed how the level in play has gone, that level is finished on the definitions in the replay, and
    /// the installed ones take over with the next.
    pub fn resume(&self, installed: &Arc<Content>) -> Result<Recorder, ResumeError> {
        let setup = self.setup_in(installed)?;
        match self.play_last_level(installed, setup.clone()) {
            // The earlier levels belong in its replay only if they would still play the same.
            Some(recorder)
                if has_same_texts(
                    needed_packs(&self.content, &self.setup, &self.start),
                    needed_packs(installed, &setup, &self.start),
                ) =>
            {
                let (hashes, pulses) = (self.checks.hashes.clone(), self.checks.pulses.clone());
                Ok(Recorder { start: self.start.clone(), tape: self.tape.clone(), hashes, pulses, ..recorder })
            }
            Some(recorder) => Ok(recorder),
            None => {
                let recorder = self.play_last_level(&self.content, self.setup.clone()).ok_or(ResumeError::OutOfSync)?;
                Ok(Recorder { upcoming: Some(installed.clone()), ..recorder })
            }
        }
    }

    /// The run as its last level began, on the packs that are installed now. This needs no input to be played, so it
    /// holds even if the engine now plays that differently.
    pub fn restart_level(&self, installed: &Arc<Content>) -> Result<Recorder, ResumeError> {
        Ok(Recorder::of(self.latest.run(installed, self.setup_in(installed)?)))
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

    fn play_last_level(&self, content: &Arc<Content>, setup: Setup) -> Option<Recorder> {
        let mut recorder = Recorder::of(self.latest.run(content, setup));
        for step in self.latest.steps.checked_sub(self.start.steps)?..self.tape.end() {
            recorder.step(self.tape.get(step)?);
        }
        (recorder.run.hash() == self.checks.last).then_some(recorder)
    }
}

impl Recorder {
    /// As a level begins, moves over to the content that has been waiting.
    pub(super) fn take_up_upcoming(&mut self) {
        let Some(content) = self.upcoming.take_if(|_| self.run.entry().steps == self.run.steps()) else { return };
        if let Some(setup) = self.run.setup().translate(self.run.world().content(), &content) {
            *self = Self::of(Checkpoint::of(&self.run).run(&content, setup));
        }
    }
}

/// A replay leaves out the levels and campaigns that play no part in it.
fn has_same_texts(recorded: Vec<&Arc<Pack>>, installed: Vec<&Arc<Pack>>) -> bool {
    let is_same = |(old, new): (&Arc<Pack>, &Arc<Pack>)| {
        let matters = |role: &Role| matches!(role, Role::Manifest | Role::Patch | Role::Text(..));
        new.files().filter(|file| matters(&file.role)).all(|file| match old.file(&file.path) {
            Some(twin) => twin.bytes == file.bytes,
            None => matches!(file.role, Role::Text(DefType::Level | DefType::Campaign, _)),
        }) && old.files().all(|file| new.file(&file.path).is_some())
    };
    recorded.len() == installed.len() && recorded.into_iter().zip(installed).all(is_same)
}
