//! Which runs' scores are compared.

use std::{collections::BTreeSet, hash::Hasher};

use mortar_engine::{Content, Setup};
use serde::{Deserialize, Serialize};

/// What runs must share to be in one table of high scores.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Board {
    /// The id of a campaign, if the whole of one was played.
    campaign: Option<String>,
    /// The ids of the levels, if not.
    levels: Vec<String>,
    /// Its name.
    pub difficulty: String,
    patches: BTreeSet<Patch>,
    /// Whether any of it was played at less than full speed.
    pub slowed: bool,
    /// How many played besides the first.
    extra_players: usize,
    /// The seed of a daily game, which is the number of its day.
    pub day: Option<u64>,
}

/// A file of patches that was in force.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
struct Patch {
    pack: String,
    /// Of what it says, so that comments and layout make no difference. A test pins one, since a change in how it is
    /// made would hide the scores that have it.
    fingerprint: String,
}

impl Board {
    pub fn of(content: &Content, setup: &Setup) -> Self {
        let campaign = setup.campaign.filter(|_| setup.whole(content).is_some());
        let levels = setup.levels.iter().filter(|_| campaign.is_none());
        let difficulty = setup.campaign.and_then(|id| content[id].difficulties.get(setup.difficulty));
        let mut sources: Vec<_> = content.patches().map(|patch| patch.source()).collect();
        sources.sort_by_key(|source| &source.name);
        sources.dedup_by_key(|source| &source.name);
        let patches = sources.into_iter().map(|source| Patch {
            pack: source.pack.to_string(),
            fingerprint: fingerprint(&mortar_engine::text::parse(source).root.to_string()),
        });
        Self {
            campaign: campaign.map(|id| content.about(id).id.clone()),
            levels: levels.map(|&level| content.about(level).id.clone()).collect(),
            difficulty: difficulty.map(|chosen| chosen.name.clone()).unwrap_or_default(),
            patches: patches.collect(),
            slowed: false,
            extra_players: setup.players.saturating_sub(1),
            day: campaign.filter(|&id| content[id].daily).map(|_| setup.seed),
        }
    }

    /// For a run that has been played on both.
    pub fn take_in(&mut self, other: &Self) {
        self.patches.extend(other.patches.iter().cloned());
        self.slowed |= other.slowed;
    }

    /// A name for the file of its best run. The scores keep the name, so it need not stay the same.
    pub fn file_name(&self) -> String {
        let id = self.campaign.iter().chain(&self.levels).take(1).flat_map(|id| id.chars());
        let stem: String = id.take(40).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!("best-{stem}-{}.replay", fingerprint(&format!("{:?}", Self { day: None, ..self.clone() })))
    }
}

/// 64-bit FNV-1a, in hexadecimal.
fn fingerprint(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}
