//! Looking at one entity from outside.

use glam::Vec2;

use super::World;
use crate::content::AsWord;
use crate::defs::{
    AnimationName, Condition, Expression, Id, Kind, Look, Motion, Seat, Stats, Surface, Tag, ValueType, Variable, Word,
};
use crate::sim::math::{Outline, TICK};
use crate::sim::space::EntityId;
use crate::sim::state::{Binding, Body, Context, HeldStatus, Profile};

/// One living entity, with its stage and all statuses applied.
#[derive(Clone, Copy)]
pub struct Entity<'w> {
    pub(super) world: &'w World,
    pub(super) id: EntityId,
    pub(super) body: Body,
    pub(super) profile: &'w Profile,
}

/// What the expressions of an entity's look come to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LookState {
    /// The animation that plays, if one is chosen.
    pub animation: Option<AnimationName>,
    /// The frame that shows, if one is chosen.
    pub frame: Option<i64>,
    /// Whether it is mirrored.
    pub flip: bool,
    /// In degrees, clockwise.
    pub angle: f32,
    /// Multiplies the size of its picture, if anything does.
    pub zoom: Option<f32>,
}

impl<'w> Entity<'w> {
    /// What events call it.
    #[inline]
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Its kind.
    pub fn kind(&self) -> Id<Kind> {
        self.world.entities.traits(self.id).kind.expect("only the world has no kind")
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.body.position
    }

    /// Its centre a share of the way from the last tick to this one, for drawing between ticks.
    #[inline]
    pub fn position_between_ticks(&self, share: f32) -> Vec2 {
        self.body.previous.lerp(self.body.position, share)
    }

    /// How fast it moves, in px/s.
    pub fn velocity(&self) -> Vec2 {
        self.body.velocity * self.profile.stats.tempo
    }

    /// The way it is heading, as a unit vector.
    pub fn facing(&self) -> Vec2 {
        self.world.entities.facing(self.id)
    }

    /// The width and height of its shape.
    pub fn size(&self) -> Vec2 {
        self.profile.outline.half() * 2.0
    }

    /// The radius of its shape's corners: 0 for a box, half its size for a circle.
    pub fn rounding(&self) -> f32 {
        self.profile.outline.radius
    }

    /// The distance between its outline and another's; negative if they overlap.
    pub fn gap_to(&self, other: &Entity) -> f32 {
        self.outline().plus(other.outline()).gap(self.position() - other.position())
    }

    /// The distance from its shape to a place; negative inside.
    pub fn distance_to(&self, place: Vec2) -> f32 {
        self.world.entities.obstacle(self.id, Outline::default()).gap(place)
    }

    /// How far it is turned, in degrees clockwise, a share of the way from the last tick to this one.
    pub fn rotation_between_ticks(&self, share: f32) -> f32 {
        self.world.entities.stance(self.id).turning.rotation_at(share)
    }

