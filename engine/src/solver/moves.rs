//! The input that is tried.

use glam::Vec2;

use crate::{
    Answer, Entity, Input, Inputs, World,
    defs::{Motion, Seat},
    expression::{Function, Term},
    sim::Dice,
};

/// One player's input for some ticks, and then none for some more.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub input: Input,
    pub seat: u8,
    pub held: u16,
    pub rest: u16,
}

impl Move {
    pub fn inputs(&self) -> impl Iterator<Item = Inputs> + use<> {
        let Self { input, seat, held, rest } = *self;
        let own = move |tick| match tick {
            0 => input,
            _ if tick < held => Input { click: None, ..input },
            _ => Input::default(),
        };
        (0..held + rest)
            .map(move |tick| (0..=seat).map(|at| if at == seat { own(tick) } else { Input::default() }).collect())
    }
}

/// Makes up input for a mode.
pub struct Improviser {
    /// Whether pointing can do anything.
    points: bool,
}

impl Improviser {
    pub fn of(world: &World) -> Self {
        let reads_pointer = |term: &Term| matches!(term, Term::Call(Function::Pointer, _));
        let is_read = || world.content().words.programs().any(|program| program.root.count(&reads_pointer) > 0);
        let steers = |motion: &Motion| matches!(motion, Motion::Control(control) if control.pointer.0 > 0.0);
        let is_on_foot = |motion: &Motion| matches!(motion, Motion::Walk(_) | Motion::Step(_));
        Self {
            points: world.controlled_entities().any(|player| player.motion().iter().any(steers))
                || is_read()
                    && world.controlled_entities().flat_map(|player| player.motion()).all(|it| !is_on_foot(it)),
        }
    }

    /// Mostly like the last, since a player keeps doing much the same.
    pub fn next(&self, last: Move, world: &World, dice: &mut Dice) -> Move {
        if world.offer().is_some() {
            let replies = replies(world);
            return replies[below(dice, replies.len())];
        }
        let (mode, mut input) = (world.mode(), Input { click: None, answer: None, choice: None, ..last.input });
        for axis in 0..mode.axes.len() {
            if dice.unit() < 0.35 {
                input = input.pushing(axis, [-1.0, 0.0, 1.0][below(dice, 3)]);
            }
        }
        for action in 0..mode.actions.len() {
            // The more there are, the likelier that some are of no use, or worse.
            let chance = if input.holds(action) { 0.4 } else { 0.5 / (mode.actions.len() as f32).sqrt() };
            input.actions ^= u32::from(dice.unit() < chance) << action;
        }
        if self.points && dice.unit() < 0.6 {
            input.pointer = None;
            input = if dice.unit() < 0.8 { input.pointing(place_of_interest(world, dice)) } else { input };
        }
        let clickable: Vec<_> = world.clickable_entities().take(MOST_CONSIDERED).collect();
        if !clickable.is_empty() && dice.unit() < 0.3 {
            input = input.clicking(clickable[below(dice, clickable.len())].position());
        }
        let seat = if dice.unit() < 0.2 { below(dice, world.seats().count()) as u8 } else { last.seat };
        Move { input, seat, held: [4, 10, 16, 24, 40][below(dice, 5)], rest: 0 }
    }
}

const MOST_CONSIDERED: usize = 256;

/// Near something that moves, or anywhere in sight.
fn place_of_interest(world: &World, dice: &mut Dice) -> Vec2 {
    let moving: Vec<Entity> = world.bystanders().take(MOST_CONSIDERED).collect();
    let (view, spread) = (world.view(1.0), Vec2::new(dice.either_way(0.5), dice.either_way(0.5)));
    if moving.is_empty() || dice.unit() < 0.3 {
        return view.center() + spread * view.size;
    }
    let (chosen, reach) =
        (moving[below(dice, moving.len())], world.controlled_entities().next().map(|player| player.size()));
    chosen.position() + chosen.velocity() * dice.between(0.0, 0.2) + spread * reach.unwrap_or_default()
}

/// Each answer to the open offer or shop.
fn replies(world: &World) -> Vec<Move> {
    let shop_view = world.shop();
    let choices = (0..shop_view.as_ref().map_or(0, |shop_view| shop_view.offers.len()))
        .map(|place| Input::default().choosing(place));
    let seat = shop_view.and_then(|shop_view| shop_view.player).unwrap_or(Seat::FIRST).index() as u8;
    let answers = [Answer::No, Answer::Yes].map(|answer| Input::default().answering(answer));
    answers.into_iter().chain(choices).map(|input| Move { input, seat, held: 1, rest: 0 }).collect()
}

/// Each thing that a player can do in a turn.
pub fn turns(world: &World) -> Vec<Move> {
    if world.offer().is_some() {
        return replies(world);
    }
    let (mode, none) = (world.mode(), Input::default());
    let pushes = (0..mode.axes.len()).flat_map(|axis| [-1.0, 1.0].map(|way| none.pushing(axis, way)));
    let clicks = world.clickable_entities().take(MOST_CONSIDERED).map(|entity| none.clicking(entity.position()));
    let inputs: Vec<_> =
        pushes.chain((0..mode.actions.len()).map(|action| none.holding(action))).chain(clicks).collect();
    let each = |seat: Seat| inputs.iter().map(move |&input| Move { input, seat: seat.index() as u8, held: 1, rest: 0 });
    world.seats().flat_map(each).collect()
}

pub fn below(dice: &mut Dice, count: usize) -> usize {
    (dice.bits() % count as u64) as usize
}
