//! Builds the tree from tokens, and reads on past mistakes so that one run finds them all.

use std::{mem, ops::Range, sync::Arc};

use super::{
    Entry, Node, Source, Value,
    scan::{Scanner, Token},
};
use crate::{Diagnostic, limits};

/// A file's tree, with [`Value::Broken`] wherever there is one of the problems.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The file's one value.
    pub root: Node,
    /// Every syntax error.
    pub problems: Vec<Diagnostic>,
}

/// Parses a file that holds one RON value.
pub fn parse(source: &Arc<Source>) -> Parsed {
    let (parsed, long_strings) = read(source, None);
    // A forgotten quote can pass for a string of several lines, and then the faults show only after it.
    let first_fault = parsed.problems.first().map(|problem| problem.span.range().start);
    let suspect = first_fault.and_then(|fault| long_strings.into_iter().rfind(|&start| start <= fault));
    let second_reading = suspect.map(|start| read(source, Some(start)).0);
    second_reading.filter(|second| second.problems.len() <= parsed.problems.len()).unwrap_or(parsed)
}

/// Takes and returns what the [`Scanner`] calls `unclosed` and `long_strings`.
fn read(source: &Arc<Source>, unclosed: Option<usize>) -> (Parsed, Vec<usize>) {
    let mut scanner = Scanner::new(source);
    scanner.unclosed = unclosed;
    scanner.skip_attributes();
    let (token, range) = scanner.next();
    let mut parser = Parser { scanner, token, range, previous_end: 0, open: Vec::new(), abandoned: None };
    let mut root = parser.value();
    if parser.at_sign(',') || parser.at_sign(';') {
        parser.advance();
    }
    if !matches!(parser.token, Token::End) && parser.scanner.problems.is_empty() {
        parser.report("text after the end of the definition", "a file holds one definition; check the brackets");
    }
    let mut problems = parser.scanner.problems;
    if let Some(count) = parser.abandoned {
        problems.truncate(count);
        root.value = Value::Broken;
    }
    (Parsed { root, problems }, parser.scanner.long_strings)
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    token: Token,
    range: Range<usize>,
    previous_end: usize,
    /// The closing bracket that each enclosing value waits for.
    open: Vec<char>,
    /// Set, to the number of problems worth showing, once the rest of the file is not worth reading.
    abandoned: Option<usize>,
}

/// What stood between two brackets: bare values, `key: value` pairs or, by mistake, both.
#[derive(Default)]
struct Contents {
    items: Vec<Node>,
    entries: Vec<Entry>,
}

