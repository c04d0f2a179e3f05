//! The dockable panes.

use egui::{Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, Style, TabViewer};
use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::{canvas, panes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pane {
    Canvas,
    Pack,
    Palette,
    Layers,
    Inspector,
    Waves,
    Problems,
    History,
}

impl Pane {
    pub const CLOSABLE: [Self; 7] =
        [Self::Pack, Self::Palette, Self::Layers, Self::Inspector, Self::Waves, Self::Problems, Self::History];

    pub fn title(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Pack => "Pack",
            Self::Palette => "Palette",
            Self::Layers => "Layers",
            Self::Inspector => "Inspector",
            Self::Waves => "Waves",
            Self::Problems => "Problems",
            Self::History => "History",
        }
    }
}

pub fn usual_layout() -> DockState<Pane> {
    let mut dock = DockState::new(vec![Pane::Canvas]);
    let tree = dock.main_surface_mut();
    let [middle, left] = tree.split_left(NodeIndex::root(), 0.17, vec![Pane::Pack]);
    let [middle, right] = tree.split_right(middle, 0.71, vec![Pane::Palette]);
    tree.split_below(left, 0.62, vec![Pane::Layers, Pane::History]);
    tree.split_below(right, 0.47, vec![Pane::Inspector]);
    tree.split_below(middle, 0.82, vec![Pane::Problems, Pane::Waves]);
    dock
}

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
    let area = DockArea::new(dock).style(style).show_close_buttons(false).show_leaf_collapse_buttons(false);
    area.show_leaf_close_all_buttons(false).show_inside(ui, workspace);
}

impl TabViewer for Workspace {
    type Tab = Pane;

    fn id(&mut self, pane: &mut Pane) -> egui::Id {
        egui::Id::new(*pane)
    }

    fn title(&mut self, pane: &mut Pane) -> WidgetText {
        match (*pane, self.project.diagnostics().len() + self.findings.all().count()) {
            (Pane::Problems, count @ 1..) => {
                WidgetText::from(format!("Problems ({count})")).color(super::style::ACCENT)
            }
            _ => pane.title().into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, pane: &mut Pane) {
        if self.playtest.is_some() && *pane != Pane::Canvas {
            ui.disable();
        }
        let show = match pane {
            Pane::Canvas => canvas::show,
            Pane::Pack => panes::browser::show,
            Pane::Palette => panes::palette::show,
            Pane::Layers => panes::layers::show,
            Pane::Inspector => panes::inspector::show,
            Pane::Waves => panes::waves::show,
            Pane::Problems => panes::problems::show,
            Pane::History => panes::history::show,
        };
        show(ui, self);
    }

    fn is_closeable(&self, pane: &Pane) -> bool {
        *pane != Pane::Canvas
    }

    fn scroll_bars(&self, pane: &Pane) -> [bool; 2] {
        [false, !matches!(pane, Pane::Canvas | Pane::Palette)]
    }
}
