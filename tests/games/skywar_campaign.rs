//! Sky War beyond its numbered rules: its balance, difficulties, enemies and bosses.

use std::collections::HashSet;

use mortar_engine::{Input, Outcome, Phase, Run, Setup};

use crate::support::{Playthrough, content_with};

/// Each boss, and how many parts it arrives with.
const BOSSES: [(&str, usize); 8] = [
    ("matriarch", 0),
    ("ember_dragon", 0),
    ("dreadnought", 2),
    ("hive", 0),
    ("frost_dragon", 4),
    ("watcher", 4),
    ("kraken", 2),
    ("void_dragon", 0),
];

fn stages() -> impl Iterator<Item = (usize, Playthrough)> {
    (1..=8).map(|number| (number, Playthrough::of(&format!("skywar:stage_{number}"), 1)))
}

/// One enemy above a ship that heals at once. Pressing Bomb wounds a boss by 20.
fn duels<const N: usize>(kinds: [&str; N]) -> [Playthrough; N] {
    let level = |kind| {
        let text = format!(
            r#"Level(
                mode: "skywar:skywar",
                things: [(kind: "skywar:{kind}", at: (300, 20))],
                rules: [
                    (of: "player", on: Hurt, then: [Heal(100)]),
                    (of: "boss", on: Pressed("bomb"), then: [Damage(20)]),
                ],
            )"#
        );
        (format!("levels/{kind}.ron"), text)
    };
    let files = kinds.map(level);
    let content = content_with(&files.each_ref().map(|(path, text)| (path.as_str(), text.as_str())));
    kinds.map(|kind| Playthrough::on(&content, &format!("test:{kind}"), 1))
}

#[test]
fn an_idle_player_loses_every_stage() {
    for (number, mut trial) in stages() {
        trial.wait_until(400.0, Playthrough::is_over);
        assert_eq!(trial.run.phase(), Phase::Over(Outcome::Lost), "stage {number}");
    }
}

#[test]
fn the_bot_wins_every_stage_by_killing_its_own_boss() {
    for ((number, mut trial), (boss, _)) in stages().zip(BOSSES) {
        trial.autoplay_until(240.0, Playthrough::is_over);
        assert_eq!(trial.run.phase(), Phase::Over(Outcome::Won), "stage {number}");
        assert_eq!(trial.deaths(&format!("skywar:{boss}")), 1);
    }
}

#[test]
fn difficulty_scales_stats_and_the_usual_one_leaves_them_alone() {
    let level = r#"Level(mode: "skywar:skywar", things: [(kind: "skywar:matriarch"), (kind: "skywar:orb")])"#;
    let content = content_with(&[("levels/level.ron", level)]);
    let usual = Setup::find(&content, "skywar:skywar").unwrap().remove(0);
    assert_eq!(usual.difficulty, 1);
    let [easy, middle, hard] = [0, 1, 2].map(|difficulty| {
        let mut setup = usual.clone();
        (setup.levels, setup.difficulty) = (vec![content.find("test:level").unwrap()], difficulty);
        let trial = Playthrough { run: Run::new(content.clone(), setup), input: Input::default(), events: Vec::new() };
        let shot = trial.the("enemy_shot");
        [shot.stats().damage, shot.velocity().length().round(), trial.the("boss").health()]
    });
    assert_eq!(middle, [20.0, 200.0, 260.0]);
    assert!((0..3).all(|stat| easy[stat] < middle[stat] && middle[stat] < hard[stat]), "{easy:?} {hard:?}");
}

#[test]
fn every_boss_shoots_in_each_of_its_phases() {
    let mut looks = HashSet::new();
    for (mut trial, (boss, parts)) in duels(BOSSES.map(|(boss, _)| boss)).into_iter().zip(BOSSES) {
        assert_eq!(trial.count("boss_part"), parts, "{boss}");
        let (mut phases, mut own_looks) = (0, HashSet::new());
        while trial.count("boss") == 1 {
            let phase = trial.the("boss").stage();
            own_looks.insert(trial.the("boss").look().sprite);
            trial.wait_until(8.0, |trial| {
                trial
                    .world()
                    .tagged("enemy_shot")
                    .any(|shot| shot.age() < 0.02 && trial.kind_of(&shot) != "skywar:comet")
            });
            while trial.world().tagged("boss").any(|boss| boss.stage() == phase) {
                trial.press("bomb");
            }
            phases += 1;
        }
        assert!(phases >= 3 && own_looks.len() == 2 && looks.is_disjoint(&own_looks), "{boss}");
        looks.extend(own_looks);
    }
}

#[test]
fn parts_follow_their_boss_and_die_with_it() {
    // The mode's own sweep after a boss would hide a part that was left behind, so this one has none.
    let mode = r#"Mode(rules: [(of: "boss", on: After(3), then: [Destroy])])"#;
    for (boss, part) in [("dreadnought", "turret"), ("frost_dragon", "crystal"), ("watcher", "eye"), ("kraken", "claw")]
    {
        let level = format!(r#"Level(mode: "test:bare", things: [(kind: "skywar:{boss}", at: (400, 0))])"#);
        let content = content_with(&[("modes/bare.ron", mode), ("levels/level.ron", &level)]);
        let mut trial = Playthrough::on(&content, "test:level", 1);
        trial.wait(2.9);
        let (parts, middle) = (trial.count("boss_part"), trial.the("boss").position());
        assert!(parts > 0 && trial.world().tagged("boss_part").all(|part| part.position().distance(middle) < 140.0));
        trial.wait(0.2);
        assert_eq!((trial.count("boss_part"), trial.deaths(&format!("skywar:{part}"))), (0, parts));
    }
}

#[test]
fn enemies_have_their_own_weapons_and_all_leave_in_the_end() {
    let weapons = [
        ("escort", "orb"),
        ("sniper", "lance"),
        ("spinner", "orb"),
        ("splitter", "cluster"),
        ("miner", "mine"),
        ("mine", "orb"),
        ("phantom", "hook_left"),
        ("carrier", "mite"),
    ];
    for (mut trial, (_, weapon)) in duels(weapons.map(|(enemy, _)| enemy)).into_iter().zip(weapons) {
        let weapon = format!("skywar:{weapon}");
        trial.wait_until(6.0, |trial| trial.world().entities().any(|entity| trial.kind_of(&entity) == weapon));
        assert!(trial.world().tagged("enemy_shot").all(|shot| shot.look().layer >= Some(8)));
        trial.wait_until(25.0, |trial| trial.count("hostile") == 0);
    }
}

#[test]
fn top_speed_doubles_points() {
    let mut trial = Playthrough::level(
        r#"Level(mode: "skywar:skywar", spawners: [(kind: "skywar:mite", at: (400, 0), start: 3)])"#,
    );
    trial.input = trial.holding("gas");
    trial.input = trial.holding("fire");
    trial.wait_until(5.0, |trial| trial.deaths("skywar:mite") == 1);
    assert_eq!(trial.counter("score"), 10.0);
}
