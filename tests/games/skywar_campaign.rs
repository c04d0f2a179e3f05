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
    for (number, mut game) in stages() {
        game.wait_until(400.0, Playthrough::is_over);
        assert_eq!(game.run.phase(), Phase::Over(Outcome::Lost), "stage {number}");
    }
}

#[test]
fn the_bot_wins_every_stage_by_killing_its_own_boss() {
    for ((number, mut game), (boss, _)) in stages().zip(BOSSES) {
        game.autoplay_until(240.0, Playthrough::is_over);
        assert_eq!(game.run.phase(), Phase::Over(Outcome::Won), "stage {number}");
        assert_eq!(game.deaths(&format!("skywar:{boss}")), 1);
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
        let game = Playthrough { run: Run::new(content.clone(), setup), input: Input::default(), events: Vec::new() };
        let shot = game.the("enemy_shot");
        [shot.stats().damage, shot.velocity().length().round(), game.the("boss").health()]
    });
    assert_eq!(middle, [20.0, 200.0, 260.0]);
    assert!((0..3).all(|stat| easy[stat] < middle[stat] && middle[stat] < hard[stat]), "{easy:?} {hard:?}");
}

#[test]
fn every_boss_shoots_in_each_of_its_phases() {
    let mut looks = HashSet::new();
    for (mut game, (boss, parts)) in duels(BOSSES.map(|(boss, _)| boss)).into_iter().zip(BOSSES) {
        assert_eq!(game.count("boss_part"), parts, "{boss}");
        let (mut phases, mut own_looks) = (0, HashSet::new());
        while game.count("boss") == 1 {
            let phase = game.the("boss").stage();
            own_looks.insert(game.the("boss").look().sprite);
            game.wait_until(8.0, |game| {
                game.world().tagged("enemy_shot").any(|shot| shot.age() < 0.02 && game.kind_of(&shot) != "skywar:comet")
            });
            while game.world().tagged("boss").any(|boss| boss.stage() == phase) {
                game.press("bomb");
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
        let mut game = Playthrough::on(&content, "test:level", 1);
        game.wait(2.9);
        let (parts, middle) = (game.count("boss_part"), game.the("boss").position());
        assert!(parts > 0 && game.world().tagged("boss_part").all(|part| part.position().distance(middle) < 140.0));
        game.wait(0.2);
        assert_eq!((game.count("boss_part"), game.deaths(&format!("skywar:{part}"))), (0, parts));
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
    for (mut game, (_, weapon)) in duels(weapons.map(|(enemy, _)| enemy)).into_iter().zip(weapons) {
        let weapon = format!("skywar:{weapon}");
        game.wait_until(6.0, |game| game.world().entities().any(|entity| game.kind_of(&entity) == weapon));
        assert!(game.world().tagged("enemy_shot").all(|shot| shot.look().layer >= Some(8)));
        game.wait_until(25.0, |game| game.count("hostile") == 0);
    }
}

#[test]
fn top_speed_doubles_points() {
    let mut game = Playthrough::level(
        r#"Level(mode: "skywar:skywar", spawners: [(kind: "skywar:mite", at: (400, 0), start: 3)])"#,
    );
    game.input = game.holding("gas");
    game.input = game.holding("fire");
    game.wait_until(5.0, |game| game.deaths("skywar:mite") == 1);
    assert_eq!(game.counter("score"), 10.0);
}
