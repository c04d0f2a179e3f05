//! Rules that can never run, or that act on an other which they never have.

use super::{
    bounds::{self, Conflict},
    survey::{Holder, RuleSet, Survey, Suspicion},
};
use crate::{
    Content, Diagnostic,
    defs::{Condition, Counter, Edge, Effect, Expression, Id, Kind, Mode, Motion, Rule, Trigger, Who},
    expression::{Function, Term},
    text::Node,
};

/// A cause, and its remedy.
type Reason = (String, &'static str);

pub(super) fn check<'c>(survey: &Survey<'c>) -> Vec<Suspicion<'c>> {
    let rules = survey
        .rule_sets
        .iter()
        .flat_map(|set| set.rules.iter().zip(set.node.items_of("rules")).map(move |(rule, node)| (set, rule, node)));
    let suspicion = |(set, rule, node): (&RuleSet<'c>, &Rule, &Node)| {
        let warning = |field, lead: &str, (cause, help): Reason| {
            Diagnostic::warning(&node.field(field).unwrap_or(node).span, format!("{lead}: {cause}")).with_help(help)
        };
        let never_runs = |field| move |reason| warning(field, "this rule can never run", reason);
        let problem = (never_set_off(survey, set.holder, rule).map(never_runs("on")))
            .or_else(|| never_allowed(survey, rule).map(never_runs("when")))
            .or_else(|| {
                lacks_other(survey.content, rule, node).map(|reason| warning("on", "this rule cannot act", reason))
            });
        Suspicion { place: node.span.clone(), allow: set.allow, problem }
    };
    rules.filter(|(_, rule, _)| !rule.then.is_empty()).map(suspicion).collect()
}

fn never_set_off(survey: &Survey, holder: Holder, rule: &Rule) -> Option<Reason> {
    let reason = |cause: &str, help| Some((cause.to_owned(), help));
    let is_on_the_world = match holder {
        Holder::Kind(_) => false,
        Holder::Script => rule.of.is_none(),
        Holder::Status(status) => rule.of.is_none() && !status.personal,
    };
    match (rule.on, holder, rule.of) {
        (Trigger::Turn, ..) if !takes_turns(survey) => {
            reason("no mode takes turns", "give the mode `takes_turns: true`")
        }
        (Trigger::Won | Trigger::OrderFinished | Trigger::OrderExpired, ..) if !is_on_the_world => reason(
            "only the world hears of this",
            "move it to the mode or the level, without `of`, and use `For` there",
        ),
        (Trigger::Ended, Holder::Script, None) => reason("only statuses and stages end", "use `Won`, or `Whenever`"),
        (
            Trigger::Touched(_)
            | Trigger::Rebounded
            | Trigger::LeftField
            | Trigger::Hurt
            | Trigger::Died
            | Trigger::Clicked
            | Trigger::Squashed
            | Trigger::Arrived,
            ..,
        ) if is_on_the_world => reason(
            "it is the world's, and this happens only to entities",
            "add `of:` and the tag of those that it is for",
        ),
        (_, Holder::Kind(kind), _) => never_happens_to(survey, kind, rule.on),
        (_, _, Some(tag)) => {
            let mut reasons = survey.tagged(tag).map(|kind| never_happens_to(survey, kind, rule.on));
            reasons.next()?.filter(|_| reasons.all(|reason| reason.is_some()))
        }
        _ => None,
    }
}

