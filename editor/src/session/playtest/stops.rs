//! The rules that pause a play-test when they run.

use mortar_engine::{Event, RuleFilter, Trace, text::Node};

#[derive(Default)]
pub struct Stops(pub Vec<Node>);

impl Stops {
    pub fn has(&self, rule: &Node) -> bool {
        self.0.iter().any(|stop| are_alike(stop, rule))
    }

    pub fn toggle(&mut self, rule: &Node) {
        if self.0.extract_if(.., |stop| are_alike(stop, rule)).count() == 0 {
            self.0.push(rule.clone());
        }
    }

    pub fn filters(&self) -> impl Iterator<Item = RuleFilter> {
        self.0.iter().map(|stop| RuleFilter::Named(stop.span.source().name.clone()))
    }

    /// The first of them that has run.
    pub fn among<'e>(&self, events: &'e [Event]) -> Option<&'e Trace> {
        events.iter().find_map(|event| match event {
            Event::Traced(trace) if trace.unmet.is_none() && self.has(&trace.rule) => Some(&**trace),
            _ => None,
        })
    }
}

/// By their text, since an edit elsewhere in the file moves them.
fn are_alike(a: &Node, b: &Node) -> bool {
    a.span.source().name == b.span.source().name && a.span.text() == b.span.text()
}
