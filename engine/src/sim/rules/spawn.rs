//! Brings entities into the world, singly and in patterns.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Given, Rules};
use crate::content::Content;
use crate::defs::{
    Aim, Argument, Computable, Degrees, Formation, Id, Kind, Motion, PathName, Pattern, Point, Seat, Trigger,
};
use crate::sim::math::{TICK, UP, turned};
use crate::sim::physics::TOP_SPEED;
use crate::sim::space::EntityId;
use crate::sim::state::{Binding, Body, Context, Cursor, Event, Limit, MoveMode, Record, Traits, Vicinity, entity_in};

/// How one entity begins.
pub struct Birth {
    pub kind: Id<Kind>,
    pub position: Vec2,
    pub direction: Vec2,
    /// Without one, the `speed` stat.
    pub speed: Option<f32>,
    pub inherited: Vec2,
    pub maker: Option<EntityId>,
    pub attached: bool,
    pub path: Option<PathName>,
    /// The share of its path that it has behind it.
    pub along: f32,
    /// Its place in a formation, which it keeps along a path.
    pub lane: Vec2,
    pub drop: Option<Id<Kind>>,
    pub placement: Option<u32>,
    /// Its owner, unless its maker has one.
    pub seat: Option<Seat>,
}

impl Birth {
    pub fn of(content: &Content, kind: Id<Kind>, position: Vec2) -> Self {
        Self {
            kind,
            position,
            direction: turned(UP, content[kind].heading),
            speed: None,
            inherited: Vec2::ZERO,
            maker: None,
            attached: false,
            path: None,
            along: 0.0,
            lane: Vec2::ZERO,
            drop: None,
            placement: None,
            seat: None,
        }
    }
}

