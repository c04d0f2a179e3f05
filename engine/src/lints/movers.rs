//! Which kinds any rule, spawn or path could set moving. In doubt, one could.

use super::survey::{Holder, Survey};
use crate::defs::{Effect, Id, Kind, Level, Pattern, Routine, Tag, Target, Trigger, Upgrade, Who};

/// Routines are followed this often, so that no pack can make that slow or deep.
const MOST_VISITS: usize = 100;

#[derive(Default)]
pub(super) struct Movers {
    moved: Vec<Subject>,
    visited: Vec<(Id<Routine>, [Subject; 2])>,
}

/// What effects run on.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    World,
    Kind(Id<Kind>),
    Tagged(Tag),
    Anything,
}

impl Movers {
    pub fn of(survey: &Survey) -> Self {
        let mut movers = Self::default();
        for (set, rule) in survey.rule_sets.iter().flat_map(|set| set.rules.iter().map(move |rule| (set, rule))) {
            let me = match (set.holder, rule.of) {
                (Holder::Kind(kind), _) => Subject::Kind(kind),
                (_, Some(tag)) => Subject::Tagged(tag),
                (Holder::Status(status), None) if status.personal => Subject::Anything,
                _ => Subject::World,
            };
            let other = if let Trigger::Touched(tag) = rule.on { Subject::Tagged(tag) } else { Subject::Anything };
            movers.walk(survey, &rule.then, [me, other]);
        }
        survey.related::<Upgrade>().for_each(|(upgrade, _)| movers.walk(survey, &upgrade.then, [Subject::World; 2]));
        for spawner in survey.related::<Level>().flat_map(|(level, _)| &level.spawners) {
            movers.spawn(survey, &spawner.pattern, Subject::World);
        }
        let things = survey.scripts().flat_map(|(script, _)| &script.things);
        things.filter(|thing| thing.path.is_some()).for_each(|thing| movers.add(Subject::Kind(thing.kind)));
        movers
    }

    pub fn may_move(&self, survey: &Survey, kind: Id<Kind>) -> bool {
        self.moved.iter().any(|moved| match *moved {
            Subject::World => false,
            Subject::Kind(other) => other == kind,
            Subject::Tagged(tag) => survey.may_have(kind, tag),
            Subject::Anything => true,
        })
    }

    fn add(&mut self, subject: Subject) {
        if !self.moved.contains(&subject) {
            self.moved.push(subject);
        }
    }

    fn walk(&mut self, survey: &Survey, effects: &[Effect], parties @ [me, other]: [Subject; 2]) {
        for effect in effects.iter().map(Effect::word) {
            match *effect {
                Effect::Let(Target::Variable(_), _) => {}
                Effect::Let(..)
                | Effect::Launch(_)
                | Effect::SetVelocity(..)
                | Effect::Attach { .. }
                | Effect::MoveTo(_)
                | Effect::MoveBy(..)
                | Effect::Snap
                | Effect::Rotate { .. } => self.add(me),
                Effect::Become(kind) => self.add(Subject::Kind(kind)),
                Effect::Spawn(ref pattern) => self.spawn(survey, pattern, me),
                Effect::For(who, ref list) => {
                    let chosen = match who {
                        Who::Other => other,
                        // What is attached has been set moving already.
                        Who::World | Who::Parts => Subject::World,
                        Who::All(tag) | Who::Near(tag, _) | Who::Nearest(tag) | Who::Random(tag) => {
                            Subject::Tagged(tag)
                        }
                        Who::Parent | Who::Those(_) => Subject::Anything,
                    };
                    self.walk(survey, list, [chosen, me]);
                }
                Effect::ForPlayers(ref list) => self.walk(survey, list, [Subject::World, me]),
                Effect::Do { .. } if self.visited.len() > MOST_VISITS => self.add(Subject::Anything),
                Effect::Do { routine, .. } if !self.visited.contains(&(routine, parties)) => {
                    self.visited.push((routine, parties));
                    self.walk(survey, &survey.content[routine].then, parties);
                }
                _ => {
                    (0..2).filter_map(|number| effect.branch(number)).for_each(|list| self.walk(survey, list, parties))
                }
            }
        }
    }

    fn spawn(&mut self, survey: &Survey, pattern: &Pattern, maker: Subject) {
        let inherits = pattern.inherit.0.0 != 0.0 || pattern.inherit.1.0 != 0.0;
        let kinds =
            pattern.kind.iter().chain(pattern.table.iter().map(|(kind, _)| kind)).map(|&kind| Subject::Kind(kind));
        let kinds: Vec<_> =
            kinds.chain(pattern.any.map(Subject::Tagged)).chain(pattern.kind_of.map(|_| Subject::Anything)).collect();
        if pattern.speed.is_some() || pattern.path.is_some() || pattern.attach || inherits {
            kinds.iter().for_each(|&kind| self.add(kind));
        }
        self.walk(survey, &pattern.then, [if let [only] = kinds[..] { only } else { Subject::Anything }, maker]);
    }
}
