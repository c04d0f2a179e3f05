//! Draws the parts of a mode's HUD.

use glam::Vec2;
use mortar_engine::{
    TICKS_PER_SECOND, Ticket, World,
    defs::{Align, Counter, HudPart, Id, Mode, Seat, Sprite, Widget},
};
use smart_default::SmartDefault;

use super::{Wording, clock_time, number};
use crate::draw::{Fit, Label, Moment, Rect, Scene, Tint, theme};

/// Where margins are cut up, a column of statuses is no taller than this.
const COMPACT_STATUSES: f32 = 180.0;

/// How parts are adapted to a tall window, and to the size of text.
#[derive(Clone, Copy, SmartDefault)]
pub(super) struct Bounds {
    /// Where a column of statuses has to end.
    #[default(f32::INFINITY)]
    pub floor: f32,
    /// The least height of text in the field.
    pub least_text: f32,
    /// How many times its size the player wants small text.
    #[default(1.0)]
    pub text_size: f32,
}

impl Bounds {
    /// In a margin, rows are too close for text to grow much.
    fn height_of(self, text: f32, is_in_field: bool) -> f32 {
        let (least, most) = if is_in_field { (self.least_text, 30.0) } else { (0.0, 16.0) };
        text.max((text * self.text_size).min(most)).max(least)
    }
}

pub(super) fn draw(scene: &mut Scene, wording: Wording, wanted: impl Fn(&HudPart) -> bool, bounds: Bounds) {
    let world = wording.world;
    for part in world.content()[world.level()].hud_in(world.mode()).filter(|part| wanted(part) && is_shown(world, part))
    {
        let (seen, wording) = (world.seen_by(part.player), wording.for_player(part.player));
        let tint = |usual| Tint::or(part.color, usual);
        match part.show {
            Widget::Text(ref template, height) => {
                let is_in_field = Rect::at(Vec2::ZERO, world.mode().field.0).contains(anchor(part));
                let (text, height) = (wording.fill(template), bounds.height_of(height.0, is_in_field));
                let size = Vec2::new(room(world, part), height * text.lines().count() as f32);
                scene.text(
                    text,
                    place(part, size),
                    Label::centred(height, tint(theme::TEXT)).aligned(part.align).shadowed(),
                );
            }
            Widget::Picture(sprite, size) => {
                scene.picture(world.content(), sprite, place(part, size.0).centre(), Fit::Stretch(size.0), Tint::WHITE)
            }
            Widget::Frame(sprite, frame, size) => {
                let (sheet, at) = (&world.content()[sprite], place(part, size.0).centre());
                let frame = seen.number(frame).rem_euclid(f64::from(sheet.all_frames().frames.0)) as u32;
                scene.sprite(
                    world.content(),
                    sprite,
                    Moment::Frame(frame),
                    at,
                    Fit::Stretch(size.0),
                    tint(Tint::WHITE).into(),
                );
            }
            Widget::Icons { counter, sprite, size, .. } => icons(scene, world, part, (counter, sprite), size.0),
            Widget::Meter(counter, size) => {
                let (min, max) = world.counter_spec(counter).map_or((0.0, None), |spec| (spec.min.0, spec.max));
                let share = (seen.counter(counter) - min) / (max.map_or(100.0, |max| max.0) - min).max(1e-6);
                scene.bar(place(part, size.0), share as f32, tint(theme::ACCENT));
            }
            Widget::Bar(share, size) => scene.bar(place(part, size.0), seen.number(share) as f32, tint(theme::ACCENT)),
            Widget::Health(tag, size) => {
                let health: Vec2 =
                    seen.tagged(tag).map(|entity| Vec2::new(entity.health(), entity.stats().health)).sum();
                if health.y > 0.0 {
                    scene.bar(place(part, size.0), health.x / health.y, tint(theme::GOOD));
                }
            }
            Widget::Statuses(size) => statuses(
                scene,
                world,
                part.player,
                place(part, size.0.with_y(size.0.y.min(bounds.floor - part.at.0.y))),
                tint(theme::GOOD),
            ),
            Widget::Orders(width) => {
                for (index, open) in world.tickets().iter().enumerate() {
                    let card = place(part, Vec2::new(width.0, TICKET_HEIGHT));
                    ticket(
                        scene,
                        world,
                        open,
                        card.part(0.0, index as f32 * (TICKET_HEIGHT + 6.0), width.0, TICKET_HEIGHT),
                    );
                }
            }
            _ => {}
        }
    }
}

