//! The names that packs and scripts rely on, a line each.

use std::collections::BTreeSet;

use mortar_engine::{
    Library,
    defs::DefType,
    expression::signatures,
    schema::{Form, Record},
};
use serde_json::Value;

use crate::{
    import::ldtk::{CAVE, level, save},
    support::Sandbox,
};

/// Every field with its default, every word, and every name in expressions.
pub fn words() -> BTreeSet<String> {
    let mut walk = Walk::default();
    DefType::ALL.iter().for_each(|&def_type| walk.form(Form::of(def_type)));
    walk.form(Form::of_manifest());
    walk.lines.extend(signatures().iter().map(|it| format!("Expression {}: {}", it.example(), it.types())));
    walk.lines
}

#[derive(Default)]
struct Walk {
    lines: BTreeSet<String>,
    seen: BTreeSet<&'static str>,
}

impl Walk {
    fn form(&mut self, form: &'static Form) {
        match (form, form.name()) {
            (_, Some(name)) if self.seen.insert(name) => self.members(name, form.unnamed()),
            (Form::Optional(inner) | Form::List { item: inner, .. } | Form::Table { value: inner, .. }, _) => {
                self.form(inner)
            }
            (Form::Tuple(forms), _) => forms.iter().for_each(|form| self.form(form)),
            _ => {}
        }
    }

    fn members(&mut self, owner: &str, form: &'static Form) {
        match form {
            Form::Record(record) => self.fields(owner, record),
            Form::Choice(choice) => {
                for variant in &choice.variants {
                    let name = format!("{owner}::{}", variant.name);
                    match &variant.payload {
                        Some(Form::Record(record)) => self.fields(&name, record),
                        Some(payload) => self.form(payload),
                        None => {}
                    }
                    self.lines.insert(name);
                }
            }
            _ => {}
        }
    }

    fn fields(&mut self, owner: &str, record: &'static Record) {
        for field in &record.fields {
            let default = field.default_as_ron().map_or(String::new(), |default| format!(" = {default}"));
            self.lines.insert(format!("{owner}.{}{default}", field.name));
            self.form(&field.form);
        }
    }
}

/// The shipped definitions, which any pack may name.
pub fn ids() -> BTreeSet<String> {
    let content = mortar_game::shipped_packs().collect::<Library>().load().content;
    content.definitions().map(|it| format!("{} {}", it.def_type.noun(), it.id)).collect()
}

/// Each command with each of its flags, and with each key of its JSON.
pub fn commands(sandbox: &Sandbox) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    let help = |binary, command: &str| {
        String::from_utf8(sandbox.command(binary, &format!("{command} --help")).output().unwrap().stdout).unwrap()
    };
    let overview = help("mortar", "");
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.split_whitespace().next()).filter(|command| *command != "help");
    for (binary, command) in commands.map(|command| ("mortar", command)).chain([("mortar", ""), ("mortar-editor", "")])
    {
        let text = help(binary, command);
        let flags = text.lines().flat_map(|line| {
            line.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-'))
        });
        lines.extend(flags.map(|flag| format!("{binary} {command} {flag}").replace("  ", " ")));
    }
    let (empty, full) = ("..............\n", "dddddddddddddd\n");
    sandbox.write(
        "set",
        format!("Level:\nMe\nOne\nBricks:\n{full}short\n{}Bonus:\n{}", empty.repeat(16), empty.repeat(18)),
    );
    sandbox.pack("odd", &[("patches/p.ron", r#"Kind(patch: "base:gone", health: 1)"#)]);
    save(sandbox, &[level("A", CAVE, &[])]);
    for arguments in [
        "check odd",
        "list",
        "autoplay classic:level_1 --record bot.replay",
        "replay bot.replay --headless",
        "explain base:stone",
        "import set -o from_set",
        "new fresh",
        "pack fresh -o fresh.zip",
        "new --list",
        "new crates --template pusher",
        "test crates",
        "solve crates --pack crates",
        "solve classic:level_3 --seconds 0.001",
        "autoplay crates --pack crates",
        "autoplay fresh --pack fresh --whole",
        "import cave.ldtk -o cave",
        "export fresh --target linux -o exported",
        "completions bash",
        "install fresh.zip",
        "uninstall fresh",
    ] {
        keys(&format!("mortar {}: ", arguments.split(' ').next().unwrap()), &sandbox.json(arguments, 0), &mut lines);
    }
    lines
}

fn keys(path: &str, json: &Value, lines: &mut BTreeSet<String>) {
    match json {
        // The keys of these are content.
        Value::Object(members) if ![".tags", ".counters", ".values"].iter().any(|key| path.ends_with(key)) => {
            for (key, member) in members {
                lines.insert(format!("{path}.{key}"));
                keys(&format!("{path}.{key}"), member, lines);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| keys(path, item, lines)),
        _ => {}
    }
}
