//! What can be painted with: kinds, mixes of them, and stamps.

use egui::{DragValue, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};
use mortar_engine::{
    Content,
    defs::{DefType, Id, Kind, Level},
};

use crate::{
    level::Layer,
    project::Subject,
    session::Command,
    tools::{self, Brush, Stamp},
    ui::{ViewContext, announce, kind_label, search_field, tile_face, title},
};

const TILE: egui::Vec2 = vec2(38.0, 30.0);

pub fn show(ui: &mut Ui, cx: &mut ViewContext) {
    let (_, search) = search_field(ui, ui.id().with(("search", cx.project.root())), "Search names and tags");
    in_hand(ui, cx);
    let content = cx.project.content().clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        stamps(ui, cx);
        let kinds = matching(cx, &content, &search);
        for shelf in kinds.chunk_by(|a, b| a.0 == b.0) {
            ui.weak(&shelf[0].0);
            ui.horizontal_wrapped(|ui| shelf.iter().for_each(|(_, kind)| kind_tile(ui, cx, &content, *kind)));
        }
    });
}

/// The named kinds that match a search, each with its heading. Those that suit the level and the layer come first.
/// Other games' are only found by a search.
fn matching(cx: &ViewContext, content: &Content, search: &str) -> Vec<(String, Id<Kind>)> {
    let level = cx.session.level();
    let mode_pack = level.map(|level| level.content().about(level.level().mode).pack());
    let is_all_waves =
        |level: &Level| level.legend.is_empty() && !(level.spawners.is_empty() && level.paths.is_empty());
    let first_folder = match cx.session.tab() {
        Some(tab) if tab.selection.layer == Layer::Drops => "pickups",
        _ if level.map(|level| level.level()).is_some_and(is_all_waves) => "enemies",
        _ => "bricks",
    };
    let mut found = Vec::new();
    for about in cx.project.usable(DefType::Kind).filter(|it| !search.is_empty() || cx.project.is_same_game(it.pack()))
    {
        let Some(id) = content.find::<Kind>(&about.id).filter(|&id| !content[id].name.is_empty()) else { continue };
        let words = [&*content[id].name, &about.id]
            .into_iter()
            .chain(content[id].tags.iter().map(|&tag| content.spelling(tag)));
        let (folder, pack) = (about.file.path.split('/').next().unwrap_or_default().to_lowercase(), about.pack());
        if words.collect::<Vec<_>>().join(" ").to_lowercase().contains(search) {
            let usual = DefType::Kind.folders().iter().position(|known| *known == folder);
            let rank = (
                !cx.project.can_see(pack),
                folder != first_folder,
                usual,
                pack != cx.project.id(),
                Some(pack) != mode_pack,
                pack,
            );
            found.push((rank, format!("{} · {pack}", title(&folder)), id));
        }
    }
    found.sort_by_key(|(rank, ..)| *rank);
    found.into_iter().map(|(_, heading, id)| (heading, id)).collect()
}

fn in_hand(ui: &mut Ui, cx: &mut ViewContext) {
    let content = cx.project.content().clone();
    ui.horizontal_wrapped(|ui| match &mut cx.session.options.brush {
        Brush::Stamp(stamp) => {
            ui.label(format!("A stamp of {} × {}. X, Y and Z turn it.", stamp.size.x, stamp.size.y));
        }
        Brush::Colour(_) => {}
        Brush::Kinds(kinds) => match &mut kinds[..] {
            [] => {
                ui.weak("Choose something to paint with.");
            }
            [(only, _)] => {
                ui.strong(kind_label(&content, only));
                ui.weak("Ctrl-click mixes in more");
            }
            several => {
                for (kind, weight) in several {
                    let (rect, _) = ui.allocate_exact_size(vec2(26.0, 18.0), Sense::hover());
                    if let Some(kind) = content.find(kind) {
                        cx.pictures.kind(ui.painter(), rect, &content, kind);
                    }
                    let label = format!("Weight of {}", kind_label(&content, kind));
                    let field = ui.add(DragValue::new(weight).range(0.0..=100.0).speed(0.05).max_decimals(1));
                    announce(&field, &label);
                    field.on_hover_text(label);
                }
            }
        },
    });
}

fn tile(ui: &mut Ui, label: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, label));
    let fill = if response.hovered() { ui.visuals().widgets.hovered.bg_fill } else { ui.visuals().faint_bg_color };
    tile_face(ui, rect, fill, selected);
    response
}

fn kind_tile(ui: &mut Ui, cx: &mut ViewContext, content: &Content, kind: Id<Kind>) {
    let id = content.about(kind).id.as_str();
    let mut mix = if let Brush::Kinds(kinds) = &cx.session.options.brush { kinds.clone() } else { Vec::new() };
    let chosen = mix.iter().any(|(other, _)| &**other == id);
    let response = tile(ui, &content[kind].name, chosen);
    if ui.is_rect_visible(response.rect) {
        cx.pictures.kind(ui.painter(), response.rect.shrink(4.0), content, kind);
    }
    let response = response.on_hover_ui(|ui| {
        ui.strong(&content[kind].name);
        ui.label(&content[kind].description);
        ui.weak(format!("{id} · double-click to edit it"));
    });
    if response.double_clicked() {
        cx.session.commands.push(Command::Visit(Subject::of(content.about(kind))));
    }
    if response.clicked() {
        let mixing = ui.input(|input| input.modifiers.command);
        mix.retain(|(other, _)| mixing && &**other != id);
        mix.extend((!chosen || mix.is_empty()).then(|| (id.into(), 1.0)));
        cx.session.options.brush = Brush::Kinds(mix);
        cx.session.playtest.iter_mut().for_each(|playtest| playtest.paints = true);
        if !cx.session.tool.uses_brush {
            cx.session.take_tool(tools::BRUSH);
        }
    }
}

fn stamps(ui: &mut Ui, cx: &mut ViewContext) {
    if cx.session.stamps.is_empty() {
        return;
    }
    ui.weak("Stamps");
    ui.horizontal_wrapped(|ui| {
        for (index, stamp) in cx.session.stamps.clone().into_iter().enumerate() {
            let is_held = matches!(&cx.session.options.brush, Brush::Stamp(held) if *held == stamp);
            let response = tile(ui, &format!("Stamp {}", index + 1), is_held);
            draw_stamp(ui, cx, response.rect.shrink(3.0), &stamp);
            if response.secondary_clicked() {
                cx.session.commands.push(Command::ForgetStamp(stamp.clone()));
            }
            if response.on_hover_text("Click to paint with it; right-click to forget it").clicked() {
                cx.session.take_stamp(stamp);
            }
        }
    });
}

fn draw_stamp(ui: &Ui, cx: &mut ViewContext, rect: Rect, stamp: &Stamp) {
    let (content, size) = (cx.project.content(), vec2(2.0 * stamp.size.x as f32, stamp.size.y as f32));
    let cell = vec2(2.0, 1.0) * (rect.size() / size).min_elem();
    let corner = rect.center() - size * cell.y / 2.0;
    for (at, kind) in stamp.cells.iter().take(400).filter_map(|(at, ink)| Some((at, content.find(ink.kind()?)?))) {
        let place = Rect::from_min_size(corner + cell * vec2(at.x as f32, at.y as f32), cell);
        cx.pictures.kind(ui.painter(), place, content, kind);
    }
}
