//! The open file as text, highlighted, with each problem at its line.

use std::{ops::Range, sync::Arc};

use egui::{
    Align, Color32, FontId, Galley, Rect, RichText, ScrollArea, Stroke, TextBuffer, TextEdit, TextFormat, Ui,
    text::{CCursor, LayoutJob, TextWrapping},
    vec2,
};
use mortar_engine::Diagnostic;

use crate::{
    project::Project,
    ui::{ViewContext, announce, in_a_line, style},
};

const FONT: FontId = FontId::monospace(11.5);
const GUTTER: f32 = 30.0;

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some((file, last_edited)) = cx.session.tab().map(|tab| (tab.file.clone(), tab.last_edited.clone())) else {
        return;
    };
    let project = &mut *cx.project;
    let marked = last_edited.and_then(|place| Some(place.find(&project.outline(&file))?.span.range()));
    let mut text = project.text(&file).to_owned();
    // Spans are good only for the text that they were found in.
    let is_current =
        |problem: &&Diagnostic| project.file_of(problem) == Some(&file) && problem.span.source().text == text;
    let problems: Vec<_> = project.diagnostics().iter().filter(is_current).cloned().collect();
    let (id, before) = (field_id(ui, &file), text.clone());
    let area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
    let changed = area.show(ui, |ui| {
        let width = ui.available_width() - GUTTER - 12.0;
        let notes = notes(ui, &before, &problems, width);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            let job = match text.as_str() {
                text if text == before => highlighted(ui, text, &problems, &notes, marked.clone()),
                typed => highlighted(ui, typed, &[], &[], None),
            };
            ui.fonts_mut(|fonts| fonts.layout_job(LayoutJob { wrap: TextWrapping::wrap_at_width(width), ..job }))
        };
        let margin = egui::Margin { left: GUTTER as i8, right: 4, top: 2, bottom: 2 };
        let editor = TextEdit::multiline(&mut text).id(id).code_editor().frame(egui::Frame::new().inner_margin(margin));
        // It fills the pane, so that a click below the text goes to its end.
        let rows = (ui.available_height() - margin.sum().y) / ui.fonts_mut(|fonts| fonts.row_height(&FONT));
        let shown = editor
            .font(FONT)
            .desired_rows(rows as usize)
            .desired_width(ui.available_width())
            .layouter(&mut layouter)
            .show(ui);
        announce(&shown.response, "Text of the file");
        let line_at = |byte: usize| {
            let cursor = CCursor::new(before.get(..byte).unwrap_or_default().chars().count());
            shown.galley.pos_from_cursor(cursor).translate(shown.galley_pos.to_vec2())
        };
        number_lines(ui, &shown.galley, shown.galley_pos);
        if text == before {
            for LineProblems { line_end, galley } in notes.iter() {
                let corner = egui::pos2(shown.galley_pos.x, line_at(*line_end).bottom() - galley.size().y - 2.0);
                let place = Rect::from_min_size(corner, galley.size());
                ui.painter().rect_filled(place.expand2(vec2(3.0, 1.0)), 3.0, ui.visuals().faint_bg_color);
                ui.place(place, egui::Label::new(galley.clone()));
            }
        }
        let is_news = ui
            .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id.with("marked")), marked.clone()))
            != marked;
        if let Some(marked) = marked.clone().filter(|_| is_news && !shown.response.has_focus()) {
            let line = line_at(marked.start);
            ui.scroll_to_rect(
                Rect::from_min_size(egui::pos2(ui.min_rect().left(), line.top()), line.size()),
                Some(Align::Center),
            );
        }
        shown.response.changed()
    });
    if changed.inner {
        project.begin("Edit the text");
        project.rewrite(&file, &text);
    }
}

fn field_id(ui: &Ui, file: &str) -> egui::Id {
    ui.id().with(("text", file))
}

/// Whether a file's text is being typed in this pane. It must not give way to the form as soon as it loads.
pub fn has_focus(ui: &Ui, file: &str) -> bool {
    ui.memory(|memory| memory.has_focus(field_id(ui, file)))
}

/// For a file that cannot be shown in any other way: what keeps it from loading, and its text, to mend that in.
pub fn show_under_problems(ui: &mut Ui, cx: &mut ViewContext, file: &str) {
    ScrollArea::vertical()
        .id_salt("problems")
        .max_height(ui.available_height() * 0.45)
        .show(ui, |ui| causes(ui, cx.project, file));
    show(ui, cx);
}

