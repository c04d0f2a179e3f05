//! The docs tell the truth.

use std::{
    collections::BTreeSet,
    fs,
    io::BufReader,
    path::Path,
    process::{Command, Output, Stdio},
};

use lsp_server::{Message, Request};
use serde_json::json;

use crate::{
    export::with_players,
    import::ldtk::{CAVE, entity, level, save},
    support::*,
};

fn repository(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[test]
fn the_reference_is_up_to_date() {
    let written = fs::read_to_string(repository("docs/reference.md")).unwrap().replace("\r\n", "\n");
    assert!(written == mortar_engine::schema::reference(), "docs/reference.md is stale; `./run docs` writes it");
}

#[test]
fn the_program_in_the_docs_is_the_example_that_is_compiled_and_its_dependencies_resolve() {
    let [manifest, program] = &blocks("docs/own-game.md")[..] else { panic!("it has another block") };
    assert_eq!(program.body, fs::read_to_string(repository("game/examples/own_game.rs")).unwrap());

    let (sandbox, checkout) = (Sandbox::new(), repository("").canonicalize().unwrap());
    let dependencies = manifest.body.replace("../mortar", checkout.to_str().unwrap());
    sandbox.write("Cargo.toml", format!("[package]\nname = \"rain\"\nedition = \"2024\"\n{dependencies}"));
    sandbox.write("Cargo.lock", fs::read(repository("Cargo.lock")).unwrap());
    sandbox.write("src/main.rs", &program.body);
    let tree =
        Command::new(env!("CARGO")).args(["tree", "--offline", "--depth=1"]).current_dir(sandbox.path("")).output();
    let tree = String::from_utf8(tree.unwrap().stdout).unwrap();
    assert!(tree.contains("mortar-engine") && tree.contains("mortar-game"), "{tree}");
}

#[test]
fn each_page_with_an_example_has_a_test() {
    // `web/exported.test.mjs` has that of `first-game`, and `install` those of the README.
    const TRIED: [&str; 10] = [
        "campaigns",
        "computing",
        "editor",
        "exporting",
        "first-game",
        "importing",
        "modding",
        "own-game",
        "testing",
        "worlds",
    ];
    let pages =
        fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = pages.filter_map(|page| Some(page.strip_suffix(".md")?.to_owned()));
    let with_examples = BTreeSet::from_iter(names.filter(|name| !blocks(&format!("docs/{name}.md")).is_empty()));
    assert_eq!(Vec::from_iter(with_examples), TRIED);
}

struct Block {
    /// What follows its opening fence.
    mark: String,
    body: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let text = fs::read_to_string(repository(page)).unwrap().replace("\r\n", "\n");
    let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(mark, body)| Block { mark: mark.to_owned(), body: body.to_owned() }).collect()
}

pub fn follow_the_modding_guide(sandbox: &Sandbox) -> String {
    follow("docs/modding.md", sandbox)
}

/// A block marked `sh` is run, and one marked with a path is written there. Returns what the commands wrote.
fn follow(page: &str, sandbox: &Sandbox) -> String {
    let mut output = String::new();
    for Block { mark, body } in blocks(page) {
        match mark.split_whitespace().collect::<Vec<_>>()[..] {
            ["sh"] => output.extend(body.lines().map(|line| run(line, sandbox))),
            ["lua" | "toml" | "elisp"] => output += &start_the_language_server(&body, sandbox),
            [_, path] => sandbox.write(path, body),
            _ => panic!("the block marked `{mark}` is not tried"),
        }
    }
    output
}

