//! Small pictures of definitions, for lists.

use std::{collections::HashMap, sync::Arc};

use egui::{Align2, Color32, ColorImage, FontId, Painter, Rect, Rgba, TextureHandle, TextureOptions, pos2, vec2};
use egui_phosphor::regular as icon;
use glam::{UVec2, Vec2};
use mortar_engine::{
    Content, Definition, PackFile,
    defs::{DefType, Id, Kind, Level, Namespace, Shape, Sprite},
    schema::Form,
};
use mortar_player::Picture;

use super::style;

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Each entry keeps what it was made from, so that it is made again when that is reloaded.
#[derive(Default)]
pub struct Pictures {
    sprites: HashMap<(String, Bleached), (SpriteSource, Option<Icon>)>,
    levels: HashMap<String, (Arc<Definition>, TextureHandle)>,
}

/// A picture, and how many frames it has across and down.
type SpriteSource = (Arc<PackFile>, UVec2);

/// Whether its own colours are drained.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bleached(bool);

/// How a picture is coloured.
#[derive(Clone, Copy)]
struct Dye {
    tint: Color32,
    bleached: Bleached,
}

impl Dye {
    const NONE: Self = Self { tint: Color32::WHITE, bleached: Bleached(false) };

    fn of(kind: &Kind) -> Self {
        Self { tint: tint_of(kind), bleached: Bleached(kind.look.bleached == Some(true)) }
    }
}

#[derive(Clone)]
struct Icon {
    texture: TextureHandle,
    average: Color32,
}

impl Pictures {
    /// Draws whatever stands for a definition: its own picture, the first that it names, or the sign of its type.
    pub fn definition(&mut self, painter: &Painter, rect: Rect, content: &Content, definition: &Definition) {
        let Definition { id, def_type, tree, .. } = definition;
        let named = || {
            let names = Form::of(*def_type).mentions(tree);
            let name = names.iter().find(|name| name.namespace == Namespace::Def(DefType::Sprite))?.node;
            content.find(&content.resolve(DefType::Sprite, name.text()?, &name.span.source().pack, None)?.id)
        };
        let drawn = match def_type {
            DefType::Kind => content
                .find::<Kind>(id)
                .filter(|&kind| content[kind].look.sprite.is_some())
                .map(|kind| self.kind(painter, rect, content, kind)),
            DefType::Level => content.find(id).map(|level| self.level(painter, rect, content, level)),
            DefType::Sprite => content.find(id).map(|sprite| self.sprite(painter, rect, content, sprite, Dye::NONE)),
            DefType::Mode => None,
            _ => named().map(|sprite| self.sprite(painter, rect, content, sprite, Dye::NONE)),
        };
        if drawn.is_none() {
            sign(painter, rect, sign_of(*def_type), style::SPAWNER);
        }
    }

    /// Draws a kind's first frame as large as fits.
    pub fn kind(&mut self, painter: &Painter, rect: Rect, content: &Content, kind: Id<Kind>) {
        let look = &content[kind].look;
        match content[kind].shape {
            _ if look.sprite.is_some() => {}
            Shape::Chain(_) => sign(painter, rect, icon::LINE_SEGMENTS, tint_of(&content[kind])),
            Shape::Capsule(..) => sign(painter, rect, icon::LINE_SEGMENT, tint_of(&content[kind])),
            _ => sign(painter, rect, icon::CUBE, tint_of(&content[kind])),
        }
        for (sprite, dye) in [(look.sprite, Dye::of(&content[kind])), (look.badge, Dye::NONE)] {
            sprite.into_iter().for_each(|sprite| self.sprite(painter, rect, content, sprite, dye));
        }
    }

    fn sprite(&mut self, painter: &Painter, rect: Rect, content: &Content, sprite: Id<Sprite>, dye: Dye) {
        if let Some(Icon { texture, .. }) = self.icon(painter.ctx(), content, sprite, dye.bleached) {
            let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
            painter.image(texture.id(), Rect::from_center_size(rect.center(), size), WHOLE, dye.tint);
        }
    }

    /// Draws a level's layout.
    pub fn map(&mut self, painter: &Painter, rect: Rect, content: &Content, id: Id<Level>) {
        let about = content.about(id);
        if self.levels.get(&about.id).is_none_or(|(known, _)| !Arc::ptr_eq(known, about)) {
            let image = self.layout(painter.ctx(), content, &content[id]);
            self.levels.insert(
                about.id.clone(),
                (about.clone(), painter.ctx().load_texture(&about.id, image, TextureOptions::LINEAR)),
            );
        }
        painter.image(self.levels[&about.id].1.id(), rect, WHOLE, Color32::WHITE);
    }

    /// The same with some of the kinds that it spawns.
    pub fn level(&mut self, painter: &Painter, rect: Rect, content: &Content, id: Id<Level>) {
        self.map(painter, rect, content, id);
        let mut spawned: Vec<_> =
            content[id].spawners.iter().filter_map(|spawner| spawner.pattern.candidates(content).next()).collect();
        spawned.dedup_by_key(|(kind, _)| *kind);
        let side = rect.width() / 3.0;
        for (index, (kind, _)) in spawned.into_iter().rev().take(3).enumerate() {
            let place =
                Rect::from_min_size(pos2(rect.min.x + index as f32 * side, rect.max.y - 1.3 * side), vec2(side, side));
            self.kind(painter, place, content, kind);
        }
    }

