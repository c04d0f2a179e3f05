//! The input of a replay: one stretch after another, each in postcard's encoding. Nothing in it has a fixed width.

use serde::{Deserialize, Serialize};

use super::{Cause, INPUT};
use crate::{Answer, Input, Inputs, limits, replay::Tape};

/// Steps in a row with the same input.
#[derive(Serialize, Deserialize)]
struct Stretch {
    steps: u32,
    /// Without those at the end that do nothing.
    players: Vec<PlayerInput>,
}

#[derive(Serialize, Deserialize)]
struct PlayerInput {
    /// The numbers of those that are held.
    actions: Vec<usize>,
    /// Without the zeros at the end.
    axes: Vec<i8>,
    /// From the last place that it pointed at, since small numbers pack well.
    pointer: Option<[i32; 2]>,
    click: Option<[i32; 2]>,
    answer: Option<Answer>,
    choice: Option<u8>,
}

impl PlayerInput {
    fn of(input: Input, last: &mut [i32; 2]) -> Self {
        let Input { actions: _, axes, pointer, click, answer, choice } = input;
        let before = std::mem::replace(last, pointer.unwrap_or(*last));
        Self {
            actions: (0..limits::ACTIONS).filter(|&action| input.holds(action)).collect(),
            axes: axes[..axes.iter().rposition(|&axis| axis != 0).map_or(0, |at| at + 1)].into(),
            pointer: pointer.map(|place| [0, 1].map(|at| place[at].wrapping_sub(before[at]))),
            click,
            answer,
            choice,
        }
    }

    fn input(&self, last: &mut [i32; 2]) -> Result<Input, Cause> {
        let Self { ref actions, ref axes, pointer, click, answer, choice } = *self;
        if axes.len() > limits::AXES || actions.iter().any(|&action| action >= limits::ACTIONS) {
            return Err(Cause::Newer("it has more controls than this Mortar allows".into()));
        }
        let pointer = pointer.map(|way| [0, 1].map(|at| last[at].wrapping_add(way[at])));
        *last = pointer.unwrap_or(*last);
        let axes = std::array::from_fn(|axis| axes.get(axis).copied().unwrap_or(0));
        Ok(actions.iter().copied().fold(Input { actions: 0, axes, pointer, click, answer, choice }, Input::holding))
    }
}

pub fn write(tape: &Tape) -> Vec<u8> {
    let mut last = [[0; 2]; limits::PLAYERS];
    tape.stretches().fold(Vec::new(), |bytes, (steps, Inputs(inputs))| {
        let busy = inputs.iter().rposition(|input| *input != Input::default()).map_or(0, |at| at + 1);
        let players = inputs[..busy].iter().zip(&mut last).map(|(&input, last)| PlayerInput::of(input, last)).collect();
        postcard::to_extend(&Stretch { steps, players }, bytes).expect("a vector has room")
    })
}

pub fn read(mut bytes: &[u8]) -> Result<Tape, Cause> {
    let (mut tape, mut last, length) = (Tape::default(), [[0; 2]; limits::PLAYERS], bytes.len());
    while !bytes.is_empty() && tape.end() <= limits::REPLAY_TICKS {
        let damaged =
            |cause: &dyn std::fmt::Display| Cause::Damaged(format!("{INPUT}, byte {}: {cause}", length - bytes.len()));
        let (Stretch { steps, players }, rest) = postcard::take_from_bytes(bytes).map_err(|error| damaged(&error))?;
        if steps == 0 {
            return Err(damaged(&"a stretch is empty"));
        }
        if players.len() > limits::PLAYERS {
            return Err(Cause::Newer(format!("it has {} players", players.len())));
        }
        tape.add_stretch(
            steps,
            players.iter().zip(&mut last).map(|(player, last)| player.input(last)).collect::<Result<_, _>>()?,
        );
        bytes = rest;
    }
    Ok(tape)
}