/// Of a program that opens a window, returns the title of that.
fn run(line: &str, sandbox: &Sandbox) -> String {
    let line = line.split('#').next().unwrap().trim();
    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let mut command = sandbox.command(program, arguments);
    command.env("MORTAR_PLAYERS", sandbox.path("players"));
    if arguments.starts_with("play ") || program == "mortar-editor" && !arguments.starts_with("--") {
        let _turn = turn_at_the_screen();
        return Desktop::running(command).title() + "\n";
    }
    let Output { status, stdout, stderr } = command.output().unwrap();
    let may_say_more = line.contains("--trace") || arguments.starts_with("import ");
    assert!(status.success() && (stderr.is_empty() || may_say_more), "{line}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// With the command that the set-up for a text editor names. Returns the server's greeting.
fn start_the_language_server(set_up: &str, sandbox: &Sandbox) -> String {
    let quoted = Vec::from_iter(set_up.split('"').skip(1).step_by(2));
    let command = quoted.windows(2).find(|pair| pair[0] == "mortar" && pair[1] != "mortar").unwrap();
    let mut server = sandbox.command(command[0], command[1]);
    let mut server = Process(server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let request = Request::new(1.into(), "initialize".into(), json!({"capabilities": {}}));
    Message::from(request).write(server.0.stdin.as_mut().unwrap()).unwrap();
    json!(Message::read(&mut BufReader::new(server.0.stdout.as_mut().unwrap())).unwrap()).to_string()
}

#[test]
fn the_guide_to_exporting_makes_its_three_games() {
    let sandbox = with_players();
    sandbox.mortar("new sweets", 0);
    follow("docs/exporting.md", &sandbox);
    assert!(["sweets-web.zip", "sweets-linux/sweets", "sweets-windows.zip"].iter().all(|it| sandbox.path(it).exists()));
}

#[test]
fn the_guide_to_importing_leads_to_a_game() {
    let sandbox = Sandbox::new();
    let things = [entity("Player", 24, &[]), entity("Mob", 100, &[])];
    save(&sandbox, &[level("A", CAVE, &things), level("B", CAVE, &things)]);
    fs::rename(sandbox.path("cave.ldtk"), sandbox.path("world.ldtk")).unwrap();
    assert!(follow("docs/importing.md", &sandbox).contains("world – Mortar"));
    assert!(sandbox.read("caves/levels/a.ron").contains("blob"));
}

#[test]
fn the_editor_starts_in_each_way_that_its_guide_has() {
    let sandbox = Sandbox::new();
    sandbox.mortar("new my_pack", 0);
    let output = follow("docs/editor.md", &sandbox);
    assert!(
        output.starts_with("Mortar Editor\n") && output.contains("my_pack") && output.contains("complete -F"),
        "{output}"
    );
}

#[test]
fn the_modding_guide_works_from_top_to_bottom() {
    let output = follow_the_modding_guide(&Sandbox::new());
    let picnic = output.lines().find(|line| line.starts_with("sweets:picnic")).unwrap();
    assert!(picnic.contains("3/3") && output.contains("Installed `sweets`"), "{output}");
}

#[test]
fn the_testing_guide_works_from_top_to_bottom() {
    let output = follow("docs/testing.md", &Sandbox::new());
    assert!(output.contains("ok      sweets:win_first") && output.matches("serverInfo").count() == 3, "{output}");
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
    let mut game = Playthrough::on(&content, "test:l", 1);
    game.wait(0.5);
    assert!(
        rules.matches("on:").count() == 6
            && game.world().entities().any(|it| content.about(it.kind()).name() == "hostile_shot")
    );
}

#[test]
fn the_examples_of_worlds_load_and_run() {
    let guide = fs::read_to_string(repository("docs/worlds.md")).unwrap().replace("\r\n", "\n");
    let mut game = Playthrough::on(&content_with(&named_files(&guide).collect::<Vec<_>>()), "test:long", 1);
    game.wait(1.0);
    assert!(game.world().has_camera() && game.world().tagged("walker").any(|walker| walker.is_grounded()));
}

/// Each block of code, with the name of a file that stands before it.
fn named_files(guide: &str) -> impl Iterator<Item = (&str, &str)> {
    let (before, code) = (guide.split("```").step_by(2), guide.split("```").skip(1).step_by(2));
    before.zip(code).map(|(before, code)| (before.rsplit('`').nth(1).unwrap(), &code["ron".len()..]))
}
