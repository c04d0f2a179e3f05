//! What is printed on the keys that move the player. A place is named by what a QWERTY keyboard has there.

use std::collections::BTreeMap;

use mortar_engine::defs::Key;
use serde::{Deserialize, Serialize};

/// The places that stand in for the arrow keys, each with its arrow.
pub(super) const MOVEMENT: [(Key, Key); 4] =
    [(Key::W, Key::Up), (Key::A, Key::Left), (Key::S, Key::Down), (Key::D, Key::Right)];

/// The places that are known to differ from QWERTY. Most systems tell of a key only when it is pressed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Layout(BTreeMap<Key, char>);

impl Layout {
    pub fn is_qwerty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes what is printed at a place, if that bears on movement.
    pub fn learn(&mut self, place: Key, printed: char) {
        self.0.retain(|known, print| *known != place && *print != printed);
        // A keyboard for another script has QWERTY's letters printed on it too.
        let differs = letter(printed) != Some(place) && printed <= LAST_LATIN;
        if differs && MOVEMENT.iter().any(|&(moving, _)| moving == place || Some(moving) == letter(printed)) {
            self.0.insert(place, printed);
        }
    }

    /// The key that a press at a place is reported as, unless all that is known is that it is not QWERTY's.
    pub fn key_at(&self, place: Key) -> Option<Key> {
        match self.0.get(&place) {
            Some(&printed) => Some(letter(printed).unwrap_or(place)),
            None => self.0.values().all(|&printed| letter(printed) != Some(place)).then_some(place),
        }
    }

    /// What is printed at a place, if no [`Key`] is named so.
    pub fn sign_at(&self, place: Key) -> Option<char> {
        self.0.get(&place).copied().filter(|&printed| letter(printed).is_none())
    }

    /// The arrow that a key stands in for, or else the key itself.
    pub fn as_arrow(&self, key: Key) -> Key {
        MOVEMENT.iter().find(|&&(place, _)| self.key_at(place) == Some(key)).map_or(key, |&(_, arrow)| arrow)
    }
}

const LAST_LATIN: char = '\u{24f}';

/// The key of a letter from A to Z.
pub(super) fn letter(printed: char) -> Option<Key> {
    use Key::*;
    let alphabet = [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
    ('a'..='z').zip(alphabet).find(|(letter, _)| letter.eq_ignore_ascii_case(&printed)).map(|(_, key)| key)
}
