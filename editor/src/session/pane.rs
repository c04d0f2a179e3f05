//! The names of the panes.

/// The name of each is its title, and stands for it in stored layouts.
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
    Tests,
    Watch,
}

impl Pane {
    pub const CLOSABLE: [Self; 14] = {
        use Pane::*;
        [Pack, Palette, Layers, Inspector, Waves, Problems, History, Preview, Text, Uses, Table, Report, Tests, Watch]
    };

    pub fn title(self) -> String {
        format!("{self:?}")
    }
}
