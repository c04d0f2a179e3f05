//! What stands in quotes: strings, characters and bytes. A line break in them is `\n`, however the file ends its lines.

use super::{Scanner, Value};

impl Scanner<'_> {
    /// A string or a byte string, from its opening quote.
    pub(super) fn string(&mut self, of_bytes: bool) -> Value {
        let start = self.at;
        match self.quoted('"').map(String::from_utf8) {
            None => Value::Broken,
            Some(Ok(text)) => Value::Text(text.into()),
            Some(Err(_)) if of_bytes => Value::Foreign,
            Some(Err(_)) => self.refuse_bytes(start),
        }
    }

    /// A character or a byte, from its opening quote.
    pub(super) fn character(&mut self, of_bytes: bool) -> Value {
        let start = self.at;
        let unescaped = [("'''", b'\''), ("'\n'", b'\n'), ("'\r\n'", b'\n'), ("'\r'", b'\r')];
        let unescaped = unescaped.into_iter().find(|(written, _)| self.eat(written)).map(|(_, byte)| vec![byte]);
        let Some(bytes) = unescaped.or_else(|| self.quoted('\'')) else { return Value::Broken };
        if let (true, &[byte]) = (of_bytes, &bytes[..]) {
            return Value::Number(byte.into());
        }
        let Ok(text) = String::from_utf8(bytes) else { return self.refuse_bytes(start) };
        if let Ok(only) = text.parse() {
            return Value::Char(only);
        }
        self.report(start..self.at, "single quotes hold one character", format!("write \"{text}\""));
        Value::Text(text.into())
    }

    pub(super) fn curly(&mut self, opening: char) -> Value {
        let start = self.at;
        self.at += opening.len_utf8();
        let text = self.take_while(|c| !matches!(c, '“' | '”' | '‘' | '’' | '»' | '"' | '\n'));
        self.at += self.rest().chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        self.report(start..self.at, "curly quotes are not understood", format!("use straight quotes: \"{text}\""));
        Value::Text(text.into())
    }

    pub(super) fn at_raw_string(&self) -> bool {
        let rest = self.rest().strip_prefix('b').unwrap_or(self.rest());
        rest.strip_prefix('r').is_some_and(|rest| rest.trim_start_matches('#').starts_with('"'))
    }

    pub(super) fn raw_string(&mut self) -> Value {
        let start = self.at;
        self.take_while(|c| c == 'b' || c == 'r');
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

    fn refuse_bytes(&mut self, start: usize) -> Value {
        self.report(
            start..self.at,
            "these `\\x` escapes are not UTF-8",
            "write the character itself, or like `\\u{e9}`",
        );
        Value::Broken
    }

    /// Text without its closing quote ends with its line, so that it does not turn the rest of the file inside out.
    fn quoted(&mut self, quote: char) -> Option<Vec<u8>> {
        let start = self.at;
        self.at += 1;
        let Some(end) = self.closing_quote(quote) else {
            self.skip_line();
            self.report(start..self.at, "this text is never closed", format!("end it with {quote}"));
            return None;
        };
        let mut bytes = Vec::with_capacity(end - self.at);
        while self.at < end {
            bytes.extend(self.take_while(|c| c != quote && c != '\\' && c != '\r').bytes());
            if self.rest().starts_with('\\') {
                self.escape(&mut bytes);
            } else if self.eat("\r") && !self.rest().starts_with('\n') {
                bytes.push(b'\r');
            }
        }
        self.at = end + 1;
        Some(bytes)
    }

    /// A quote on a later line closes a string only where a value can end. Elsewhere it opens the next string.
    fn closing_quote(&mut self, quote: char) -> Option<usize> {
        let mut escaped = false;
        let length = self.rest().find(|c| {
            let closes = c == quote && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        })?;
        let (inside, after) = (&self.rest()[..length], &self.rest()[length + 1..]);
        if inside.contains(['\n', '\r']) {
            let next = after.chars().find(|&c| c == '\n' || !super::is_blank(c));
            let can_end = next.is_none_or(|c| ",:)]}/\n".contains(c));
            if quote != '"' || !can_end || self.unclosed == Some(self.at) {
                return None;
            }
            self.long_strings.push(self.at);
        }
        Some(self.at + length)
    }

    fn escape(&mut self, bytes: &mut Vec<u8>) {
        let start = self.at;
        self.at += 1;
        if self.eat("\n") || self.eat("\r\n") {
            self.take_while(|c| matches!(c, ' ' | '\t' | '\n' | '\r'));
        } else if let Some(byte) = self.byte_escape() {
            bytes.push(byte);
        } else if let Some(character) = self.character_escape() {
            bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
        } else {
            self.report(start..self.at, "unknown escape", "write a backslash as `\\\\`");
        }
    }

    fn byte_escape(&mut self) -> Option<u8> {
        let digits = self.rest().strip_prefix('x')?.get(..2).filter(|digits| !digits.starts_with('+'))?;
        u8::from_str_radix(digits, 16).ok().inspect(|_| self.at += 3)
    }

    fn character_escape(&mut self) -> Option<char> {
        let letter = self.rest().chars().next()?;
        self.at += letter.len_utf8();
        match letter {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            '0' => Some('\0'),
            '\\' | '"' | '\'' => Some(letter),
            'u' if self.eat("{") => {
                let code = u32::from_str_radix(self.take_while(|c| c.is_ascii_hexdigit()), 16);
                self.eat("}").then_some(char::from_u32(code.ok()?)?)
            }
            _ => None,
        }
    }
}
