//! Where the open definition is used.

use std::sync::Arc;

use egui::{Button, RichText, Ui};
use mortar_engine::text::Span;

use crate::{
    project::{Project, Subject},
    session::Command,
    ui::ViewContext,
};

/// One mention, in any pack.
#[derive(Clone)]
pub struct UseRow {
    place: String,
    line: String,
    opens: Option<Command>,
}

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(subject) = cx.session.tab().and_then(|tab| cx.project.subject(&tab.file)) else {
        return drop(ui.weak("Open a definition to see where it is used."));
    };
    // The search reads every file, so it waits for a drag to end.
    let (memory, revision) = (ui.id().with("uses"), cx.project.revision());
    let known = ui.data(|data| data.get_temp::<(Subject, u64, Arc<[UseRow]>)>(memory));
    let is_good =
        |(of, at, _): &(_, _, _)| *of == subject && (*at == revision || ui.input(|input| input.pointer.any_down()));
    let known = known.filter(is_good).unwrap_or_else(|| (subject.clone(), revision, find(cx.project, &subject).into()));
    ui.data_mut(|data| data.insert_temp(memory, known.clone()));
    if known.2.is_empty() {
        ui.weak(format!("Nothing names {}.", subject.id));
    }
    cx.session.commands.extend(list(ui, &known.2));
}

/// The pack's own come first.
pub fn find(project: &mut Project, subject: &Subject) -> Vec<UseRow> {
    let mention = |file: &str, span: &Span, opens| {
        let line = span.source().text.lines().nth(span.line() - 1).unwrap_or_default().trim();
        UseRow { place: format!("{file}:{}", span.line()), line: line.chars().take(160).collect(), opens }
    };
    let own = project
        .uses(subject)
        .into_iter()
        .map(|found| mention(&found.file, &found.span, Some(Command::Open(found.file.clone()))));
    let foreign = project.foreign_uses(subject).into_iter().map(|span| {
        let user = Subject::in_file(project.content(), &span.source().name);
        mention(user.as_ref().map_or(&span.source().name, |user| &user.id), &span, user.clone().map(Command::Visit))
    });
    own.chain(foreign).collect()
}

/// Returns what it takes to open the one that was clicked.
pub fn list(ui: &mut Ui, mentions: &[UseRow]) -> Option<Command> {
    let row = |mention: &&UseRow| {
        let text = (RichText::new(&mention.place), RichText::new(&mention.line).monospace().size(10.5).weak());
        ui.add(Button::selectable(false, text).truncate()).clicked()
    };
    mentions.iter().filter(row).last().and_then(|mention| mention.opens.clone())
}
