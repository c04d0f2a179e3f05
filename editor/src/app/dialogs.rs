//! Questions that the editor asks.

use std::{path::PathBuf, sync::Arc};

use egui::{Context, DragValue, Key, Modal, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};
use egui_file_dialog::DialogState;
use glam::IVec2;
use mortar_engine::{
    Content, Definition, Library,
    defs::Level,
    limits,
    text::{Node, quote},
};

use super::{Command, Editor, Exit, FolderUse, Workspace, style, templates};
use crate::{level::KindName, pictures::Pictures, project::Place};

pub(super) enum Dialog {
    Message(String),
    Unsaved(Exit),
    Palette {
        search: String,
        row: usize,
    },
    NewPack {
        name: String,
        parent: String,
        error: String,
        then_copy: Option<Arc<Definition>>,
    },
    /// `into` is `None` for a new pack.
    CopyShipped {
        shipped: Arc<Content>,
        pictures: Pictures,
        into: Option<PathBuf>,
    },
    NewLevel {
        name: String,
        mode: String,
    },
    NewCampaign(String),
    Rename(String),
    Resize {
        size: IVec2,
        fit: bool,
    },
    ReplaceAll,
}

/// What becomes of a dialog after a frame.
enum Fate {
    Stays,
    Closes,
    Runs(Command),
}

impl Dialog {
    pub fn new_pack(then_copy: Option<Arc<Definition>>) -> Self {
        let parent = std::env::current_dir().unwrap_or_default().display().to_string();
        Self::NewPack { name: String::new(), parent, error: String::new(), then_copy }
    }

    pub fn copy_shipped(editor: &Editor) -> Self {
        let shipped = Library::from_iter(mortar_game::shipped_packs()).load().content;
        Self::CopyShipped {
            shipped,
            pictures: Pictures::default(),
            into: editor.workspace.as_ref().map(|open| open.project.root().into()),
        }
    }

    /// The dialog that a command needs answered first, if it needs one.
    pub fn for_command(command: &Command, workspace: &mut Workspace) -> Option<Self> {
        let level = workspace.tab().and_then(|tab| tab.level.as_ref());
        Some(match command {
            Command::NewLevel => {
                let usual = level.map(|level| level.content().about(level.level().mode).id.clone());
                Self::NewLevel { name: String::new(), mode: usual.unwrap_or("base:breaker".to_owned()) }
            }
            Command::NewCampaign => Self::NewCampaign(String::new()),
            Command::Resize => Self::Resize { size: level?.sheet.size, fit: true },
            Command::ReplaceAll => Self::ReplaceAll,
            Command::Rename => {
                let file = workspace.tab()?.file.clone();
                Self::Rename(
                    workspace
                        .project
                        .parsed(&file)
                        .root
                        .field("name")
                        .and_then(Node::text)
                        .unwrap_or_default()
                        .to_owned(),
                )
            }
            _ => return None,
        })
    }
}

impl Editor {
    pub(super) fn dialogs(&mut self, ctx: &Context) -> Option<Command> {
        if self.folders.is_some() {
            return self.folder_dialog(ctx);
        }
        if let Some(workspace) = self.workspace.as_mut().filter(|workspace| workspace.has_question()) {
            Modal::new("question".into()).show(ctx, |ui| question(ui, workspace));
            return None;
        }
        let mut dialog = self.dialog.take()?;
        let modal = Modal::new("dialog".into()).show(ctx, |ui| {
            ui.set_width(if matches!(dialog, Dialog::CopyShipped { .. }) { 640.0 } else { 380.0 });
            ui.spacing_mut().item_spacing.y = 8.0;
            self.dialog_contents(ui, &mut dialog)
        });
        let dismissed = modal.should_close();
        match modal.inner.unwrap_or_else(|message| {
            self.dialog = Some(Dialog::Message(message));
            Fate::Closes
        }) {
            Fate::Stays if !dismissed => self.dialog = Some(dialog),
            Fate::Runs(command) => return Some(command),
            _ => ctx.request_repaint(),
        }
        None
    }

    fn folder_dialog(&mut self, ctx: &Context) -> Option<Command> {
        let (mut chooser, purpose) = self.folders.take()?;
        chooser.update(ctx);
        match (chooser.take_picked(), purpose, &mut self.dialog) {
            (Some(path), FolderUse::Open, _) => return Some(Command::OpenPack(path)),
            (Some(path), FolderUse::Parent, Some(Dialog::NewPack { parent, .. })) => {
                *parent = path.display().to_string()
            }
            _ if matches!(chooser.state(), DialogState::Open) => self.folders = Some((chooser, purpose)),
            _ => {}
        }
        None
    }

