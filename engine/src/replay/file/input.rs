//! The input of a replay: one stretch after another, each in postcard's encoding. Nothing in it has a fixed width.

use serde::{Deserialize, Serialize};

use super::{Cause, INPUT};
use crate::{Answer, Input, limits, replay::Tape};

/// Steps in a row with the same input.
#[derive(Serialize, Deserialize)]
struct Stretch {
    steps: u32,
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
}

pub fn write(tape: &Tape) -> Vec<u8> {
    let mut last = [0; 2];
    tape.stretches().fold(Vec::new(), |bytes, (steps, input)| {
        let Input { actions: _, axes, pointer, click, answer } = input;
        let player = PlayerInput {
            actions: (0..limits::ACTIONS).filter(|&action| input.holds(action)).collect(),
            axes: axes[..axes.iter().rposition(|&axis| axis != 0).map_or(0, |at| at + 1)].to_vec(),
            pointer: pointer.map(|place| [0, 1].map(|at| place[at].wrapping_sub(last[at]))),
            click,
            answer,
        };
        last = pointer.unwrap_or(last);
        postcard::to_extend(&Stretch { steps, players: vec![player] }, bytes).expect("a vector has room")
    })
}

pub fn read(mut bytes: &[u8]) -> Result<Tape, Cause> {
    let (mut tape, mut last, length) = (Tape::default(), [0i32; 2], bytes.len());
    while !bytes.is_empty() && tape.end() <= limits::REPLAY_TICKS {
        let damaged =
            |cause: &dyn std::fmt::Display| Cause::Damaged(format!("{INPUT}, byte {}: {cause}", length - bytes.len()));
        let (Stretch { steps, players }, rest) = postcard::take_from_bytes(bytes).map_err(|error| damaged(&error))?;
        let PlayerInput { ref actions, ref axes, pointer, click, answer } = *match &players[..] {
            [player] if steps > 0 => player,
            [] | [_] => return Err(damaged(&"a stretch is empty")),
            _ => return Err(Cause::Newer(format!("it has {} players", players.len()))),
        };
        if axes.len() > limits::AXES || actions.iter().any(|&action| action >= limits::ACTIONS) {
            return Err(Cause::Newer("it has more controls than this Mortar allows".into()));
        }
        let pointer = pointer.map(|way| [0, 1].map(|at| last[at].wrapping_add(way[at])));
        let axes = std::array::from_fn(|axis| axes.get(axis).copied().unwrap_or(0));
        tape.add_stretch(
            steps,
            actions.iter().copied().fold(Input { actions: 0, axes, pointer, click, answer }, Input::holding),
        );
        (bytes, last) = (rest, pointer.unwrap_or(last));
    }
    Ok(tape)
}
