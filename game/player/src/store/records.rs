//! Statistics, achievements and chosen gear.

use std::collections::{BTreeMap, BTreeSet};

use mortar_engine::{
    World,
    defs::{Achievement, Campaign, Gear, GearSlot, Keeping},
};
use serde::{Deserialize, Serialize};

/// Those of one pack. All go by their names.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Records {
    statistics: BTreeMap<String, f64>,
    /// How near each achievement is.
    headway: BTreeMap<String, f64>,
    earned: BTreeSet<String>,
    /// What is chosen in each slot.
    gear: BTreeMap<String, String>,
}

/// What a level that has ended adds to them.
#[derive(Debug)]
pub(crate) struct Gains {
    statistics: Vec<(String, Keeping, f64)>,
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
    pub const NONE: Self =
        Self { statistics: BTreeMap::new(), headway: BTreeMap::new(), earned: BTreeSet::new(), gear: BTreeMap::new() };

    /// Returns the names of the achievements that this earns.
    pub fn take_in(&mut self, Gains { statistics, achievements }: Gains) -> Vec<String> {
        for (name, keeps, value) in statistics {
            let join = |kept: &mut f64| *kept = if keeps == Keeping::Best { kept.max(value) } else { *kept + value };
            self.statistics.entry(name).and_modify(join).or_insert(value);
        }
        let earns = |(achievement, gain): (Achievement, f64)| {
            let headway = self.headway.entry(achievement.name.clone()).or_default();
            *headway += gain;
            (*headway >= goal_of(&achievement) && self.earned.insert(achievement.name.clone()))
                .then_some(achievement.name)
        };
        achievements.into_iter().filter_map(earns).collect()
    }

    pub fn statistic(&self, name: &str) -> f64 {
        self.statistics.get(name).copied().unwrap_or(0.0)
    }

    pub fn has_earned(&self, achievement: &Achievement) -> bool {
        self.earned.contains(&achievement.name)
    }

    /// How near it is, and how much it takes.
    pub fn headway(&self, achievement: &Achievement) -> [f64; 2] {
        [self.headway.get(&achievement.name).copied().unwrap_or(0.0), goal_of(achievement)]
    }

    /// The first, unless the player has chosen another and has the medals for it.
    pub fn chosen<'s>(&self, slot: &'s GearSlot, medals: usize) -> Option<&'s Gear> {
        let is_it = |item: &&Gear| self.gear.get(&slot.name) == Some(&item.name) && item.medals.0 as usize <= medals;
        slot.items.iter().find(is_it).or(slot.items.first())
    }

    pub fn choose(&mut self, slot: String, item: String) {
        self.gear.insert(slot, item);
    }
}

fn goal_of(achievement: &Achievement) -> f64 {
    achievement.goal.map_or(1.0, |goal| goal.0.into())
}
