//! Where the field, the HUD and the touch buttons lie in a window.
//!
//! A tall window has no room for margins beside the field. Each is cut up between its parts, and the pieces are set side
//! by side: those of the left margin above the field, and those of the right below.

use glam::Vec2;
use mortar_engine::{
    World,
    defs::{HudPart, Mode, Widget},
};

use super::hud;
use crate::draw::{Display, Rect, Viewport};

/// The height, in points, of the row of touch buttons at the foot of a tall window.
const BUTTON_ROW: f32 = 72.0;
/// The least height of text in the field of a tall window, in points.
const READABLE: f32 = 15.0;
const MOST_COLUMNS: f32 = 4.0;

pub(crate) struct Layout {
    /// The field's.
    pub view: Viewport,
    /// In pixels.
    pub pause_button: Rect,
    /// The pixels that the touch buttons share, unless they are where the mode puts them.
    pub button_row: Option<Rect>,
    /// `None` while the margins are beside the field.
    pub(super) columns: Option<Vec<Column>>,
    /// Text in the field is at least this high, in the field's units.
    pub(super) least_text: f32,
}

/// A piece of a margin, and where it is shown.
pub(super) struct Column {
    pub piece: Rect,
    pub view: Viewport,
}

impl Layout {
    pub fn of(world: &World, display: Display) -> Self {
        let mode = world.mode();
        if display.is_tall() {
            Self::tall(world, display)
        } else {
            Self::wide(mode, Self::usual_view(mode, display.size))
        }
    }

    pub(super) fn wide(mode: &Mode, view: Viewport) -> Self {
        // In the field, since the margins are the HUD's.
        let side = mode.field.0.min_element() * 0.07;
        let pause_button = view.to_pixels(Rect::new(mode.field.0.x - 1.2 * side, 0.2 * side, side, side));
        Self { view, pause_button, button_row: None, columns: None, least_text: 0.0 }
    }

    fn usual_view(mode: &Mode, size: Vec2) -> Viewport {
        Viewport::fitting(Rect::of_view(mode).grown(2.0), size)
    }

    fn tall(world: &World, Display { size, density, .. }: Display) -> Self {
        let mode = world.mode();
        let (whole, middle) = (Rect::of_view(mode), between_margins(mode));
        let margins =
            [Rect { max: whole.max.with_x(0.0), ..whole }, Rect { min: whole.min.with_x(middle.max.x), ..whole }];
        let bands = margins.map(|margin| Band::of(world, margin, size.x, density));
        let (row, wanted) = (BUTTON_ROW * density, bands[0].height() + bands[1].height());
        let room = (size.y - row).max(1.0);
        let scale = (Vec2::new(size.x, room - wanted.min(0.45 * room)) / middle.size()).min_element();
        let squeeze = ((room - middle.size().y * scale) / wanted).min(1.0);
        let [above, below] = bands.map(|band| Band { scale: band.scale * squeeze, ..band });
        let top = ((room - middle.size().y * scale - above.height() - below.height()) / 2.0).max(0.0);
        let corner = Vec2::new((size.x - middle.size().x * scale) / 2.0, top + above.height());
        let view = Viewport { origin: (corner - middle.min * scale).round(), scale };
        let columns = above.columns(top, size.x).chain(below.columns(view.to_pixel(middle.max).y, size.x));
        Self {
            view,
            pause_button: Rect::around(Vec2::new(size.x - 0.42 * row, room + row / 2.0), Vec2::splat(48.0 * density)),
            button_row: Some(Rect::new(0.0, room, size.x - 0.8 * row, row)),
            columns: Some(columns.collect()),
            least_text: READABLE * density / scale,
        }
    }
}

/// The field, with the margins above and below it.
pub(super) fn between_margins(mode: &Mode) -> Rect {
    let whole = Rect::of_view(mode);
    Rect { min: whole.min.with_x(0.0), max: whole.max.with_x(mode.field.0.x) }
}

/// Whether a part is a picture that lies behind the others of its margin.
pub(super) fn is_backing(mode: &Mode, part: &HudPart) -> bool {
    matches!(part.show, Widget::Picture(_, size) | Widget::Frame(_, _, size) if size.0.y > Rect::of_view(mode).size().y / 2.0)
}

/// The pieces of one margin, side by side.
struct Band {
    pieces: Vec<Rect>,
    scale: f32,
}

impl Band {
    fn of(world: &World, margin: Rect, width: f32, density: f32) -> Self {
        let mode = world.mode();
        let own = |part: &&HudPart| margin.contains(hud::anchor(part)) && !is_backing(mode, part);
        let mut parts: Vec<_> = world.content()[world.level()].hud_in(mode).filter(own).collect();
        parts.sort_by(|a, b| a.at.0.y.total_cmp(&b.at.0.y));
        // Parts that overlap, or nearly, belong together.
        let mut groups = Vec::<Rect>::new();
        for part in parts {
            let (top, bottom) = (part.at.0.y, (part.at.0.y + hud::compact_height(mode, part)).min(margin.max.y));
            match groups.last_mut() {
                Some(last) if top < last.max.y || hud::is_heading(last.size().y, top - last.max.y) => {
                    last.max.y = last.max.y.max(bottom)
                }
                _ => groups.push(Rect { min: margin.min.with_y(top), max: margin.max.with_y(bottom) }),
            }
        }
        let most = (width / density / margin.size().x).round().clamp(1.0, MOST_COLUMNS);
        let heights = (1..=60).map(|step| margin.size().y * step as f32 / 60.0);
        let pieces = heights.map(|height| joined(&groups, height)).find(|pieces| pieces.len() as f32 <= most);
        Self { pieces: padded(&pieces.unwrap_or_default(), margin), scale: width / most / margin.size().x }
    }

    fn height(&self) -> f32 {
        self.pieces.iter().map(|piece| piece.size().y * self.scale).fold(0.0, f32::max)
    }

    fn columns(&self, top: f32, width: f32) -> impl Iterator<Item = Column> {
        self.pieces.iter().enumerate().map(move |(index, &piece)| {
            let middle =
                width / 2.0 + (index as f32 - (self.pieces.len() - 1) as f32 / 2.0) * piece.size().x * self.scale;
            let origin = Vec2::new(middle, top) - piece.min.with_x(piece.centre().x) * self.scale;
            Column { piece, view: Viewport { origin: origin.round(), scale: self.scale } }
        })
    }
}

/// Joins groups that follow each other into pieces of at most a height.
fn joined(groups: &[Rect], height: f32) -> Vec<Rect> {
    let mut pieces = Vec::<Rect>::new();
    for &group in groups {
        match pieces.last_mut() {
            Some(last) if group.max.y - last.min.y <= height => last.max = group.max,
            _ => pieces.push(group),
        }
    }
    pieces
}

/// A backing often has frames around the parts, so each piece gets its share of the gaps beside it.
fn padded(pieces: &[Rect], margin: Rect) -> Vec<Rect> {
    const MOST: f32 = 16.0;
    let pad = |(index, piece): (usize, &Rect)| {
        let above = index.checked_sub(1).map_or(margin.min.y, |above| pieces[above].max.y.midpoint(piece.min.y));
        let below = pieces.get(index + 1).map_or(margin.max.y, |below| piece.max.y.midpoint(below.min.y));
        Rect {
            min: piece.min.with_y(above.max(piece.min.y - MOST)),
            max: piece.max.with_y(below.min(piece.max.y + MOST)),
        }
    };
    pieces.iter().enumerate().map(pad).collect()
}
