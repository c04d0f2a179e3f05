//! The numbers of an entity that statuses and stages can change.

use super::prelude::*;

macro_rules! stats {
    ($($(#[doc = $doc:literal])* $name:ident $unit:literal = $default:literal in $min:literal..=$max:literal,)*) => {
        /// An entity's numbers.
        #[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct Stats {
            $(
                $(#[doc = $doc])*
                #[default($default)]
                #[schemars(range(min = $min, max = $max), extend("unit" = $unit))]
                pub $name: f32,
            )*
        }

        /// A number for each stat that is to change.
        #[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct StatChanges {
            $(
                $(#[doc = $doc])*
                #[schemars(range(min = -1e6, max = 1e6))]
                pub $name: Option<f32>,
            )*
        }

        impl Stats {
            /// Each stat's name, value and unit.
            pub fn each(&self) -> impl Iterator<Item = (&'static str, f32, &'static str)> + use<> {
                [$((stringify!($name), self.$name, $unit)),*].into_iter()
            }

            /// Combines each stat that `changes` names with the number given for it.
            pub(crate) fn change(&mut self, changes: &StatChanges, combine: impl Fn(f32, f32) -> f32) {
                $(if let Some(number) = changes.$name {
                    // Held well inside what an `f32` can carry, so that no product becomes infinite.
                    self.$name = combine(self.$name, number).clamp(-1e12, 1e12);
                })*
            }

            pub(crate) fn clamp_to_ranges(&mut self) {
                $(self.$name = self.$name.clamp($min, $max);)*
            }
        }
    };
}

stats! {
    /// The damage it takes to kill it. With 0, damage does nothing to it.
    health "hp" = 0.0 in 0.0..=1e6,
    /// How fast it sets off, cruises, follows a path or is steered.
    speed "px/s" = 0.0 in 0.0..=1e5,
    /// What its `Strike` deals.
    damage "hp" = 1.0 in 0.0..=1e6,
    /// Taken off each blow that it receives.
    armor "hp" = 0.0 in 0.0..=1e6,
    /// Multiplies the damage that gets through its armour. With 0 it is invulnerable.
    vulnerability "×" = 1.0 in 0.0..=1000.0,
    /// Multiplies the time that its `Ready` rules wait.
    reload "×" = 1.0 in 0.0..=1000.0,
    /// How fast time passes for its motion and its `Every`, `After` and `Ready` rules.
    tempo "×" = 1.0 in 0.0..=10.0,
    /// Multiplies its shape and picture.
    size "×" = 1.0 in 0.01..=100.0,
    /// Added to its width.
    stretch "px" = 0.0 in -1e4..=1e4,
}
