//! The colours to paint with.

use egui::{ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use mortar_engine::defs::Color;

use crate::{
    tools::{self, Brush},
    ui::{ViewContext, announce, style},
};

pub(super) const WIDTH: f32 = 104.0;

/// Eight ramps, each from dark to light.
const RAMPS: [[u32; 4]; 8] = [
    [0x14121f, 0x4a4c66, 0x9aa0b8, 0xffffff],
    [0x5c1a2e, 0xb52a3f, 0xf25c54, 0xffb0a0],
    [0x4d2c1e, 0x9a5a2c, 0xe8964a, 0xffd6a5],
    [0x6b5316, 0xc99a1e, 0xffd447, 0xfff3b0],
    [0x173f2e, 0x2b8446, 0x62cb5a, 0xc2f28c],
    [0x12414f, 0x1b8a94, 0x3fd4c6, 0xb5f7ec],
    [0x1b2466, 0x2f56c4, 0x5a9cf8, 0xb8dcff],
    [0x3d1c5c, 0x8340b5, 0xd973d8, 0xffc4ec],
];

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext) -> Option<()> {
    let opaque = |hex: u32| Color((hex << 8 | 0xff).to_be_bytes());
    let brush = &mut cx.session.pixel_editor.options.brush;
    if matches!(brush, Brush::Kinds(_)) {
        *brush = Brush::Colour(opaque(RAMPS[0][0]));
    }
    let in_hand = if let Brush::Colour(colour) = *brush { Some(colour) } else { None };
    let used = cx.session.tab()?.picture.as_ref()?.colours.clone();
    let mut chosen = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let Color(mut channels) = in_hand.unwrap_or(Color::WHITE);
        ui.spacing_mut().interact_size = vec2(86.0, 24.0);
        let mixer = ui.color_edit_button_srgba_unmultiplied(&mut channels);
        announce(&mixer, "Mix a colour");
        chosen = mixer.on_hover_text("Mix a colour").changed().then_some(Color(channels));
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(2.0, 2.0), 20.0);
        RAMPS.iter().for_each(|ramp| chosen = swatches(ui, &ramp.map(opaque), in_hand).or(chosen));
        ui.add_space(4.0);
        (!used.is_empty()).then(|| ui.weak("In the picture"));
        used.chunks(4).for_each(|row| chosen = swatches(ui, row, in_hand).or(chosen));
    });
    cx.session.pixel_editor.options.brush = Brush::Colour(chosen?);
    if !cx.session.tool.uses_brush {
        cx.session.take_tool(tools::BRUSH);
    }
    Some(())
}

/// Returns the one that was clicked.
fn swatches(ui: &mut Ui, colours: &[Color], in_hand: Option<Color>) -> Option<Color> {
    let swatch = |ui: &mut Ui, colour: Color| {
        let ((rect, response), is_held) =
            (ui.allocate_exact_size(vec2(20.0, 20.0), Sense::click()), in_hand == Some(colour));
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_held, String::from(colour)));
        let ring = if is_held { (2.0, style::ACCENT).into() } else { style::faint(40) };
        ui.painter().rect(rect, 3.0, style::colour(colour), ring, StrokeKind::Middle);
        response.clicked()
    };
    ui.horizontal(|ui| colours.iter().copied().filter(|&colour| swatch(ui, colour)).last()).inner
}
