//! Fields and words that change nothing where they stand.

use super::{
    idle_rules::takes_turns,
    survey::{Holder, RuleSet, Survey, Suspicion},
};
use crate::{
    Diagnostic,
    defs::{Effect, Id, Kind, Level, Lint, Mode, Motion, Placement, Shape},
    text::Node,
};

pub(super) fn check<'c>(survey: &Survey<'c>) -> Vec<Suspicion<'c>> {
    let mut checker = Checker { survey, allow: &[], found: Vec::new() };
    survey.kinds.iter().for_each(|&kind| checker.kind(kind));
    survey.rule_sets.iter().for_each(|rule_set| checker.rule_set(rule_set));
    for (mode, about) in survey.related::<Mode>() {
        checker.allow = &mode.script.allow;
        for ((_, axis), entry) in mode.axes.iter().zip(about.tree.entries_of("axes")) {
            let (is_idle, message) =
                (axis.finger_drag && axis.stick.is_none(), "this axis has no stick for a finger to work");
            checker.warn_if(is_idle, entry.value.field("finger_drag"), message, "add `stick:`");
        }
        mode.script
            .things
            .iter()
            .zip(about.tree.items_of("things"))
            .for_each(|(it, node)| checker.thing(it, node, mode));
    }
    survey.related::<Level>().for_each(|(level, about)| checker.level(level, &about.tree));
    checker.found
}

struct Checker<'s, 'c> {
    survey: &'s Survey<'c>,
    allow: &'c [Lint],
    found: Vec<Suspicion<'c>>,
}

impl<'c> Checker<'_, 'c> {
    fn warn_if(&mut self, is_idle: bool, node: Option<&Node>, message: &str, help: &str) {
        self.found.extend(node.map(|node| Suspicion {
            place: node.span.clone(),
            allow: self.allow,
            problem: is_idle.then(|| Diagnostic::warning(&node.span, message).with_help(help)),
        }));
    }

    fn kind(&mut self, id: Id<Kind>) {
        let (survey, content) = (self.survey, self.survey.content);
        let (kind, tree) = (&content[id], &content.about(id).tree);
        self.allow = &kind.allow;
        self.motions(&kind.motion, tree);
        for (stage, node) in kind.stages.iter().zip(tree.items_of("stages")) {
            let message = format!(
                "this stage is above the full health of {}, so the kind is never without one",
                kind.stats.health
            );
            let message = if kind.stats.health == 0.0 { "this stage is of a kind with no health" } else { &message };
            self.warn_if(
                stage.health.0 > kind.stats.health,
                node.field("health"),
                message,
                "lower it, or raise the kind's `health`",
            );
        }
        let has_camera = || {
            survey.scripts().any(|(script, _)| script.camera.is_some())
                || survey.related::<Level>().any(|(level, _)| level.field.is_some())
        };
        let message = "nothing sleeps where there is no camera";
        self.warn_if(
            kind.wakes_within.is_some() && !has_camera(),
            tree.field("wakes_within"),
            message,
            "give the level a `field` or a `camera`",
        );
    }

    fn rule_set(&mut self, rule_set: &RuleSet<'c>) {
        const CHANGES: [&str; 11] =
            ["add", "scale", "set", "min", "max", "tags", "untag", "look", "motion", "bounce", "blocked"];
        let survey = self.survey;
        self.allow = rule_set.allow;
        for (rule, node) in rule_set.rules.iter().zip(rule_set.node.items_of("rules")) {
            for (_, node) in
                rule.then.iter().zip(node.items_of("then")).filter(|(effect, _)| matches!(effect, Effect::Undo))
            {
                self.warn_if(
                    !takes_turns(survey),
                    Some(node),
                    "no mode has moves to undo",
                    "give the mode `takes_turns: true`",
                );
            }
        }
        let Some(changes) = rule_set.changes else { return };
        self.motions(&changes.motion, rule_set.node);
        let changed = match rule_set.holder {
            Holder::Kind(kind) => vec![kind],
            Holder::Status(status) => {
                let field = CHANGES.iter().find_map(|field| rule_set.node.field(field));
                let help = "add `affects` and the tags of what it is to change, or `personal: true`";
                self.warn_if(
                    !status.personal && status.affects.is_empty(),
                    field,
                    "this status changes nothing, since it affects nothing",
                    help,
                );
                survey.kinds.iter().copied().filter(|&kind| survey.may_affect(status, kind)).collect()
            }
            Holder::Script => Vec::new(),
        };
        for entry in rule_set.node.entries_of("scale").iter().filter(|_| !changed.is_empty()) {
            let stat = entry.key.word().unwrap_or_default();
            let is_idle = changed.iter().all(|&kind| !survey.may_have_some(kind, stat));
            self.warn_if(
                is_idle,
                Some(&entry.value),
                &format!("this multiplies a `{stat}` that is 0"),
                "use `add` or `set`",
            );
        }
    }

    fn motions(&mut self, motions: &[Motion], owner: &Node) {
        let survey = self.survey;
        for (motion, node) in motions.iter().zip(owner.items_of("motion")) {
            match *motion {
                Motion::Control(control) => {
                    self.warn_if(
                        control.x.or(control.y).is_none(),
                        Some(node),
                        "this `Control` has no axis",
                        "add `x:` or `y:`, and one of the mode's `axes`",
                    );
                }
                Motion::Walk(walk) => {
                    let is_idle = walk.axis.is_some() && walk.ladders.is_some() && walk.climb.is_none();
                    self.warn_if(
                        is_idle,
                        Some(node),
                        "this `Walk` has ladders, and no axis to climb them with",
                        "add `climb:`",
                    );
                }
                Motion::Step(step) => {
                    let steps = |kind| survey.motions_of(kind).any(|motion| matches!(motion, Motion::Step(_)));
                    let is_idle = step.pushes.is_some_and(|tag| !survey.tagged(tag).any(steps));
                    self.warn_if(
                        is_idle,
                        node.field("pushes"),
                        "nothing with this tag can be pushed",
                        "give it the motion `Step`",
                    );
                }
                _ => {}
            }
        }
    }

    fn level(&mut self, level: &'c Level, tree: &Node) {
        let mode = &self.survey.content[level.mode];
        self.allow =
            if mode.script.allow.contains(&Lint::IdleFields) { &mode.script.allow } else { &level.script.allow };
        level.script.things.iter().zip(tree.items_of("things")).for_each(|(thing, node)| self.thing(thing, node, mode));
        for (layer, node) in level.layers.iter().zip(tree.items_of("layers")) {
            for field in ["parallax", "offset", "ornaments"] {
                let message = format!("only decoration has {field}");
                self.warn_if(!layer.decoration, node.field(field), &message, "add `decoration: true`");
            }
        }
    }

    fn thing(&mut self, thing: &Placement, node: &Node, mode: &Mode) {
        let kind = &self.survey.content[thing.kind];
        let is_left_out = thing.player.is_some_and(|seat| seat.number() > *mode.seats().end());
        self.warn_if(
            is_left_out,
            node.field("player"),
            "the mode never has this player, so this is never placed",
            "raise the mode's `players`",
        );
        let lacks_path = matches!(kind.shape, Shape::Chain(_)) && thing.path.is_none();
        self.warn_if(lacks_path, node.field("kind"), "this chain has no path to take its shape from", "add `path:`");
        for (&(variable, _), entry) in thing.vars.iter().zip(node.entries_of("vars")) {
            self.warn_if(
                kind.vars.get(variable).is_none(),
                Some(&entry.key),
                "its kind has no such variable",
                "add it to the kind's `vars`",
            );
        }
    }
}
