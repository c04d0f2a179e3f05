//! The ten rules of Classic, and the ways in which its ball must not get stuck.

use mortar_engine::{Event, Input, Outcome, Phase, Vec2, defs::Key};
use mortar_player::{Button, DeviceEvent};

use crate::support::{LEFT, Playthrough, Sandbox, Sitting};

/// One brick, straight above the paddle.
const ONE_BRICK: &str = r#"Level(mode: "classic:classic", things: [(kind: "classic:first", at: (400, 100))])"#;

fn launched(mut game: Playthrough) -> Playthrough {
    game.press("launch");
    game
}

/// Launches the ball and gets the paddle out of its way.
fn lose_a_ball(game: &mut Playthrough) {
    let lives = game.counter("lives");
    game.press("launch");
    game.drive_until(30.0, |_| Input::default().pointing(Vec2::ZERO), |game| game.counter("lives") < lives);
}

#[test]
fn rule_01_the_paddle_is_dragged_with_the_button_held_and_stays_in_the_field() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("classic");
    let point = |sitting: &mut Sitting, pixel| {
        sitting.game.handle(DeviceEvent::MouseMoved(pixel));
        sitting.wait(0.3);
        sitting.player()
    };
    let (start, pixel) = (sitting.player(), sitting.pixel_at(Vec2::new(250.0, 100.0)));
    assert_eq!(point(&mut sitting, pixel), start);
    sitting.game.handle(DeviceEvent::Pressed(LEFT));
    assert!(point(&mut sitting, pixel).distance(start.with_x(250.0)) < 2.0);
    assert_eq!(point(&mut sitting, Vec2::splat(-500.0)), start.with_x(52.0), "the pointer is outside the window");
    assert_eq!(point(&mut sitting, Vec2::splat(5000.0)), start.with_x(748.0));
    sitting.game.handle(DeviceEvent::Released(LEFT));
    assert_eq!(point(&mut sitting, pixel), start.with_x(748.0));
}

#[test]
fn rule_02_the_ball_rests_on_the_paddle_until_space_sends_it_up() {
    let mut sitting = Sitting::new(&Sandbox::new(), &[]).playing("classic");
    sitting.game.handle(DeviceEvent::Pressed(Button::Key(Key::Left)));
    sitting.wait(3.0);
    let ball = |sitting: &Sitting| {
        sitting.world().tagged("ball").map(|ball| (ball.position(), ball.velocity())).next().unwrap()
    };
    assert_eq!(ball(&sitting).0, Vec2::new(52.0, 544.0));
    sitting.key(Key::Space);
    sitting.wait(0.1);
    assert_eq!(ball(&sitting).1, Vec2::new(0.0, -400.0));
}

#[test]
fn rule_03_the_ball_rebounds_from_three_edges_and_bricks_and_the_paddle_aims_it() {
    let mut game = Playthrough::of("classic:level_1", 1);
    game.autoplay_until(300.0, Playthrough::is_over);
    let rebounded = |wanted: Vec2, edge: bool| {
        game.events.iter().any(|event| matches!(event, Event::Rebounded { from, normal, .. } if from.is_none() == edge && *normal == wanted))
    };
    assert_eq!([Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|normal| rebounded(normal, true)), [true, true, true, false]);
    assert!(rebounded(Vec2::Y, false), "from the underside of a brick");

    let slants = [440.0, 420.0, 400.0, 360.0].map(|x| {
        let mut game = launched(Playthrough::level(ONE_BRICK));
        game.input = game.input.pointing(Vec2::new(x, 0.0));
        game.wait_until(2.0, |game| game.the("ball").velocity().y > 0.0);
        game.wait_until(2.0, |game| game.the("ball").velocity().y < 0.0);
        game.the("ball").velocity().x
    });
    assert!(slants[0] < slants[1] && slants[1] < -100.0 && slants[2] == 0.0 && slants[3] == -slants[0], "{slants:?}");
}

#[test]
fn rule_04_a_hit_takes_one_hit_point_and_at_none_the_brick_bursts() {
    let mut game = launched(Playthrough::level(&ONE_BRICK.replace("100))", "100), with: (set: (health: 2)))")));
    game.wait_until(3.0, |game| game.the("brick").health() == 1.0);
    assert_eq!(game.deaths("classic:first"), 0);
    game.wait_until(3.0, |game| game.deaths("classic:first") == 1);
    let content = game.world().content();
    let cues = game
        .world()
        .events()
        .iter()
        .filter_map(|event| if let Event::Cue(cue, _) = event { Some(&content[*cue]) } else { None });
    let frames =
        cues.flat_map(|cue| &cue.particles).filter_map(|particles| Some(content[particles.sprite?].columns.0)).max();
    assert_eq!(frames, Some(8));
}

#[test]
fn rule_05_bricks_form_a_chain_of_three_colours_and_only_the_last_scores() {
    let mut game = launched(Playthrough::level(ONE_BRICK));
    let mut tints = Vec::new();
    for kind in ["classic:first", "classic:second", "classic:last"] {
        let brick = game.the("brick");
        assert_eq!(
            (game.kind_of(&brick), brick.position(), game.counter("score")),
            (kind, Vec2::new(400.0, 100.0), 0.0)
        );
        assert!(!tints.contains(&brick.look().tint));
        tints.push(brick.look().tint);
        game.wait_until(3.0, |game| game.deaths(kind) == 1);
    }
    assert_eq!((game.count("brick"), game.counter("score")), (0, 1.0));
}

