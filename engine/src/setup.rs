//! What is to be played: which levels, how hard, and with which seed.

use std::ops::RangeInclusive;

use crate::{
    Content, Listing, World,
    defs::{Campaign, DefType, Difficulty, Id, Level, Status},
    limits,
    sim::Dice,
    text::diagnostic::nearest,
    text::{fold, printable},
};

/// What to play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The campaign that gives the difficulties, if any.
    pub campaign: Option<Id<Campaign>>,
    /// The levels, in order. There must be at least one.
    pub levels: Vec<Id<Level>>,
    /// The place among them of the one to start with.
    pub first: usize,
    /// A place among the campaign's difficulties.
    pub difficulty: usize,
    /// Decides everything that is left to chance.
    pub seed: u64,
    /// How many play. Each level has as near to this many as its mode allows.
    pub players: usize,
    /// What the world holds as the run begins, such as the statuses of the player's gear.
    pub statuses: Vec<Id<Status>>,
}

/// Why a name leads to nothing that can be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TargetError {
    /// No pack, campaign or level has the id.
    #[error("there is no pack, campaign or level `{}`{}", printable(.0), suggestion(.1.as_deref()))]
    Unknown(String, Option<String>),
    /// The pack has no levels.
    #[error("the pack `{0}` has no levels")]
    NoLevels(String),
    /// The campaign has no difficulty of this name, but these.
    #[error("there is no difficulty `{0}`; it has {1}")]
    NoDifficulty(String, String),
}

fn suggestion(near: Option<&str>) -> String {
    near.map_or(String::new(), |near| format!("; did you mean `{near}`?"))
}

impl Setup {
    /// A whole campaign at its usual difficulty.
    pub fn campaign(content: &Content, id: Id<Campaign>) -> Self {
        Self::of(content, Some(id), content[id].levels.clone())
    }

    fn of(content: &Content, campaign: Option<Id<Campaign>>, levels: Vec<Id<Level>>) -> Self {
        let difficulty = campaign.map_or(0, |id| content[id].usual_difficulty());
        Self { campaign, levels, first: 0, difficulty, seed: 0, players: 1, statuses: Vec::new() }
    }

    /// One level, at the usual difficulty of a campaign that has it.
    pub fn level(content: &Content, level: Id<Level>) -> Self {
        let foreign = |&id: &Id<Campaign>| {
            (content.about(id).pack() != content.about(level).pack(), content[id].endless.is_some())
        };
        let campaign = content.all::<Campaign>().filter(|&id| content[id].levels.contains(&level)).min_by_key(foreign);
        Self::of(content, campaign, vec![level])
    }

    /// What a pack id, campaign id or level id stands for. A pack stands for each of its campaigns, the highest
    /// ranked first, and then for its levels that are in none of them.
    pub fn find(content: &Content, target: &str) -> Result<Vec<Self>, TargetError> {
        if let Some(campaign) = content.find(target) {
            return Ok(vec![Self::campaign(content, campaign)]);
        }
        if let Some(level) = content.find(target) {
            return Ok(vec![Self::level(content, level)]);
        }
        let pack = fold(target);
        if content.packs().iter().all(|loaded| loaded.id() != pack) {
            let near = nearest(target, content.packs().iter().map(|pack| pack.id()));
            let near = near.or_else(|| content.suggest(target, &[DefType::Campaign, DefType::Level]));
            return Err(TargetError::Unknown(target.to_owned(), near.map(str::to_owned)));
        }
        let mut campaigns: Vec<_> = content.all::<Campaign>().filter(|&id| content.about(id).pack() == pack).collect();
        campaigns.sort_by_key(|&id| std::cmp::Reverse(content[id].rank.0));
        let is_loose = |level: &Id<Level>| campaigns.iter().all(|&id| !content[id].levels.contains(level));
        let levels: Vec<_> =
            content.all::<Level>().filter(|&id| content.about(id).pack() == pack).filter(is_loose).collect();
        let mut setups: Vec<_> = campaigns.iter().map(|&id| Self::campaign(content, id)).collect();
        setups.extend((!levels.is_empty()).then(|| Self::of(content, None, levels)));
        if setups.is_empty() { Err(TargetError::NoLevels(pack)) } else { Ok(setups) }
    }

    /// What a menu says of one that [`find`](Self::find) has given for a pack.
    #[doc(hidden)]
    pub fn listing(&self, content: &Content) -> Listing {
        let (levels, own) = (self.levels.len(), content.about(self.levels[0]).pack());
        let Some(id) = self.campaign else {
            let name = content.packs().iter().find(|pack| pack.id() == own).map_or(own, |pack| pack.name());
            return Listing { id: own.to_owned(), name: name.to_owned(), levels, ..Listing::default() };
        };
        let Campaign { name, description, rank, picture, .. } = &content[id];
        let (id, picture) = (content.about(id).id.clone(), picture.map(|sprite| content.about(sprite).id.clone()));
        Listing { id, name: name.clone(), description: description.clone(), rank: rank.0, levels, picture }
    }

