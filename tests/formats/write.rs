//! Writes the files of today's format, by using the product.

use std::{collections::BTreeSet, fs, time::Duration};

use mortar_engine::{
    Bot, Input, Library, Pack, PackFile, Phase, Recorder, Setup, Skill, TICKS_PER_SECOND, Vec2, World,
    defs::{Key, Level, Mode},
};
use mortar_game::{
    packs::{TEMPLATES, pack_from},
    shipped_packs,
};

use super::{editor, folders, names};
use crate::{
    docs::follow_the_modding_guide,
    import::ldtk::{CAVE, entity, level, save},
    support::{Sandbox, Sitting, content_folder, copy_folder, on_a_trip},
};

/// On which the daily game was played.
pub const DAY: Duration = Duration::from_secs(20_000 * 24 * 3600);
pub const WINDOW: Vec2 = Vec2::new(1000.0, 700.0);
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

/// The format's folder must have its pack `vocabulary`, which is written by hand.
#[test]
#[ignore = "it is run once for each new format"]
fn todays_files() {
    let (sandbox, folder) = (Sandbox::new(), folders().find(|folder| !folder.join("home").exists()).unwrap());
    copy_folder(&folder.join("vocabulary"), &sandbox.path("vocabulary"));
    follow_the_modding_guide(&sandbox);
    // Ranked so that it stays on the menu's first page.
    sandbox.write("sweets/campaigns/main.ron", r#"Campaign(name: "Sweets", rank: 98, levels: ["first", "picnic"])"#);
    for pack in ["sweets", "vocabulary"] {
        sandbox.mortar(&format!("pack {pack} -o {pack}.zip"), 0);
        sandbox.mortar(&format!("install {pack}.zip"), 0);
    }
    let saved = fill_home(&sandbox);
    let (replays, snapshots) = record_each_mode(&sandbox);
    import_a_map(&sandbox.path("imported"));
    editor::write_files(&folder.join("editor"));
    for part in ["sweets", "home", "replays", "imported"] {
        copy_folder(&sandbox.path(part), &folder.join(part));
    }
    let lists = [
        ("words", Vec::from_iter(names::words())),
        ("ids", Vec::from_iter(names::ids())),
        ("commands", Vec::from_iter(names::commands(&sandbox))),
        ("replays", replays),
        ("snapshots", snapshots),
        ("saved", vec![saved]),
    ];
    for (name, lines) in lists {
        fs::write(folder.join(format!("{name}.txt")), lines.join("\n") + "\n").unwrap();
    }
    fs::create_dir(folder.join("exported")).unwrap();
    fs::copy(sandbox.path("exported/game.json"), folder.join("exported/game.json")).unwrap();
}

/// A day's game, and then for two a whole run and a save in a shop.
fn play_the_quiz(sandbox: &Sandbox) {
    let press = |sitting: &mut Sitting, key| {
        sitting.key(key);
        sitting.wait(1.5);
    };
    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.game.set_time(DAY);
    sitting.clicks(&["Daily Quiz", "Start Game"]);
    press(&mut sitting, Key::Space);

    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.clicks(&["Quiz", "1 Player", "Players", "Back", "Start Game"]);
    press(&mut sitting, Key::Enter);
    sitting.click("Road: Two");
    sitting.wait(1.5);
    (0..2).for_each(|_| press(&mut sitting, Key::Enter));
    sitting.clicks(&["Back", "Gear", "Lamp", "Back", "Start Game"]);
    press(&mut sitting, Key::Space);
    sitting.game.quit();
}

fn import_a_map(to: &std::path::Path) {
    let sandbox = Sandbox::new();
    save(&sandbox, &[level("A", CAVE, &[entity("Bat", 8, &[]), entity("Imp", 40, &[])])]);
    sandbox.mortar("import cave.ldtk -o cave --match Imp=", 0);
    let bat = sandbox.read("cave/actors/bat.ron");
    sandbox.write("cave/actors/bat.ron", bat.replace("    shape:", "    speed: 70,\n    shape:"));
    copy_folder(&sandbox.path(""), to);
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
    play_the_quiz(sandbox);

    let mut sitting = Sitting::new(sandbox, &[]);
    sitting.clicks(&["Sweets", "Settings"]);
    TURNED_DOWN.into_iter().for_each(|(label, times, _)| sitting.turn_down(label, times));
    sitting.clicks(&["High contrast", "Count down to resume", "Text size"]);
    sitting.game.set_window_size(WINDOW);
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

/// The shipped packs, the examples, and each template under its own name.
pub fn packs_with_modes() -> Vec<Pack> {
    let examples = fs::read_dir(content_folder().join("examples")).unwrap().map(|it| Pack::open(it.unwrap().path()));
    let templates = TEMPLATES.iter().map(|it| pack_from(it, &format!("template_{}", it.name)));
    let has_no_patch = |pack: &Pack| pack.files().all(|file| !PackFile::is_patch_at(&file.path));
    shipped_packs().chain(examples.filter(has_no_patch)).chain(templates).collect()
}

/// The first level of each mode that has one, for the fewest players and for the most. Each recording stops in
/// mid-level, so that it is a save too. Returns the verdict on each, and what its snapshot holds.
fn record_each_mode(sandbox: &Sandbox) -> (Vec<String>, Vec<String>) {
    fs::create_dir(sandbox.path("replays")).unwrap();
    let packs = packs_with_modes().into_iter().chain([Pack::open(sandbox.path("vocabulary"))]);
    let (content, mut verdicts, mut snapshots) = (Library::from_iter(packs).load().content, Vec::new(), Vec::new());
    for mode in content.all::<Mode>() {
        let Some(level) = content.all::<Level>().find(|&level| content[level].mode == mode) else { continue };
        let setup = Setup::level(&content, level);
        for players in BTreeSet::from([*setup.seats(&content).start(), *setup.seats(&content).end()]) {
            let recorder = played(Recorder::new(content.clone(), setup.clone().with_players(players)));
            let file = format!("replays/{}.{players}.replay", content.about(mode).id.replace(':', "."));
            recorder.replay().save(&sandbox.path(&file)).unwrap();
            snapshots.push(format!("{file} {}", summary_of(recorder.run().world())));
            verdicts.push(verdict_on(sandbox, &file));
        }
    }
    (verdicts, snapshots)
}

/// By the bot, and then at random, since not every mode has hints for it.
fn played(mut recorder: Recorder) -> Recorder {
    const HALF: u64 = 10 * TICKS_PER_SECOND as u64;
    let mut bots = Vec::from_iter(recorder.run().world().seats().map(|seat| Bot::new(Skill::Expert, 1).in_seat(seat)));
    for step in 0..2 * HALF {
        let input = |(seat, bot): (u64, &mut Bot)| {
            let bits = (step / 31 + 100 * seat).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
            let pushed = Input::default().pushing((bits % 2) as usize, (bits / 2 % 3) as f32 - 1.0);
            if step < HALF { bot.decide(recorder.run().world()) } else { pushed.holding((bits / 6 % 5) as usize) }
        };
        let inputs = (0..).zip(&mut bots).map(input).collect();
        recorder.step_all(inputs);
        if matches!(recorder.run().phase(), Phase::Over(_)) {
            return recorder.rewound(1);
        }
    }
    recorder
}

/// What no rebalancing of a pack changes in a restored world.
pub fn summary_of(world: &World) -> String {
    let places = world.entities().map(|entity| entity.position().as_ivec2()).reduce(|a, b| a + b).unwrap_or_default();
    format!(
        "tick {}, players {}, entities {} at {places}",
        world.tick(),
        world.seats().count(),
        world.entities().count()
    )
}

pub fn verdict_on(sandbox: &Sandbox, file: &str) -> String {
    let json = sandbox.json(&format!("replay {file} --headless"), 0);
    format!("{file} {} {} {} {}", json["outcome"], json["ticks"], json["hash"], json["in_sync"])
}