impl Parser<'_> {
    fn advance(&mut self) -> Token {
        if self.scanner.problems.len() >= limits::PROBLEMS_PER_FILE {
            self.abandon();
        }
        let (token, range) = self.scanner.next();
        self.previous_end = mem::replace(&mut self.range, range).end;
        mem::replace(&mut self.token, token)
    }

    fn abandon(&mut self) {
        self.abandoned.get_or_insert(self.scanner.problems.len());
        self.scanner.skip_to_end();
    }

    fn at_sign(&self, sign: char) -> bool {
        matches!(self.token, Token::Sign(found) if found == sign)
    }

    fn at_closer(&self) -> bool {
        matches!(self.token, Token::End | Token::Sign(')' | ']' | '}'))
    }

    fn report(&mut self, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.scanner.report(self.range.clone(), message, help);
    }

    fn value(&mut self) -> Node {
        let start = self.range.start;
        let value = match self.token {
            Token::Sign('(') => self.parenthesised(None),
            Token::Sign('[') => self.list(),
            Token::Sign('{') => self.map(),
            _ if self.at_closer() || self.at_sign(',') => {
                let message =
                    if self.previous_end == 0 { "the file holds no definition" } else { "a value is missing" };
                self.scanner.report(self.previous_end..self.previous_end, message, "write one here");
                return Node::new(Value::Broken, self.scanner.span(start..start));
            }
            _ => match self.advance() {
                Token::Leaf(Value::Word(name)) if self.at_sign('(') => self.parenthesised(Some(name)),
                Token::Leaf(value) => value,
                stray => {
                    let help =
                        if matches!(stray, Token::Sign('#')) { "a comment starts with `//`" } else { "remove it" };
                    self.scanner.report(start..self.previous_end, "this character does not belong here", help);
                    Value::Broken
                }
            },
        };
        match value {
            Value::Tuple(Some(name), inner) if &*name == "Some" && inner.len() == 1 => inner[0].clone(),
            value => Node::new(value, self.scanner.span(start..self.previous_end.max(start))),
        }
    }

    fn parenthesised(&mut self, name: Option<Arc<str>>) -> Value {
        let contents = self.contents(')');
        if contents.entries.is_empty() && !contents.items.is_empty() {
            return Value::Tuple(name, contents.items.into());
        }
        self.refuse_bare_values(&contents);
        Value::Record(name, contents.entries.into())
    }

    fn map(&mut self) -> Value {
        let contents = self.contents('}');
        self.refuse_bare_values(&contents);
        Value::Map(contents.entries.into())
    }

    fn list(&mut self) -> Value {
        let contents = self.contents(']');
        if let Some(entry) = contents.entries.first() {
            let help = "put `( )` around the fields, or close the list with `]` before this";
            self.scanner.report(entry.key.span.range(), "a list holds values without names", help);
        }
        Value::List(contents.items.into())
    }

    fn refuse_bare_values(&mut self, contents: &Contents) {
        for item in contents.items.iter().filter(|item| !matches!(item.value, Value::Broken)) {
            self.scanner.report(item.head().range(), "this value has no name", "write `name: value`");
        }
    }

    fn contents(&mut self, closer: char) -> Contents {
        let opener = self.range.clone();
        let mut contents = Contents::default();
        if self.open.len() >= limits::NESTING {
            self.report(format!("brackets nest more than {} deep", limits::NESTING), "flatten the definition");
            self.abandon();
        }
        self.open.push(closer);
        self.advance();
        while !self.at_closer() {
            let first = self.value();
            if self.at_sign('=') {
                self.report("`=` does not give a field its value", "write `:`");
            }
            let broken = if self.at_sign(':') || self.at_sign('=') {
                self.advance();
                let value = self.entry_value();
                let broken = matches!(value.value, Value::Broken);
                contents.entries.push(Entry { key: first, value, end: self.previous_end });
                broken
            } else {
                let broken = matches!(first.value, Value::Broken);
                contents.items.push(first);
                broken
            };
            self.separator(broken);
        }
        self.open.pop();
        self.close(opener, closer);
        contents
    }

    /// In `speed: 1,5` the 5 does not start another entry, so the comma was meant as a decimal point.
    fn entry_value(&mut self) -> Node {
        let mut node = self.value();
        if node.number().is_none() || !self.at_sign(',') {
            return node;
        }
        let source = node.span.source().clone();
        if source.text[self.range.end..].starts_with(|c: char| c.is_ascii_digit()) && !is_key(&source, self.range.end) {
            self.advance();
            self.advance();
            node = Node::new(Value::Broken, self.scanner.span(node.span.range().start..self.previous_end));
            self.scanner.problems.push(Diagnostic::decimal_comma(&node.span));
        }
        node
    }

    fn separator(&mut self, after_broken: bool) {
        if self.at_sign(';') {
            self.report("`;` does not separate values", "write `,`");
        }
        if self.at_sign(',') || self.at_sign(';') {
            self.advance();
        } else if !self.at_closer() && !after_broken {
            self.scanner.report(self.previous_end..self.previous_end, "a comma is missing", "add `,` here");
        }
    }

    fn close(&mut self, opener: Range<usize>, closer: char) {
        match self.token {
            Token::Sign(found) if found == closer => {}
            Token::Sign(found) if !self.open.contains(&found) => {
                self.report(format!("`{found}` closes nothing"), format!("write `{closer}`"));
            }
            // The bracket belongs to an enclosing value, so it is left for that one.
            _ => return self.scanner.report(opener, "this bracket is never closed", format!("add `{closer}`")),
        }
        self.advance();
    }
}

/// Whether a colon follows the token at a place.
fn is_key(source: &Arc<Source>, at: usize) -> bool {
    let mut scanner = Scanner::new(source).starting_at(at);
    scanner.next();
    matches!(scanner.next().0, Token::Sign(':'))
}
