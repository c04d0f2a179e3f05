//! A headless, deterministic, data-driven 2D arcade engine.
//!
//! [`Pack`]s of RON files go into a [`Library`], which loads them as [`Content`]. A [`World`] plays one level of
//! that content a tick at a time: [`Input`] goes in, [`Event`]s come out. A [`Run`] plays levels in a row.
//!
//! Three cargo features are on by default: `watch` for `Live::watch`, `import` for `Import`, and `parallel`, with
//! which a [`Trial`] and [`solve`] use every core.
//!
//! ```
//! use mortar_engine::{Input, Library, Outcome, Pack, World};
//!
//! let pack = Pack::from_files("demo", [
//!     ("pack.ron", r#"Pack(format: 1, id: "demo", version: "1.0.0")"#),
//!     ("actors/stone.ron", r#"Kind(tags: ["stone"], shape: Circle(8), speed: 300)"#),
//!     ("modes/drop.ron", r#"Mode(win: [NoneLeft("stone")])"#),
//!     ("levels/first.ron", r#"Level(mode: "drop", things: [(kind: "stone", at: (400, 0))])"#),
//! ]);
//! let loaded = Library::from_iter([pack]).load();
//! assert!(loaded.diagnostics.is_empty());
//!
//! let level = loaded.content.find("demo:first").unwrap();
//! let mut world = World::new(loaded.content, level, 7);
//! while world.outcome().is_none() {
//!     world.step(Input::default());
//! }
//! assert_eq!(world.outcome(), Some(Outcome::Won));
//! ```

#[doc(hidden)]
pub mod assist;
mod atomic;
mod bot;
mod content;
pub mod defs;
#[doc(hidden)]
pub mod expression;
#[cfg(feature = "import")]
mod import;
pub mod limits;
mod lints;
mod load;
mod packs;
mod replay;
mod run;
pub mod schema;
mod setup;
mod sheet;
mod sim;
mod solver;
mod testing;
pub mod text;

pub use glam::{DVec2, Vec2};

#[cfg(feature = "import")]
pub use self::import::{Import, ImportOptions, ImportedClass};
pub use self::{
    atomic::write_atomically,
    bot::{Attempt, Bot, BotPreferences, LevelReport, RunReport, Skill, TargetReport, Trial},
    content::{AsWord, Content, Definition},
    defs::outcome::Outcome,
    lints::{Finding, lint_level, lint_pack},
    load::{AssetCheck, Index, Library, Live, Loaded, PackState, Reload},
    packs::{Pack, PackFile, ShipError, install, is_valid_name, uninstall},
    replay::{Playback, REPLAY_FORMAT, Recorder, Replay, ReplayError, ResumeError, Timeline},
    run::{Phase, Run},
    setup::{Setup, TargetError},
    sim::{
        Answer, ConditionReport, Entity, EntityId, Event, ExpressionValue, Fate, HeldStatus, Input, Inputs, Leg,
        LogLine, LookState, NamedEntity, Offer, PlayerView, Rehearsal, RuleFilter, ShopView, Snapshot, StateHash,
        Subject, Ticket, Trace, Tracing, View, World,
    },
    solver::{SolveProgress, SolveReport, solve},
    testing::{TestReport, run_test},
    text::diagnostic::{Diagnostic, Severity},
};
#[doc(hidden)]
pub use self::{
    content::{Formula, FormulaError},
    load::OpenPacks,
    packs::Listing,
    sheet::{Sheet, SheetError},
    sim::SnapshotError,
    testing::write_test,
};

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 120;
