//! What tools work with and on.

use std::collections::HashSet;

use glam::{BVec2, Vec2};
use mortar_engine::defs::Color;

use super::{Ink, Stamp, Strokes, Surface, Turn};
use crate::{
    level::{Cell, Item, KindName, Layer},
    project::Project,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    /// One kind, or several to be drawn at random by their weights.
    Kinds(Vec<(KindName, f32)>),
    Colour(Color),
    Stamp(Stamp),
}

/// The designer's choices that hold for every level, or for every picture.
pub struct ToolOptions {
    pub brush: Brush,
    pub mirror: BVec2,
    pub snap: bool,
    /// Changes after each stroke, so that a random brush shows in its preview just what it will paint.
    pub seed: u32,
}

impl Default for ToolOptions {
    fn default() -> Self {
        Self { brush: Brush::Kinds(Vec::new()), mirror: BVec2::FALSE, snap: true, seed: 0 }
    }
}

impl ToolOptions {
    /// The kind for whatever takes just one.
    pub fn kind(&self) -> Option<&KindName> {
        match &self.brush {
            Brush::Kinds(kinds) => kinds.first().map(|(kind, _)| kind),
            Brush::Stamp(stamp) => stamp.cells.first().and_then(|(_, ink)| ink.kind()),
            Brush::Colour(_) => None,
        }
    }

    /// What the brush puts in one cell of an area. A stamp repeats from the area's corner.
    pub fn ink(&self, cell: Cell, corner: Cell) -> Option<Ink> {
        match &self.brush {
            Brush::Colour(colour) => Some(Ink::Colour(*colour)),
            Brush::Stamp(stamp) => stamp.ink_at((cell - corner).rem_euclid(stamp.size)).cloned(),
            Brush::Kinds(kinds) => {
                use std::hash::{DefaultHasher, Hash, Hasher};
                let mut dice = DefaultHasher::new();
                (cell, self.seed).hash(&mut dice);
                let mut left = (dice.finish() >> 40) as f32 / (1 << 24) as f32
                    * kinds.iter().map(|(_, weight)| weight).sum::<f32>();
                let drawn = kinds.iter().find(|(_, weight)| {
                    left -= weight;
                    left < 0.0
                });
                drawn.or(kinds.last()).map(|(kind, _)| Ink::Kind(kind.clone()))
            }
        }
    }
}

/// What is selected in one level or picture.
#[derive(Default)]
pub struct Selection {
    pub layer: Layer,
    pub cells: HashSet<Cell>,
    pub items: Vec<Item>,
}

impl Selection {
    /// The item, if there is just one.
    pub fn item(&self) -> Option<&Item> {
        self.items.first().filter(|_| self.items.len() == 1)
    }

    pub fn choose(&mut self, items: impl IntoIterator<Item = Item>) {
        (self.cells, self.items) = (HashSet::new(), items.into_iter().collect());
    }
}

pub struct ToolContext<'a> {
    pub project: &'a mut Project,
    pub surface: Surface<'a>,
    pub options: &'a mut ToolOptions,
    pub selection: &'a mut Selection,
}

