//! `mortar list`

use std::collections::BTreeMap;

use mortar_engine::{
    World,
    defs::{DefType, Level},
};
use serde_json::json;

use super::{
    Session,
    output::{Failure, table},
};

pub fn run(session: &Session) -> Result<(), Failure> {
    let content = session.load()?.content;
    let (mut rows, mut definitions) = (vec![["TYPE", "ID", "NAME"].map(String::from).to_vec()], Vec::new());
    for definition in content.definitions() {
        let name = definition.tree.field("name").and_then(|name| name.text()).unwrap_or_default();
        let mut json =
            json!({"id": definition.id, "type": definition.def_type.noun(), "pack": definition.pack(), "name": name});
        if let Some(level) =
            content.find::<Level>(&definition.id).filter(|_| definition.def_type == DefType::Level && session.out.json)
        {
            let mut tags = BTreeMap::<_, usize>::new();
            for tag in World::new(content.clone(), level, 0).entities().flat_map(|entity| entity.tags()) {
                *tags.entry(content.spelling(tag)).or_default() += 1;
            }
            (json["author"], json["tags"]) = (json!(content[level].author), json!(tags));
        }
        definitions.push(json);
        rows.push([definition.def_type.noun(), &definition.id, name].map(String::from).to_vec());
    }
    session.out.report(&json!({"definitions": definitions}), || table(&rows))
}
