//! The search for a win.

use mortar_engine::{Outcome, Replay, Run, SolveReport, solve};

use crate::support::*;

const KINDS: Files = &[
    ("bricks/wall.ron", r#"Kind(tags: ["wall"])"#),
    ("bricks/door.ron", r#"Kind(tags: ["wall", "door"])"#),
    ("bricks/mark.ron", r#"Kind(tags: ["mark"])"#),
    (
        "pickups/key.ron",
        r#"Kind(shape: Circle(6), rules: [(on: Touched("hero"), then: [For(All("door"), [Remove]), Remove])])"#,
    ),
    ("pickups/goal.ron", r#"Kind(tags: ["goal"], shape: Circle(6), rules: [(on: Touched("hero"), then: [Remove])])"#),
    ("actors/crate.ron", r#"Kind(tags: ["crate"], motion: [Step()], blocked: (by: ["wall", "crate"]))"#),
    (
        "actors/pusher.ron",
        r#"Kind(speed: 640, motion: [Step(x: "x", y: "y", pushes: "crate")], blocked: (by: ["wall", "crate"]))"#,
    ),
    (
        "actors/walker.ron",
        r#"Kind(tags: ["hero"], shape: Box(20, 28), speed: 220, motion: [Walk(axis: "x", jump: "a")], blocked: (by: ["wall"]))"#,
    ),
];

fn level(mode: &str, rows: &[&str]) -> Run {
    let legend = r#"{'#': "wall", 'D': "door", 'x': "mark", 'k': "key", 'G': "goal", 'C': "crate", 'P': "pusher", 'W': "walker"}"#;
    tiled_run(mode, &format!("legend: {legend}, grid: {rows:?}"), KINDS, 1)
}

/// Bounded by the work done, and not by the clock.
fn search(run: &Run, most_ticks: u64) -> SolveReport {
    solve(run.world().content(), run.setup(), |progress| progress.ticks < most_ticks)
}

#[track_caller]
fn assert_verifies(search: &SolveReport) {
    let playback = Replay::from_bytes("win".as_ref(), &search.replay.to_bytes().unwrap(), search.world().content())
        .unwrap()
        .play()
        .finished();
    assert_eq!((search.is_solved(), playback.run().world().outcome()), (true, Some(Outcome::Won)));
    assert_eq!((playback.out_of_sync(), search.progress.share_done), (None, 1.0));
}

const REACHING: &str = r#"win: ["not any('goal')"], lose: ["not any('hero')"]"#;

#[test]
fn a_walker_fetches_a_key_from_behind_and_leaps_a_pit() {
    let run =
        level(REACHING, &["#k.............D..#", "##.............D..#", "#......W.......D.G#", "##########..#######"]);
    let found = search(&run, 20_000_000);
    assert_verifies(&found);
    assert!(found.route.iter().any(|at| at.x < 80.0) && found.route.last().unwrap().x > 520.0);
}

#[test]
fn crates_are_pushed_the_long_way_round() {
    let mode = r#"takes_turns: true, win: ["not any(where('crate', not any(at('mark', each.position))))"]"#;
    assert_verifies(&search(
        &level(mode, &["#########", "#x...#..#", "#.C..C..#", "#xP..#..#", "#.......#", "#########"]),
        20_000_000,
    ));
}

#[test]
fn without_a_win_it_stops_when_told_and_shows_how_far_it_got() {
    let run = level(REACHING, &["#########", "#G.W.G#G#", "#########"]);
    let found = search(&run, 200_000);
    assert!(!found.is_solved() && (200_000..400_000).contains(&found.progress.ticks));
    assert!((0.6..0.7).contains(&found.progress.share_done), "{:?}", found.progress);
    assert_eq!((found.world().count("goal"), found.world().unmet_win_conditions().len()), (1, 1));
}

#[test]
fn a_search_takes_no_way_on_which_a_move_is_undone() {
    let mode = r#"takes_turns: true, win: ["m == 1 and time > 0.2"], rules: [(on: Pressed("a"), when: ["n > 0"], then: [Set("m", 1), Undo]), (on: Turn, then: [Add("n", 1)])]"#;
    let found = search(&level(mode, &["####", "#P.#", "####"]), 300_000);
    assert!(!found.is_solved() && found.progress.share_done < 1.0);
}