    fn layout(&mut self, ctx: &egui::Context, content: &Content, level: &Level) -> ColorImage {
        // A large level has this for its minimap too.
        let size = if level.field.is_some() { UVec2::new(384, 128) } else { UVec2::new(128, 96) };
        let mode = &content[level.mode];
        let (lattice, scale) = (level.lattice.unwrap_or(mode.lattice), size.as_vec2() / level.field_in(mode));
        let mut image = ColorImage::filled([size.x as usize, size.y as usize], Color32::from_rgb(10, 11, 28));
        let grids = [&level.grid]
            .into_iter()
            .chain(level.layers.iter().filter(|layer| !layer.decoration).map(|layer| &layer.grid));
        let cells = grids.flat_map(|grid| level.cells(grid)).map(|(cell, kind)| (lattice.center(cell), kind));
        let things = mode.script.things.iter().chain(&level.script.things).map(|thing| (thing.at.0, thing.kind));
        let mut colours = HashMap::new();
        for (at, id) in cells.chain(things) {
            let kind = &content[id];
            let colour = *colours.entry(id).or_insert_with(|| {
                kind.look
                    .sprite
                    .and_then(|sprite| self.icon(ctx, content, sprite, Dye::of(kind).bleached))
                    .map_or(Color32::GRAY, |icon| icon.average)
                    * tint_of(kind)
            });
            // Gaps between cells that are only a pixel or two would show as stripes.
            let half = kind.size(lattice.cell.0)
                * if (lattice.cell.0 * scale).min_element() < 8.0 && level.field.is_some() { 0.5 } else { 0.45 };
            let [min, max] = [at - half, at + half].map(|corner| (corner * scale).round().as_uvec2());
            for (x, y) in (min.y..max.y.max(min.y + 1).min(size.y))
                .flat_map(|y| (min.x..max.x.max(min.x + 1).min(size.x)).map(move |x| (x, y)))
            {
                image[(x as usize, y as usize)] = colour;
            }
        }
        image
    }

    fn icon(&mut self, ctx: &egui::Context, content: &Content, sprite: Id<Sprite>, bleached: Bleached) -> Option<Icon> {
        let (about, sheet) = (content.about(sprite), &content[sprite]);
        let file = about.asset.as_ref()?;
        let frames = UVec2::new(sheet.columns.0, sheet.rows.0);
        let key = (about.id.clone(), bleached);
        if self.sprites.get(&key).is_none_or(|((known, cut), _)| !Arc::ptr_eq(known, file) || *cut != frames) {
            let icon = Picture::decode(file).ok().map(|picture| first_frame(ctx, &picture, frames, bleached));
            self.sprites.insert(key.clone(), ((file.clone(), frames), icon));
        }
        self.sprites[&key].1.clone()
    }
}

/// Draws a character of the icon typeface.
pub fn sign(painter: &Painter, rect: Rect, sign: &str, colour: Color32) {
    let font = FontId::proportional((rect.height() * 0.8).round().min(26.0));
    painter.text(rect.center(), Align2::CENTER_CENTER, sign, font, colour);
}

fn sign_of(def_type: DefType) -> &'static str {
    match def_type {
        DefType::Status => icon::HOURGLASS_MEDIUM,
        DefType::Upgrade => icon::GIFT,
        DefType::Order => icon::TICKET,
        DefType::Mode => icon::JOYSTICK,
        DefType::Campaign => icon::LIST_NUMBERS,
        DefType::Cue => icon::SPARKLE,
        DefType::Sound => icon::SPEAKER_HIGH,
        DefType::Font => icon::TEXT_AA,
        DefType::Routine => icon::FUNCTION,
        DefType::Test => icon::TEST_TUBE,
        _ => icon::CUBE,
    }
}

fn tint_of(kind: &Kind) -> Color32 {
    kind.look.tint.map_or(Color32::WHITE, |tint| Color32::from_rgb(tint.0[0], tint.0[1], tint.0[2]))
}

fn first_frame(ctx: &egui::Context, picture: &Picture, frames: UVec2, Bleached(is_bleached): Bleached) -> Icon {
    let natural = picture.size() / frames.as_vec2();
    let side = (48.0 * ctx.pixels_per_point()).min(2048.0 / frames.max_element() as f32);
    let size = (natural * side / natural.max_element()).max(Vec2::ONE).as_uvec2();
    let sheet = picture.rasterise_sheet(frames, size);
    let sheet = if is_bleached { sheet.bleached() } else { sheet };
    let image = ColorImage::from_rgba_premultiplied([sheet.size.x as usize, sheet.size.y as usize], &sheet.bytes);
    let image = image.region_by_pixels([0, 0], [size.x as usize, size.y as usize]);
    let sum = image.pixels.iter().fold(Rgba::TRANSPARENT, |sum, &pixel| sum + Rgba::from(pixel));
    Icon {
        average: (sum * (1.0 / sum.a().max(1e-3))).into(),
        texture: ctx.load_texture("icon", image, TextureOptions::LINEAR),
    }
}
