//! A sprite: its animation, and its sheet cut into frames.

use std::{sync::Arc, time::Duration};

use egui::{
    Color32, ColorImage, Rect, Sense, Stroke, StrokeKind, TextureFilter, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use glam::UVec2;
use mortar_engine::{Definition, defs::Sprite};
use mortar_player::Picture;

use crate::{
    session::SpriteSheet,
    ui::{ViewContext, checks, style},
};

const TEXTURE_SIDE: f32 = 1024.0;

pub(super) fn show(ui: &mut Ui, cx: &mut ViewContext, definition: &Definition) {
    let (content, known) = (cx.project.content(), &mut cx.session.preview.sheet);
    let (Some(file), Some(sprite)) = (&definition.asset, content.find::<Sprite>(&definition.id)) else { return };
    let frames = UVec2::new(content[sprite].columns.0, content[sprite].rows.0);
    if known.as_ref().is_none_or(|shown| !Arc::ptr_eq(&shown.file, file) || shown.frames != frames) {
        *known = Picture::decode(file).ok().map(|picture| SpriteSheet {
            file: file.clone(),
            frames,
            texture: texture(ui, &picture, frames, file.path.to_lowercase().ends_with(".svg")),
            size: picture.size(),
        });
    }
    let Some(SpriteSheet { texture, size, .. }) = known else { return };
    let (sprite, size) = (&content[sprite], vec2(size.x, size.y));
    let (grid, count) = (vec2(sprite.columns.0 as f32, sprite.rows.0 as f32), sprite.all_frames().frames.0);
    let frame_time = sprite.frame_times.iter().map(|time| time.get()).fold(sprite.frame_time.get(), f32::min).max(0.01);
    let frame = sprite.frame_after(sprite.all_frames(), ui.input(|input| input.time) as f32);
    let share = |frame: u32| {
        let cell = vec2((frame % sprite.columns.0) as f32, (frame / sprite.columns.0) as f32);
        Rect::from_min_size((cell / grid).to_pos2(), vec2(1.0, 1.0) / grid)
    };
    let frames = if count > 1 { format!("Frame {} of {count}, ", frame + 1) } else { String::new() };
    ui.weak(format!("{frames}{} × {} px", (size.x / grid.x).round(), (size.y / grid.y).round()));
    let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let painter = ui.painter_at(area);
    let draw = |area: Rect, part: Rect| {
        let natural = size * part.size();
        let rect = Rect::from_center_size(
            area.center(),
            natural * (area.shrink(4.0).size() / natural).min_elem().clamp(0.0, 8.0),
        );
        checks(&painter, rect);
        painter.image(texture.id(), rect, part, Color32::WHITE);
        rect
    };
    let (above, below) = area.split_top_bottom_at_fraction(if count > 1 { 0.5 } else { 1.0 });
    draw(above, share(frame));
    if count > 1 {
        let whole = draw(below, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
        for (index, stroke) in (0..count.min(1024))
            .map(|index| (index, Stroke::new(1.0, Color32::from_white_alpha(70))))
            .chain([(frame, Stroke::new(2.0, style::ACCENT))])
        {
            let cell = Rect::from_min_size(whole.lerp_inside(share(index).min.to_vec2()), whole.size() / grid);
            painter.rect_stroke(cell, 0.0, stroke, StrokeKind::Inside);
        }
        ui.ctx().request_repaint_after(Duration::from_secs_f32(frame_time / 2.0));
    }
}

fn texture(ui: &Ui, picture: &Picture, frames: UVec2, is_drawing: bool) -> TextureHandle {
    let scale = TEXTURE_SIDE / picture.size().max_element();
    let whole = picture.size() * if is_drawing { scale } else { scale.min(1.0) };
    let bitmap = picture.rasterise_sheet(frames, whole.as_uvec2() / frames);
    let image = ColorImage::from_rgba_premultiplied([bitmap.size.x as usize, bitmap.size.y as usize], &bitmap.bytes);
    ui.ctx().load_texture(
        "sheet",
        image,
        TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR },
    )
}
