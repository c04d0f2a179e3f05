//! The dockable panes.

use egui::{Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, Style, TabViewer};

use super::Workspace;
use crate::{canvas, lab, panes, preview, widgets::style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pane {
    Canvas,
    Pack,
    Palette,
    Layers,
    Inspector,
    Waves,
    Problems,
    History,
    Preview,
    Text,
    Uses,
    Table,
    Report,
}

impl Pane {
    pub const CLOSABLE: [Self; 12] = [
        Self::Pack,
        Self::Palette,
        Self::Layers,
        Self::Inspector,
        Self::Waves,
        Self::Problems,
        Self::History,
        Self::Preview,
        Self::Text,
        Self::Uses,
        Self::Table,
        Self::Report,
    ];

    /// Also its name in a stored layout.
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
            Self::Preview => "Preview",
            Self::Text => "Text",
            Self::Uses => "Uses",
            Self::Table => "Table",
            Self::Report => "Report",
        }
    }
}

/// Shows a pane, in a window of its own if it was closed.
pub fn reveal(dock: &mut DockState<Pane>, pane: Pane) {
    if !raise(dock, pane) {
        dock.add_window(vec![pane]);
    }
    // Its plots need some height.
    let place = dock.find_tab(&pane).filter(|place| pane == Pane::Report && place.node.is_right());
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

impl TabViewer for Workspace {
    type Tab = Pane;

    fn id(&mut self, pane: &mut Pane) -> egui::Id {
        egui::Id::new(*pane)
    }

    fn title(&mut self, pane: &mut Pane) -> WidgetText {
        match (*pane, self.project.diagnostics().len() + self.findings.all().count()) {
            (Pane::Problems, count @ 1..) => WidgetText::from(format!("Problems ({count})")).color(style::ACCENT),
            (Pane::Canvas, _) if self.shows_a_form() => "Form".into(),
            _ => pane.title().into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, pane: &mut Pane) {
        let show = match pane {
            Pane::Canvas => canvas::show,
            Pane::Pack => panes::browser::show,
            Pane::Palette => panes::palette::show,
            Pane::Layers => panes::layers::show,
            Pane::Inspector => panes::inspector::show,
            Pane::Waves => panes::waves::show,
            Pane::Problems => panes::problems::show,
            Pane::History => panes::history::show,
            Pane::Preview => preview::show,
            Pane::Text => panes::text::show,
            Pane::Uses => panes::uses::show,
            Pane::Table => panes::table::show,
            Pane::Report => lab::show,
        };
        show(ui, self);
    }

    fn is_closeable(&self, pane: &Pane) -> bool {
        *pane != Pane::Canvas
    }

    fn scroll_bars(&self, pane: &Pane) -> [bool; 2] {
        [
            false,
            matches!(pane, Pane::Layers | Pane::Inspector | Pane::Waves | Pane::Problems | Pane::History | Pane::Uses),
        ]
    }
}
