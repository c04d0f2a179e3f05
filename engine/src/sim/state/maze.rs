//! The grid as one entity finds it: which cells are open, and the shortest ways through those.

use fnv::FnvBuildHasher;
use glam::{IVec2, Vec2};
use indexmap::IndexMap;

use super::{Entities, Profile, Scenario, Vicinity};
use crate::defs::{Edge, Lattice};
use crate::limits;
use crate::sim::math::Outline;
use crate::sim::space::EntityId;

/// In the order in which they win a tie.
pub const WAYS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y, IVec2::X];

/// The cells that a search has come to, in that order.
pub type Reached = IndexMap<IVec2, Route, FnvBuildHasher>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    pub first: IVec2,
    pub steps: u32,
}

pub struct Maze<'w> {
    entities: &'w Entities,
    id: EntityId,
    profile: &'w Profile,
    lattice: Lattice,
    /// Of the cells whose middles are in the field.
    first: IVec2,
    count: IVec2,
}

impl<'w> Maze<'w> {
    pub fn new(entities: &'w Entities, scenario: Scenario, id: EntityId) -> Self {
        let lattice = scenario.lattice();
        let line = |place: Vec2| ((place - lattice.origin.0) / lattice.cell.0 - 0.5).ceil().as_ivec2();
        let first = line(Vec2::ZERO);
        let count = (line(scenario.field()) - first).max(IVec2::ONE);
        Self { entities, id, profile: entities.profile(id), lattice, first, count }
    }

    pub fn cell_at(&self, place: Vec2) -> IVec2 {
        const FAR: Vec2 = Vec2::splat(1e8);
        ((place - self.lattice.origin.0) / self.lattice.cell.0).floor().clamp(-FAR, FAR).as_ivec2()
    }

    pub fn centre_of(&self, cell: IVec2) -> Vec2 {
        self.lattice.origin.0 + (cell.as_vec2() + 0.5) * self.lattice.cell.0
    }

    /// The cell that an entity is in or, if it is stepping, is on its way to.
    pub fn cell_of(&self, id: EntityId) -> IVec2 {
        self.wrapped(self.cell_at(self.entities.stance(id).stride.to.unwrap_or(self.entities.body(id).position)))
    }

    /// The same cell on the far side, if it is beyond an edge that wraps.
    pub fn wrapped(&self, cell: IVec2) -> IVec2 {
        let inside = self.first + (cell - self.first).rem_euclid(self.count);
        let [x, y] = self.edges_passed(cell).map(|edge| edge == Some(Edge::Wrap));
        IVec2::new(if x { inside.x } else { cell.x }, if y { inside.y } else { cell.y })
    }

    pub fn is_shut_out(&self, cell: IVec2) -> bool {
        self.edges_passed(cell).iter().any(|edge| matches!(edge, Some(Edge::Stop | Edge::Bounce)))
    }

    fn edges_passed(&self, cell: IVec2) -> [Option<Edge>; 2] {
        let (edges, at) = (self.profile.edges, cell - self.first);
        let passed = |at: i32, count, low, high| if at < 0 { Some(low) } else { (at >= count).then_some(high) };
        [passed(at.x, self.count.x, edges.left, edges.right), passed(at.y, self.count.y, edges.top, edges.bottom)]
    }

    /// What keeps it out of a cell. One that steps takes up only the cell that it is on its way to.
    pub fn blocker_in(&self, cell: IVec2) -> Option<EntityId> {
        let (centre, size, mut found) = (self.centre_of(cell), self.lattice.cell.0, None::<EntityId>);
        let boxed = |core| Outline { core, radius: 0.0 };
        self.entities.any_near(
            Vicinity { centre, outline: boxed(size), distance: 0.0 },
            &self.profile.blocked.by,
            |id| {
                let is_there = match self.entities.profile(id).step {
                    Some(_) => self.cell_of(id) == cell,
                    None => self.entities.obstacle(id, boxed(size / 4.0)).gap(centre) < 0.0,
                };
                if is_there && id != self.id {
                    found = Some(found.map_or(id, |other| other.min(id)));
                }
                false
            },
        );
        found
    }

    /// The shortest way to a place, and whether that arrives. If not, it ends as near as any can. `reached` is left with
    /// the cells that were looked at.
    pub fn route_to(&self, place: Vec2, reached: &mut Reached) -> (Route, bool) {
        let (start, goal) = (self.cell_of(self.id), self.cell_at(place));
        let is_open = |cell: IVec2| self.edges_passed(cell) == [None; 2] && self.blocker_in(cell).is_none();
        let back = -self.entities.record(self.id).facing.round().as_ivec2();
        let may_reverse = self.profile.step.is_none_or(|step| step.reverses)
            || WAYS.iter().all(|&way| way == back || !is_open(self.wrapped(start + way)));
        let miss = |cell: IVec2| (cell - goal).as_i64vec2().length_squared();
        let (mut next, mut best) = (0, (miss(start), Route::default()));
        reached.clear();
        reached.insert(start, best.1);
        while let Some((&from, &so_far)) = reached.get_index(next).filter(|_| best.0 > 0 && next < limits::WAY_CELLS) {
            for way in WAYS.into_iter().filter(|&way| next > 0 || may_reverse || way != back) {
                let cell = self.wrapped(from + way);
                if !reached.contains_key(&cell) && is_open(cell) {
                    let route = Route { first: if next == 0 { way } else { so_far.first }, steps: so_far.steps + 1 };
                    reached.insert(cell, route);
                    best = if miss(cell) < best.0 { (miss(cell), route) } else { best };
                }
            }
            next += 1;
        }
        (best.1, best.0 == 0)
    }
}
