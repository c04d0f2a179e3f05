//! A replay as a zip. `docs/compatibility.md` lists what is in it.

mod first;
mod input;
mod log;

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use self::log::{LOG, Log};
use super::{Bookmark, Checks, Replay, Tape, bookmark::Midway, excerpt::Excerpt};
use crate::{
    Content, Library, Pack, Snapshot, limits,
    packs::{ReadError, read_whole, unzip, write_zip},
    sim::Simulation,
    text::printable,
    write_atomically,
};

/// The version of the replay format that this engine writes. It reads the earlier ones too.
pub const REPLAY_FORMAT: u32 = 2;
const INPUT: &str = "input";
const PULSES: &str = "pulses";
const PACKS: &str = "packs.json";
const START: &str = "start.ron";
const SNAPSHOT: &str = "snapshot.ron";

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
    #[error("{0}; install a newer Mortar")]
    Newer(String),
    #[error("{}", .0.lines().map(printable).collect::<Vec<_>>().join("\n"))]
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
    #[doc(hidden)]
    pub fn unreadable(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), cause: Cause::OutOfReach(error) }
    }

    /// Whether the file is at fault, and is not just from a newer Mortar or out of reach for now.
    pub fn is_damaged(&self) -> bool {
        matches!(self.cause, Cause::Damaged(_))
    }
}

/// The files in the zip.
struct Files(Vec<(String, Vec<u8>)>);

impl Files {
    fn get(&self, name: &str) -> Result<&[u8], Cause> {
        let found = self.0.iter().find(|(path, _)| path == name).map(|(_, bytes)| &bytes[..]);
        found.ok_or_else(|| Cause::Damaged(format!("this is not a replay: it has no {name}")))
    }

    fn midway(&self, midway: Option<Midway>, name: &str) -> Result<Option<(Midway, Snapshot)>, Cause> {
        let Some(midway) = midway else { return Ok(None) };
        let snapshot =
            Snapshot::from_bytes(self.get(name)?).map_err(|error| Cause::Damaged(format!("{name}: {error}")))?;
        Ok(Some((midway, snapshot)))
    }
}

impl Replay {
    /// Writes it to a file, atomically.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_atomically(path, &self.to_bytes()?)
    }

    /// What its file holds.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let fits = |bytes: &Vec<u8>| bytes.len() as u64 <= limits::SNAPSHOT_BYTES;
        let [start, latest] = [&self.start, &self.latest].map(|it| it.snapshot().map(Snapshot::to_bytes).filter(fits));
        if start.is_none() && self.start.midway.is_some() {
            return Err(io::Error::other("its level has more entities than a snapshot can hold"));
        }
        let mut log = Log::of(self);
        // Without its snapshot, a save is restored by playing its level again.
        log.latest_snapshot.take_if(|_| latest.is_none());
        let log = ron::to_string(&log).map_err(io::Error::other)?;
        let (input, packs) = (input::write(&self.tape), serde_json::to_vec(&self.excerpt(&self.content, &self.setup))?);
        let files = [(LOG, log.as_bytes()), (INPUT, &input), (PULSES, &self.checks.pulses), (PACKS, &packs)];
        let snapshots = [(START, &start), (SNAPSHOT, &latest)].map(|(name, bytes)| Some((name, bytes.as_deref()?)));
        write_zip(files.into_iter().chain(snapshots.into_iter().flatten()))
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
        let limit = |name: &str| match name {
            START | SNAPSHOT => limits::SNAPSHOT_BYTES,
            LOG | INPUT | PULSES | PACKS => limits::PACK_BYTES,
            _ => limits::TEXT_BYTES,
        };
        let files = Files(unzip(zip, limit)?);
        let (log, tape, excerpt) = match log::format_of(files.get(LOG)?)? {
            ..=1 => first::read(&files)?,
            REPLAY_FORMAT => read_parts(&files)?,
            format => {
                return Err(Cause::Newer(format!(
                    "it is in format {format}, and this Mortar reads up to {REPLAY_FORMAT}"
                )));
            }
        };
        if tape.end() > limits::REPLAY_TICKS {
            return Err(Cause::Damaged(format!("it is longer than the limit of {} ticks", limits::REPLAY_TICKS)));
        }
        let start = Bookmark { level_start: log.start.clone(), midway: files.midway(log.start_snapshot, START)? };
        let latest = Bookmark { level_start: log.latest.clone(), midway: files.midway(log.latest_snapshot, SNAPSHOT)? };
        if log.simulation != Simulation::FIRST && latest.snapshot().is_some_and(|snapshot| snapshot.hash() != log.last)
        {
            return Err(Cause::Damaged(format!("{SNAPSHOT} is not the state that was saved")));
        }
        let content = load(&excerpt, installed, start.counters().chain(latest.counters()))?;
        let (setup, pulses) = (log.setup_in(&content)?, files.get(PULSES).unwrap_or_default().to_vec());
        let checks = Checks { hashes: log.checks, pulses };
        Ok(Self { content, setup, simulation: log.simulation, start, latest, tape, checks, last: log.last })
    }
}

fn read_parts(files: &Files) -> Result<(Log, Tape, Excerpt), Cause> {
    let log: Log = log::parse(files.get(LOG)?)?;
    let (Simulation(own), Simulation(latest)) = (log.simulation, Simulation::LATEST);
    match own {
        0 => return Err(Cause::Damaged("there is no simulation 0".into())),
        _ if own > latest => {
            return Err(Cause::Newer(format!("it needs simulation {own}, and this Mortar has up to {latest}")));
        }
        _ => {}
    }
    let excerpt =
        serde_json::from_slice(files.get(PACKS)?).map_err(|error| Cause::Damaged(format!("{PACKS}: {error}")))?;
    Ok((log, input::read(files.get(INPUT)?)?, excerpt))
}

fn load<'a>(
    excerpt: &Excerpt,
    installed: &Content,
    counters: impl Iterator<Item = &'a str>,
) -> Result<Arc<Content>, Cause> {
    let texts = excerpt.values().flat_map(|files| files.values());
    if texts.clone().count() > limits::PACK_FILES
        || texts.into_iter().any(|text| text.len() as u64 > 3 * limits::TEXT_BYTES)
    {
        return Err(Cause::Damaged("its definitions are past the limits of a pack".into()));
    }
    let packs = excerpt.iter().map(|(id, files)| {
        let twin = installed.packs().iter().find(|pack| pack.id() == id);
        let asset = |path| Some(&*twin?.file(path).filter(|file| !file.role.is_text())?.bytes);
        Pack::from_files(id, files.iter().map(|(path, text)| (path, asset(path).unwrap_or(text.as_bytes()))))
            .with_tests()
    });
    let library: Library = packs.collect();
    if let Some(pack) = library.packs().iter().find(|pack| pack.is_in_newer_format()) {
        return Err(Cause::Newer(format!("its pack `{}` is in a format that this Mortar cannot read", pack.id())));
    }
    let content = library.load_excerpt(counters);
    content.map(Arc::new).map_err(|problem| Cause::Damaged(format!("the definitions in it do not load\n{problem}")))
}
