//! Properties as variables.

use std::collections::BTreeMap;

use super::{Converter, fields::Fields, kinds::Variant};
use crate::{
    defs::{Counter, Literal, ValueType, Variable},
    expression::is_variable_name,
    import::model::{Properties, Property},
    import::{names::first_free, writing::pair},
    limits,
    text::{fold, quote},
};

/// As RON, by name.
#[derive(Default)]
pub(super) struct Variables {
    values: BTreeMap<String, String>,
    /// Those that their owner does not have yet, each with an empty value.
    pub new: BTreeMap<String, String>,
}

impl Variables {
    pub fn write_values(&self, fields: &mut Fields) {
        write(&self.values, fields);
    }

    pub fn write_declarations(&self, fields: &mut Fields) {
        write(&self.new, fields);
    }
}

fn write(variables: &BTreeMap<String, String>, fields: &mut Fields) {
    let entries = Vec::from_iter(variables.iter().map(|(name, value)| format!("{}: {value}", quote(name))));
    (!entries.is_empty()).then(|| fields.suggest("vars", format!("{{{}}}", entries.join(", "))));
}

impl<'a> Converter<'a> {
    pub(super) fn variables_of(&self, variant: &Variant) -> &'a [(Variable, Literal)] {
        variant.kind.map_or(&[], |kind| &self.original.content[kind].vars)
    }

    /// Takes the properties that are `known` variables and, if their editor has them declared, all that can be one.
    pub(super) fn take_variables(&mut self, properties: &mut Properties, known: &[(Variable, Literal)]) -> Variables {
        let (mut variables, content, frame) = (Variables::default(), self.original.content, self.level.frame);
        properties.retain(|name, property| {
            let (of_type, value, empty) = match property {
                Property::Number(number) => {
                    (ValueType::Number, number.clamp(-limits::VARIABLE_START, limits::VARIABLE_START).to_string(), "0")
                }
                Property::Truth(truth) => (ValueType::Truth, truth.to_string(), "false"),
                Property::Point(point) => (ValueType::Vector, pair(frame.place(*point)), "(0, 0)"),
                _ => return true,
            };
            let mut name = fold(name);
            if !known.iter().any(|(own, value)| content.spelling(*own) == name && value.value_type() == of_type) {
                if !self.is_typed || known.len() + variables.new.len() >= limits::VARIABLES {
                    return true;
                }
                name = self.new_variable(&name, of_type);
                variables.new.insert(name.clone(), empty.to_owned());
            }
            variables.values.insert(name, value);
            false
        });
        variables
    }

    /// A name has one type throughout a pack, and cannot be one that expressions have a meaning for.
    fn new_variable(&mut self, wanted: &str, of_type: ValueType) -> String {
        let (content, plain) = (self.original.content, wanted.replace(|it: char| !it.is_ascii_alphanumeric(), "_"));
        let is_counter = |name: &str| {
            content.word::<Counter>(name).is_some_and(|it| self.game.mode.script.counters.get(it).is_some())
        };
        let is_free = |name: &str| {
            is_variable_name(name)
                && !is_counter(name)
                && self.variables.get(name).is_none_or(|known| *known == of_type)
        };
        let name = if is_free(wanted) { wanted.to_owned() } else { first_free(&format!("own_{plain}"), '_', is_free) };
        self.variables.insert(name.clone(), of_type);
        name
    }
}
