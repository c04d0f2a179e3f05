//! The rules of the shipped games, driven through input.

mod bricks;
mod classic;
mod economy;
mod economy_modes;
mod examples;
mod lbreakout;
mod mixed;
mod overlapping;
mod pack_tests;
mod pickups;
mod showcase;
mod skywar;
mod skywar_campaign;
mod ties;
mod upgrades;
mod voyage;
