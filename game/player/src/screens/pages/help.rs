//! The page that says how to play and lists what a game holds, in the words of its content.

use std::collections::BTreeSet;

use mortar_engine::{
    Content, Definition,
    defs::{DefType, Kind, Upgrade},
};

use super::{Command, Page, bindings::controls};
use crate::{
    input::Bindings,
    screens::{
        panel::{Choice, Grid, Line, PAGER, Panel, Picture, around},
        play::Play,
    },
    show::Wording,
};

/// The folders whose definitions are listed, and what each is called.
const SHELVES: [(&str, &str); 4] =
    [("bricks/", "Bricks"), ("pickups/", "Pickups"), ("enemies/", "Enemies"), ("upgrades/", "Upgrades")];

struct Section {
    name: String,
    entries: Vec<Choice>,
    row_height: f32,
}

pub(super) fn panel(play: &Play, bindings: &Bindings, section: usize) -> Panel {
    let (content, setup) = (play.content(), play.run().setup());
    let needed = content.needed_by(setup.levels.iter().map(|&level| content.about(level)));
    let mut sections = Vec::from(SHELVES.map(|(folder, name)| {
        let own = needed.iter().filter(|definition| definition.file.path.starts_with(folder));
        let mut entries: Vec<_> = own.filter_map(|definition| entry(content, definition)).collect();
        // Things that differ only in colour share their words.
        let mut told = BTreeSet::new();
        entries.retain(|entry| told.insert(entry.detail.clone()));
        entries.sort_by_cached_key(|entry| (entry.label.starts_with(char::is_numeric), entry.label.clone()));
        let mut headings = play.run().world().mode().texts.headings.iter();
        let own_name = headings.find(|(own, _)| *own == folder.trim_end_matches('/')).map(|(_, heading)| &**heading);
        Section { name: own_name.unwrap_or(name).to_owned(), entries, row_height: 74.0 }
    }));
    sections.retain(|section| !section.entries.is_empty());
    let controls = controls(content, setup.levels.iter().copied(), bindings).into_iter().map(|(_, row)| row);
    sections.insert(0, Section { name: "Controls".to_owned(), entries: controls.collect(), row_height: 42.0 });
    let modes =
        [play.run().world().mode()].into_iter().chain(setup.levels.iter().map(|&level| &content[content[level].mode]));
    let guide = modes.map(|mode| &mode.texts.guide[..]).find(|guide| !guide.is_empty()).unwrap_or_default();
    let wording = Wording::of(play.run(), &play.show);
    let lesson = |(heading, text): &(String, String)| Choice {
        label: heading.clone(),
        detail: wording.fill(text),
        ..Choice::default()
    };
    if !guide.is_empty() {
        sections
            .insert(0, Section { name: String::new(), entries: guide.iter().map(lesson).collect(), row_height: 74.0 });
    }
    "How to Play".clone_into(&mut sections[0].name);
    let lines = [Line::Title("Help".into())].into_iter().chain((section == 0).then(|| super::play::help(play)));
    let (panel, count) = (Panel::page("help", content, 1040.0, lines.collect()), sections.len());
    let Some(Section { name, entries: list, row_height: height }) = sections.into_iter().nth(section) else {
        return panel;
    };
    let turn = |step| Command::TurnTo(Page::Help(around(section, step, count)));
    Panel { pager: Some(Choice::dial("", name, turn)), first: PAGER, list, grid: Grid { columns: 2, height }, ..panel }
}

fn entry(content: &Content, definition: &Definition) -> Option<Choice> {
    let (name, description, picture) = if definition.def_type == DefType::Upgrade {
        let upgrade = &content[content.find::<Upgrade>(&definition.id)?];
        (&upgrade.name, &upgrade.description, upgrade.icon.map(Picture::Sprite))
    } else {
        let kind = content.find::<Kind>(&definition.id)?;
        (&content[kind].name, &content[kind].description, Some(Picture::Kind(kind)))
    };
    let choice = Choice { label: name.clone(), detail: description.clone(), picture, ..Choice::default() };
    (!name.is_empty() && !description.is_empty()).then_some(choice)
}
