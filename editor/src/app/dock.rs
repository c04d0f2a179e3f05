//! The dockable panes.

use egui::{Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Style, TabViewer};

use super::Workspace;
use crate::{
    level::LevelView,
    session::{Page, Pane},
    ui::{Slot, ViewContext, style},
    views::{canvas, lab, pages, panes, playtest, preview},
};

/// The most of its split that is left to the pane above one that needs height.
const ABOVE_A_TALL_PANE: f32 = 0.66;

/// Shows a pane, in a window of its own if it was closed.
pub fn reveal(dock: &mut DockState<Pane>, pane: Pane) {
    if !raise(dock, pane) {
        dock.add_window(vec![pane]);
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
    let squeezed = heighten(dock);
    let area = DockArea::new(dock).style(style).show_close_buttons(false).show_leaf_collapse_buttons(false);
    area.show_leaf_close_all_buttons(false).show_inside(ui, workspace);
    for (split, usual) in squeezed {
        // Unless it has just been dragged.
        if let Some(Node::Vertical(split)) = dock.main_surface_mut().iter_mut().nth(split.0)
            && split.fraction == ABOVE_A_TALL_PANE
        {
            split.fraction = usual;
        }
    }
}

/// Gives more room, for this frame, to the panes in front that need it. Returns their splits as they were.
fn heighten(dock: &mut DockState<Pane>) -> Vec<(NodeIndex, f32)> {
    let mut squeezed = Vec::new();
    for pane in [Pane::Report, Pane::Tests, Pane::Watch] {
        let Some(place) = dock.find_tab(&pane).filter(|it| it.surface.is_main() && it.node.is_right()) else {
            continue;
        };
        let is_in_front = matches!(&dock[place.surface][place.node], Node::Leaf(leaf) if leaf.active == place.tab);
        if let Some(parent) = place.node.parent().filter(|_| is_in_front)
            && let Node::Vertical(split) = &mut dock[place.surface][parent]
            && split.fraction > ABOVE_A_TALL_PANE
        {
            squeezed.push((parent, std::mem::replace(&mut split.fraction, ABOVE_A_TALL_PANE)));
        }
    }
    squeezed
}

impl Workspace {
    /// Fills a pane with its view.
    pub(super) fn show(&mut self, ui: &mut Ui, pane: Pane) {
        let cx =
            &mut ViewContext { project: &mut self.project, session: &mut self.session, pictures: &mut self.pictures };
        match pane {
            Pane::Canvas => open_file(ui, cx).unwrap_or_default(),
            Pane::Pack => panes::pack::show(ui, cx),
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
            panes::definition::heading(ui, cx, &file);
            return match cx.session.page(cx.project)? {
                Page::Fields => panes::definition::form(ui, cx, &file, &whole),
                Page::Pixels => pages::pixels::show(ui, cx),
                Page::Notes => pages::notes::show(ui, cx, &file),
                Page::Screen => pages::screen::show(ui, cx, &file),
                Page::Controls => pages::controls::show(ui, cx, &file),
                Page::Map => pages::map::show(ui, cx, &file),
            };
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
