//! The user's own files.

use mortar_engine::defs::Key;

use crate::support::*;

/// Scores a point in a level of one brick, and says what the start panel showed as the best before that.
fn best_before_a_win(sandbox: &Sandbox, packs: &[&str]) -> Option<String> {
    sandbox
        .pack("p", &[("levels/l.ron", r#"Level(mode: "classic:classic", things: [(kind: "last", at: (400, 400))])"#)]);
    let mut sitting = Sitting::with(sandbox, &[&["p"], packs].concat(), |_| {}).playing("p");
    sitting.tap(mortar_player::Button::Pause);
    sitting.click("Quit");
    let best = sitting.texts().into_iter().find(|text| text.starts_with("Best"));
    sitting.click("Start Game");
    sitting.key(Key::Space);
    sitting.wait(2.0);
    assert!(sitting.shows("Best 1"));
    best
}

#[test]
fn scores_made_with_different_patches_are_kept_apart() {
    let sandbox = Sandbox::new();
    let with_patch = |patch| {
        sandbox.pack("easy", &[("patches/p.ron", patch)]);
        best_before_a_win(&sandbox, &["easy"]).is_some()
    };
    assert_eq!(best_before_a_win(&sandbox, &[]), None);
    assert!(!with_patch(r#"Kind(patch: "ball", speed: 300)"#));
    assert!(with_patch(r#"Kind( patch: "ball", /* the same */ speed: 300.0 )"#));
    assert!(!with_patch(r#"Kind(patch: "ball", speed: 200)"#));
    assert_eq!(best_before_a_win(&sandbox, &[]).as_deref(), Some("Best 1"));
    let scores = sandbox.read("home/scores.ron");
    assert!(scores.contains(r#"fingerprint: "b4baebf06aa24a01""#), "stored scores depend on this: {scores}");
}

#[test]
fn a_file_in_a_newer_format_is_named_and_left_untouched() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scores.ron", "(format: 3, data: Novelty)");
    assert!(Sitting::new(&sandbox, &[]).shows("scores.ron: it is in format 3"));
    best_before_a_win(&sandbox, &[]);
    assert_eq!(sandbox.read("home/scores.ron"), "(format: 3, data: Novelty)");
    assert!(!sandbox.path("home/replays").exists(), "the replays that it lists are left too");
}

#[test]
fn unknown_fields_are_passed_over_and_missing_ones_have_their_defaults() {
    let sandbox = Sandbox::new();
    let table = r#"(board: (levels: ["p:l"], mood: Sunny), scores: [(points: 0.5, day: (2031, 4))])"#;
    sandbox.write("home/scores.ron", format!("(format: 1, data: (tables: [{table}], rival: Some([1])))"));
    assert_eq!(best_before_a_win(&sandbox, &[]).as_deref(), Some("Best 0"));
}

#[test]
fn a_campaign_and_a_level_with_one_id_have_scores_of_their_own() {
    let sandbox = Sandbox::new();
    on_a_trip(&sandbox);
    let campaign = r#"Campaign(name: "Namesake", rank: 100, levels: ["one", "two"])"#;
    sandbox.write("home/packs/trip/campaigns/one.ron", campaign);
    let mut sitting = Sitting::new(&sandbox, &[]);
    ["Namesake", "Levels", "1. One", "Practise"].into_iter().for_each(|label| sitting.click(label));
    sitting.win_level();
    assert!(sitting.shows("Best 1"));
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.click("Namesake");
    assert!(!sitting.shows("Best"));
}

#[test]
fn a_worse_run_in_another_running_game_does_not_replace_the_best_replay() {
    let sandbox = Sandbox::new();
    for (mut sitting, wins) in [(on_a_trip(&sandbox), 3), (on_a_trip(&sandbox), 1)] {
        sitting.click("Start Game");
        (0..wins).for_each(|_| sitting.win_level());
        sitting.game.quit();
    }
    let mut sitting = Sitting::new(&sandbox, &[]);
    sitting.click("Replays");
    assert!(sitting.shows("Score 3"), "{:?}", sitting.texts());
}

#[test]
fn a_damaged_file_is_set_aside() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scores.ron", "(format: 1, data: (best: [");
    best_before_a_win(&sandbox, &[]);
    assert_eq!(sandbox.read("home/scores.damaged-1"), "(format: 1, data: (best: [");
    assert!(best_before_a_win(&sandbox, &[]).is_some());
}

#[test]
fn running_copies_that_change_one_file_at_once_lose_none_of_the_changes() {
    let sandbox = Sandbox::new();
    let open = || {
        mortar_player::Stored::<Vec<u32>>::open(
            std::sync::Arc::new(mortar_game::desktop::Disk),
            sandbox.path("home/scores.ron"),
            1,
        )
    };
    std::thread::scope(|scope| {
        for copy in 0..4 {
            let mut stored = open();
            scope.spawn(move || (0..20).for_each(|n| stored.change(|all| all.push(copy * 20 + n)).unwrap()));
        }
    });
    let mut all = open().to_vec();
    all.sort();
    assert_eq!(all, Vec::from_iter(0..80));
}
