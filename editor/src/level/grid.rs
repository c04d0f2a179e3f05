//! Cells in columns and rows: those of a level, or the pixels of a picture.

use glam::{IVec2, Vec2};

/// A column and a row.
pub type Cell = IVec2;

#[derive(Clone, Copy)]
pub struct Grid {
    pub origin: Vec2,
    /// The size of one.
    pub cell: Vec2,
    /// In columns and rows.
    pub size: IVec2,
}

impl Grid {
    pub fn contains(self, cell: Cell) -> bool {
        cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all()
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        cells_between(Cell::ZERO, self.size - 1)
    }

    /// The cell at a place, which may lie outside the grid.
    pub fn cell_at(self, place: Vec2) -> Cell {
        ((place - self.origin) / self.cell).floor().as_ivec2()
    }

    pub fn corner_of(self, cell: Cell) -> Vec2 {
        self.origin + cell.as_vec2() * self.cell
    }
}

/// From one corner to the other, both included, row by row.
pub fn cells_between(min: Cell, max: Cell) -> impl Iterator<Item = Cell> {
    (min.y..=max.y).flat_map(move |row| (min.x..=max.x).map(move |column| Cell::new(column, row)))
}
