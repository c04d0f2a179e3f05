//! How devices map to a mode's actions and axes.

use super::prelude::*;

/// What presses an action.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
#[schemars(extend("common" = "keys pad"))]
pub struct ActionBinding {
    /// Keys.
    pub keys: Vec<Key>,
    /// Mouse buttons.
    pub mouse: Vec<MouseButton>,
    /// Gamepad buttons.
    pub pad: Vec<PadButton>,
    /// A button on the screen, which appears at the first touch.
    pub touch: Option<TouchButton>,
    /// Whether a finger that points presses it by being lifted, as after aiming.
    #[schemars(extend("since" = 2))]
    pub finger_lift: bool,
    /// While it is held, it is pressed again and again.
    #[schemars(extend("since" = 2))]
    pub repeat: Option<KeyRepeat>,
}

/// What moves an axis.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct AxisBinding {
    /// What pushes it to -1: left or up.
    pub negative: ActionBinding,
    /// What pushes it to 1: right or down.
    pub positive: ActionBinding,
    /// A gamepad's stick.
    pub stick: Option<Stick>,
    /// Whether tilting the device sideways moves it, when the player has turned tilt on.
    pub tilt: bool,
    /// Whether a finger works its `stick` too, by how far it is dragged from wherever it came down. If the mode has this
    /// for both sticks, each has its half of the screen. Such a finger does not point.
    #[schemars(extend("since" = 2))]
    pub finger_drag: bool,
    /// While it is pushed, it is pushed again and again.
    #[schemars(extend("since" = 2))]
    pub repeat: Option<KeyRepeat>,
    /// A stick or tilt counts as centred within this share of its travel.
    #[default(Share(0.15))]
    #[schemars(range(max = 0.9))]
    pub dead_zone: Share,
}

/// How a control that is held repeats. It is on for the first half of each of these times.
#[derive(Clone, Copy, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct KeyRepeat {
    /// The time until the first repeat.
    #[default(0.25.into())]
    pub after: Seconds,
    /// The time between the others.
    #[default(0.05.into())]
    pub every: Seconds,
}

/// A round button on a touch screen.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TouchButton {
    /// What it says.
    pub label: String,
    /// Its middle, in the field's coordinates.
    pub at: Point,
    /// Its radius.
    pub radius: Extent,
    /// It is there only while all of these hold.
    #[serde(default)]
    #[schemars(extend("since" = 2))]
    pub when: Vec<Condition>,
}

/// When the mouse steers. A finger always steers while it is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum PointerUse {
    /// Whenever it moves.
    #[default]
    Follow,
    /// While its left button is held.
    Drag,
}

/// Declares an enum whose variants need no more words than their names.
macro_rules! plain_names {
    ($(#[$doc:meta])* $name:ident: $($variant:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum $name {
            $($variant,)*
        }
    };
}

plain_names! {
    /// A key. W, A, S and D go by their place on an axis or beside their arrow, and other letters by what is printed on
    /// them. Escape always pauses.
    Key: Left Right Up Down Space Enter Tab Backspace Shift Control Alt
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
}

plain_names! {
    /// A mouse button.
    MouseButton: Left Right Middle
}

plain_names! {
    /// A gamepad button. The face buttons go by compass point. Start always pauses.
    PadButton: South East West North LeftBumper RightBumper LeftTrigger RightTrigger Select Left Right Up Down
}

plain_names! {
    /// One direction of a gamepad's stick.
    Stick: LeftX LeftY RightX RightY
}
