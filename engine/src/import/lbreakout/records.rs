//! Splits a set into its levels' records.
//!
//! A record is `Level:`, an author, a title, `Bricks:`, 18 rows, `Bonus:` and 18 rows. LBreakout counts lines, and so
//! loses everything after a fault. This goes by the tags, so a fault stays within its level.

use std::{iter::Peekable, ops::Range, sync::Arc};

use crate::{
    Diagnostic,
    text::{Source, Span},
};

pub(super) const ROWS: usize = 18;
pub(super) const COLUMNS: usize = 14;

pub(super) struct Set<'s> {
    pub version: Option<semver::Version>,
    pub records: Vec<Record<'s>>,
}

pub(super) struct Record<'s> {
    pub start: Span,
    pub author: &'s str,
    pub title: &'s str,
    /// At most [`ROWS`] each.
    pub bricks: Vec<Line<'s>>,
    pub extras: Vec<Line<'s>>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'s> {
    pub text: &'s str,
    source: &'s Arc<Source>,
    start: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Level,
    Bricks,
    Bonus,
}

impl Tag {
    fn of(line: &str) -> Option<Self> {
        let tags = [("level:", Self::Level), ("bricks:", Self::Bricks), ("bonus:", Self::Bonus)];
        tags.into_iter().find(|(word, _)| after(word, line).is_some()).map(|(_, tag)| tag)
    }
}

fn after<'t>(word: &str, line: &'t str) -> Option<&'t str> {
    line.trim_start()
        .split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}

pub(super) fn has_tags(text: &str) -> bool {
    text.lines().any(|line| Tag::of(line) == Some(Tag::Bricks))
}

impl Line<'_> {
    pub fn part(&self, range: Range<usize>) -> Span {
        Span::new(self.source, self.start + range.start..self.start + range.end)
    }

    fn span(&self) -> Span {
        self.part(0..self.text.len())
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

struct Reader<'w, I: Iterator> {
    lines: Peekable<I>,
    warnings: &'w mut Vec<Diagnostic>,
}

impl<'s> Set<'s> {
    /// Stops once it has more than `most` records.
    pub fn read(source: &'s Arc<Source>, most: usize, warnings: &mut Vec<Diagnostic>) -> Self {
        let lines = source.text.split_inclusive('\n').scan(0, |next, whole| {
            let start = std::mem::replace(next, *next + whole.len());
            Some(Line { text: whole.trim_end_matches(['\r', '\n']), source, start })
        });
        let mut reader = Reader { lines: lines.peekable(), warnings };
        let (versions, others): (Vec<_>, Vec<_>) =
            reader.until_tag().into_iter().partition(|line| after("version:", line.text).is_some());
        let version = versions.first().and_then(|line| reader.version(line));
        reader.pass_over(&others);
        Self { version, records: std::iter::from_fn(|| reader.record()).take(most + 1).collect() }
    }
}

impl<'s, I: Iterator<Item = Line<'s>> + Clone> Reader<'_, I> {
    fn warn(&mut self, line: &Line, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.warnings.push(Diagnostic::warning(&line.span(), message).with_help(help));
    }

    fn until_tag(&mut self) -> Vec<Line<'s>> {
        std::iter::from_fn(|| self.lines.next_if(|line| Tag::of(line.text).is_none())).collect()
    }

    fn tag(&mut self, tag: Tag) -> Option<Line<'s>> {
        self.lines.next_if(|line| Tag::of(line.text) == Some(tag))
    }

    /// A single digit after the dot counts as tenths.
    fn version(&mut self, line: &Line) -> Option<semver::Version> {
        let text = after("version:", line.text)?.trim();
        let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
        let numbers = major.parse().ok().zip(format!("{minor:0<2}").parse().ok());
        if numbers.is_none() {
            self.warn(line, "this is not a version like `1.04`", "the pack's version is 1.0.0");
        }
        numbers.map(|(major, minor)| semver::Version::new(major, minor, 0))
    }

    /// Blank lines and comments mean nothing. Anything else might have.
    fn pass_over(&mut self, lines: &[Line]) {
        let means_something =
            |line: &&Line| !line.is_blank() && !line.text.starts_with(['#', '\u{1a}']) && !line.text.starts_with("//");
        if let Some(first) = lines.iter().find(means_something) {
            let more = lines.iter().filter(means_something).count() - 1;
            let what = if more == 0 { "this line is".to_owned() } else { format!("this line and {more} after it are") };
            self.warn(first, format!("{what} in no level"), "it is left out");
        }
    }

    fn record(&mut self) -> Option<Record<'s>> {
        let first = *self.lines.peek()?;
        let (author, title) = self.heading(&first);
        let bricks = self.grid(&first, Tag::Bricks);
        Some(Record { start: first.span(), author, title, bricks, extras: self.grid(&first, Tag::Bonus) })
    }

    fn heading(&mut self, first: &Line) -> (&'s str, &'s str) {
        if self.tag(Tag::Level).is_none() {
            self.warn(first, "there is no `Level:` before this", "it starts a level without an author or a title");
            return ("", "");
        }
        // An author or a title may look like a tag, so their places come first.
        if let [author, title, next] = self.lines.clone().take(3).collect::<Vec<_>>()[..]
            && Tag::of(next.text) == Some(Tag::Bricks)
        {
            self.lines.nth(1);
            return (author.text, title.text);
        }
        let lines: Vec<_> = self.until_tag().into_iter().filter(|line| !line.is_blank()).collect();
        match lines[..] {
            [] => ("", ""),
            [only] => {
                self.warn(
                    &only,
                    "this is either the author or the title, and the other is missing",
                    "it is taken as the title",
                );
                ("", only.text)
            }
            [author, title, ref rest @ ..] => {
                self.pass_over(rest);
                (author.text, title.text)
            }
        }
    }

    fn grid(&mut self, level: &Line, tag: Tag) -> Vec<Line<'s>> {
        let name = if tag == Tag::Bricks { "Bricks:" } else { "Bonus:" };
        let Some(heading) = self.tag(tag) else {
            self.warn(level, format!("this level has no `{name}`"), "it is kept, with that grid empty");
            return Vec::new();
        };
        let mut rows = self.until_tag();
        // A blank line is a row of spaces, unless there are rows enough without it.
        if rows.iter().filter(|row| !row.is_blank()).count() >= ROWS {
            rows.retain(|row| !row.is_blank());
        }
        let surplus = rows.split_off(rows.len().min(ROWS));
        match surplus.iter().find(|row| !row.is_blank()) {
            Some(first) if tag == Tag::Bricks => {
                self.warn(first, format!("this grid has more than {ROWS} rows"), format!("the first {ROWS} are kept"))
            }
            _ => self.pass_over(&surplus),
        }
        if rows.len() < ROWS {
            let help = "the missing ones are taken to be empty, and at the bottom";
            self.warn(&heading, format!("this grid has {} rows, not {ROWS}", rows.len()), help);
        }
        for row in &rows {
            if row.text.chars().count() < COLUMNS {
                self.warn(
                    row,
                    format!("this row has {} cells, not {COLUMNS}", row.text.chars().count()),
                    "it is filled up at the right",
                );
            } else if row.text.chars().skip(COLUMNS).any(|symbol| symbol != '.' && !symbol.is_whitespace()) {
                self.warn(
                    row,
                    format!("this row has more than {COLUMNS} cells"),
                    "the rest is left out, as LBreakout leaves it",
                );
            }
        }
        rows
    }
}
