//! What a pack, and the packs that it is related to, could ever do to each kind.

use std::collections::BTreeMap;

use super::movers::Movers;
use crate::{
    Content, Definition, Diagnostic,
    defs::{Changes, Def, DefType, Id, Kind, Level, Lint, Mode, Motion, Namespace, Rule, Script, Status, Tag},
    schema::Purpose,
    text::{Node, Span},
};

pub(super) struct Survey<'c> {
    pub content: &'c Content,
    pack: &'c str,
    /// Those that can be in play, which a mere template cannot.
    pub kinds: Vec<Id<Kind>>,
    pub rule_sets: Vec<RuleSet<'c>>,
    /// By kind, the changes of its stages and placements.
    own_changes: Vec<Vec<&'c Changes>>,
    statuses: Vec<&'c Status>,
    pub movers: Movers,
}

/// Some rules, and the changes that they come with.
pub(super) struct RuleSet<'c> {
    pub holder: Holder<'c>,
    pub rules: &'c [Rule],
    pub changes: Option<&'c Changes>,
    pub node: &'c Node,
    pub allow: &'c [Lint],
}

#[derive(Clone, Copy)]
pub(super) enum Holder<'c> {
    /// A mode or a level.
    Script,
    Kind(Id<Kind>),
    Status(&'c Status),
}

/// What one definition makes of something that is written at a place. Its heirs may find a use for it.
pub(super) struct Suspicion<'c> {
    pub place: Span,
    pub allow: &'c [Lint],
    pub problem: Option<Diagnostic>,
}

impl<'c> Survey<'c> {
    pub fn of(content: &'c Content, pack: &'c str) -> Self {
        let own_changes = vec![Vec::new(); content.all::<Kind>().count()];
        let (kinds, rule_sets, statuses, movers) = Default::default();
        let mut survey = Self { content, pack, kinds, rule_sets, own_changes, statuses, movers };
        survey.kinds = survey.kinds_in_play();
        survey.statuses = survey.related::<Status>().map(|(status, _)| status).collect();
        survey.rule_sets = survey.all_rule_sets();
        for set in &survey.rule_sets {
            if let (Holder::Kind(kind), Some(changes)) = (set.holder, set.changes) {
                survey.own_changes[kind.index()].push(changes);
            }
        }
        survey.movers = Movers::of(&survey);
        survey
    }

