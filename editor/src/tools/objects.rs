//! What commands do to the selected things, waves and paths.

use glam::Vec2;

use super::{Surface, ToolContext, Turn};
use crate::level::{Alignment, Flip, Item};

impl ToolContext<'_> {
    pub(super) fn delete_items(&mut self) {
        let Some(level) = self.surface.level() else { return };
        // From the end, so that none changes its place before it goes.
        self.selection.items.sort();
        self.selection.items.drain(..).rev().for_each(|item| level.delete(self.project, &item));
    }

    pub(super) fn duplicate_items(&mut self) {
        let (Some(level), items) = (self.surface.level(), &mut self.selection.items) else { return };
        let (cell, [min, max]) = (level.grid().cell.x, level.bounds(items).unwrap_or_default());
        let aside = ((max.x - min.x) / cell).ceil().max(1.0) * cell;
        *items = items.iter().filter_map(|item| level.duplicate(self.project, item, aside)).collect();
    }

    /// Things flip where they are. Waves and paths come in from an edge, so they flip across the field.
    pub(super) fn turn_items(&mut self, turn: Turn) {
        let (Surface::Level(level), items) = (&mut self.surface, &self.selection.items) else { return };
        let flip = match turn {
            Turn::FlipX => Flip::LeftToRight,
            Turn::FlipY => Flip::TopToBottom,
            Turn::Clockwise => {
                self.project.begin("Turn");
                let things = level.markers_of(items).into_iter().filter(|it| matches!(it.item, Item::Thing(_)));
                return things.for_each(|thing| level.turn_to(self.project, &thing.item, thing.rotation + 90.0));
            }
        };
        let bounds = level.bounds(items).filter(|_| items.iter().all(|item| matches!(item, Item::Thing(_))));
        let [min, max] = bounds.unwrap_or([Vec2::ZERO, level.field()]);
        self.project.begin("Flip");
        level.flip(self.project, items, flip, min.midpoint(max));
    }

    /// Adds their mirror images on the other side of the field, and selects those.
    pub fn mirror_items(&mut self) {
        let Surface::Level(level) = &mut self.surface else { return };
        self.project.begin("Add a mirror image");
        let (text, middle) = (level.copy(self.project, &self.selection.items), level.field() / 2.0);
        self.selection.choose(level.paste(self.project, &text).unwrap_or_default());
        level.flip(self.project, &self.selection.items, Flip::LeftToRight, middle);
    }

    pub fn align_items(&mut self, alignment: Alignment) {
        self.project.begin("Align");
        self.surface.level().into_iter().for_each(|level| level.align(self.project, &self.selection.items, alignment));
    }

    /// The selected items or cells, for the clipboard.
    pub fn selection_as_text(&mut self) -> Option<String> {
        match self.surface.level().filter(|_| !self.selection.items.is_empty()) {
            Some(level) => Some(level.copy(self.project, &self.selection.items)),
            None => self.lift(self.selection.layer).map(|(stamp, _)| stamp.to_text()),
        }
    }

    /// Says whether the text held items. They land where they were, or beside it if that would hide others.
    pub fn paste_items(&mut self, text: &str) -> bool {
        let Surface::Level(level) = &mut self.surface else { return false };
        self.project.begin("Paste");
        let others = level.markers();
        let Some(items) = level.paste(self.project, text) else { return false };
        if level.markers_of(&items).iter().any(|new| others.iter().any(|old| (old.at, old.kind) == (new.at, new.kind)))
        {
            level.move_anchors(self.project, &level.anchors(&items), |at| at + level.grid().cell * Vec2::X);
        }
        self.selection.choose(items);
        true
    }
}