/// Where a part lies when it shows. The width of a text is a guess, since that needs its typeface.
pub(super) fn outline(wording: Wording, part: &HudPart) -> Rect {
    let size = match part.show {
        Widget::Text(ref template, height) => {
            let text = wording.for_player(part.player).fill(template);
            let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0).max(2);
            let width = (0.52 * height.0 * letters as f32).min(room(wording.world, part).max(height.0));
            Vec2::new(width, height.0 * text.lines().count().max(1) as f32)
        }
        Widget::Picture(_, size)
        | Widget::Frame(_, _, size)
        | Widget::Icons { size, .. }
        | Widget::Meter(_, size)
        | Widget::Bar(_, size)
        | Widget::Health(_, size)
        | Widget::Statuses(size) => size.0,
        Widget::Orders(width) => Vec2::new(width.0, compact_height(wording.world.mode(), part)),
        _ => Vec2::ZERO,
    };
    place(part, size)
}

pub(super) fn is_shown(world: &World, part: &HudPart) -> bool {
    part.player.is_none_or(|player| world.seats().any(|seat| seat == player))
        && world.seen_by(part.player).holds(&part.when)
}

/// A point that is just inside a part, which tells the margin that it belongs to.
pub(super) fn anchor(part: &HudPart) -> Vec2 {
    place(part, Vec2::ONE).centre()
}

/// The height that a part takes where room is short.
pub(super) fn compact_height(mode: &Mode, part: &HudPart) -> f32 {
    match part.show {
        Widget::Text(ref template, height) => height.0 * template.lines().count() as f32,
        Widget::Picture(_, size)
        | Widget::Frame(_, _, size)
        | Widget::Icons { size, .. }
        | Widget::Meter(_, size)
        | Widget::Bar(_, size)
        | Widget::Health(_, size) => size.0.y,
        Widget::Statuses(size) => size.0.y.min(COMPACT_STATUSES),
        Widget::Orders(_) => mode.order_slots.0.max(1) as f32 * (TICKET_HEIGHT + 6.0) - 6.0,
        _ => 0.0,
    }
}

/// Whether something of this height, with this gap below it, is a line that belongs with what follows.
pub(super) fn is_heading(height: f32, gap: f32) -> bool {
    height <= 24.0 && gap <= 24.0
}

fn place(part: &HudPart, size: Vec2) -> Rect {
    let share = match part.align {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    };
    Rect::at(part.at.0 - Vec2::X * size.x * share, size)
}

/// The width that text has before it would leave the field or the margin that it stands in.
fn room(world: &World, part: &HudPart) -> f32 {
    let (view, width, x) = (Rect::of_view(world.mode()), world.mode().field.0.x, part.at.0.x);
    let (left, right) = match x {
        ..0.0 => (view.min.x, 0.0),
        _ if x > width => (width, view.max.x),
        _ => (0.0, width),
    };
    match part.align {
        Align::Left => right - x - 4.0,
        Align::Center => 2.0 * (x - left).min(right - x) - 8.0,
        Align::Right => x - left - 4.0,
    }
}

fn icons(scene: &mut Scene, world: &World, part: &HudPart, (counter, sprite): (Counter, Id<Sprite>), size: Vec2) {
    let (count, side, step) = (world.seen_by(part.player).counter(counter).floor() as f32, size.y, size.y * 1.1);
    if count * step - (step - side) > size.x {
        let row = place(part, Vec2::new((3.0 * step).min(size.x), side));
        scene.icon(world.content(), sprite, row.part(0.0, 0.0, side, side));
        let label = Label::centred(side * 0.9, Tint::or(part.color, theme::TEXT)).aligned(Align::Left);
        return scene.text(
            format!("× {}", number(count.into())),
            row.part(step, 0.0, row.size().x - step, side),
            label,
        );
    }
    let row = place(part, Vec2::new(count * step - (step - side), side));
    (0..count as usize)
        .for_each(|index| scene.icon(world.content(), sprite, row.part(index as f32 * step, 0.0, side, side)));
}

