//! The RON that a value starts out as.

use mortar_engine::{
    schema::{Field, Form, Record, Variant},
    text::{Node, Source, parse},
};

use super::leaves::names;
use crate::project::Project;

/// What a field stands at while no file sets it.
pub(super) fn shown(field: &Field) -> Option<Node> {
    Some(parse(&Source::decode("", "", field.default_as_ron()?.as_bytes())).root)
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

pub(super) fn for_form(project: &mut Project, file: &str, form: &Form) -> String {
    match form.present() {
        Form::Bool => "true".into(),
        Form::Number(number) | Form::Between(number) => {
            let usual: f64 = if number.min < 0.0 {
                0.0
            } else if number.unit == "px" {
                16.0
            } else {
                1.0
            };
            usual.clamp(number.min, number.max).to_string()
        }
        Form::Char => "'x'".into(),
        Form::Color => "\"#ffffff\"".into(),
        Form::Version => "\"1.0.0\"".into(),
        Form::VersionRange => "\"*\"".into(),
        Form::Name(namespace) => {
            // One from a pack that is required already, so that merely adding a field adds no dependency.
            let mut names = names(project, file, *namespace);
            let is_at_hand = |label: &str| label.split_once(':').is_none_or(|(pack, _)| project.can_see(pack));
            let first = names.iter().position(|(label, _)| is_at_hand(label)).or((!names.is_empty()).then_some(0));
            first.map_or("\"new\"".into(), |at| names.swap_remove(at).1.into_ron(project))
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

pub(super) fn for_variant(project: &mut Project, file: &str, variant: &Variant) -> String {
    let brackets = match variant.payload.as_ref().map(Form::unnamed) {
        None => String::new(),
        Some(form @ (Form::Record(_) | Form::Tuple(_))) => for_form(project, file, form),
        Some(single) => format!("({})", for_form(project, file, single)),
    };
    format!("{}{brackets}", variant.name)
}

fn for_record(project: &mut Project, file: &str, record: &Record) -> String {
    let needed = record.fields.iter().filter(|field| field.required || record.one_of.first() == Some(&field.name));
    format!(
        "({})",
        needed
            .map(|field| format!("{}: {}", field.name, for_form(project, file, &field.form)))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn joined<'f>(project: &mut Project, file: &str, forms: impl Iterator<Item = &'f Form>) -> String {
    forms.map(|form| for_form(project, file, form)).collect::<Vec<_>>().join(", ")
}