fn never_happens_to(survey: &Survey, id: Id<Kind>, trigger: Trigger) -> Option<Reason> {
    let (kind, name) = (&survey.content[id], survey.content.about(id).name());
    let reason = |cause: &str, help| Some((format!("`{name}` {cause}"), help));
    let has_motion = |wanted: fn(&Motion) -> bool| survey.motions_of(id).any(wanted);
    match trigger {
        Trigger::Hurt if !survey.may_have_some(id, "health") => reason("has no health to lose", "give it `health`"),
        Trigger::Rebounded
            if ![kind.edges.left, kind.edges.right, kind.edges.top, kind.edges.bottom].contains(&Edge::Bounce) =>
        {
            reason("bounces off no edge of the field", "set its `edges` to `Bounce`; for an entity, use `Touched`")
        }
        Trigger::Touched(tag) if !survey.may_move(id) => {
            let mut others = survey.tagged(tag).peekable();
            others.peek()?;
            others.all(|other| !survey.may_move(other)).then_some(())?;
            reason(
                "never moves, nor does what it is to touch",
                "give either a `speed` or a `motion`, or ask with `near`",
            )
        }
        Trigger::Arrived if !has_motion(|motion| matches!(motion, Motion::Step(_))) => {
            reason("does not go from cell to cell", "give it the motion `Step`")
        }
        Trigger::Squashed
            if kind.blocked.by.is_empty()
                && !has_motion(|motion| matches!(motion, Motion::Walk(_)))
                && survey.changes_to(id).all(|changes| changes.blocked.is_none()) =>
        {
            reason("is blocked by nothing", "give it `blocked: (by: […])`")
        }
        _ => None,
    }
}

fn never_allowed(survey: &Survey, rule: &Rule) -> Option<Reason> {
    let widest = |counter: Counter| {
        let ranges = survey.scripts().filter_map(|(script, _)| script.counters.get(counter)).map(bounds::range_of);
        ranges.reduce(|a, b| a.start().min(*b.start())..=a.end().max(*b.end()))
    };
    Some(match bounds::conflict(survey.content, &rule.when, widest)? {
        Conflict::EachOther => {
            ("its conditions exclude each other".into(), "all of them must hold; for either, use `Any` or `or`")
        }
        Conflict::OutOfRange(counter) => (
            format!("`{}` never has such a value", survey.content.spelling(counter)),
            "change its `min` or `max`, or the condition",
        ),
    })
}

fn lacks_other(content: &Content, rule: &Rule, node: &Node) -> Option<Reason> {
    use Trigger::{After, Arrived, Clicked, Every, LeftField, Pressed, Ready, Rebounded, Whenever, Won};
    let has_none = matches!(
        rule.on,
        Every(_) | After(_) | Ready(_) | Whenever | Pressed(_) | Clicked | Rebounded | LeftField | Arrived | Won
    );
    let needs_one =
        rule.when.iter().any(|it| asks_of_other(content, it)) || rule.then.iter().any(|it| acts_on_other(content, it));
    let trigger = node.field("on")?.word()?;
    (has_none && needs_one).then(|| {
        (format!("it needs the other, and `{trigger}` has none"), "use `Touched`, or find one with `For` and `Nearest`")
    })
}

fn acts_on_other(content: &Content, effect: &Effect) -> bool {
    let any_of = |list: &[Effect]| list.iter().any(|effect| acts_on_other(content, effect));
    match effect {
        Effect::Strike
        | Effect::For(Who::Other, _)
        | Effect::MoveTo(Who::Other)
        | Effect::Attach { to: Who::Other, .. } => true,
        Effect::Let(_, expression) => reads_other(content, *expression),
        Effect::Computed(it) => {
            acts_on_other(content, &it.word) || it.arguments.iter().any(|&(_, given)| reads_other(content, given))
        }
        Effect::If { when, then, otherwise } => {
            when.iter().any(|it| asks_of_other(content, it)) || any_of(then) || any_of(otherwise)
        }
        Effect::Repeat { then, .. } => any_of(then),
        _ => false,
    }
}

fn asks_of_other(content: &Content, condition: &Condition) -> bool {
    match *condition {
        Condition::Check(Who::Other, _) => true,
        Condition::Holds(expression) => reads_other(content, expression),
        _ => false,
    }
}

fn reads_other(content: &Content, expression: Expression) -> bool {
    content.program(expression).root.count(&|term| matches!(term, Term::Call(Function::Other, _))) > 0
}

pub(super) fn takes_turns(survey: &Survey) -> bool {
    survey.related::<Mode>().any(|(mode, _)| mode.takes_turns)
}
