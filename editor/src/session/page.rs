//! The ways in which a definition can be edited.

use mortar_engine::defs::{DefType, Id, Sound};

use super::Tab;
use crate::project::Project;

/// The name of each is its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Fields,
    Pixels,
    Notes,
    Screen,
    Controls,
    Map,
}

/// An item of one of a definition's lists that is picked on a page. The Preview pane has its form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    pub list: &'static str,
    pub index: usize,
}

impl Tab {
    /// The usual one comes first. What does not load has only its fields.
    pub fn pages(&self, project: &Project) -> &'static [Page] {
        use Page::*;
        let Some(definition) = project.definition(&self.file) else { return &[Fields] };
        let is_tune = |sound: Id<Sound>| !project.content()[sound].parts.is_empty() && definition.asset.is_none();
        match definition.def_type {
            DefType::Sprite if self.picture.is_some() => &[Pixels, Fields],
            DefType::Sound if project.content().find::<Sound>(&definition.id).is_some_and(is_tune) => &[Notes, Fields],
            DefType::Mode => &[Fields, Screen, Controls],
            DefType::Campaign => &[Fields, Map],
            _ => &[Fields],
        }
    }

    pub fn page(&self, project: &Project) -> Page {
        let pages = self.pages(project);
        self.chosen_page.filter(|page| pages.contains(page)).unwrap_or(pages[0])
    }
}
