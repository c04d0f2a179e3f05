//! What a snapshot holds. The names here are the file format.
//!
//! A field that is added must default to 0, `false`, `None` or nothing, and stay so in all that an earlier simulation can
//! reach. Only such values are left out of a hash, so any other would have older saves taken for damaged.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize, Serializer};

use crate::defs::{Seat, outcome::Outcome};
use crate::sim::math::Dice;
use crate::sim::rules::SpawnerState;
use crate::sim::space::EntityId;
use crate::sim::state::{CameraState, MoveMode, Stance};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Snapshot", deny_unknown_fields)]
pub struct SavedWorld {
    pub level: String,
    pub tick: u64,
    pub dice: Dice,
    /// For each player, those of the last step, which the next cannot press.
    pub held_actions: Vec<Vec<String>>,
    pub outcome: Option<Outcome>,
    pub restarting: bool,
    pub undoing: bool,
    /// Whether it ends as a win once its shops have closed.
    pub won_pending_shop: bool,
    /// By name.
    pub counters: Vec<(String, f64)>,
    /// Of the counters that each player has.
    pub player_counters: Vec<(String, Vec<f64>)>,
    pub statuses: Vec<SavedStatus>,
    pub spawners: Vec<SpawnerState>,
    pub economy: SavedEconomy,
    pub camera: Option<CameraState>,
    pub checkpoint: Option<Vec2>,
    /// In the order in which they take their turns, the world's own first. One that is empty keeps its turn.
    pub crowds: Vec<SavedCrowd>,
    /// Those that waiting effects still need, each with its crowd.
    pub gone: Vec<(usize, SavedEntity)>,
    /// For the entities to come, the last one first.
    pub free_ids: Vec<SavedId>,
    /// In the order in which they are due.
    pub waits: Vec<SavedWait>,
    pub contacts: SavedContacts,
    /// Before each of the moves that can be undone, the latest last.
    pub undo_history: Vec<Earlier>,
}

/// A world with no history of its own.
#[derive(Clone, Deserialize)]
#[serde(from = "SavedWorld")]
pub struct Earlier {
    pub(super) world: Arc<SavedWorld>,
    /// Stands for it in a hash of the later world, which would otherwise grow slower with each move.
    pub(super) hash: u64,
}

impl Serialize for Earlier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.world.serialize(serializer)
        } else {
            serializer.serialize_u64(self.hash)
        }
    }
}

impl std::fmt::Debug for Earlier {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Earlier({:x})", self.hash)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedId(pub u32, pub u32);

impl From<EntityId> for SavedId {
    fn from(EntityId { slot, generation }: EntityId) -> Self {
        Self(slot, generation)
    }
}

impl From<SavedId> for EntityId {
    fn from(SavedId(slot, generation): SavedId) -> Self {
        Self { slot, generation }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedStatus {
    pub status: String,
    pub stacks: u32,
    pub ticks_left: Option<u32>,
    pub ticks_in_all: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Seat>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedEconomy {
    pub tickets: Vec<SavedTicket>,
    pub offer: Option<String>,
    pub asking: bool,
    pub purchases: Vec<String>,
    pub shops: Vec<SavedShop>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedShop {
    pub group: String,
    pub player: Option<Seat>,
    pub stock: Vec<String>,
    pub taken: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedTicket {
    pub order: String,
    pub progress: f64,
    pub ticks_left: f64,
}

/// Entities that differ only in what each has for itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedCrowd {
    pub kind: Option<String>,
    pub stage: Option<u32>,
    pub placement: Option<u32>,
    pub statuses: Vec<(String, u32)>,
    pub move_mode: MoveMode,
    pub player: Option<Seat>,
    pub rotates: bool,
    pub is_asleep: bool,
    /// The rules that its members' clocks are for.
    pub timers: Vec<SavedRule>,
    pub members: Vec<SavedEntity>,
}

/// There can be very many, so what is at its default is not written.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedEntity {
    pub id: SavedId,
    pub position: Vec2,
    pub facing: Vec2,
    /// These two, unless they are its position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Vec2>,
    #[serde(skip_serializing_if = "is_zero_vector")]
    pub velocity: Vec2,
    #[serde(skip_serializing_if = "is_zero_vector")]
    pub offset: Vec2,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<SavedId>,
    #[serde(skip_serializing_if = "is_default")]
    pub has_parts: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(skip_serializing_if = "is_zero")]
    pub travelled: f32,
    #[serde(skip_serializing_if = "is_zero_vector")]
    pub sway: Vec2,
    #[serde(skip_serializing_if = "is_zero")]
    pub sway_seconds: f32,
    #[serde(skip_serializing_if = "is_zero")]
    pub damage_taken: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub born: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drop: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub statuses: Vec<SavedStatus>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<(String, SavedValue)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stance: Option<Box<Stance>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum SavedValue {
    Number(f64),
    Truth(bool),
    Vector(f64, f64),
    Entity(Option<SavedId>),
}

/// A rule, by what holds it and its place there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedRule(pub SavedOwner, pub u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SavedOwner {
    Mode,
    Level,
    Kind(String),
    Stage(String, u32),
    Placement(u32),
    Status(String),
    PlayerStatus(String, Seat),
    Upgrade(String),
    Routine(String),
    Spawner,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedWait {
    pub due: u64,
    pub rule: SavedRule,
    /// For each list that has been entered: the effect that holds it, and which of its lists it is.
    pub branches: Vec<(u32, u32)>,
    pub next_effect: u32,
    pub me: SavedId,
    pub other: Option<SavedId>,
    pub normal: Option<Vec2>,
    pub was_alive: bool,
    pub index: u32,
    pub parameters: Vec<(String, SavedValue)>,
    pub player: Option<Seat>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedContacts {
    /// The pairs that touched in the last tick.
    pub touching: Vec<(SavedId, SavedId)>,
    /// Those that count as touching in the next.
    pub excused: Vec<(SavedId, SavedId)>,
    /// Those whose rules have yet to run, with their normals.
    pub pending_rebounds: Vec<(SavedId, SavedId, Vec2)>,
    pub may_overlap_solids: bool,
}

/// Not so -0, which can decide the way that something goes.
fn is_zero(number: &f32) -> bool {
    number.to_bits() == 0
}

fn is_zero_vector(vector: &Vec2) -> bool {
    is_zero(&vector.x) && is_zero(&vector.y)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
