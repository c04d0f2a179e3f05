//! The heading and the form of a definition, a patch or the manifest.

use egui::{Align, Frame, Layout, RichText, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use mortar_engine::PackFile;

use crate::{
    picture::is_own_drawing,
    project::MANIFEST,
    session::{Command, Pane},
    ui::{Forms, Slot, ViewContext, accent_button, command_button, in_a_line, name_of, style},
};

pub fn form(ui: &mut Ui, cx: &mut ViewContext, file: &str, whole: &Slot) -> Option<()> {
    ScrollArea::vertical().id_salt(file).auto_shrink(false).show(ui, |ui| {
        // Clear of the scroll bar.
        ui.set_max_width((ui.available_width() - 10.0).min(860.0));
        ui.spacing_mut().item_spacing.y = 5.0;
        let mut forms = Forms::new(cx);
        // An id of its own, or a field would lose the focus and a slider the pointer when an error comes or goes.
        ui.scope_builder(egui::UiBuilder::new().id(egui::Id::new(("form", file))), |ui| {
            if let Some(like) = whole.like().filter(|like| like.is_set() || has_fields_to_inherit(whole)) {
                ui.push_id("like", |ui| forms.row(ui, &like));
            }
            forms.record(ui, whole, if file == MANIFEST { &["format"] } else { &[] });
        });
        ui.add_space(60.0);
    });
    Some(())
}

fn has_fields_to_inherit(whole: &Slot) -> bool {
    whole.record().is_some_and(|record| record.fields.len() > 4)
}

pub fn heading(ui: &mut Ui, cx: &mut ViewContext, file: &str) {
    let (project, subject) = (&*cx.project, cx.project.subject(file));
    let is_patch = PackFile::is_patch_at(file);
    let about = match &subject {
        Some(subject) if is_patch && project.exists(file) => {
            format!("Your patch of the {} {} · {file}", subject.def_type.noun(), subject.id)
        }
        Some(subject) if is_patch => {
            format!("The {} {}. An edit makes a patch in your pack.", subject.def_type.noun(), subject.id)
        }
        Some(subject) => format!("The {} {} · {file}", subject.def_type.noun(), subject.id),
        None => format!("What the pack says about itself · {file}"),
    };
    ui.horizontal(|ui| {
        if let Some(definition) = cx.project.definition(file) {
            let (rect, _) = ui.allocate_exact_size(vec2(52.0, 38.0), Sense::hover());
            cx.pictures.definition(ui.painter(), rect, cx.project.content(), definition);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut buttons =
                vec![(icon::MAGNIFYING_GLASS, Command::Show(Pane::Uses)), (icon::COPY, Command::DuplicateFile)];
            buttons.splice(..0, (!is_patch).then_some((icon::PENCIL_SIMPLE, Command::Rename)));
            buttons.splice(..0, (!is_patch || cx.project.exists(file)).then_some((icon::TRASH, Command::DeleteFile)));
            if subject.is_some() {
                buttons.into_iter().for_each(|(sign, command)| command_button(ui, cx, sign, command));
            } else if accent_button(ui, &format!("{} Export…", icon::PACKAGE)).clicked() {
                cx.session.commands.push(Command::Export);
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add(egui::Label::new(RichText::new(name_of(cx.project, file)).size(18.0).strong()).truncate());
                let colour = if is_patch { style::ACCENT } else { ui.visuals().weak_text_color() };
                ui.add(egui::Label::new(RichText::new(about).size(11.0).color(colour)).truncate());
            });
        });
    });
    ui.separator();
    pages(ui, cx, file);
    errors(ui, cx, file);
}

/// The ways to edit it, here and outside.
fn pages(ui: &mut Ui, cx: &mut ViewContext, file: &str) {
    let (project, session) = (&*cx.project, &mut *cx.session);
    let Some(tab) = session.tabs.get_mut(session.active) else { return };
    let (pages, open) = (tab.pages(project), tab.page(project));
    let mut offers = Vec::new();
    if project.definition(file).is_some_and(|definition| is_own_drawing(project, definition)) {
        offers.push((icon::PAINT_BRUSH, Command::RedrawInPixels));
    }
    offers.extend(project.own_asset(file).map(|_| (icon::SHARE, Command::OpenOutside)));
    if pages.len() + offers.len() == 1 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for &page in pages.iter().filter(|_| pages.len() > 1) {
            if ui.selectable_label(page == open, format!("{page:?}")).clicked() {
                (tab.chosen_page, tab.detail) = (Some(page), None);
            }
        }
        for (sign, command) in offers {
            let button = ui.button(format!("{sign} {}", command.tip(ui.ctx())));
            session.commands.extend(button.clicked().then_some(command));
        }
    });
    ui.separator();
}

/// At the bottom, so that the form does not move under the pointer as they come and go.
fn errors(ui: &mut Ui, cx: &ViewContext, file: &str) {
    let project = &*cx.project;
    let errors = || project.diagnostics().iter().filter(|problem| problem.is_error());
    let is_blocked = project.subject(file).is_some() && project.definition(file).is_none();
    let own = errors().find(|problem| project.file_of(problem) == Some(file));
    let text = match (own, errors().next().filter(|_| is_blocked)) {
        (Some(problem), _) => in_a_line(problem),
        (None, Some(other)) => {
            format!("It does not load, since {} has errors.", project.file_of(other).unwrap_or("another file"))
        }
        (None, None) => return,
    };
    let frame = Frame::new().fill(style::ERROR.gamma_multiply(0.16)).corner_radius(4.0).inner_margin(6.0);
    egui::Panel::bottom("errors").frame(frame).show_separator_line(false).resizable(false).show(ui, |ui| {
        ui.label(RichText::new(format!("{} {text}", icon::WARNING_OCTAGON)).color(style::ERROR));
    });
}
