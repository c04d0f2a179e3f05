//! Everything in the pack, by folder, and what it can use of other packs.

use egui::{Align, Layout, Response, RichText, ScrollArea, Sense, Ui, collapsing_header::CollapsingState};
use egui_phosphor::regular as icon;
use mortar_engine::{
    PackFile,
    defs::{Campaign, DefType},
};

use crate::{
    project::{Folder, MANIFEST, Subject},
    session::{Command, Pane, Recipe},
    ui::{ViewContext, name_of, picture_choice, picture_row, search_field, sign, style, title, title_of, unsaved_mark},
};

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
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
            let label = format!("About the pack{}", unsaved_mark(cx.project, MANIFEST));
            let (row, picture) = picture_choice(ui, &label, "", cx.session.is_active(MANIFEST));
            sign(ui.painter(), picture, icon::PACKAGE, style::SPAWNER);
            cx.session.commands.extend(row.clicked().then(|| Command::Open(MANIFEST.to_owned())));
            ui.horizontal_wrapped(|ui| recipes(ui, cx));
        }
        for folder in Folder::all() {
            let subjects = subjects(cx, folder, [own, others], &search);
            if !(others && subjects.is_empty()) {
                let add = (!others).then_some(Command::New(folder));
                let id = ui.id().with((folder.name, others, search.is_empty()));
                let is_open =
                    !search.is_empty() || !others && (subjects.len() <= 12 || folder.def_type == DefType::Level);
                shelf(ui, cx, (id, is_open), folder.name, add, |ui, cx| {
                    subjects.iter().for_each(|subject| definition(ui, cx, subject))
                });
            }
        }
        let patches =
            cx.project.pack().files().filter(|file| PackFile::is_patch_at(&file.path) && file.path.contains(&search));
        let patches: Vec<_> = patches.map(|file| file.path.clone()).collect();
        if own && !patches.is_empty() {
            shelf(ui, cx, (ui.id().with("patches"), true), "patches", None, |ui, cx| {
                patches.iter().for_each(|file| patch(ui, cx, file))
            });
        }
    });
}

fn recipes(ui: &mut Ui, cx: &mut ViewContext) {
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    for recipe in [Recipe::Pickup, Recipe::Enemy, Recipe::Upgrade, Recipe::HitSound] {
        let (button, tip) = (
            ui.small_button(format!("{} {}", icon::PLUS, title(&format!("{recipe:?}")))),
            Command::Make(recipe).tip(ui.ctx()),
        );
        button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &tip));
        cx.session.commands.extend(button.on_hover_text(tip).clicked().then_some(Command::Make(recipe)));
    }
}

fn subjects(cx: &ViewContext, folder: Folder, [own, others]: [bool; 2], search: &str) -> Vec<Subject> {
    let project = &*cx.project;
    let mut all = if own { project.subjects_in(folder) } else { Vec::new() };
    if others {
        all.extend(
            project.usable_in(folder).filter(|found| found.pack() != project.id()).map(|found| Subject::of(found)),
        );
    }
    if folder.def_type == DefType::Level {
        let content = project.content();
        let played: Vec<_> = content.all::<Campaign>().flat_map(|campaign| &content[campaign].levels).collect();
        let place = |subject: &Subject| played.iter().position(|&&level| content.about(level).id == subject.id);
        all.sort_by_cached_key(|it| (it.pack() != project.id(), it.pack().to_owned(), place(it).unwrap_or(usize::MAX)));
    }
    all.retain(|subject| {
        search.is_empty()
            || subject.id.contains(search)
            || title_of(cx.project, subject).to_lowercase().contains(search)
    });
    all
}

fn shelf(
    ui: &mut Ui,
    cx: &mut ViewContext,
    (id, is_open): (egui::Id, bool),
    folder: &str,
    add: Option<Command>,
    rows: impl FnOnce(&mut Ui, &mut ViewContext),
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
            cx.session.commands.extend(button.on_hover_text(label).clicked().then_some(add));
        });
    });
    state.show_body_unindented(ui, |ui| rows(ui, cx));
}

fn definition(ui: &mut Ui, cx: &mut ViewContext, subject: &Subject) {
    let (project, is_own) = (&*cx.project, subject.pack() == cx.project.id());
    let is_large = subject.def_type == DefType::Level && is_own;
    let size = egui::vec2(10.0, if is_large { 48.0 } else { 24.0 });
    if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
        ui.allocate_space(size);
        return;
    }
    let is_unsaved = is_own && project.unsaved().any(|file| project.subject(file).as_ref() == Some(subject));
    let name = title_of(cx.project, subject) + if is_unsaved { " •" } else { "" };
    let is_active = cx.session.tab().and_then(|tab| project.subject(&tab.file)).as_ref() == Some(subject);
    let found = subject.find(project.content());
    let (row, picture) = match found {
        None if is_large => picture_row(ui, &name, "does not load", is_active),
        Some(_) if is_large => picture_row(ui, &name, subject.name(), is_active),
        _ => picture_choice(ui, &name, if is_own { "" } else { subject.pack() }, is_active),
    };
    match found {
        Some(found) => cx.pictures.definition(ui.painter(), picture, project.content(), found),
        None => sign(ui.painter(), picture, icon::WARNING_OCTAGON, style::ERROR),
    }
    let actions: &[Action] = if is_own { &[FIND_USES, DUPLICATE, RENAME, DELETE] } else { &[FIND_USES, DUPLICATE] };
    respond(cx, &row, Command::Visit(subject.clone()), actions);
}

fn patch(ui: &mut Ui, cx: &mut ViewContext, file: &str) {
    let (project, name) = (&*cx.project, name_of(cx.project, file) + unsaved_mark(cx.project, file));
    let pack = project.definition(file).map_or("", |target| target.pack());
    let (row, picture) = picture_choice(ui, &name, pack, cx.session.is_active(file));
    match project.definition(file) {
        Some(target) => cx.pictures.definition(ui.painter(), picture, project.content(), target),
        None => sign(ui.painter(), picture, icon::SWATCHES, style::ACCENT),
    }
    respond(cx, &row, Command::Open(file.to_owned()), &[DELETE]);
}

/// What the right button offers.
type Action = (&'static str, Command);

const FIND_USES: Action = ("Find uses", Command::Show(Pane::Uses));
const DUPLICATE: Action = ("Duplicate…", Command::DuplicateFile);
const RENAME: Action = ("Rename…", Command::Rename);
const DELETE: Action = ("Delete…", Command::DeleteFile);

fn respond(cx: &mut ViewContext, row: &Response, open: Command, actions: &[Action]) {
    cx.session.commands.extend(row.clicked().then(|| open.clone()));
    row.context_menu(|ui| {
        for (_, action) in actions.iter().filter(|(label, _)| ui.button(*label).clicked()) {
            cx.session.commands.extend([open.clone(), action.clone()]);
        }
    });
}
