//! The thirteen rules of Sky War, on the shipped pack. The second is among the pack's own tests.

use mortar_engine::{
    Event, Input, Outcome, Phase, TICKS_PER_SECOND, Vec2,
    defs::{Cue, Key, Kind, Level, PadButton, Stick},
};

use crate::support::Playthrough;

const START: Vec2 = Vec2::new(400.0, 552.0);
const ALIENS: [&str; 6] = ["drifter", "darter", "lancer", "stinger", "weaver", "brute"];
/// Keeps the ship out of tests that only watch the aliens.
const NO_SHIP: &str = r#"(of: "player", on: Started, then: [Remove])"#;

/// The ship in an empty sky, and whatever these fields add.
fn sky(fields: &str) -> Playthrough {
    Playthrough::level(&format!(r#"Level(mode: "skywar:skywar", {fields})"#))
}

/// A shipped stage with these fields changed.
fn stage(number: usize, fields: &str) -> Playthrough {
    Playthrough::level(&format!(r#"Level(like: "skywar:stage_{number}", {fields})"#))
}

/// A spawner that puts something on the ship's starting place, once a second from `start`.
fn onto_ship(kind: &str, start: f32, times: u32) -> String {
    format!(r#"(kind: "skywar:{kind}", at: (400, 545), start: {start}, times: {times})"#)
}

/// A placement of an alien that stays where it is put.
fn hovering(kind: &str, x: f32, y: f32) -> String {
    format!(r#"(kind: "skywar:{kind}", at: ({x}, {y}), with: (rules: [(on: Started, then: [SetVelocity(0, 0)])]))"#)
}

fn spawns(game: &Playthrough, kind: &str) -> usize {
    let wanted = game.world().content().find(&format!("skywar:{kind}")).unwrap();
    game.events.iter().filter(|event| matches!(event, Event::Spawned { kind, .. } if *kind == wanted)).count()
}

fn cues(game: &Playthrough) -> impl Iterator<Item = &Cue> {
    game.events.iter().filter_map(|event| match event {
        Event::Cue(cue, _) => Some(&game.world().content()[*cue]),
        _ => None,
    })
}

fn heard(game: &Playthrough, sound: &str) -> bool {
    let sound = game.world().content().find(sound).unwrap();
    cues(game).any(|cue| cue.sound == Some(sound))
}

/// What holding Fire for three seconds would shoot.
fn shots_in_3_s(game: &Playthrough) -> usize {
    let mut game = Playthrough { input: game.holding("fire"), events: Vec::new(), ..game.clone() };
    game.wait(3.0);
    spawns(&game, "player_shot") + spawns(&game, "heavy_shot")
}

#[track_caller]
fn assert_near(value: f32, wanted: f32, slack: f32) {
    assert!((value - wanted).abs() <= slack, "{value} is not within {slack} of {wanted}");
}

/// Asserts that many draws are uniform over a range: none outside it, and a quarter in each quarter.
#[track_caller]
fn assert_uniform(values: &[f32], least: f32, most: f32) {
    let shares: Vec<_> = values.iter().map(|value| (value - least) / (most - least)).collect();
    assert!(shares.iter().all(|share| (-0.001..=1.001).contains(share)), "some lie outside {least}..{most}");
    for quarter in 0..4 {
        let inside = shares.iter().filter(|share| (*share * 4.0) as usize == quarter).count();
        assert_near(inside as f32 / values.len() as f32, 0.25, 0.05);
    }
}

#[test]
fn rule_01_backdrop_and_stars_scroll_at_different_rates() {
    for number in 1..=8 {
        let game = Playthrough::of(&format!("skywar:stage_{number}"), 1);
        let (world, content) = (game.world(), game.world().content());
        let [sky, stars] = content[world.level()].backdrop_in(world.mode()) else { panic!("not two layers") };
        assert_eq!(world.mode().field.0, Vec2::new(800.0, 600.0));
        assert_eq!(content.about(stars.sprite).id, "skywar:stars");
        assert!(0.0 < sky.speed.0 && sky.speed.0 < stars.speed.0);
        assert_eq!([sky.speed_counter, stars.speed_counter], [content.word("scroll"); 2]);
    }
}

#[test]
fn rule_03_ship_moves_sideways_within_the_field_and_shoots() {
    for (push, edge) in [(-1.0, 0.0), (1.0, 800.0)] {
        let mut game = sky("");
        assert_eq!(game.the("player").position(), START);
        game.input = game.pushing("move", push);
        game.wait(1.0);
        assert_near(game.the("player").position().distance(START + Vec2::X * 300.0 * push), 0.0, 0.1);
        game.wait(2.0);
        let ship = game.the("player");
        assert_near(ship.position().x + push * ship.size().x / 2.0, edge, 0.1);
        assert_eq!(game.count("player_shot"), 0);
        game.press("fire");
        assert!(game.the("player_shot").velocity().y < 0.0);
    }
}

#[test]
fn rule_04_every_device_is_bound_and_every_control_works() {
    let mut game = sky(r#"rules: [(on: Started, then: [Set("bombs", 1)])]"#);
    let world = game.world();
    let action = |name| &world.mode().actions[world.action(name).unwrap()].1;
    for (name, key, label) in [("fire", Key::Space, "Fire"), ("gas", Key::Up, "Gas"), ("bomb", Key::X, "Bomb")] {
        assert!(action(name).keys.contains(&key) && !action(name).pad.is_empty());
        assert_eq!(action(name).touch.as_ref().unwrap().label, label);
    }
    let axis = &world.mode().axes[world.axis("move").unwrap()].1;
    assert!(axis.negative.keys.contains(&Key::Left) && axis.positive.keys.contains(&Key::Right));
    assert!(axis.negative.pad.contains(&PadButton::Left) && axis.positive.pad.contains(&PadButton::Right));
    assert!(axis.stick == Some(Stick::LeftX) && axis.tilt && axis.dead_zone.0 > 0.0);

    // A stick or a tilt half over gives half the speed.
    game.input = game.pushing("move", 0.5);
    game.wait(1.0);
    assert_near(game.the("player").position().x, 550.0, 2.0);

    // One finger steers while three more hold the buttons.
    game.input = Input::default().pointing(Vec2::new(100.0, 300.0));
    for action in ["fire", "gas", "bomb"] {
        game.input = game.holding(action);
    }
    game.wait(1.0);
    assert_near(game.the("player").position().x, 250.0, 2.0);
    assert!(game.count("player_shot") > 0 && game.counter("scroll") > 1.0 && game.counter("bombs") == 0.0);
}

#[test]
fn rule_05_hits_cost_health_then_a_life_then_the_game() {
    let gifts = ["fire_rate", "weapon", "acceleration", "bomb"].map(|gift| onto_ship(&format!("power_{gift}"), 0.0, 1));
    let mut game = sky(&format!("spawners: [{}, {}]", gifts.join(","), onto_ship("orb", 0.5, 99)));
    assert_eq!((game.counter("lives"), game.the("player").health()), (3.0, 100.0));
    for health in [80.0, 60.0, 40.0, 20.0] {
        game.wait(1.0);
        assert_eq!(game.the("player").health(), health);
    }
    let powers = |game: &Playthrough| ["fire_rate", "weapon", "acceleration", "bombs"].map(|name| game.counter(name));
    assert_eq!(powers(&game), [2.0, 2.0, 2.0, 1.0]);
    game.wait_until(1.0, |game| game.count("player") == 0);
    assert_eq!(game.counter("lives"), 2.0);
    assert_near(game.wait_until(4.0, |game| game.count("player") == 1), 3.0, 0.02);
    assert_eq!((game.the("player").position(), game.the("player").stats().speed), (START, 300.0));
    assert_eq!((powers(&game), shots_in_3_s(&game)), ([1.0, 1.0, 1.0, 0.0], 20));
    game.wait(2.0);
    assert_eq!(game.the("player").health(), 100.0, "it is shielded at first");
    game.wait_until(30.0, Playthrough::is_over);
    assert_eq!((game.run.phase(), game.counter("lives")), (Phase::Over(Outcome::Lost), 0.0));
}

#[test]
fn rule_06_power_ups_work_up_to_their_limits() {
    let after = |gift: &str, times: u32| {
        let mut game = sky(&format!("spawners: [{}]", onto_ship(gift, 0.0, times)));
        game.wait(times as f32 + 0.5);
        game
    };
    assert_eq!([0, 1, 2, 3].map(|times| shots_in_3_s(&after("power_fire_rate", times))), [20, 30, 60, 60]);
    assert_eq!([1, 2].map(|times| shots_in_3_s(&after("power_weapon", times))), [40, 40]);
    assert_eq!(after("power_life", 1).counter("lives"), 4.0);

    let [first, second, fifth, beyond] = [0, 1, 4, 5].map(|times| {
        let mut game = after("power_acceleration", times);
        game.input = game.holding("gas");
        game.wait(0.3);
        (game.counter("acceleration"), game.counter("scroll"))
    });
    assert_eq!([first.0, second.0, fifth.0], [1.0, 2.0, 5.0]);
    assert!(first.1 < second.1 && second.1 < fifth.1 && fifth == beyond);

    let mut game = sky(&format!("spawners: [{}, {}]", onto_ship("orb", 0.0, 3), onto_ship("power_health", 3.0, 2)));
    game.wait(3.5);
    assert_eq!(game.the("player").health(), 80.0);
    game.wait(1.0);
    assert_eq!(game.the("player").health(), 100.0);

    let things = [hovering("brute", 100.0, 100.0), hovering("orb", 700.0, 100.0)].join(",");
    let mut game = sky(&format!("things: [{things}], spawners: [{}]", onto_ship("power_bomb", 1.0, 6)));
    game.press("bomb");
    game.wait(7.0);
    assert_eq!((game.counter("bombs"), game.count("hostile")), (5.0, 2));
    game.press("bomb");
    assert_eq!((game.counter("bombs"), game.count("hostile")), (4.0, 0));
    for (seconds, bombs) in [(1.9, 4.0), (0.1, 3.0)] {
        game.wait(seconds);
        game.press("bomb");
        assert_eq!(game.counter("bombs"), bombs);
    }
}

#[test]
fn rule_07_aliens_fall_at_random_turn_at_the_sides_and_leave_unscored() {
    let mut game = stage(1, r#"spawners: Change(add: [(name: "aliens", start: 0, count: 1000)])"#);
    game.wait_until(0.1, |game| game.count("alien") > 0);
    assert!(game.world().tagged("alien").all(|alien| alien.position().y + alien.size().y / 2.0 < 0.0));
    let drifting = game.events.iter().filter_map(|event| match event {
        Event::Spawned { at, .. } if at.y < 0.0 => Some(at.x),
        _ => None,
    });
    assert_uniform(&drifting.collect::<Vec<_>>(), 30.0, 770.0);

    for (kind, sideways, extra) in [(0, 120.0, 180.0), (1, 180.0, 240.0), (2, 240.0, 300.0), (3, 240.0, 240.0)] {
        let kind = ALIENS[kind];
        let mut game = sky(&format!(r#"spawners: [(kind: "skywar:{kind}", count: 1000, at: (400, -30))]"#));
        game.wait(0.02);
        let (xs, ys): (Vec<_>, Vec<_>) =
            game.world().tagged("alien").map(|it| <(f32, f32)>::from(it.velocity())).unzip();
        assert_uniform(&xs, -sideways, sideways);
        assert_uniform(&ys, 120.0, 120.0 + extra);
    }

    let mut game = sky(&format!(
        r#"rules: [{NO_SHIP}], spawners: [(kind: "skywar:lancer", count: 30, at: (400, -30), jitter: (370, 0))]"#
    ));
    game.wait_until(6.0, |game| {
        assert!(game.world().tagged("alien").all(|alien| (0.0..800.0).contains(&alien.position().x)));
        game.world().tick() > 1 && game.count("alien") == 0
    });
    assert!(game.events.iter().any(|event| matches!(event, Event::Rebounded { from: None, .. })));
    assert_eq!((game.counter("kills"), game.counter("score")), (0.0, 0.0));
}

#[test]
fn rule_08_aliens_are_animated_and_leave_a_red_fading_corpse() {
    for (kind, (score, frame_time)) in ALIENS.into_iter().zip([(10.0, 0.5), (15.0, 0.4), (20.0, 0.4), (25.0, 0.4)]) {
        let mut game = sky(&format!("things: [{}]", hovering(kind, 400.0, 300.0)));
        let look = game.the("alien").look();
        let sheet = &game.world().content()[look.sprite.unwrap()];
        assert!(sheet.columns.0 > 1);
        assert_eq!((look.scale.unwrap().0, f32::from(sheet.frame_time)), (0.7, frame_time));
        game.wait(0.2);
        game.press("fire");
        game.wait_until(1.0, |game| game.count("hostile") == 0);
        assert_eq!((game.counter("score"), game.counter("kills")), (score, 1.0));
        let corpse = cues(&game).find_map(|cue| cue.afterimage.as_ref()).unwrap();
        assert!(String::from(corpse.tint).starts_with("#ff3030") && f32::from(corpse.fade) == 1.0);
        assert!(heard(&game, "skywar:enemy_down"));
    }
}

#[test]
fn rule_09_stages_spawn_by_interval_cap_and_weight() {
    let figures =
        [(1, 1.2, 12, [25.0, 20.0, 20.0, 15.0, 25.0, 0.0]), (2, 1.0, 16, [20.0, 20.0, 20.0, 15.0, 25.0, 25.0])];
    for (number, interval, cap, weights) in figures {
        let mut game =
            stage(number, &format!(r#"rules: [{NO_SHIP}, (of: "alien", on: Started, then: [SetVelocity(0, 0)])]"#));
        for count in 1..=cap {
            assert_near(game.wait_until(2.0, |game| game.count("alien") == count), interval, 0.01);
        }
        game.wait(5.0);
        assert_eq!(game.count("alien"), cap);

        let mut game = stage(number, r#"spawners: Change(add: [(name: "aliens", start: 0, count: 10000)])"#);
        game.step(Input::default());
        for (kind, weight) in ALIENS.into_iter().zip(weights) {
            assert_near(spawns(&game, kind) as f32 / 10_000.0, weight / weights.iter().sum::<f32>(), 0.012);
        }
    }
}

#[test]
fn rule_10_aliens_turn_and_fire_by_the_stage_s_chances() {
    for (number, fire, cap) in [(1, 0.07, 7), (2, 0.14, 10)] {
        // Forty aliens fly level for 240 sixtieths, and their shots vanish so that the cap is never reached.
        let mut game = stage(
            number,
            r#"spawners: [(kind: "skywar:drifter", count: 40, at: (400, 100))], rules: [
                (of: "alien", on: Started, then: [SetVelocity(10, 0)]),
                (of: "alien_shot", on: Started, then: [Remove]),
            ]"#,
        );
        let headings = |game: &Playthrough| game.world().tagged("alien").map(|it| it.velocity().x).collect::<Vec<_>>();
        let mut turns = 0;
        for _ in 0..4 * TICKS_PER_SECOND {
            let before = headings(&game);
            game.step(Input::default());
            turns += before.into_iter().zip(headings(&game)).filter(|(before, now)| before != now).count();
        }
        assert_near(turns as f32 / 9600.0, 0.02, 0.004);
        assert_near(spawns(&game, "alien_shot") as f32 / 9600.0, fire, 0.012);

        let mut game = stage(
            number,
            r#"spawners: [(kind: "skywar:drifter", count: 40, at: (100, 0))],
            rules: [(of: "alien", on: Started, then: [SetVelocity(10, 150)])]"#,
        );
        game.wait(1.0);
        assert_eq!(game.count("alien_shot"), cap);
        assert!(game.world().tagged("alien_shot").all(|shot| shot.velocity().abs_diff_eq(Vec2::Y * 270.0, 0.01)));
    }
}

#[test]
fn rule_11_ramming_hurts_both_and_resets_the_kills_before_the_boss() {
    for (kills, kills_after) in [(9, 0.0), (10, 10.0)] {
        let mut game = stage(
            1,
            &format!(
                r#"spawners: [{}], rules: [(on: Started, then: [Set("kills", {kills})])]"#,
                onto_ship("drifter", 0.5, 1)
            ),
        );
        game.wait(1.0);
        assert_eq!((game.the("player").health(), game.deaths("skywar:drifter")), (80.0, 1));
        assert_eq!(game.counter("kills"), kills_after);
    }
}

#[test]
fn rule_12_the_boss_comes_at_the_kill_count_and_its_death_ends_the_stage() {
    let mut game = Playthrough::of("skywar:skywar", 1);
    for (number, kills) in [(1, 10.0), (2, 14.0)] {
        game.autoplay_until(120.0, |game| game.counter("kills") == kills);
        assert_eq!(game.count("boss"), 0);
        game.autoplay_until(2.0, |game| game.count("boss") == 1);
        assert!(game.the("boss").position().y < 0.0 && game.the("boss").health() > 100.0);
        assert_eq!(game.the("boss").look().scale.unwrap().0, 2.3);

        let (mut left, mut right, mut shots) = (400.0_f32, 400.0_f32, 0);
        while game.count("boss") == 1 {
            let place = game.the("boss").position();
            (left, right) = (left.min(place.x), right.max(place.x));
            assert!(place.y < 200.0);
            for shot in game.world().tagged("enemy_shot").filter(|shot| !shot.has("alien_shot")) {
                assert!((179.9..=720.0).contains(&shot.velocity().length()));
                shots += 1;
            }
            let tick = game.world().tick();
            game.autoplay_until(1.0, |game| game.world().tick() == tick + 32 || game.count("boss") == 0);
        }
        assert!(right - left > 250.0 && shots > 0);
        assert_near(game.wait_until(9.0, |game| game.run.phase() != Phase::Playing), 3.5, 0.1);
        game.wait_until(3.0, |game| game.run.phase() == Phase::Playing);
        assert_eq!((game.run.level_number(), game.counter("kills")), (number + 1, 0.0));
    }

    let mut game = Playthrough::of("skywar:stage_8", 1);
    assert_eq!(Playthrough::of("skywar:skywar", 1).run.setup().levels.last(), Some(&game.run.level()));
    game.autoplay_until(300.0, Playthrough::is_over);
    assert_eq!((game.run.phase(), game.deaths("skywar:void_dragon")), (Phase::Over(Outcome::Won), 1));
}

#[test]
fn rule_13_later_stages_are_harder_and_everything_is_heard() {
    let mut game = Playthrough::of("skywar:skywar", 1);
    let content = game.world().content().clone();
    let figures = |level: &Level| {
        let (aliens, boss) = (&level.spawners[0], level.spawners.last().unwrap());
        let boss: &Kind = &content[boss.pattern.kind.unwrap()];
        (f32::from(aliens.every), aliens.cap.unwrap().1.0, boss.stats.health)
    };
    let stages: Vec<_> = game.run.setup().levels.iter().map(|&level| figures(&content[level])).collect();
    assert_eq!(stages.len(), 8);
    assert!(
        stages.is_sorted_by(|early, late| late.0 <= early.0 && late.1 >= early.1 && late.2 > early.2),
        "{stages:?}"
    );

    game.autoplay_until(200.0, |game| game.run.level_number() == 2);
    for sound in ["player_shot", "alien_shot", "enemy_down", "boss_alarm", "boss_roar", "cannon"] {
        assert!(heard(&game, &format!("skywar:{sound}")), "{sound} was never heard");
    }
}
