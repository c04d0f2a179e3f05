//! `mortar lsp`, over its standard input and output.

use std::{
    io::BufReader,
    process::{Child, ChildStdout, Stdio},
};

use lsp_server::{Message, Notification, Request};
use lsp_types::Url;
use serde_json::{Value, json};

use crate::support::*;

const JELLY: &str = "sweets/bricks/jelly.ron";

struct Client {
    sandbox: Sandbox,
    server: Child,
    output: BufReader<ChildStdout>,
    requests: i32,
}

impl Client {
    fn start() -> Self {
        let sandbox = Sandbox::new();
        sandbox.mortar("new sweets", 0);
        sandbox.write(JELLY, r#"Kind(like: "red", name: "Gelée 🍮", tags: ["jelly"], vars: {"wobble": 0})"#);
        sandbox.write(
            "sweets/levels/tea.ron",
            r#"Level(name: "Thé 🍵", mode: "breaker", legend: {'j': "jelly"}, grid: ["j"])"#,
        );
        let mut server = sandbox.command("mortar", "lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { output: BufReader::new(server.stdout.take().unwrap()), sandbox, server, requests: 0 };
        assert_eq!(client.ask("initialize", json!({"capabilities": {}}))["result"]["serverInfo"]["name"], "mortar");
        client.tell("initialized", json!({}));
        client
    }

    fn uri(&self, file: &str) -> Url {
        Url::from_file_path(self.sandbox.path(file)).unwrap()
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn hear(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let messages =
            std::iter::repeat_with(|| json!(Message::read(&mut self.output).unwrap().expect("it is running")));
        messages.into_iter().find(is_wanted).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        let id = self.requests;
        Message::from(Request::new(id.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        self.hear(|message| message["id"] == id)
    }

    fn open(&mut self, file: &str, text: &str) {
        let document = json!({"uri": self.uri(file), "languageId": "ron", "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn type_in(&mut self, file: &str, text: &str) {
        let change = json!({"textDocument": {"uri": self.uri(file), "version": 2}, "contentChanges": [{"text": text}]});
        self.tell("textDocument/didChange", change);
    }

    /// `|` marks the cursor in the text that the file now has.
    fn ask_at(&mut self, method: &str, file: &str, text: &str, mut params: Value) -> Value {
        self.type_in(file, &text.replace('|', ""));
        let before = text.split_once('|').unwrap().0;
        params["textDocument"] = json!({"uri": self.uri(file)});
        params["position"] = position_after(before);
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn problems(&mut self, file: &str) -> Vec<Value> {
        let uri = json!(self.uri(file));
        self.hear(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].as_array().unwrap().clone()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

fn position_after(text: &str) -> Value {
    json!({"line": text.matches('\n').count(), "character": text.rsplit('\n').next().unwrap().encode_utf16().count()})
}

fn on_jelly() -> Client {
    let mut client = Client::start();
    client.open(JELLY, &client.sandbox.read(JELLY));
    client
}

#[test]
fn problems_come_and_go_as_one_types() {
    let mut client = on_jelly();
    assert_eq!(client.problems(JELLY), [""; 0]);
    let before = "Kind(\r\n  name: \"Gelée 🍮\", ";
    client.type_in(JELLY, &format!("{before}helth: 2)"));
    let problems = client.problems(JELLY);
    assert_eq!((&problems[0]["range"]["start"], &problems[0]["severity"]), (&position_after(before), &json!(1)));
    assert!(problems[0]["message"].as_str().unwrap().contains("`health`"), "{problems:?}");
    client.type_in(JELLY, r#"Kind(like: "red", rules: [(on: Turn, then: [Remove])])"#);
    assert_eq!(client.problems(JELLY)[0]["severity"], 2);
    client.type_in(JELLY, r#"Kind(like: "red")"#);
    assert_eq!(client.problems(JELLY), [""; 0]);
    assert_eq!(client.ask("shutdown", Value::Null)["result"], Value::Null);
    client.tell("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn half_typed_files_are_completed() {
    let mut client = on_jelly();
    let cases = [
        ("hea|", "health", "hea"),
        (r#"like: "sto|"#, "stone", "sto"),
        ("rules: [(on: Tou|", "Touched", "Tou"),
        (r#"rules: [(on: Touched("ba|"#, "ball", "ba"),
        ("rules: [(on: Died, then: [Spawn(|", "kind", ""),
        (r#"rules: [(on: Died, then: [Add("score", "2 * wob|"#, "wobble", "wob"),
        (r#"rules: [(on: Died, when: ["any(nea|"]"#, "near", "nea"),
        (r#"rules: [(on: Died, when: ["count('jel|"#, "jelly", "jel"),
        ("look: (tint: , oops: [), motion: [Grav|", "Gravity", "Grav"),
    ];
    for (typed, label, replaced) in cases {
        let text = format!(r#"Kind(name: "Gelée 🍮", tags: ["jelly"], vars: {{"wobble": 0}}, {typed}"#);
        let answer = client.ask_at("completion", JELLY, &text, json!({}));
        let mut items = answer["result"]["items"].as_array().unwrap().iter();
        let item = items.find(|item| item["label"].as_str().unwrap().split('(').next() == Some(label));
        let item = item.unwrap_or_else(|| panic!("no `{label}` for {typed}: {answer}"));
        let start = text.split_once('|').unwrap().0.strip_suffix(replaced).unwrap();
        assert_eq!(item["textEdit"]["range"]["start"], position_after(start), "{typed}");
    }
}

#[test]
fn hovering_shows_the_docs_of_fields_words_functions_and_names() {
    let mut client = on_jelly();
    let cases = [
        ("hea|lth: 2", "The damage it takes to kill it"),
        ("rules: [(on: Di|ed", "runs out of health"),
        (r#"rules: [(when: ["sq|rt(x) > 1"#, "The square root"),
        (r#"like: "st|one""#, "base/bricks/stone.ron"),
    ];
    for (typed, doc) in cases {
        let answer = client.ask_at("hover", JELLY, &format!(r#"Kind(name: "é🍮", {typed}"#), json!({}));
        assert!(answer["result"]["contents"]["value"].as_str().is_some_and(|text| text.contains(doc)), "{answer}");
    }
}

#[test]
fn definitions_and_uses_are_found_in_other_files_and_built_in_packs() {
    let mut client = on_jelly();
    let answer = client.ask_at("definition", JELLY, r#"Kind(name: "🍮", like: "r|ed")"#, json!({}));
    let copy = Url::parse(answer["result"][0]["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
    assert_eq!(std::fs::read(copy).unwrap(), std::fs::read(content_folder().join("base/bricks/red.ron")).unwrap());
    let uses =
        client.ask_at("references", JELLY, r#"Ki|nd(like: "red")"#, json!({"context": {"includeDeclaration": false}}));
    let start = position_after(r#"Level(name: "Thé 🍵", mode: "breaker", legend: {'j': ""#);
    assert_eq!(
        (&uses["result"][0]["uri"], &uses["result"][0]["range"]["start"]),
        (&json!(client.uri("sweets/levels/tea.ron")), &start)
    );
}

#[test]
fn a_rename_reaches_files_and_expressions_and_refuses_what_would_break() {
    let mut client = on_jelly();
    let mut rename = |text: &str, name: &str| client.ask_at("rename", JELLY, text, json!({"newName": name}));
    let changes = &rename(r#"Ki|nd(like: "red")"#, "flan")["result"]["documentChanges"];
    assert!(
        changes[0]["edits"][0]["newText"] == "flan"
            && changes[1]["newUri"].as_str().unwrap().ends_with("bricks/flan.ron")
    );
    let text = r#"Kind(name: "wobble 🍮", vars: {"wob|ble": 0}, rules: [(on: Died, then: [Let("wobble", "it.wobble + wobble")])])"#;
    assert_eq!(rename(text, "shake")["result"]["documentChanges"][0]["edits"].as_array().unwrap().len(), 4);
    let refusals =
        [(text, "speed", "cannot be the name"), (text, "score", "already"), (r#"Kind(like: "r|ed")"#, "x", "`base`")];
    for (text, name, cause) in refusals {
        assert!(rename(text, name)["error"]["message"].as_str().unwrap().contains(cause), "{name}");
    }
}

#[test]
fn no_place_in_a_file_cut_short_anywhere_stops_it() {
    let mut client = on_jelly();
    let whole = r##"Kind(name: r#"é🍮"#, /* … */ rules: [(on: Touched(["a", "b"]), when: ["x > (1, 2).y"], then: [Log("{=x} {key:")])])"##;
    for (at, _) in whole.char_indices() {
        for text in [format!("{}|", &whole[..at]), format!("{}|{}", &whole[..at], &whole[at..])] {
            for method in ["completion", "hover", "definition"] {
                assert_eq!(client.ask_at(method, JELLY, &text, json!({}))["error"], Value::Null, "{method} in {text}");
            }
        }
    }
    assert_eq!(client.ask("textDocument/hover", json!({}))["error"]["code"], -32602);
}
