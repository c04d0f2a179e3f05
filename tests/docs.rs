//! The docs tell the truth.

use std::{fs, path::Path};

use crate::support::*;

fn repository(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[test]
fn the_reference_is_up_to_date() {
    let written = fs::read_to_string(repository("docs/reference.md")).unwrap().replace("\r\n", "\n");
    assert!(written == mortar_engine::schema::reference(), "docs/reference.md is stale; `./run docs` writes it");
}

#[test]
fn the_program_in_the_docs_is_the_example_that_is_compiled() {
    let [page, example] =
        ["docs/own-game.md", "game/examples/own_game.rs"].map(|path| fs::read_to_string(repository(path)));
    assert!(page.unwrap().contains(&example.unwrap()));
}

pub fn follow_the_modding_guide(sandbox: &Sandbox) -> String {
    follow("docs/modding.md", sandbox)
}

/// A block marked `sh` is run, and one marked with a path is written there. Returns what the commands wrote.
fn follow(page: &str, sandbox: &Sandbox) -> String {
    let guide = fs::read_to_string(repository(page)).unwrap();
    let mut output = String::new();
    for (mark, body) in guide.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match mark.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "no-test"] => {}
            ["sh"] => {
                for line in body.lines() {
                    let (out, err) = sandbox.mortar(line.strip_prefix("mortar ").unwrap(), 0);
                    assert_eq!(err.is_empty(), !line.contains("--trace"), "{line}: {err}");
                    output += &out;
                }
            }
            [_, path] => sandbox.write(path, body),
            _ => panic!("the block marked `{mark}` is not tried"),
        }
    }
    output
}

#[test]
fn the_modding_guide_works_from_top_to_bottom() {
    let output = follow_the_modding_guide(&Sandbox::new());
    let picnic = output.lines().find(|line| line.starts_with("sweets:picnic")).unwrap();
    assert!(picnic.contains("3/3") && output.contains("Installed `sweets`"), "{output}");
}

#[test]
fn the_testing_guide_works_from_top_to_bottom() {
    assert!(follow("docs/testing.md", &Sandbox::new()).contains("ok      sweets:win_first"));
}

#[test]
fn the_guide_to_campaigns_works_from_top_to_bottom() {
    assert!(follow("docs/campaigns.md", &Sandbox::new()).contains("4/4"));
}

#[test]
fn the_examples_of_computing_load_and_run() {
    let guide = fs::read_to_string(repository("docs/computing.md")).unwrap().replace("\r\n", "\n");
    let named = named_files(&guide);
    let queries = guide.lines().filter_map(|line| line.strip_suffix("` |")?.split('`').nth(1));
    let rules: String = queries
        .map(|query| {
            format!(
                r#"(on: Every(0.1), when: ["{0} == {0}"], then: []),"#,
                if query.contains("connected") { format!("count({query})") } else { format!("({query})") }
            )
        })
        .collect();
    let level = format!(
        r#"Level(mode: "breaker", legend: {{'r': "red"}}, grid: ["r"], things: [(kind: "spring", at: (400, 400))], rules: [{rules}])"#
    );
    let content = content_with(&named.chain([("levels/l.ron", &*level)]).collect::<Vec<_>>());
    let mut trial = Trial::on(&content, "test:l", 1);
    trial.wait(0.5);
    assert!(
        rules.matches("on:").count() == 6
            && trial.world().entities().any(|it| content.about(it.kind()).name() == "hostile_shot")
    );
}

#[test]
fn the_engines_definitions_simulation_and_bot_name_no_content() {
    const CONTENT: [&str; 10] =
        ["ball", "brick", "paddle", "alien", "boss", "gold", "penguin", "enemy", "ship", "pickup"];
    let mut folders = ["defs", "sim", "bot", "solver"].map(|folder| repository("engine/src").join(folder)).to_vec();
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let source = fs::read_to_string(&path).unwrap().to_lowercase();
            // The folders that a pack sorts its kinds into are the one place for such words.
            let code = source.lines().filter(|line| !line.contains(r#"in ["bricks""#));
            let words = code.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
            let found: Vec<_> =
                words.filter(|word| CONTENT.contains(word) || CONTENT.contains(&word.trim_end_matches('s'))).collect();
            assert!(found.is_empty(), "{}: {found:?}", path.display());
        }
    }
}

#[test]
fn the_examples_of_worlds_load_and_run() {
    let guide = fs::read_to_string(repository("docs/worlds.md")).unwrap().replace("\r\n", "\n");
    let mut trial = Trial::on(&content_with(&named_files(&guide).collect::<Vec<_>>()), "test:long", 1);
    trial.wait(1.0);
    assert!(trial.world().has_camera() && trial.world().tagged("walker").any(|walker| walker.is_grounded()));
}

/// Each block of code, with the name of a file that stands before it.
fn named_files(guide: &str) -> impl Iterator<Item = (&str, &str)> {
    let (before, code) = (guide.split("```").step_by(2), guide.split("```").skip(1).step_by(2));
    before.zip(code).map(|(before, code)| (before.rsplit('`').nth(1).unwrap(), &code["ron".len()..]))
}
