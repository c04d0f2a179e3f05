//! Holds a tree against its form: reports every fault, resolves names, and yields data that serde can decode.

mod expressions;
mod wording;

use std::fmt;

use serde_json::{Map, Value as Json, json};

use self::wording::{describe, mismatch, split_decimal, values};
use super::form::{Choice, Form, Number, Purpose, Record};
use crate::{
    Diagnostic,
    defs::{Color, Namespace, PACK_FORMAT, ValueType, WordType},
    expression::Program,
    text::{Entry, Node, Span, Value},
};

/// Turns names into indices.
pub(crate) trait Resolver {
    fn resolve(&mut self, namespace: Namespace, name: &str, span: &Span) -> Result<usize, Box<Diagnostic>>;

    /// The format of the pack that something is written in.
    fn format_at(&self, _: &Span) -> u32 {
        PACK_FORMAT
    }

    /// The variables that can be named from a place, the nearest first.
    fn variables_at(&self, _: &Span) -> Vec<(&str, ValueType)> {
        Vec::new()
    }

    /// The index of a compiled expression.
    fn keep(&mut self, _: Program) -> usize {
        0
    }

    /// The index of a tag that stands for any of these.
    fn any_of(&mut self, _: Vec<usize>) -> usize {
        0
    }
}

/// One place where a definition mentions a name.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    pub namespace: Namespace,
    pub index: usize,
    pub span: Span,
    pub purpose: Purpose,
}

pub(crate) struct Checker<'a> {
    resolver: &'a mut dyn Resolver,
    problems: &'a mut Vec<Diagnostic>,
    pub uses: Vec<Use>,
    /// Also set by faults that the parser has already reported.
    pub failed: bool,
    purpose: Purpose,
    /// The argument that is being checked, if it may be computed, and the expressions found for the word or record so far.
    argument: Option<String>,
    computed: Vec<Json>,
    /// That of the variable which was named last.
    assigned: Option<ValueType>,
}