    /// The same with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same for this many players.
    #[must_use]
    pub fn with_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// The same at a difficulty of its campaign, by name.
    pub fn with_difficulty(self, content: &Content, name: &str) -> Result<Self, TargetError> {
        let names: Vec<_> =
            self.campaign.iter().flat_map(|&id| &content[id].difficulties).map(|it| &*it.name).collect();
        let known = || if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let found = names.iter().position(|known| fold(known) == fold(name));
        Ok(Self { difficulty: found.ok_or_else(|| TargetError::NoDifficulty(name.to_owned(), known()))?, ..self })
    }

    /// How many can play all of its levels or, if no number can, its first.
    pub fn seats(&self, content: &Content) -> RangeInclusive<usize> {
        let mut each = self.levels.iter().map(|&level| content[content[level].mode].seats());
        let first = each.next().unwrap_or(1..=1);
        let shared = each.fold(first.clone(), |all, one| *all.start().max(one.start())..=*all.end().min(one.end()));
        if shared.is_empty() { first } else { shared }
    }

    /// The same with one level in the place of all.
    #[must_use]
    pub fn only(self, level: Id<Level>) -> Self {
        Self { levels: vec![level], first: 0, ..self }
    }

    /// The same in other content, if that still has all of its levels.
    pub fn translate(&self, old: &Content, new: &Content) -> Option<Self> {
        let campaign = self.campaign.and_then(|id| old.translate(id, new));
        // A whole campaign stays whole when levels are added to it or taken away.
        let levels = match (self.campaign, campaign) {
            (Some(before), Some(after)) if old[before].levels == self.levels => new[after].levels.clone(),
            _ => self.levels.iter().map(|&id| old.translate(id, new)).collect::<Option<_>>()?,
        };
        let statuses = self.statuses.iter().filter_map(|&id| old.translate(id, new)).collect();
        Some(Self { campaign, levels, statuses, ..*self })
    }

    /// Its campaign, if it is the whole of one.
    pub fn whole<'c>(&self, content: &'c Content) -> Option<&'c Campaign> {
        self.campaign.map(|id| &content[id]).filter(|campaign| campaign.levels == self.levels)
    }

    /// The level at a place in the run, if the run is that long.
    pub(crate) fn level_at(&self, content: &Content, index: usize) -> Option<Id<Level>> {
        let Some(endless) = self.whole(content).and_then(|campaign| campaign.endless) else {
            return self.levels.get(index).copied();
        };
        let (round, count) = (index / self.levels.len(), self.levels.len());
        let mut dice = Dice::new(!self.seed ^ round as u64);
        let mut order: Vec<_> =
            (0..count).map(|place| (place as f32 + dice.between(0.0, endless.shuffle.0 as f32 + 1.0), place)).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(self.levels[order[index % count].1])
    }

    /// The place in the run that follows one whose level has been won, unless a branch ends the run there.
    pub(crate) fn place_after(&self, index: usize, won: &World) -> Option<usize> {
        let campaign = self.whole(won.content()).filter(|campaign| campaign.endless.is_none());
        match campaign.and_then(|it| it.branches_after(won.level()).find(|branch| won.holds(&branch.when))) {
            Some(branch) => self.levels.iter().position(|&level| Some(level) == branch.to),
            None => Some(index + 1),
        }
    }

    /// Where a level that was at a place in the run is, now that the levels may have changed.
    pub(crate) fn place_of(&self, content: &Content, level: Option<Id<Level>>, was: usize) -> usize {
        if self.whole(content).is_some_and(|campaign| campaign.endless.is_some()) {
            return was.min(limits::ENDLESS_LEVELS);
        }
        let places = (0..self.levels.len()).filter(|&place| Some(self.levels[place]) == level);
        places.min_by_key(|place| place.abs_diff(was)).unwrap_or(was.min(self.levels.len() - 1))
    }

    /// The statuses that the world holds in every level.
    pub(crate) fn lasting_statuses<'c>(&self, content: &'c Content) -> impl Iterator<Item = Id<Status>> + use<'c> {
        let of_difficulty = self.difficulty(content).into_iter().flat_map(|difficulty| &difficulty.statuses);
        of_difficulty.chain(self.whole(content).into_iter().flat_map(|campaign| &campaign.statuses)).copied()
    }

    pub(crate) fn difficulty<'c>(&self, content: &'c Content) -> Option<&'c Difficulty> {
        content[self.campaign?].difficulties.get(self.difficulty)
    }
}
