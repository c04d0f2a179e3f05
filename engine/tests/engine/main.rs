//! The engine through its public API, on content written for each test.

mod broken_packs;
mod budget;
mod camera;
mod choices;
mod corrections;
mod crowds;
mod endurance;
mod expressions;
mod grammar;
mod growth;
mod lints;
mod many_packs;
mod merging;
mod pack_files;
mod pack_order;
mod players;
mod random_expression;
mod random_pack;
mod rebounds;
mod reloading;
mod replays;
mod snapshots;
mod solving;
mod statuses;
mod stepping;
mod support;
mod testing;
mod text;
mod timeline;
mod tracing;
mod turning;
mod variables;
mod vocabulary;
mod walking;
#[cfg(feature = "watch")]
mod watching;
