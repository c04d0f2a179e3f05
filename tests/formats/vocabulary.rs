//! The pack that uses all that a format brought.

use std::collections::BTreeSet;

use mortar_engine::{
    Pack, PackFile,
    schema::{Form, Record},
    text::{Node, Source, parse},
};

use super::{later_releases, releases};

#[test]
fn it_loads_without_a_warning_and_its_words_mean_what_they_did() {
    for sandbox in later_releases() {
        assert_eq!(sandbox.json("check vocabulary", 0)["diagnostics"], serde_json::json!([]));
        assert!(sandbox.json("test vocabulary", 0)["tests"].as_array().unwrap().len() >= 8);
    }
}

#[test]
fn it_uses_each_word_that_the_format_before_lacks() {
    for (earlier, sandbox) in releases().zip(later_releases()) {
        let (old, all, mut used) = (earlier.read("words.txt"), sandbox.read("words.txt"), Used::default());
        for file in Pack::open(sandbox.path("vocabulary")).files().filter(|file| file.path.ends_with(".ron")) {
            let root = parse(&Source::decode("", "", &file.bytes)).root;
            PackFile::defined_at(&file.path).into_iter().for_each(|(of, _)| used.value(Form::of(of), &root));
        }
        let new = all.lines().filter(|line| !old.lines().any(|known| known == *line));
        let unused = Vec::from_iter(new.filter(|line| !used.has(line)));
        assert!(unused.is_empty(), "{unused:#?}");
    }
}

#[derive(Default)]
struct Used {
    /// As `words.txt` names them.
    words: BTreeSet<String>,
    /// The names and signs in its strings.
    terms: BTreeSet<String>,
}

impl Used {
    fn has(&self, line: &str) -> bool {
        let Some(example) = line.strip_prefix("Expression ").and_then(|rest| rest.split(':').next()) else {
            return self.words.contains(line.split(" = ").next().unwrap());
        };
        let name = terms_of(example).find(|term| !["a", "b"].contains(term));
        self.terms.contains(name.unwrap())
    }

    fn value(&mut self, form: &'static Form, node: &Node) {
        self.terms.extend(terms_of(node.text().unwrap_or_default()).map(str::to_owned));
        let owner = form.name().unwrap_or_default();
        match form.unnamed() {
            Form::Optional(inner) => self.value(inner, node),
            Form::List { item, .. } => node.items().iter().for_each(|own| self.value(item, own)),
            Form::Table { value, .. } => node.entries().iter().for_each(|entry| self.value(value, &entry.value)),
            Form::Tuple(forms) => forms.iter().zip(node.items()).for_each(|(form, own)| self.value(form, own)),
            Form::Record(record) => self.fields(owner, record, node),
            Form::Choice(choice) => {
                let Some(variant) = node.word().and_then(|word| choice.variant(word)) else { return };
                let name = format!("{owner}::{}", variant.name);
                match &variant.payload {
                    Some(Form::Record(record)) => self.fields(&name, record, node),
                    Some(form) if matches!(form.unnamed(), Form::Record(_) | Form::Tuple(_)) => self.value(form, node),
                    Some(form) => self.value(form, &node.items()[0]),
                    None => {}
                }
                self.words.insert(name);
            }
            _ => {}
        }
    }

    fn fields(&mut self, owner: &str, record: &'static Record, node: &Node) {
        for (field, value) in record.fields.iter().filter_map(|field| Some((field, node.field(&field.name)?))) {
            self.words.insert(format!("{owner}.{}", field.name));
            self.value(&field.form, value);
        }
    }
}

/// Its words, and its runs of operators.
fn terms_of(text: &str) -> impl Iterator<Item = &str> {
    let sort = |byte: u8| (byte.is_ascii_alphanumeric() || byte == b'_', b"+-*/%^<>=!".contains(&byte));
    let runs = text.as_bytes().chunk_by(move |&a, &b| sort(a) == sort(b));
    runs.filter(move |run| sort(run[0]) != (false, false)).map(|run| str::from_utf8(run).unwrap())
}
