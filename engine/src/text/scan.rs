//! Splits RON text into tokens.

use std::{ops::Range, sync::Arc};

use super::{Source, Span, Value};
use crate::Diagnostic;

#[derive(Debug)]
pub(super) enum Token {
    /// A string, character, number or word, or text that should have been one.
    Leaf(Value),
    /// A bracket, comma, colon or stray sign.
    Sign(char),
    End,
}

pub(super) struct Scanner<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    at: usize,
    pub problems: Vec<Diagnostic>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        Self { source, text: &source.text, at: 0, problems: Vec::new() }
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

    pub fn next(&mut self) -> (Token, Range<usize>) {
        self.skip_trivia();
        let start = self.at;
        let Some(first) = self.rest().chars().next() else { return (Token::End, start..start) };
        let token = match first {
            '"' => Token::Leaf(self.quoted('"').map_or(Value::Broken, |text| Value::Text(text.into()))),
            '\'' => Token::Leaf(self.character()),
            '“' | '”' | '„' | '‘' | '’' | '«' => Token::Leaf(self.curly(first)),
            'r' if self.rest()[1..].trim_start_matches('#').starts_with('"') => Token::Leaf(self.raw_string()),
            '0'..='9' | '-' | '+' | '.' | '−' => Token::Leaf(self.number()),
            _ if first.is_alphabetic() || first == '_' => Token::Leaf(self.word()),
            _ => {
                self.at += first.len_utf8();
                Token::Sign(first)
            }
        };
        (token, start..self.at)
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

    fn skip_trivia(&mut self) {
        loop {
            // Zero-width characters come along when text is pasted from a web page.
            self.take_while(|c| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
            if self.rest().starts_with("//") || self.rest().starts_with("#![") {
                self.take_while(|c| c != '\n' && c != '\r');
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
        match self.take_while(|c| c.is_alphanumeric() || c == '_') {
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            word => Value::Word(word.into()),
        }
    }

    fn number(&mut self) -> Value {
        let start = self.at;
        let written = self.take_while(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-' | '+' | '−' | '%'));
        let plain = written.parse().or_else(|_| written.replace('_', "").replace('−', "-").parse::<f64>()).ok();
        let hexadecimal = || u32::from_str_radix(written.strip_prefix("0x")?, 16).ok().map(f64::from);
        if let Some(number) = plain.or_else(hexadecimal) {
            return Value::Number(number);
        }
        let help = match written.strip_suffix('%').and_then(|percent| percent.parse::<f64>().ok()) {
            Some(percent) => format!("write it as a share of 1: `{}`", percent / 100.0),
            None => "write a number without a unit, like `3` or `0.5`".to_owned(),
        };
        self.report(start..self.at, format!("`{written}` is not a number"), help);
        Value::Broken
    }

    fn character(&mut self) -> Value {
        let start = self.at;
        let Some(text) = self.quoted('\'') else { return Value::Broken };
        let mut chars = text.chars();
        if let (Some(only), None) = (chars.next(), chars.next()) {
            return Value::Char(only);
        }
        self.report(start..self.at, "single quotes hold one character", format!("write \"{text}\""));
        Value::Text(text.into())
    }

    fn curly(&mut self, opening: char) -> Value {
        let start = self.at;
        self.at += opening.len_utf8();
        let text = self.take_while(|c| !matches!(c, '“' | '”' | '‘' | '’' | '»' | '"' | '\n'));
        self.at += self.rest().chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        self.report(start..self.at, "curly quotes are not understood", format!("use straight quotes: \"{text}\""));
        Value::Text(text.into())
    }

    fn raw_string(&mut self) -> Value {
        let start = self.at;
        self.at += 1;
        let closing = format!("\"{}", self.take_while(|c| c == '#'));
        self.at += 1;
        let Some((text, _)) = self.rest().split_once(&closing) else {
            self.report(start..self.at, "this text is never closed", format!("end it with `{closing}`"));
            self.skip_to_end();
            return Value::Broken;
        };
        self.at += text.len() + closing.len();
        Value::Text(text.replace("\r\n", "\n").into())
    }

    /// Quoted text ends on its line, so that one forgotten quote does not turn the rest of the file inside out.
    fn quoted(&mut self, quote: char) -> Option<String> {
        let start = self.at;
        self.at += 1;
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|c| c != quote && c != '\\' && c != '\n' && c != '\r'));
            match self.rest().chars().next() {
                Some('\\') => text.extend(self.escape()),
                Some(c) if c == quote => {
                    self.at += 1;
                    return Some(text);
                }
                _ => {
                    let help = format!("end it with {quote} on the same line; write a line break as \\n");
                    self.report(start..self.at, "this text is never closed", help);
                    return None;
                }
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let start = self.at;
        self.at += 1;
        let letter = self.rest().chars().next().filter(|c| !c.is_control())?;
        self.at += letter.len_utf8();
        let escaped = match letter {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            '0' => Some('\0'),
            '\\' | '"' | '\'' => Some(letter),
            'u' => self.code_point(),
            _ => None,
        };
        if escaped.is_none() {
            self.report(start..self.at, "unknown escape", "write a backslash as `\\\\`");
        }
        escaped
    }

    fn code_point(&mut self) -> Option<char> {
        self.at += self.rest().starts_with('{').then_some(1)?;
        let digits = self.take_while(|c| c.is_ascii_hexdigit());
        self.at += self.rest().starts_with('}').then_some(1)?;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }
}