    /// The straight pieces of a slope, a capsule or a chain, from its position and turned as it is at that moment. Its
    /// shape is all that is within [`thickness`](Self::thickness) of them, or inside them.
    pub fn segments_between_ticks(&self, share: f32) -> impl Iterator<Item = [Vec2; 2]> + use<'w> {
        let rotation = self.rotation_between_ticks(share);
        self.profile.figure.iter().flat_map(move |figure| {
            let rotor = figure.rotor(rotation);
            figure.pieces.iter().flat_map(move |piece| {
                let count = if piece.len() > 2 { piece.len() } else { 1 };
                (0..count).map(move |at| [piece[at], piece[(at + 1) % piece.len()]].map(|corner| rotor.rotate(corner)))
            })
        })
    }

    /// The radius of a capsule or a chain.
    pub fn thickness(&self) -> f32 {
        self.profile.figure.as_ref().map_or(0.0, |figure| figure.radius)
    }

    /// The player who owns it.
    pub fn owner(&self) -> Option<Seat> {
        self.profile.seat
    }

    /// Whether it stands on something that it is blocked by.
    pub fn is_grounded(&self) -> bool {
        self.world.entities.stance(self.id).footing.is_grounded
    }

    /// The health that it has left.
    pub fn health(&self) -> f32 {
        (self.profile.stats.health - self.world.entities.record(self.id).damage_taken).max(0.0)
    }

    /// Its stats.
    pub fn stats(&self) -> &'w Stats {
        &self.profile.stats
    }

    /// How it is drawn.
    pub fn look(&self) -> &'w Look {
        &self.profile.look
    }

    /// How its look shows it now.
    pub fn look_state(&self) -> LookState {
        let (look, number) = (self.look(), |expression: Expression| self.world.compute(expression, self.id).x);
        LookState {
            animation: look.animation.map(|it| AnimationName::from_index(number(it) as usize)),
            frame: look.frame.map(|it| number(it).floor() as i64),
            flip: look.flip.is_some_and(|it| number(it) != 0.0),
            angle: look.angle.map_or(0.0, |it| (number(it) % 360.0) as f32),
            zoom: look.zoom.map(|it| number(it).clamp(0.0, 100.0) as f32),
        }
    }

    /// The value of one of its variables that is a number.
    pub fn number_variable(&self, variable: impl AsWord<Variable>) -> Option<f64> {
        let name = variable.find(self.world.content())?;
        Some(Binding::find(self.world.entities.variables(self.id), name, ValueType::Number)?.x)
    }

    /// Whether it has a tag.
    pub fn has(&self, tag: impl AsWord<Tag>) -> bool {
        tag.find(self.world.content()).is_some_and(|tag| self.profile.tags.has(tag))
    }

    /// Its tags.
    pub fn tags(&self) -> impl Iterator<Item = Tag> + use<'w> {
        let unions = &self.world.content().words.unions;
        self.profile.tags.iter().filter(|tag| unions.iter().all(|(union, _)| union != tag))
    }

    /// The seconds since it appeared.
    pub fn age(&self) -> f32 {
        (self.world.tick - self.world.entities.record(self.id).born) as f32 * TICK
    }

    /// Its place among its kind's `stages`, if it has reached one.
    pub fn stage(&self) -> Option<usize> {
        self.world.entities.traits(self.id).stage.map(|stage| stage as usize)
    }

    /// Its personal statuses.
    pub fn statuses(&self) -> &'w [HeldStatus] {
        &self.world.entities.record(self.id).statuses
    }

    /// The world's statuses that change it or give it rules.
    pub fn shared_statuses(&self) -> impl Iterator<Item = &'w HeldStatus> + use<'w> {
        let (content, tags) = (self.world.content(), &self.world.content()[self.kind()].tags);
        let seat = self.owner();
        self.world.statuses.iter().filter(move |held| held.concerns(seat)).filter(move |held| {
            let status = &content[held.status];
            let ruled =
                status.changes.rules.iter().flat_map(|rule| &rule.of).flat_map(|tag| content.words.members_of(tag));
            status.affects.iter().chain(ruled).any(|tag| tags.contains(tag))
        })
    }

    /// What it is attached to.
    pub fn parent(&self) -> Option<EntityId> {
        self.world.entities.record(self.id).parent
    }

    /// What it will leave behind when it dies.
    pub fn drop(&self) -> Option<Id<Kind>> {
        self.world.entities.record(self.id).drop
    }

    pub(crate) fn has_figure(&self) -> bool {
        self.profile.figure.is_some()
    }

    pub(crate) fn outline(&self) -> Outline {
        self.profile.outline
    }

    /// How it moves, with the statuses in force.
    pub fn motion(&self) -> &'w [Motion] {
        &self.profile.motion
    }

    pub(crate) fn surface(&self) -> &'w Surface {
        &self.profile.surface
    }

    pub(crate) fn is_the_players(&self) -> bool {
        self.profile.is_the_players()
    }

    pub(crate) fn moves(&self) -> bool {
        self.profile.moves
    }

    pub(crate) fn rebounds(&self) -> bool {
        !self.profile.rebounds_from.is_empty()
    }

    pub(crate) fn rebounds_from(&self, other: &Entity) -> bool {
        self.profile.rebounds_from.meets(&other.profile.tags)
    }

    pub(crate) fn meets(&self, conditions: &[Condition]) -> bool {
        self.world
            .query()
            .look(&self.world.dice, |query, tally| query.test_all(conditions, Context::of(self.id, None), tally))
    }
}
