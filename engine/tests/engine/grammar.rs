//! Whatever the `ron` crate reads, the parser reads alike.

use mortar_engine::{
    defs::Kind,
    text::{Edit, Node, Source, Value, parse},
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::*;

#[track_caller]
fn tree(text: &str) -> Node {
    let parsed = parse(&Source::decode("", "", text.as_bytes()));
    assert!(parsed.problems.is_empty(), "{text:?}: {:?}", parsed.problems[0].message);
    parsed.root
}

/// What both parsers keep of a value. `ron` forgets names, the order of fields, and the sort of bracket.
#[derive(Debug, PartialEq)]
enum Plain {
    Nothing,
    Bool(bool),
    Number(f32),
    Char(char),
    Text(String),
    Items(Vec<Plain>),
    Pairs(Vec<(Plain, Plain)>),
}

impl Plain {
    fn pairs(pairs: impl Iterator<Item = (Self, Self)>) -> Self {
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by_key(|pair| format!("{pair:?}"));
        Self::Pairs(pairs)
    }

    fn ours(node: &Node) -> Self {
        let key = |key: &Node| key.word().map_or_else(|| Self::ours(key), |word| Self::Text(word.into()));
        match &node.value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number(*number as f32),
            Value::Char(character) => Self::Char(*character),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::List(items) | Value::Tuple(_, items) => Self::Items(items.iter().map(Self::ours).collect()),
            Value::Map(entries) | Value::Record(_, entries) => {
                Self::pairs(entries.iter().map(|entry| (key(&entry.key), Self::ours(&entry.value))))
            }
            Value::Word(_) => Self::Nothing,
            other => panic!("{other:?}"),
        }
    }

    fn theirs(value: &ron::Value) -> Self {
        match value {
            ron::Value::Bool(value) => Self::Bool(*value),
            ron::Value::Number(number) => Self::Number(number.into_f64() as f32),
            ron::Value::Char(character) => Self::Char(*character),
            ron::Value::String(text) => Self::Text(text.clone()),
            ron::Value::Bytes(bytes) => Self::Text(String::from_utf8(bytes.clone()).unwrap()),
            ron::Value::Seq(items) => Self::Items(items.iter().map(Self::theirs).collect()),
            ron::Value::Map(map) => {
                Self::pairs(map.iter().map(|(key, value)| (Self::theirs(key), Self::theirs(value))))
            }
            ron::Value::Option(Some(inner)) => Self::theirs(inner),
            ron::Value::Option(None) | ron::Value::Unit => Self::Nothing,
        }
    }
}

const GAP: &str =
    r#"([ \t\n\x0b\x0c\u{85}\u{200e}\u{200f}\u{2028}\u{2029}]|//[a"',\]]{0,3}\n|/\* [a"\n,]?(/\* \) \*/)? \*/){0,2}"#;
const PIECE: &str =
    r#"([a é😀'\n\t,:)\]/#]|\\[nrt0'"\\]|\\x[0-7][0-9a-fA-F]|\\xc3\\xA9|\\u\{(41|e9|01F600)\}|\\\n[ \t\n]{0,2})"#;
const WORD: &str = r"[A-Dbé_℘][a-d0-9_·\u{301}]{0,3}|r#[a-d0-9.+-]{1,4}";

fn matching(pattern: &str) -> BoxedStrategy<String> {
    proptest::string::string_regex(pattern).unwrap().boxed()
}

