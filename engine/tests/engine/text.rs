//! Files as people save them, and what is said about their mistakes.

use mortar_engine::{
    Pack,
    defs::Kind,
    text::{Edit, Node, Source, parse, quote},
};
use proptest::prelude::*;

use crate::support::*;

const CLEAN: &str = "// Über\nKind(\n    name: \"Crème brûlée\",\n    health: 3,\n    look: (layer: 2),\n)\n";

fn read(bytes: &[u8]) -> String {
    let loaded =
        load([Pack::from_files("t", [("pack.ron", manifest("t", "").as_bytes()), ("bricks/café.ron", bytes)])]);
    assert_eq!(problems(&loaded), [""; 0]);
    format!("{:?}", loaded.content[loaded.content.find::<Kind>("t:café").unwrap()])
}

fn savings() -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{CLEAN}");
    vec![
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLEAN.chars().map(|c| c as u8).collect(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace("    ", "\t").into_bytes(),
        CLEAN.replace("    ", "\u{a0}").into_bytes(),
        CLEAN.replace("health: 3", "health: 3.0").replace("layer: 2", "layer: 2.0").into_bytes(),
        CLEAN.replace("layer: 2", "layer: Some(2)").into_bytes(),
        CLEAN.trim_end().as_bytes().to_vec(),
    ]
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = read(CLEAN.as_bytes());
    assert!(clean.contains("Crème brûlée") && clean.contains("health: 3.0"), "{clean}");
    for (index, bytes) in savings().iter().enumerate() {
        assert_eq!(read(bytes), clean, "variant {index}");
    }
}

#[test]
fn a_file_is_written_back_in_the_bytes_it_came_in() {
    for bytes in savings() {
        let source = Source::decode("", "", &bytes);
        assert_eq!(source.encoding.encode(&source.text), bytes);
    }
}

