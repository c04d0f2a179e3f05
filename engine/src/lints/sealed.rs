//! Targets that are walled in by solids that nothing can break.

use glam::{UVec2, Vec2};

use super::{Finding, StartedLevel};
use crate::{
    Diagnostic, Entity, Outcome,
    defs::{Condition, Effect, Kind, Rule, Status, Target, Trigger},
};

pub(super) fn check(started: &StartedLevel, findings: &mut Vec<Finding>) {
    let world = &started.world;
    let Some(seeker) = world.entities().find(|entity| entity.moves() && entity.rebounds()) else { return };
    // What jumps over walls makes any place reachable, for all that a lint can tell.
    if started.any_effect(&|effect| {
        matches!(effect, Effect::MoveTo(_) | Effect::MoveBy(..) | Effect::Do { .. }) || sets_place(effect)
    }) {
        return;
    }
    let walls: Vec<_> = world
        .entities()
        .filter(|other| seeker.rebounds_from(other) && !other.has_figure() && is_permanent(started, other, &seeker))
        .collect();
    if walls.is_empty() {
        return;
    }
    let mut map = Map::new(world.field(), seeker.size().min_element() / 2.0);
    for wall in &walls {
        // A little slack, so that a gap which only just fits is not called closed.
        map.around(wall, &seeker, -map.step / 2.0).for_each(|cell| map.cells[cell] = Ground::Wall);
    }
    map.flood(seeker.position());

    let must_go = |entity: &Entity| {
        let mut win = started.conditions(Outcome::Won).iter();
        win.any(|condition| matches!(*condition, Condition::NoneLeft(tag) if entity.has(tag)))
    };
    let is_cut_off = |target: &Entity| {
        let mut ground = map.around(target, &seeker, -map.step / 2.0).peekable();
        ground.peek().is_some() && ground.all(|cell| map.cells[cell] != Ground::Reached)
    };
    let places: Vec<_> =
        world.entities().filter(|e| !e.moves() && must_go(e) && is_cut_off(e)).map(|e| e.position()).collect();
    let Some(&first) = places.first() else { return };
    let subject = if places.len() == 1 {
        "this target is".into()
    } else {
        format!("this and {} more targets are", places.len() - 1)
    };
    let diagnostic =
        Diagnostic::warning(&started.source_of(first), format!("{subject} sealed off by unbreakable solids"))
            .with_help("open a gap, or make sure that a pickup or a blast can get through");
    findings.push(Finding { diagnostic, places });
}

/// Whether nothing in the level as it starts can remove a solid or get through it.
fn is_permanent(started: &StartedLevel, solid: &Entity, seeker: &Entity) -> bool {
    let kind: &Kind = &started.content[solid.kind()];
    let unbreakable = solid.stats().health == 0.0 || solid.stats().armor >= seeker.stats().damage;
    let acts = |rule: &Rule| rule.on != Trigger::Died && changes_itself(&rule.then);
    let can_be_opened = || {
        started
            .content
            .all::<Status>()
            .map(|id| &started.content[id])
            .any(|status| !status.changes.untag.is_empty() && status.affects.iter().any(|&tag| solid.has(tag)))
    };
    unbreakable && !solid.moves() && solid.surface().only.is_empty() && !kind.rules.iter().any(acts) && !can_be_opened()
}

fn sets_place(effect: &Effect) -> bool {
    matches!(effect, Effect::Let(Target::X | Target::Y | Target::Position, _))
}

fn changes_itself(effects: &[Effect]) -> bool {
    effects.iter().any(|effect| match effect.word() {
        Effect::Destroy
        | Effect::Remove
        | Effect::Become(_)
        | Effect::Let(..)
        | Effect::Do { .. }
        | Effect::Grant(_)
        | Effect::Launch(_)
        | Effect::SetVelocity(..) => true,
        Effect::If { then, otherwise, .. } => changes_itself(then) || changes_itself(otherwise),
        _ => false,
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Open,
    Wall,
    Reached,
}

/// The places that the seeker's centre could take, sampled on a grid.
struct Map {
    step: f32,
    size: UVec2,
    cells: Vec<Ground>,
}

impl Map {
    fn new(field: Vec2, radius: f32) -> Self {
        let step = (radius / 2.0).max(field.max_element() / 2048.0);
        let size = (field / step).as_uvec2() + 1;
        Self { step, size, cells: vec![Ground::Open; size.element_product() as usize] }
    }

    fn cell(&self, place: Vec2) -> UVec2 {
        (place / self.step).round().as_uvec2().min(self.size - 1)
    }

    /// The cells in which the seeker would be within a distance of an entity.
    fn around(&self, entity: &Entity, seeker: &Entity, distance: f32) -> impl Iterator<Item = usize> + use<> {
        let (outline, centre, step, width) =
            (entity.outline().plus(seeker.outline()), entity.position(), self.step, self.size.x);
        let (from, to) = (self.cell(centre - outline.half()), self.cell(centre + outline.half()));
        let cells = (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| UVec2::new(x, y)));
        cells
            .filter(move |cell| outline.gap(cell.as_vec2() * step - centre) < distance)
            .map(move |cell| (cell.y * width + cell.x) as usize)
    }

    fn flood(&mut self, start: Vec2) {
        let mut frontier = vec![self.cell(start)];
        while let Some(cell) = frontier.pop() {
            let ground = &mut self.cells[(cell.y * self.size.x + cell.x) as usize];
            if *ground == Ground::Open {
                *ground = Ground::Reached;
                let steps = [UVec2::X, UVec2::Y].into_iter();
                frontier.extend(steps.flat_map(|step| [cell.saturating_sub(step), (cell + step).min(self.size - 1)]));
            }
        }
    }
}
