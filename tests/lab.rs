//! What the bot reports of a level.

use std::sync::Arc;

use mortar_engine::{Content, LevelReport, Outcome, Phase, Setup, Skill, Trial, Vec2};

use crate::support::{Sandbox, content_with};

const EASY: &str = r#"Level(mode: "classic:classic", legend: {'#': "red"}, grid: ["", "...######..."])"#;
/// The ball is fast, and the paddle short.
const HARD: &str = r#"Level(mode: "classic:classic", legend: {'#': "stone"}, grid: ["", "..########..", "..########.."],
    rules: [(on: Started, then: [Grant("hard")])])"#;
const SEALED: &str = r#"Level(mode: "classic:classic", legend: {'#': "red", 'w': "wall"},
    grid: ["wwww.....##.", "w##w........", "wwww........"])"#;
const FILES: [(&str, &str); 4] = [
    ("levels/easy.ron", EASY),
    ("levels/hard.ron", HARD),
    ("levels/sealed.ron", SEALED),
    ("statuses/hard.ron", r#"Status(affects: ["ball", "paddle"], scale: (speed: 1.15, size: 0.85))"#),
];

fn report(content: &Arc<Content>, level: &str, skill: Skill, runs: u32) -> LevelReport {
    let setup = Setup::level(content, content.find(level).unwrap());
    Trial::new(runs).play(content, &setup, skill, || ()).unwrap()
}

#[test]
fn levels_are_ranked_as_they_were_built_and_sealed_targets_are_marked() {
    let content = content_with(&FILES);
    let [easy, hard, sealed] =
        ["easy", "hard", "sealed"].map(|name| report(&content, &format!("test:{name}"), Skill::Average, 20));
    assert!(
        easy.win_rate() > hard.win_rate() && hard.win_rate() > sealed.win_rate(),
        "{} {}",
        easy.wins(),
        hard.wins()
    );
    assert!(easy.lives_lost() < hard.lives_lost() && easy.clear_seconds(0.5) < hard.clear_seconds(0.5));
    assert_eq!((sealed.wins(), sealed.clear_seconds(0.5), sealed.tail_share()), (0, None, None));
    let never_hit = |report: &LevelReport| {
        report.targets().into_iter().filter(|it| it.hit_in == 0).map(|it| it.at).collect::<Vec<_>>()
    };
    assert_eq!(never_hit(&sealed), [Vec2::new(112.0, 80.0), Vec2::new(176.0, 80.0)]);
    assert_eq!(never_hit(&easy), []);
    assert_eq!(report(&content, "test:sealed", Skill::Expert, 2).gave_up(), 2);

    // Balls are lost at the bottom.
    assert!(hard.attempts.iter().flat_map(|attempt| &attempt.losses).all(|at| at.y == 600.0));
    assert!(hard.attempts.iter().all(|attempt| attempt.outcome != Some(Outcome::Lost) || attempt.losses.len() >= 3));
}

#[test]
fn better_skills_do_better_in_every_genre() {
    let content = content_with(&FILES);
    for level in ["test:hard", "skywar:stage_6", "rocks:level_3"] {
        let [novice, average, expert] =
            [Skill::Novice, Skill::Average, Skill::Expert].map(|skill| report(&content, level, skill, 12));
        for (worse, better) in [(&novice, &average), (&average, &expert)] {
            assert!(
                worse.wins() <= better.wins() && worse.lives_lost() > better.lives_lost(),
                "{level}, {}",
                worse.skill
            );
        }
        assert_eq!(expert.wins(), 12, "{level}");
    }
}

#[test]
fn the_tail_and_what_is_hit_last_follow_from_when_targets_die() {
    let doomed = |second| {
        format!(r#"(kind: "red", at: ({}, 30), with: (rules: [(on: After({second}), then: [Destroy])])),"#, 60 * second)
    };
    let things: String = [1, 1, 2, 2, 3, 3, 4, 5, 6, 8].map(doomed).concat();
    let mode = r#"Mode(win: [NoneLeft("target")], counters: {"score": ()}, autoplay: (targets: ["target"]))"#;
    let content =
        content_with(&[("modes/m.ron", mode), ("levels/l.ron", &format!(r#"Level(mode: "m", things: [{things}])"#))]);
    let report = report(&content, "test:l", Skill::Expert, 1);
    assert_eq!(report.tail_share(), Some(0.25));
    assert!(report.targets().iter().all(|target| (target.lateness.unwrap() - target.at.x / 480.0).abs() < 0.01));
}

#[test]
fn the_bot_catches_pickups_and_shops_and_its_wins_can_be_replayed() {
    let report = report(&content_with(&[]), "base:errand_market", Skill::Average, 4);
    assert!(report.purchases() > 0.0);
    let win = report.won().last().unwrap();
    let playback = report.replay(win).play().finished();
    assert_eq!(
        (playback.run().phase(), playback.run().hash(), playback.out_of_sync()),
        (Phase::Over(Outcome::Won), win.hash, None)
    );
    assert!(playback.run().world().counter("catches") > 0.0);
}

#[test]
fn a_cancelled_trial_has_no_report() {
    let (content, trial) = (content_with(&FILES), Trial::new(100_000));
    let setup = Setup::level(&content, content.find("test:easy").unwrap());
    assert!(trial.play(&content, &setup, Skill::Expert, || trial.cancel()).is_none());
}

#[test]
fn the_report_is_the_same_on_one_thread_as_on_many_and_can_fail_a_build() {
    let sandbox = Sandbox::new();
    sandbox.pack("p", &FILES);
    let autoplay = |threads: &str, arguments: &str| {
        let mut command =
            sandbox.command("mortar", &format!("autoplay --pack p --json --runs 6 --skill novice,expert {arguments}"));
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        (output.status.code(), serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap())
    };
    let (status, json) = autoplay("1", "p");
    assert_eq!((Some(1), &json), (autoplay("7", "p --must-clear").0, &autoplay("7", "p").1));
    assert_eq!(
        (status, &json["uncleared"], json["levels"].as_array().unwrap().len()),
        (Some(0), &serde_json::json!(["p:sealed"]), 6)
    );
    assert_eq!(json["levels"][5]["never_hit"], serde_json::json!([[112, 80], [176, 80]]));
    assert_eq!(autoplay("2", "p:easy --must-clear").0, Some(0));
    assert!(
        autoplay("2", "skywar --difficulty nightmare").1["error"]
            .as_str()
            .unwrap()
            .contains("no difficulty `nightmare`")
    );
}
