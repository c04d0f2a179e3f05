//! Everything in the pack, by folder, and what it can use of other packs.

use egui::{Align, Layout, Response, RichText, ScrollArea, Sense, Ui, collapsing_header::CollapsingState};
use egui_phosphor::regular as icon;
use mortar_engine::{PackFile, defs::DefType};

use crate::{
    app::{Command, Pane, Workspace},
    project::{Folder, MANIFEST, Subject},
    widgets::{picture_choice, picture_row, search_field, sign, style, title},
};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let memory = ui.id().with("others");
    let mut shows_others = ui.data(|data| data.get_temp(memory)).unwrap_or(false);
    let (_, search) = search_field(ui, ui.id().with("search"), "Search all packs");
    ui.horizontal(|ui| {
        ui.selectable_value(&mut shows_others, false, "This pack");
        ui.selectable_value(&mut shows_others, true, "Other packs");
    });
    ui.data_mut(|data| data.insert_temp(memory, shows_others));
    let (own, others) = (!shows_others || !search.is_empty(), shows_others || !search.is_empty());
    ScrollArea::vertical().id_salt(shows_others).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if !others {
            let (row, picture) = picture_choice(
                ui,
                &format!("About the pack{}", workspace.unsaved_mark(MANIFEST)),
                "",
                workspace.is_active(MANIFEST),
            );
            sign(ui.painter(), picture, icon::PACKAGE, style::SPAWNER);
            workspace.commands.extend(row.clicked().then(|| Command::Open(MANIFEST.to_owned())));
        }
        for folder in Folder::all() {
            let subjects = subjects(workspace, folder, [own, others], &search);
            if !(others && subjects.is_empty()) {
                let add = (!others).then_some(Command::New(folder));
                let id = ui.id().with((folder.name, others, search.is_empty()));
                let is_open =
                    !search.is_empty() || !others && (subjects.len() <= 12 || folder.def_type == DefType::Level);
                shelf(ui, workspace, (id, is_open), folder.name, add, |ui, workspace| {
                    subjects.iter().for_each(|subject| definition(ui, workspace, subject))
                });
            }
        }
        let patches = workspace
            .project
            .pack()
            .files()
            .filter(|file| PackFile::is_patch_at(&file.path) && file.path.contains(&search));
        let patches: Vec<_> = patches.map(|file| file.path.clone()).collect();
        if own && !patches.is_empty() {
            shelf(ui, workspace, (ui.id().with("patches"), true), "patches", None, |ui, workspace| {
                patches.iter().for_each(|file| patch(ui, workspace, file))
            });
        }
    });
}

fn subjects(workspace: &Workspace, folder: Folder, [own, others]: [bool; 2], search: &str) -> Vec<Subject> {
    let project = &workspace.project;
    let mut all = if own { project.subjects_in(folder) } else { Vec::new() };
    if others {
        all.extend(
            project.usable_in(folder).filter(|found| found.pack() != project.id()).map(|found| Subject::of(found)),
        );
    }
    all.retain(|subject| {
        search.is_empty() || subject.id.contains(search) || workspace.title_of(subject).to_lowercase().contains(search)
    });
    all
}

fn shelf(
    ui: &mut Ui,
    workspace: &mut Workspace,
    (id, is_open): (egui::Id, bool),
    folder: &str,
    add: Option<Command>,
    rows: impl FnOnce(&mut Ui, &mut Workspace),
) {
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, is_open);
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
        if ui.add(egui::Label::new(RichText::new(title(folder)).strong()).sense(Sense::click())).clicked() {
            state.toggle(ui);
        }
        let Some(add) = add else { return };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // Clear of the scroll bar.
            ui.add_space(8.0);
            let (button, label) = (ui.small_button(icon::PLUS), format!("New in {folder}"));
            button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &label));
            workspace.commands.extend(button.on_hover_text(label).clicked().then_some(add));
        });
    });
    state.show_body_unindented(ui, |ui| rows(ui, workspace));
}

fn definition(ui: &mut Ui, workspace: &mut Workspace, subject: &Subject) {
    let (project, is_own) = (&workspace.project, subject.pack() == workspace.project.id());
    let is_large = subject.def_type == DefType::Level && is_own;
    let size = egui::vec2(10.0, if is_large { 48.0 } else { 24.0 });
    if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
        ui.allocate_space(size);
        return;
    }
    let is_unsaved = is_own && project.unsaved().any(|file| project.subject(file).as_ref() == Some(subject));
    let name = workspace.title_of(subject) + if is_unsaved { " •" } else { "" };
    let is_active = workspace.tab().and_then(|tab| project.subject(&tab.file)).as_ref() == Some(subject);
    let found = subject.find(project.content());
    let (row, picture) = match found {
        None if is_large => picture_row(ui, &name, "does not load", is_active),
        Some(_) if is_large => picture_row(ui, &name, subject.name(), is_active),
        _ => picture_choice(ui, &name, if is_own { "" } else { subject.pack() }, is_active),
    };
    match found {
        Some(found) => workspace.pictures.definition(ui.painter(), picture, project.content(), found),
        None => sign(ui.painter(), picture, icon::WARNING_OCTAGON, style::ERROR),
    }
    let actions: &[Action] = if is_own { &[FIND_USES, DUPLICATE, RENAME, DELETE] } else { &[FIND_USES, DUPLICATE] };
    respond(workspace, &row, Command::Visit(subject.clone()), actions);
}

fn patch(ui: &mut Ui, workspace: &mut Workspace, file: &str) {
    let (project, name) = (&workspace.project, workspace.name_of(file) + workspace.unsaved_mark(file));
    let (row, picture) = picture_choice(
        ui,
        &name,
        project.definition(file).map_or("", |target| target.pack()),
        workspace.is_active(file),
    );
    match project.definition(file) {
        Some(target) => workspace.pictures.definition(ui.painter(), picture, project.content(), target),
        None => sign(ui.painter(), picture, icon::SWATCHES, style::ACCENT),
    }
    respond(workspace, &row, Command::Open(file.to_owned()), &[DELETE]);
}

/// What the right button offers.
type Action = (&'static str, Command);

const FIND_USES: Action = ("Find uses", Command::Show(Pane::Uses));
const DUPLICATE: Action = ("Duplicate…", Command::DuplicateFile);
const RENAME: Action = ("Rename…", Command::Rename);
const DELETE: Action = ("Delete…", Command::DeleteFile);

fn respond(workspace: &mut Workspace, row: &Response, open: Command, actions: &[Action]) {
    workspace.commands.extend(row.clicked().then(|| open.clone()));
    row.context_menu(|ui| {
        for (_, action) in actions.iter().filter(|(label, _)| ui.button(*label).clicked()) {
            workspace.commands.extend([open.clone(), action.clone()]);
        }
    });
}
