//! The properties of what is selected or, if nothing is, of the open file.

use egui::Ui;
use mortar_engine::{
    defs::DefType,
    schema::{Form, Record},
};

use crate::{
    app::{Command, Workspace},
    form::{Focus, Forms},
    level::Item,
    project::Place,
};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(tab) = workspace.tab() else { return };
    let (file, item) = (tab.file.clone(), tab.selection.item.clone());
    let def_type = workspace.project.pack().file(&file).and_then(|file| file.defines()).map(|(def_type, _)| def_type);
    let Some(Form::Record(whole)) = def_type.map(|def_type| Form::of(def_type).unnamed()) else { return };
    let (heading, record, focus) = match &item {
        Some(Item::Thing(_)) => {
            ("Thing", member(whole, "things"), Focus { always: &["at", "drop", "path", "with"], never: &[] })
        }
        Some(Item::Spawner(_)) => (
            "Wave",
            member(whole, "spawners"),
            Focus { always: &["start", "every", "times", "count", "formation", "path"], never: &[] },
        ),
        Some(Item::Path(name)) => (
            name.as_str(),
            member(whole, "paths"),
            Focus { always: &["smooth", "end", "relative"], never: &["points"] },
        ),
        None if def_type == Some(DefType::Level) => {
            let on_the_canvas = &["legend", "grid", "drops", "layers", "things", "paths", "spawners"];
            ("Level settings", Some(whole), Focus { always: &["name", "author"], never: on_the_canvas })
        }
        None => ("Settings", Some(whole), Focus { always: &["name", "description"], never: &["levels"] }),
    };
    ui.horizontal(|ui| {
        ui.strong(heading);
        if item.is_some() && ui.small_button("Level settings").on_hover_text(Command::Deselect.tip(ui.ctx())).clicked()
        {
            workspace.tab_mut().into_iter().for_each(|tab| tab.selection.item = None);
        }
    });
    if let Some(record) = record {
        Forms::new(&mut workspace.project, &file).record(
            ui,
            &item.as_ref().map_or(Place::default(), Item::place),
            record,
            &focus,
        );
    }
}

/// The record of each item or value of a field.
fn member<'f>(record: &'f Record, field: &str) -> Option<&'f Record> {
    let (Form::List { item: member, .. } | Form::Table { value: member, .. }) = record.field(field)?.form.present()
    else {
        return None;
    };
    if let Form::Record(record) = member.present() { Some(record) } else { None }
}
