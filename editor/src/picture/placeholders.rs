//! The pictures that new definitions start with.

use image::{Rgba, RgbaImage};
use mortar_engine::defs::{Color, DefType};

use super::png;
use crate::project::{Project, Subject};

#[derive(Clone, Copy)]
pub enum Placeholder {
    Block,
    Gem,
    Critter,
    Chevrons,
}

impl Placeholder {
    /// What one has unless a colour is asked for.
    pub const COLOUR: Color = Color([90, 200, 250, 255]);

    /// Adds it to the pack as a sprite.
    pub fn create(self, project: &mut Project, name: &str, Color([red, green, blue, _]): Color) -> Subject {
        let shade = |share: f32, light: f32| {
            let [red, green, blue] = [red, green, blue].map(|value| (f32::from(value) * share + light) as u8);
            Rgba([red, green, blue, 255])
        };
        let rows = self.rows();
        let image = RgbaImage::from_fn(12, 12, |x, y| match rows[y as usize].as_bytes()[x as usize] {
            b'o' => shade(0.25, 0.0),
            b's' => shade(0.7, 0.0),
            b'x' => shade(1.0, 0.0),
            b'h' => shade(0.45, 140.0),
            b'w' => shade(0.0, 255.0),
            _ => Rgba([0; 4]),
        });
        project.create_asset(DefType::Sprite, name, "png", png(&image))
    }

    /// An outline, a shade, the colour, a highlight and white.
    #[rustfmt::skip]
    fn rows(self) -> [&'static str; 12] {
        match self {
            Self::Block => [
                ".oooooooooo.",
                "ohhhhhhhhhxo",
                "ohxxxxxxxxso",
                "ohxwxxxxxxso",
                "ohxxxxxxxxso",
                "ohxxxxxxxxso",
                "ohxxxxxxxxso",
                "ohxxxxxxxxso",
                "ohxxxxxxxxso",
                "ohxxxxxxxxso",
                "oxssssssssso",
                ".oooooooooo.",
            ],
            Self::Gem => [
                "............",
                "..oooooooo..",
                ".ohwhxxhxso.",
                "ohwhxxxxhxso",
                "ohhhhhhhhhho",
                "osxxhxxxssso",
                ".osxhxxxsso.",
                "..osxhxsso..",
                "...oshxso...",
                "....osso....",
                ".....oo.....",
                "............",
            ],
            Self::Critter => [
                ".oo......oo.",
                ".oho....oho.",
                "..ohooooho..",
                ".ohhxxxxxxo.",
                "ohxoxxxxoxso",
                "oxxwoxxowxso",
                "oxxwwxxwwxso",
                "oxxxxxxxxxso",
                "oxxowoowoxso",
                "osxxxxxxxsso",
                ".ossossosso.",
                "..oo.oo.oo..",
            ],
            Self::Chevrons => [
                ".....oo.....",
                "....owho....",
                "...ohxxso...",
                "..ohxxxxso..",
                ".ohxxooxxso.",
                "ohxxowhoxxso",
                ".ooohxxsooo.",
                "..ohxxxxso..",
                ".ohxxooxxso.",
                "ohxso..oxsso",
                ".ooo....ooo.",
                "............",
            ],
        }
    }
}
