//! The notes of a tune, by time and pitch.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};
use mortar_engine::defs::{Sound, Stroke};

use super::{Transport, bars_in};
use crate::{
    tune::{Note, Roll},
    ui::{ViewContext, style},
};

/// All that a bar can name: C0 to B9.
const PITCHES: RangeInclusive<i8> = -57..=62;
const ROW: f32 = 13.0;
const KEYS: f32 = 36.0;
const RULER: f32 = 18.0;
const NARROWEST_STEP: f32 = 12.0;

/// Where the notes lie on the screen.
#[derive(Clone, Copy)]
struct Stave {
    corner: Pos2,
    bar_width: f32,
}

impl Stave {
    fn x_of(self, time: f32) -> f32 {
        self.corner.x + time * self.bar_width
    }

    fn rect_of(self, Note { start, end, pitch }: Note) -> Rect {
        let top = self.corner.y + f32::from(PITCHES.end() - pitch) * ROW;
        Rect::from_min_max(pos2(self.x_of(start), top), pos2(self.x_of(end), top + ROW))
    }

    fn time_at(self, position: Pos2) -> f32 {
        (position.x - self.corner.x) / self.bar_width
    }

    fn pitch_at(self, position: Pos2) -> i8 {
        PITCHES.end() - ((position.y - self.corner.y) / ROW).clamp(0.0, PITCHES.len() as f32 - 1.0) as i8
    }
}

pub(super) fn colour_of(part: usize) -> Color32 {
    [style::ACCENT, style::SPAWNER, style::PATH, style::ERROR, style::INHERITED, Color32::from_rgb(235, 150, 235)]
        [part % 6]
}

