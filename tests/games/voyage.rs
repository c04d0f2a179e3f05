//! The campaign Voyage and its endless form.

use std::collections::BTreeSet;

use mortar_engine::{Phase, Run, Setup, Skill, Vec2, defs::Campaign};

use crate::support::*;

const WALL: &str = r#"Level(mode: "voyage:bricks", legend: {'r': "base:red"}, grid: ["rrrrrrrrrrrrrrrr"])"#;

#[test]
fn it_has_five_worlds_of_eight_named_levels_each_with_its_own_music_and_a_boss_at_its_end() {
    let content = content_with(&[]);
    let voyage = &content[content.find::<Campaign>("voyage:voyage").unwrap()];
    assert_eq!((voyage.levels.len(), voyage.chapters.len(), voyage.difficulties.len()), (40, 5, 3));
    assert_eq!(voyage.levels.iter().map(|&level| &content[level].name).collect::<BTreeSet<_>>().len(), 40);
    let mut tunes = Vec::new();
    for (chapter, levels) in voyage.chapters.iter().zip(voyage.levels.chunks(8)) {
        assert_eq!(chapter.from, levels[0]);
        let own: Vec<_> = levels.iter().map(|&level| content[level].music.expect("it has music")).collect();
        assert!(own.iter().all(|tune| !tunes.contains(tune)), "{}", chapter.name);
        tunes.extend(own);
        let mut trial = Trial::on(&content, &content.about(levels[7]).id, 1);
        trial.autoplay_until(600.0, |trial| trial.world().tagged("boss").any(|boss| boss.stage() >= Some(1)));
    }
}

#[test]
fn the_expert_bot_clears_every_level() {
    let content = content_with(&[]);
    for &level in &content[content.find::<Campaign>("voyage:voyage").unwrap()].levels {
        let wins = |seed| {
            let (mut run, mut bot) = (
                Run::new(content.clone(), Setup::level(&content, level).with_seed(seed)),
                mortar_engine::Bot::new(Skill::Expert, seed),
            );
            while run.phase() == Phase::Playing && run.steps() < 120 * 600 {
                run.step(bot.decide(run.world()));
            }
            run.phase() == Phase::Over(mortar_engine::Outcome::Won)
        };
        assert!((0..3).any(wins), "{}", content.about(level).id);
    }
}

#[test]
fn the_ball_can_be_steered_while_the_meter_lasts_and_recalled_now_and_then() {
    let mut trial = Trial::level(WALL);
    trial.press("launch");
    trial.input = trial.input.pointing(Vec2::new(60.0, 560.0));
    trial.wait(0.5);
    let mut steered = trial.clone();
    steered.input = steered.holding("steer");
    [&mut trial, &mut steered].into_iter().for_each(|trial| trial.wait(0.4));
    assert!(steered.the("ball").position().distance(trial.the("ball").position()) > 5.0);
    assert!(steered.counter("focus") < trial.counter("focus"));

    for comes_back in [true, false] {
        trial.press("recall");
        assert_eq!(trial.the("ball").parent().is_some(), comes_back);
        trial.press("launch");
        trial.wait(0.2);
    }
}

#[test]
fn an_endless_game_deals_each_level_once_a_round_in_an_order_that_the_seed_decides() {
    let content = content_with(&[]);
    let round = |seed, number: usize| -> Vec<_> {
        let mut setup = Setup::find(&content, "voyage:endless").unwrap().remove(0).with_seed(seed);
        let count = setup.levels.len();
        let dealt = |place| {
            setup.first = number * count + place;
            content.about(Run::new(content.clone(), setup.clone()).level()).id.clone()
        };
        (0..count).map(dealt).collect()
    };
    assert_eq!(round(1, 0), round(1, 0));
    assert!(round(1, 0) != round(2, 0) && round(1, 0) != round(1, 1));
    assert_eq!(round(1, 1).iter().collect::<BTreeSet<_>>().len(), round(1, 1).len());

    let mut trial = Trial::on(&content, "voyage:endless", 1);
    trial.autoplay_until(600.0, |trial| trial.run.level_number() == 2 && trial.run.phase() == Phase::Playing);
    trial.wait_until(1.0, |trial| trial.world().offer().is_some());
    assert!(trial.world().offer().unwrap().price.iter().all(|&(_, amount)| amount == 0.0));
}
