//! Queries: lists of entities, and what is asked of them. A list lies at the top of a stack until it has been used.

use glam::{DVec2, Vec2};

use super::{Evaluation, truth};
use crate::defs::{Computable, Length, Point, Tag};
use crate::expression::{Function, Term};
use crate::sim::math::Outline;
use crate::sim::space::EntityId;
use crate::sim::state::{Fault, Vicinity, entity_value};

/// Shapes that overlap by less only touch.
const MERE_TOUCH: f32 = 0.01;

impl Evaluation<'_, '_> {
    pub(super) fn ask_of_list(&mut self, function: Function, arguments: &[Term]) -> DVec2 {
        if let Some(answer) = self.without_listing(function, &arguments[0]) {
            return answer;
        }
        let (start, entities, here) = (self.list(&arguments[0]), self.query.entities, self.body.position);
        let found = &self.tally.lists.stack[start..];
        let answer = match (function, arguments) {
            (Function::Count, _) => DVec2::splat(found.len() as f64),
            (Function::Any, _) => truth(!found.is_empty()),
            (Function::First, _) => entity_value(found.first().copied()),
            (Function::Nearest, _) => {
                let distance = |&id: &EntityId| entities.body(id).position.distance_squared(here);
                entity_value(found.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))))
            }
            (Function::OneOf, _) => entity_value(self.tally.dice.weighted(found.iter().map(|&id| (id, 1.0)))),
            (Function::Best, [_, score]) => {
                let mut best = None;
                self.for_each(start, score, |id, score| {
                    best = best.filter(|&(_, highest)| highest >= score.x).or(Some((id, score.x)));
                });
                entity_value(best.map(|(id, _)| id))
            }
            (Function::Sum, [_, amount]) => {
                let mut sum = DVec2::ZERO;
                self.for_each(start, amount, |_, amount| sum += amount);
                sum
            }
            (Function::Least | Function::Most, [_, number]) => {
                let (mut extreme, pick) = (None, if function == Function::Least { DVec2::min } else { DVec2::max });
                self.for_each(start, number, |_, number| extreme = Some(pick(extreme.unwrap_or(number), number)));
                extreme.unwrap_or_default()
            }
            _ => unreachable!("{function:?} does not give a single value from a list"),
        };
        self.tally.lists.stack.truncate(start);
        answer
    }

    /// The answers that the broad phase has at once.
    fn without_listing(&mut self, function: Function, list: &Term) -> Option<DVec2> {
        let (Term::Call(source, arguments), entities, me) = (list, self.query.entities, self.context.me) else {
            return None;
        };
        let count =
            |tag| entities.count(tag) - usize::from(entities.is_alive(me) && entities.profile(me).tags.has(tag));
        Some(match (function, *source) {
            (Function::Count, Function::Tagged) => DVec2::splat(count(self.word(&arguments[0])) as f64),
            (Function::Any, Function::Tagged) => truth(count(self.word(&arguments[0])) > 0),
            (Function::First, Function::Tagged) => {
                entity_value(entities.others_with(self.word(&arguments[0]), me).next())
            }
            (Function::Nearest, Function::Tagged) => {
                entity_value(entities.nearest(&[self.word(&arguments[0])], self.body.position, [me; 2]))
            }
            (Function::Any, Function::At | Function::InBox | Function::Near) => {
                let (tag, vicinity) = self.vicinity(*source, arguments);
                truth(entities.any_near(vicinity, &[tag], |id| id != me))
            }
            _ => return None,
        })
    }

    /// Puts a list on the stack, and returns where it starts.
    pub(super) fn list(&mut self, term: &Term) -> usize {
        let (start, entities, me) = (self.tally.lists.stack.len(), self.query.entities, self.context.me);
        match *term {
            _ if self.query.is_spent(self.tally) => {}
            Term::Own(Function::Parts) => self.list_parts(me),
            Term::Property(Function::Parts, ref owner) => match self.entity(owner) {
                Some(owner) => self.list_parts(owner),
                None => _ = self.fail(Fault::NoEntity),
            },
            Term::Call(function @ (Function::If | Function::Pick), ref arguments) => {
                let chosen = self.chosen(function, arguments);
                return self.list(chosen);
            }
            Term::Call(Function::Tagged, ref arguments) => {
                let tag = self.word(&arguments[0]);
                self.tally.lists.stack.extend(entities.others_with(tag, me));
            }
            Term::Call(function @ (Function::At | Function::InBox | Function::Near), ref arguments) => {
                let (tag, vicinity) = self.vicinity(function, arguments);
                self.list_within(tag, vicinity, |id| id != me);
            }
            Term::Call(Function::Along, ref arguments) => self.list_along(arguments),
            Term::Call(Function::Where, ref arguments) => {
                self.list(&arguments[0]);
                self.retain(start, &arguments[1]);
            }
            Term::Call(Function::Without, ref arguments) => self.list_without(arguments),
            Term::Call(Function::Connected, ref arguments) => self.list_connected(arguments),
            _ => {
                let one = self.entity(term);
                self.tally.lists.stack.extend(one);
            }
        }
        self.tally.looks += self.tally.lists.stack.len() - start;
        start
    }

    fn list_parts(&mut self, parent: EntityId) {
        self.tally.lists.stack.extend(self.query.entities.parts_of(parent));
        self.tally.looks += self.query.entities.possible_parts_of(parent).map(|it| it.members.len()).sum::<usize>();
    }

    /// By id, since the order in which they are found depends on the search.
    fn list_within(&mut self, tag: Tag, vicinity: Vicinity, is_wanted: impl Fn(EntityId) -> bool) {
        let (stack, looks) = (&mut self.tally.lists.stack, &mut self.tally.looks);
        let start = stack.len();
        self.query.entities.any_near(vicinity, &[tag], |id| {
            stack.extend(is_wanted(id).then_some(id));
            *looks += 1;
            false
        });
        stack[start..].sort_unstable();
    }

    fn list_along(&mut self, arguments: &[Term]) {
        let (tag, from, to) = (self.word(&arguments[0]), self.place(&arguments[1]), self.place(&arguments[2]));
        let (start, entities, me) = (self.tally.lists.stack.len(), self.query.entities, self.context.me);
        let met = |id| entities.obstacle(id, Outline::default()).first_overlap(from, to - from).map(|it| it.time + 0.0);
        self.list_within(tag, boxed(from, to, 0.0), |id| id != me && met(id).is_some());
        self.tally.lists.stack[start..].sort_unstable_by_key(|&id| (met(id).map(f32::to_bits), id));
    }

    fn list_without(&mut self, arguments: &[Term]) {
        let (start, others) = (self.list(&arguments[0]), self.list(&arguments[1]));
        let stack = &mut self.tally.lists.stack;
        stack[others..].sort_unstable();
        let mut kept = start;
        for at in start..others {
            stack[kept] = stack[at];
            kept += usize::from(stack[others..].binary_search(&stack[at]).is_err());
        }
        stack.truncate(kept);
    }

    fn list_connected(&mut self, arguments: &[Term]) {
        let (tag, Length(reach)) = (self.word(&arguments[1]), Computable::computed(self.value(&arguments[2])));
        let (start, entities) = (self.list(&arguments[0]), self.query.entities);
        let mut is_reached = std::mem::take(&mut self.tally.lists.is_reached);
        is_reached.resize(entities.slot_count(), false);
        self.tally.lists.stack[start..].iter().for_each(|id| is_reached[id.slot as usize] = true);
        let mut next = start;
        while let Some(&from) = self.tally.lists.stack.get(next).filter(|_| !self.query.is_spent(self.tally)) {
            let (centre, new) = (entities.body(from).position, self.tally.lists.stack.len());
            let is_new =
                |id: EntityId| !is_reached[id.slot as usize] && entities.body(id).position.distance(centre) <= reach;
            self.list_within(tag, boxed(centre, centre, reach), is_new);
            self.retain(new, &arguments[3]);
            self.tally.lists.stack[new..].iter().for_each(|id| is_reached[id.slot as usize] = true);
            next += 1;
        }
        self.tally.lists.stack[start..].iter().for_each(|id| is_reached[id.slot as usize] = false);
        self.tally.lists.is_reached = is_reached;
    }

    fn retain(&mut self, start: usize, condition: &Term) {
        let mut kept = start;
        for at in start..self.tally.lists.stack.len() {
            let id = self.tally.lists.stack[at];
            self.tally.lists.stack[kept] = id;
            kept += usize::from(self.value_for(id, condition).x != 0.0);
        }
        self.tally.lists.stack.truncate(kept);
    }

    fn for_each(&mut self, start: usize, term: &Term, mut take: impl FnMut(EntityId, DVec2)) {
        for at in start..self.tally.lists.stack.len() {
            let id = self.tally.lists.stack[at];
            take(id, self.value_for(id, term));
        }
    }

    fn value_for(&mut self, each: EntityId, term: &Term) -> DVec2 {
        self.tally.looks += self.size;
        if self.query.is_spent(self.tally) {
            return DVec2::ZERO;
        }
        let outer = self.each.replace(each);
        let value = self.value(term);
        self.each = outer;
        value
    }

    fn vicinity(&mut self, function: Function, arguments: &[Term]) -> (Tag, Vicinity) {
        let tag = self.word(&arguments[0]);
        let vicinity = match (function, &arguments[1..]) {
            (Function::InBox, [corner, opposite]) => boxed(self.place(corner), self.place(opposite), -MERE_TOUCH),
            (Function::At, [place]) => {
                let place = self.place(place);
                boxed(place, place, 0.0)
            }
            _ => self.query.entities.vicinity_of(self.context.me, Length::computed(self.value(&arguments[1])).0),
        };
        (tag, vicinity)
    }

    pub(super) fn place(&mut self, term: &Term) -> Vec2 {
        let place = self.value(term);
        Point::computed(if place.is_finite() { place } else { self.fail(Fault::NoNumber) }).0
    }
}

fn boxed(corner: Vec2, opposite: Vec2, distance: f32) -> Vicinity {
    let outline = Outline { core: (opposite - corner).abs() / 2.0, radius: 0.0 };
    Vicinity { centre: (corner + opposite) / 2.0, outline, distance }
}