fn leaf() -> impl Strategy<Value = String> {
    let patterns = [
        r"[+-]?([0-9][0-9_]{0,5}|0b[01][01_]{0,9}|0o[0-7][0-7_]{0,5}|0x[0-9a-fA-F][0-9a-fA-F_]{0,5})(i32|i64)?",
        r"([0-9]{1,2}|0x[0-7][a-f]|0b1_0)_?[iu](8|16|32|64)",
        r"[+-]?([0-9][0-9_]{0,2}(\.([0-9][0-9_]{0,2})?)?|\.[0-9][0-9_]{0,2})([eE][+-]?_?[0-9]_?)?(f32|f64)?",
        r#"b?'([a"\n ']|\\[nrt0'"\\]|\\x[0-7][0-9a-f])'|'(é|\\u\{1F600\})'|b'\\xff'"#,
        &format!(r#"b?"{PIECE}{{0,6}}""#),
        r###"b?r("[a\\\n#]{0,4}"|#"[a\\\n"]{0,4}"#|##"(a|"#a|\n){0,3}"##)"###,
        "true|false|None",
        WORD,
    ];
    prop::strategy::Union::new(patterns.map(matching))
}

fn padded(inner: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (matching(GAP), inner, matching(GAP)).prop_map(|(before, inner, after)| before + &inner + &after)
}

fn value() -> impl Strategy<Value = String> {
    padded(leaf()).prop_recursive(3, 12, 3, |inner| {
        // `ron` keeps one entry for each key, so each gets a digit of its own.
        let members = vec((matching(GAP), inner.clone()), 1..4);
        let shapes = vec![
            ("[", "", "]"),
            ("(", "", ")"),
            ("{", "@:", "}"),
            ("{", "\"\n@\" :", "}"),
            ("(", "r#a-@:", ")"),
            ("r#A.b (", "é@:", ")"),
        ];
        let bracketed =
            (select(shapes), members, select(vec!["", ","])).prop_map(|((open, key, close), members, comma)| {
                let member = |(place, (gap, value)): (usize, (String, String))| {
                    gap + &key.replace('@', &place.to_string()) + &value
                };
                format!(
                    "{open}{}{comma}{close}",
                    members.into_iter().enumerate().map(member).collect::<Vec<_>>().join(",")
                )
            });
        prop_oneof![5 => padded(bracketed), 1 => inner.prop_map(|inner| format!("Some({inner})"))]
    })
}

fn attributes() -> impl Strategy<Value = String> {
    let inside = r#"enable~\(~implicit_some~(,~unwrap_newtypes~)?,?\)|(type|schema)~=~"[a\]\n]{0,3}""#;
    matching(&format!(r"(~#~!~\[~({inside})~\]){{0,2}}").replace('~', GAP))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn valid_ron_reads_as_the_ron_crate_reads_it_with_either_line_ending(head in attributes(), body in value()) {
        let text = head + &body;
        let expected = Plain::theirs(&ron::from_str(&text).unwrap_or_else(|error| panic!("{text:?}: {error}")));
        prop_assert_eq!(&Plain::ours(&tree(&text)), &expected);
        prop_assert_eq!(&Plain::ours(&tree(&text.replace('\n', "\r\n"))), &expected);
        prop_assert_eq!(&Plain::ours(&tree(&tree(&text).to_string())), &expected);
    }

    #[test]
    fn an_edit_of_valid_ron_changes_only_what_it_is_for(
        head in attributes(), items in vec(value(), 2..4), new in leaf(), newline in select(vec!["\n", "\r\n"]),
        (comma, end) in select(vec![(",", ""), (",\n  ", ",\n")]),
    ) {
        let text = format!("{head}[{}{end}]", items.join(comma)).replace('\n', newline);
        let list = tree(&text);
        let check = |edit, change: &dyn Fn(&mut Vec<String>)| {
            let mut expected = items.clone();
            change(&mut expected);
            let edited = Edit::apply_all(vec![edit], &text);
            assert_eq!(tree(&edited).to_string(), tree(&format!("[{}]", expected.join(","))).to_string(), "{edited:?}");
        };
        check(Edit::replace(&list.items()[1], &new), &|items| items[1] = new.clone());
        check(Edit::append(&list, std::slice::from_ref(&new)), &|items| items.push(new.clone()));
        check(Edit::remove(&list, 1), &|items| _ = items.remove(1));
        check(Edit::reorder(&list, 0, 1), &|items| items.swap(0, 1));
    }
}

#[test]
fn a_definition_may_use_all_of_the_grammar() {
    let text = "#![enable(\n  implicit_some,\n)] r#Kind(r#health: 0b1_01u8, speed: 1.5e_2f32,\n name: b\"\\x49ce\", description: \"one\n two \\\n   three\")";
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let content = content(&[("bricks/x.ron", &text)]);
        let kind = &content[content.find::<Kind>("t:x").unwrap()];
        assert_eq!((kind.stats.health, kind.stats.speed), (5.0, 150.0));
        assert_eq!((&*kind.name, &*kind.description), ("Ice", "one\n two three"));
    }
    assert_eq!(tree("{1: 2,3: 4}").to_string(), "{1: 2, 3: 4}");
}

fn faults(text: &str) -> Vec<String> {
    problems(&load([pack("t", "", &[("bricks/x.ron", text)])]))
        .iter()
        .map(|line| line.replace("t/bricks/x.ron:", ""))
        .collect()
}

#[test]
fn what_is_ron_but_fits_no_field_is_refused_by_the_field() {
    for written in ["1..5", "1.5..=0x9", "..", "..=-1", "2..", "b'a'..b'z'", "inf..inf", r#"b"\xff""#, "NaNf32"] {
        let expected = format!("1:13: expected a number, found `{written}` (use a number from 0 to 100000 px/s)");
        assert_eq!(faults(&format!("Kind(speed: {written})")), [expected]);
    }
    assert_eq!(faults("Kind(speed: -NaNf64)"), ["1:13: NaN is out of range (use a number from 0 to 100000 px/s)"]);
    assert!(faults(r#"Kind(name: "\xe9")"#)[0].starts_with("1:12: these `\\x` escapes are not UTF-8"));
}

#[test]
fn a_forgotten_quote_is_reported_on_its_own_line() {
    for next in [r#""Cold""#, r#""""#, r#"":-)""#, r#"", ""#, r#"") a""#, "\"one\ntwo\"", "\"\ntwo\""] {
        let text = format!("Kind(\n name: \"Ice,\n description: {next},\n tags: [\"a\"],\n)");
        assert_eq!(faults(&text), ["2:8: this text is never closed (end it with \")"], "{next}");
    }
    let after_a_long_one = "Kind(\n description: \"one\ntwo\",\n name: \"Ice,\n tags: [\"a\"],\n)";
    assert_eq!(faults(after_a_long_one), ["4:8: this text is never closed (end it with \")"]);
}

#[test]
fn a_string_of_several_lines_is_not_blamed_for_a_later_slip() {
    assert_eq!(faults("Kind(\n name: \"a\nb\"\n tags: [\"a\"],\n)"), ["3:3: a comma is missing (add `,` here)"]);
}
