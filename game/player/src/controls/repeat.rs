//! Controls that repeat while they are held.

use mortar_engine::defs::KeyRepeat;

/// How long one control has been held one way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Repeater {
    way: Option<bool>,
    ticks: u32,
}

impl Repeater {
    /// Once a tick: what is passed on of a push.
    pub fn filter(&mut self, push: f32, repeat: Option<KeyRepeat>) -> f32 {
        let way = (push != 0.0).then_some(push > 0.0);
        *self = Self { way, ticks: if way == self.way { self.ticks.saturating_add(1) } else { 0 } };
        let Some(KeyRepeat { after, every, .. }) = repeat else { return push };
        let (after, every) = (after.ticks.max(2), every.ticks.max(2));
        let is_on = self.ticks.checked_sub(after).map_or(self.ticks < after / 2, |since| since % every < every / 2);
        if is_on { push } else { 0.0 }
    }
}
