//! The definitions that a replay carries: those that its levels can reach, and what it takes to load them.

use std::{collections::BTreeMap, sync::Arc};

use super::Replay;
use crate::{
    Content, Definition, Pack, Setup,
    defs::{DefType, MANIFEST, Namespace},
    packs::Role,
    schema::Form,
    text::{Node, Source, fold, quote},
};

/// By pack and then by path. A picture, recording or typeface is empty.
pub(super) type Excerpt = BTreeMap<String, BTreeMap<String, String>>;

/// The mode of the levels that the run never came to, which its campaign and its setup still have to name.
const UNPLAYED: &str = "not played";

impl Replay {
    /// Of its own content and setup, or of their counterparts among the installed packs.
    pub(super) fn excerpt(&self, content: &Content, setup: &Setup) -> Excerpt {
        let levels = self.places_played().filter_map(|place| setup.level_at(content, place));
        let mut roots: Vec<_> = levels.map(|level| content.about(level)).collect();
        roots.extend(setup.campaign.map(|campaign| content.about(campaign)));
        for name in self.start.names().chain(self.latest.names()) {
            let types =
                [DefType::Kind, DefType::Status, DefType::Upgrade, DefType::Order, DefType::Level, DefType::Routine];
            roots.extend(types.into_iter().filter_map(|def_type| content.definition(def_type, &name)));
        }
        let is_played = |it: &&Arc<Definition>| it.def_type != DefType::Level;
        let reached = content.reach(roots, |definition| {
            named_on_the_way(content, definition)
                .filter(is_played)
                .chain(content.parent(definition))
                .chain(test_in(content, definition))
                .chain(content.declarers_for(definition))
                .collect()
        });
        let mut excerpt = Excerpt::new();
        reached.iter().for_each(|definition| add_files(&mut excerpt, content, definition));
        let named = reached.iter().flat_map(|definition| named_on_the_way(content, definition));
        let unplayed = named.filter(|it| !is_played(it)).chain(setup.levels.iter().map(|&level| content.about(level)));
        unplayed.for_each(|level| add_stand_in(&mut excerpt, level));
        add_manifests(&mut excerpt, content);
        excerpt
    }

    fn places_played(&self) -> impl Iterator<Item = usize> {
        let (first, latest) = (self.start.level_start.index, self.latest.level_start.index);
        let is_in_interlude = self.latest.midway.as_ref().is_some_and(|(midway, _)| midway.interlude.is_some());
        let latest = latest.min(crate::limits::ENDLESS_LEVELS);
        let branching = self.setup.whole(&self.content).filter(|campaign| campaign.endless.is_none());
        let ways_from = |place: usize| {
            let next = branching.zip(self.setup.levels.get(place)).map(|(campaign, &level)| campaign.ways_from(level));
            next.into_iter().flatten().filter_map(|to| self.setup.levels.iter().position(|&level| level == to))
        };
        let goes_back = (0..self.setup.levels.len()).any(|place| ways_from(place).any(|to| to < place));
        let last = if is_in_interlude { ways_from(latest).fold(latest + 1, usize::max) } else { latest };
        if self.ends_at_latest() && !goes_back { first..=last } else { 0..=self.setup.levels.len() }
    }
}

/// The file of a test's level has to load as a test too.
fn test_in<'c>(content: &'c Content, scene: &Definition) -> Option<&'c Arc<Definition>> {
    content.tables[DefType::Test as usize].iter().find(|test| Arc::ptr_eq(&test.file, &scene.file))
}

/// What a definition names, or named before a patch changed it.
fn named_on_the_way<'c>(content: &'c Content, definition: &'c Definition) -> impl Iterator<Item = &'c Arc<Definition>> {
    let earlier = definition.unpatched.iter().flat_map(|tree| Form::of(definition.def_type).mentions(tree));
    content.named_by(definition).chain(earlier.filter_map(|mention| {
        let Namespace::Def(def_type) = mention.namespace else { return None };
        content.resolve(def_type, mention.name(), &mention.node.span.source().pack, None)
    }))
}

fn add_files(excerpt: &mut Excerpt, content: &Content, definition: &Definition) {
    let files = excerpt.entry(definition.pack().to_owned()).or_default();
    files.extend(definition.asset.iter().map(|asset| (asset.path.clone(), String::new())));
    if definition.file.role.is_text() {
        files.insert(definition.file.path.clone(), Source::decode("", "", &definition.file.bytes).text.clone());
    }
    for patch in definition.patches.iter().map(|patch| patch.source()) {
        let files = pack_in(content, &patch.pack).into_iter().flat_map(|pack| pack.files());
        for file in files.filter(|file| file.name == patch.name) {
            excerpt.entry(patch.pack.to_string()).or_default().insert(file.path.clone(), patch.text.clone());
        }
    }
}

fn add_stand_in(excerpt: &mut Excerpt, level: &Definition) {
    let files = excerpt.entry(level.pack().to_owned()).or_default();
    if !files.contains_key(&level.file.path) {
        let name = quote(level.tree.field("name").and_then(Node::text).unwrap_or_default());
        files.insert(level.file.path.clone(), format!("Level(name: {name}, mode: {})", quote(UNPLAYED)));
        files.entry(format!("modes/{UNPLAYED}.ron")).or_insert_with(|| "Mode()".to_owned());
    }
}

/// Those of its packs, and of the ones through which they look names up.
fn add_manifests(excerpt: &mut Excerpt, content: &Content) {
    let mut open: Vec<_> = excerpt.keys().filter_map(|id| pack_in(content, id)).collect();
    while let Some(pack) = open.pop() {
        let Some(file) = pack.files().find(|file| file.role == Role::Manifest) else { continue };
        let text = Source::decode("", "", &file.bytes).text.clone();
        if excerpt.entry(pack.id().to_owned()).or_default().insert(MANIFEST.to_owned(), text).is_none() {
            let named = pack.manifest().into_iter().flat_map(|it| it.requires.iter().chain(&*it.optional));
            open.extend(named.filter_map(|(id, _)| pack_in(content, &fold(id))));
        }
    }
}

fn pack_in<'c>(content: &'c Content, id: &str) -> Option<&'c Arc<Pack>> {
    content.packs().iter().find(|pack| pack.id() == id)
}
