//! Builds each definition from its files, its parent and its patches, reusing those that did not change.

use std::sync::Arc;

use super::{catalog::Sources, sheets, test_level, validate};
use crate::{
    Definition, Diagnostic, PackFile,
    content::{Lookup, Names, Words},
    defs::{DefType, Namespace},
    limits,
    packs::Role,
    schema::{Checker, Form, Merger, Purpose, Use},
    text::{Node, Span, Value},
};

/// One definition, or why there is none.
#[derive(Debug, Default)]
pub(super) struct Built {
    pub sources: Sources,
    parent: Option<(usize, Arc<Built>)>,
    /// `None` if it or its ancestry is too broken to inherit from.
    tree: Option<Node>,
    pub patches: Vec<Span>,
    unpatched: Vec<Node>,
    pub definition: Option<Arc<Definition>>,
    pub uses: Vec<Use>,
    pub problems: Vec<Diagnostic>,
}

/// The definitions of one type. Those built `earlier` hold indices, so they must come from the same `names`.
pub(super) fn table(
    def_type: DefType,
    sources: &[Sources],
    names: &Names,
    words: &mut Arc<Words>,
    earlier: &[Arc<Built>],
) -> Vec<Arc<Built>> {
    let done = vec![None; sources.len()];
    let mut builder = Builder { def_type, sources, names, words, earlier, done, heirs: Vec::new() };
    (0..sources.len()).map(|index| builder.get(index)).collect()
}

struct Builder<'a> {
    def_type: DefType,
    sources: &'a [Sources],
    names: &'a Names,
    words: &'a mut Arc<Words>,
    earlier: &'a [Arc<Built>],
    done: Vec<Option<Arc<Built>>>,
    /// The definitions that wait for the one being built.
    heirs: Vec<usize>,
}

