//! The quantities that fields are made of. Each carries its unit and range into the schema.

use std::{borrow::Cow, ops::Deref};

use glam::{DVec2, Vec2};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::Computable;
use crate::TICKS_PER_SECOND;

/// Implements `JsonSchema` for a type that is described in place, never by reference.
macro_rules! described_as {
    ($name:ident $(<$($parameter:ident: $bound:path),+>)?, |$generator:pat_param| $schema:expr) => {
        impl $(<$($parameter: $bound),+>)? schemars::JsonSchema for $name $(<$($parameter),+>)? {
            fn inline_schema() -> bool {
                true
            }
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }
            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}
pub(crate) use described_as;

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident($inner:ty) $json:literal, $unit:literal, $min:literal..=$max:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
        pub struct $name(pub $inner);

        described_as!($name, |_| json_schema!({"type": $json, "unit": $unit, "minimum": $min, "maximum": $max}));

        impl Computable for $name {
            fn computed(DVec2 { x, .. }: DVec2) -> Self {
                let x = if $unit == "°" { x % 360.0 } else if $json == "integer" { x.round() } else { x };
                Self(x.clamp($min.into(), $max.into()) as $inner)
            }
        }
    )*};
}

quantities! {
    /// A distance.
    Length(f32) "number", "px", 0..=100_000;
    /// The size of something that has one.
    Extent(f32) "number", "px", 1..=100_000;
    /// A position or a change of length, which may be negative.
    Offset(f32) "number", "px", -100_000..=100_000;
    /// A speed; a negative one goes the other way.
    Speed(f32) "number", "px/s", -100_000..=100_000;
    /// A change of speed.
    Acceleration(f32) "number", "px/s²", -100_000..=100_000;
    /// An angle, clockwise. As a direction, 0 is up and 90 is right.
    Degrees(f32) "number", "°", -360..=360;
    /// A rate of turning, clockwise.
    TurnRate(f32) "number", "°/s", -36_000..=36_000;
    /// A part of a whole, or a probability.
    Share(f32) "number", "", 0..=1;
    /// A multiplier or a weight.
    Factor(f32) "number", "×", 0..=10_000;
    /// An amount of health.
    HitPoints(f32) "number", "hp", 0..=1_000_000;
    /// A pitch.
    Hertz(f32) "number", "Hz", 10..=20_000;
    /// A value of a counter.
    Amount(f64) "number", "", -1e12..=1e12;
    /// A number of things.
    Count(u32) "integer", "", 0..=2_000_000;
}

/// A length of time, written in seconds and kept in whole ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f32", into = "f32")]
pub struct Seconds {
    /// The time in ticks.
    pub ticks: u32,
}

described_as!(Seconds, |_| json_schema!({"type": "number", "unit": "s", "minimum": 0, "maximum": 86_400}));

impl Seconds {
    /// The time in seconds.
    pub fn get(self) -> f32 {
        self.ticks as f32 / TICKS_PER_SECOND as f32
    }
}

impl From<f32> for Seconds {
    fn from(seconds: f32) -> Self {
        // However short, a time that is not zero lasts a tick.
        Self { ticks: ((seconds * TICKS_PER_SECOND as f32).round() as u32).max(u32::from(seconds > 0.0)) }
    }
}

impl From<Seconds> for f32 {
    fn from(time: Seconds) -> f32 {
        time.get()
    }
}

/// A position or offset in px: x to the right, y down, from the top left of the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point(pub Vec2);

described_as!(Point, |generator| <(Offset, Offset)>::json_schema(generator));

/// A width and a height in px.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Size(pub Vec2);

described_as!(Size, |generator| <(Extent, Extent)>::json_schema(generator));

/// One value, or `(least, most)` for a value drawn evenly between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Between<T>(pub T, pub T);

described_as!(Between<T: JsonSchema>, |generator| {
    json_schema!({"type": "array", "between": generator.subschema_for::<T>()})
});

/// An sRGB colour with opacity, written `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Cow<str>", into = "String")]
pub struct Color(pub [u8; 4]);

described_as!(Color, |_| json_schema!({"type": "string", "color": true}));

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self([255; 4]);

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?.chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
        match digits.collect::<Option<Vec<_>>>()?[..] {
            [r, g, b] => Some(Self([r * 17, g * 17, b * 17, 255])),
            ref digits if matches!(digits.len(), 6 | 8) => {
                let channel = |index: usize| digits.get(2 * index..2 * index + 2).map_or(255, |d| d[0] * 16 + d[1]);
                Some(Self(std::array::from_fn(channel)))
            }
            _ => None,
        }
    }
}

impl TryFrom<Cow<'_, str>> for Color {
    type Error = &'static str;

    fn try_from(text: Cow<str>) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not a colour")
    }
}

impl From<Color> for String {
    fn from(Color([r, g, b, a]): Color) -> Self {
        if a == 255 { format!("#{r:02x}{g:02x}{b:02x}") } else { format!("#{r:02x}{g:02x}{b:02x}{a:02x}") }
    }
}

/// A map that keeps the order in which it was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table<K, V>(Vec<(K, V)>);

described_as!(Table<K: JsonSchema, V: JsonSchema>, |generator| table_schema::<K, V>(generator));

fn table_schema<K: JsonSchema, V: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "array", "table": [generator.subschema_for::<K>(), generator.subschema_for::<V>()]})
}

impl<K: PartialEq, V> Table<K, V> {
    /// The value for a key.
    pub fn get(&self, key: K) -> Option<&V> {
        self.position(key).map(|index| &self.0[index].1)
    }

    /// Where a key stands in the table.
    pub fn position(&self, key: K) -> Option<usize> {
        self.0.iter().position(|(candidate, _)| *candidate == key)
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Deref for Table<K, V> {
    type Target = [(K, V)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
