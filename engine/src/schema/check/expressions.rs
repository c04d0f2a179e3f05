//! Checks expressions, variables and lists of tags.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::{Checker, Use, wording::mismatch};
use crate::{
    Diagnostic,
    defs::{Literal, Namespace, Target, ValueType, WordType},
    expression::{COMPILED, CompileError, Program, Scope, compile, in_template, is_variable_name, type_of_built_in},
    schema::{Form, Purpose},
    text::{Node, Value, fold},
};

/// The format that brought all of this.
const FORMAT: u32 = 2;

impl Literal {
    /// What a value in a file is, if it is one of these.
    #[doc(hidden)]
    pub fn of(node: &Node) -> Option<Self> {
        let number = |node: &Node| node.number().filter(|number| number.abs() <= crate::limits::VARIABLE_START);
        match (&node.value, node.items()) {
            (&Value::Bool(truth), _) => Some(Self::Truth(truth)),
            (Value::Word(word), _) if &**word == "None" => Some(Self::NoEntity),
            (Value::Tuple(None, _), [x, y]) => Some(Self::Vector(number(x)?, number(y)?)),
            _ => number(node).map(Self::Number),
        }
    }
}

impl Checker<'_> {
    pub(super) fn within<T>(&mut self, argument: Option<String>, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.argument, argument);
        let checked = check(self);
        self.argument = outer;
        checked
    }

    /// Also returns each argument that an expression stood for, with that expression.
    pub(super) fn gathering(&mut self, check: impl FnOnce(&mut Self) -> Json) -> (Json, Vec<Json>) {
        let outer = std::mem::take(&mut self.computed);
        (check(self), std::mem::replace(&mut self.computed, outer))
    }

    pub(super) fn is_computed(&self, node: &Node, form: &Form) -> bool {
        // A bare number in quotes is a slip.
        let is_expression = |node: &Node| node.text().is_some_and(|text| text.trim().parse::<f64>().is_err());
        let has_one =
            |gives| is_expression(node) || gives == ValueType::Vector && node.items().iter().any(is_expression);
        self.argument.is_some() && form.computed_type().is_some_and(has_one)
    }

    /// Returns a stand-in.
    pub(super) fn compute(&mut self, node: &Node, form: &Form) -> Json {
        let expression = self.expression(node, form.computed_type());
        self.computed.push(json!([self.argument, expression]));
        if matches!(form, Form::Number(_)) { json!(1) } else { json!([1, 1]) }
    }

    /// Without a type, what it is for has a fault of its own.
    pub(super) fn expression(&mut self, node: &Node, gives: Option<ValueType>) -> Json {
        self.require_format(FORMAT, &node.span, format_args!("an expression"));
        gives
            .and_then(|gives| self.program(node, gives))
            .map_or(Json::Null, |program| self.resolver.keep(program).into())
    }

    fn program(&mut self, node: &Node, gives: ValueType) -> Option<Program> {
        match (Literal::of(node), node.text(), node.items()) {
            (_, Some(text), _) => self.compile(node, 0..text.len(), Some(gives)),
            (Some(literal), ..) if literal.value_type() == gives => Some(Program::constant(literal, node.to_string())),
            (None, _, [x, y]) if gives == ValueType::Vector && matches!(node.value, Value::Tuple(..)) => {
                let [x, y] = [x, y].map(|part| self.program(part, ValueType::Number));
                Some(Program::pair(x?, y?))
            }
            _ => {
                let message = format!(
                    "expected a value of the type {}, or an expression in quotes, found `{node}`",
                    gives.noun()
                );
                self.fail(Diagnostic::error(&node.span, message));
                None
            }
        }
    }

    fn compile(&mut self, node: &Node, part: Range<usize>, gives: Option<ValueType>) -> Option<Program> {
        let (text, start) = (&node.text()?[part.clone()], part.start);
        let earlier_uses = self.uses.len();
        let compiled = compile(text, gives, &mut Written { checker: self, node, start });
        if compiled.is_err() {
            // A misspelt name has been taken for a counter, and would be reported twice.
            self.uses
                .extract_if(earlier_uses.., |it| it.namespace == Namespace::Word(WordType::Counter))
                .for_each(drop);
        }
        let report = |CompileError { range, message, help }| {
            let problem = Diagnostic::error(&node.span_within(start + range.start..start + range.end), message);
            self.fail(help.into_iter().fold(problem, Diagnostic::with_help));
        };
        compiled.map_err(report).ok()
    }

    /// In format 1, such braces are shown as they are.
    pub(super) fn template(&mut self, node: &Node, text: &str) -> Json {
        let (mut filled, mut done) = (String::new(), 0);
        let has_expressions = self.resolver.format_at(&node.span) >= FORMAT;
        for range in in_template(text).filter(|_| has_expressions) {
            let gives = (self.purpose == Purpose::Fills).then_some(ValueType::Number);
            let index = self.compile(node, range.clone(), gives).map_or(0, |program| self.resolver.keep(program));
            filled += &format!("{}{COMPILED}{index}", &text[done..range.start - 1]);
            done = range.end;
        }
        json!(filled + &text[done..])
    }

    pub(super) fn literal(&mut self, node: &Node) -> Json {
        match (Literal::of(node), self.assigned) {
            (Some(literal), Some(declared)) if literal.value_type() != declared => {
                let message = format!("this variable has the type {} elsewhere in the pack", declared.noun());
                self.fail(Diagnostic::error(&node.span, message).with_help("give it such a value, or another name"))
            }
            (Some(literal), _) => json!(literal),
            (None, _) => self
                .fail(mismatch(node, &Form::Literal).with_help("to work a value out, use `Let` in a `Started` rule")),
        }
    }

    /// A key of `vars`, a parameter, or what `Let` sets.
    pub(super) fn variable(&mut self, node: &Node, written: &str) -> Json {
        let (name, is_set) = (fold(written), self.purpose == Purpose::Sets);
        if is_set && Target::BUILT_IN.contains(&&*name) {
            self.assigned = type_of_built_in(&name);
            return json!(name);
        }
        let known = self.resolver.variables_at(&node.span);
        self.assigned = known.iter().find(|(other, _)| *other == name).map(|&(_, of_type)| of_type);
        let problem = match self.assigned {
            _ if is_set && type_of_built_in(&name).is_some() => {
                Diagnostic::error(&node.span, format!("`{name}` cannot be set"))
                    .with_help(format!("`Let` sets a variable, or one of: {}", Target::BUILT_IN.join(", ")))
            }
            _ if !is_variable_name(&name) => {
                Diagnostic::error(&node.span, format!("`{written}` cannot be the name of a variable"))
                    .with_help("use letters, digits and `_`, and no name that expressions have already")
            }
            None if self.purpose != Purpose::Declares => {
                Diagnostic::error(&node.span, format!("unknown variable `{written}`"))
                    .with_help("declare it in `vars`; a counter is changed with `Set` or `Add`")
                    .suggesting(&name, known.iter().map(|&(name, _)| name))
            }
            _ => {
                let index = self.name(node, &name, Namespace::Word(WordType::Variable));
                return if is_set { json!({"variable": index}) } else { index };
            }
        };
        self.fail(problem)
    }

    pub(super) fn several_tags(&mut self, node: &Node, tags: &[Node]) -> Json {
        self.require_format(FORMAT, &node.span, format_args!("a list of tags"));
        self.length(node, tags.len(), 1, usize::MAX);
        let form = Form::Name(Namespace::Word(WordType::Tag));
        let mut index =
            |tag: &Node| if tag.text().is_some() { self.check(tag, &form) } else { self.fail(mismatch(tag, &form)) };
        let indices = tags.iter().filter_map(|tag| Some(index(tag).as_u64()? as usize)).collect();
        self.resolver.any_of(indices).into()
    }
}

/// An expression that begins this far into a string.
struct Written<'a, 'c> {
    checker: &'a mut Checker<'c>,
    node: &'a Node,
    start: usize,
}

impl Scope for Written<'_, '_> {
    fn type_of_variable(&self, name: &str) -> Option<ValueType> {
        let known = self.checker.resolver.variables_at(&self.node.span);
        known.into_iter().find(|(other, _)| *other == name).map(|(_, of_type)| of_type)
    }

    fn variables(&self) -> Vec<&str> {
        self.checker.resolver.variables_at(&self.node.span).into_iter().map(|(name, _)| name).collect()
    }

    fn resolve(&mut self, namespace: Namespace, name: &str, range: Range<usize>) -> Result<usize, CompileError> {
        let span = self.node.span_within(self.start + range.start..self.start + range.end);
        let resolved = self.checker.resolver.resolve(namespace, name, &span);
        let index = resolved.map_err(|problem| CompileError { range, message: problem.message, help: problem.help })?;
        self.checker.uses.push(Use { namespace, index, span, purpose: Purpose::Refers });
        Ok(index)
    }

    fn any_of(&mut self, tags: Vec<usize>) -> usize {
        self.checker.resolver.any_of(tags)
    }
}