impl Builder<'_> {
    fn get(&mut self, index: usize) -> Arc<Built> {
        if let Some(built) = &self.done[index] {
            return built.clone();
        }
        self.heirs.push(index);
        let built = self.reuse(index).unwrap_or_else(|| Arc::new(self.build(index)));
        self.heirs.pop();
        self.done[index].insert(built).clone()
    }

    fn reuse(&mut self, index: usize) -> Option<Arc<Built>> {
        let earlier = self.earlier.get(index)?;
        let unchanged = earlier.definition.is_some() && earlier.sources.is_same_as(&self.sources[index]);
        let same_parent =
            |(parent, built): &(usize, _)| !self.heirs.contains(parent) && Arc::ptr_eq(&self.get(*parent), built);
        (unchanged && earlier.parent.iter().all(same_parent)).then(|| earlier.clone())
    }

    fn build(&mut self, index: usize) -> Built {
        let mut built = Built { sources: self.sources[index].clone(), ..Built::default() };
        let (asset, brought) = sheets::open(&built.sources, &mut built.problems);
        built.tree = self.merged_tree(index, brought, &mut built);
        built.definition = self.decode(index, asset, &mut built).map(Arc::new);
        built.problems.truncate(limits::PROBLEMS_PER_FILE);
        built
    }

    /// The fields that its asset has `brought` lie between its parent's and its own.
    fn merged_tree(&mut self, index: usize, brought: Option<Node>, built: &mut Built) -> Option<Node> {
        let own = self.own_tree(built)?;
        if let Some(like) = own.field("like") {
            match self.parent(index, like) {
                Ok(parent) => {
                    built.uses.push(self.mention(parent.0, like));
                    built.parent = Some(parent);
                }
                Err(problem) => built.problems.push(*problem),
            }
        }
        let inherited = built.parent.as_ref().and_then(|(_, parent)| parent.tree.as_ref());
        let of_template = inherited.filter(|it| it.field("template").is_some()).map(|it| without(it, "template"));
        let inherited = of_template.as_ref().or(inherited);
        let (form, names) = (Form::of(self.def_type), self.names);
        let canonical = &|namespace, node: &Node| names.canonical(namespace, node);
        let problems = &mut built.problems;
        let mut merger = Merger { canonical, earlier_patches: None, problems };
        let brought = brought.map(|fields| merger.merge(inherited, &fields, form));
        let mut tree = merger.merge(brought.as_ref().or(inherited), &without(&own, "like"), form);
        if own.field("like").is_some() && inherited.is_none() {
            // The file's own faults are still worth reporting, but not the fields that it meant to inherit.
            let (mut lookup, mut found) = (Lookup { names, words: self.words }, Vec::new());
            let mut checker = Checker::new(&mut lookup, &mut found);
            checker.check(&tree, form);
            built.uses.extend(checker.uses.into_iter().filter(|found| matches!(found.namespace, Namespace::Def(_))));
            problems.extend(found.into_iter().filter(|problem| problem.span.range() != tree.head().range()));
            return None;
        }
        for patch in &built.sources.patches {
            built.unpatched.push(tree.clone());
            let earlier_patches = Some(&built.patches[..]);
            tree = Merger { canonical, earlier_patches, problems }.merge(Some(&tree), &without(patch, "patch"), form);
            built.patches.push(patch.head());
            built.uses.extend(patch.field("patch").map(|target| self.mention(index, target)));
        }
        built.patches.extend(built.parent.iter().flat_map(|(_, parent)| parent.patches.clone()));
        Some(tree)
    }

    fn mention(&self, index: usize, name: &Node) -> Use {
        Use { namespace: Namespace::Def(self.def_type), index, span: name.span.clone(), purpose: Purpose::BuildsOn }
    }

    fn own_tree(&self, built: &mut Built) -> Option<Node> {
        let Sources { pack, text, asset, .. } = &built.sources;
        let Some(text) = text else {
            return Some(Node::new(Value::Record(None, [].into()), asset.as_ref()?.span(pack)));
        };
        let parsed = text.parsed(pack);
        built.problems.extend_from_slice(&parsed.problems);
        if self.def_type == DefType::Level && matches!(text.role, Role::Text(DefType::Test, _)) {
            return test_level::of_test(&parsed.root);
        }
        let expected = self.def_type.name();
        if matches!(&parsed.root.value, Value::Record(name, _) if name.as_deref().is_none_or(|name| name == expected)) {
            return Some(parsed.root.clone());
        }
        if parsed.problems.is_empty() {
            let help = match DefType::ALL.iter().find(|other| parsed.root.word() == Some(other.name())) {
                Some(other) if *other != self.def_type => format!("move it to `{}/`", other.folders()[0]),
                _ => format!("write `{expected}(field: value, …)`"),
            };
            let problem = Diagnostic::error(&parsed.root.head(), format!("a file in this folder holds a `{expected}`"));
            built.problems.push(problem.with_help(help));
        }
        None
    }

    fn parent(&mut self, index: usize, like: &Node) -> Result<(usize, Arc<Built>), Box<Diagnostic>> {
        let fail = |message: String, help| Err(Diagnostic::error(&like.span, message).with_help(help).into());
        let Some(name) = like.text() else { return fail("`like` takes a name".into(), "write it in quotes") };
        let parent = self.names.find(self.def_type, name, &like.span, Some(index));
        let parent = parent.ok_or_else(|| self.names.unknown(self.def_type, name, &like.span))?;
        if let Some(start) = self.heirs.iter().position(|&heir| heir == parent) {
            let ids = &self.names.ids[self.def_type as usize];
            let circle: Vec<_> = self.heirs[start..].iter().chain([&parent]).map(|&heir| ids[heir].as_str()).collect();
            return fail(format!("`like` goes in a circle: {}", circle.join(" → ")), "remove one `like`");
        }
        // Counted from both ends, since the ancestors may have been built already.
        let built = (self.heirs.len() < limits::LIKE_DEPTH).then(|| self.get(parent));
        let ancestors =
            |built| std::iter::successors(Some(built), |built: &&Arc<Built>| Some(&built.parent.as_ref()?.1)).count();
        match built {
            Some(built) if ancestors(&built) < limits::LIKE_DEPTH => Ok((parent, built)),
            _ => fail(
                format!("`like` chains more than the limit of {} definitions", limits::LIKE_DEPTH),
                "shorten the chain",
            ),
        }
    }

    fn decode(&mut self, index: usize, asset: Option<Arc<PackFile>>, built: &mut Built) -> Option<Definition> {
        let tree = built.tree.clone()?;
        let mut lookup = Lookup { names: self.names, words: self.words };
        let mut checker = Checker::new(&mut lookup, &mut built.problems);
        let checked = checker.check(&tree, Form::of(self.def_type));
        let failed = checker.failed;
        built.uses.extend(checker.uses);
        validate::definition(self.def_type, &tree, &built.sources, &mut built.problems);
        if failed || built.problems.iter().any(Diagnostic::is_error) {
            return None;
        }
        let decoded = self.def_type.decode(checked);
        let value =
            decoded.map_err(|error| built.problems.push(Diagnostic::error(&tree.head(), error.to_string()))).ok()?;
        Some(Definition {
            id: self.names.ids[self.def_type as usize][index].clone(),
            def_type: self.def_type,
            file: built.sources.text.clone().or(asset.clone())?,
            asset,
            tree,
            patches: built.patches.clone(),
            unpatched: built.unpatched.clone(),
            parent: built.parent.as_ref().map(|(parent, _)| *parent),
            uses: built.uses.clone(),
            value,
        })
    }
}

/// A record less a field that is about the file, not part of the definition.
fn without(record: &Node, field: &str) -> Node {
    let entries = record.entries().iter().filter(|entry| entry.key.word() != Some(field)).cloned();
    Node::new(Value::Record(record.word().map(Arc::from), entries.collect()), record.span.clone())
}
