//! A piece of a grid, lifted out: what is copied, pasted, moved, turned and painted with.

use std::collections::BTreeMap;

use glam::IVec2;
use mortar_engine::limits;
use serde::{Deserialize, Serialize};

use super::{Ink, Surface};
use crate::level::{Cell, Layer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Stamp {
    pub size: IVec2,
    /// From its top left corner, in reading order. Empty cells are left out, and so leave what they land on as it is.
    pub cells: Vec<(Cell, Ink)>,
}

/// As on the clipboard and in the preferences, where it reads like part of a level.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Stamp")]
struct Written {
    legend: BTreeMap<char, String>,
    grid: Vec<String>,
}

impl Stamp {
    /// What is in some cells of a layer, and the top left corner of those cells.
    pub fn lift(surface: &Surface, layer: Layer, cells: &[Cell]) -> Option<(Self, Cell)> {
        let (min, max) = (cells.iter().copied().reduce(Cell::min)?, cells.iter().copied().reduce(Cell::max)?);
        let filled = cells.iter().filter_map(|&cell| Some((cell - min, surface.ink_at(layer, cell)?)));
        Some((Self::of(max - min + 1, filled.collect()), min))
    }

    fn of(size: IVec2, mut cells: Vec<(Cell, Ink)>) -> Self {
        cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
        Self { size, cells }
    }

    pub fn ink_at(&self, cell: Cell) -> Option<&Ink> {
        let place = self.cells.binary_search_by_key(&(cell.y, cell.x), |(own, _)| (own.y, own.x)).ok()?;
        Some(&self.cells[place].1)
    }

    pub fn at(&self, corner: Cell) -> impl Iterator<Item = (Cell, Option<Ink>)> {
        self.cells.iter().map(move |(cell, kind)| (corner + cell, Some(kind.clone())))
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let cells = self.cells.iter().map(|(cell, kind)| (turn.apply(*cell, self.size), kind.clone())).collect();
        Self::of(if turn == Turn::Clockwise { IVec2::new(self.size.y, self.size.x) } else { self.size }, cells)
    }

    pub fn to_text(&self) -> String {
        ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().struct_names(true)).unwrap_or_default()
    }

    pub fn from_text(text: &str) -> Option<Self> {
        ron::from_str(text).ok().filter(|stamp: &Self| !stamp.cells.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipX,
    FlipY,
    Clockwise,
}

impl Turn {
    /// Where a cell of a block of this size goes.
    pub fn apply(self, cell: Cell, size: IVec2) -> Cell {
        match self {
            Self::FlipX => Cell::new(size.x - 1 - cell.x, cell.y),
            Self::FlipY => Cell::new(cell.x, size.y - 1 - cell.y),
            Self::Clockwise => Cell::new(size.y - 1 - cell.y, cell.x),
        }
    }
}

impl From<Stamp> for Written {
    fn from(stamp: Stamp) -> Self {
        let mut symbols = ('a'..='z').chain('A'..='Z').chain('À'..).filter(|symbol| !symbol.is_whitespace());
        let mut legend = BTreeMap::<String, char>::new();
        let mut grid = vec![vec!['.'; stamp.size.x as usize]; stamp.size.y as usize];
        for (cell, kind) in &stamp.cells {
            grid[cell.y as usize][cell.x as usize] =
                *legend.entry(kind.to_string()).or_insert_with(|| symbols.next().unwrap_or('.'));
        }
        Self {
            legend: legend.into_iter().map(|(kind, symbol)| (symbol, kind)).collect(),
            grid: grid.into_iter().map(String::from_iter).collect(),
        }
    }
}

impl From<Written> for Stamp {
    fn from(Written { legend, grid }: Written) -> Self {
        let rows = || (0..limits::GRID_SIDE as i32).zip(&grid);
        let symbols = || {
            rows().flat_map(|(y, row)| {
                (0..limits::GRID_SIDE as i32).zip(row.chars()).map(move |(x, c)| (Cell::new(x, y), c))
            })
        };
        Self {
            size: symbols().map(|(cell, _)| cell + 1).fold(IVec2::ONE, IVec2::max),
            cells: symbols().filter_map(|(cell, symbol)| Some((cell, Ink::from_text(legend.get(&symbol)?)))).collect(),
        }
    }
}
