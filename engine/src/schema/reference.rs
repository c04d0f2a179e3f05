//! Writes the modders' reference from the schema.

use serde_json::Value as Json;

use super::{
    form::{Choice, Field, Form, Record},
    from_json::schema,
};
use crate::{defs::DefType, expression::signatures};

const INTRODUCTION: &str = "\
# Reference

Every field and word that a pack can use. [Modding](modding.md) shows how they fit together.

This page is generated from the engine's types by `./run docs`.

- A field in **bold** must be given. One whose default is `None` can be left out or set back to `None`.
- Any definition also takes `like`, and a file in `patches/` takes `patch`.
- The items of a list marked *joins* are added to the inherited ones; any other list replaces them.
- What is marked *format 2* needs `format: 2` in `pack.ron`. So do these two:
  - In a rule or a spawner, an [expression](#expressions) in quotes may stand for any number or place that is not in a list or a map.
  - A list of tags may stand for one that is marked *or several*, and means any of them.
";

/// The reference for everything that a pack can say, as Markdown.
pub fn reference() -> String {
    let schema = schema();
    let roots = schema.definitions.iter().chain([&schema.manifest]).filter_map(|form| match form {
        Form::Named(index) => Some(*index),
        _ => None,
    });
    let roots: Vec<usize> = roots.collect();
    let mut parts: Vec<usize> = (0..schema.named.len()).filter(|index| !roots.contains(index)).collect();
    parts.sort_by_key(|&index| &schema.named[index].0);

    let mut page = format!("{INTRODUCTION}\n| Definition | Folders |\n|---|---|\n");
    for def_type in DefType::ALL {
        let folders: Vec<_> = def_type.folders().iter().map(|folder| format!("`{folder}/`")).collect();
        page += &format!("| {} | {} |\n", type_of(Form::of(*def_type)), folders.join(" "));
    }
    page += &format!("| {} | the file `pack.ron` |\n", type_of(&schema.manifest));
    for index in roots.into_iter().chain(parts) {
        let (name, form) = &schema.named[index];
        let body = match form {
            Form::Record(record) => record_section(record),
            Form::Choice(choice) => choice_section(choice),
            _ => continue,
        };
        page += &format!("\n## {name}\n\n{body}");
    }
    page + &expressions()
}

fn expressions() -> String {
    let mut section = "\n## Expressions\n\n[Computing](computing.md) shows how to use them. An *amount* is a number or a vector. A *list* is of entities; \
        a tag in quotes is the list of all that have it, and `['a', 'b']` stands for either tag. No search by tag finds the entity that searches.\n".to_owned();
    for group in signatures().chunk_by(|a, b| a.section() == b.section()) {
        section += &format!("\n| {} | Types | Meaning |\n|---|---|---|\n", group[0].section());
        section.extend(group.iter().map(|it| format!("| `{}` | {} | {} |\n", it.example(), it.types(), it.doc)));
    }
    section
}

fn or_several(takes_several: bool) -> &'static str {
    if takes_several { " *or several*" } else { "" }
}

fn record_section(record: &Record) -> String {
    if record.fields.is_empty() {
        return format!("{}\n", record.doc);
    }
    let row = |field: &Field| {
        let joins = if field.joins { ", *joins*" } else { or_several(field.takes_several_tags()) };
        let meaning = meaning(&field.doc, field.since);
        format!("| {} | {}{joins} | {} | {meaning} |\n", name_of(field), type_of(&field.form), default_of(field))
    };
    let rows: String = record.fields.iter().map(row).collect();
    format!("{}\n\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n{rows}", record.doc)
}

fn choice_section(choice: &Choice) -> String {
    if choice.variants.iter().all(|variant| variant.doc.is_empty()) {
        let names: Vec<_> = choice.variants.iter().map(|variant| format!("`{}`", variant.name)).collect();
        return format!("{}\n\n{}\n", choice.doc, names.join(" "));
    }
    let mut section = format!("{}\n\n| Word | In brackets | Meaning |\n|---|---|---|\n", choice.doc);
    for variant in &choice.variants {
        let several = or_several(variant.takes_several_tags());
        let brackets = match &variant.payload {
            None => String::new(),
            Some(Form::Tuple(forms)) => {
                let mut types: Vec<_> = forms.iter().map(type_of).collect();
                types[0] += several;
                types.join(", ")
            }
            Some(Form::Record(record)) => {
                let line = |field: &Field| {
                    format!(
                        "{}: {}{}. {}",
                        name_of(field),
                        type_of(&field.form),
                        or_several(field.takes_several_tags()),
                        meaning(&field.doc, field.since)
                    )
                };
                record.fields.iter().map(line).collect::<Vec<_>>().join("<br>")
            }
            Some(form) if matches!(form.unnamed(), Form::Record(_)) => format!("the fields of {}", type_of(form)),
            Some(form) => type_of(form) + several,
        };
        section += &format!("| `{}` | {brackets} | {} |\n", variant.name, meaning(&variant.doc, variant.since));
    }
    section
}

