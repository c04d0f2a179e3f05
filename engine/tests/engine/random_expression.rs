//! Well-typed expressions, drawn at random.

use mortar_engine::defs::ValueType::{self, Entities, Entity, Number, Truth, Vector};

use crate::random_pack::Dice;

pub const VARIABLES: [(&str, ValueType); 4] = [("n", Number), ("t", Truth), ("v", Vector), ("e", Entity)];

pub fn literal(of_type: ValueType) -> &'static str {
    match of_type {
        Truth => "true",
        Vector => "(30, 40)",
        Entity => "None",
        _ => "2",
    }
}

/// The forms without parts and those with. A capital stands for a part: a Number, Truth, Vector, Entity or List, or the
/// name of something (Q). After `@`, a part may use `each`.
fn forms(gives: ValueType) -> [&'static str; 2] {
    match gives {
        Number => [
            "0;1;0.1;2;40;1e14;n;a;x;vy;time;index;health;heading;row;age;size;player;rotation;players",
            "(N + N);(N - N);N * N;(N / N);(N % N);(N) ^ (N);-(N);sqrt(N);ln(N);sin(N);round(N);sign(N);clamp(N, N, N);\
             random(N, N);length(V);angle(V);dot(V, V);(V).x;E.y;E.n;count(L);sum(L, @N);if(T, N, N);[N, N][N];axis(Q);steps_to(V);counter_of(N, Q);stacks(E, Q)",
        ],
        Truth => [
            "true;t;pointing;grounded;jumping;held('a');any('b')",
            "N < N;N == N;V != V;E == E;(not T);(T and T);(T or T);any(L);is(E, Q);E.kind == Q",
        ],
        Vector => [
            "position;velocity;v;field;pointer;normal;cell;course;camera;(0, 0)",
            "(N, N);(V + V);V * N;(V / V);unit(V);direction(N);floor(V);random(V, V);E.position;E.v;center_of(V);cell_at(V);way_to(V);sum(L, @V)",
        ],
        Entity => [
            "it;other;e;none;world;parent;ground",
            "first(without(L, L));first(L);nearest(L);one_of(L);best(L, @N);E.e;E.parent;if(T, E, E)",
        ],
        Entities => [
            "'a';'b';['a', 'c'];parts;other",
            "at(Q, V);in_box(Q, V, V);near(Q, N);along(Q, V, V);where(L, @T);connected(L, Q, N, @T);E.parts;if(T, L, L);E",
        ],
        _ => ["'a';'b';'c'", "if(T, Q, Q)"],
    }
}

pub fn expression(dice: &mut Dice, gives: ValueType, depth: usize) -> String {
    drawn(dice, Some(gives), depth, false)
}

fn drawn(dice: &mut Dice, gives: Option<ValueType>, depth: usize, has_each: bool) -> String {
    if has_each && gives == Some(Entity) && dice.chance(0.7) {
        return "each".into();
    }
    let has_parts = depth > 0 && gives.is_some() && dice.chance(0.7);
    let options: Vec<_> =
        gives.map_or("'a';'b';'c'", |gives| forms(gives)[usize::from(has_parts)]).split(';').collect();
    let (mut text, mut has_each) = (String::new(), has_each);
    for symbol in dice.pick(&options).trim().chars() {
        let part = [Some(Number), Some(Truth), Some(Vector), Some(Entity), Some(Entities), None]
            .get("NTVELQ".find(symbol).unwrap_or(9))
            .copied();
        match part {
            Some(gives) => text += &drawn(dice, gives, depth - 1, has_each),
            None if symbol == '@' => has_each = true,
            None => text.push(symbol),
        }
    }
    text
}
