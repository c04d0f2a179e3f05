//! The editor's colours and typefaces.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, Stroke, Theme, Visuals, vec2};
use mortar_engine::defs::Color;

pub const ACCENT: Color32 = Color32::from_rgb(255, 194, 71);
pub const ERROR: Color32 = Color32::from_rgb(255, 107, 125);
pub const PATH: Color32 = Color32::from_rgb(95, 227, 161);
pub const SPAWNER: Color32 = Color32::from_rgb(120, 190, 255);
pub const INHERITED: Color32 = Color32::from_rgb(150, 165, 235);
pub const WORD: Color32 = Color32::from_rgb(150, 215, 255);
pub const COMMENT: Color32 = Color32::from_rgb(118, 126, 160);
/// From the text's typeface, whose private characters hide the icons up to U+E162.
pub const UNDO: &str = "↺";

/// A line over the canvas.
pub fn faint(alpha: u8) -> Stroke {
    Stroke::new(1.0, Color32::from_rgba_unmultiplied(190, 200, 255, alpha))
}

pub fn colour(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn apply(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    fonts.font_data.insert("inter".into(), Arc::new(FontData::from_static(ttf_inter::REGULAR)));
    let family = fonts.families.entry(FontFamily::Proportional).or_default();
    family.retain(|name| name != "phosphor");
    family.splice(..0, ["inter".to_owned(), "phosphor".to_owned()]);
    ctx.set_fonts(fonts);

    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.window_fill) = (Color32::from_rgb(24, 26, 40), Color32::from_rgb(30, 33, 51));
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (Color32::from_rgb(15, 16, 27), Color32::from_rgb(36, 40, 62));
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (Color32::from_rgb(66, 80, 160), Stroke::new(1.0, Color32::WHITE));
    (visuals.warn_fg_color, visuals.error_fg_color) = (ACCENT, ERROR);
    visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(178, 185, 214);
    visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(48, 53, 82);
    visuals.widgets.inactive.fg_stroke.color = Color32::from_rgb(214, 219, 240);
    for (widget, fill) in [(&mut visuals.widgets.inactive, [44, 49, 78]), (&mut visuals.widgets.hovered, [60, 67, 108])]
    {
        (widget.bg_fill, widget.weak_bg_fill) =
            (Color32::from_rgb(fill[0], fill[1], fill[2]), Color32::from_rgb(fill[0], fill[1], fill[2]));
    }
    // A cursor that blinks would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    ctx.set_theme(Theme::Dark);
    ctx.set_visuals_of(Theme::Dark, visuals);
    ctx.all_styles_mut(|style| {
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 4.0), vec2(6.0, 2.0));
        style.spacing.indent = 14.0;
        style.interaction.selectable_labels = false;
    });
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}
