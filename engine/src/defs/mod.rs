//! Everything that a pack can say.
//!
//! Each field is declared once, here. Its type, default and doc comment drive decoding, validation, merging,
//! the generated reference and the editor's forms. Schema marks add to them:
//!
//! - `denied`, on a condition: the opposite of its `title`;
//! - `joins`, on a list whose items join the inherited ones;
//! - `declares`, on a field that brings a word into being, and `draws`, on one that picks among those that did;
//! - `seeks`, on a tag that is looked for, so that a list may stand for any of several; and `sets`, on `Let`;
//! - `computes`, on what may have expressions for its numbers; `gives`, on an expression, for its type; `implied`, on
//!   the word that a bare expression stands for; and `fills` or `logs`, on texts that may hold expressions;
//! - `common`, on a record, for the fields that a form shows first;
//! - `since`, on a field or a word that the first pack format did not have;
//! - `title`, for how a word or a field reads in a sentence.

mod camera;
mod campaign;
mod condition;
mod controls;
mod cue;
mod economy;
mod effect;
mod expression;
mod hints;
mod hud;
mod kind;
mod level;
mod lint;
mod look;
mod manifest;
mod mode;
mod motion;
mod music;
mod names;
pub(crate) mod outcome;
mod path;
mod pattern;
mod rule;
mod seat;
mod sound;
mod sprite;
mod stats;
mod status;
mod tag_set;
mod test;
mod values;
mod walking;

use std::{any::Any, sync::Arc};

use serde::{Deserialize, Serialize};

pub(crate) use self::tag_set::TagSet;
pub use self::{
    camera::*, campaign::*, condition::*, controls::*, cue::*, economy::*, effect::*, expression::*, hints::*, hud::*,
    kind::*, level::*, lint::*, look::*, manifest::*, mode::*, motion::*, music::*, names::*, path::*, pattern::*,
    rule::*, seat::*, sound::*, sprite::*, stats::*, status::*, test::*, values::*, walking::*,
};

/// What every file of this module needs.
mod prelude {
    pub use glam::Vec2;
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};
    pub use smart_default::SmartDefault;

    pub use super::*;
}

mod sealed {
    /// Keeps other crates from implementing a trait, so that it can gain items.
    pub trait Sealed {}
}

/// A type of definition: something that has a file of its own in a pack.
pub trait Def: Any + Send + Sync + sealed::Sealed {
    /// The same type as a value.
    const TYPE: DefType;
}

macro_rules! def_types {
    ($($name:ident $noun:literal in $folders:expr, assets $extensions:expr;)*) => {
        /// The types of definition.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum DefType {
            $(#[doc = concat!("A [`", stringify!($name), "`].")] $name,)*
        }

        impl DefType {
            /// Every type.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The word that opens its file: `Kind`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }

            /// What to call it in a sentence: `kind`.
            pub fn noun(self) -> &'static str {
                match self { $(Self::$name => $noun,)* }
            }

            /// The folders of a pack that hold it.
            pub fn folders(self) -> &'static [&'static str] {
                match self { $(Self::$name => &$folders,)* }
            }

            /// The extensions of the files, other than RON, that can make one.
            pub fn asset_extensions(self) -> &'static [&'static str] {
                match self { $(Self::$name => &$extensions,)* }
            }

            pub(crate) fn describe(self, generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                match self { $(Self::$name => generator.subschema_for::<$name>(),)* }
            }

            pub(crate) fn decode(self, checked: serde_json::Value) -> serde_json::Result<Arc<dyn Any + Send + Sync>> {
                Ok(match self { $(Self::$name => Arc::new(serde_json::from_value::<$name>(checked)?),)* })
            }
        }

        $(impl sealed::Sealed for $name {})*

        $(impl Def for $name {
            const TYPE: DefType = DefType::$name;
        })*
    };
}

def_types! {
    Kind "kind" in ["bricks", "enemies", "pickups", "actors"], assets [];
    Status "status" in ["statuses"], assets [];
    Upgrade "upgrade" in ["upgrades"], assets [];
    Order "order" in ["orders"], assets [];
    Mode "mode" in ["modes"], assets [];
    Level "level" in ["levels"], assets [];
    Campaign "campaign" in ["campaigns"], assets [];
    Cue "cue" in ["cues"], assets [];
    Sprite "sprite" in ["sprites"], assets ["svg", "png", "aseprite", "ase"];
    Sound "sound" in ["sounds", "music"], assets ["wav", "ogg", "flac", "mp3"];
    Font "font" in ["fonts"], assets ["ttf", "otf"];
    Routine "routine" in ["routines"], assets [];
    Test "test" in ["tests"], assets [];
}

impl DefType {
    /// The first pack format that has it.
    pub(crate) fn since(self) -> u32 {
        if matches!(self, Self::Routine | Self::Test) { 2 } else { 1 }
    }
}
