//! A campaign's levels, and the ways from one to another.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, ScrollArea, Sense, Stroke, Ui, UiBuilder, WidgetInfo,
    WidgetType, epaint::QuadraticBezierShape, vec2,
};
use egui_phosphor::regular as icon;
use mortar_engine::{
    Content,
    defs::{Campaign, DefType, Id, Level},
};

use crate::{
    project::{Place, Subject},
    session::{Command, Detail},
    ui::{Slot, ViewContext, picture_tile, sign, style, title_of},
};

/// From one tile to the next.
const PITCH: egui::Vec2 = vec2(160.0, 180.0);
/// Room above the first row for its branches.
const HEADROOM: f32 = 56.0;

pub fn show(ui: &mut Ui, cx: &mut ViewContext, file: &str) -> Option<()> {
    let content = cx.project.content().clone();
    let campaign = &content[content.find::<Campaign>(&cx.project.definition(file)?.id)?];
    ui.weak("Drag from one level to another to add a branch. Double-click a level to open it.");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        // `None` is the end of the campaign.
        let stops: Vec<_> = campaign.levels.iter().copied().map(Some).chain([None]).collect();
        let columns = ((ui.available_width() + 30.0) / PITCH.x).max(1.0) as usize;
        let corner = ui.cursor().min + vec2(4.0, HEADROOM);
        let tiles: Vec<_> =
            (0..stops.len()).map(|at| tile(ui, cx, &content, stops[at], at, corner + offset(at, columns))).collect();
        for (at, pair) in tiles.windows(2).enumerate() {
            if !campaign.branches.iter().any(|branch| Some(branch.after) == stops[at] && branch.when.is_empty()) {
                arrow(ui.painter(), pair[0].rect, pair[1].rect, 0.0, style::faint(150).color);
            }
        }
        let rect_of = |stop| Some(tiles[stops.iter().position(|other| *other == stop)?].rect);
        let slots = Slot::of_field(cx.project, file, "branches").map_or(Vec::new(), |list| list.items());
        for (index, (branch, slot)) in campaign.branches.iter().zip(&slots).enumerate() {
            if let Some((from, to)) = rect_of(Some(branch.after)).zip(rect_of(branch.to)) {
                let twins = campaign.branches[..index].iter().filter(|other| other.after == branch.after).count();
                draw_branch(ui, cx, index, slot, [from, to], 160.0 + 44.0 * twins as f32);
            }
        }
        add_branch(ui, cx, file, &stops, &tiles, campaign.branches.len());
    });
    Some(())
}

/// Every other row runs from the right, so that the next level is always beside or below.
fn offset(place: usize, columns: usize) -> egui::Vec2 {
    let (row, along) = (place / columns, place % columns);
    PITCH * vec2(if row % 2 == 0 { along } else { columns - 1 - along } as f32, row as f32)
}

fn tile(
    ui: &mut Ui,
    cx: &mut ViewContext,
    content: &Content,
    level: Option<Id<Level>>,
    place: usize,
    at: Pos2,
) -> Response {
    let subject = level.map(|level| Subject::of(content.about(level)));
    let caption =
        subject.as_ref().map_or("The end".to_owned(), |it| format!("{}. {}", place + 1, title_of(cx.project, it)));
    let builder = UiBuilder::new().id_salt(place).max_rect(Rect::from_min_size(at, PITCH));
    let (response, picture) = ui.scope_builder(builder, |ui| picture_tile(ui, &caption, false)).inner;
    match level {
        _ if !ui.is_rect_visible(picture) => {}
        Some(level) => cx.pictures.level(ui.painter(), picture, content, level),
        None => sign(ui.painter(), picture, icon::FLAG_CHECKERED, style::PATH),
    }
    cx.session.commands.extend(subject.filter(|_| response.double_clicked()).map(Command::Visit));
    response
}

/// From the edge of one box to that of another, bent aside by so much. Returns its middle.
fn arrow(painter: &Painter, from: Rect, to: Rect, bend: f32, colour: Color32) -> Pos2 {
    let ends = if from == to { [from.left_center(), to.right_center()] } else { [from.center(), to.center()] };
    let aside = (ends[1] - ends[0]).normalized().rot90();
    let bend = (if aside.y > 0.0 { -aside } else { aside }) * bend;
    let points = [ends[0], ends[0].lerp(ends[1], 0.5) + bend, ends[1]];
    let curve = QuadraticBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
    let is_clear = |point: &Pos2| !from.expand(3.0).contains(*point) && !to.expand(3.0).contains(*point);
    let line: Vec<_> = (0..=80).map(|step| curve.sample(step as f32 / 80.0)).filter(is_clear).collect();
    if let [.., before, end] = line[..] {
        let way = (end - before).normalized() * 9.0;
        painter.line(vec![end - way + way.rot90() * 0.6, end, end - way - way.rot90() * 0.6], Stroke::new(2.0, colour));
    }
    painter.line(line, Stroke::new(2.0, colour));
    curve.sample(0.5)
}

fn draw_branch(
    ui: &Ui,
    cx: &mut ViewContext,
    index: usize,
    slot: &Slot,
    [from, to]: [Rect; 2],
    bend: f32,
) -> Option<()> {
    let (detail, tab) = (Some(Detail { list: "branches", index }), cx.session.tab_mut()?);
    let colour = if tab.detail == detail { style::ACCENT } else { style::SPAWNER };
    let when = slot.at(&Place::field("when"))?.summary();
    let text = if when.is_empty() { "always".to_owned() } else { format!("if {when}") };
    let galley = ui.painter().layout(text.clone(), FontId::proportional(11.0), colour, 150.0);
    let place = Align2::CENTER_CENTER.anchor_size(arrow(ui.painter(), from, to, bend, colour), galley.size());
    ui.painter().rect(place.expand(4.0), 4.0, ui.visuals().extreme_bg_color, (1.0, colour), egui::StrokeKind::Inside);
    ui.painter().galley(place.min, galley, colour);
    let response = ui.interact(place.expand(4.0), ui.id().with(("branch", index)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &text));
    response.clicked().then(|| tab.detail = detail)
}

fn add_branch(
    ui: &Ui,
    cx: &mut ViewContext,
    file: &str,
    stops: &[Option<Id<Level>>],
    tiles: &[Response],
    index: usize,
) -> Option<()> {
    let (after, from) = stops.iter().zip(tiles).find(|(_, tile)| tile.dragged() || tile.drag_stopped())?;
    let (after, pointer) = ((*after)?, from.interact_pointer_pos()?);
    arrow(ui.painter(), from.rect, Rect::from_pos(pointer), 0.0, style::ACCENT);
    let is_target =
        |(_, tile): &(_, &Response)| from.drag_stopped() && tile.rect.contains(pointer) && tile.id != from.id;
    let (to, _) = stops.iter().zip(tiles).find(is_target)?;
    cx.project.begin("Add a branch");
    let content = cx.project.content().clone();
    let mut name = |level: Id<Level>| cx.project.reference(DefType::Level, &content.about(level).id);
    let branch = format!("(after: {}{})", name(after), to.map_or(String::new(), |to| format!(", to: {}", name(to))));
    Slot::of_field(cx.project, file, "branches")?.push(cx.project, branch);
    cx.session.tab_mut()?.detail = Some(Detail { list: "branches", index });
    Some(())
}
