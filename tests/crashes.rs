//! What is left after a panic.

use mortar_engine::defs::Key;
use mortar_game::desktop::Crash;

use crate::support::*;

#[test]
fn the_game_is_saved_a_report_holds_the_replay_and_the_next_start_says_where() {
    let sandbox = Sandbox::new();
    let mut sitting = Sitting::new(&sandbox, &[]);
    ["Classic", "Start Game"].into_iter().for_each(|label| sitting.click(label));
    sitting.key(Key::Space);
    sitting.wait(0.5);
    let earlier = sitting.world().hash();
    sitting.wait(2.0);
    let told = sitting.game.rescue(&Crash::catch(|| panic!("out of cheese")).unwrap_err());
    assert!(
        told.contains("Your game is saved")
            && told.ends_with(sandbox.path("home").join("crashes").join("1").to_str().unwrap())
    );
    let report = sandbox.read("home/crashes/1/report.txt");
    assert!(report.contains("out of cheese") && report.contains("crashes.rs:"), "{report}");
    assert_eq!(sandbox.json("replay home/crashes/1/run.replay --headless", 0)["ticks"], 300);

    let mut sitting = Sitting::new(&sandbox, &[]);
    assert!(sitting.shows(&told) && !Sitting::new(&sandbox, &[]).shows(&told));
    sitting.click("Continue Classic");
    assert_eq!(sitting.world().hash(), earlier);
}
