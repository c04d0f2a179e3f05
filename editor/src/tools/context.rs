//! What tools work with and on.

use std::collections::HashSet;

use glam::{BVec2, Vec2};

use super::Strokes;
use crate::{
    level::{Cell, Item, KindName, Layer, LevelView, Marker, Stamp, Turn},
    project::Project,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    /// One kind, or several to be drawn at random by their weights.
    Kinds(Vec<(KindName, f32)>),
    Stamp(Stamp),
}

/// The designer's choices that hold for every level.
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
            Brush::Stamp(stamp) => stamp.cells.first().map(|(_, kind)| kind),
        }
    }

    /// What the brush puts in one cell of an area. A stamp repeats from the area's corner.
    pub fn ink(&self, cell: Cell, corner: Cell) -> Option<KindName> {
        match &self.brush {
            Brush::Stamp(stamp) => {
                let within = (cell - corner).rem_euclid(stamp.size);
                stamp.cells.iter().find(|(at, _)| *at == within).map(|(_, kind)| kind.clone())
            }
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
                drawn.or(kinds.last()).map(|(kind, _)| kind.clone())
            }
        }
    }
}

/// What is selected in one level.
#[derive(Default)]
pub struct Selection {
    pub layer: Layer,
    pub cells: HashSet<Cell>,
    pub item: Option<Item>,
}

pub struct ToolContext<'a> {
    pub project: &'a mut Project,
    pub level: &'a mut LevelView,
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
                .flat_map(|(cell, kind)| [(turn.apply(cell, self.level.sheet.size), kind.clone()), (cell, kind)])
                .collect();
        }
        strokes
    }

    pub fn paint(&mut self, label: &str, strokes: Strokes) {
        self.project.begin(label);
        self.level.paint(self.project, self.selection.layer, strokes);
    }

    /// The nearest corner or middle of a cell, if snapping is on.
    pub fn snapped(&self, at: Vec2, freely: bool) -> Vec2 {
        let (origin, step) = (self.level.lattice().origin.0, self.level.lattice().cell.0 / 2.0);
        if self.options.snap && !freely { origin + ((at - origin) / step).round() * step } else { at.round() }
    }

    /// The selected cells of a layer as a stamp, and their corner.
    pub fn lift(&self, layer: Layer) -> Option<(Stamp, Cell)> {
        let mut cells: Vec<_> = self.selection.cells.iter().copied().collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        Stamp::lift(&self.level.sheet, layer, &cells)
    }

    /// Carries the selected cells elsewhere, or copies them there, and selects where they land.
    pub fn carry(&mut self, label: &str, keep: bool, destination: impl Fn(Cell) -> Cell) {
        self.project.begin(label);
        for layer in self.selected_layers() {
            let Some((stamp, corner)) = self.lift(layer) else { return };
            let emptied = self.selection.cells.iter().filter(|_| !keep).map(|&cell| (cell, None));
            // Where a cell lands, the drop that was there goes too.
            let filled = self
                .selection
                .cells
                .iter()
                .filter(|&&cell| self.level.sheet.name_at(self.selection.layer, cell).is_some());
            let strokes: Strokes = emptied
                .chain(filled.map(|&cell| (destination(cell), None)))
                .chain(stamp.at(corner).map(|(cell, kind)| (destination(cell), kind)))
                .collect();
            self.level.paint(self.project, layer, strokes);
        }
        self.selection.cells = self
            .selection
            .cells
            .iter()
            .map(|&cell| destination(cell))
            .filter(|&cell| self.level.sheet.contains(cell))
            .collect();
    }

    pub fn delete_selection(&mut self, label: &str) {
        self.project.begin(label);
        if let Some(item) = self.selection.item.take() {
            return self.level.delete(self.project, &item);
        }
        for layer in self.selected_layers() {
            self.level.paint(self.project, layer, self.selection.cells.iter().map(|&cell| (cell, None)));
        }
    }

    pub fn duplicate_selection(&mut self) {
        self.project.begin("Duplicate");
        if let Some(item) = &self.selection.item {
            self.selection.item = self.level.duplicate(self.project, item);
        } else if let Some((stamp, corner)) = self.lift(self.selection.layer) {
            let fits_beside = corner.x + 2 * stamp.size.x <= self.level.sheet.size.x;
            self.carry("Duplicate", true, |cell| cell + stamp.size * if fits_beside { Cell::X } else { Cell::Y });
        }
    }

    /// Turns the selection if there is one, and otherwise the stamp in hand.
    /// Says whether there was room for that.
    pub fn turn(&mut self, turn: Turn) -> bool {
        let is_chosen = |marker: &Marker| {
            matches!(marker.item, Item::Thing(_)) && Some(&marker.item) == self.selection.item.as_ref()
        };
        if let Some(marker) = self.level.markers().into_iter().find(is_chosen).filter(|_| turn == Turn::Clockwise) {
            self.project.begin("Turn");
            self.level.turn_to(self.project, &marker.item, marker.rotation + 90.0);
            return true;
        }
        match (self.lift(self.selection.layer), &mut self.options.brush) {
            (Some((stamp, _)), _) if stamp.turned(turn).size.cmpgt(self.level.sheet.size).any() => return false,
            (Some((stamp, corner)), _) => {
                // Pulled back in if it would stick out, so that nothing is lost over the edge.
                let to = corner.min(self.level.sheet.size - stamp.turned(turn).size).max(Cell::ZERO);
                let label = if turn == Turn::Clockwise { "Rotate" } else { "Flip" };
                self.carry(label, false, |cell| to + turn.apply(cell - corner, stamp.size));
            }
            (None, Brush::Stamp(stamp)) => *stamp = stamp.turned(turn),
            (None, Brush::Kinds(_)) => {}
        }
        true
    }

    /// The kind in each filled cell of the selection or, if nothing is selected, of the layer.
    pub fn replaceable(&self) -> impl Iterator<Item = (Cell, &KindName)> {
        let (sheet, selection) = (&self.level.sheet, &*self.selection);
        let cells = sheet.cells().filter(|cell| selection.cells.is_empty() || selection.cells.contains(cell));
        cells.filter_map(|cell| Some((cell, sheet.name_at(selection.layer, cell)?)))
    }

    /// Paints over those of one kind.
    pub fn replace_all(&mut self, kind: &KindName) {
        let cells = self.replaceable().filter(|(_, other)| *other == kind).map(|(cell, _)| cell);
        let strokes = self.inked(cells, Cell::ZERO);
        self.paint("Replace all", strokes);
    }

    /// The drops belong to the main layer's cells, and go where those go.
    fn selected_layers(&self) -> Vec<Layer> {
        if self.selection.layer == Layer::Main { vec![Layer::Drops, Layer::Main] } else { vec![self.selection.layer] }
    }
}
