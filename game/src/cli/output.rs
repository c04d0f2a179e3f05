//! What the commands write, for people and as JSON.

use std::{
    fmt::Display,
    fs::File,
    io::{self, ErrorKind, Read, Write},
    path::Path,
    process::ExitCode,
};

use mortar_engine::{
    ConditionReport, Diagnostic, ExpressionValue,
    text::{Span, printable},
};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

/// Why a command ends with status 1.
pub enum Failure {
    Message(String),
    Content(Vec<Diagnostic>),
    /// Its report has said why.
    Reported,
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Message(error.to_string())
    }
}

impl Failure {
    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self::Message(format!("{}: {cause}", path.display()))
    }
}

impl Output {
    /// Writes a command's result.
    pub fn report(self, json: &Value, text: impl FnOnce() -> String) -> Result<(), Failure> {
        let text = if self.json { escaped(json) } else { lines(&text()) };
        delivered(writeln!(io::stdout(), "{text}"))
    }

    /// Problems for a report's JSON. Without `--json`, they are shown at once instead.
    pub fn diagnostics(self, problems: &[Diagnostic]) -> Value {
        show_problems(problems.iter().filter(|_| !self.json));
        problems.iter().map(to_json).collect()
    }

    pub fn finish(self, result: Result<(), Failure>) -> ExitCode {
        let document = match result {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Failure::Reported) => return ExitCode::FAILURE,
            Err(Failure::Message(message)) => {
                mortar_game::desktop::report_failure(&lines(&message));
                json!({"error": message})
            }
            Err(Failure::Content(problems)) => {
                show_problems(&problems);
                let diagnostics: Value = problems.iter().map(to_json).collect();
                json!({"error": "the content has errors", "diagnostics": diagnostics})
            }
        };
        if self.json {
            // The failure has been told, and the status is 1 whether or not this can be written.
            self.report(&document, String::new).ok();
        }
        ExitCode::FAILURE
    }
}

/// What a write to standard output comes to. A reader that has gone away, as `head` does, is no error.
pub fn delivered(written: io::Result<()>) -> Result<(), Failure> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Message(format!("standard output cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}

/// Refuses a place for a zip or a replay that has no folder, or where a file of another sort would be lost.
pub fn vet_destination(path: &Path) -> Result<(), Failure> {
    if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return Err(Failure::at(path, "there is no such folder"));
    }
    let mut start = [0; 2];
    match path.is_file().then(|| File::open(path)?.read_exact(&mut start)) {
        Some(Ok(())) if start != *b"PK" => {
            Err(Failure::at(path, "this file is neither a zip nor a replay, so it is not overwritten"))
        }
        _ => Ok(()),
    }
}

pub fn show_problems<'a>(problems: impl IntoIterator<Item = &'a Diagnostic>) {
    for problem in problems {
        writeln!(anstream::stderr(), "{}\n", problem.render(true)).ok();
    }
}

/// Conditions, each with the values that it has read.
pub fn conditions(conditions: &[ConditionReport]) -> Value {
    let to_json = |condition: &ConditionReport| {
        let mut json = place(&condition.span);
        json["condition"] = json!(condition.condition);
        json["values"] = condition.values.iter().map(|(part, value)| (part, value_of(value))).collect();
        json
    };
    conditions.iter().map(to_json).collect()
}

fn value_of(value: &ExpressionValue) -> Value {
    match value {
        ExpressionValue::Number(number) => json!(number),
        ExpressionValue::Truth(truth) => json!(truth),
        ExpressionValue::Vector(vector) => json!(vector.to_array()),
        ExpressionValue::Entity(None) => Value::Null,
        other => json!(other.to_string()),
    }
}

pub fn place(span: &Span) -> Value {
    json!({"file": span.source().name, "line": span.line(), "column": span.column()})
}

fn to_json(problem: &Diagnostic) -> Value {
    let mut json = place(&problem.span);
    json["severity"] = json!(problem.severity);
    json["message"] = json!(problem.message);
    json["help"] = json!(problem.help);
    json["pack"] = json!(problem.pack());
    json["related"] = Value::Null;
    if let Some((span, note)) = &problem.related {
        json["related"] = place(span);
        json["related"]["message"] = json!(note);
    }
    json
}

/// Lines up columns. The first row is usually the heading.
pub fn table(rows: &[Vec<String>]) -> String {
    const WIDEST: usize = 72;
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).filter(|&w| w <= WIDEST).max()
    };
    let widths: Vec<_> =
        (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(|column| width(column).unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{:width$}", printable(cell))).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// JSON leaves the upper control characters as they are, and a terminal would obey them.
fn escaped(json: &Value) -> String {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    json.to_string().chars().map(escape).collect()
}
