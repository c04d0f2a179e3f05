//! The grids of a level. A designer paints kinds; the legend's characters are looked after here.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use mortar_engine::{
    World,
    defs::{DefType, Id, Kind, Level},
    limits::GRID_SIDE,
    text::{Edit, Node, quote},
};

use super::{Cell, LevelView, things::point_text};
use crate::project::{Folder, Place, Project};

/// The id of a kind, which unlike its index outlives a reload.
pub type KindName = Arc<str>;

const BLANK: char = '.';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    Main,
    Drops,
    /// By its place among the level's `layers`.
    Extra(usize),
}

impl Layer {
    fn slot(self) -> usize {
        match self {
            Self::Main => 0,
            Self::Drops => 1,
            Self::Extra(index) => 2 + index,
        }
    }

    fn place(self) -> Place {
        match self {
            Self::Main => Place::field("grid"),
            Self::Drops => Place::field("drops"),
            Self::Extra(index) => Place::field("layers").index(index).then("grid"),
        }
    }
}

pub struct Grids {
    /// In columns and rows.
    pub size: IVec2,
    legend: Vec<(char, KindName, Id<Kind>)>,
    rows_by_layer: Vec<Vec<Row>>,
}

#[derive(Default)]
struct Row {
    symbols: Vec<char>,
    /// Where its first cell is in the level's file, if each cell is one byte there.
    offset: Option<usize>,
}