#[test]
fn neither_case_nor_the_form_of_an_accent_tells_names_apart() {
    let content =
        content(&[("Bricks/Cafe\u{301}.RON", "Kind(health: 4)"), ("bricks/heir.ron", r#"Kind(like: "CAFÉ")"#)]);
    assert_eq!(content[content.find::<Kind>("t:heir").unwrap()].stats.health, 4.0);
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let loaded = load([pack("t", "", &[("bricks/stone.ron", "Kind()"), ("bricks/x.ron", text)])]);
    let found: Vec<_> = problems(&loaded).iter().map(|line| line.replace("t/bricks/x.ron:", "")).collect();
    assert_eq!(found, expected);
    loaded.diagnostics.iter().for_each(|problem| assert!(problem.to_string().contains(&problem.message)));
}

#[test]
fn each_common_slip_gets_its_place_its_cause_and_a_remedy() {
    check("Kind(\n  health: 3\n  speed: 1,\n)", &["2:12: a comma is missing (add `,` here)"]);
    check("Kind(helth: 3)", &["1:6: unknown field `helth` (did you mean `health`?)"]);
    check(r#"Kind(like: "stnoe")"#, &["1:12: unknown kind `stnoe` (did you mean `stone`?)"]);
    check("Kind(shape: Circel(3))", &["1:13: `Circel` cannot be used here (did you mean `Circle`?)"]);
    check("Kind(name: “Ice”)", &["1:12: curly quotes are not understood (use straight quotes: \"Ice\")"]);
    check("Kind(speed: 1,5)", &["1:13: a number takes a decimal point, not a comma (write `1.5`)"]);
    check("Kind(shape: Circle(1,5))", &["1:20: a number takes a decimal point, not a comma (write `1.5`)"]);
    check(
        "Kind(health: 1,000)",
        &["1:14: a number takes a decimal point, not a comma (write `1000`, or for a fraction `1.000`)"],
    );
    check(
        "Kind(shape: Box(9,5,2))",
        &["1:13: expected 2 values in brackets, found 3 values (write Box(a number, a number))"],
    );
    check("Kind(speed = 1)", &["1:12: `=` does not give a field its value (write `:`)"]);
    check("Kind(tags: [\"a\")", &["1:12: this bracket is never closed (add `]`)"]);
    check("Kind(name: Ice)", &["1:12: expected text in quotes, found `Ice` (put it in quotes: \"Ice\")"]);
    check("Kind(speed: 1, speed: 2)", &["1:16: `speed` is given twice (keep one)"]);
    check("Kind(name: \"é\", speed: 50%)", &["1:24: `50%` is not a number (write it as a share of 1: `0.5`)"]);
    check("Level()", &["1:1: a file in this folder holds a `Kind` (move it to `levels/`)"]);
    check("", &["1:1: the file holds no definition (write one here)"]);
}

#[test]
fn one_run_finds_every_problem_before_and_after_decoding() {
    let text =
        "Kind(\n helth: 3\n speed: -1,\n rules: [(on: Died, then: [Spawn(kind: \"ston\"), Add(\"scor\", 1)])],\n)";
    check(
        text,
        &[
            "2:2: unknown field `helth` (did you mean `health`?)",
            "2:10: a comma is missing (add `,` here)",
            "3:9: -1 is out of range (use a number from 0 to 100000 px/s)",
            "4:40: unknown kind `ston` (did you mean `stone`?)",
            "4:53: unknown counter `scor` (declare it in the `counters` of a mode or level)",
        ],
    );
}

#[test]
fn the_source_line_is_underlined() {
    let loaded = load([pack("t", "", &[("bricks/x.ron", "Kind(\n    helth: 3,\n)")])]);
    let expected = "error: unknown field `helth`\n --> t/bricks/x.ron:2:5\n  |\n2 |     helth: 3,\n  |     ^^^^^\n  |\n  = help: did you mean `health`?";
    assert_eq!(loaded.diagnostics[0].to_string(), expected);
}

#[test]
fn absurd_input_is_refused_clearly() {
    check(&"[".repeat(10_000), &["1:65: brackets nest more than 64 deep (flatten the definition)"]);
    check("Kind(speed: NaN)", &["1:13: expected a number, found `NaN` (use a number from 0 to 100000 px/s)"]);
    check("Kind(speed: -inf)", &["1:13: -inf is out of range (use a number from 0 to 100000 px/s)"]);
    check("Kind(shape: Box(-4, 2))", &["1:17: -4 is out of range (use a number from 1 to 100000 px)"]);
    check(r#"Kind(like: "x")"#, &["1:12: `like` goes in a circle: t:x → t:x (remove one `like`)"]);
    let circle =
        load([pack("t", "", &[("bricks/a.ron", r#"Kind(like: "b")"#), ("bricks/b.ron", r#"Kind(like: "a")"#)])]);
    assert_eq!(
        problems(&circle),
        ["t/bricks/b.ron:1:12: `like` goes in a circle: t:a → t:b → t:a (remove one `like`)"]
    );
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let loaded = load([pack("t", "", &[("bricks/x.ron", &format!("Kind(tags: [{}])", "1 ".repeat(50_000)))])]);
    assert!((1..=mortar_engine::limits::PROBLEMS_PER_FILE).contains(&loaded.diagnostics.len()));
}

#[test]
fn a_long_chain_of_like_is_refused_from_either_end() {
    for name_of in [|n: usize| format!("k{n:03}"), |n: usize| format!("k{:03}", 500 - n)] {
        let file = |n| {
            (
                format!("bricks/{}.ron", name_of(n)),
                if n == 0 { "Kind()".into() } else { format!("Kind(like: {:?})", name_of(n - 1)) },
            )
        };
        let loaded = load([Pack::from_files("t", (0..500).map(file).chain([("pack.ron".into(), manifest("t", ""))]))]);
        assert!(problems(&loaded)[0].contains("more than the limit of 64 definitions"), "{:?}", problems(&loaded));
    }
}

#[test]
fn a_character_that_the_legend_lacks_is_pointed_at() {
    let level = "Level(mode: \"m\", legend: {'#': \"k\"},\n grid: [\"#.?#\"])";
    let loaded =
        load([pack("t", "", &[("modes/m.ron", "Mode()"), ("bricks/k.ron", "Kind()"), ("levels/l.ron", level)])]);
    assert!(
        problems(&loaded)[0].starts_with("t/levels/l.ron:2:12: '?' is not in the legend"),
        "{:?}",
        problems(&loaded)
    );
}

#[test]
fn what_a_pack_writes_cannot_steer_the_terminal() {
    let loaded =
        load([pack("t", "", &[("bricks/x\u{1b}[2J.ron", "Kind(like: \"\u{1b}]0;x\u{7}\u{9b}\", \u{1b}: 1)")])]);
    assert!(loaded.errors().count() >= 2);
    for shown in loaded.diagnostics.iter().map(ToString::to_string) {
        assert!(shown.chars().all(|c| c == '\n' || !c.is_control()), "{shown:?}");
    }
}

#[test]
fn an_addition_follows_the_layout_and_leaves_comments_beside_their_entries() {
    let appended = |text: &str| {
        let root = parse(&Source::decode("", "", text.as_bytes())).root;
        Edit::apply_all(vec![Edit::append(&root, &["b: 2".into()])], text)
    };
    assert_eq!(appended("(a: 1)"), "(a: 1, b: 2)");
    assert_eq!(appended("(\r\n\ta: 1 // one, only\r\n)"), "(\r\n\ta: 1, // one, only\r\n\tb: 2,\r\n)");
    assert_eq!(appended("(\n    a: 1,\n    // end\n)"), "(\n    a: 1,\n    // end\n    b: 2,\n)");
    assert_eq!(appended("()"), "(b: 2)");
    assert_eq!(appended("( // none\n)"), "( // none\n    b: 2,\n)");
}

#[test]
fn a_removal_takes_its_line_and_its_comma_but_no_comment() {
    let removed = |text: &str, index| {
        let root = parse(&Source::decode("", "", text.as_bytes())).root;
        Edit::apply_all(vec![Edit::remove(&root, index)], text)
    };
    assert_eq!([0, 1, 2].map(|index| removed("[a, b, c]", index)), ["[b, c]", "[a, c]", "[a, b]"]);
    assert_eq!(removed("(\r\n\ta: 1,\r\n\tb: 2,\r\n)", 0), "(\r\n\tb: 2,\r\n)");
    assert_eq!(removed("[\n  a, // why\n  b /* so, */,\n]", 0), "[\n  // why\n  b /* so, */,\n]");
    assert_eq!(removed("[a, b /* so, */,]", 1), "[a, /* so, */]");
}

fn edited(text: &str, edit: impl Fn(&Node) -> Edit) -> String {
    Edit::apply_all(vec![edit(&parse(&Source::decode("", "", text.as_bytes())).root)], text)
}

#[test]
fn an_edit_treats_a_some_as_part_of_its_item() {
    assert_eq!(edited("[Some(a,)]", |list| Edit::append(list, &["b".into()])), "[Some(a,), b]");
    assert_eq!(edited("[Some(a), b]", |list| Edit::remove(list, 0)), "[b]");
    assert_eq!(edited("{Some(a): 1, b: 2}", |map| Edit::remove(map, 0)), "{b: 2}");
    assert_eq!(edited("[Some (Some(a)), b]", |list| Edit::reorder(list, 0, 1)), "[b, Some (Some(a))]");
}

#[test]
fn an_edit_knows_a_comment_as_the_parser_does() {
    assert_eq!(edited("[a // one\r, b]", |list| Edit::remove(list, 0)), "[// one\rb]");
    assert_eq!(edited("#![\"x\n[a, \"]\"]", |list| Edit::remove(list, 0)), "#![\"x\n[\"]\"]");
    assert_eq!(edited("[a #![x, y]\n]", |list| Edit::append(list, &["b".into()])), "[a, #![x, y]\nb,\n]");
    let swapped = |text| edited(text, |list| Edit::reorder(list, 0, 1));
    assert_eq!(swapped("[\na,\n/*\n// */\nb,\n]"), "[\nb,\n/*\n// */\na,\n]");
    assert_eq!(swapped("[\nr\"\n//\",\nb,\n]"), "[\nb,\nr\"\n//\",\n]");
    assert_eq!(swapped("[\na,\nb, // two\r]\n"), "[\nb,\na, // two\r]\n");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_stays_text(text in any::<String>()) {
        let parsed = parse(&Source::decode("", "", quote(&text).as_bytes()));
        prop_assert_eq!(parsed.root.text(), Some(text.as_str()));
    }

    #[test]
    fn a_mangled_file_loads_or_says_why(edits in prop::collection::vec((0usize..200, 0usize..4, "[]\\[(){}:,\"'/*\\\\é0-9 \n]{0,3}"), 1..5)) {
        let mut text: Vec<char> = r##"Kind(like: "k", tags: Change(remove: ["a"]), speed: Scale(2), look: (tint: "#f00"), shape: Box(3, 4),
            rules: [(name: "r", on: Every(1), when: [Not(Chance(0.5))], then: [Spawn(table: {"k": 1}, speed: (1, 2))])])"##.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.min(text.len());
            text.splice(at..(at + removed).min(text.len()), inserted.chars());
        }
        let loaded = load([pack("t", "", &[("bricks/k.ron", r#"Kind(tags: ["a"])"#), ("bricks/x.ron", &String::from_iter(text))])]);
        let shown = loaded.errors().map(ToString::to_string).count();
        prop_assert_eq!(loaded.content.find::<Kind>("t:x").is_some(), shown == 0);
    }
}
