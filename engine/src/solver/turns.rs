//! The search in a mode that takes turns, where every move can be tried.

use std::collections::VecDeque;

use glam::Vec2;

use super::{
    archive::StateId,
    explorer::{Explorer, tier_of},
    moves::{self, Move},
};
use crate::{TICKS_PER_SECOND, World};

/// The ticks that a move may take to come to rest.
const LONGEST_MOVE: u16 = 5 * TICKS_PER_SECOND as u16;

impl Explorer<'_> {
    /// Walks everywhere that the player can go without changing anything else. Each move that does is a new lead.
    pub(super) fn try_every_turn(&mut self, start: StateId, world: World) {
        let layout = self.facts.layout(&world);
        if !self.facts.learn((layout, self.facts.whereabouts(&world))) {
            return;
        }
        let turns = moves::turns(&world);
        // Where each move has taken a lone player, so that it need not be made to see that it leads back.
        let mut strides = vec![None; turns.len()];
        let mut open = VecDeque::from([(start, world)]);
        while let Some((state, here)) = open.pop_front() {
            let from = lone_player(&here);
            for (&turn, stride) in turns.iter().zip(&mut strides) {
                let goal =
                    from.zip(*stride).map(|(from, stride): (Vec2, Vec2)| self.facts.whereabouts_of([from + stride]));
                if goal.is_some_and(|goal| self.facts.knows((layout, goal))) {
                    continue;
                }
                let mut world = here.clone();
                let Some(turn) = self.make_and_settle(turn, &mut world) else { continue };
                let (now, there) = (self.facts.layout(&world), self.facts.whereabouts(&world));
                if now != layout || world.outcome().is_some() {
                    if self.facts.learn((now, there, "lead")) || world.outcome().is_some() {
                        let (reached, width) =
                            (self.archive.add(state, turn), self.facts.take_in_turn(tier_of(&world), &world));
                        self.note(reached, &world, width, 0);
                    }
                } else if self.facts.learn((layout, there)) {
                    *stride = lone_player(&world).zip(from).map(|(to, from)| to - from);
                    open.push_back((self.archive.add(state, turn), world));
                }
            }
        }
    }

    /// Returns the move with the ticks that it took, unless it led to a setback.
    fn make_and_settle(&mut self, mut turn: Move, world: &mut World) -> Option<Move> {
        let mut goes_on = self.make(turn, world);
        while goes_on && turn.rest < LONGEST_MOVE && (turn.rest == 0 || !world.is_at_rest()) {
            let pause = Move { rest: 2, ..Move::default() };
            (goes_on, turn.rest) = (self.make(pause, world), turn.rest + pause.rest);
            if world.outcome().is_some() {
                break;
            }
        }
        goes_on.then_some(turn)
    }
}

fn lone_player(world: &World) -> Option<Vec2> {
    let mut players = world.controlled_entities();
    Some(players.next().filter(|_| players.next().is_none())?.position())
}
