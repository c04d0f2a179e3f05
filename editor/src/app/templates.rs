//! New files.

use mortar_engine::{
    Content, Definition,
    defs::{DefType, Mode},
    text::{Source, quote},
};

use super::Workspace;

impl Workspace {
    /// An empty level with every row written out, so that painting a cell changes one line.
    pub(super) fn new_level(&mut self, name: &str, mode: &str) -> Result<(), String> {
        let content = self.project.content();
        let lattice = content.find::<Mode>(mode).map(|mode| content[mode].lattice).unwrap_or_default();
        let rows = format!("        \"{}\",\n", ".".repeat(lattice.columns.0 as usize)).repeat(lattice.rows.0 as usize);
        self.project.begin("Require the pack of a mode");
        let mode = self.project.reference(DefType::Mode, mode);
        let text = format!(
            "Level(\n    name: {},\n    mode: {mode},\n    legend: {{\n    }},\n    grid: [\n{rows}    ],\n)\n",
            quote(name)
        );
        self.create("levels", name, &text)
    }

    /// A campaign of all the pack's levels.
    pub(super) fn new_campaign(&mut self, name: &str) -> Result<(), String> {
        let own = self.project.usable(DefType::Level).filter(|level| level.pack() == self.project.pack().id());
        let levels: String = own.map(|level| format!("        {},\n", quote(level.name()))).collect();
        if levels.is_empty() {
            return Err("A campaign needs a level, and this pack has none yet.".to_owned());
        }
        self.create(
            "campaigns",
            name,
            &format!("Campaign(\n    name: {},\n    levels: [\n{levels}    ],\n)\n", quote(name)),
        )
    }

    /// The copy's names are looked up in the original's pack, which this one comes to require.
    pub(super) fn copy_level(&mut self, level: &Definition) -> Result<(), String> {
        self.project.begin(format!("Require the pack {}", level.pack()));
        self.project.require(level.pack());
        self.create("levels", level.name(), &Source::decode("", "", &level.file.bytes).text)
    }

    fn create(&mut self, folder: &str, name: &str, text: &str) -> Result<(), String> {
        self.project.end_gesture();
        let file = self.project.create(folder, name, text).map_err(|error| error.to_string())?;
        self.open(&file);
        Ok(())
    }
}

/// The modes that a level can be made in, each with its name: those that have one.
pub(super) fn modes(content: &Content) -> Vec<(String, String)> {
    let named = content.all::<Mode>().filter(|&mode| !content[mode].name.is_empty());
    named.map(|mode| (content.about(mode).id.clone(), content[mode].name.clone())).collect()
}
