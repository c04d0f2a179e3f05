//! Turns the JSON Schema that `schemars` derives from the definitions into [`Form`]s, once, and finds them.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value as Json};

use super::form::{Choice, Field, Form, Number, Purpose, Record, Variant};
use crate::defs::{DefType, Manifest};

/// The forms of everything in [`crate::defs`].
pub(super) struct Schema {
    /// Records and choices that have a name, which is how forms can contain themselves.
    pub named: Vec<(String, Form)>,
    pub definitions: Vec<Form>,
    pub manifest: Form,
}

pub(super) fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(derive);
    &SCHEMA
}

impl Form {
    /// The form of a type of definition.
    pub fn of(def_type: DefType) -> &'static Self {
        &schema().definitions[def_type as usize]
    }

    /// The form of `pack.ron`.
    pub fn of_manifest() -> &'static Self {
        &schema().manifest
    }

    /// What the reference calls it, if it is [`Named`](Self::Named).
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Form::Named(index) => Some(&schema().named[*index].0),
            _ => None,
        }
    }

    /// The form itself, or the one that it names.
    pub fn unnamed(&self) -> &Form {
        match self {
            Form::Named(index) => &schema().named[*index].1,
            form => form,
        }
    }

    /// The form of a value that is not `None`.
    pub fn present(&self) -> &Form {
        match self.unnamed() {
            Form::Optional(inner) => inner.unnamed(),
            form => form,
        }
    }
}

fn derive() -> Schema {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let definitions: Vec<_> = DefType::ALL.iter().map(|def_type| def_type.describe(&mut generator)).collect();
    let manifest = generator.subschema_for::<Manifest>();
    let reader = Reader { named: generator.definitions() };
    Schema {
        named: reader.named.iter().map(|(name, json)| (name.clone(), reader.form(json))).collect(),
        definitions: definitions.iter().map(|schema| reader.form(schema.as_value())).collect(),
        manifest: reader.form(manifest.as_value()),
    }
}

struct Reader<'a> {
    named: &'a Map<String, Json>,
}

impl Reader<'_> {
    fn form(&self, json: &Json) -> Form {
        match (&json["anyOf"], &json["type"]) {
            (Json::Array(options), _) => Form::Optional(Box::new(self.form(&options[0]))),
            (_, Json::Array(types)) => Form::Optional(Box::new(self.typed(json, &types[0]))),
            (_, json_type) => self.typed(json, json_type),
        }
    }

    fn typed(&self, json: &Json, json_type: &Json) -> Form {
        let has = |key| json.get(key).is_some();
        let count = |key, otherwise| json.get(key).and_then(Json::as_u64).map_or(otherwise, |count| count as usize);
        let boxed = |json| Box::new(self.form(json));
        if let Some(path) = json["$ref"].as_str() {
            let index = self.named.keys().position(|name| Some(name.as_str()) == path.rsplit('/').next());
            return Form::Named(index.expect("schemars defines what it refers to"));
        }
        if has("oneOf") || has("enum") {
            return Form::Choice(Choice {
                doc: doc(json),
                variants: self.variants(json),
                computes: json["computes"] == true,
            });
        }
        match json_type.as_str().unwrap_or_default() {
            "boolean" => Form::Bool,
            "number" | "integer" => Form::Number(number(json)),
            "string" if has("name-in") => {
                Form::Name(serde_json::from_value(json["name-in"].clone()).expect("written from a namespace"))
            }
            "string" if has("expression") => {
                Form::Expression(serde_json::from_value(json["gives"].clone()).expect("written from a type"))
            }
            "string" if has("literal") => Form::Literal,
            "string" if has("color") => Form::Color,
            "string" if has("version") => Form::Version,
            "string" if has("version-range") => Form::VersionRange,
            "string" if count("maxLength", 0) == 1 => Form::Char,
            "string" => Form::Text,
            "array" if has("between") => Form::Between(number(&json["between"])),
            "array" if has("table") => Form::Table {
                key: boxed(&json["table"][0]),
                value: boxed(&json["table"][1]),
                most: count("maxItems", usize::MAX),
            },
            "array" if has("prefixItems") => {
                Form::Tuple(list(&json["prefixItems"]).map(|item| self.form(item)).collect())
            }
            "array" => Form::List {
                item: boxed(&json["items"]),
                fewest: count("minItems", 0),
                most: count("maxItems", usize::MAX),
            },
            "object" => Form::Record(self.record(json)),
            _ => unreachable!("a definition uses a type that content cannot write: {json}"),
        }
    }

    fn record(&self, json: &Json) -> Record {
        let field = |(name, field): (&String, &Json)| Field {
            name: name.clone(),
            doc: doc(field),
            lead: title(field),
            form: self.form(field),
            required: list(&json["required"]).any(|required| required == name),
            default: field.get("default").cloned(),
            joins: field["joins"] == true,
            since: since(field),
            purpose: purpose(field),
        };
        let record = Record {
            doc: doc(json),
            fields: json["properties"].as_object().into_iter().flatten().map(field).collect(),
            one_of: list(&json["one-of"]).map(text).collect(),
            common: text(&json["common"]).split_whitespace().map(str::to_owned).collect(),
            computes: json["computes"] == true,
        };
        debug_assert!(record.common.iter().all(|name| record.field(name).is_some()), "{:?}", record.common);
        record
    }

    fn variants(&self, json: &Json) -> Vec<Variant> {
        let variant = |name, payload| Variant {
            name,
            doc: doc(json),
            phrase: title(json),
            denied: json["denied"].as_str().map(str::to_owned),
            payload,
            since: since(json),
            is_implied: json["implied"] == true,
            purpose: purpose(json),
        };
        if let Some((name, payload)) = json["properties"].as_object().and_then(|properties| properties.iter().next()) {
            return vec![variant(name.clone(), Some(self.form(payload)))];
        }
        if let Some(name) = json.get("const") {
            return vec![variant(text(name), None)];
        }
        let undocumented = list(&json["enum"]).map(|name| Variant { doc: String::new(), ..variant(text(name), None) });
        undocumented.chain(list(&json["oneOf"]).flat_map(|option| self.variants(option))).collect()
    }
}

fn number(json: &Json) -> Number {
    let bound = |key: &str| json[key].as_f64().expect("every number in a definition has a range");
    let whole = json["type"] == "integer" || json["type"][0] == "integer";
    Number { whole, min: bound("minimum"), max: bound("maximum"), unit: text(&json["unit"]) }
}

fn since(json: &Json) -> u32 {
    json["since"].as_u64().map_or(1, |format| format as u32)
}

fn purpose(json: &Json) -> Purpose {
    let marks = [
        ("declares", Purpose::Declares),
        ("draws", Purpose::Draws),
        ("seeks", Purpose::Seeks),
        ("sets", Purpose::Sets),
        ("fills", Purpose::Fills),
        ("logs", Purpose::Logs),
    ];
    marks.into_iter().find(|(mark, _)| json[mark] == true).map_or(Purpose::Refers, |(_, purpose)| purpose)
}

fn list(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn text(json: &Json) -> String {
    json.as_str().unwrap_or_default().to_owned()
}

fn doc(json: &Json) -> String {
    text(&json["description"]).replace('\n', " ")
}

fn title(json: &Json) -> Option<String> {
    json["title"].as_str().map(str::to_owned)
}
