//! Travel from cell to cell, finding ways, taking turns and undoing them.

use mortar_engine::{Input, Vec2, World};

use crate::support::*;

const KINDS: Files = &[
    ("bricks/wall.ron", r#"Kind(tags: ["wall"])"#),
    ("actors/goal.ron", r#"Kind(tags: ["goal"], shape: Circle(2))"#),
    (
        "actors/piece.ron",
        r#"Kind(shape: Circle(8), speed: 384, blocked: (by: ["wall", "box"]), edges: (left: Wrap, right: Wrap))"#,
    ),
    (
        "actors/runner.ron",
        r#"Kind(like: "piece", tags: ["hero"], heading: 90, motion: [Step(x: "x", y: "y", keeps_going: true)])"#,
    ),
    ("actors/porter.ron", r#"Kind(like: "piece", tags: ["hero"], motion: [Step(x: "x", y: "y", pushes: "box")])"#),
    ("actors/box.ron", r#"Kind(like: "piece", tags: ["box"], speed: 0, motion: [Step()])"#),
    (
        "actors/chaser.ron",
        r#"Kind(like: "piece", tags: ["chaser"], motion: [Step(keeps_going: true)], rules: [
            (on: Started, then: [Signal("think")]), (on: Arrived, then: [Signal("think")]),
            (on: Signal("think"), then: [Let("course", "way_to(first('goal').position)"), Set("m", "steps_to(first('goal').position)")])])"#,
    ),
];
/// The ticks from one cell to the next.
const STEP: u32 = 10;

fn maze(grid: &[&str], mode: &str) -> World {
    let legend = r#"{'#': "wall", 'x': "goal", 'R': "runner", '@': "porter", 'B': "box", 'C': "chaser"}"#;
    tiled(
        &format!("field: ({}, {}), {mode}", 32 * grid[0].len(), 32 * grid.len()),
        &format!("legend: {legend}, grid: {grid:?}"),
        KINDS,
    )
}

fn cell(world: &World, tag: &str) -> [f32; 2] {
    (the(world, tag).position() / 32.0 - Vec2::splat(0.5)).to_array().map(|part| (part * 100.0).round() / 100.0)
}

fn tap(world: &mut World, input: Input) {
    hold(world, input, 1);
    hold(world, Input::default(), STEP + 2);
}

#[test]
fn a_turn_that_is_asked_for_early_is_taken_at_the_corner_at_an_even_pace() {
    let mut world = maze(&["######", "#R...#", "###.##", "###.##", "######"], "");
    hold(&mut world, Input::default(), 3);
    hold(&mut world, push(0.0, 1.0), 1);
    hold(&mut world, Input::default(), 3 * STEP + 1);
    assert_eq!(cell(&world, "hero"), [3.0, 2.5]);
    hold(&mut world, push(0.0, -1.0), 5);
    assert_eq!(cell(&world, "hero"), [3.0, 2.0], "it turns back at once");
    hold(&mut world, Input::default(), 60);
    assert_eq!(cell(&world, "hero"), [3.0, 1.0]);
}

#[test]
fn a_tunnel_wraps_and_a_chaser_takes_it() {
    let mut world = maze(&["#######", ".x.#.C.", "#######"], "");
    assert_eq!(world.counter("m"), 3.0);
    hold(&mut world, Input::default(), 3 * STEP);
    assert_eq!(cell(&world, "chaser"), [1.0, 1.0]);
}

#[test]
fn ways_go_round_walls_break_ties_in_order_and_end_as_near_as_they_can() {
    let first_step = |grid: &[&str]| {
        let mut world = maze(grid, "");
        let (before, steps) = (cell(&world, "chaser"), world.counter("m"));
        hold(&mut world, Input::default(), STEP);
        ([0, 1].map(|axis| cell(&world, "chaser")[axis] - before[axis]), steps)
    };
    assert_eq!(first_step(&["#####", "#...#", "#C#x#", "#...#", "#####"]), ([0.0, -1.0], 4.0));
    assert_eq!(first_step(&["#####", "#.C.#", "#.#.#", "#.x.#", "#####"]), ([-1.0, 0.0], 4.0));
    assert_eq!(first_step(&["#######", "#.C.#x#", "#######"]), ([1.0, 0.0], 0.0), "-1, which a counter holds as 0");
}

#[test]
fn one_box_is_pushed_in_step_but_not_two_and_not_into_a_wall() {
    let mut world = maze(&["######", "#@B..#", "#BB..#", "#B...#", "#....#", "######"], "");
    for _ in 0..3 * STEP {
        hold(&mut world, push(1.0, 0.0), 1);
        assert!((cell(&world, "box")[0] - cell(&world, "hero")[0] - 1.0).abs() < 0.011);
    }
    assert_eq!((cell(&world, "hero"), cell(&world, "box")), ([3.0, 1.0], [4.0, 1.0]));
    let mut two = maze(&["######", "#@BB.#", "######"], "");
    tap(&mut two, push(1.0, 0.0));
    assert_eq!(cell(&two, "hero"), [1.0, 1.0]);
}

const TURNS: &str = r#"takes_turns: true, rules: [(on: Turn, then: [Add("n", 1)]), (on: Pressed("a"), then: [Undo])]"#;

#[test]
fn in_turns_others_wait_for_the_player_and_take_one_step_for_each_move() {
    let mut world = maze(&["#########", "#@......#", "#########", "#C.....x#", "#########"], TURNS);
    hold(&mut world, Input::default(), 100);
    tap(&mut world, push(0.0, 1.0));
    assert_eq!((cell(&world, "chaser"), world.counter("n")), ([1.0, 3.0], 0.0), "a bump is no move");
    // The second tap comes while the first is under way.
    [push(1.0, 0.0), Input::default(), push(1.0, 0.0)].into_iter().for_each(|input| hold(&mut world, input, 2));
    hold(&mut world, Input::default(), 100);
    assert_eq!((cell(&world, "hero"), cell(&world, "chaser"), world.counter("n")), ([3.0, 1.0], [3.0, 3.0], 2.0));
}

#[test]
fn each_move_is_undone_whole_also_after_a_save() {
    let mut world = maze(&["#######", "#@B...#", "#######"], TURNS);
    (0..3).for_each(|_| tap(&mut world, push(1.0, 0.0)));
    let mut world = saved_and_restored(&world);
    for moves in [2.0f32, 1.0, 0.0, 0.0] {
        tap(&mut world, Input::default().holding(0));
        assert_eq!(
            (cell(&world, "hero")[0], cell(&world, "box")[0], world.counter("n")),
            (1.0 + moves, 2.0 + moves, f64::from(moves))
        );
    }
}