impl ToolContext<'_> {
    /// The brush over an area.
    pub fn inked(&self, cells: impl IntoIterator<Item = Cell>, corner: Cell) -> Strokes {
        cells.into_iter().filter_map(|cell| Some((cell, Some(self.options.ink(cell, corner)?)))).collect()
    }

    /// Strokes together with their mirror images.
    pub fn mirrored(&self, mut strokes: Strokes) -> Strokes {
        for turn in [(self.options.mirror.x, Turn::FlipX), (self.options.mirror.y, Turn::FlipY)]
            .into_iter()
            .filter_map(|(on, turn)| on.then_some(turn))
        {
            // Each image straight after its original, so that where two overlap, both sides end up alike.
            strokes = strokes
                .into_iter()
                .flat_map(|(cell, kind)| [(turn.apply(cell, self.surface.grid().size), kind.clone()), (cell, kind)])
                .collect();
        }
        strokes
    }

    pub fn paint(&mut self, label: &str, strokes: Strokes) {
        self.project.begin(label);
        let level = self.surface.level().filter(|_| self.selection.layer == Layer::Main);
        let is_drop = |(cell, ink): &(Cell, Option<Ink>)| {
            level.zip(ink.as_ref().and_then(Ink::kind)).is_some_and(|(level, kind)| level.is_drop_for(kind, *cell))
        };
        let (drops, others) = strokes.into_iter().partition(is_drop);
        self.surface.paint(self.project, Layer::Drops, drops);
        self.surface.paint(self.project, self.selection.layer, others);
    }

    /// Ends a stroke or a command, and with it a step of the history.
    pub fn finish(&mut self) {
        if let Surface::Level(level) = &mut self.surface {
            level.tidy(self.project);
        }
        self.project.end_step();
    }

    /// The nearest corner or middle of a cell, if snapping is on.
    pub fn snapped(&self, at: Vec2, freely: bool) -> Vec2 {
        let (origin, step) = (self.surface.grid().origin, self.surface.grid().cell / 2.0);
        if self.options.snap && !freely { origin + ((at - origin) / step).round() * step } else { at.round() }
    }

    /// The selected cells of a layer as a stamp, and their corner.
    pub fn lift(&self, layer: Layer) -> Option<(Stamp, Cell)> {
        let mut cells: Vec<_> = self.selection.cells.iter().copied().collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        Stamp::lift(&self.surface, layer, &cells)
    }

    /// Carries the selected cells elsewhere, or copies them there, and selects where they land.
    pub fn carry(&mut self, label: &str, keep: bool, destination: impl Fn(Cell) -> Cell) {
        self.project.begin(label);
        for layer in self.selected_layers() {
            let Some((stamp, corner)) = self.lift(layer) else { return };
            let emptied = self.selection.cells.iter().filter(|_| !keep).map(|&cell| (cell, None));
            // Where a cell lands, the drop that was there goes too.
            let filled =
                self.selection.cells.iter().filter(|&&cell| self.surface.ink_at(self.selection.layer, cell).is_some());
            let strokes: Strokes = emptied
                .chain(filled.map(|&cell| (destination(cell), None)))
                .chain(stamp.at(corner).map(|(cell, kind)| (destination(cell), kind)))
                .collect();
            self.surface.paint(self.project, layer, strokes);
        }
        self.selection.cells = self
            .selection
            .cells
            .iter()
            .map(|&cell| destination(cell))
            .filter(|&cell| self.surface.grid().contains(cell))
            .collect();
    }

    pub fn delete_selection(&mut self, label: &str) {
        self.project.begin(label);
        self.delete_items();
        for layer in self.selected_layers() {
            self.surface.paint(self.project, layer, self.selection.cells.iter().map(|&cell| (cell, None)).collect());
        }
    }

    pub fn duplicate_selection(&mut self) {
        self.project.begin("Duplicate");
        if !self.selection.items.is_empty() {
            self.duplicate_items();
        } else if let Some((stamp, corner)) = self.lift(self.selection.layer) {
            let fits_beside = corner.x + 2 * stamp.size.x <= self.surface.grid().size.x;
            self.carry("Duplicate", true, |cell| cell + stamp.size * if fits_beside { Cell::X } else { Cell::Y });
        }
    }

    /// Turns the selection if there is one, and otherwise the stamp in hand.
    /// Says whether there was room for that.
    pub fn turn(&mut self, turn: Turn) -> bool {
        if !self.selection.items.is_empty() {
            self.turn_items(turn);
            return true;
        }
        match (self.lift(self.selection.layer), &mut self.options.brush) {
            (Some((stamp, _)), _) if stamp.turned(turn).size.cmpgt(self.surface.grid().size).any() => return false,
            (Some((stamp, corner)), _) => {
                // Pulled back in if it would stick out, so that nothing is lost over the edge.
                let to = corner.min(self.surface.grid().size - stamp.turned(turn).size).max(Cell::ZERO);
                let label = if turn == Turn::Clockwise { "Rotate" } else { "Flip" };
                self.carry(label, false, |cell| to + turn.apply(cell - corner, stamp.size));
            }
            (None, Brush::Stamp(stamp)) => *stamp = stamp.turned(turn),
            (None, _) => {}
        }
        true
    }

    /// What is in each filled cell of the selection or, if nothing is selected, of the layer.
    pub fn replaceable(&self) -> impl Iterator<Item = (Cell, Ink)> {
        let selection = &*self.selection;
        let cells =
            self.surface.grid().cells().filter(|cell| selection.cells.is_empty() || selection.cells.contains(cell));
        cells.filter_map(|cell| Some((cell, self.surface.ink_at(selection.layer, cell)?)))
    }

    /// Paints over those of one kind.
    pub fn replace_all(&mut self, kind: &KindName) {
        let cells = self.replaceable().filter(|(_, ink)| ink.kind() == Some(kind)).map(|(cell, _)| cell);
        let strokes = self.inked(cells, Cell::ZERO);
        self.paint("Replace all", strokes);
        self.finish();
    }

    /// The drops belong to the main layer's cells, and go where those go.
    fn selected_layers(&self) -> Vec<Layer> {
        let has_drops = self.selection.layer == Layer::Main && self.surface.level().is_some();
        if has_drops { vec![Layer::Drops, Layer::Main] } else { vec![self.selection.layer] }
    }
}
