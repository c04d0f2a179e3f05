//! Works out which files make up each definition.

use std::{collections::BTreeMap, sync::Arc};

use super::unloaded;
use crate::{
    Diagnostic,
    content::Names,
    defs::{DefType, Test},
    packs::{Pack, PackFile, Role},
    text::{Node, fold},
};

/// The files of one definition.
#[derive(Clone, Debug, Default)]
pub(super) struct Sources {
    pub pack: Arc<str>,
    pub text: Option<Arc<PackFile>>,
    pub asset: Option<Arc<PackFile>>,
    /// The JSON of an exported sheet.
    pub cuts: Option<Arc<PackFile>>,
    /// In load order.
    pub patches: Vec<Node>,
}

impl Sources {
    pub fn is_same_as(&self, other: &Self) -> bool {
        let files =
            |sources: &Self| [&sources.text, &sources.asset, &sources.cuts].map(|file| file.as_ref().map(Arc::as_ptr));
        let patches =
            |sources: &Self| -> Vec<_> { sources.patches.iter().map(|p| Arc::as_ptr(p.span.source())).collect() };
        files(self) == files(other) && patches(self) == patches(other)
    }
}

pub(super) struct Catalog {
    pub names: Names,
    /// In step with the ids of `names`.
    pub sources: Vec<Vec<Sources>>,
}

impl Catalog {
    pub fn new(packs: &[Arc<Pack>], problems: &mut Vec<Diagnostic>) -> Self {
        let mut tables = vec![BTreeMap::<String, Sources>::new(); DefType::ALL.len()];
        for pack in packs {
            let id: Arc<str> = pack.id().into();
            for file in pack.files() {
                match &file.role {
                    Role::Text(def_type, _) if pack.format() < def_type.since() => {
                        problems.push(unloaded::too_new(file, pack, def_type.since()));
                    }
                    Role::Text(DefType::Test, _) if !pack.loads_tests => {}
                    Role::Text(def_type, name) | Role::Asset(def_type, name) => {
                        let sources = tables[*def_type as usize].entry(format!("{id}:{name}")).or_default();
                        sources.pack = id.clone();
                        problems.extend(add(sources, name, file));
                        if *def_type == DefType::Test {
                            let own_level = sources.clone();
                            tables[DefType::Level as usize].insert(Test::level_of(&format!("{id}:{name}")), own_level);
                        }
                    }
                    Role::Stray => problems.push(unloaded::stray(file, pack)),
                    Role::Unloadable => problems.push(unloaded::unloadable(file, pack)),
                    Role::Manifest | Role::Cuts(_) | Role::Patch | Role::Other => {}
                }
            }
            for file in pack.files() {
                let Role::Cuts(name) = &file.role else { continue };
                let has_png = |it: &&mut Sources| it.asset.as_ref().is_some_and(|it| fold(&it.path).ends_with(".png"));
                match tables[DefType::Sprite as usize].get_mut(&format!("{id}:{name}")).filter(has_png) {
                    Some(_) if pack.format() < 2 => problems.push(unloaded::too_new(file, pack, 2)),
                    Some(sources) => sources.cuts = Some(file.clone()),
                    None => problems.push(unloaded::cuts_without_picture(file, pack)),
                }
            }
            problems.extend(pack.too_large_to_load().map(|place| unloaded::too_large(&place)));
        }
        let (ids, sources) = tables.into_iter().map(|table| table.into_iter().unzip()).unzip();
        let mut catalog = Self { names: Names::new(ids, packs), sources };
        for pack in packs {
            for file in pack.files().filter(|file| file.role == Role::Patch) {
                let parsed = file.parsed(pack.id());
                problems.extend_from_slice(&parsed.problems);
                if parsed.problems.is_empty() {
                    problems.extend(catalog.attach(&parsed.root, packs));
                }
            }
        }
        catalog
    }

    fn attach(&mut self, patch: &Node, packs: &[Arc<Pack>]) -> Option<Diagnostic> {
        let def_type = DefType::ALL.iter().find(|def_type| patch.word() == Some(def_type.name()));
        let target = patch.field("patch").and_then(|target| Some((target.text()?, &target.span)));
        let (Some(&def_type), Some((name, span))) = (def_type, target) else {
            let problem = Diagnostic::error(&patch.head(), "a patch must give the type and id of what it changes");
            return Some(problem.with_help("start it like `Kind(patch: \"pack:name\",`"));
        };
        if let Some(index) = self.names.find(def_type, name, span, None) {
            self.sources[def_type as usize][index].patches.push(patch.clone());
            let idle = Diagnostic::warning(&patch.head(), "this patch changes nothing").with_help("add a field to it");
            return (patch.entries().len() == 1).then_some(idle);
        }
        if self.names.is_in_absent_pack(name, span) {
            return None;
        }
        // A target that an update took away leaves the rest of the patching pack usable.
        let unknown = self.names.unknown(def_type, name, span);
        let message =
            format!("pack `{}` patches the {} `{name}`, which does not exist", span.source().pack, def_type.noun());
        let mut problem = Diagnostic { help: unknown.help, ..Diagnostic::warning(span, message) };
        let owner = packs.iter().find(|pack| name.split_once(':').is_some_and(|(id, _)| id == pack.id()));
        if let Some((owner, version)) = owner.and_then(|pack| Some((pack.id(), pack.version_span()?))) {
            problem =
                problem.with_related(&version, format!("this version of `{owner}` has no such {}", def_type.noun()));
        }
        Some(problem)
    }
}

fn add(sources: &mut Sources, name: &str, file: &Arc<PackFile>) -> Option<Diagnostic> {
    let span = || file.span(&sources.pack);
    if name.contains(|c: char| c == ':' || c.is_control()) {
        let problem = Diagnostic::error(&span(), "a file's name cannot hold `:` or control characters");
        let problem = problem.with_help("rename the file");
        sources.text = Some(file.clone());
        return Some(problem);
    }
    let slot = if file.role.is_text() { &mut sources.text } else { &mut sources.asset };
    let earlier = slot.replace(file.clone())?;
    let problem = Diagnostic::error(&file.span(&sources.pack), format!("`{name}` is also defined by {}", earlier.path));
    Some(problem.with_help("rename one of them; neither the folder nor upper and lower case tell names apart"))
}
