//! Tells one who is tracing of the rules that are set off, and of what they log.

use std::path::Path;

use super::Rules;
use crate::TICKS_PER_SECOND;
use crate::defs::{Rule, Trigger};
use crate::sim::space::EntityId;
use crate::sim::state::{Context, Event, LogLine, RuleFilter, RuleKey, Trace};
use crate::text::{Node, fold};

impl Rules<'_> {
    /// For a rule whose conditions are about to be tested, if it is selected.
    #[cold]
    pub(super) fn trace(&self, rule: &Rule, key: RuleKey, context: Context) -> Option<Box<Trace>> {
        let (tree, query) = (self.scenario.tree_of(key), self.query());
        self.tracing?.0.iter().find(|filter| self.takes(filter, rule, tree, context.me))?;
        let conditions = rule.when.iter().zip(tree.items_of("when"));
        Some(Box::new(Trace {
            rule: tree.clone(),
            on: Some(context.me).filter(|&me| me != EntityId::WORLD).map(|me| query.named_entity(me)),
            other: context.other.map(|other| query.named_entity(other)),
            unmet: self.tells_of_failure(rule).then(|| query.first_unmet(conditions, context, self.dice)).flatten(),
        }))
    }

    #[cold]
    pub(super) fn report(&mut self, trace: Box<Trace>, runs: bool) {
        if runs || trace.unmet.is_some() {
            self.events.push(Event::Traced(trace));
        }
    }

    pub(super) fn log(&mut self, text: &str, context: Context) {
        if self.tracing.is_none() {
            return;
        }
        let filled = |piece: &str| {
            let (inside, rest) = piece.split_once('}')?;
            let program = self.content.program(self.content.expression_in_braces(inside)?);
            Some(format!("{}{rest}", self.query().expression_value(program, context, self.dice)))
        };
        let mut pieces = text.split('{');
        let first = pieces.next().unwrap_or_default().to_owned();
        let text = pieces.fold(first, |text, piece| text + &filled(piece).unwrap_or_else(|| format!("{{{piece}")));
        let span = self.scenario.tree_of(self.budget.blamed).head();
        self.events.push(Event::Logged(Box::new(LogLine { span, text })));
    }

    fn tells_of_failure(&self, rule: &Rule) -> bool {
        !matches!(rule.on, Trigger::Ready(_) | Trigger::Whenever) || self.tick % u64::from(TICKS_PER_SECOND / 2) == 1
    }

    fn takes(&self, filter: &RuleFilter, rule: &Rule, tree: &Node, me: EntityId) -> bool {
        let is_in = |file: &str| Path::new(&tree.span.source().name).ends_with(file);
        match filter {
            RuleFilter::All => true,
            RuleFilter::On(entity) => entity.unwrap_or(EntityId::WORLD) == me,
            RuleFilter::Line { file, line } => {
                is_in(file) && (tree.span.line()..tree.span.line() + tree.span.text().lines().count()).contains(line)
            }
            RuleFilter::Named(name) => {
                let (kind, word) = (self.entities.traits(me).kind.map(|kind| self.content.about(kind)), fold(name));
                rule.name == *name
                    || kind.map_or(word == "world", |kind| kind.id == word || kind.name() == word)
                    || self.content.word(name).is_some_and(|tag| self.entities.profile(me).tags.has(tag))
                    || is_in(name)
            }
        }
    }
}
