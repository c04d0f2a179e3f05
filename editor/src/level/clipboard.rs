//! Placements, spawners and paths as text on the clipboard.

use mortar_engine::{
    defs::DefType,
    schema::mentions,
    text::{Node, Source, parse, quote},
};

use super::{Item, LevelView};
use crate::project::{Place, Project};

const TITLE: &str = "Things";

impl LevelView {
    /// Reads like part of a level. The paths that they follow go along.
    pub fn copy(&self, project: &mut Project, items: &[Item]) -> String {
        let mut all: Vec<_> =
            items.iter().filter_map(|item| self.path_of(project, item)).chain(items.to_vec()).collect();
        all.sort();
        all.dedup();
        let [mut things, mut spawners, mut paths] = <[String; 3]>::default();
        for (item, node) in all.iter().filter_map(|item| Some((item, self.written(project, item)?))) {
            match item {
                Item::Thing(_) => things += &format!("{node}, "),
                Item::Spawner(_) => spawners += &format!("{node}, "),
                Item::Path(name) => paths += &format!("{}: {node}, ", quote(name)),
            }
        }
        let from = quote(project.id());
        format!(
            "{TITLE}(\n    from: {from},\n    things: [{things}],\n    spawners: [{spawners}],\n    paths: {{{paths}}},\n)\n"
        )
    }

    /// Adds what was copied, where it was. `None` if the text is something else.
    pub fn paste(&mut self, project: &mut Project, text: &str) -> Option<Vec<Item>> {
        let read = |pack: &str| {
            let parsed = parse(&Source::new("", pack, text));
            (parsed.problems.is_empty() && parsed.root.word() == Some(TITLE)).then_some(parsed.root)
        };
        // Its names mean what they did in the pack that it is from.
        let root = read(read("")?.field("from")?.text()?)?;
        let (names, mut pasted, mut paths) = (mentions(DefType::Level, &root), Vec::new(), Vec::new());
        for entry in root.field("paths").map_or(&[][..], Node::entries) {
            let (old, new) = (entry.key.text()?, self.free_path_name(project, entry.key.text()?));
            project.set(&self.file, &Item::Path(new.clone()).place(), &entry.value.to_string());
            paths.push((old, new));
        }
        for (list, item_at) in [("things", Item::Thing as fn(usize) -> Item), ("spawners", Item::Spawner)] {
            for node in root.items_of(list) {
                let text = project.transcribe(node, &names);
                let item = item_at(project.push(&self.file, &Place::field(list), &[text]));
                project.remove(&self.file, &item.place().then("name"));
                let followed = node.field("path").and_then(Node::text).map(str::to_lowercase);
                if let Some((_, new)) = paths.iter().find(|(old, _)| Some(*old) == followed.as_deref()) {
                    project.set(&self.file, &item.place().then("path"), &quote(new));
                }
                pasted.push(item);
            }
        }
        self.catch_up(project);
        Some(pasted.into_iter().chain(paths.into_iter().map(|(_, new)| Item::Path(new))).collect())
    }
}
