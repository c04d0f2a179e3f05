//! A replay is a zip of `replay.ron`, which holds the setup and the input; of `pulses`, with two bytes for each step to
//! check it by, the lower first; and of the definitions that the run used, under `packs/`. So it plays the same however
//! the installed packs change. Pictures, recordings and typefaces are listed but left empty: they come from the
//! installed packs.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Checkpoint, Checks, Replay, Tape,
    needs::{needed_packs, unneeded_files},
};
use crate::{
    Content, Input, Library, Pack, PackFile, Setup, StateHash, limits,
    packs::{ReadError, Role, read_whole, unzip, write_zip},
    text::printable,
    write_atomically,
};

/// The version of the replay format that this engine reads and writes.
pub const REPLAY_FORMAT: u32 = 1;
const LOG: &str = "replay.ron";
const PULSES: &str = "pulses";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct Log {
    format: u32,
    campaign: Option<String>,
    levels: Vec<String>,
    first: usize,
    difficulty: usize,
    seed: u64,
    start: Checkpoint,
    latest: Checkpoint,
    inputs: Vec<(u32, Input)>,
    checks: Vec<StateHash>,
    last: StateHash,
}

/// Why a replay could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
pub struct ReplayError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("cannot be read: {0}")]
    OutOfReach(io::Error),
    #[error("it is in format {0}, and this Mortar reads up to {REPLAY_FORMAT}; install a newer Mortar")]
    NewerFormat(u32),
    #[error("its pack `{0}` is in a format that this Mortar cannot read; install a newer Mortar")]
    NewerPack(String),
    #[error("{0}")]
    Damaged(String),
}

impl From<ReadError> for Cause {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Unreadable(error) => Self::OutOfReach(error),
            error => Self::Damaged(printable(&error.to_string())),
        }
    }
}

impl ReplayError {
    /// For a file whose bytes could not be had.
    pub fn unreadable(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), cause: Cause::OutOfReach(error) }
    }

    /// Whether the file is at fault, and is not just from a newer Mortar or out of reach for now.
    pub fn is_damaged(&self) -> bool {
        matches!(self.cause, Cause::Damaged(_))
    }
}