#[test]
fn rule_06_a_broken_brick_may_drop_an_animated_life() {
    let mut game = Playthrough::of("classic", 1);
    game.autoplay_until(600.0, |game| game.count("pickup") == 1);
    assert!(game.deaths("classic:first") > 1, "not every brick drops one");
    assert!(game.world().content()[game.the("pickup").look().sprite.unwrap()].columns.0 > 1);
    game.autoplay_until(600.0, |game| game.counter("lives") == 4.0);
}

#[test]
fn rule_07_a_lost_ball_costs_a_life_and_the_level_starts_over_with_the_score_kept() {
    let mut game = Playthrough::of("classic:level_1", 2);
    let bricks = game.count("brick");
    assert_eq!(game.counter("lives"), 3.0);
    game.autoplay_until(120.0, |game| game.counter("score") >= 1.0);
    let flee = |game: &Playthrough| {
        Input::default().pointing(Vec2::X * if game.the("ball").position().x < 400.0 { 800.0 } else { 0.0 })
    };
    game.drive_until(60.0, flee, |game| game.the("ball").parent().is_some());
    assert_eq!(game.counter("lives"), 2.0);
    assert!(game.counter("score") >= 1.0);
    assert_eq!(game.world().tagged("brick").filter(|brick| game.kind_of(brick) == "classic:first").count(), bricks);
    lose_a_ball(&mut game);
    lose_a_ball(&mut game);
    assert_eq!(game.run.phase(), Phase::Over(Outcome::Lost));
}

#[test]
fn rule_08_each_of_three_levels_leads_to_the_next_after_three_seconds() {
    let mut game = Playthrough::of("classic", 1);
    for next in [2, 3] {
        game.autoplay_until(600.0, |game| game.count("brick") == 0);
        assert_eq!(game.wait_until(4.0, |game| game.count("brick") > 0), 3.0);
        assert_eq!(game.world().content().about(game.world().level()).id, format!("classic:level_{next}"));
    }
    game.autoplay_until(600.0, Playthrough::is_over);
    assert_eq!((game.run.phase(), game.counter("score")), (Phase::Over(Outcome::Won), 16.0 + 20.0 + 26.0));
}

/// At the menu, with every level of Classic cut down to one last brick above the paddle.
fn short_classic(sandbox: &Sandbox) -> Sitting {
    let patch = |level| format!(r#"Level(patch: "level_{level}", grid: [], things: [(kind: "last", at: (400, 400))])"#);
    sandbox.pack("short", &[("patches/1.ron", &patch(1)), ("patches/2.ron", &patch(2)), ("patches/3.ron", &patch(3))]);
    Sitting::new(sandbox, &["short"])
}

#[test]
fn rule_08_and_09_the_banner_the_score_and_the_lives_are_on_screen() {
    let sandbox = Sandbox::new();
    let mut sitting = short_classic(&sandbox).playing("classic");
    assert!(sitting.shows("Score 0") && sitting.sprites("heart.svg") == 3);
    sitting.key(Key::Space);
    sitting.wait(3.2);
    assert!(
        sitting.texts().contains(&"Level 2".to_owned())
            && sitting.shows("Score 1")
            && sitting.sprites("heart.svg") == 3
    );
    sitting.wait(0.2);
    assert!(!sitting.texts().contains(&"Level 2".to_owned()) && sitting.shows("Score 1"));
}

#[test]
fn rule_10_the_start_and_end_panels() {
    let sandbox = Sandbox::new();
    let mut sitting = short_classic(&sandbox);
    sitting.click("Classic");
    sitting.click("Start Game");
    for _ in 0..3 {
        sitting.key(Key::Space);
        sitting.wait(3.5);
    }
    assert!(sitting.shows("All Levels Cleared"));
    sitting.click("Play Again");
    assert_eq!((sitting.world().counter("score"), sitting.game.run().unwrap().level_number()), (0.0, 1));

    for _ in 0..3 {
        for key in [Key::Left, Key::Space, Key::Right] {
            sitting.game.handle(DeviceEvent::Pressed(Button::Key(key)));
            sitting.wait(0.3);
            sitting.game.handle(DeviceEvent::Released(Button::Key(key)));
        }
        sitting.wait(4.0);
    }
    assert!(sitting.shows("No Lives Left") && sitting.shows("Play Again"), "{:?}", sitting.texts());
    sitting.click("Quit");
    assert!(sitting.shows("Start Game"));
    sitting.click("Quit");
    assert!(sitting.shows("Packs") && !sitting.game.has_quit());
}

#[test]
fn a_ball_that_is_flat_or_trapped_comes_back_in_bounded_time() {
    let cage = r######"legend: {'#': "wall"}, grid: ["#####", "#...#", "#...#", "#####"]"######;
    for (heading, walls) in [(90, ""), (89, ""), (90, cage), (37, cage)] {
        let mut game = Playthrough::level(&format!(
            r#"Level(mode: "classic:classic", things: [(kind: "ball", at: (170, 96), heading: {heading}), (kind: "classic:last", at: (700, 16))], {walls})"#
        ));
        let free = game.world().tagged("ball").find(|ball| ball.parent().is_none()).unwrap().id();
        game.wait_until(26.0, |game| game.world().entity(free).unwrap().position().y > 540.0);
    }
}
