//! Valid packs drawn from the schema, so that a new field or word is tried without a change here.

use std::collections::BTreeSet;

use mortar_engine::{
    defs::{DefType, Namespace, ValueType, WordType},
    schema::{Choice, Form, Number, Record},
};
use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    random_expression::{VARIABLES, expression, literal},
    support::manifest,
};

/// Of each type of definition and each sort of word. With so few, the rules of a pack keep meeting.
const NAMES: [&str; 3] = ["a", "b", "c"];
/// Lists that lie this deep are left as short as they may be.
const DEPTH: usize = 4;

/// A word has to be declared somewhere, though not by the mode in play.
const DECLARATIONS: [(&str, &str); 2] = [
    (
        "modes/words.ron",
        r#"Mode(counters: {EACH}, actions: {EACH}, axes: {EACH}, vars: {"n": 0, "t": true, "v": (0, 0), "e": None})"#,
    ),
    ("levels/words.ron", r#"Level(mode: "words", paths: {"a": LINE, "b": LINE, "c": LINE})"#),
];

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

pub struct RandomPack {
    pub files: Vec<(String, String)>,
    /// The [`vocabulary`] that it uses.
    pub terms: BTreeSet<Term>,
    dice: Dice,
    /// The share of its numbers that are extreme.
    wildness: f64,
    /// Whether an expression may stand for a number here, and the type of the variable that was named last.
    computes: bool,
    assigned: ValueType,
}

/// A field or a word, by its name and its description.
pub type Term = (&'static str, &'static str);

impl RandomPack {
    /// The pack `t`, whose definitions are called `a`, `b` and `c`.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let wildness = dice.pick(&[0.0, 0.03, 0.1, 0.5]);
        let mut pack = Self {
            files: vec![("pack.ron".into(), manifest("t", ""))],
            terms: [].into(),
            dice,
            wildness,
            computes: false,
            assigned: ValueType::Number,
        };
        for (path, text) in DECLARATIONS {
            let text = text.replace("EACH", r#""a": (), "b": (), "c": ()"#).replace("LINE", "(points: [(0, 0)])");
            pack.files.push((path.into(), text));
        }
        for (&def_type, name) in DefType::ALL.iter().flat_map(|def_type| NAMES.map(|name| (def_type, name))) {
            let (stem, text) = (format!("{}/{name}", def_type.folders()[0]), pack.value(Form::of(def_type), "", 0));
            pack.files.push((format!("{stem}.ron"), format!("{}{text}", def_type.name())));
            pack.files.extend(def_type.asset_extensions().first().map(|end| (format!("{stem}.{end}"), String::new())));
        }
        pack
    }

    /// `field` is the name of the nearest one around it.
    fn value(&mut self, form: &'static Form, field: &str, depth: usize) -> String {
        let outer = self.computes;
        self.computes = match form.unnamed() {
            Form::Record(record) => record.computes || outer && field.is_empty(),
            Form::Choice(choice) => choice.computes || outer,
            Form::List { .. } | Form::Table { .. } => false,
            _ => outer,
        };
        let value = self.plain_or_computed(form, field, depth);
        self.computes = outer;
        value
    }

    fn plain_or_computed(&mut self, form: &'static Form, field: &str, depth: usize) -> String {
        let computed = form.computed_type().filter(|_| self.computes && self.dice.chance(0.2));
        match form.unnamed() {
            // The brackets of a word hold the two numbers of a place, not the place.
            _ if let Some(gives) = computed.filter(|&gives| gives == ValueType::Number || !field.is_empty()) => {
                format!(
                    "\"0 * {1} + {0}\"",
                    expression(&mut self.dice, gives, 3),
                    if gives == ValueType::Number { "x" } else { "position" }
                )
            }
            Form::Expression(gives) => format!("{:?}", expression(&mut self.dice, gives.unwrap_or(self.assigned), 3)),
            Form::Literal => literal(self.assigned).to_owned(),
            Form::Name(Namespace::Word(WordType::Variable)) => {
                let bodily = [
                    ("x", ValueType::Number),
                    ("vy", ValueType::Number),
                    ("heading", ValueType::Number),
                    ("rotation", ValueType::Number),
                    ("player", ValueType::Number),
                    ("course", ValueType::Vector),
                    ("position", ValueType::Vector),
                    ("velocity", ValueType::Vector),
                ];
                let name;
                (name, self.assigned) =
                    if self.dice.chance(0.5) { self.dice.pick(&VARIABLES) } else { self.dice.pick(&bodily) };
                format!("{name:?}")
            }
            Form::Name(_) if field == "of" && self.dice.chance(0.3) => r#"["a", "b"]"#.into(),
            Form::Table { key, value, .. } if matches!(**key, Form::Name(Namespace::Word(WordType::Variable))) => {
                let mut pair = |(name, of_type)| {
                    self.assigned = of_type;
                    format!("{name:?}: {}", self.value(value, "", depth + 1))
                };
                format!("{{{}}}", VARIABLES.map(&mut pair).join(", "))
            }
            Form::Bool => self.dice.chance(0.5).to_string(),
            // Its default and its maximum allow ticks that are rightly slow.
            Form::Number(_) if field == "max_entities" => {
                self.dice.pick(&[0, 1, 5, 20, 20, 20, 50, 50, 50, 50, 200, 200]).to_string()
            }
            Form::Number(number) => self.number(number).to_string(),
            Form::Between(number) => {
                let (one, other) = (self.number(number), self.number(number));
                format!("({}, {})", one.min(other), one.max(other))
            }
            Form::Text if field == "bars" => r#""C4 - .""#.into(),
            Form::Text => format!("{:?}", self.dice.pick(&["", "a", ".b", "abc", "c.ca"])),
            Form::Color => r##""#f80""##.into(),
            Form::Name(_) => format!("{:?}", self.dice.pick(&NAMES)),
            Form::Optional(_) if self.dice.chance(0.2) => "None".into(),
            Form::Optional(inner) => self.value(inner, field, depth),
            Form::List { item, fewest, most, .. } => {
                let count = self.length(field, depth).clamp(*fewest, *most);
                format!("[{}]", (0..count).map(|_| self.value(item, field, depth + 1)).collect::<Vec<_>>().join(", "))
            }
            // Any text may be a row of a grid, so a legend has every character.
            Form::Table { key, value, .. } if matches!(**key, Form::Char) => self.table(value, NAMES.len(), depth),
            Form::Table { value, most, .. } => {
                let count = self.length(field, depth).clamp(1, *most);
                self.table(value, count, depth)
            }
            Form::Tuple(forms) => {
                format!("({})", forms.iter().map(|form| self.value(form, field, depth)).collect::<Vec<_>>().join(", "))
            }
            Form::Record(record) => self.record(record, depth),
            Form::Choice(choice) => self.choice(choice, depth),
            form => panic!("no value is known for {form:?}"),
        }
    }

    fn length(&mut self, field: &str, depth: usize) -> usize {
        match field {
            _ if depth >= DEPTH => 0,
            "rules" | "things" | "then" if depth < 2 => 1 + self.dice.below(4),
            _ => self.dice.pick(&[0, 1, 1, 1, 2, 2, 3]),
        }
    }

    fn table(&mut self, value: &'static Form, count: usize, depth: usize) -> String {
        let keys = NAMES.iter().cycle().skip(self.dice.below(NAMES.len())).take(count);
        let pairs: Vec<_> = keys.map(|key| format!("{key:?}: {}", self.value(value, "", depth + 1))).collect();
        format!("{{{}}}", pairs.join(", "))
    }

    fn number(&mut self, &Number { whole, min, max, ref unit, .. }: &Number) -> f64 {
        let number = if self.dice.chance(self.wildness) {
            let any = self.dice.between(min, max);
            self.dice.pick(&[min, max, max, any, 0.0, 1e-40, -1e-20, 1e-6])
        } else {
            // Of a size at which things meet, and rules run, within a second.
            let usual: f64 = match unit.as_str() {
                "s" => 0.3,
                "px" | "°" | "°/s" => 150.0,
                "px/s" | "px/s²" => 900.0,
                _ => 3.0,
            };
            self.dice.between(min.max(-usual / 4.0), max.min(min.max(0.0) + usual))
        };
        (if whole { number.round() } else { number }).clamp(min, max)
    }

    fn record(&mut self, record: &'static Record, depth: usize) -> String {
        let the_one = (!record.one_of.is_empty()).then(|| &record.one_of[self.dice.below(record.one_of.len())]);
        let mut given = Vec::new();
        for field in &record.fields {
            let share = match field.name.as_str() {
                _ if record.one_of.contains(&field.name) => f64::from(the_one == Some(&field.name)) * 2.0,
                name if field.required || ["max_entities", "legend"].contains(&name) => 2.0,
                // These keep the rest from happening.
                "win" | "lose" => 0.08,
                "when" | "until" | "of" => 0.2,
                "spawners" | "vars" => 0.85,
                _ if field.joins || record.common.contains(&field.name) => 0.85,
                _ => 0.4,
            };
            if self.dice.chance(share) {
                let form = if the_one == Some(&field.name) { field.form.present() } else { &field.form };
                self.terms.insert((&field.name, &field.doc));
                given.push((field.name.as_str(), self.value(form, &field.name, depth)));
            }
        }
        order_bounds(&mut given);
        format!("({})", given.iter().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join(", "))
    }

    fn choice(&mut self, choice: &'static Choice, depth: usize) -> String {
        // Most triggers wait for something that another rule must bring about.
        let sure = choice.variant(self.dice.pick(&["Started", "Every", "Ready"])).filter(|_| self.dice.chance(0.4));
        let variant = sure.unwrap_or(&choice.variants[self.dice.below(choice.variants.len())]);
        self.terms.insert((&variant.name, &variant.doc));
        match variant.payload.as_ref().map(Form::unnamed) {
            None => variant.name.clone(),
            Some(form @ (Form::Record(_) | Form::Tuple(_))) => variant.name.clone() + &self.value(form, "", depth),
            Some(form) => format!("{}({})", variant.name, self.value(form, "", depth)),
        }
    }
}

/// Drops a `max` that is below its `min`, which is 0 unless given.
fn order_bounds(given: &mut Vec<(&str, String)>) {
    let bound = |wanted| given.iter().find(|(name, _)| *name == wanted).and_then(|(_, value)| value.parse().ok());
    if bound("max").is_some_and(|max: f64| max < bound("min").unwrap_or(0.0)) {
        given.retain(|(name, _)| *name != "max");
    }
}

/// Every field and word that a definition can have.
pub fn vocabulary() -> BTreeSet<Term> {
    let (mut terms, mut seen) = (BTreeSet::<Term>::new(), BTreeSet::new());
    let mut forms: Vec<_> = DefType::ALL.iter().map(|&def_type| Form::of(def_type)).collect();
    while let Some(form) = forms.pop() {
        match form {
            Form::Named(index) if seen.insert(index) => forms.push(form.unnamed()),
            Form::Optional(inner) | Form::List { item: inner, .. } | Form::Table { value: inner, .. } => {
                forms.push(inner)
            }
            Form::Tuple(inner) => forms.extend(inner),
            Form::Record(record) => {
                terms.extend(record.fields.iter().map(|field| (&*field.name, &*field.doc)));
                forms.extend(record.fields.iter().map(|field| &field.form));
            }
            Form::Choice(choice) => {
                terms.extend(choice.variants.iter().map(|variant| (&*variant.name, &*variant.doc)));
                forms.extend(choice.variants.iter().flat_map(|variant| &variant.payload));
            }
            _ => {}
        }
    }
    terms
}