/// Says whether the playhead was moved.
pub(super) fn show(
    ui: &mut Ui,
    cx: &mut ViewContext,
    file: &str,
    tune: &Sound,
    part: usize,
    transport: &mut Transport,
) -> bool {
    let (bars, steps) = (bars_in(tune), tune.beats.0 as usize * transport.steps_in_a_beat);
    let rolls: Vec<_> = tune.parts.iter().map(|part| Roll::of(part, bars, steps)).collect();
    let bar_width = ((ui.available_width() - KEYS - 14.0) / bars as f32).max(steps as f32 * NARROWEST_STEP);
    let mut area = ScrollArea::both().id_salt(("roll", file)).auto_shrink(false);
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id().with(file), usize::MAX), part)) != part {
        let notes = rolls[part].notes();
        let middle = notes.iter().map(|note| f32::from(note.pitch)).sum::<f32>() / notes.len().max(1) as f32;
        area = area.vertical_scroll_offset(
            (f32::from(*PITCHES.end()) - middle + 0.5) * ROW - (ui.available_height() - RULER) / 2.0,
        );
    }
    let shown = area.show(ui, |ui| {
        let (_, whole) = ui.allocate_space(vec2(KEYS + bars as f32 * bar_width, RULER + PITCHES.len() as f32 * ROW));
        let (stave, seen) =
            (Stave { corner: whole.min + vec2(KEYS, RULER), bar_width }, ui.clip_rect().intersect(whole));
        let field = Rect::from_min_max(seen.min + vec2(KEYS, RULER), seen.max);
        let response = ui.interact(field, ui.id().with("notes"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Piano roll"));
        if let Some(roll) = edit(ui, cx, &response, stave, rolls[part].clone(), (tune, part), transport) {
            cx.project.begin("Edit the notes");
            roll.write(cx.project, file, part, &tune.parts[part]);
        }
        let painter = ui.painter_at(field);
        draw_lines(&painter, stave, bars * steps, steps, transport.steps_in_a_beat);
        for index in (0..rolls.len()).filter(|&index| index != part).chain([part]) {
            for note in rolls[index].notes() {
                let is_repeat = note.start >= tune.parts[index].bars.len() as f32;
                let opacity = if index != part {
                    0.22
                } else if is_repeat {
                    0.55
                } else {
                    1.0
                };
                painter.rect_filled(stave.rect_of(note).shrink(1.0), 3.0, colour_of(index).gamma_multiply(opacity));
            }
        }
        if let Some(position) = response.hover_pos() {
            let ([start, end], pitch) = (rolls[part].step_at(stave.time_at(position)), stave.pitch_at(position));
            painter.rect_stroke(stave.rect_of(Note { start, end, pitch }), 3.0, style::faint(200), StrokeKind::Inside);
            cx.session.canvas.readout = format!("{}   ·   bar {}", Stroke::name_of(pitch), start as usize + 1);
        }
        painter.vline(stave.x_of(transport.position), field.y_range(), (1.5, Color32::WHITE));
        draw_keys(&ui.painter_at(seen.with_min_y(field.top()).with_max_x(field.left())), stave);
        let ruler = seen.with_min_x(field.left()).with_max_y(field.top());
        let Some(time) = self::ruler(ui, ruler, stave, bars) else { return false };
        transport.position = rolls[part].step_at(time.clamp(0.0, bars as f32 - 0.001))[0];
        true
    });
    shown.inner
}

/// A press starts a note, and a drag makes it, or one that was there, longer or shorter. A click on one takes it away.
fn edit(
    ui: &Ui,
    cx: &mut ViewContext,
    response: &Response,
    stave: Stave,
    mut roll: Roll,
    (tune, part): (&Sound, usize),
    transport: &Transport,
) -> Option<Roll> {
    /// When the note in hand starts, and the note if it was there before.
    #[derive(Clone, Copy)]
    struct Held(f32, Option<Note>);

    let position = response.interact_pointer_pos()?;
    let (time, pitch) = (stave.time_at(position), stave.pitch_at(position));
    if ui.input(|input| input.pointer.primary_pressed()) {
        let old = roll.notes().into_iter().find(|note| note.pitch == pitch && (note.start..note.end).contains(&time));
        let start = old.map_or_else(|| roll.add(time, pitch), |old| old.start);
        ui.data_mut(|data| data.insert_temp(response.id, Held(start, old)));
        if old.is_none() && transport.played_at.is_none() {
            cx.session.music.notes.push((tune.parts[part].clone(), pitch));
        }
    }
    match ui.data(|data| data.get_temp(response.id))? {
        Held(_, Some(old)) if response.clicked() => roll.remove(old),
        Held(start, _) if response.dragged_by(egui::PointerButton::Primary) => {
            roll.hold(start, roll.step_at(time.max(start + 0.001))[1])
        }
        _ => {}
    }
    Some(roll)
}

fn is_black_key(pitch: i8) -> bool {
    Stroke::name_of(pitch).len() > 2
}

fn draw_lines(painter: &Painter, stave: Stave, all_steps: usize, in_a_bar: usize, in_a_beat: usize) {
    let seen = painter.clip_rect();
    for pitch in PITCHES {
        let row = stave.rect_of(Note { start: 0.0, end: (all_steps / in_a_bar) as f32, pitch });
        painter.rect_filled(
            row,
            0.0,
            if is_black_key(pitch) { Color32::from_rgb(17, 18, 30) } else { Color32::from_rgb(27, 30, 47) },
        );
    }
    for step in 0..=all_steps {
        let alpha = if step % in_a_bar == 0 {
            110
        } else if step % in_a_beat == 0 {
            40
        } else {
            14
        };
        painter.vline(stave.x_of(step as f32 / in_a_bar as f32), seen.y_range(), style::faint(alpha));
    }
}

fn draw_keys(painter: &Painter, stave: Stave) {
    for pitch in PITCHES {
        let key = Rect::from_x_y_ranges(
            painter.clip_rect().x_range(),
            stave.rect_of(Note { start: 0.0, end: 0.0, pitch }).y_range(),
        );
        let [face, ink] = if is_black_key(pitch) { [30, 150] } else { [215, 30] }.map(Color32::from_gray);
        painter.rect(key, 0.0, face, (0.5, Color32::from_gray(90)), StrokeKind::Inside);
        painter.text(
            key.right_center() - vec2(3.0, 0.0),
            Align2::RIGHT_CENTER,
            Stroke::name_of(pitch),
            FontId::proportional(9.0),
            ink,
        );
    }
}

/// Returns the moment that was clicked.
fn ruler(ui: &Ui, rect: Rect, stave: Stave, bars: usize) -> Option<f32> {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, ui.visuals().faint_bg_color);
    for bar in 0..bars {
        let at = pos2(stave.x_of(bar as f32) + 4.0, rect.center().y);
        painter.text(at, Align2::LEFT_CENTER, bar + 1, FontId::proportional(11.0), ui.visuals().text_color());
    }
    let response = ui.interact(rect, ui.id().with("ruler"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Playhead"));
    response.on_hover_text("Click to play from here").interact_pointer_pos().map(|position| stave.time_at(position))
}
