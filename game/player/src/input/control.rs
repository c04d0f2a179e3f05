//! What a key or a button can be bound to.

use mortar_engine::{
    Content,
    defs::{ActionBinding, Mode},
};
use serde::{Deserialize, Serialize};

/// An action or one end of an axis. It goes by name, and so is the same in every mode that has it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct Control {
    pub word: String,
    pub end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Negative,
    Positive,
}

impl Control {
    pub fn new(word: &str, end: Option<End>) -> Self {
        Self { word: word.to_owned(), end }
    }

    /// Those of a mode, each with what usually works it.
    pub fn all<'c>(content: &'c Content, mode: &'c Mode) -> impl Iterator<Item = (Self, &'c ActionBinding)> {
        let ends = mode.axes.iter().flat_map(|(axis, binding)| {
            [(End::Negative, &binding.negative), (End::Positive, &binding.positive)]
                .map(|(end, usual)| (Self::new(content.spelling(*axis), Some(end)), usual))
        });
        ends.chain(mode.actions.iter().map(|(action, usual)| (Self::new(content.spelling(*action), None), usual)))
    }
}

/// In the settings an action is its name, and the ends of the axis `move` are `move:-` and `move:+`. The colon keeps them
/// apart from an action whose name ends in `-`.
impl From<Control> for String {
    fn from(Control { word, end }: Control) -> Self {
        match end {
            None => word,
            Some(End::Negative) => word + ":-",
            Some(End::Positive) => word + ":+",
        }
    }
}

impl From<String> for Control {
    fn from(text: String) -> Self {
        match text.rsplit_once(':') {
            Some((word, "-")) => Self::new(word, Some(End::Negative)),
            Some((word, "+")) => Self::new(word, Some(End::Positive)),
            _ => Self::new(&text, None),
        }
    }
}
