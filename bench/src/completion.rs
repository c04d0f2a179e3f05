//! The language server, with the shipped packs loaded.

use std::{fs, thread};

use lsp_server::{Connection, Message, Notification, Request};
use lsp_types::Url;
use mortar_game::Home;
use serde_json::{Value, json};

use crate::{loading, measure::best_of};

const KIND: &str = r#"Kind(like: "red", name: "Jelly", vars: {"wobble": 0}, rules: [(on: Died, then: ["#;
/// What is typed after that, with something that has to be offered.
const CASES: [(&str, &str); 4] =
    [("Sp", "Spawn"), (r#"Spawn(kind: ""#, "stone"), (r#"For(All(""#, "ball"), (r#"Add("score", "2 * s"#, "score")];

/// From a key to the list, as JSON, for the slowest of several places.
pub fn against_a_reload() -> f64 {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let (pack, home) = (folder.path().join("mine"), Home::at(folder.path().join("home")));
    mortar_game::packs::create_pack(&pack).expect("the folder is ours");
    let file = pack.join("bricks/jelly.ron");
    fs::write(&file, format!("{KIND}])])")).expect("the folder is ours");
    let ((client, server), uri) = (Connection::memory(), Url::from_file_path(&file).expect("it is absolute"));
    thread::spawn(move || mortar_game::lsp::serve(server, home, Vec::new()));
    let tell =
        |method: &str, params| client.sender.send(Notification::new(method.into(), params).into()).expect("it runs");
    let ask = |method: &str, params: Value| {
        client.sender.send(Request::new(1.into(), method.into(), params).into()).expect("it runs");
        let answer = client.receiver.iter().find(|message| matches!(message, Message::Response(_)));
        serde_json::to_string(&answer).expect("it is JSON")
    };
    ask("initialize", json!({"capabilities": {}}));
    tell("initialized", json!({}));
    let text = format!("{KIND}])])");
    tell(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": uri, "languageId": "ron", "version": 1, "text": text}}),
    );
    let seconds = CASES.map(|(typed, wanted)| {
        let (text, document) = (format!("{KIND}{typed}"), json!({"uri": uri, "version": 2}));
        let [best] = best_of(
            15,
            [&mut || {
                tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
                let place = json!({"textDocument": document, "position": {"line": 0, "character": text.len()}});
                assert!(ask("textDocument/completion", place).contains(&format!(r#""label":"{wanted}""#)), "{typed}");
            }],
        );
        best
    });
    let (worst, [reload, _]) = (seconds.into_iter().fold(0.0, f64::max), loading::seconds_to_reload_and_load());
    println!("  the slowest completion: {:.2} ms\n  `reload`: {:.2} ms", worst * 1e3, reload * 1e3);
    worst / reload
}
