//! What an import has to say.

use std::{collections::BTreeSet, path::Path};

use super::files::name_of;
use crate::{
    Diagnostic,
    text::{Span, printable},
};

/// Each is said once, at the first place that it concerns.
#[derive(Default)]
pub(super) struct Notes {
    pub warnings: Vec<Diagnostic>,
    said: BTreeSet<String>,
}

impl Notes {
    /// Whether nothing has been said of a subject yet.
    pub fn is_new(&mut self, subject: &str) -> bool {
        self.said.insert(subject.to_owned())
    }

    pub fn warn(&mut self, place: &Span, message: impl Into<String>, help: &str) {
        let message = message.into();
        if self.said.insert(format!("{message} {help}")) {
            self.warnings.push(Diagnostic::warning(place, message).with_help(help));
        }
    }

    pub fn leave_out(&mut self, place: &Span, what: impl AsRef<str>, cause: &str) {
        self.warn(place, format!("{} does not carry over", what.as_ref()), cause);
    }

    pub fn sort(&mut self) {
        self.warnings.sort_by_cached_key(|warning| (warning.span.source().name.clone(), warning.span.range().start));
    }

    pub fn as_text(&self) -> String {
        let line = |Diagnostic { span, message, help, .. }: &Diagnostic| {
            let (file, help) =
                (name_of(Path::new(&span.source().name)), help.as_ref().map(|help| format!(" ({help})")));
            printable(&format!("{file}:{}: {message}{}", span.line(), help.unwrap_or_default())) + "\n"
        };
        self.warnings.iter().map(line).collect()
    }
}