    fn dialog_contents(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> Result<Fate, String> {
        match dialog {
            Dialog::Message(message) => {
                ui.label(&*message);
                Ok(if ui.button("OK").clicked() || entered(ui) { Fate::Closes } else { Fate::Stays })
            }
            Dialog::Palette { search, row } => Ok(self.palette(ui, search, row).map_or(Fate::Stays, Fate::Runs)),
            Dialog::Unsaved(exit) => self.unsaved(ui, exit),
            Dialog::NewPack { name, parent, error, then_copy } => {
                ui.heading("New pack");
                name_field(ui, name, "my_pack");
                ui.horizontal(|ui| {
                    let label = ui.label("In the folder");
                    ui.add(TextEdit::singleline(parent).desired_width(210.0)).labelled_by(label.id);
                    if ui.button("Browse…").clicked() {
                        self.choose_folder(FolderUse::Parent);
                    }
                });
                ui.colored_label(style::ERROR, &*error);
                let folder = PathBuf::from(&*parent).join(name.trim().replace(' ', "_"));
                confirm(ui, "Create", !name.trim().is_empty(), || match mortar_game::create_pack(&folder) {
                    Ok(_) => self.open_and_copy(folder, then_copy.as_deref()),
                    Err(failure) => {
                        *error = format!("{}: {failure}", folder.display());
                        Ok(Fate::Stays)
                    }
                })
            }
            Dialog::CopyShipped { shipped, pictures, into } => {
                ui.heading("Copy a shipped level");
                if self.workspace.is_none() {
                    self.destination_picker(ui, into);
                }
                match (level_gallery(ui, shipped, pictures), into) {
                    (None, _) => Ok(if ui.button("Cancel").clicked() { Fate::Closes } else { Fate::Stays }),
                    (Some(level), Some(pack)) => self.open_and_copy(pack.clone(), Some(&level)),
                    (level, None) => {
                        self.dialog = Some(Dialog::new_pack(level));
                        Ok(Fate::Closes)
                    }
                }
            }
            other => self.workspace.as_mut().map_or(Ok(Fate::Closes), |workspace| about_the_pack(ui, other, workspace)),
        }
    }

    fn unsaved(&mut self, ui: &mut Ui, exit: &Exit) -> Result<Fate, String> {
        let Some(workspace) = &mut self.workspace else { return Ok(Fate::Closes) };
        ui.heading("Save your work?");
        workspace.project.unsaved().for_each(|(file, _)| drop(ui.label(file)));
        let [save, discard, cancel] =
            ui.horizontal(|ui| ["Save", "Don't save", "Cancel"].map(|label| ui.button(label).clicked())).inner;
        let save = save || entered(ui);
        if save {
            workspace.save()?;
        }
        if discard || save && workspace.project.unsaved().next().is_none() {
            self.go(exit.clone());
        }
        Ok(if save || discard || cancel { Fate::Closes } else { Fate::Stays })
    }

    fn destination_picker(&self, ui: &mut Ui, into: &mut Option<PathBuf>) {
        let label =
            |pack: &Option<PathBuf>| pack.as_ref().map_or("A new pack".into(), |pack| pack.display().to_string());
        egui::ComboBox::from_label("Where to").selected_text(label(into)).width(320.0).show_ui(ui, |ui| {
            for pack in
                [None].into_iter().chain(self.preferences.recent.iter().filter(|pack| pack.is_dir()).cloned().map(Some))
            {
                ui.selectable_value(into, pack.clone(), label(&pack));
            }
        });
    }

    fn open_and_copy(&mut self, pack: PathBuf, level: Option<&Definition>) -> Result<Fate, String> {
        let Some(level) = level else { return Ok(Fate::Runs(Command::OpenPack(pack))) };
        if self.workspace.is_none() {
            self.open(&pack)?;
        }
        self.workspace.as_mut().map_or(Ok(()), |workspace| workspace.copy_level(level)).map(|()| Fate::Closes)
    }
}

fn about_the_pack(ui: &mut Ui, dialog: &mut Dialog, workspace: &mut Workspace) -> Result<Fate, String> {
    match dialog {
        Dialog::NewLevel { name, mode } => {
            ui.heading("New level");
            name_field(ui, name, "The Hive");
            let modes = templates::modes(workspace.project.content());
            ui.horizontal_wrapped(|ui| {
                modes.into_iter().for_each(|(id, name)| drop(ui.selectable_value(mode, id, name)))
            });
            confirm(ui, "Create", !name.trim().is_empty(), || {
                workspace.new_level(name.trim(), mode).map(|()| Fate::Closes)
            })
        }
        Dialog::NewCampaign(name) => {
            ui.heading("New campaign");
            name_field(ui, name, "The Long Road");
            confirm(ui, "Create", !name.trim().is_empty(), || {
                workspace.new_campaign(name.trim()).map(|()| Fate::Closes)
            })
        }
        Dialog::Rename(name) => {
            ui.heading("Rename");
            name_field(ui, name, "");
            confirm(ui, "Rename", true, || {
                let file = workspace.tab().map(|tab| tab.file.clone());
                workspace.project.begin("Rename");
                file.into_iter().for_each(|file| workspace.project.set(&file, &Place::field("name"), &quote(name)));
                Ok(Fate::Closes)
            })
        }
        Dialog::Resize { size, fit } => {
            ui.heading("Resize the grid");
            ui.horizontal(|ui| {
                for (label, count) in [("Columns", &mut size.x), ("Rows", &mut size.y)] {
                    let label = ui.label(label);
                    ui.add(DragValue::new(count).range(1..=limits::GRID_SIDE)).labelled_by(label.id);
                }
            });
            ui.checkbox(fit, "Change the size of the cells, so that the grid covers the same area");
            confirm(ui, "Resize", true, || {
                if let Some(bench) = workspace.bench() {
                    bench.project.begin("Resize the grid");
                    bench.level.resize(bench.project, *size, *fit);
                    bench.selection.cells.clear();
                }
                Ok(Fate::Closes)
            })
        }
        _ => Ok(replace_all(ui, workspace).unwrap_or(Fate::Closes)),
    }
}

fn replace_all(ui: &mut Ui, workspace: &mut Workspace) -> Option<Fate> {
    let mut bench = workspace.bench()?;
    let mut counts = std::collections::BTreeMap::<KindName, usize>::new();
    let cells = bench
        .level
        .sheet
        .cells()
        .filter(|cell| bench.selection.cells.is_empty() || bench.selection.cells.contains(cell));
    cells
        .filter_map(|cell| bench.level.sheet.name_at(bench.selection.layer, cell))
        .for_each(|kind| *counts.entry(kind.clone()).or_default() += 1);
    let name = |kind: &str| crate::panes::palette::kind_label(bench.level.content(), kind);
    ui.heading("Replace all");
    ui.label(format!("Which kind is to become {}?", name(bench.kit.kind()?)));
    let chosen: Vec<_> =
        counts.into_iter().filter(|(kind, count)| ui.button(format!("{} ({count})", name(kind))).clicked()).collect();
    chosen.iter().for_each(|(kind, _)| bench.replace_all(kind));
    Some(if ui.button("Cancel").clicked() || !chosen.is_empty() { Fate::Closes } else { Fate::Stays })
}

/// What cannot be dismissed: work from before a crash, and a file that changed under unsaved edits.
fn question(ui: &mut Ui, workspace: &mut Workspace) {
    ui.set_width(420.0);
    ui.spacing_mut().item_spacing.y = 8.0;
    let choose =
        |ui: &mut Ui, labels: [&str; 2]| ui.horizontal(|ui| labels.map(|label| ui.button(label).clicked())).inner;
    if let Some(file) = workspace.project.conflict() {
        ui.heading("The file has changed on disk");
        ui.label(format!("{file} also has unsaved edits here. Whichever you choose, Undo brings back the other."));
        if let answer @ ([true, _] | [_, true]) = choose(ui, ["Keep my edits", "Use the file on disk"]) {
            workspace.project.settle_conflict(answer[0]);
        }
    } else {
        ui.heading("Restore unsaved work?");
        ui.label(format!(
            "The editor did not close properly. It has kept your edits to {}.",
            workspace.journal.recoverable().join(", ")
        ));
        let [restore, discard] = choose(ui, ["Restore", "Discard"]);
        if restore || discard || entered(ui) {
            workspace.journal.answer(&mut workspace.project, !discard);
            workspace.keep_journal();
        }
    }
}

fn level_gallery(ui: &mut Ui, content: &Content, pictures: &mut Pictures) -> Option<Arc<Definition>> {
    let mut chosen = None;
    ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for level in content.all::<Level>() {
                let (rect, response) = ui.allocate_exact_size(vec2(120.0, 110.0), Sense::click());
                response
                    .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &content[level].name));
                ui.painter().rect_filled(rect, 4.0, ui.style().interact(&response).bg_fill);
                pictures.level(
                    ui.painter(),
                    egui::Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(112.0, 84.0)),
                    content,
                    level,
                );
                let font = egui::FontId::proportional(11.0);
                ui.painter_at(rect).text(
                    rect.center_bottom() - vec2(0.0, 11.0),
                    egui::Align2::CENTER_CENTER,
                    &content[level].name,
                    font,
                    ui.visuals().strong_text_color(),
                );
                chosen = chosen.take().or(response
                    .on_hover_text(&content.about(level).id)
                    .clicked()
                    .then(|| content.about(level).clone()));
            }
        });
    });
    chosen
}

fn name_field(ui: &mut Ui, name: &mut String, hint: &str) {
    ui.horizontal(|ui| {
        let label = ui.label("Name");
        let field =
            ui.add(TextEdit::singleline(name).hint_text(hint).desired_width(f32::INFINITY)).labelled_by(label.id);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
    });
}

fn entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

fn confirm(ui: &mut Ui, label: &str, ready: bool, act: impl FnOnce() -> Result<Fate, String>) -> Result<Fate, String> {
    let buttons = ui.horizontal(|ui| {
        (
            ui.add_enabled(ready, egui::Button::new(RichText::new(label).strong())).clicked(),
            ui.button("Cancel").clicked(),
        )
    });
    match buttons.inner {
        (_, true) => Ok(Fate::Closes),
        (confirmed, _) if confirmed || ready && entered(ui) => act(),
        _ => Ok(Fate::Stays),
    }
}