fn causes(ui: &mut Ui, project: &Project, file: &str) {
    let errors = project.diagnostics().iter().filter(|problem| problem.is_error());
    let (own, others): (Vec<_>, Vec<_>) = errors.partition(|problem| project.file_of(problem) == Some(file));
    let blocked = own.is_empty() && project.definition(file).is_none();
    if blocked && !others.is_empty() {
        ui.label("This file needs another that has errors:");
    }
    if !blocked && own.is_empty() {
        ui.colored_label(style::PATH, "It loads now. Escape leaves the text.");
    }
    for problem in if blocked { others } else { own } {
        ui.label(RichText::new(problem.to_string()).monospace().color(style::ERROR));
    }
}

/// The problems of one line, to be shown beneath it.
struct LineProblems {
    line_end: usize,
    galley: Arc<Galley>,
}

fn notes(ui: &Ui, text: &str, problems: &[Diagnostic], width: f32) -> Vec<LineProblems> {
    let line_end = |problem: &Diagnostic| {
        let start = problem.span.range().start;
        text[..text[start..].find('\n').map_or(text.len(), |length| start + length)].trim_end().len()
    };
    let note = |problems: &[Diagnostic]| {
        let lines: Vec<_> = problems.iter().map(in_a_line).collect();
        let galley = ui.painter().layout(lines.join("\n"), FontId::proportional(11.0), colour_of(&problems[0]), width);
        LineProblems { line_end: line_end(&problems[0]), galley }
    };
    problems.chunk_by(|a, b| line_end(a) == line_end(b)).map(note).collect()
}

fn colour_of(problem: &Diagnostic) -> Color32 {
    if problem.is_error() { style::ERROR } else { style::ACCENT }
}

fn number_lines(ui: &Ui, galley: &Galley, corner: egui::Pos2) {
    let firsts = galley.rows.split_inclusive(|row| row.ends_with_newline).map(|rows| rows[0].rect());
    let rows = (1..).zip(firsts.map(|row| row.translate(corner.to_vec2())));
    for (number, row) in rows.filter(|(_, row)| ui.clip_rect().y_range().intersects(row.y_range())) {
        let colour = ui.visuals().weak_text_color().gamma_multiply(0.6);
        ui.painter().text(egui::pos2(corner.x - 8.0, row.top()), egui::Align2::RIGHT_TOP, number, FONT, colour);
    }
}

fn highlighted(
    ui: &Ui,
    text: &str,
    problems: &[Diagnostic],
    notes: &[LineProblems],
    marked: Option<Range<usize>>,
) -> LayoutJob {
    let (mut job, mut start) = (LayoutJob::default(), 0);
    while start < text.len() {
        let (length, colour) = token(&text[start..]);
        let meets = |range: &Range<usize>| range.start < start + length && start < range.end;
        let mut format = TextFormat::simple(FONT, colour.unwrap_or(ui.visuals().text_color()));
        if let Some(problem) = problems.iter().find(|problem| meets(&problem.span.range())) {
            format.underline = Stroke::new(1.5, colour_of(problem));
        }
        if marked.as_ref().is_some_and(meets) {
            format.background = ui.visuals().selection.bg_fill.gamma_multiply(0.5);
        }
        // The last token of a line makes room for the note beneath it.
        let note = notes.iter().find(|note| meets(&(note.line_end.saturating_sub(1)..note.line_end)));
        (format.line_height, format.valign) = (note.map(|note| FONT.size + 8.0 + note.galley.size().y), Align::TOP);
        job.append(&text[start..start + length], 0.0, format);
        start += length;
    }
    if job.is_empty() {
        job.append("", 0.0, TextFormat::simple(FONT, Color32::WHITE));
    }
    job
}

/// The length of what a text starts with, and its colour. It must cope with text that is half typed.
fn token(text: &str) -> (usize, Option<Color32>) {
    let first = text.chars().next().unwrap_or_default();
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len()).max(first.len_utf8());
    match first {
        '/' if text.starts_with("//") => (run(|c| c != '\n'), Some(style::COMMENT)),
        '/' if text.starts_with("/*") => (text.find("*/").map_or(text.len(), |end| end + 2), Some(style::COMMENT)),
        '"' | '\'' => {
            let mut is_escaped = false;
            let is_end = |&(_, c): &(usize, char)| {
                let was_escaped = std::mem::replace(&mut is_escaped, false);
                is_escaped = c == '\\' && !was_escaped;
                c == '\n' || c == first && !was_escaped
            };
            (text.char_indices().skip(1).find(is_end).map_or(text.len(), |(end, _)| end + 1), Some(style::PATH))
        }
        '-' | '0'..='9' => (run(|c| c.is_ascii_alphanumeric() || "-._".contains(c)), Some(style::ACCENT)),
        _ if first.is_alphabetic() => {
            (run(|c| c.is_alphanumeric() || c == '_'), first.is_uppercase().then_some(style::WORD))
        }
        _ if first.is_whitespace() => (run(char::is_whitespace), None),
        _ => (first.len_utf8(), None),
    }
}
