//! What all entities of one kind, in one stage and under the same statuses, have in common.
//!
//! A profile is always worked out afresh from the definitions. Nothing is ever un-applied, so nothing can drift.

use std::mem::discriminant;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{HeldStatus, RuleKey, RuleOwner, Scenario, SharedStatuses, containment::is_self_contained, geometry};
use crate::defs::{
    Blocked, Changes, Edge, Edges, Expression, Id, Kind, Look, Motion, Orientation, Path, Rule, Seat, Seconds, Stats,
    Status, Step, Surface, TagSet, Trigger, Walk,
};
use crate::sim::math::{Figure, Obstacle, Outline, steepened};

/// Everything about an entity that decides its profile, given the world's statuses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    /// `None` for the world itself.
    pub kind: Option<Id<Kind>>,
    pub stage: Option<u32>,
    /// The placement whose own changes it has.
    pub placement: Option<u32>,
    /// Its personal statuses, with their stacks.
    pub statuses: SmallVec<[(Id<Status>, u32); 2]>,
    pub move_mode: MoveMode,
    /// The player who owns it.
    pub seat: Option<Seat>,
    /// Whether it has ever been set turning.
    pub rotates: bool,
    pub is_asleep: bool,
}

/// What moves an entity, besides the motions of its profile. The names are part of the snapshot's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MoveMode {
    #[default]
    Still,
    Free,
    OnPath,
    Attached,
}

#[derive(Debug, Default)]
pub struct Profile {
    pub tags: TagSet,
    pub stats: Stats,
    /// With a figure, a box that holds that.
    pub outline: Outline,
    pub figure: Option<Figure>,
    pub look: Look,
    pub motion: Vec<Motion>,
    pub edges: Edges,
    pub surface: Surface,
    pub rebounds_from: TagSet,
    /// The sine of the least angle from a line after a rebound, and that line.
    pub min_climb: f32,
    pub climbs_from: Orientation,
    pub blocked: Blocked,
    /// What it slides along. If there is any, that includes what it rebounds from.
    pub blocked_by: TagSet,
    /// These two are among its motions.
    pub walk: Option<Walk>,
    pub step: Option<Step>,
    /// Whether it is moved among what it is blocked by, and does not just coast or rebound.
    pub slides: bool,
    /// If it has these, its `edges` ignore those of the field.
    pub view_edges: Option<Edges>,
    pub wakes_within: Option<f32>,
    /// The tags that its `Touched` rules wait for.
    pub touches: TagSet,
    pub rules: Vec<(Trigger, RuleKey)>,
    pub timers: Vec<Timer>,
    /// Whether it takes part in the movement of a tick at all.
    pub moves: bool,
    pub move_mode: MoveMode,
    pub seat: Option<Seat>,
    pub rotates: bool,
    pub is_asleep: bool,
    /// Only the world has these.
    pub shared: SharedStatuses,
}

/// A rule that is looked at in every tick.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    pub rule: RuleKey,
    pub trigger: Trigger,
    /// In ticks, with the stats applied.
    pub period: u32,
    /// Gives the time in the place of that. Its clock then counts down to 1, and is 0 until a time has been worked out.
    pub computed: Option<Expression>,
    pub is_self_contained: bool,
}

/// One set of changes that applies, and how many times over.
struct Layer<'c> {
    changes: &'c Changes,
    stacks: u32,
    /// Whose rules come with it; the world's statuses keep theirs.
    owner: Option<RuleOwner>,
}

impl Profile {
    pub fn new(scenario: Scenario, shared: &[HeldStatus], traits: &Traits) -> Self {
        let Traits { move_mode, seat, rotates, is_asleep, .. } = *traits;
        let mut profile = Self { move_mode, seat, rotates, is_asleep, ..Self::default() };
        let mut owners = Vec::new();
        if let Some(id) = traits.kind {
            let (kind, layers) = (&scenario.content[id], layers(scenario, shared, id, traits));
            (profile.tags, profile.stats, profile.look) = (TagSet::of(&kind.tags), kind.stats, kind.look);
            (profile.motion, profile.edges, profile.surface) = (kind.motion.clone(), kind.edges, kind.surface.clone());
            profile.apply(&layers);
            for (union, tags) in &scenario.content.words.unions {
                profile.tags.set(*union, profile.tags.has_any(tags));
            }
            let path = traits.placement.and_then(|at| scenario.level.paths.get(scenario.placement(at)?.path?));
            (profile.outline, profile.figure) = geometry(kind.shape, scenario.lattice().cell.0, &profile.stats, path);
            profile.take_movement(scenario, kind, &layers);
            owners.extend([RuleOwner::Kind(id)].into_iter().chain(layers.iter().filter_map(|layer| layer.owner)));
        } else {
            profile.shared = SharedStatuses::new(scenario.content, shared);
        }
        let own = owners.len();
        owners.extend([RuleOwner::Mode, RuleOwner::Level]);
        owners.extend(shared.iter().filter(|held| traits.kind.is_none() || held.concerns(seat)).map(HeldStatus::owner));
        for (place, owner) in owners.into_iter().enumerate() {
            for (index, rule) in scenario.rules_of(owner).iter().enumerate() {
                if rule.of.map_or(place < own || traits.kind.is_none(), |tag| profile.tags.has(tag)) {
                    profile.add_rule(rule, RuleKey { owner, index: index as u32 }, || {
                        is_self_contained(rule, scenario, traits)
                    });
                }
            }
        }
        profile
    }