fn statuses(scene: &mut Scene, world: &World, seat: Option<Seat>, area: Rect, usual: Tint) {
    let content = world.content();
    let mut shown: Vec<_> =
        world.seen_by(seat).statuses().filter(|held| !content[held.status].name.is_empty()).collect();
    shown.sort_by_key(|held| held.ticks_left.is_none());
    // Rows close ranks before any is left out.
    let height = (area.size().y / shown.len() as f32).clamp(18.0, 30.0);
    for (index, held) in shown.into_iter().take((area.size().y / height + 0.01) as usize).enumerate() {
        let (status, row) = (&content[held.status], area.part(0.0, index as f32 * height, area.size().x, height - 3.0));
        let (side, indent) = (row.size().y, if status.icon.is_some() { row.size().y + 4.0 } else { 0.0 });
        status.icon.into_iter().for_each(|icon| scene.icon(content, icon, row.part(0.0, 0.0, side, side)));
        let (width, bar) =
            (row.size().x - indent, if held.ticks_left.is_some() { (side * 0.28).max(5.0) } else { 0.0 });
        let name = if held.stacks > 1 { format!("{} ×{}", status.name, held.stacks) } else { status.name.clone() };
        let label = Label::centred(15.0, theme::TEXT).aligned(Align::Left);
        scene.text(name, row.part(indent, 0.0, width, (side - bar).min(if bar > 0.0 { 18.0 } else { side })), label);
        if let Some(left) = held.ticks_left {
            let share = left as f32 / held.ticks_in_all.max(1) as f32;
            scene.bar(row.part(indent, side - bar, width, bar), share, Tint::or(status.color, usual));
        }
    }
}

const TICKET_HEIGHT: f32 = 76.0;

fn ticket(scene: &mut Scene, world: &World, ticket: &Ticket, card: Rect) {
    const URGENT_SECONDS: f32 = 8.0;
    let (content, order) = (world.content(), &world.content()[ticket.order]);
    let (inner, seconds) = (card.grown(-7.0), ticket.seconds_left().ceil());
    let (width, clock) = (inner.size().x, if seconds <= URGENT_SECONDS { theme::BAD } else { theme::FAINT });
    let label = |tint, align| Label::centred(15.0, tint).aligned(align);
    scene.card(card, 8.0, theme::BUTTON, if seconds <= URGENT_SECONDS { theme::BAD } else { theme::EDGE });
    let indent = if order.icon.is_some() { 32.0 } else { 0.0 };
    order.icon.into_iter().for_each(|icon| scene.icon(content, icon, inner.part(0.0, 2.0, 27.0, 27.0)));
    scene.text(&order.name, inner.part(indent, 0.0, width - indent, 31.0), label(theme::TEXT, Align::Left));
    scene.bar(inner.part(0.0, 34.0, width, 8.0), (ticket.progress / f64::from(order.count.0)) as f32, theme::GOOD);

    let foot = inner.part(0.0, 46.0, width, 17.0);
    let time =
        if seconds < 100.0 { format!("{seconds} s") } else { clock_time(seconds as u64 * u64::from(TICKS_PER_SECOND)) };
    scene.text(time, foot, label(clock, Align::Center));
    scene.text(
        format!("{}/{}", number(ticket.progress), order.count.0),
        foot.part(0.0, 0.0, width * 0.38, 17.0),
        label(theme::FAINT, Align::Left),
    );
    if let Some((counter, amount)) = world.reward(ticket.order).next() {
        let icon = world.counter_spec(counter).and_then(|spec| spec.icon);
        icon.into_iter().for_each(|icon| scene.icon(content, icon, foot.part(width - 17.0, 0.0, 17.0, 17.0)));
        let end = width - if icon.is_some() { 20.0 } else { 0.0 };
        scene.text(
            number(amount),
            foot.part(width * 0.6, 0.0, end - width * 0.6, 17.0),
            label(theme::ACCENT, Align::Right),
        );
    }
}