impl Grids {
    pub(super) fn of(world: &World) -> Self {
        let (content, lattice) = (world.content(), world.lattice());
        let (level, about) = (&content[world.level()], content.about(world.level()));
        let row = |node: &Node| {
            let text = node.text().unwrap_or_default();
            let is_plain = node.span.source().name == about.file.name
                && text.is_ascii()
                && node.span.range().len() == text.len() + 2;
            Row { symbols: text.chars().collect(), offset: is_plain.then_some(node.span.range().start + 1) }
        };
        let layers = [Layer::Main, Layer::Drops].into_iter().chain((0..level.layers.len()).map(Layer::Extra));
        let grids: Vec<Vec<_>> = layers
            .map(|layer| layer.place().find(&about.tree).map_or(&[][..], Node::items).iter().map(row).collect())
            .collect();
        let widest = grids.iter().flatten().map(|row| row.symbols.len()).max().unwrap_or(0);
        let tallest = grids.iter().map(Vec::len).max().unwrap_or(0);
        let offered = match level.field {
            Some(field) => ((field.0 - lattice.origin.0) / lattice.cell.0)
                .ceil()
                .as_ivec2()
                .clamp(IVec2::ONE, IVec2::splat(GRID_SIDE as i32)),
            None => IVec2::new(lattice.columns.0 as i32, lattice.rows.0 as i32),
        };
        Self {
            size: offered.max(IVec2::new(widest as i32, tallest as i32)),
            legend: level
                .legend
                .iter()
                .map(|&(symbol, kind)| (symbol, content.about(kind).id.as_str().into(), kind))
                .collect(),
            rows_by_layer: grids,
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = Layer> + use<> {
        [Layer::Main].into_iter().chain((0..self.rows_by_layer.len() - 2).map(Layer::Extra)).chain([Layer::Drops])
    }

    pub fn name_at(&self, layer: Layer, cell: Cell) -> Option<&KindName> {
        self.entry_at(layer, cell).map(|(_, name, _)| name)
    }

    pub fn kind_at(&self, layer: Layer, cell: Cell) -> Option<Id<Kind>> {
        self.entry_at(layer, cell).map(|(_, _, kind)| *kind)
    }

    fn entry_at(&self, layer: Layer, cell: Cell) -> Option<&(char, KindName, Id<Kind>)> {
        let row = self.rows_by_layer.get(layer.slot())?.get(usize::try_from(cell.y).ok()?)?;
        let symbol = row.symbols.get(usize::try_from(cell.x).ok()?)?;
        self.legend.iter().find(|(known, ..)| known == symbol)
    }

    fn symbol_for(&self, kind: Option<&KindName>) -> Option<char> {
        kind.map_or(Some(BLANK), |kind| {
            self.legend.iter().find(|(_, name, _)| name == kind).map(|(symbol, ..)| *symbol)
        })
    }

    /// A character that the legend lacks: a letter of the kind's name if one is free, so that the file reads well.
    fn free_symbol(&self, kind: &str) -> char {
        let letters = kind.rsplit(':').next().unwrap_or(kind).chars().filter(char::is_ascii_alphanumeric);
        let mut candidates =
            letters.flat_map(|c| [c, c.to_ascii_uppercase()]).chain('a'..='z').chain('!'..='~').chain('À'..);
        let is_free = |c: &char| {
            !Level::is_blank(*c) && !"\"'\\".contains(*c) && self.legend.iter().all(|(taken, ..)| taken != c)
        };
        candidates.find(is_free).expect("there are more characters than kinds")
    }
}

impl LevelView {
    /// Puts kinds into cells, or empties them. Cells outside the grid are passed over.
    pub fn paint(
        &mut self,
        project: &mut Project,
        layer: Layer,
        cells: impl IntoIterator<Item = (Cell, Option<KindName>)>,
    ) {
        if !self.catch_up(project) {
            return;
        }
        let mut awkward = Vec::new();
        for (cell, kind) in cells {
            self.displaced.extend(self.grids.name_at(layer, cell).filter(|old| Some(*old) != kind.as_ref()).cloned());
            if self.grid().contains(cell)
                && layer.slot() < self.grids.rows_by_layer.len()
                && (!awkward.is_empty() || !self.paint_in_place(project, layer, cell, &kind))
            {
                awkward.push((cell, kind));
            }
        }
        self.revision = project.revision();
        if !awkward.is_empty() {
            self.paint_rows(project, layer, &awkward);
            self.catch_up(project);
        }
    }

    /// Whether painting a kind on a cell of the main grid means it as that cell's drop.
    pub fn is_drop_for(&self, kind: &str, cell: Cell) -> bool {
        let content = self.content();
        let is_pickup = |kind: Id<Kind>| Folder::named("pickups").holds(&content.about(kind).file.path);
        let can_drop = |holder: Id<Kind>| content[holder].stats.health > 0.0 && !is_pickup(holder);
        self.grids.kind_at(Layer::Main, cell).is_some_and(can_drop) && content.find(kind).is_some_and(is_pickup)
    }

    /// Takes the kinds whose last cell was painted over out of the legend, and their packs out of `requires`.
    pub fn tidy(&mut self, project: &mut Project) {
        let displaced = std::mem::take(&mut self.displaced);
        let is_painted = |symbol| self.grids.rows_by_layer.iter().flatten().any(|row| row.symbols.contains(symbol));
        let gone: Vec<_> = self
            .grids
            .legend
            .iter()
            .filter(|(symbol, kind, _)| displaced.contains(kind) && !is_painted(symbol))
            .collect();
        let is_heir = |other| self.content().parent(other).is_some_and(|parent| parent.id == self.about().id);
        if gone.is_empty() || self.content().definitions().any(|other| is_heir(other)) {
            return;
        }
        for (symbol, _, kind) in gone {
            project.remove(&self.file, &Place::field("legend").symbol(*symbol));
            project.release(self.content().about(*kind).pack());
        }
        self.catch_up(project);
    }

    /// The usual case: one byte of the file changes, whatever the size of the level.
    fn paint_in_place(&mut self, project: &mut Project, layer: Layer, cell: Cell, kind: &Option<KindName>) -> bool {
        if self.grids.name_at(layer, cell) == kind.as_ref() {
            return true;
        }
        let symbol =
            self.grids.symbol_for(kind.as_ref()).filter(|symbol| symbol.is_ascii() && !"\"\\".contains(*symbol));
        let (row, column) = (self.grids.rows_by_layer[layer.slot()].get_mut(cell.y as usize), cell.x as usize);
        let (Some(symbol), Some(Row { symbols, offset: Some(offset) })) = (symbol, row) else { return false };
        let Some(old) = symbols.get_mut(column) else { return false };
        *old = symbol;
        project.set_cell(&self.file, *offset + column, symbol);
        true
    }

    /// Adds what is missing on the way: legend entries, rows, or the grid itself.
    fn paint_rows(&mut self, project: &mut Project, layer: Layer, cells: &[(Cell, Option<KindName>)]) {
        let width = self.grids.size.x as usize;
        for (cell, kind) in cells {
            if self.grids.name_at(layer, *cell) == kind.as_ref() {
                continue;
            }
            let Some(symbol) = self.grids.symbol_for(kind.as_ref()).or_else(|| self.enter(project, kind.as_ref()?))
            else {
                continue;
            };
            let grid = &mut self.grids.rows_by_layer[layer.slot()];
            grid.resize_with(grid.len().max(cell.y as usize + 1), || Row { symbols: vec![BLANK; width], offset: None });
            let symbols = &mut grid[cell.y as usize].symbols;
            if symbols.len() <= cell.x as usize {
                symbols.resize(width, BLANK);
            }
            symbols[cell.x as usize] = symbol;
        }
        self.write_grid(project, layer);
    }

    fn enter(&mut self, project: &mut Project, kind: &KindName) -> Option<char> {
        let (id, symbol) = (self.content().find(kind)?, self.grids.free_symbol(kind));
        let reference = project.reference(DefType::Kind, kind);
        project.set(&self.file, &Place::field("legend").symbol(symbol), &reference);
        self.grids.legend.push((symbol, kind.clone(), id));
        Some(symbol)
    }

    /// Makes the file's rows those of the grids, touching only the ones that differ.
    fn write_grid(&self, project: &mut Project, layer: Layer) {
        let (place, file) = (layer.place(), &self.file);
        let rows: Vec<String> =
            self.grids.rows_by_layer[layer.slot()].iter().map(|row| row.symbols.iter().collect()).collect();
        let written = |project: &mut Project| {
            place.find(&project.parsed(file).root).map_or(Vec::new(), |grid| grid.items().to_vec())
        };
        if rows.is_empty() && written(project).is_empty() {
            return;
        }
        // Writing the first row makes an inherited grid the file's own.
        if let Some(first) = rows.first()
            && written(project).first().and_then(Node::text) != Some(first)
            && place.find(&self.about().tree).is_some_and(|grid| !grid.items().is_empty())
        {
            project.set(file, &place.index(0), &quote(first));
        }
        (rows.len()..written(project).len()).rev().for_each(|surplus| project.remove(file, &place.index(surplus)));
        let old = written(project);
        if rows.len() > old.len() {
            project.push(file, &place, &rows[old.len()..].iter().map(|row| quote(row)).collect::<Vec<_>>());
        }
        for (node, row) in written(project).iter().zip(&rows).rev().filter(|(node, row)| node.text() != Some(row)) {
            project.edit(file, Edit::replace(node, quote(row)));
        }
    }

    pub fn add_layer(&self, project: &mut Project) -> Layer {
        let name = quote(&format!("Layer {}", self.level().layers.len() + 2));
        Layer::Extra(project.push(&self.file, &Place::field("layers"), &[format!("(\n    name: {name},\n)")]))
    }

    /// Gives every grid this many columns and rows. With `fit`, the cells change size to keep the grid's extent.
    pub fn resize(&mut self, project: &mut Project, size: IVec2, fit: bool) {
        if !self.catch_up(project) {
            return;
        }
        let lattice = self.lattice();
        let cell = if fit {
            (lattice.cell.0 * self.grids.size.as_vec2() / size.as_vec2()).max(Vec2::ONE)
        } else {
            lattice.cell.0
        };
        for layer in self.grids.layers() {
            let grid = &mut self.grids.rows_by_layer[layer.slot()];
            grid.resize_with(
                if layer == Layer::Main { size.y as usize } else { grid.len().min(size.y as usize) },
                Row::default,
            );
            grid.iter_mut().for_each(|row| row.symbols.resize(size.x as usize, BLANK));
            self.write_grid(project, layer);
        }
        let (origin, cell) = (point_text(lattice.origin.0), point_text(cell));
        project.set(
            &self.file,
            &Place::field("lattice"),
            &format!("(origin: {origin}, cell: {cell}, columns: {}, rows: {})", size.x, size.y),
        );
        self.catch_up(project);
    }

    /// Reloads after edits that did not go through the grids. Says whether the level still loads.
    pub fn catch_up(&mut self, project: &mut Project) -> bool {
        if self.revision != project.revision() {
            let Some(fresh) = Self::of(project, &self.file) else { return false };
            *self = Self { displaced: std::mem::take(&mut self.displaced), ..fresh };
        }
        true
    }
}
