//! The last life and the last target go in the same tick.

use mortar_engine::{Outcome, Phase, defs::Level};

use crate::support::{Playthrough, content_with};

/// How a level ends when one rule fulfils every shipped way to win, and has the effects of `ending` too.
fn outcome(level: &str, lives: u32, ending: &str) -> Phase {
    let level = format!(
        r#"Level({level}, counters: {{"lives": (start: {lives})}}, things: Only([(kind: "goal", at: (30, 30))]),
            grid: [], drops: [], layers: [], spawners: Only([]), rules: Only([
                (on: After(0.5), then: [For(All("goal"), [Remove]), Set("cleared", 1), {ending}]),
            ]))"#
    );
    let goal = r#"Kind(tags: ["goal", "target", "boss", "rock"], shape: Circle(2))"#;
    let content = content_with(&[("levels/l.ron", &level), ("bricks/goal.ron", goal)]);
    let mut game = Playthrough::on(&content, "test:l", 1);
    game.wait(0.4);
    assert!(!game.is_over(), "{level}");
    game.wait_until(0.2, Playthrough::is_over);
    game.run.phase()
}

const KILL: &str = r#"For(All("ball"), [Remove]), For(All("ship"), [Destroy])"#;

#[test]
fn a_tie_is_a_loss_in_the_modes_that_count_what_is_left() {
    for mode in ["base:breaker", "base:shooter", "voyage:bricks", "voyage:flight", "lbreakout:lbreakout"] {
        let level = format!("mode: {mode:?}");
        assert_eq!(outcome(&level, 1, KILL), Phase::Over(Outcome::Lost), "{mode}");
        assert_eq!(outcome(&level, 2, KILL), Phase::Over(Outcome::Won), "{mode}");
        assert_eq!(outcome(&level, 1, ""), Phase::Over(Outcome::Won), "{mode}");
    }
}

#[test]
fn a_tie_is_a_loss_in_the_modes_that_hear_of_a_death() {
    for mode in ["skywar:skywar", "rocks:rocks"] {
        let ending = r#"For(All("player"), [Destroy])"#;
        assert_eq!(outcome(&format!("mode: {mode:?}"), 1, ending), Phase::Over(Outcome::Lost), "{mode}");
    }
}

#[test]
fn a_tie_is_a_loss_in_the_levels_of_voyage_that_have_their_own_way_to_win() {
    let content = content_with(&[]);
    let own =
        content.all::<Level>().filter(|&id| content.about(id).pack() == "voyage" && !content[id].script.win.is_empty());
    let own: Vec<_> = own.map(|id| &content.about(id).id).collect();
    assert!(!own.is_empty());
    for id in own {
        assert_eq!(outcome(&format!("like: {id:?}"), 1, KILL), Phase::Over(Outcome::Lost), "{id}");
    }
}
