//! The properties of what is selected in a level or, if nothing is, of the level.

use egui::{Key, RichText, TextEdit, Ui};
use egui_phosphor::regular as icon;

use crate::{
    level::{Alignment, Item, Layer},
    project::{Place, stem_of},
    session::{Command, Tab},
    tools::Turn,
    ui::{Forms, Slot, ViewContext, announce, command_button, style},
};

const ON_THE_CANVAS: &[&str] = &["legend", "grid", "drops", "layers", "things", "paths", "spawners"];

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(tab) = cx.session.tab() else { return };
    let (file, items, layer) = (tab.file.clone(), tab.selection.items.clone(), tab.selection.layer);
    let several = format!("{} selected", items.len());
    let (heading, place, hidden) = match (&items[..], layer) {
        ([item @ Item::Thing(_)], _) => ("Thing", Some(item.place()), &[][..]),
        ([item @ Item::Spawner(_)], _) => ("Wave", Some(item.place()), &[][..]),
        ([item @ Item::Path(_)], _) => ("Path", Some(item.place()), &["points"][..]),
        ([], Layer::Extra(index)) => ("Layer", Some(Place::field("layers").index(index)), &["grid"][..]),
        ([], _) => ("Level settings", Some(Place::default()), ON_THE_CANVAS),
        _ => (&*several, None, &[][..]),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(heading).color(style::ACCENT));
        if !items.is_empty()
            && ui.small_button("Back to the level").on_hover_text(Command::Deselect.tip(ui.ctx())).clicked()
        {
            cx.session.commands.push(Command::Deselect);
        }
    });
    if !items.is_empty() {
        ui.horizontal_wrapped(|ui| arranging(ui, cx, items.len()));
    }
    if let [Item::Path(name)] = &items[..] {
        path_name(ui, cx, name);
    }
    if let Some((place, slot)) = place.and_then(|it| Some((it.clone(), Slot::of_file(cx.project, &file)?.at(&it)?))) {
        ui.push_id((&file, &place), |ui| Forms::new(cx).record(ui, &slot, hidden));
    }
}

fn arranging(ui: &mut Ui, cx: &mut ViewContext, count: usize) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let for_any = [
        (icon::COPY, Command::Duplicate),
        (icon::TRASH, Command::Delete),
        (icon::FLIP_HORIZONTAL, Command::Turn(Turn::FlipX)),
        (icon::FLIP_VERTICAL, Command::Turn(Turn::FlipY)),
        (icon::SQUARE_SPLIT_HORIZONTAL, Command::AddMirrorImage),
    ];
    for_any.into_iter().for_each(|(sign, command)| command_button(ui, cx, sign, command));
    let for_several = [
        (icon::TEXT_ALIGN_LEFT, Alignment::Left),
        (icon::TEXT_ALIGN_CENTER, Alignment::Centre),
        (icon::TEXT_ALIGN_RIGHT, Alignment::Right),
        (icon::ALIGN_TOP_SIMPLE, Alignment::Top),
        (icon::ALIGN_CENTER_VERTICAL_SIMPLE, Alignment::Middle),
        (icon::ALIGN_BOTTOM_SIMPLE, Alignment::Bottom),
    ];
    if count > 1 {
        ui.end_row();
        for_several.into_iter().for_each(|(sign, line)| command_button(ui, cx, sign, Command::Align(line)));
    }
}

/// It is renamed when the field is left, since a name that is half typed may be another path's.
fn path_name(ui: &mut Ui, cx: &mut ViewContext, name: &str) -> Option<()> {
    let id = ui.id().with(("path", name));
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
    let field = ui.horizontal(|ui| (ui.label("Name"), ui.add(TextEdit::singleline(&mut typed).id(id))).1).inner;
    announce(&field, "Name of the path");
    match field.has_focus() {
        true => ui.data_mut(|data| _ = data.insert_temp(id, typed.clone())),
        false => ui.data_mut(|data| data.remove::<String>(id)),
    }
    let new = stem_of(&typed);
    if field.lost_focus()
        && !typed.trim().is_empty()
        && new != name
        && !ui.input(|input| input.key_pressed(Key::Escape))
    {
        let Tab { level, selection, .. } = cx.session.tab_mut()?;
        cx.project.begin("Rename a path");
        match level.as_ref()?.rename_path(cx.project, name, &new) {
            true => selection.choose([Item::Path(new)]),
            false => cx.session.say(format!("The path keeps its name: {new} is taken, or the path is inherited.")),
        }
    }
    Some(())
}
