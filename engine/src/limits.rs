//! How much a pack may ask for. Each is far above real use; past it, the answer is a refusal with a message.
//! A later release may raise them.

/// Bytes in one RON file.
pub const TEXT_BYTES: u64 = 4 << 20;
/// Bytes in any other file.
pub const FILE_BYTES: u64 = 32 << 20;
/// Bytes in a whole pack, unpacked.
pub const PACK_BYTES: u64 = 256 << 20;
/// Bytes in a pack's zip, with whatever it holds beside the pack.
pub const ZIP_BYTES: u64 = 1 << 30;
/// Files and folders in a pack.
pub const PACK_FILES: usize = 20_000;
/// Folders within folders in a pack.
pub const FOLDER_DEPTH: usize = 16;
/// Brackets within brackets in a RON or JSON file, and elements within elements in XML.
pub const NESTING: usize = 64;
/// Definitions in one chain of `like`.
pub const LIKE_DEPTH: usize = 64;
/// Problems reported for one file.
pub const PROBLEMS_PER_FILE: usize = 100;
/// Pixels along either side of a picture.
pub const IMAGE_SIDE: u32 = 4096;
/// Pixels in all the PNG and Aseprite files of a pack: 32 of the largest. A pack that is already installed may have more.
pub const PACK_PIXELS: u64 = 512 << 20;
/// Pixels in all the cels of an Aseprite file.
pub const CEL_PIXELS: u64 = 64 << 20;
/// Steps, each about one operation on one pixel, that an SVG's filters, masks and patterns take at 256 px.
/// Shown larger, it is drawn at a size that keeps within this, and enlarged.
pub const SVG_STEPS: u64 = 250_000_000;
/// Cells along either side of a level's grid.
pub const GRID_SIDE: usize = 1024;
/// Grids that a level lays over its first.
pub const LAYERS: usize = 16;
/// Points of a path.
pub const PATH_POINTS: usize = 1000;
/// Seconds in a tune.
pub const TUNE_SECONDS: f64 = 120.0;
/// Seconds in a recording.
pub const RECORDING_SECONDS: u32 = 2 * 3600;
/// Samples in one second of a recording.
pub const SAMPLE_RATE: u32 = 768_000;
/// Parts in a tune.
pub const TUNE_PARTS: usize = 12;
/// Bars in one part of a tune.
pub const PART_BARS: usize = 256;
/// Words in one bar of a tune.
pub const BAR_WORDS: usize = 64;
/// Notes in a chord.
pub const CHORD_NOTES: usize = 6;
/// Times that a status can be stacked.
pub const STACKS: u32 = 1000;
/// Distinct tags in a pack and those that it requires.
pub const TAGS: usize = 512;
/// Characters in an expression.
pub const EXPRESSION_CHARS: usize = 1000;
/// Brackets and operators within each other in an expression.
pub const EXPRESSION_DEPTH: usize = 64;
/// Routines that run within each other.
pub const ROUTINE_DEPTH: usize = 16;
/// Variables of one kind, mode, level or routine.
pub const VARIABLES: usize = 64;
/// How far from 0 a variable may start.
pub(crate) const VARIABLE_START: f64 = 1e12;
/// Actions that a mode may declare.
pub const ACTIONS: usize = 32;
/// Axes that a mode may declare.
pub const AXES: usize = 4;
/// Players in one game.
pub const PLAYERS: usize = 4;
/// Cells that one search for a way looks at.
pub const WAY_CELLS: usize = 65_536;
/// Moves that can be undone, and the entities that those may hold in all.
pub const UNDO_MOVES: usize = 1000;
/// See [`UNDO_MOVES`].
pub const UNDO_ENTITIES: usize = 200_000;
/// Shops that wait to be shown, and the upgrades in one.
pub const SHOP_ITEMS: usize = 64;
/// Steps that rules may take in one tick, on top of [`STEPS_PER_ENTITY`].
pub const RULE_STEPS: usize = 100_000;
/// Steps that rules may take in one tick for each entity that the mode allows.
pub const STEPS_PER_ENTITY: usize = 8;
/// Entities that a rule can look through at the cost of one step. A tick may also have this many overlaps for each of
/// its steps, which are counted apart.
pub const ENTITIES_PER_STEP: usize = 32;
/// Ticks in a replay: a day of play.
pub const REPLAY_TICKS: u64 = 24 * 3600 * crate::TICKS_PER_SECOND as u64;
/// Bytes in a snapshot as it is written, which is some 400,000 entities.
pub const SNAPSHOT_BYTES: u64 = 64 << 20;
/// Ticks that a timeline records before it drops its oldest part: an hour of play.
pub const TIMELINE_TICKS: u64 = 3600 * crate::TICKS_PER_SECOND as u64;
/// Bytes that a timeline spends on copies of its run, unless a single copy takes more.
pub const TIMELINE_BYTES: usize = 32 << 20;
/// Levels of an endless campaign, after which it is won after all.
pub const ENDLESS_LEVELS: usize = 100_000;
/// Bytes that a search for a win keeps, on all cores together.
pub const SEARCH_BYTES: usize = 512 << 20;