fn meaning(doc: &str, since: u32) -> String {
    if since > 1 { format!("{doc} *Format {since}.*") } else { doc.to_owned() }
}

fn name_of(field: &Field) -> String {
    if field.required { format!("**`{}`**", field.name) } else { format!("`{}`", field.name) }
}

/// What a value of a form is, as Markdown with links within the reference.
pub(crate) fn type_of(form: &Form) -> String {
    let at_most = |most: usize| if most == usize::MAX { String::new() } else { format!(", at most {most}") };
    match form {
        Form::Bool => "true or false".into(),
        Form::Number(number) if number.whole => format!("whole {}", number.range()),
        Form::Number(number) => number.range(),
        Form::Between(number) => format!("{} or (least, most)", number.range()),
        Form::Text => "text".into(),
        Form::Expression(gives) => {
            format!("[expression](#expressions){}", gives.map_or(String::new(), |it| format!(" ({})", it.noun())))
        }
        Form::Literal => "number, true or false, (x, y) or `None`".into(),
        Form::Char => "character".into(),
        Form::Color => "`\"#rrggbb\"` or `\"#rrggbbaa\"`".into(),
        Form::Version => "version".into(),
        Form::VersionRange => "versions, as in Cargo".into(),
        Form::Name(namespace) => format!("{} name", namespace.noun()),
        Form::Optional(inner) => type_of(inner),
        Form::List { item, most, .. } => format!("\\[{}\\]{}", type_of(item), at_most(*most)),
        Form::Table { key, value, most } => format!("{{{}: {}}}{}", type_of(key), type_of(value), at_most(*most)),
        Form::Tuple(forms) => match &forms.iter().map(type_of).collect::<Vec<_>>()[..] {
            [x, y] if x == y && matches!(&forms[0], Form::Number(number) if !number.whole) => {
                format!("(x, y), each {x}")
            }
            [x, y] if x == y => format!("a pair, each {x}"),
            types => format!("({})", types.join(", ")),
        },
        Form::Named(index) => {
            let name = &schema().named[*index].0;
            format!("[{name}](#{})", name.to_lowercase())
        }
        Form::Record(_) | Form::Choice(_) => unreachable!("only a variant's fields have no name"),
    }
}

fn default_of(field: &Field) -> String {
    let written = match &field.default {
        None if !field.required => Some("None".to_owned()),
        _ => field.default_as_ron(),
    };
    written.map_or(String::new(), |written| format!("`{written}`"))
}

impl Field {
    /// Its default as RON, unless that is empty or has defaults of its own.
    pub fn default_as_ron(&self) -> Option<String> {
        as_ron(self.default.as_ref()?, &self.form)
    }
}

/// `None` for what is empty or has defaults of its own.
fn as_ron(json: &Json, form: &Form) -> Option<String> {
    match (json, form.present()) {
        (Json::Null, _) => Some("None".to_owned()),
        (Json::Number(number), _) => Some((number.as_f64()? as f32).to_string()),
        (Json::String(word), Form::Choice(_)) => Some(word.clone()),
        (Json::String(text), _) if text.is_empty() => None,
        (Json::String(_) | Json::Bool(_), _) => Some(json.to_string()),
        (Json::Array(ends), Form::Between(_)) => as_ron(&ends[0], form),
        (Json::Array(items), Form::Tuple(forms)) => {
            let items: Option<Vec<_>> = items.iter().zip(forms).map(|(item, form)| as_ron(item, form)).collect();
            Some(format!("({})", items?.join(", ")))
        }
        (Json::Array(_) | Json::Object(_), _) => None,
    }
}