impl Rules<'_> {
    pub fn spawn(&mut self, birth: Birth) -> Option<EntityId> {
        if self.entities.population() >= self.budget.max_entities {
            self.budget.overrun(Limit::Entities, self.scenario, self.events);
            return None;
        }
        let seat = birth.maker.and_then(|maker| self.entities.profile(maker).seat).or(birth.seat);
        let mut traits = Traits { kind: Some(birth.kind), placement: birth.placement, seat, ..Traits::default() };
        let resting = self.archetype_for(traits.clone());
        let profile = &self.entities.archetypes[resting].profile;
        let mut record =
            Record { facing: birth.direction, origin: birth.position, born: self.tick, ..Record::default() };
        (record.drop, record.offset) = (birth.drop, birth.lane);
        record.clocks = SmallVec::from_elem(0, profile.timers.len());
        let (mut position, mut velocity) = (birth.position, Vec2::ZERO);
        let path = birth.path.and_then(|name| self.scenario.level.paths.get(name));
        if let Some(parent) = birth.maker.filter(|_| birth.attached) {
            if !self.entities.is_alive(parent) {
                return None;
            }
            (traits.move_mode, record.parent) = (MoveMode::Attached, Some(parent));
            record.offset = position - self.entities.body(parent).position;
            self.entities.record_mut(parent).has_parts = true;
        } else if let Some(path) = path {
            (traits.move_mode, record.path, record.travelled) =
                (MoveMode::OnPath, birth.path, birth.along * path.length());
            if birth.maker.is_none() {
                position = record.place_on(path, record.travelled);
            }
        } else {
            let is_steered = |motion: &Motion| {
                matches!(motion, Motion::Control(_) | Motion::Pilot(_) | Motion::Follow(_) | Motion::Orbit { .. })
            };
            let own_speed =
                if profile.has_course() || profile.motion.iter().any(is_steered) { 0.0 } else { profile.stats.speed };
            velocity =
                (birth.direction * birth.speed.unwrap_or(own_speed) + birth.inherited).clamp_length_max(TOP_SPEED);
            traits.move_mode = if velocity == Vec2::ZERO { MoveMode::Still } else { MoveMode::Free };
        }
        let archetype = self.archetype_for(traits);
        let id = self.entities.add(archetype, Body { position, previous: position, velocity }, record);
        if self.entities.profile(id).walk.is_some() {
            self.entities.stance_mut(id).course = birth.direction.round().with_y(0.0);
        }
        self.events.push(Event::Spawned { entity: id, kind: birth.kind, at: position });
        self.trigger(Trigger::Started, Context::of(id, birth.maker));
        let kind = &self.content[birth.kind];
        if !kind.vars.is_empty() {
            self.entities.give_variables(id, Binding::initial(&kind.vars));
        }
        if !kind.stages.is_empty() {
            self.set_damage_taken(id, 0.0);
        }
        Some(id)
    }

    /// The cursor is within the pattern's `then`.
    pub(super) fn spawn_pattern(&mut self, pattern: &Pattern, given: &Given, context: Context, cursor: &mut Cursor) {
        let maker = self.entities.body(context.me);
        let path = pattern.path.and_then(|name| self.scenario.level.paths.get(name)).filter(|path| !path.relative);
        let centre =
            given.or(Argument::At, pattern.at).or(path.map(|path| path.points[0])).map_or(maker.position, |at| at.0);
        let count = match &pattern.formation {
            Formation::Offsets(offsets) | Formation::Cells(offsets) => offsets.len(),
            Formation::Neighbors => NEIGHBORS.len(),
            _ => given.or(Argument::Count, pattern.count).0 as usize,
        };
        let age = (self.tick - self.entities.record(context.me).born) as f64 * f64::from(TICK);
        let turn = given.or(Argument::Turn, pattern.turn).0
            + (f64::from(given.or(Argument::Spin, pattern.spin).0) * age % 360.0) as f32;
        let (Point(offset), Point(jitter)) =
            (given.or(Argument::Offset, pattern.offset), given.or(Argument::Jitter, pattern.jitter));
        let (arc, scatter) = (given.or(Argument::Arc, pattern.arc), given.or(Argument::Scatter, pattern.scatter));
        let (speed, inherit) = (given.or(Argument::Speed, pattern.speed), given.or(Argument::Inherit, pattern.inherit));
        for number in 0..count {
            let Some(kind) = self.draw_kind(pattern, context).filter(|_| self.spend(1)) else { return };
            let jitter = Vec2::new(self.dice.either_way(jitter.x), self.dice.either_way(jitter.y));
            let lane = offset + self.place_in(&pattern.formation, given, number, count) + jitter;
            let mut birth = Birth { maker: Some(context.me), lane, ..Birth::of(self.content, kind, centre + lane) };
            if matches!(pattern.formation, Formation::Neighbors) && !self.fit_to_cell(&mut birth) {
                continue;
            }
            if !pattern.unless_on.is_empty() && self.is_taken(&birth, pattern) {
                continue;
            }
            let aim = pattern.aim.map_or(birth.direction, |aim| self.direction(aim, birth.position, context));
            let angle = turn + fan(arc, number, count) + self.dice.either_way(scatter.0);
            birth.direction = turned(aim, Degrees(angle));
            birth.speed = speed.map(|speed| self.dice.between(speed.0.0, speed.1.0));
            birth.inherited = maker.velocity * Vec2::new(inherit.0.0, inherit.1.0);
            let made = self.spawn(Birth {
                attached: pattern.attach,
                path: pattern.path,
                seat: self.agenda.locals.player,
                ..birth
            });
            if let Some(id) = made.filter(|_| !pattern.then.is_empty()) {
                self.with_index(number as u32, |rules| {
                    rules.run_effects(&pattern.then, Context::of(id, Some(context.me)), cursor)
                });
            }
        }
    }

    pub fn direction(&mut self, aim: Aim, from: Vec2, context: Context) -> Vec2 {
        match aim {
            Aim::Ahead => self.entities.facing(context.me),
            Aim::Up => UP,
            Aim::Down => -UP,
            Aim::At(tag) => self.entities.way_to(tag, context.me, from).map_or(-UP, |way| way.normalize_or(-UP)),
            Aim::Toward(place) => {
                self.compute(place, context).map_or(-UP, |place| (Point::computed(place).0 - from).normalize_or(-UP))
            }
            Aim::Away => self.entities.normal(context).unwrap_or_else(|| self.entities.facing(context.me)),
        }
    }

    fn draw_kind(&mut self, pattern: &Pattern, context: Context) -> Option<Id<Kind>> {
        if let Some(model) = pattern.kind_of {
            let model = entity_in(self.compute(model, context)?)?;
            return self.entities.traits(model).kind;
        }
        pattern.kind.or_else(|| self.dice.weighted(pattern.candidates(self.content)))
    }

    fn place_in(&self, formation: &Formation, given: &Given, number: usize, count: usize) -> Vec2 {
        match formation {
            Formation::Together => Vec2::ZERO,
            Formation::Line(step) => {
                given.or(Argument::Formation, *step).0 * (number as f32 - (count - 1) as f32 / 2.0)
            }
            Formation::Wedge(step) => {
                given.or(Argument::Formation, *step).0
                    * Vec2::new([1.0, -1.0][number % 2], 1.0)
                    * number.div_ceil(2) as f32
            }
            Formation::Circle(radius) => turned(UP * given.or(Argument::Formation, *radius).0, fan_ring(number, count)),
            Formation::Offsets(offsets) => offsets[number].0,
            Formation::Cells(cells) => cells[number].0 * self.scenario.lattice().cell.0,
            Formation::Neighbors => Vec2::from(NEIGHBORS[number]) * self.scenario.lattice().cell.0,
        }
    }

    /// Moves a birth to the middle of its cell, unless the grid has no cell there.
    fn fit_to_cell(&self, birth: &mut Birth) -> bool {
        let (level, lattice) = (self.scenario.level, self.scenario.lattice());
        let Some(cell) = lattice.cell_at(birth.position) else { return false };
        let width = level.grid.get(cell.row).map_or(0, |row| row.chars().count()).max(lattice.columns.0 as usize);
        birth.position = lattice.center(cell);
        // A cell that began filled has had its drop.
        birth.drop = level.kind_at(&level.drops, cell).filter(|_| level.kind_at(&level.grid, cell).is_none());
        cell.column < width && cell.row < level.grid.len().max(lattice.rows.0 as usize)
    }

    fn is_taken(&mut self, birth: &Birth, pattern: &Pattern) -> bool {
        const MERE_TOUCH: f32 = 0.1;
        let archetype = self.archetype_for(Traits { kind: Some(birth.kind), ..Traits::default() });
        let outline = self.entities.archetypes[archetype].profile.outline;
        let place = Vicinity { centre: birth.position, outline, distance: -MERE_TOUCH };
        self.entities.any_near(place, &pattern.unless_on, |_| true)
    }
}

const NEIGHBORS: [[f32; 2]; 8] =
    [[-1.0, -1.0], [0.0, -1.0], [1.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]];

/// The angle of one of several that fan out over an arc.
fn fan(arc: Degrees, number: usize, count: usize) -> f32 {
    match count {
        1 => 0.0,
        _ if arc.0.abs() == 360.0 => fan_ring(number, count).0,
        _ => arc.0 * (number as f32 / (count - 1) as f32 - 0.5),
    }
}

/// A ring has no two ends, so its last member does not fall on its first.
fn fan_ring(number: usize, count: usize) -> Degrees {
    Degrees(360.0 * number as f32 / count as f32)
}
