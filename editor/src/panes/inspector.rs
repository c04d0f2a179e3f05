//! The properties of what is selected or, if nothing is, of the open file.

use egui::{RichText, Ui};
use mortar_engine::{
    defs::DefType,
    schema::{Form, Record},
    text::{Node, quote},
};

use crate::{
    app::{Command, Workspace, style},
    form::{Focus, Forms},
    level::{Item, Layer},
    project::{Place, Project},
};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(tab) = workspace.tab() else { return };
    let (file, item) = (tab.file.clone(), tab.selection.item.clone());
    if let (Layer::Extra(index), None) = (tab.selection.layer, &item) {
        layer_name(ui, &mut workspace.project, &file, index);
    }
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
        ui.label(RichText::new(heading).color(style::ACCENT));
        if item.is_some()
            && ui.small_button("Back to the level").on_hover_text(Command::Deselect.tip(ui.ctx())).clicked()
        {
            workspace.commands.push(Command::Deselect);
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

fn layer_name(ui: &mut Ui, project: &mut Project, file: &str, index: usize) {
    let (place, outline) = (Place::field("layers").index(index).then("name"), project.outline(file));
    let tree = project.definition(file).map(|definition| &definition.tree);
    let mut name =
        place.find(&outline).or_else(|| place.find(tree?)).and_then(Node::text).unwrap_or_default().to_owned();
    ui.horizontal(|ui| {
        let label = ui.strong("Layer name");
        if ui.text_edit_singleline(&mut name).labelled_by(label.id).changed() {
            project.begin("Rename a layer");
            project.set(file, &place, &quote(&name));
        }
    });
    ui.separator();
}

/// The record of each item or value of a field.
fn member<'f>(record: &'f Record, field: &str) -> Option<&'f Record> {
    let (Form::List { item: member, .. } | Form::Table { value: member, .. }) = record.field(field)?.form.present()
    else {
        return None;
    };
    if let Form::Record(record) = member.present() { Some(record) } else { None }
}
