//! Writes the files of today's format, by using the product.

use std::fs;

use mortar_engine::{
    Library, Pack, Setup, Skill, Trial,
    defs::{Key, Level, Mode},
};

use super::{folders, names};
use crate::{
    docs::follow_the_modding_guide,
    support::{Sandbox, Sitting, content_folder, copy_folder, on_a_trip},
};

pub const PLAYER: &str = "Zoë";
pub const SWITCHED_OFF: &str = "Gentle 1.0.0";
/// A setting, how often it is turned down, and what it then reads.
pub const TURNED_DOWN: [(&str, usize, &str); 6] = [
    ("Sound", 1, "90%"),
    ("Music", 3, "40%"),
    ("Mouse", 1, "Drag"),
    ("Sensitivity", 2, "80%"),
    ("Shake and hit-pause", 5, "50%"),
    ("Flashing", 10, "0%"),
];

#[test]
#[ignore = "it is run once for each new format"]
fn todays_files() {
    let (sandbox, folder) = (Sandbox::new(), folders().find(|folder| !folder.join("home").exists()).unwrap());
    follow_the_modding_guide(&sandbox);
    // Ranked so that it stays on the menu's first page.
    sandbox.write("sweets/campaigns/main.ron", r#"Campaign(name: "Sweets", rank: 98, levels: ["first", "picnic"])"#);
    sandbox.mortar("pack sweets -o sweets.zip", 0);
    sandbox.mortar("install sweets.zip", 0);
    let saved = fill_home(&sandbox);
    let replays = record_each_mode(&sandbox);
    ["sweets", "home", "replays"].into_iter().for_each(|part| copy_folder(&sandbox.path(part), &folder.join(part)));
    let lists = [("words", names::words()), ("ids", names::ids()), ("commands", names::commands(&sandbox))];
    for (name, lines) in
        lists.into_iter().chain([("replays", replays.into_iter().collect()), ("saved", [saved].into())])
    {
        fs::write(folder.join(format!("{name}.txt")), lines.into_iter().map(|line| line + "\n").collect::<String>())
            .unwrap();
    }
}

/// Returns the state of the game that it leaves saved.
fn fill_home(sandbox: &Sandbox) -> String {
    copy_folder(&content_folder().join("examples/gentle"), &sandbox.path("home/packs/gentle"));
    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.clicks(&["Packs", SWITCHED_OFF, "Switch Off"]);

    let mut sitting = on_a_trip(sandbox);
    sitting.click("Start Game");
    (0..3).for_each(|_| sitting.win_level());
    sitting.click("Enter Name");
    sitting.type_in(PLAYER);
    sitting.key(Key::Enter);

    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.clicks(&["Sweets", "Settings"]);
    TURNED_DOWN.into_iter().for_each(|(label, times, _)| sitting.turn_down(label, times));
    sitting.clicks(&["Controls", "Launch"]);
    sitting.key(Key::K);

    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.clicks(&["Sweets", "Start Game"]);
    sitting.key(Key::K);
    sitting.wait(4.0);
    let state = state_of(&sitting);
    sitting.game.quit();
    state
}

pub fn state_of(sitting: &Sitting) -> String {
    format!("tick {}, hash {}", sitting.world().tick(), sitting.world().hash())
}

/// The bot's run of the first level of each mode. Returns the verdict on each.
fn record_each_mode(sandbox: &Sandbox) -> Vec<String> {
    fs::create_dir(sandbox.path("replays")).unwrap();
    let mut verdicts = Vec::new();
    for pack in ["base", "classic", "lbreakout", "skywar", "voyage", "examples/rocks"] {
        let library = ["base", pack].map(|pack| Pack::open(content_folder().join(pack)));
        let content = Library::from_iter(library).load().content;
        for mode in content.all::<Mode>().filter(|&mode| pack.ends_with(content.about(mode).pack())) {
            let Some(level) = content.all::<Level>().find(|&level| content[level].mode == mode) else { continue };
            let report = Trial::new(1).play(&content, &Setup::level(&content, level), Skill::Expert, || ()).unwrap();
            let file = format!("replays/{}.replay", content.about(mode).id.replace(':', "."));
            report.replay(&report.attempts[0]).save(&sandbox.path(&file)).unwrap();
            verdicts.push(verdict_on(sandbox, &file));
        }
    }
    verdicts
}

pub fn verdict_on(sandbox: &Sandbox, file: &str) -> String {
    let json = sandbox.json(&format!("replay {file} --headless"), 0);
    format!("{file} {} {} {} {}", json["outcome"], json["ticks"], json["hash"], json["in_sync"])
}
