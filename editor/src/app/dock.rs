//! The dockable panes.

use egui::{Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, Style, TabViewer};

use super::Workspace;
use crate::{
    level::LevelView,
    session::Pane,
    ui::{Slot, ViewContext, style},
    views::{canvas, lab, panes, playtest, preview},
};

/// Shows a pane, in a window of its own if it was closed.
pub fn reveal(dock: &mut DockState<Pane>, pane: Pane) {
    if !raise(dock, pane) {
        dock.add_window(vec![pane]);
    }
    let needs_height = matches!(pane, Pane::Report | Pane::Tests | Pane::Watch);
    let place = dock.find_tab(&pane).filter(|place| needs_height && place.node.is_right());
    if let Some(Node::Vertical(split)) = place.and_then(|place| Some(&mut dock[place.surface][place.node.parent()?])) {
        split.fraction = split.fraction.min(0.66);
    }
}

/// Brings a pane to the front of its group, and says whether it is in one.
pub fn raise(dock: &mut DockState<Pane>, pane: Pane) -> bool {
    dock.find_tab(&pane).is_some_and(|path| dock.set_active_tab(path).is_ok())
}

pub fn show(ui: &mut Ui, dock: &mut DockState<Pane>, workspace: &mut Workspace) {
    let mut style = Style::from_egui(ui.style());
    style.tab.tab_body.bg_fill = ui.visuals().panel_fill;
    style.tab.tab_body.inner_margin = egui::Margin::same(6);
    // The least size of a pane. The default would take a quarter of a small window for the bottom one.
    style.separator.extra = 70.0;
    let area = DockArea::new(dock).style(style).show_close_buttons(false).show_leaf_collapse_buttons(false);
    area.show_leaf_close_all_buttons(false).show_inside(ui, workspace);
}

impl Workspace {
    /// Fills a pane with its view.
    pub(super) fn show(&mut self, ui: &mut Ui, pane: Pane) {
        let cx =
            &mut ViewContext { project: &mut self.project, session: &mut self.session, pictures: &mut self.pictures };
        match pane {
            Pane::Canvas => open_file(ui, cx).unwrap_or_default(),
            Pane::Pack => panes::browser::show(ui, cx),
            Pane::Palette => panes::palette::show(ui, cx),
            Pane::Layers => panes::layers::show(ui, cx),
            Pane::Inspector => playtest::inspect(ui, cx).unwrap_or_else(|| panes::inspector::show(ui, cx)),
            Pane::Waves => panes::waves::show(ui, cx),
            Pane::Problems => panes::problems::show(ui, cx),
            Pane::History => panes::history::show(ui, cx),
            Pane::Preview => preview::show(ui, cx, playtest::show),
            Pane::Text => panes::text::show(ui, cx),
            Pane::Uses => panes::uses::show(ui, cx),
            Pane::Table => panes::table::show(ui, cx, &mut self.table),
            Pane::Report => lab::show(ui, cx),
            Pane::Tests => panes::tests::show(ui, cx),
            Pane::Watch => playtest::watches::show(ui, cx),
        }
    }
}

/// The middle of the editor: the tabs, and whichever view suits the open file.
fn open_file(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    panes::tabs::show(ui, cx);
    let Some(file) = cx.session.tab().map(|tab| tab.file.clone()) else {
        ui.centered_and_justified(|ui| ui.weak("Choose something in the Pack pane, or make a level with Ctrl+N."));
        return None;
    };
    if cx.session.is_playing_on_canvas() {
        return playtest::show(ui, cx);
    }
    if !panes::text::has_focus(ui, &file) {
        if cx.session.level().is_some() {
            return canvas::show(ui, cx);
        }
        let is_readable = !LevelView::is_for(&file) && cx.project.parsed(&file).problems.is_empty();
        if let Some(whole) = Slot::of_file(cx.project, &file).filter(|_| is_readable) {
            panes::definition::show(ui, cx, &file, &whole);
            return Some(());
        }
    }
    panes::text::show_under_problems(ui, cx, &file);
    Some(())
}

impl TabViewer for Workspace {
    type Tab = Pane;

    fn id(&mut self, pane: &mut Pane) -> egui::Id {
        egui::Id::new(*pane)
    }

    fn title(&mut self, pane: &mut Pane) -> WidgetText {
        match (*pane, self.project.diagnostics().len() + self.session.findings.count()) {
            (Pane::Problems, count @ 1..) => WidgetText::from(format!("Problems ({count})")).color(style::ACCENT),
            (Pane::Canvas, _) if self.session.shows_a_form() => "Form".into(),
            _ => pane.title().into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, pane: &mut Pane) {
        self.show(ui, *pane);
    }

    fn is_closeable(&self, pane: &Pane) -> bool {
        *pane != Pane::Canvas
    }

    fn scroll_bars(&self, pane: &Pane) -> [bool; 2] {
        use Pane::*;
        [false, matches!(pane, Layers | Inspector | Waves | Problems | History | Uses | Tests | Watch)]
    }
}
