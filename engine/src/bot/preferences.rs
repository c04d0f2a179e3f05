//! Chooses among upgrades.

use crate::{Answer, Content, Input, Offer, ShopView, defs::Group};

/// Which upgrades the bot likes, by their groups. It takes the first that it can afford of those that it likes best.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BotPreferences {
    /// It takes these before any other.
    pub prefers: Vec<Group>,
    /// It does without these, unless it also prefers them or a shop insists.
    pub avoids: Vec<Group>,
}

impl BotPreferences {
    pub(super) fn answer(&self, content: &Content, offer: &Offer) -> Input {
        Input::default().answering(if self.accepts(content, offer) { Answer::Yes } else { Answer::No })
    }

    pub(super) fn choose(&self, content: &Content, shop_view: &ShopView) -> Input {
        let accepted = shop_view.offers.iter().enumerate().filter(|(_, offer)| self.accepts(content, offer));
        match accepted.min_by_key(|(_, offer)| !is_in(&self.prefers, content, offer)) {
            Some((place, _)) => Input::default().choosing(place),
            None => Input::default().answering(Answer::No),
        }
    }

    fn accepts(&self, content: &Content, offer: &Offer) -> bool {
        offer.lacking.is_none() && (is_in(&self.prefers, content, offer) || !is_in(&self.avoids, content, offer))
    }
}

fn is_in(groups: &[Group], content: &Content, offer: &Offer) -> bool {
    content[offer.upgrade].groups.iter().any(|group| groups.contains(group))
}