    pub fn listens_for(&self, trigger: Trigger) -> bool {
        self.rules.iter().any(|(on, _)| *on == trigger)
    }

    /// Its rules for a trigger that another lacks.
    pub fn rules_not_in(&self, other: &Self, trigger: Trigger) -> impl Iterator<Item = RuleKey> {
        let own = self.rules.iter().enumerate().filter(move |(_, (on, _))| *on == trigger);
        own.filter(|&(place, rule)| position_near(&other.rules, place, |it| it.1 == rule.1).is_none())
            .map(|(_, rule)| rule.1)
    }

    /// The place of a rule's timer, which is likely to be near this one.
    pub fn timer_of(&self, rule: RuleKey, likely: usize) -> Option<usize> {
        position_near(&self.timers, likely, |timer| timer.rule == rule)
    }

    /// Whether the player steers it.
    pub fn is_the_players(&self) -> bool {
        self.motion.iter().any(Motion::is_steered)
    }

    /// Whether it faces the way that it is steered, whatever its velocity.
    pub fn keeps_facing(&self) -> bool {
        self.is_the_players() || self.has_course()
    }

    pub fn has_course(&self) -> bool {
        self.walk.is_some() || self.step.is_some()
    }

    /// Whether it stops at, or rebounds from, something with these tags.
    #[inline]
    pub fn is_stopped_by(&self, tags: &TagSet) -> bool {
        self.rebounds_from.meets(tags) || self.slides && self.blocked_by.meets(tags)
    }

