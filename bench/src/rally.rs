//! Balls among unbreakable bricks.

use crate::scene::Scene;

/// `side` × `side` bricks, and a ball that starts beside each.
pub fn scene(side: usize) -> Scene {
    let (field, most) = ((side * 64, side * 48), 2 * side * side + 1);
    let mode = format!(
        r#"Mode(field: {field:?}, lattice: (cell: (64, 48)), max_entities: {most}, counters: {{"hits": ()}},
            rules: [(of: "brick", on: Started, then: [Spawn(kind: "ball", offset: (0, 16), scatter: 180)])])"#
    );
    let level = format!(r#"Level(mode: "mode", legend: {{'b': "brick"}}, grid: {:?})"#, vec!["b".repeat(side); side]);
    let ball = r#"Kind(tags: ["ball"], shape: Circle(4), speed: 400, bounce: (off: ["brick"], min_angle: 0),
        edges: (left: Bounce, right: Bounce, top: Bounce, bottom: Bounce),
        rules: [(on: Touched("brick"), then: [Add("hits", 1)])])"#;
    Scene::of(&[
        ("modes/mode.ron", &mode),
        ("levels/level.ron", &level),
        ("bricks/brick.ron", r#"Kind(tags: ["brick"], shape: Box(32, 16), health: 0)"#),
        ("actors/ball.ron", ball),
    ])
}
