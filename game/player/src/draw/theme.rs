//! The colours of the game's own panels and frames.

use super::Tint;

pub const SURROUND: Tint = Tint::rgb(0x070817);
pub const MARGIN: Tint = Tint::rgb(0x10132e);
pub const PANEL: Tint = Tint::rgb(0x151a3d);
pub const EDGE: Tint = Tint::rgb(0x39448a);
pub const BUTTON: Tint = Tint::rgb(0x252d63);
pub const ACCENT: Tint = Tint::rgb(0xffc247);
pub const ON_ACCENT: Tint = Tint::rgb(0x241a04);
pub const TEXT: Tint = Tint::rgb(0xf2f4ff);
pub const FAINT: Tint = Tint::rgb(0xa3addc);
pub const TROUGH: Tint = Tint::rgb(0x05060f);
pub const GOOD: Tint = Tint::rgb(0x5fe3a1);
pub const BAD: Tint = Tint::rgb(0xff6b7d);
