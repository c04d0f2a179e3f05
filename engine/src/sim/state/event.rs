//! What a tick reports.

use glam::Vec2;

use super::{LogLine, Trace};
use crate::defs::{Counter, Cue, Id, Kind, Look, Order, Status, Upgrade, outcome::Outcome};
use crate::sim::space::EntityId;
use crate::text::{Node, diagnostic::Diagnostic};

/// Something that happened in a tick. Events are for pictures, sound and tools; nothing in the world reads them.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Event {
    /// An entity appeared.
    #[non_exhaustive]
    Spawned { entity: EntityId, kind: Id<Kind>, at: Vec2 },
    /// An entity rebounded from another or, without one, from an edge.
    #[non_exhaustive]
    Rebounded { entity: EntityId, from: Option<EntityId>, at: Vec2, normal: Vec2 },
    /// An entity lost health and survived.
    #[non_exhaustive]
    Hurt { entity: EntityId, amount: f32 },
    /// An entity is gone.
    #[non_exhaustive]
    Gone { entity: EntityId, kind: Id<Kind>, at: Vec2, fate: Fate },
    /// A rule asked for a cue.
    Cue(Id<Cue>, Subject),
    /// The world began to hold a status.
    StatusBegan(Id<Status>),
    /// The world no longer holds a status.
    StatusEnded(Id<Status>),
    /// A ticket was dealt.
    OrderDealt(Id<Order>),
    /// An order was finished and paid.
    OrderFinished(Id<Order>),
    /// An order ran out of time.
    OrderExpired(Id<Order>),
    /// An upgrade was bought.
    Bought(Id<Upgrade>),
    /// A purchase was refused, and nothing was taken.
    #[non_exhaustive]
    Refused { upgrade: Id<Upgrade>, lacking: Counter },
    /// The level was laid out afresh.
    Restarted,
    /// A move was undone.
    Undone,
    /// The level is over.
    Ended(Outcome),
    /// A rule ran on the entity that is [followed](crate::World::follow). Its tree says where it is written.
    RuleRan(Box<Node>),
    /// A rule that is [traced](crate::World::trace) was set off. One on `Ready` or `Whenever` is set off in every tick,
    /// so that it did not run is said only twice a second.
    Traced(Box<Trace>),
    /// `Log` ran in a world that is traced.
    Logged(Box<LogLine>),
    /// Content asked for more than the limits allow, and the excess was dropped. Reported once a level for each limit.
    Overrun(Box<Diagnostic>),
    /// An expression had no answer, as when it divides by zero, and 0 stood in. Reported once a level for each.
    Fault(Box<Diagnostic>),
}

/// How an entity went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It ran out of health or was destroyed.
    Died,
    /// It left the field.
    Left,
    /// A rule removed it.
    Removed,
}

/// The entity that a cue is about, as it was then. For the world itself, only the place is set.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Subject {
    /// Its kind.
    pub kind: Option<Id<Kind>>,
    /// Its centre.
    pub at: Vec2,
    /// The size of its shape.
    pub size: Vec2,
    /// Its `size` stat.
    pub scale: f32,
    /// The way it was heading.
    pub facing: Vec2,
    /// How it looked.
    pub look: Look,
    /// For a counter's cue, what the counter gained.
    pub amount: f32,
}
