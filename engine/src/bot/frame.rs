//! Turns the field so that the controlled entity is at its bottom and moves from side to side.

use glam::Vec2;

use crate::{
    Entity,
    defs::{Control, Orientation},
};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    line: Orientation,
    /// Whether it is then at the top, and has to be turned over too.
    is_flipped: bool,
    /// As it is turned.
    pub field: Vec2,
}

impl Frame {
    pub fn of(control: Control, home: Vec2, field: Vec2) -> Self {
        let line = if control.x.is_none() { Orientation::Vertical } else { Orientation::Horizontal };
        let (home, field) = (line.levelled(home), line.levelled(field));
        Self { line, is_flipped: control.x.and(control.y).is_none() && home.y < field.y / 2.0, field }
    }

    pub fn place(&self, place: Vec2) -> Vec2 {
        self.flipped(self.line.levelled(place), self.field.y)
    }

    pub fn place_in_field(&self, place: Vec2) -> Vec2 {
        self.line.levelled(self.flipped(place, self.field.y))
    }

    pub fn way_in_field(&self, way: Vec2) -> Vec2 {
        self.line.levelled(self.flipped(way, 0.0))
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.place(entity.position())
    }

    pub fn velocity(&self, entity: Entity) -> Vec2 {
        self.flipped(self.line.levelled(entity.velocity()), 0.0)
    }

    pub fn size(&self, entity: Entity) -> Vec2 {
        self.line.levelled(entity.size())
    }

    fn flipped(&self, vector: Vec2, height: f32) -> Vec2 {
        if self.is_flipped { vector.with_y(height - vector.y) } else { vector }
    }
}