impl<'a> Checker<'a> {
    pub fn new(resolver: &'a mut dyn Resolver, problems: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            resolver,
            problems,
            uses: Vec::new(),
            failed: false,
            purpose: Purpose::Refers,
            argument: None,
            computed: Vec::new(),
            assigned: None,
        }
    }

    /// The result is only worth decoding if nothing has [`failed`](Self::failed).
    pub fn check(&mut self, node: &Node, form: &Form) -> Json {
        match (form.unnamed(), &node.value) {
            (_, Value::Broken) => {
                self.failed = true;
                Json::Null
            }
            (Form::Optional(_), Value::Word(word)) if &**word == "None" => Json::Null,
            (Form::Optional(inner), _) => self.check(node, inner),
            (form, _) if self.is_computed(node, form) => self.compute(node, form),
            (&Form::Expression(gives), _) => self.expression(node, gives.or(self.assigned)),
            (Form::Literal, _) => self.literal(node),
            (Form::Bool, Value::Bool(value)) => json!(value),
            (Form::Number(number), Value::Number(value)) => self.number(node, *value, number),
            (Form::Between(number), Value::Number(value)) => {
                let value = self.number(node, *value, number);
                json!([value, value])
            }
            (Form::Between(number), Value::Tuple(None, ends)) => self.between(node, ends, number),
            (Form::Text, Value::Text(text)) if matches!(self.purpose, Purpose::Fills | Purpose::Logs) => {
                self.template(node, text)
            }
            (Form::Text, Value::Text(text)) => json!(**text),
            (Form::Char, Value::Char(c)) => json!(c),
            (Form::Char, Value::Text(text)) if text.chars().count() == 1 => json!(**text),
            (Form::Color, Value::Text(text)) if Color::parse(text).is_some() => json!(**text),
            (Form::Version, Value::Text(text)) if semver::Version::parse(text).is_ok() => json!(**text),
            (Form::VersionRange, Value::Text(text)) if semver::VersionReq::parse(text).is_ok() => json!(**text),
            (Form::Name(Namespace::Word(WordType::Variable)), Value::Text(name)) => self.variable(node, name),
            (Form::Name(_), Value::List(tags)) if self.purpose == Purpose::Seeks => self.several_tags(node, tags),
            (Form::Name(namespace), Value::Text(name)) => self.name(node, name, *namespace),
            (Form::List { item, fewest, most }, Value::List(items)) => {
                self.length(node, items.len(), *fewest, *most);
                self.within(None, |checker| items.iter().map(|node| checker.check(node, item)).collect())
            }
            (Form::Table { key, value, most }, Value::Map(entries)) => {
                self.length(node, entries.len(), 0, *most);
                let pair = |checker: &mut Self, entry: &Entry| {
                    json!([checker.check(&entry.key, key), checker.check(&entry.value, value)])
                };
                self.within(None, |checker| entries.iter().map(|entry| pair(checker, entry)).collect())
            }
            (Form::Tuple(forms), Value::Tuple(None, _)) => Json::Array(self.arguments(node, forms, false)),
            (Form::Record(record), Value::Record(_, entries)) if record.computes => {
                let (mut object, computed) = self.gathering(|checker| checker.record(node, entries, record, true));
                object["computed"] = computed.into();
                object
            }
            (Form::Record(record), Value::Record(_, entries)) => self.record(node, entries, record, false),
            (Form::Choice(choice), Value::Text(_)) if let Some((variant, gives)) = choice.implied() => {
                json!({&variant.name: self.expression(node, Some(gives))})
            }
            (Form::Choice(choice), _) if node.word().is_some() && choice.computes => {
                match self.gathering(|checker| checker.choice(node, choice)) {
                    (word, computed) if computed.is_empty() => word,
                    (word, computed) => json!({"Computed": {"word": word, "arguments": computed}}),
                }
            }
            (Form::Choice(choice), _) if node.word().is_some() => self.choice(node, choice),
            (form, _) => self.fail(mismatch(node, form)),
        }
    }

    fn fail(&mut self, problem: Diagnostic) -> Json {
        self.problems.push(problem);
        self.failed = true;
        Json::Null
    }

    /// So that an older Mortar says that it is too old for a pack, and does not take the pack for broken.
    fn require_format(&mut self, since: u32, span: &Span, what: fmt::Arguments) {
        if since > 1 && self.resolver.format_at(span) < since {
            let message =
                format!("{what} needs format {since}, and this pack is in format {}", self.resolver.format_at(span));
            let help = format!("raise `format` to {since} in pack.ron; nothing else has to change");
            self.fail(Diagnostic { needs_format: Some(since), ..Diagnostic::error(span, message).with_help(help) });
        }
    }

    fn number(&mut self, node: &Node, value: f64, number: &Number) -> Json {
        if !(number.min..=number.max).contains(&value) {
            let problem = Diagnostic::error(&node.span, format!("{value} is out of range"));
            return self.fail(problem.with_help(format!("use a number from {}", number.range())));
        }
        if !number.whole {
            return json!(value);
        }
        if value.fract() != 0.0 {
            let problem = Diagnostic::error(&node.span, format!("{value} is not a whole number"));
            return self.fail(problem.with_help(format!("write `{}`", value.round())));
        }
        json!(value as i64)
    }

    fn between(&mut self, node: &Node, ends: &[Node], number: &Number) -> Json {
        match ends.iter().map(Node::number).collect::<Vec<_>>()[..] {
            [Some(least), Some(most)] if least <= most => {
                json!([self.number(&ends[0], least, number), self.number(&ends[1], most, number)])
            }
            _ => self.fail(
                Diagnostic::error(&node.span, "expected a number or a range")
                    .with_help("write a range as `(least, most)`, the smaller number first"),
            ),
        }
    }

    fn name(&mut self, node: &Node, name: &str, namespace: Namespace) -> Json {
        match self.resolver.resolve(namespace, name, &node.span) {
            Ok(index) => {
                self.uses.push(Use { namespace, index, span: node.span.clone(), purpose: self.purpose });
                json!(index)
            }
            Err(problem) => self.fail(*problem),
        }
    }

    fn length(&mut self, node: &Node, length: usize, fewest: usize, most: usize) {
        if length < fewest {
            self.fail(Diagnostic::error(&node.span, format!("this needs at least {fewest} item")).with_help("add one"));
        } else if length > most {
            let problem = Diagnostic::error(&node.span, format!("{length} items are more than the limit of {most}"));
            self.fail(problem.with_help("remove some"));
        }
    }

    fn arguments(&mut self, node: &Node, forms: &[Form], computes: bool) -> Vec<Json> {
        let items = node.items();
        if items.len() == forms.len() {
            let check = |((item, form), place): (_, usize)| {
                let argument =
                    if computes { ["first", "second"].get(place).map(|&it| it.into()) } else { self.argument.clone() };
                self.within(argument, |checker| checker.check(item, form))
            };
            return items.iter().zip(forms).zip(0..).map(check).collect();
        }
        let problem = match split_decimal(items).filter(|_| items.len() > forms.len()) {
            Some(span) => Diagnostic::decimal_comma(&span),
            None => {
                let usage: Vec<_> = forms.iter().map(describe).collect();
                let message = format!("expected {} in brackets, found {}", values(forms.len()), values(items.len()));
                Diagnostic::error(&node.head(), message).with_help(format!(
                    "write {}({})",
                    node.word().unwrap_or_default(),
                    usage.join(", ")
                ))
            }
        };
        vec![self.fail(problem)]
    }

    fn record(&mut self, node: &Node, entries: &[Entry], record: &Record, computes: bool) -> Json {
        let outer = self.purpose;
        let mut object = Map::with_capacity(entries.len());
        let mut misspelt = false;
        for Entry { key, value, .. } in entries {
            if let Some(field) = key.word().and_then(|name| record.field(name)) {
                self.purpose = if outer == Purpose::Fills { outer } else { field.purpose };
                self.require_format(field.since, &key.span, format_args!("`{}`", field.name));
                let argument = computes.then(|| field.name.clone());
                object.insert(field.name.clone(), self.within(argument, |checker| checker.check(value, &field.form)));
                continue;
            }
            misspelt = true;
            let written = key.word().or(key.text()).unwrap_or(key.span.text());
            let problem = Diagnostic::error(&key.span, format!("unknown field `{}`", key.span.text()));
            if written == "patch" {
                self.fail(problem.with_help("a patch belongs in the folder `patches/`"));
                continue;
            }
            self.fail(problem.suggesting(written, record.fields.iter().map(|field| field.name.as_str())));
        }
        self.purpose = outer;
        // A field that is missing because it is misspelt is one mistake, not two.
        if !misspelt {
            self.completeness(node, record);
        }
        Json::Object(object)
    }

    fn completeness(&mut self, node: &Node, record: &Record) {
        for field in record.fields.iter().filter(|field| field.required && node.field(&field.name).is_none()) {
            let problem = Diagnostic::error(&node.head(), format!("the field `{}` is missing", field.name));
            self.fail(problem.with_help(format!("add `{}:` and {}", field.name, describe(&field.form))));
        }
        let given = record.one_of.iter().filter_map(|name| node.field(name));
        let given = given.filter(|value| value.word() != Some("None") && value.to_string() != "{}").count();
        if !record.one_of.is_empty() && given != 1 {
            let help = format!("give exactly one of: {}", record.one_of.join(", "));
            let message = if given == 0 { "a field is missing" } else { "these fields exclude each other" };
            self.fail(Diagnostic::error(&node.head(), message).with_help(help));
        }
    }

    fn choice(&mut self, node: &Node, choice: &Choice) -> Json {
        let word = node.word().unwrap_or_default();
        let Some(variant) = choice.variant(word) else {
            let problem = Diagnostic::error(&node.head(), format!("`{word}` cannot be used here"));
            return self.fail(problem.suggesting(word, choice.variants.iter().map(|variant| variant.name.as_str())));
        };
        self.require_format(variant.since, &node.head(), format_args!("`{word}`"));
        let outer = std::mem::replace(&mut self.purpose, variant.purpose);
        let payload = match (variant.payload.as_ref().map(Form::unnamed), &node.value) {
            (None, _) if node.items().is_empty() && node.entries().is_empty() => None,
            (None, _) => Some(self.fail(
                Diagnostic::error(&node.span, format!("`{word}` takes no values")).with_help(format!("write `{word}`")),
            )),
            (Some(Form::Record(record)), Value::Tuple(..)) => {
                let problem = Diagnostic::error(&node.span, format!("`{word}` takes named fields"));
                Some(self.fail(problem.with_help(format!("write `{word}({}: …)`", record.fields[0].name))))
            }
            (Some(Form::Record(record)), _) => Some(self.record(node, node.entries(), record, choice.computes)),
            (Some(form @ Form::Tuple(_)), _) if !choice.computes && self.is_computed(node, form) => {
                Some(self.compute(node, form))
            }
            (Some(Form::Tuple(forms)), _) => Some(Json::Array(self.arguments(node, forms, choice.computes))),
            (Some(form), _) => self.arguments(node, std::slice::from_ref(form), choice.computes).pop(),
        };
        self.purpose = outer;
        match payload {
            Some(payload) => Json::Object(Map::from_iter([(word.to_owned(), payload)])),
            None => json!(word),
        }
    }
}
