//! Says why a condition holds or does not. It draws on copies of the dice, so asking changes nothing.

use super::{Given, Query};
use crate::defs::{Condition, Namespace, Tag, ValueType, Who};
use crate::expression::{Program, clauses, ingredients};
use crate::sim::math::Dice;
use crate::sim::space::EntityId;
use crate::sim::state::{ConditionReport, Context, ExpressionValue, NamedEntity, Selection, entity_in};
use crate::{TICKS_PER_SECOND, text::Node};

const MOST_VALUES: usize = 8;
/// A longer call is named without what is in its brackets.
const LONGEST_PART: usize = 40;

impl Query<'_> {
    pub fn first_unmet<'c>(
        &self,
        conditions: impl Iterator<Item = (&'c Condition, &'c Node)>,
        context: Context,
        dice: &Dice,
    ) -> Option<ConditionReport> {
        self.look(dice, |query, tally| {
            conditions.into_iter().find_map(|(condition, node)| {
                let dice = tally.dice.clone();
                let holds = query.test(condition, &Given::default(), context, tally);
                (!holds).then(|| query.condition_report(condition, node, context, &dice))
            })
        })
    }

    pub fn condition_report(
        &self,
        condition: &Condition,
        node: &Node,
        context: Context,
        dice: &Dice,
    ) -> ConditionReport {
        let explainer = Explainer { query: self, pack: &node.span.source().pack, context, dice };
        let (condition, mut values) = match *condition {
            Condition::Holds(expression) => {
                let clause = explainer.deciding_clause(&self.content.program(expression).text);
                (clause.to_owned(), explainer.values_in(clause, false))
            }
            _ => (node.to_string(), explainer.values_of(condition)),
        };
        values.truncate(MOST_VALUES);
        ConditionReport { span: node.span.clone(), condition, values }
    }

    pub fn expression_value(&self, program: &Program, context: Context, dice: &Dice) -> ExpressionValue {
        let value = self.look(dice, |query, tally| query.value_or_length(program, context, tally));
        match program.gives {
            ValueType::Number => ExpressionValue::Number(value.x),
            ValueType::Truth => ExpressionValue::Truth(value.x != 0.0),
            ValueType::Vector => ExpressionValue::Vector(value),
            ValueType::Entities => ExpressionValue::Entities(value.x as usize),
            ValueType::Entity => ExpressionValue::Entity(entity_in(value).map(|id| self.named_entity(id))),
            ValueType::Name(_) if value.x < 0.0 => ExpressionValue::Entity(None),
            ValueType::Name(Namespace::Def(def_type)) => {
                ExpressionValue::Name(self.content.tables[def_type as usize][value.x as usize].name().to_owned())
            }
            ValueType::Name(Namespace::Word(sort)) => {
                ExpressionValue::Name(self.content.words.of(sort)[value.x as usize].clone())
            }
        }
    }

    pub fn named_entity(&self, id: EntityId) -> NamedEntity {
        NamedEntity {
            id,
            kind: self.entities.traits(id).kind.map_or("", |kind| self.content.about(kind).name()).to_owned(),
        }
    }
}

#[derive(Clone, Copy)]
struct Explainer<'e> {
    query: &'e Query<'e>,
    pack: &'e str,
    context: Context,
    dice: &'e Dice,
}

impl Explainer<'_> {
    fn value(&self, text: &str) -> Option<ExpressionValue> {
        Some(self.query.expression_value(&self.query.content.formula(text, self.pack).ok()?.0, self.context, self.dice))
    }

    /// The first that fails, of several that must hold; or the first that holds, of several of which one must.
    fn deciding_clause<'t>(&self, text: &'t str) -> &'t str {
        let whole = self.value(text);
        let joint = if whole == Some(ExpressionValue::Truth(true)) { "or" } else { "and" };
        clauses(text, joint).into_iter().find(|clause| self.value(clause) == whole).unwrap_or(text)
    }

    fn values_in(&self, text: &str, with_whole: bool) -> Vec<(String, ExpressionValue)> {
        let shortened =
            |part: &str| match part.split_once('(').filter(|_| part.len() > LONGEST_PART && part.ends_with(')')) {
                Some((function, _)) => format!("{function}(…)"),
                None => part.to_owned(),
            };
        let parts =
            with_whole.then_some(text).into_iter().chain(ingredients(text).into_iter().filter(|part| *part != text));
        parts.take(MOST_VALUES).filter_map(|part| Some((shortened(part), self.value(part)?))).collect()
    }

    fn values_of(&self, condition: &Condition) -> Vec<(String, ExpressionValue)> {
        let (Self { query, context, .. }, content) = (*self, self.query.content);
        let count = |tag: Tag| {
            let name = format!("count('{}')", content.spelling(tag).replace('\t', " "));
            vec![(name, ExpressionValue::Number(query.entities.count(tag) as f64))]
        };
        match *condition {
            Condition::Holds(expression) => self.values_in(&content.program(expression).text, false),
            Condition::Computed(ref it) => {
                let arguments =
                    it.arguments.iter().flat_map(|&(_, given)| self.values_in(&content.program(given).text, true));
                self.values_of(&it.word).into_iter().chain(arguments).collect()
            }
            Condition::AtLeast(counter, _) | Condition::AtMost(counter, _) => {
                vec![(content.spelling(counter).to_owned(), ExpressionValue::Number(query.counter(counter, context)))]
            }
            Condition::NoneLeft(tag) | Condition::AnyLeft(tag) | Condition::Fewer(tag, _) => count(tag),
            Condition::Elapsed(_) => {
                vec![("time".into(), ExpressionValue::Number(query.tick as f64 / f64::from(TICKS_PER_SECOND)))]
            }
            Condition::Inside => self.values_in("position", true),
            Condition::From(_) => self.values_in("normal", true),
            Condition::Tagged(_) => self.values_in("kind", true),
            Condition::Check(who, ref conditions) => self.values_among(who, conditions),
            Condition::Any(ref conditions) => conditions.iter().flat_map(|one| self.values_of(one)).collect(),
            Condition::Not(ref inner) => self.values_of(inner),
            _ => Vec::new(),
        }
    }

    /// How many it looks at and, if that is one, the values for that one.
    fn values_among(&self, who: Who, conditions: &[Condition]) -> Vec<(String, ExpressionValue)> {
        let mut found = Selection::new();
        self.query.look(self.dice, |query, tally| query.select(who, self.context, tally, &mut found));
        let [only] = found[..] else { return vec![("found".into(), ExpressionValue::Entities(found.len()))] };
        let theirs = Self { context: self.context.seen_by(only), ..*self };
        let found = ("found".into(), ExpressionValue::Entity(Some(self.query.named_entity(only))));
        [found].into_iter().chain(conditions.iter().flat_map(|condition| theirs.values_of(condition))).collect()
    }
}
