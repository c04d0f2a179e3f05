//! Reads an expression's text into a tree.

use std::ops::Range;

use super::CompileError;
use crate::{limits, text::fold};

#[derive(Debug)]
pub struct Syntax {
    pub shape: Shape,
    /// The name, in lower case, or the operator.
    pub name: String,
    /// Where that is written, and where the whole is.
    pub head: Range<usize>,
    pub range: Range<usize>,
    pub parts: Vec<Syntax>,
    depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Number(f64),
    Quoted,
    Name,
    /// `part.name`
    Member,
    Call,
    Operator,
    Pair,
    List,
    /// `list[index]`
    Pick,
}

/// The operators that stand between two values, from the loosest to the tightest.
const LEVELS: [&[&str]; 5] = [&["or"], &["and"], &["==", "!=", "<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
const COMPARISON: usize = 2;

pub fn parse(text: &str) -> Result<Syntax, CompileError> {
    if text.chars().nth(limits::EXPRESSION_CHARS).is_some() {
        let message = format!("this expression is longer than the limit of {} characters", limits::EXPRESSION_CHARS);
        return Err(CompileError::new(0..text.len(), message, "keep a part of it in a variable"));
    }
    let mut parser = Parser { text, at: 0, depth: 0 };
    let syntax = parser.binary(0)?;
    if parser.peek().is_empty() { Ok(syntax) } else { Err(parser.unexpected("an operator")) }
}

pub fn is_name_char(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    /// The next token, which is empty at the end.
    fn peek(&mut self) -> &'t str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        let run = |is_part: fn(char) -> bool| rest.find(|symbol| !is_part(symbol)).unwrap_or(rest.len());
        let length = match rest.chars().next() {
            None => 0,
            Some('0'..='9') => run(|symbol| is_name_char(symbol) || symbol == '.'),
            Some(first) if is_name_char(first) => run(is_name_char),
            Some('\'') => rest[1..].find('\'').map_or(rest.len(), |end| end + 2),
            Some(_) if ["==", "!=", "<=", ">=", "&&", "||"].iter().any(|sign| rest.starts_with(sign)) => 2,
            Some(first) => first.len_utf8(),
        };
        &rest[..length]
    }

    fn take(&mut self) -> Range<usize> {
        let length = self.peek().len();
        self.at += length;
        self.at - length..self.at
    }

    fn accept(&mut self, tokens: &[&str]) -> Option<Range<usize>> {
        let next = self.peek();
        tokens.iter().any(|token| token.eq_ignore_ascii_case(next)).then(|| self.take())
    }

    fn node(&self, shape: Shape, head: Range<usize>, parts: Vec<Syntax>) -> Result<Syntax, CompileError> {
        let start = parts.first().map_or(head.start, |first| first.range.start.min(head.start));
        let range = start..self.text[..self.at].trim_end().len();
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        if depth > limits::EXPRESSION_DEPTH {
            return Err(too_deep(head));
        }
        Ok(Syntax { shape, name: fold(&self.text[head.clone()]), head, range, parts, depth })
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Syntax, CompileError>) -> Result<Syntax, CompileError> {
        if self.depth == limits::EXPRESSION_DEPTH {
            return Err(too_deep(self.take()));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn binary(&mut self, level: usize) -> Result<Syntax, CompileError> {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        if let Some(not) = (level == COMPARISON).then(|| self.accept(&["not"])).flatten() {
            let operand = self.nested(|parser| parser.binary(level))?;
            return self.node(Shape::Operator, not, vec![operand]);
        }
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.accept(operators) {
            let right = self.binary(level + 1)?;
            left = self.node(Shape::Operator, operator, vec![left, right])?;
            if let Some(another) = (level == COMPARISON).then(|| self.accept(operators)).flatten() {
                return Err(CompileError::new(another, "comparisons cannot be chained", "join them with `and`"));
            }
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Syntax, CompileError> {
        if let Some(minus) = self.accept(&["-"]) {
            let operand = self.nested(Self::signed)?;
            return self.node(Shape::Operator, minus, vec![operand]);
        }
        let base = self.followed()?;
        let Some(power) = self.accept(&["^"]) else { return Ok(base) };
        let exponent = self.nested(Self::signed)?;
        self.node(Shape::Operator, power, vec![base, exponent])
    }

    /// A value with whatever members and indices follow it.
    fn followed(&mut self) -> Result<Syntax, CompileError> {
        let mut value = self.single()?;
        while let Some(sign) = self.accept(&[".", "["]) {
            value = if &self.text[sign.clone()] == "[" {
                let parts = [value].into_iter().chain(self.items("]")?).collect();
                self.node(Shape::Pick, sign, parts)?
            } else if self.peek().starts_with(|first: char| first.is_alphabetic() || first == '_') {
                let name = self.take();
                self.node(Shape::Member, name, vec![value])?
            } else {
                return Err(self.unexpected("a name after the dot"));
            };
        }
        Ok(value)
    }

    fn single(&mut self) -> Result<Syntax, CompileError> {
        let token = self.peek();
        let is_operator = ["and", "or", "not"].iter().any(|word| word.eq_ignore_ascii_case(token));
        if is_operator || !token.starts_with(|first| is_name_char(first) || "([\'".contains(first)) {
            return Err(self.unexpected("a value"));
        }
        let head = self.take();
        let (shape, head, parts) = match token.as_bytes()[0] {
            b'0'..=b'9' => {
                let number = token.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
                let fault = || {
                    CompileError::new(head.clone(), format!("`{token}` is not a number"), "write a product with `*`")
                };
                (Shape::Number(number.ok_or_else(fault)?), head, Vec::new())
            }
            b'\'' if token.len() > 1 && token.ends_with('\'') => {
                (Shape::Quoted, head.start + 1..head.end - 1, Vec::new())
            }
            b'\'' => return Err(CompileError::new(head, "this name has no closing quote", "end it with `'`")),
            b'[' => (Shape::List, head, self.items("]")?),
            b'(' => match self.items(")")? {
                mut inner if inner.len() == 1 => return Ok(Syntax { range: head.start..self.at, ..inner.remove(0) }),
                pair => (Shape::Pair, head, pair),
            },
            _ if self.accept(&["("]).is_some() => (Shape::Call, head, self.items(")")?),
            _ => (Shape::Name, head, Vec::new()),
        };
        let start = head.start - usize::from(shape == Shape::Quoted);
        self.node(shape, head, parts).map(|node| Syntax { range: start..node.range.end, ..node })
    }

    fn items(&mut self, closer: &str) -> Result<Vec<Syntax>, CompileError> {
        let mut items = Vec::new();
        while self.accept(&[closer]).is_none() {
            items.push(self.nested(|parser| parser.binary(0))?);
            if self.accept(&[","]).is_none() && self.peek() != closer {
                return Err(self.unexpected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(items)
    }

    fn unexpected(&mut self, wanted: &str) -> CompileError {
        let (token, range) = (self.peek(), self.take());
        let help = match token {
            "=" => "compare with `==`; to set something, use the effect `Let`",
            "&&" | "&" => "write `and`",
            "||" | "|" => "write `or`",
            "!" => "write `not`",
            "?" => "write `if(condition, then, otherwise)`",
            "\"" | "‘" | "’" | "“" | "”" => "put a name in straight single quotes",
            "," => "write a fraction with a point, and a vector as `(x, y)`",
            "." => "write a 0 before the point",
            _ => "",
        };
        match self.text.char_indices().last().filter(|_| token.is_empty()) {
            Some((last, _)) => {
                CompileError::new(last..self.text.len(), format!("expected {wanted}, and the expression ends here"), "")
            }
            None if token.is_empty() => CompileError::new(range, "this expression is empty", ""),
            None => CompileError::new(range, format!("expected {wanted}, found `{token}`"), help),
        }
    }
}

fn too_deep(range: Range<usize>) -> CompileError {
    let message = format!("this expression nests deeper than the limit of {}", limits::EXPRESSION_DEPTH);
    CompileError::new(range, message, "keep a part of it in a variable")
}
