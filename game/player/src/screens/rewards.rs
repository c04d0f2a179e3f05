//! What play earns for later: levels, medals, statistics, achievements and gear.

use mortar_engine::{
    Content, Setup,
    defs::{Gear, Id, Status},
};

use super::{Player, Screen};
use crate::store::{Progress, Records, is_unlocked};

impl Player {
    /// Notes the levels that have just ended, and tells of what they earned.
    pub(super) fn keep_progress(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let (wins, gains) = (std::mem::take(&mut play.wins), std::mem::take(&mut play.gains));
        if wins.is_empty() && gains.is_empty() {
            return;
        }
        let (content, setup, has_won, mut news) = (play.content(), play.run().setup(), !wins.is_empty(), Vec::new());
        let noted = self.progress.change(|progress| {
            let before = progress.medals_for(content, setup);
            wins.into_iter().for_each(|win| progress.note(win));
            let after = progress.medals_for(content, setup);
            let slots = setup.campaign.into_iter().flat_map(|id| &content[id].gear);
            let items = slots.flat_map(|slot| slot.items.iter().map(move |item| (slot, item)));
            let unlocked =
                items.filter(|(slot, item)| is_unlocked(slot, item, after) && !is_unlocked(slot, item, before));
            news.extend(unlocked.map(|(_, item)| format!("New gear for your next run: {}", item.name)));
            for gains in gains {
                let earned = progress.records_mut(pack_of(content, setup)).take_in(gains);
                news.extend(earned.into_iter().map(|name| format!("Achievement: {name}")));
            }
        });
        self.notices.report(noted);
        news.into_iter().for_each(|news| self.notices.tell(news));
        if has_won {
            self.save_game();
        }
    }

    pub(super) fn choose_gear(&mut self, slot: String, item: String) {
        let Screen::Play(play) = &self.screen else { return };
        let pack = pack_of(play.content(), play.run().setup());
        self.notices.report(self.progress.change(|progress| progress.records_mut(pack).choose(slot, item)));
    }
}

impl Progress {
    pub(super) fn records_for(&self, content: &Content, setup: &Setup) -> &Records {
        self.records(pack_of(content, setup))
    }

    pub(super) fn medals_for(&self, content: &Content, setup: &Setup) -> usize {
        setup.campaign.map_or(0, |id| self.medals_in(content, &content[id]))
    }

    /// What is chosen in each slot.
    pub(super) fn gear_for<'c>(&self, content: &'c Content, setup: &Setup) -> Vec<&'c Gear> {
        let (records, medals) = (self.records_for(content, setup), self.medals_for(content, setup));
        setup
            .campaign
            .into_iter()
            .flat_map(|id| &content[id].gear)
            .filter_map(|slot| records.chosen(slot, medals))
            .collect()
    }

    pub(super) fn gear_statuses(&self, content: &Content, setup: &Setup) -> Vec<Id<Status>> {
        self.gear_for(content, setup).into_iter().flat_map(|gear| &gear.statuses).copied().collect()
    }
}

fn pack_of<'c>(content: &'c Content, setup: &Setup) -> &'c str {
    setup.campaign.map_or(content.about(setup.levels[0]), |id| content.about(id)).pack()
}
