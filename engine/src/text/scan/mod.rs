//! Splits RON text into tokens.

mod numbers;
mod quotes;

use std::{ops::Range, sync::Arc};

use unicode_ident::{is_xid_continue, is_xid_start};

use super::{Source, Span, Value};
use crate::Diagnostic;

#[derive(Debug)]
pub(crate) enum Token {
    /// A string, character, number or word, or text that should have been one.
    Leaf(Value),
    /// A bracket, comma, colon or stray sign.
    Sign(char),
    End,
}

/// Those of a whole file, whatever is wrong with it.
pub(crate) fn tokens(source: &Arc<Source>) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut scanner = Scanner::new(source);
    std::iter::from_fn(move || {
        scanner.problems.clear();
        Some(scanner.next()).filter(|(token, _)| !matches!(token, Token::End))
    })
}

pub(super) struct Scanner<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    at: usize,
    pub problems: Vec<Diagnostic>,
    /// Where the text of each string of several lines begins.
    pub long_strings: Vec<usize>,
    /// One of those, to be taken for a string that lacks its closing quote.
    pub unclosed: Option<usize>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        Self { source, text: &source.text, at: 0, problems: Vec::new(), long_strings: Vec::new(), unclosed: None }
    }

    pub fn starting_at(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.source, range)
    }

    pub fn report(&mut self, range: Range<usize>, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.problems.push(Diagnostic::error(&self.span(range), message).with_help(help));
    }

    pub fn skip_to_end(&mut self) {
        self.at = self.text.len();
    }

    /// Skips the likes of `#![enable(implicit_some)]`, which change nothing in how a definition is read.
    pub fn skip_attributes(&mut self) {
        loop {
            let (start, problems) = (self.at, self.problems.len());
            if !self.attribute() {
                self.at = start;
                return self.problems.truncate(problems);
            }
        }
    }

    pub fn next(&mut self) -> (Token, Range<usize>) {
        self.skip_trivia();
        // An attribute that is misplaced or malformed counts as a comment.
        while self.rest().starts_with("#![") {
            self.skip_line();
            self.skip_trivia();
        }
        let start = self.at;
        let Some(first) = self.rest().chars().next() else { return (Token::End, start..start) };
        let token = match self.leaf() {
            Some(value) if !(self.rest().starts_with("..") && numbers::is_numeric(&value)) => Token::Leaf(value),
            _ if self.rest().starts_with("..") => Token::Leaf(self.range()),
            _ => {
                self.at += first.len_utf8();
                Token::Sign(first)
            }
        };
        (token, start..self.at)
    }

    fn leaf(&mut self) -> Option<Value> {
        let first = self.rest().chars().next()?;
        Some(match first {
            '"' => self.string(false),
            '\'' => self.character(false),
            '“' | '”' | '„' | '‘' | '’' | '«' => self.curly(first),
            'b' | 'r' if self.at_raw_string() => self.raw_string(),
            'b' if self.rest().starts_with("b\"") && self.eat("b") => self.string(true),
            'b' if self.rest().starts_with("b'") && self.eat("b") => self.character(true),
            'r' if self.eat("r#") => Value::Word(self.take_while(|c| continues_word(c) || ".+-".contains(c)).into()),
            '0'..='9' | '-' | '+' | '.' | '−' if !self.rest().starts_with("..") => self.number(),
            _ if starts_word(first) => self.word(),
            _ => return None,
        })
    }

    fn attribute(&mut self) -> bool {
        let opens = ["#", "!", "["].into_iter().all(|sign| {
            self.skip_trivia();
            self.eat(sign)
        });
        // A string is only ever a value. Any other may lack its closing quote, and so reach into the definition.
        let mut is_value = false;
        let mut is_inside =
            |token: &Token| match (token, std::mem::replace(&mut is_value, matches!(token, Token::Sign('=')))) {
                (Token::Leaf(Value::Text(_)), is_value) => is_value,
                (token, _) => matches!(token, Token::Leaf(Value::Word(_)) | Token::Sign('(' | ')' | ',' | '=')),
            };
        opens
            && matches!(
                std::iter::repeat_with(|| self.next().0).find(|token| !is_inside(token)),
                Some(Token::Sign(']'))
            )
            && !self.rest().starts_with(';')
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip_line(&mut self) {
        self.take_while(|c| c != '\n' && c != '\r');
    }

    fn skip_trivia(&mut self) {
        loop {
            self.take_while(is_blank);
            if self.rest().starts_with("//") {
                self.skip_line();
            } else if self.rest().starts_with("/*") {
                self.block_comment();
            } else {
                return;
            }
        }
    }

    fn block_comment(&mut self) {
        let start = self.at;
        let mut depth = 0;
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [] => return self.report(start..start + 2, "this comment is never closed", "end it with `*/`"),
                _ => self.at += 1,
            }
            if depth == 0 {
                return;
            }
        }
    }

    fn word(&mut self) -> Value {
        match self.take_while(continues_word) {
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            word => Value::Word(word.into()),
        }
    }
}

/// Zero-width characters come along when text is pasted from a web page.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

fn starts_word(c: char) -> bool {
    c.is_alphabetic() || c == '_' || is_xid_start(c)
}

fn continues_word(c: char) -> bool {
    c.is_alphanumeric() || is_xid_continue(c)
}

/// Whether a word can be written without `r#` before it.
pub(super) fn is_plain_word(word: &str) -> bool {
    word.starts_with(starts_word) && word.chars().all(continues_word) && !matches!(word, "true" | "false")
}
