//! Problems in content, and how they are shown.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::{Span, printable};

/// A problem in a pack: where it is, what is wrong and what to do about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the pack can still be used.
    pub severity: Severity,
    /// The place.
    pub span: Span,
    /// The cause. It holds no control characters.
    pub message: String,
    /// The remedy.
    pub help: Option<String>,
    /// A second place that takes part, and what happens there.
    pub related: Option<(Span, String)>,
    /// The `format` that would mend it, if the pack were raised to that.
    #[doc(hidden)]
    pub needs_format: Option<u32>,
}

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The pack cannot be used.
    Error,
    /// The pack loads, but probably does not do what its author meant.
    Warning,
}

impl Diagnostic {
    /// A problem that keeps a pack from being used.
    pub fn error(span: &Span, message: impl AsRef<str>) -> Self {
        Self {
            severity: Severity::Error,
            span: span.clone(),
            message: tidy(message),
            help: None,
            related: None,
            needs_format: None,
        }
    }

    /// A problem that does not.
    pub fn warning(span: &Span, message: impl AsRef<str>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Adds the remedy.
    pub fn with_help(self, help: impl AsRef<str>) -> Self {
        Self { help: Some(tidy(help)), ..self }
    }

    /// Points at a second place that has to do with it.
    pub fn with_related(self, span: &Span, note: impl AsRef<str>) -> Self {
        Self { related: Some((span.clone(), tidy(note))), ..self }
    }

    /// Suggests the candidate nearest to what was written or, when none is near and they are few, lists them.
    pub(crate) fn suggesting<'a>(self, written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let candidates: Vec<_> = candidates.into_iter().collect();
        match nearest(written, candidates.iter().copied()) {
            Some(near) => self.with_help(format!("did you mean `{near}`?")),
            None if self.help.is_none() && (1..=40).contains(&candidates.len()) => {
                self.with_help(format!("use one of: {}", candidates.join(", ")))
            }
            None => self,
        }
    }

    pub(crate) fn decimal_comma(span: &Span) -> Self {
        let mut help = format!("write `{}`", span.text().replace(',', "."));
        if span.text().rsplit(',').next().is_some_and(|digits| digits.len() == 3) && !span.text().starts_with('0') {
            help = format!(
                "write `{}`, or for a fraction `{}`",
                span.text().replace(',', ""),
                span.text().replace(',', ".")
            );
        }
        Self::error(span, "a number takes a decimal point, not a comma").with_help(help)
    }

    /// The id of the pack that it is in.
    pub fn pack(&self) -> &str {
        &self.span.source().pack
    }

    /// Whether this is an error, not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The problem with its source line underlined, with or without terminal colours.
    pub fn render(&self, coloured: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        group = show(group, &self.span, AnnotationKind::Primary, None);
        if let Some((span, note)) = &self.related {
            group = show(group, span, AnnotationKind::Context, Some(note));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

fn show<'a>(group: Group<'a>, span: &Span, kind: AnnotationKind, label: Option<&'a str>) -> Group<'a> {
    let source = span.source();
    let path = printable(&source.name);
    if source.text.is_empty() {
        return group.element(Origin::path(path));
    }
    let start = span.line_start();
    let line = source.text[start..].lines().next().unwrap_or_default();
    let shown = |end: usize| line[..end.min(line.len())].split('\t').map(printable).collect::<Vec<_>>().join("\t");
    let underlined = shown(span.range().start - start).len()..shown(span.range().end - start).len();
    let snippet = Snippet::source(shown(line.len()) + "\n").line_start(span.line()).path(path);
    group.element(snippet.annotation(kind.span(underlined).label(label)))
}

/// Messages quote what a pack wrote, which may be anything and of any length.
fn tidy(text: impl AsRef<str>) -> String {
    const LONGEST: usize = 600;
    let text = text.as_ref();
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

/// The candidate that `written` is most likely a misspelling of.
pub(crate) fn nearest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let allowed = (written.chars().count() / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(written.len()) <= 4 * allowed)
        .map(|candidate| (strsim::osa_distance(&written, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Puts problems in reading order and drops repeats, which arise when several definitions inherit one mistake.
pub(crate) fn arrange(problems: &mut Vec<Diagnostic>) {
    fn key(problem: &Diagnostic) -> (&str, usize, &str) {
        (&problem.span.source().name, problem.span.range().start, &problem.message)
    }
    problems.sort_by(|a, b| key(a).cmp(&key(b)));
    problems.dedup_by(|a, b| key(a) == key(b));
}
