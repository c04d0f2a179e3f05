//! The open files.

use mortar_engine::text::Node;

use super::{Camera, Detail, Lens, Page, Session};
use crate::{
    level::{Item, Layer, LevelView},
    picture::PictureView,
    project::{FilePath, Place},
    tools::Selection,
};

/// An open file.
#[derive(Default)]
pub struct Tab {
    pub file: String,
    /// `None` if it is not a level, or has errors.
    pub level: Option<LevelView>,
    /// `None` unless it is a sprite that can be drawn on.
    pub picture: Option<PictureView>,
    pub chosen_page: Option<Page>,
    pub detail: Option<Detail>,
    /// The moment of the level that the canvas shows, in seconds, if that is not its start.
    pub playhead: Option<f32>,
    pub selection: Selection,
    /// `None` while the whole level is fitted to the canvas.
    pub camera: Option<Camera>,
    pub hidden: Vec<Layer>,
    /// Where a form last changed it.
    pub last_edited: Option<Place>,
    /// The revision at which the level or the picture was last found not to load.
    pub failed_at: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProblemSite {
    /// The name of a text, and a byte in it.
    pub source: String,
    pub offset: usize,
    /// In the field.
    pub places: Vec<mortar_engine::Vec2>,
}

impl Tab {
    pub fn move_to(&mut self, file: String) {
        (self.file, self.level, self.picture, self.failed_at) = (file, None, None, 0);
    }

    /// Selects what a problem is about, and brings it into view.
    pub fn lead_to(&mut self, ProblemSite { source, offset, places }: ProblemSite, lens: Option<Lens>) -> Option<()> {
        let level = self.level.as_ref()?;
        let holds_it = |node: &Node| node.span.source().name == source && node.span.range().contains(&offset);
        let is_about = |item: &Item| item.place().find(&level.about().tree).is_some_and(holds_it);
        self.selection.choose(level.markers().into_iter().map(|marker| marker.item).find(is_about));
        self.selection.cells = places
            .iter()
            .map(|&place| level.grid().cell_at(place))
            .filter(|&cell| self.selection.items.is_empty() && level.grid().contains(cell))
            .collect();
        let (&first, lens) = places.first().zip(lens)?;
        if !lens.rect.shrink(20.0).contains(lens.to_screen(first)) {
            self.camera = Some(Camera { centre: first, ..lens.camera });
        }
        Some(())
    }
}

impl Session {
    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.get(self.active)
    }

    pub fn tab_mut(&mut self) -> Option<&mut Tab> {
        self.tabs.get_mut(self.active)
    }

    /// The level on the canvas, unless it has errors.
    pub fn level(&self) -> Option<&LevelView> {
        self.tab()?.level.as_ref()
    }

    pub fn is_active(&self, file: &FilePath) -> bool {
        self.tab().is_some_and(|tab| tab.file == file)
    }

    /// Whether the open file calls for the panes of a definition, not those of a level.
    pub fn shows_a_form(&self) -> bool {
        self.tab().is_some_and(|tab| !LevelView::is_for(&tab.file))
    }
}
