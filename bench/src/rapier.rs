//! `rally` beside a general physics engine, which also handles rotation, mass and any shape, and so does more.

use std::sync::atomic::{AtomicUsize, Ordering};

use mortar_engine::{TICKS_PER_SECOND, World};
use rapier2d::prelude::*;

use crate::{measure::best_of, rally::scene};

const HASH: &str = "5703c8b74ee79451";

pub fn against_rally() -> f64 {
    const TICKS: u32 = 60;
    let mut ours = scene(100);
    let (mut theirs, contacts) = (twin_of(&ours.world), Contacts::default());
    let mut step_theirs = || (0..TICKS).for_each(|_| theirs.step_with_events(&(), &contacts));
    // The balls start in the order of their bricks, which would flatter both.
    for _ in 0..10 {
        ours.run(TICKS);
        step_theirs();
    }
    let [own, rapier] =
        best_of(10, [&mut || ours.run(TICKS), &mut step_theirs]).map(|took| took * 1e3 / f64::from(TICKS));
    let (balls, hits) = (ours.world.count("ball"), ours.world.counter("hits"));
    println!("  Mortar: {own:.3} ms a tick, {balls} balls, {hits} hits, {} events", ours.events);
    let begun = contacts.0.into_inner() as f64;
    println!("  rapier2d: {rapier:.3} ms a tick, {begun} contacts begun, which is {:.2} for each hit", begun / hits);
    assert!(balls == 10_000 && hits > 500_000.0 && begun > hits / 2.0, "the balls rebound in both");
    ours.expect_hash(HASH);
    rapier / own
}

/// The same bricks, walls and balls.
fn twin_of(world: &World) -> PhysicsWorld {
    let mut twin = PhysicsWorld::new();
    twin.gravity = Vector::ZERO;
    (twin.integration_parameters.dt, twin.integration_parameters.length_unit) = (1.0 / TICKS_PER_SECOND as f32, 50.0);
    let vector = |from: mortar_engine::Vec2| Vector::new(from.x, from.y);
    let elastic = |collider: ColliderBuilder| collider.restitution(1.0).friction(0.0);
    let field = vector(world.mode().field.0);
    let walls = [Vector::X, Vector::Y, -Vector::X, -Vector::Y].map(|side| (field / 2.0 + side * field, field));
    let bricks = world.tagged("brick").map(|brick| (vector(brick.position()), vector(brick.size())));
    for (at, size) in bricks.chain(walls) {
        twin.colliders.insert(elastic(ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).translation(at)));
    }
    let apart = InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(Group::GROUP_1);
    for ball in world.tagged("ball") {
        let body = RigidBodyBuilder::dynamic().translation(vector(ball.position())).linvel(vector(ball.velocity()));
        let collider = ColliderBuilder::ball(4.0).collision_groups(apart).active_events(ActiveEvents::COLLISION_EVENTS);
        twin.insert(body.lock_rotations().can_sleep(false).ccd_enabled(true), elastic(collider));
    }
    twin
}

#[derive(Default)]
struct Contacts(AtomicUsize);

impl EventHandler for Contacts {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.fetch_add(event.started().into(), Ordering::Relaxed);
    }

    fn handle_contact_force_event(&self, _: Real, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: Real) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
