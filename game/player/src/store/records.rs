//! Statistics, achievements and chosen gear.

use std::collections::{BTreeMap, BTreeSet};

use mortar_engine::{
    World,
    defs::{Achievement, Aggregate, Campaign, Gear, GearSlot},
};
use serde::{Deserialize, Serialize};

/// Those of one pack. All go by their names.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Records {
    statistics: BTreeMap<String, f64>,
    /// How near each achievement is.
    achievement_progress: BTreeMap<String, f64>,
    achievements: BTreeSet<String>,
    /// What is chosen in each slot.
    gear: BTreeMap<String, String>,
}

/// What a level that has ended adds to them.
#[derive(Debug)]
pub(crate) struct Gains {
    statistics: Vec<(String, Aggregate, f64)>,
    achievements: Vec<(Achievement, f64)>,
}

impl Gains {
    pub fn of(campaign: &Campaign, world: &World, is_accomplished: bool) -> Self {
        let counts = |it: &&Achievement| {
            is_accomplished && it.level.is_none_or(|level| level == world.level()) && world.holds(&it.when)
        };
        let gain = |it: &Achievement| (it.clone(), it.gain.map_or(1.0, |gain| world.number(gain)));
        Self {
            statistics: campaign
                .statistics
                .iter()
                .map(|it| (it.name.clone(), it.keeps, world.number(it.value)))
                .collect(),
            achievements: campaign.achievements.iter().filter(counts).map(gain).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.statistics.is_empty() && self.achievements.is_empty()
    }
}

impl Records {
    pub const NONE: Self = Self {
        statistics: BTreeMap::new(),
        achievement_progress: BTreeMap::new(),
        achievements: BTreeSet::new(),
        gear: BTreeMap::new(),
    };

    /// Returns the names of the achievements that this earns.
    pub fn take_in(&mut self, Gains { statistics, achievements }: Gains) -> Vec<String> {
        for (name, keeps, value) in statistics {
            let join = |kept: &mut f64| *kept = if keeps == Aggregate::Best { kept.max(value) } else { *kept + value };
            self.statistics.entry(name).and_modify(join).or_insert(value);
        }
        let earns = |(achievement, gain): (Achievement, f64)| {
            let progress = self.achievement_progress.entry(achievement.name.clone()).or_default();
            *progress += gain;
            (*progress >= goal_of(&achievement) && self.achievements.insert(achievement.name.clone()))
                .then_some(achievement.name)
        };
        achievements.into_iter().filter_map(earns).collect()
    }

    pub fn statistic(&self, name: &str) -> f64 {
        self.statistics.get(name).copied().unwrap_or(0.0)
    }

    pub fn has_earned(&self, achievement: &Achievement) -> bool {
        self.achievements.contains(&achievement.name)
    }

    /// How near it is, and how much it takes.
    pub fn progress(&self, achievement: &Achievement) -> [f64; 2] {
        [self.achievement_progress.get(&achievement.name).copied().unwrap_or(0.0), goal_of(achievement)]
    }

    /// The first, unless the player has chosen another and has the medals for it.
    pub fn chosen<'s>(&self, slot: &'s GearSlot, medals: usize) -> Option<&'s Gear> {
        let is_it = |item: &&Gear| self.gear.get(&slot.name) == Some(&item.name) && is_unlocked(slot, item, medals);
        slot.items.iter().find(is_it).or(slot.items.first())
    }

    pub fn choose(&mut self, slot: String, item: String) {
        self.gear.insert(slot, item);
    }
}

/// The first of a slot always is.
pub(crate) fn is_unlocked(slot: &GearSlot, item: &Gear, medals: usize) -> bool {
    std::ptr::eq(item, &slot.items[0]) || item.medals.0 as usize <= medals
}

fn goal_of(achievement: &Achievement) -> f64 {
    achievement.goal.map_or(1.0, |goal| goal.0.into())
}