    pub fn related<T: Def>(&self) -> impl Iterator<Item = (&'c T, &'c Definition)> + use<'c, T> {
        let (content, pack) = (self.content, self.pack);
        let all = content.all::<T>().map(move |id| (&content[id], &**content.about(id)));
        all.filter(move |(_, about)| content.names.are_related(pack, about.pack()))
    }

    pub fn scripts(&self) -> impl Iterator<Item = (&'c Script, &'c Definition)> + use<'c> {
        let modes = self.related::<Mode>().map(|(mode, about)| (&mode.script, about));
        modes.chain(self.related::<Level>().map(|(level, about)| (&level.script, about)))
    }

    /// Whatever could come to apply to a kind.
    pub fn changes_to(&self, kind: Id<Kind>) -> impl Iterator<Item = &'c Changes> {
        let statuses = self.statuses.iter().filter(move |status| self.may_affect(status, kind));
        self.own_changes[kind.index()].iter().copied().chain(statuses.map(|status| &status.changes))
    }

    pub fn may_affect(&self, status: &Status, kind: Id<Kind>) -> bool {
        let tags = self.own_changes[kind.index()].iter().flat_map(|changes| &changes.tags);
        status.personal || self.content[kind].tags.iter().chain(tags).any(|tag| status.affects.contains(tag))
    }

    pub fn may_have(&self, kind: Id<Kind>, tag: Tag) -> bool {
        let members = self.content.words.members_of(&tag);
        let mut tags = self.content[kind].tags.iter().chain(self.changes_to(kind).flat_map(|changes| &changes.tags));
        tags.any(|tag| members.contains(tag))
    }

    pub fn tagged(&self, tag: Tag) -> impl Iterator<Item = Id<Kind>> {
        self.kinds.iter().copied().filter(move |&kind| self.may_have(kind, tag))
    }

    pub fn motions_of(&self, kind: Id<Kind>) -> impl Iterator<Item = &'c Motion> {
        self.content[kind].motion.iter().chain(self.changes_to(kind).flat_map(|changes| &changes.motion))
    }

    /// Whether a stat, by its name, could ever be other than 0.
    pub fn may_have_some(&self, kind: Id<Kind>, stat: &str) -> bool {
        let mut stats = self.content[kind].stats;
        for changes in self.changes_to(kind) {
            [&changes.add, &changes.set, &changes.min]
                .into_iter()
                .for_each(|it| stats.change(it, |a, b| a.abs() + b.abs()));
        }
        stats.each().any(|(name, value, _)| name == stat && value != 0.0)
    }

    pub fn may_move(&self, kind: Id<Kind>) -> bool {
        self.may_have_some(kind, "speed") || self.motions_of(kind).next().is_some() || self.movers.may_move(self, kind)
    }

    /// The problems, within the pack, on which all the definitions that share a place agree.
    pub fn confirmed(&self, lint: Lint, suspicions: Vec<Suspicion>) -> impl Iterator<Item = Diagnostic> + use<> {
        let mut places = BTreeMap::new();
        for Suspicion { place, allow, problem } in suspicions {
            if *place.source().pack == *self.pack {
                let problem = problem.filter(|_| !allow.contains(&lint));
                let key = (place.source().name.clone(), place.range().start, place.range().end);
                places.entry(key).or_insert(problem.clone()).take_if(|_| problem.is_none());
            }
        }
        places.into_values().flatten()
    }

    fn kinds_in_play(&self) -> Vec<Id<Kind>> {
        let mut is_named = vec![false; self.own_changes.len()];
        for mention in self.content.definitions().flat_map(|definition| &definition.uses) {
            if mention.namespace == Namespace::Def(DefType::Kind) && mention.purpose == Purpose::Refers {
                is_named[mention.index] = true;
            }
        }
        let is_in_play = |&id: &Id<Kind>| {
            (is_named[id.index()] || !self.content[id].name.is_empty() || self.content[id].weight.0 > 0.0)
                && self.content.names.are_related(self.pack, self.content.about(id).pack())
        };
        self.content.all().filter(is_in_play).collect()
    }

    fn all_rule_sets(&self) -> Vec<RuleSet<'c>> {
        let changing = |holder, changes: &'c Changes, node, allow| RuleSet {
            holder,
            rules: &changes.rules,
            changes: Some(changes),
            node,
            allow,
        };
        let mut rule_sets = Vec::new();
        for &id in &self.kinds {
            let (kind, node, holder) = (&self.content[id], &self.content.about(id).tree, Holder::Kind(id));
            rule_sets.push(RuleSet { holder, rules: &kind.rules, changes: None, node, allow: &kind.allow });
            let stages = kind.stages.iter().zip(node.items_of("stages"));
            rule_sets.extend(stages.map(|(stage, node)| changing(holder, &stage.changes, node, &kind.allow[..])));
        }
        for (status, about) in self.related::<Status>() {
            rule_sets.push(changing(Holder::Status(status), &status.changes, &about.tree, &status.allow));
        }
        for (script, Definition { tree: node, .. }) in self.scripts() {
            rule_sets.push(RuleSet {
                holder: Holder::Script,
                rules: &script.rules,
                changes: None,
                node,
                allow: &script.allow,
            });
            rule_sets.extend(script.things.iter().zip(node.items_of("things")).filter_map(|(thing, node)| {
                Some(changing(Holder::Kind(thing.kind), thing.with.as_deref()?, node.field("with")?, &script.allow))
            }));
        }
        rule_sets
    }
}
