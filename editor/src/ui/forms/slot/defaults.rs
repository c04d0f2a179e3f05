//! The RON that a value starts out as.

use mortar_engine::{
    defs::{DefType, Namespace, ValueType},
    schema::{Field, Form, Record, Variant},
    text::{Node, Source, parse, quote},
};

use crate::project::{Project, Subject};

/// What a field stands at while no file sets it.
pub(super) fn shown(field: &Field) -> Option<Node> {
    Some(parse(&Source::new("", "", field.default_as_ron()?)).root)
}

/// A field that is added starts at its default, unless that says nothing or it `must_count`.
pub(super) fn for_field(project: &mut Project, file: &str, field: &Field, must_count: bool) -> String {
    match (field.form.present(), field.default_as_ron().filter(|default| default != "None")) {
        (Form::Table { key, value, .. }, _) if must_count => {
            format!("{{{}: {}}}", for_form(project, file, key), for_form(project, file, value))
        }
        (Form::Bool, default) => (default.as_deref() != Some("true")).to_string(),
        (_, Some(default)) => default,
        (form, None) => for_form(project, file, form),
    }
}

pub fn for_form(project: &mut Project, file: &str, form: &Form) -> String {
    match form.present() {
        Form::Bool => "true".into(),
        Form::Number(number) | Form::Between(number) => {
            let usual: f64 = if number.min < 0.0 && !number.unit.is_empty() {
                0.0
            } else if number.unit == "px" {
                16.0
            } else if number.max <= 1.0 {
                0.5
            } else {
                1.0
            };
            usual.clamp(number.min, number.max).to_string()
        }
        Form::Literal => "0".into(),
        Form::Expression(gives) => match gives {
            Some(ValueType::Truth) => quote("true"),
            Some(ValueType::Vector) => quote("position"),
            Some(ValueType::Entity | ValueType::Entities) => quote("other"),
            Some(ValueType::Name(Namespace::Word(word_type))) => {
                quote(&format!("'{}'", project.words(file, *word_type).first().map_or("new", |word| word)))
            }
            _ => "0".into(),
        },
        Form::Char => "'x'".into(),
        Form::Color => "\"#ffffff\"".into(),
        Form::Version => "\"1.0.0\"".into(),
        Form::VersionRange => "\"*\"".into(),
        &Form::Name(Namespace::Def(def_type)) => {
            // Not the definition itself: a kind that spawns its like as it starts would fill the field.
            let is_other = |found: &Subject| Some(found) != project.subject(file).as_ref();
            let first = project.nearest_first(def_type).iter().map(|found| Subject::of(found)).find(is_other);
            first.map_or(quote("new"), |first| project.reference(def_type, &first.id))
        }
        &Form::Name(Namespace::Word(word_type)) => {
            quote(project.words(file, word_type).first().map_or("new", |word| word))
        }
        Form::List { item, fewest, .. } => {
            format!("[{}]", joined(project, file, std::iter::repeat_n(&**item, *fewest)))
        }
        Form::Table { .. } => "{}".into(),
        Form::Tuple(forms) => format!("({})", joined(project, file, forms.iter())),
        Form::Record(record) => for_record(project, file, record),
        Form::Choice(choice) => for_variant(project, file, &choice.variants[0]),
        _ => "\"\"".into(),
    }
}

pub fn for_variant(project: &mut Project, file: &str, variant: &Variant) -> String {
    if variant.sets_a_variable() {
        return format!(r#"{}("vx", 0)"#, variant.name);
    }
    let brackets = match variant.payload.as_ref().map(Form::unnamed) {
        None => String::new(),
        Some(form @ (Form::Record(_) | Form::Tuple(_))) => for_form(project, file, form),
        Some(single) if variant.is_implied => return for_form(project, file, single),
        Some(single) => format!("({})", for_form(project, file, single)),
    };
    format!("{}{brackets}", variant.name)
}

/// The fields that a new definition cannot do without, other than its name, as RON.
pub fn required_fields(project: &mut Project, def_type: DefType) -> Vec<String> {
    let Form::Record(record) = Form::of(def_type).present() else { return Vec::new() };
    needed(project, "", record).into_iter().filter(|field| !field.starts_with("name:")).collect()
}

fn for_record(project: &mut Project, file: &str, record: &Record) -> String {
    format!("({})", needed(project, file, record).join(", "))
}

fn needed(project: &mut Project, file: &str, record: &Record) -> Vec<String> {
    let needed = record.fields.iter().filter(|field| field.required || record.one_of.first() == Some(&field.name));
    needed.map(|field| format!("{}: {}", field.name, for_form(project, file, &field.form))).collect()
}

fn joined<'f>(project: &mut Project, file: &str, forms: impl Iterator<Item = &'f Form>) -> String {
    forms.map(|form| for_form(project, file, form)).collect::<Vec<_>>().join(", ")
}