    /// What keeps the centre of another shape clear of one of its entities.
    #[inline]
    pub fn obstacle(&self, centre: Vec2, rotation: impl FnOnce() -> f32, mover: Outline) -> Obstacle<'_> {
        match &self.figure {
            None => Obstacle::of_outline(self.outline, centre, mover),
            Some(figure) => Obstacle::of_figure(figure, centre, rotation(), mover),
        }
    }

    /// A velocity after a rebound, turned away from the line that it must not crawl along.
    #[inline]
    pub fn steepened(&self, velocity: Vec2, normal: Vec2) -> Vec2 {
        let levelled = |vector| self.climbs_from.levelled(vector);
        levelled(steepened(levelled(velocity), levelled(normal), self.min_climb))
    }

    pub fn path(&self) -> Option<&Path> {
        self.motion.iter().find_map(|motion| match motion {
            Motion::Follow(path) => Some(path),
            _ => None,
        })
    }

    fn take_movement(&mut self, scenario: Scenario, kind: &Kind, layers: &[Layer]) {
        let changes = || layers.iter().rev().map(|layer| layer.changes);
        let bounce = changes().find_map(|it| it.bounce.as_ref()).unwrap_or(&kind.bounce);
        self.rebounds_from = TagSet::of(&bounce.off);
        (self.min_climb, self.climbs_from) = (libm::sinf(bounce.min_angle.0.to_radians()), bounce.away_from);
        self.blocked = changes().find_map(|it| it.blocked.as_ref()).unwrap_or(&kind.blocked).clone();
        self.moves = self.move_mode != MoveMode::Still || !self.motion.is_empty() || self.rotates;
        for motion in self.motion.iter().filter(|_| self.move_mode != MoveMode::Attached) {
            match *motion {
                Motion::Walk(walk) => self.walk = Some(walk),
                Motion::Step(step) => self.step = Some(step),
                _ => {}
            }
        }
        let is_blocked = self.walk.is_some() || !self.blocked.by.is_empty();
        self.slides = is_blocked && self.step.is_none() && self.move_mode != MoveMode::Attached;
        self.blocked_by = TagSet::of(&self.blocked.by);
        self.blocked_by.add_all(&self.rebounds_from);
        if scenario.camera().is_some() {
            self.wakes_within = kind.wakes_within.map(|distance| distance.0);
            if self.edges.of_view {
                let ignored = Edges {
                    left: Edge::Ignore,
                    right: Edge::Ignore,
                    top: Edge::Ignore,
                    bottom: Edge::Ignore,
                    of_view: false,
                };
                self.view_edges = Some(std::mem::replace(&mut self.edges, ignored));
            }
        }
    }

    fn apply(&mut self, layers: &[Layer]) {
        for Layer { changes, stacks, .. } in layers {
            self.stats.change(&changes.add, |stat, added| stat + added * *stacks as f32);
            changes.tags.iter().for_each(|&tag| self.tags.set(tag, true));
            self.look = self.look.under(&changes.look);
            self.motion.retain(|motion| changes.motion.iter().all(|new| discriminant(new) != discriminant(motion)));
            self.motion.extend_from_slice(&changes.motion);
        }
        for Layer { changes, stacks, .. } in layers {
            self.stats.change(&changes.scale, |stat, factor| {
                (0..*stacks).fold(stat, |stat, _| (stat * factor).clamp(-1e12, 1e12))
            });
            changes.untag.iter().for_each(|&tag| self.tags.set(tag, false));
        }
        layers.iter().for_each(|layer| self.stats.change(&layer.changes.set, |_, value| value));
        layers.iter().for_each(|layer| self.stats.change(&layer.changes.min, f32::max));
        layers.iter().for_each(|layer| self.stats.change(&layer.changes.max, f32::min));
        self.stats.clamp_to_ranges();
    }

    /// The ticks that a timed rule takes for it, given the rule's own time.
    pub fn period(&self, trigger: Trigger, time: Seconds) -> u32 {
        let ticks = time.ticks as f32 * if matches!(trigger, Trigger::Ready(_)) { self.stats.reload } else { 1.0 };
        let period = if self.stats.tempo > 0.0 { (ticks / self.stats.tempo).round() as u32 } else { u32::MAX };
        period.clamp(1, u32::MAX - 1)
    }

    fn add_rule(
        &mut self,
        &Rule { on: trigger, ref computed, .. }: &Rule,
        rule: RuleKey,
        is_self_contained: impl Fn() -> bool,
    ) {
        self.rules.push((trigger, rule));
        let time = match trigger {
            Trigger::Touched(tag) => return self.touches.set(tag, true),
            Trigger::Every(time) | Trigger::After(time) | Trigger::Ready(time) => time,
            Trigger::Whenever => Seconds::default(),
            _ => return,
        };
        let computed = computed.first().map(|&(_, expression)| expression);
        self.timers.push(Timer {
            rule,
            trigger,
            period: self.period(trigger, time),
            computed,
            is_self_contained: is_self_contained(),
        });
    }
}

fn layers<'c>(scenario: Scenario<'c>, shared: &[HeldStatus], id: Id<Kind>, traits: &Traits) -> Vec<Layer<'c>> {
    let (content, kind) = (scenario.content, &scenario.content[id]);
    let own = |changes, stacks, owner| Layer { changes, stacks, owner: Some(owner) };
    let placed =
        traits.placement.and_then(|at| Some(own(scenario.placement_changes(at)?, 1, RuleOwner::Placement(at))));
    let staged =
        traits.stage.and_then(|at| Some(own(&kind.stages.get(at as usize)?.changes, 1, RuleOwner::Stage(id, at))));
    // Statuses find entities by the tags they were made with, so that the order of statuses cannot matter.
    let mut tags = TagSet::of(&kind.tags);
    placed.iter().for_each(|layer| tags.add_all(&TagSet::of(&layer.changes.tags)));
    let shared = shared.iter().filter(|held| tags.has_any(&content[held.status].affects) && held.concerns(traits.seat));
    let shared = shared.map(|held| Layer { changes: &content[held.status].changes, stacks: held.stacks, owner: None });
    let personal = traits.statuses.iter().map(|&(id, stacks)| own(&content[id].changes, stacks, RuleOwner::Status(id)));
    placed.into_iter().chain(staged).chain(shared).chain(personal).collect()
}

/// Looks outwards from a place. Lists of rules and statuses change a little at a time, so that takes a step or two.
pub fn position_near<T>(list: &[T], likely: usize, is_wanted: impl Fn(&T) -> bool) -> Option<usize> {
    let likely = likely.min(list.len());
    let places = (0..list.len()).flat_map(|step| [likely + step, likely.wrapping_sub(step + 1)]);
    places.into_iter().find(|&place| list.get(place).is_some_and(&is_wanted))
}