impl Replay {
    /// Writes it to a file, atomically.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_atomically(path, &self.to_bytes()?)
    }

    /// What its file holds.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let log = Log {
            format: REPLAY_FORMAT,
            campaign: self.setup.campaign.map(|id| self.content.about(id).id.clone()),
            levels: self.setup.levels.iter().map(|&id| self.content.about(id).id.clone()).collect(),
            first: self.setup.first,
            difficulty: self.setup.difficulty,
            seed: self.setup.seed,
            start: self.start.clone(),
            latest: self.latest.clone(),
            inputs: self.tape.stretches().collect(),
            checks: self.checks.hashes.clone(),
            last: self.checks.last,
        };
        let log = ron::to_string(&log).map_err(io::Error::other)?;
        let unneeded = unneeded_files(&self.content, &self.setup);
        let pulses: Vec<_> = self.checks.pulses.iter().flat_map(|pulse| pulse.to_le_bytes()).collect();
        let mut files = vec![(LOG.to_owned(), log.as_bytes()), (PULSES.to_owned(), &pulses)];
        for pack in needed_packs(&self.content, &self.setup, &self.start) {
            for file in pack.files().filter(|file| {
                !matches!(file.role, Role::Other | Role::Stray | Role::Unloadable) && !unneeded.contains(&*file.name)
            }) {
                files.push((
                    format!("packs/{}/{}", pack.id(), file.path),
                    if file.role.is_text() { &file.bytes } else { &[] },
                ));
            }
        }
        if files.len() > limits::PACK_FILES {
            return Err(io::Error::other(format!(
                "its packs have more than the limit of {} files",
                limits::PACK_FILES
            )));
        }
        write_zip(files.iter().map(|(path, bytes)| (path.as_str(), *bytes)))
    }

    /// Reads a replay. Pictures, recordings and typefaces are taken from `installed` where it has them.
    pub fn open(path: &Path, installed: &Content) -> Result<Self, ReplayError> {
        let bytes = read_whole(path).map_err(|error| ReplayError { path: path.to_owned(), cause: error.into() })?;
        Self::from_bytes(path, &bytes, installed)
    }

    /// The same for a file that is in memory. `path` stands for it in messages.
    pub fn from_bytes(path: &Path, bytes: &[u8], installed: &Content) -> Result<Self, ReplayError> {
        Self::read(bytes, installed).map_err(|cause| ReplayError { path: path.to_owned(), cause })
    }

    fn read(zip: &[u8], installed: &Content) -> Result<Self, Cause> {
        let limit = |name: &str| if [LOG, PULSES].contains(&name) { limits::PACK_BYTES } else { limits::TEXT_BYTES };
        let files = unzip(zip, limit)?;
        let log = files.iter().find(|(name, _)| name == LOG);
        let log = read_log(&log.ok_or_else(|| Cause::Damaged("this is not a replay".into()))?.1)?;
        let mut packs = BTreeMap::<&str, Vec<(&str, &[u8])>>::new();
        for (name, bytes) in &files {
            let Some((id, path)) = name.strip_prefix("packs/").and_then(|rest| rest.split_once('/')) else { continue };
            let twins = installed.packs().iter().filter(|pack| pack.id() == id).flat_map(|pack| pack.files());
            let is_twin = |file: &&Arc<PackFile>| bytes.is_empty() && !file.role.is_text() && file.path == path;
            packs
                .entry(id)
                .or_default()
                .push((path, twins.into_iter().find(is_twin).map_or(bytes, |file| &file.bytes)));
        }
        let loaded = packs.into_iter().map(|(id, files)| Pack::from_files(id, files)).collect::<Library>().load();
        if let Some((pack, _)) = loaded.packs.iter().find(|(pack, _)| pack.is_in_newer_format()) {
            return Err(Cause::NewerPack(pack.id().to_owned()));
        }
        if let Some(problem) = loaded.errors().next() {
            return Err(Cause::Damaged(format!("the definitions in it do not load\n{problem}")));
        }
        let content = loaded.content;
        let missing = |id: &str| Cause::Damaged(format!("it lacks the definition of `{}`", printable(id)));
        let setup = Setup {
            campaign: log.campaign.map(|id| content.find(&id).ok_or_else(|| missing(&id))).transpose()?,
            levels: log
                .levels
                .iter()
                .map(|id| content.find(id).ok_or_else(|| missing(id)))
                .collect::<Result<_, _>>()?,
            first: log.first,
            difficulty: log.difficulty,
            seed: log.seed,
        };
        let pulses = files.iter().filter(|(name, _)| name == PULSES).flat_map(|(_, bytes)| bytes.as_chunks().0);
        let checks = Checks {
            hashes: log.checks,
            pulses: pulses.map(|&bytes| u16::from_le_bytes(bytes)).collect(),
            last: log.last,
        };
        let replay = Self {
            content,
            setup,
            start: log.start,
            latest: log.latest,
            tape: Tape::from_stretches(log.inputs),
            checks,
        };
        if replay.setup.levels.is_empty() {
            return Err(Cause::Damaged("it names no level".into()));
        }
        if replay.steps() > limits::REPLAY_TICKS {
            return Err(Cause::Damaged(format!("it is longer than the limit of {} ticks", limits::REPLAY_TICKS)));
        }
        Ok(replay)
    }
}

fn read_log(bytes: &[u8]) -> Result<Log, Cause> {
    #[derive(Deserialize)]
    #[serde(rename = "Replay")]
    struct Header {
        format: u32,
    }
    let damaged = |error: ron::error::SpannedError| Cause::Damaged(printable(&format!("{LOG}:{error}")));
    match ron::de::from_bytes(bytes).map_err(damaged)? {
        Header { format } if format > REPLAY_FORMAT => Err(Cause::NewerFormat(format)),
        _ => ron::de::from_bytes(bytes).map_err(damaged),
    }
}
