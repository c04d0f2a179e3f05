//! What expressions come to, and what is said of those that are wrong.

use mortar_engine::{
    Event, Input, Pack, Vec2,
    defs::{DefType, Namespace, WordType},
    expression::{complete, signatures},
    schema::mentions,
    text::{Source, parse},
};

use crate::support::*;

/// A hero at (100, 108) that heads right, and posts in the cells of the fourth row: `pp.pr` and, below the second, `p`.
fn probe(condition: &str) -> (bool, Vec<String>) {
    let hero = format!(
        r#"Kind(tags: ["hero"], shape: Box(20, 10), health: 9, speed: 30, heading: 90, armor: 1, vars: {{"home": (3, 4), "prey": None}},
            rules: [(on: Started, then: [Damage(3), Grant("s"), Grant("s"), Set("m", 7)]),
                (on: After(0.001), when: [{condition:?}], then: [Set("n", 1)])])"#
    );
    let files = [
        ("actors/hero.ron", &*hero),
        ("actors/post.ron", r#"Kind(tags: ["post"], vars: {"worth": 2})"#),
        ("actors/red.ron", r#"Kind(like: "post", tags: ["red"], vars: {"worth": 5})"#),
        ("statuses/s.ron", "Status(personal: true, stacking: Stack(5))"),
    ];
    let level = r#"legend: {'p': "post", 'r': "red"}, grid: ["", "", "", "pp.pr", ".p"], things: [(kind: "hero", at: (100, 108))]"#;
    let mut world = world(level, &files);
    let input = Input::default().holding(0).pushing(0, -1.0).pointing(Vec2::new(5.0, 6.0));
    let fault = |event: &Event| {
        if let Event::Fault(problem) = event { Some(format!("{}: {}", problem.span, problem.message)) } else { None }
    };
    let faults = world.step(input).iter().filter_map(fault).collect();
    (world.counter("n") == 1.0, faults)
}

const TRUE: &[&str] = &[
    "1 + 2 * 3 - 8 / 4 == 5 and -2 ^ 2 == -4 and 2 ^ 3 ^ 2 == 512 and -1 % 4 == 3 and 1_000 == 1e3",
    "not 1 > 2 and 1 < 2 and 1 <= 1 and 1 >= 1 and 1 != 2 and (false or true) and (true or 1 / 0 > 0)",
    "abs(-2) + sign(-9) + floor(1.9) + ceil(1.1) + round(2.5) == 7 and min(1, 2) + max(1, 2) + clamp(9, 0, 4) == 7",
    "sqrt(9) == 3 and ln(1) == 0 and sin(90) == 1 and cos(90) == 0 and abs(sin(30) - 0.5) < 0.000001",
    "home * 2 - (1, 1) == (5, 7) and length(home) == 5 and dot(home, (1, 1)) == 7 and home.x + home.y == 7",
    "unit((0, 9)) == (0, 1) and unit((0, 0)) == (0, 0) and angle((1, 0)) == 90 and direction(180) == (0, 1) and angle((0, 1)) == 180",
    "if(m > 5, 1, 2) == 1 and [10, 20, 50][1] == 20 and [10, 20][9] == 20 and [10, 20][-1] == 10 and counter('m') == M",
    "random(2, 3) >= 2 and random(0, 1) != random(0, 1) and random(4, 4) == 4",
    "position == (x, y) and x == 100 and velocity == (vx, vy) and vx == 30 and heading == 90 and (width, height) == (20, 10)",
    "cell == (column, row) and cell == (2, 4) and cell_at((-1, 30)) == (-1, 1) and center_of(cell) == (120, 108)",
    "health == 7 and full_health == 9 and (speed, damage) == (30, 1) and armor + vulnerability + reload + tempo + size + stretch == 5",
    "age == time and time == 1 / 120 and index == 0 and field == (800, 600) and world.position == field / 2",
    "pointing and pointer == (5, 6) and held('a') and axis('x') == -1",
    "kind == 'hero' and kind != 'post' and is(it, ['post', 'hero']) and not is(none, 'hero') and stacks(it, 's') == 2",
    "other == none and parent == none and prey == none and it != none and not any(parts)",
    "count('post') == 5 and count('hero') == 0 and count(['red', 'post']) == 5 and any('red') and first('post').column == 0",
    "nearest('post').cell == (1, 4) and nearest(where('post', each.row == 3)).cell == (1, 3) and is(one_of('red'), 'red')",
    "first(at('post', center_of((4, 3)))).worth == 5 and not any(at('post', center_of((2, 3))))",
    "count(in_box('post', (48, 72), (150, 96))) == 2 and count(near('post', 0)) == 1 and count(near('post', 50)) == 4",
    "first(along('post', (800, 80), (0, 80))).kind == 'red' and count(along('post', (0, 0), (50, 200))) == 1",
    "best('post', each.x).worth == 5 and sum('post', each.worth) == 13 and sum('post', each.cell) == (9, 16)",
    "count(connected(first('post'), 'post', 48, true)) == 3 and count(connected('red', 'post', 48, each.worth == 5)) == 1",
    "count(without('post', 'red')) == 4 and least('post', each.column) == 0 and most('post', each.worth) == 5",
    "camera == field / 2 and players == 1 and player == 0 and counter_of(1, 'm') == 7 and rotation == 0 and course == (0, 0)",
    "not (grounded or jumping or climbing) and ground == none and way_to((120, 12)) == (0, -1) and steps_to((120, 12)) == 4",
    "count(where('post', any(where('post', each.x > 200)) and each.x < 100)) == 3 and count(if(true, it, 'post')) == 1",
];

#[test]
fn each_name_and_operator_means_what_the_reference_says() {
    for condition in TRUE {
        assert_eq!(probe(condition), (true, vec![]), "{condition}");
        assert!(!probe(&format!("not ({condition})")).0, "{condition}");
    }
    // `normal` is tried where there is a contact.
    let untried =
        signatures().iter().filter(|it| it.name != "normal" && !TRUE.iter().any(|text| text.contains(it.name)));
    assert_eq!(untried.map(|it| it.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn what_has_no_answer_gives_zero_and_is_named() {
    let cases = [
        ("1 / 0 == 0", "divides by zero, which gives 0"),
        ("home % (0, 3) == (0, 1)", "divides by zero, which gives 0"),
        ("sqrt(-1) == 0", "comes to no number, or to too large a one, which gives 0"),
        ("prey.x == 0", "reads an entity that is not there, which gives 0"),
        ("it.worth == 0", "needs the variable `worth` of an entity that lacks it"),
    ];
    for (condition, cause) in cases {
        assert_eq!(probe(condition), (true, vec![format!("t/actors/hero.ron:3: `{condition}` {cause}")]));
    }
}

fn refusal(expression: &str) -> Vec<String> {
    let kind = format!(
        "Kind(vars: {{\"home\": (0, 0), \"chain\": 0}}, rules: [(on: Died, then: [], when: [\n{expression:?}])])"
    );
    problems(&load([pack("t", "", &[("actors/k.ron", &kind)])]))
        .iter()
        .map(|it| it.replace("t/actors/k.ron:2:", ""))
        .collect()
}

#[test]
fn a_fault_is_placed_within_the_string() {
    let cases = [
        ("chian > 1", "2: unknown name `chian` (did you mean `chain`?)"),
        ("hom.x > 1", "2: expected an entity or a vector, and `hom` is no variable (did you mean `home`?)"),
        ("other.helth > 1", "8: unknown property or variable `helth` (did you mean `health`?)"),
        ("x > 1 and sqr(x) > 1", "12: unknown function `sqr` (did you mean `sqrt`?)"),
        ("x > home", "6: expected a number, found a vector (take its `.x`, its `.y` or its `length`)"),
        ("x + 1", "2: expected a truth, found a number (compare it, as with `> 0`)"),
        ("any(foe)", "6: expected a list of entities, and `foe` is no variable (put a name in quotes: `'foe'`)"),
        ("x = 1", "4: expected an operator, found `=` (compare with `==`; to set something, use the effect `Let`)"),
        ("x > 1 && y > 1", "8: expected an operator, found `&&` (write `and`)"),
        ("1 < x < 3", "8: comparisons cannot be chained (join them with `and`)"),
        ("min(x) > 1", "2: `min` takes 2 in brackets, and has 1 (write `min(a, b)`)"),
        ("(x > 1", "7: expected `,` or `)`, and the expression ends here"),
        ("2x > 1", "2: `2x` is not a number (write a product with `*`)"),
        ("any('foe)", "6: this name has no closing quote (end it with `'`)"),
        (
            "each.x > 1",
            "2: `each` means nothing here (use it in the last argument of a query, such as `where` or `best`)",
        ),
        (
            "'é' == 1 or\n kind",
            "2: a name in quotes cannot stand here (a counter or a variable has no quotes, and a name that is compared comes second)",
        ),
        ("x > 1 or\n kind == 'kk'", "22: unknown kind `kk` (did you mean `k`?)"),
        (&"(".repeat(900), "67: this expression nests deeper than the limit of 64 (keep a part of it in a variable)"),
        (&"1+".repeat(70), "129: this expression nests deeper than the limit of 64 (keep a part of it in a variable)"),
        (
            &" ".repeat(1001),
            "2: this expression is longer than the limit of 1000 characters (keep a part of it in a variable)",
        ),
    ];
    let wrong: Vec<_> =
        cases.iter().map(|(text, said)| (refusal(text), *said)).filter(|(got, said)| *got != [*said]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_pack_in_format_1_is_told_to_raise_it_and_keeps_what_was_only_a_warning() {
    let old = |path, text| {
        load([Pack::from_files("t", [("pack.ron", r#"Pack(format: 1, id: "t", version: "1.0.0")"#), (path, text)])])
    };
    for rule in [r#"when: ["x > 1"], then: []"#, r#"then: [Damage("x")]"#, r#"of: ["a"], then: []"#, "then: [Snap]"] {
        let kind = format!(r#"Kind(tags: ["a"], rules: [(on: Died, {rule})])"#).leak();
        let loaded = old("actors/k.ron", kind);
        assert!(matches!(&loaded.diagnostics[..], [it] if it.is_error() && it.needs_format == Some(2)), "{rule}");
    }
    for (path, text) in [("routines/r.ron", "junk"), ("modes/m.ron", r#"Mode(texts: (help: "{=time}"))"#)] {
        assert!(
            matches!(&old(path, text).diagnostics[..], [it] if !it.is_error() && it.needs_format == Some(2)),
            "{path}"
        );
    }
}

#[test]
fn the_names_in_an_expression_are_found_where_they_are_written() {
    let text = r#"Kind(rules: [(on: Touched(["a", "b"]), when: ["kind == 'egg' or\n stacks(it, 'mood') > count('foe')"], then: [])])"#;
    let root = parse(&Source::decode("", "", text.as_bytes())).root;
    let found: Vec<_> =
        mentions(DefType::Kind, &root).iter().map(|it| (it.span().text().to_owned(), it.namespace.noun())).collect();
    let expected = [("\"a\"", "tag"), ("\"b\"", "tag"), ("egg", "kind"), ("mood", "status"), ("foe", "tag")];
    assert_eq!(found, expected.map(|(name, noun)| (name.to_owned(), noun)));
}

#[test]
fn completion_knows_what_fits() {
    let names = |namespace| match namespace {
        Namespace::Word(WordType::Tag) => vec!["foe".to_owned()],
        Namespace::Word(WordType::Variable) => vec!["heat".to_owned()],
        Namespace::Def(DefType::Kind) => vec!["fern".to_owned()],
        _ => Vec::new(),
    };
    let cases = [
        ("1 + hea", &["heat", "heading", "health"][..]),
        ("other.ve", &["velocity"]),
        ("sq", &["sqrt("]),
        ("is(first(é), ['x', 'f", &["foe'"]),
        ("other.kind == '", &["fern'"]),
        ("sqrt('", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(complete(text, text.len(), None, names).iter().map(|it| &*it.text).collect::<Vec<_>>(), expected);
    }
}
