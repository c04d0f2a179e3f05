//! The form of what is picked on a page.

use egui::{RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use crate::{
    session::Detail,
    ui::{Forms, Slot, ViewContext, style},
};

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext, file: &str) -> Option<()> {
    let Detail { list, index } = cx.session.tab()?.detail?;
    let slot = Slot::of_field(cx.project, file, list)?.items().into_iter().nth(index)?;
    let is_deleted = ui.horizontal(|ui| {
        let noun =
            [("parts", "Part"), ("hud", "Part of the HUD"), ("branches", "Branch")].into_iter().find(|it| it.0 == list);
        ui.label(RichText::new(noun.map_or("Thing", |(_, noun)| noun)).color(style::ACCENT));
        ui.small_button(format!("{} Delete", icon::TRASH)).clicked()
    });
    if is_deleted.inner {
        cx.project.begin("Delete");
        slot.remove(cx.project);
        cx.session.tab_mut()?.detail = None;
        return Some(());
    }
    ScrollArea::vertical().id_salt((file, list, index)).auto_shrink(false).show(ui, |ui| {
        ui.add_enabled_ui(!slot.is_locked(), |ui| Forms::new(cx).record(ui, &slot, &["bars"]));
    });
    Some(())
}
