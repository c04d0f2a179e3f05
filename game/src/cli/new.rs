//! `mortar new`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mortar_engine::Pack;
use mortar_game::packs::{TEMPLATES, Template, create_pack_from};
use serde_json::{Value, json};

use super::{
    Session,
    output::{Failure, table},
};

#[derive(clap::Args)]
pub struct Request {
    /// A folder that is empty or not there yet
    #[arg(required_unless_present = "list")]
    dir: Option<PathBuf>,
    /// The genre that it starts as
    #[arg(long, value_name = "NAME", default_value = TEMPLATES[0].name, value_parser = template())]
    template: &'static Template,
    /// Describe the templates, and make nothing
    #[arg(long, conflicts_with_all = ["dir", "template"])]
    list: bool,
}

fn template() -> impl TypedValueParser<Value = &'static Template> {
    let names = PossibleValuesParser::new(TEMPLATES.iter().map(|template| template.name));
    names.try_map(|name| TEMPLATES.iter().find(|template| template.name == name).ok_or("there is no such template"))
}

pub fn run(session: &Session, Request { dir, template, .. }: Request) -> Result<(), Failure> {
    let Some(dir) = dir else { return list(session) };
    let id = create_pack_from(template, &dir).map_err(|error| Failure::at(&dir, error))?;
    let diagnostics = session.out.diagnostics(Pack::open(&dir).warnings());
    let json = json!({"id": id, "path": dir.display().to_string(), "diagnostics": diagnostics});
    session.out.report(&json, || format!("Made the pack `{id}`. {}", next_steps(&id, &dir)))
}

fn list(session: &Session) -> Result<(), Failure> {
    let entries: Value = TEMPLATES.iter().map(|it| json!({"name": it.name, "description": it.description})).collect();
    let rows = [["TEMPLATE", "IS"]].into_iter().chain(TEMPLATES.iter().map(|it| [it.name, it.description]));
    session.out.report(&json!({"templates": entries}), || {
        table(&Vec::from_iter(rows.map(|row| row.map(String::from).to_vec())))
    })
}

pub fn next_steps(id: &str, dir: &Path) -> String {
    let path = dir.display().to_string();
    let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
    format!("Next:\n  mortar play {id} --pack {path} --watch\n  mortar-editor {path}")
}
